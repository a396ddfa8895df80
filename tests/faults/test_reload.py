"""A reload across two servers, each with a world folder of its own."""

import asyncio

import pytest

from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings
from tests.waiting import until
from tests.worlds import write_world

FILES = {"world.toml": 'id = "test"\ntitle = "Old"\nstart = "room"', "maps/cellar.txt": "####\n#@.#\n####"}
NEW = FILES["world.toml"].replace("Old", "New")


@pytest.mark.parametrize("watch", [False, True], ids=["by command", "by watching"])
async def test_all_servers_change_or_none_does(postgres, tmp_path, caplog, watch):
    db, (here, there) = postgres.new_database(), (write_world(tmp_path / name, FILES) for name in "ab")
    async with (
        serving(Settings(here, port=0, db=db, zones=("room",), watch=watch)) as first,
        serving(Settings(there, port=0, db=db, zones=("cellar",), watch=watch)) as second,
    ):

        def save(folder, text, server):
            (folder / "world.toml").write_text(text)
            if not watch:
                server.game.reload_wanted()

        def titles():
            return {first.game.world.title, second.game.world.title}

        await asyncio.sleep(0.5 if watch else 0)  # for the watchers' threads to begin
        save(here, NEW, first)
        await until(lambda: f"{second.url} differ" in caplog.text)
        save(there, "id = ", first)
        await until(lambda: "was not reloaded" in caplog.text and (watch or "do not load" in caplog.text))
        assert titles() == {"Old"}
        save(there, NEW, second)
        await until(lambda: titles() == {"New"})
