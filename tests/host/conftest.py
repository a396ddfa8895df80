import pytest

from tests.host.rig import Rig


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
