import asyncio
import sys

import pytest

from gridhold_server.net import tls
from tests.net.rig import Rig

LOOPS = ["asyncio"] if sys.platform == "win32" else ["asyncio", "uvloop"]


@pytest.fixture(scope="session")
def tls_context(tmp_path_factory):
    return tls.server_context(tls.kept_certificate(tmp_path_factory.mktemp("tls")), None)


@pytest.fixture(params=[f"{loop}-{kind}" for loop in LOOPS for kind in ("plain", "tls")])
def listen(request, tls_context):
    """Starts a Rig with the given limits: on each event loop, with and without TLS."""
    (library, kind), rigs = request.param.split("-"), []

    def listen(**limits):
        loop = (asyncio if library == "asyncio" else pytest.importorskip("uvloop")).new_event_loop()
        rigs.append(Rig(loop, tls_context if kind == "tls" else None, **limits))
        return rigs[-1]

    yield listen
    for rig in rigs:
        rig.close()
        assert not rig.errors
        assert all(echo.closings == 1 for echo in rig.echoes)


@pytest.fixture
def rig(listen):
    return listen()
