import asyncio
import io
import os
import re
import shlex
import signal
import sys

import pytest
import segno
from rich.console import Console

from gridhold_cli.qr_code import BORDER, show_qr_code
from gridhold_client import Client
from tests.processes import GRIDHOLD, ServerProcess, gridhold
from tests.worlds import write_world

LINK = "https://game.example/#invite=open"


def modules(text):
    """True where the code is dark, read back from any of the three drawings."""
    if "▀" in text:
        lines = re.sub(r"\x1b\[.*?m", "", text).splitlines()
        return [[it not in inked for it in line] for line in lines for inked in ("▀█", "▄█")][:-1]
    if "\x1b" in text:
        return [[colour == "40" for colour in re.findall(r"\[(\d+)m  ", line)] for line in text.splitlines()]
    return [[it == " " for it in line.replace("■", "MM")[::2]] for line in text.splitlines()]


def code_of(link):
    return [list(map(bool, row)) for row in segno.make_qr(link, error="l").matrix_iter(border=BORDER)]


@pytest.mark.parametrize("encoding", ["utf-8", "cp949", "ascii"])
@pytest.mark.parametrize("terminal", ["xterm", "dumb", None])
def test_the_code_is_whole_on_any_terminal(encoding, terminal):
    output = io.TextIOWrapper(io.BytesIO(), encoding)
    console = Console(
        file=output, force_terminal=bool(terminal), legacy_windows=False, _environ={"TERM": terminal or ""}
    )
    show_qr_code(LINK, console)
    output.seek(0)
    text = output.read()
    assert modules(text) == code_of(LINK) and ("\x1b" in text) == (terminal == "xterm")


async def test_serve_prints_the_link_and_its_code_when_others_can_reach_it(tmp_path):
    async with ServerProcess(
        write_world(tmp_path), "--advertise", "https://game.example", "--invite", "open"
    ) as server:
        await server.logged(r"(?m)^█{20,}\n\Z")
        assert modules(server.log.partition(f"In a browser: {LINK}\n")[2]) == code_of(LINK)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals, and echo as a browser")
async def test_play_opens_a_browser_on_a_game_that_lasts_until_ctrl_c(tmp_path):
    (browser := tmp_path / "browser.py").write_text("import sys; print('opened', sys.argv[1])")
    env = os.environ | {"BROWSER": shlex.join([sys.executable, str(browser), "%s"]), "PYTHONUNBUFFERED": "1"}
    command = [*GRIDHOLD, "play", "--browser", "--name", "ann", write_world(tmp_path / "world")]
    play = await asyncio.create_subprocess_exec(*command, env=env, stdout=asyncio.subprocess.PIPE, process_group=0)
    try:
        await asyncio.wait_for(play.stdout.readuntil(b"opened "), 60)
        link, key = re.match(r"(\S+)#key=(\S+)&name=ann", (await play.stdout.readline()).decode()).groups()
        await asyncio.wait_for(play.stdout.readuntil(b"Ctrl-C"), 60)
        async with Client(link) as client:
            await client.join_local("ann", key)
            assert client.mirror.welcome.admin
    finally:
        os.killpg(play.pid, signal.SIGINT)
    assert await play.wait() == 0
    done = await gridhold("play", "--browser", f"wss://game.invalid:1/#sha256={'a' * 64}", "--invite", "x", env=env)
    assert "opened http://game.invalid:1/#invite=x\n" in done.stdout and "without encryption" in done.stdout
    done = await gridhold("play", "--browser", f"https://game.invalid:1/#invite=x&sha256={'a' * 64}", env=env)
    assert "opened https://game.invalid:1/#invite=x\n" in done.stdout  # as a server with --no-guests prints it
