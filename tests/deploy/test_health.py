import asyncio

import pytest

from gridhold_cli.health import health
from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings
from gridhold_shared.errors import GridholdError
from tests.processes import free_port
from tests.worlds import write_world


def test_no_server_is_unhealthy():
    with pytest.raises(GridholdError, match="No server answers"):
        health(free_port())


async def test_a_server_whose_game_has_stopped_is_unhealthy(tmp_path):
    port = free_port()
    async with serving(Settings(world=write_world(tmp_path), port=port)) as server:
        await asyncio.to_thread(health, port)
        server.stop()
        with pytest.raises(GridholdError, match="HTTP 503"):
            await asyncio.to_thread(health, port)
