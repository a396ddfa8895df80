#!/usr/bin/env python3
"""Installs Gridhold into .venv if need be, then runs `test` or any gridhold command.

python3 run.py play
python3 run.py serve
python3 run.py test [pytest's arguments]
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Again only when the dependencies, or the checkout's place, have changed."""
    inputs = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")) + os.fsencode(ROOT)
    stamp, wanted = VENV / f"installed-{extras}", hashlib.sha256(inputs).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing Gridhold into .venv. This takes a minute, the first time.", file=sys.stderr)
    has_pip = PYTHON.exists() and not subprocess.call([PYTHON, "-m", "pip", "-V"], stdout=subprocess.DEVNULL)
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", "--clear", VENV], stdout=sys.stderr):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install the package python3-venv, and try again.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", f".[{extras}]"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("Installing failed; pip's reason is above. Check the internet connection, and try again.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Gridhold needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    install("test,postgres")
    if arguments[:1] == ["test"]:
        if not arguments[1:]:
            os.chdir(ROOT)
        quiet = "-oasyncio_default_fixture_loop_scope=function"  # or a world outside the checkout gets a warning
        command = [str(PYTHON), "-m", "pytest", quiet, *(arguments[1:] or ["-q", "-n", "auto", "--maxprocesses", "4"])]
    else:
        command = [str(PYTHON), "-P", "-m", "gridhold_cli", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that signals reach the server itself
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the child, which saves before it ends
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
