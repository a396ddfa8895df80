import asyncio
import urllib.request

import pytest

from gridhold_client import Client, travel_to
from gridhold_server.host.process.metrics import serve_metrics
from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings
from gridhold_server.net.listener import bind
from gridhold_shared.errors import GridholdError
from tests.host.rig import FILES
from tests.host.zones.test_copies import cellar
from tests.worlds import write_world


@pytest.fixture
async def server(tmp_path):
    async with serving(Settings(write_world(tmp_path), port=0, db="sqlite://")) as server:
        yield server


def scrape(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=20) as response:
        return response.read().decode().splitlines()


async def test_metrics_follow_the_game_and_answer_while_the_loop_is_stuck(server):
    server.listener.drops["flood"] += 2
    with serve_metrics(server.game, server.listener, "127.0.0.1", 0) as url:
        async with Client(server.url) as client:
            await client.join_as_guest()
            await client.ready()
            lines = scrape(url)  # which blocks this loop
            ticks = server.game.clock.ticks
    assert 'gridhold_players{zone="room"} 1.0' in lines and 'gridhold_drops_total{reason="flood"} 2.0' in lines
    assert f'gridhold_tick_seconds_bucket{{le="+Inf"}} {ticks}.0' in lines
    with pytest.raises(OSError):
        await asyncio.to_thread(scrape, url)


async def test_copies_are_counted_under_their_map(tmp_path):
    world = write_world(tmp_path, FILES | cellar())
    async with serving(Settings(world, port=0, db="sqlite://")) as server, Client(server.url) as client:
        await client.join_as_guest()
        assert await travel_to(client, "cellar")
        with serve_metrics(server.game, server.listener, "127.0.0.1", 0) as url:
            lines = scrape(url)
    assert {'gridhold_copies{zone="cellar"} 1.0', 'gridhold_players{zone="cellar"} 1.0'} <= set(lines)
    assert not [line for line in lines if "cellar#" in line]


async def test_a_metrics_port_in_use_names_its_option(server):
    with (
        bind("127.0.0.1", 0) as taken,
        pytest.raises(GridholdError, match="--metrics-port"),
        serve_metrics(server.game, server.listener, "127.0.0.1", taken.getsockname()[1]),
    ):
        pass
