"""Code that never ends, in processes of their own, as some of it can only be ended with the process."""

import subprocess
import sys
import textwrap

import psutil
import pytest

from tests.worlds import write_world

CATCHES = "while True:\n    try:\n        while True: pass\n    except:\n        pass"
CATCHES_AGAIN = "while True:\n    try:\n{}\n    except:\n        pass"
CATCHES_ALL = CATCHES_AGAIN.format(textwrap.indent(CATCHES, " " * 8))
BACKTRACKS = 'import re; re.match(r"(a+)+$", "a" * 60 + "b")'
BLOCKS = "import threading; threading.Event().wait()"
STAYS_IN_C = "sum(range(10**15))"
POSIX = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

PROGRAM = """
import sys, threading
from pathlib import Path
from gridhold_server.content import code, fuse, time_limit
from gridhold_server.content.loader import load_world
from gridhold_server.host.process import watchdog
from gridhold_server.model.inputs import Join, RunCommand
from gridhold_server.model.ledger import Character
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.sim.zone import Zone

folder, burn_seconds, *options = sys.argv[1:]
fuse.BURN_SECONDS, time_limit.STALL_SECONDS = float(burn_seconds), 0.1
code.MAX_IMPORT_SECONDS, watchdog.HOPELESS_SECONDS = 0.7, 1.8
if "sentry" in options:
    fuse.Fuse = fuse.SentryFuse

def play():
    zone = Zone.create(load_world(Path(folder)), ZoneId("room"), seed=1)
    with watchdog.Watchdog() as guard:
        outcome = guard.step(zone, [Join(Character(1, "Ada")), RunCommand(1, "spin", "")])
    print("survived", outcome.hung, *outcome.faults, sys.gettrace())

threading.Thread(target=play).start() if "thread" in options else play()
"""


def start(folder, body, *options, on_import=False, burn_seconds=5):
    """The body begins in line 4."""
    head = "\n\nif True:\n" if on_import else "from gridhold_server import command\n@command\nasync def spin(player):\n"
    write_world(folder, {"scripts/spin.py": ""})
    (folder / "scripts/spin.py").write_text(head + textwrap.indent(body, "    "))
    command = [sys.executable, "-c", PROGRAM, str(folder), str(burn_seconds), *options]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def finish(process):
    with process:
        try:
            return process.communicate(timeout=60)[0]
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("body", "line", "where"),
    [
        (CATCHES, 6, "main"),
        (CATCHES, 6, "thread"),
        pytest.param(BACKTRACKS, 4, "main", marks=POSIX),
        pytest.param(BLOCKS, 4, "main", marks=POSIX),
    ],
    ids=["bare except", "bare except, without signals", "regular expression", "blocking call"],
)
@pytest.mark.parametrize("on_import", [False, True], ids=["script", "import"])
def test_it_is_stopped_and_named(tmp_path, body, line, where, on_import):
    output = finish(start(tmp_path, body, where, on_import=on_import))
    if on_import:
        assert f"spin.py: line {line}: Overtime" in output
    else:
        assert output.startswith("survived True") and output.endswith(" None\n")
        assert f"spin.py:{line}: script 'spin'" in output


@pytest.mark.parametrize(
    ("body", "said", "options"),
    [
        (BLOCKS, "spin.py:4: script 'spin': it cannot be stopped", ["thread"]),
        (STAYS_IN_C, 'spin.py", line 4', []),
        (BACKTRACKS, 'spin.py", line 4', ["thread", "sentry"]),
    ],
    ids=["blocking call", "one call of C", "regular expression, as on Windows"],
)
def test_what_cannot_be_stopped_is_named_and_ends_the_process(tmp_path, body, said, options):
    process = start(tmp_path, body, *options, burn_seconds=0.75)
    assert said in finish(process)
    assert process.returncode != 0


def test_code_that_catches_everything_twice_over_is_named_one_way_or_the_other(tmp_path):
    assert "spin.py:" in finish(start(tmp_path, CATCHES_ALL))


@pytest.mark.parametrize("options", [[], ["thread", "sentry"]], ids=["here", "as on Windows"])
def test_a_suspended_process_is_no_hang(tmp_path, options):
    body = "import os, psutil; print(flush=True); psutil.Process().suspend()"
    process = start(tmp_path, body, *options, burn_seconds=0.75)
    process.stdout.readline()
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(3)
    psutil.Process(process.pid).resume()
    assert finish(process) == "survived False None\n"
