import pytest

from tests.recording.crowd import Studio


@pytest.fixture(scope="session")
def fight(tmp_path_factory):
    """The path of 13 seconds in the starter world's field. Do not change the file."""
    (path,) = Studio(tmp_path_factory.mktemp("fight")).play(260).close()
    return path
