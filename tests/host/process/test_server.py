"""The real thing: sockets, threads, files and time."""

import asyncio
import gc
import time
import urllib.error
import urllib.request
import weakref
from contextlib import closing, suppress

import pytest
import watchfiles

from gridhold_client.client import Client
from gridhold_server.host.process import memory
from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.net.limits import Limits
from gridhold_server.store import StoreUnavailable
from gridhold_server.store.leases import Leases
from gridhold_shared.directions import Direction
from gridhold_shared.errors import GridholdError
from gridhold_shared.messages import Notice
from tests.worlds import write_world

WITH_RAT = {
    "world.toml": 'id = "test"\n[[zones.room.objects]]\nmonster = "rat"\nat = [8, 3]',
    "monsters/rat.toml": 'extends = "critter"\nhp = 7',
}


def rat_hp(client):
    return next((thing.hp for thing in client.mirror.things.values() if thing.kind.name == "rat"), None)


async def health(server):
    def get():
        try:
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with opener.open(server.url.replace("ws:", "http:") + "/healthz") as response:
                return response.status
        except urllib.error.HTTPError as error:
            return error.code

    return await asyncio.to_thread(get)


async def test_saving_a_file_reloads_and_a_broken_edit_leaves_the_old_world_running(tmp_path):
    world = write_world(tmp_path, WITH_RAT)
    async with serving(Settings(world, port=0, watch=True, local_key="key")) as server, Client(server.url) as client:
        notices = []
        client.hooks.append(lambda message: isinstance(message, Notice) and notices.append(message))
        await client.join_local("mina", "key")
        (world / "monsters/rat.toml").write_text('extends = "critter"\nhpp = 9')
        await client.until(lambda: notices, timeout_s=20)
        assert "monsters/rat.toml: hpp" in notices[0].text
        assert (rat_hp(client), await client.step(Direction.E)) == (7, True)
        (world / "monsters/rat.toml").write_text('extends = "critter"\nhp = 9')
        await client.until(lambda: rat_hp(client) == 9 and notices[-1].tone == "info", timeout_s=20)
        assert (notices[0].topic, notices[-1].topic) == ("reload", "reload")
        assert client.connections == 1


async def test_a_reload_cannot_change_the_worlds_id(tmp_path, caplog):
    world = write_world(tmp_path)
    async with serving(Settings(world, port=0, local_key="key")) as server, Client(server.url) as client:
        await client.join_local("mina", "key")
        (world / "world.toml").write_text('id = "other"')
        client.command("reload")
        await client.until(lambda: "another database" in caplog.text, timeout_s=20)
        assert server.game.world.id == "test"


async def test_a_client_resumes_by_itself_across_a_restart(tmp_path):
    world = write_world(tmp_path)
    async with serving(Settings(world, port=0)) as server:
        client = Client(server.url)
        await client.join_as_guest("mina")
        await client.step(Direction.E)
    async with client, serving(Settings(world, port=int(server.url.rpartition(":")[2]))):
        await client.until(lambda: client.connections > 1, timeout_s=20)
        assert ((await client.ready()).cell, client.me.name) == ((2, 1), "mina")


async def test_a_dead_tick_loop_fails_the_health_check_and_the_server(tmp_path):
    async with serving(Settings(write_world(tmp_path), port=0)) as server:
        assert await health(server) == 200
        server.game.tick = lambda: 1 / 0
        with pytest.raises(ZeroDivisionError):
            await server.wait()
        assert await health(server) == 503


async def test_the_system_clock_stepping_back_does_not_stop_the_game(tmp_path, monkeypatch):
    async with serving(Settings(write_world(tmp_path), port=0)) as server, Client(server.url) as client:
        await client.join_as_guest()
        real = time.time
        monkeypatch.setattr(time, "time", lambda: real() - 86_400)
        async with asyncio.timeout(20):
            assert [await client.step(Direction.E) for _ in range(6)] == [True] * 6


async def test_a_second_server_on_the_same_database_is_refused(tmp_path):
    settings = Settings(write_world(tmp_path), port=0)
    async with serving(settings):
        with pytest.raises(GridholdError, match="server"):
            await serving(settings).__aenter__()


@pytest.mark.parametrize(("zones", "said"), [(("rom",), "Did you mean 'room'"), (("room",), "postgresql")])
async def test_a_mistaken_zones_option_is_explained(tmp_path, zones, said):
    with pytest.raises(GridholdError, match=said):
        await serving(Settings(write_world(tmp_path), port=0, zones=zones)).__aenter__()


async def test_a_failure_of_the_file_watcher_ends_neither_the_game_nor_the_watching(tmp_path, monkeypatch, caplog):
    real, world = watchfiles.awatch, write_world(tmp_path, WITH_RAT)

    def fails_once(*_, **__):
        monkeypatch.setattr(watchfiles, "awatch", real)
        raise OSError("no more watches")

    monkeypatch.setattr(watchfiles, "awatch", fails_once)
    async with serving(Settings(world, port=0, watch=True)) as server, Client(server.url) as client:
        await client.join_as_guest()
        async with asyncio.timeout(20):
            while rat_hp(client) != 9:
                (world / "monsters/rat.toml").write_text('extends = "critter"\nhp = 9')
                await asyncio.sleep(0.5)
    assert "no more watches" in caplog.text


async def test_a_database_that_cannot_be_written_stops_the_start_with_its_reason(tmp_path, monkeypatch):
    def read_only(*_):
        raise StoreUnavailable("it is read-only")

    monkeypatch.setattr(Leases, "join", read_only)
    with pytest.raises(GridholdError, match="read-only"):
        await serving(Settings(write_world(tmp_path), port=0)).__aenter__()


async def test_players_through_a_plain_tunnel_are_limited_and_local_ones_are_not(tmp_path):
    async def pump(reader, writer):
        with closing(writer), suppress(ConnectionError):
            while data := await reader.read(65536):
                writer.write(data)

    async def relay(reader, writer):
        answers, onward = await asyncio.open_connection("127.0.0.1", int(server.url.rpartition(":")[2]))
        await asyncio.gather(pump(reader, onward), pump(answers, writer))

    settings = Settings(write_world(tmp_path), port=0, limits=Limits(max_per_address=1))
    async with serving(settings) as server, await asyncio.start_server(relay, "127.0.0.1", 0) as tunnel:
        far = f"ws://127.0.0.1:{tunnel.sockets[0].getsockname()[1]}"
        async with Client(far) as first, Client(far) as second, Client(server.url) as bot, Client(server.url) as other:
            for client in (first, bot, other):
                await client.join_as_guest()
            with pytest.raises(GridholdError, match="from your address"):
                await second.join_as_guest()


async def test_a_reload_frees_the_old_world_even_if_it_was_frozen(tmp_path, request):
    script = "from gridhold_server import command\n@command\nasync def wave(player):\n    pass"
    world, thresholds = write_world(tmp_path, WITH_RAT | {"scripts/wave.py": script}), gc.get_threshold()
    request.addfinalizer(lambda: (gc.unfreeze(), gc.set_threshold(*thresholds)))
    async with serving(Settings(world, port=0)) as server, asyncio.timeout(30):
        memory.settle()
        game = server.game
        for drop in (game.reload_wanted, game.reload_wanted, lambda: game.start_over("of a test")):
            old = [weakref.ref(game.zones.hosted[ZoneId("room")].zone)]
            if drop == game.reload_wanted:
                old.append(weakref.ref(game.world.scripts["command", "wave"][0].function))
            drop()
            while any(it() for it in old):
                await asyncio.sleep(0.05)
