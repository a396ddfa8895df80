"""Small versions of bench/abuse.py, with shorter deadlines. They check who is dropped, and leave speed to it."""

import asyncio
from collections import Counter

import pytest

from bench import abusers, outings
from bench.abuse import take_a_turn
from bench.nonsense import TYPES
from gridhold_cli.bench.crowd import playing
from gridhold_cli.bench.workloads import copy_workload
from gridhold_client.page_files import page_files
from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.net import connection
from gridhold_server.net.limits import Limits
from gridhold_shared.messages import Notice
from gridhold_shared.requests import Hello

HONEST = 10


@pytest.fixture
async def server(caplog, tmp_path):
    outings.add_features(world := copy_workload("plaza", tmp_path / "plaza", None))
    limits = Limits(hello_seconds=2, max_handshakes=50, send_buffer_bytes=100_000)
    async with serving(Settings(world, port=0, db="sqlite://", limits=limits, page=page_files())) as server:
        server.port = int(server.url.rpartition(":")[2])
        async with playing(server.port) as server.crowd:
            await server.crowd.join([Hello()] * HONEST)
            yield server
            await until(lambda: len(server.listener.connections) == len(server.game.sessions) == HONEST)
            assert not server.crowd.drops and server.is_healthy()
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.02)


async def test_bad_messages_in_every_state_are_each_answered(server):
    endings = await abusers.bad_messages(server.port, 500)
    assert endings["bad_message"] + endings["version"] == 500


async def test_clients_that_never_read_are_dropped(server, monkeypatch):
    monkeypatch.setattr(connection, "KERNEL_BUFFER_BYTES", 4096)
    abuse = asyncio.create_task(abusers.never_read(server.port, 5))
    await until(lambda: server.game.presences.broadcast(Notice(text="x" * 10_000)) or abuse.done())
    assert abuse.result() == {"closed": 5} and server.listener.drops == {"too_slow": 5}


async def test_unfinished_handshakes_are_pushed_out_or_time_out(server):
    assert await abusers.unfinished_handshakes(server.port, 100) == {"closed": 100}
    assert set(server.listener.drops) == {"too_many_handshakes", "handshake_timeout"}


async def test_a_flood_of_any_type_of_request_drops_its_sender(server):
    assert await abusers.flood(server.port, len(TYPES)) == {"flood": len(TYPES) - 1, "bad_message": 1}  # a second hello


async def test_simultaneous_logins_all_get_in(server):
    assert (await abusers.login_storm(server.port, 8)) == Counter({"in": 8})


async def test_a_flood_of_page_requests_is_served_in_turn(server):
    assert await abusers.page_flood(server.port, 200) == {"served": 201}


async def test_joins_and_leaves_leave_nothing_behind(server):
    tasks = len(asyncio.all_tasks())
    for turn in range(20):
        await take_a_turn(server.crowd, turn)
    await until(lambda: all(bot.seq for bot in server.crowd.bots))
    assert len(asyncio.all_tasks()) == tasks
    assert len(server.game.zones.hosted[ZoneId("plaza")].replicator.viewers) == HONEST
