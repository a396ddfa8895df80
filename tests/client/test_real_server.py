"""The library and the command against the real server."""

import asyncio
import json
import re
import sys
from pathlib import Path

import pytest

from gridhold_client import Client, Disconnected, Status, walk_to
from gridhold_client.assets import Assets
from gridhold_client.fetching import Cache
from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings

MANUAL = Path(__file__).parents[2] / "docs" / "hosting" / "bots.md"


@pytest.fixture
def db(tmp_path):
    return f"sqlite:///{tmp_path / 'game.db'}"


@pytest.fixture
async def url(db):
    async with serving(Settings(port=0, db=db, seed=1)) as server:
        yield server.url


async def python(*arguments):
    pipe = asyncio.subprocess.PIPE
    return await asyncio.create_subprocess_exec(sys.executable, *arguments, stdout=pipe, stderr=pipe)


async def bots(*arguments):
    return await python("-c", "from gridhold_cli.main import main; main()", "bots", "--json", *arguments)


async def test_the_script_in_the_manual_reaches_the_field(url):
    script = re.search(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    output, errors = await asyncio.wait_for((await python("-c", script, url)).communicate(), 60)
    assert output.startswith(b"scout is in field"), errors


async def test_an_account_resumes_where_it_stood_across_a_restart_until_another_login(db, tmp_path):
    async with serving(Settings(port=0, db=db, seed=1)) as server:
        client = Client(server.url)
        assets = Assets(client, Cache(tmp_path))
        await client.register("mina", "a long password")
        await assets.wait()
        goal = client.me.x + 1, client.me.y
        assert await walk_to(client, goal)
    async with client, serving(Settings(port=client.address.port, db=db)), Client(client.address) as second:
        await client.until(lambda: client.connections > 1 and client.status is Status.PLAYING, timeout_s=20)
        assert (await client.ready()).cell == goal and assets.ready
        await second.login("MINA", "a long password")
        with pytest.raises(Disconnected):
            await client.until(lambda: False, timeout_s=20)
        assert client.code == "replaced"


async def test_bots_play_until_they_are_stopped_and_then_report(url):
    forever = sys.platform != "win32"  # where terminating a process is no signal that it can handle
    process = await bots(url, "--count", "3", "--seconds", "0" if forever else "2")
    async for progress in process.stderr:
        if b"3/3 playing" in progress and b" 0 steps" not in progress:
            break
    if forever:
        process.terminate()
    report = json.loads((await process.communicate())[0])
    assert (process.returncode, report["joined"], report["failed"], report["disconnects"]) == (0, 3, 0, 0)
    assert min(report["steps"], report["input_p99_ms"], report["bytes_per_client_s"]) > 0


async def test_bots_that_are_refused_exit_with_the_reason(db):
    async with serving(Settings(port=0, db=db, invite="friends")) as server:
        process = await bots(server.url, "--count", "2")
        output, errors = await process.communicate()
    assert (process.returncode, json.loads(output)["failed"]) == (1, 2) and b"invite" in errors
