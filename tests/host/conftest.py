import pytest

from gridhold_server.testing import Playtest
from tests.host.rig import FILES, Rig
from tests.worlds import write_world


@pytest.fixture
def make_rig(tmp_path):
    rigs = []

    def make(files=None, **settings):
        rigs.append(Rig(tmp_path / f"world{len(rigs)}", files, **settings))
        return rigs[-1]

    yield make
    for rig in rigs:
        rig.store.close()


@pytest.fixture
def rig(make_rig):
    return make_rig()


@pytest.fixture
def make_game(tmp_path):
    """A Playtest of the rig's world, which is in `tmp_path`."""
    return lambda files=None, **options: Playtest(write_world(tmp_path, FILES | (files or {})), **options)
