import asyncio
import socket
import sys

import psutil
import pytest

from gridhold_cli.local_game import local_game
from gridhold_cli.play import _is_url
from gridhold_client.client import Client
from gridhold_shared.directions import Direction
from tests.processes import ServerProcess, gridhold
from tests.worlds import write_world


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux can a desktop be taken away")
async def test_without_a_display_play_says_so_and_names_serve(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    done = await gridhold("play")
    assert (done.returncode, "display" in done.stderr, "gridhold serve" in done.stderr) == (1, True, True)
    assert "Traceback" not in done.stderr


async def test_a_port_in_use_gets_one_sentence():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = await gridhold("serve", env={"GRIDHOLD_PORT": str(port)})
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith(f"Port {port} is in use")


def test_a_second_window_joins_the_running_game_and_progress_outlasts_it(tmp_path):
    world = write_world(tmp_path)

    async def visit(game, name, direction=None):
        async with Client(game.url) as client:
            await client.join_local(name, game.key)
            if direction:
                await client.step(direction)
            return client.me.cell, client.mirror.welcome.admin

    with local_game(world, None) as first, local_game(world, None) as second:
        assert first == second
        assert asyncio.run(visit(second, "bob", Direction.S)) == ((1, 2), True)
    assert not psutil.pid_exists(first.pid)
    with local_game(world, None) as later:
        assert asyncio.run(visit(later, "bob")) == ((1, 2), True)


def test_an_address_needs_no_port_unless_it_could_be_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "127.0.0.2").mkdir()
    targets = ["localhost", "127.0.0.1", "game.example:8765", "127.0.0.2", "mygme", "town.tmx"]
    assert [target for target in targets if _is_url(target)] == targets[:3]


async def test_playing_a_world_that_is_being_served_says_how_to_join_it(tmp_path, capfd):
    world = write_world(tmp_path)
    async with ServerProcess(world):
        with pytest.raises(SystemExit), local_game(world, None):
            pass
    assert "give 'gridhold play' the URL" in capfd.readouterr().err
