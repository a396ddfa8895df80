#!/usr/bin/env python3
"""Installs Gridhold into .venv if need be, then runs `test` or any gridhold command.

python3 run.py play
python3 run.py serve
python3 run.py test [pytest's arguments]
"""

from __future__ import annotations  # so that an old Python gets as far as being told that it is too old

import hashlib
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed"


class InstallFailed(Exception):
    pass


class NoWheel(InstallFailed):
    pass


def can_import(module: str) -> bool:
    """False too if the Python that .venv was made from has been removed or upgraded."""
    return PYTHON.exists() and not subprocess.call([PYTHON, "-P", "-c", f"import {module}"], stderr=subprocess.DEVNULL)


def diagnose(output: str) -> InstallFailed:
    # The connection first: pip also finds "no matching distribution" in an index that it cannot reach.
    if re.search(r"Retrying \(|Could not fetch URL|Connection(Pool|Error)|ProxyError|HTTP error", output):
        return InstallFailed(f"{output}\npip cannot reach its package index. Check the connection, and try again.")
    if found := re.search(r"No matching distribution found for ([\w.-]+)|ResolutionImpossible", output):
        return NoWheel(
            f"{output}\npip's index has no ready-made {found[1] or 'set of packages'} for Python "
            f"{platform.python_version()} on {sysconfig.get_platform()}. Run this with another Python: "
            "docs/developing/contributing.md lists those that have every package."
        )
    return InstallFailed(f"{output}\nInstalling failed, for the reason that pip gives above.")


def pip_install(extras: str) -> None:
    """Wheels only, as few users have a compiler, and the latest ones that constraints.txt allows."""
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--only-binary=:all:"]
    command += ["--upgrade", "--upgrade-strategy=eager", "-c", "constraints.txt", "-e", f".[{extras}]"]
    done = subprocess.run(command, cwd=ROOT, stderr=subprocess.PIPE, stdout=sys.stderr, text=True, errors="replace")
    if done.returncode:
        raise diagnose(done.stderr)


def make_paths_relative() -> None:
    """The checkout's path is written in UTF-8, but Python 3.11 reads it in the locale's encoding, and dies of it."""
    for file in [*VENV.glob("lib/*/site-packages/*gridhold.pth"), *VENV.glob("Lib/site-packages/*gridhold.pth")]:
        if not file.read_bytes().isascii():
            folders = [ROOT / Path(line).name for line in file.read_text(encoding="utf-8").splitlines()]
            file.write_text("".join(f"{os.path.relpath(it, file.parent)}\n" for it in folders), encoding="ascii")


def install() -> None:
    """Again only when the dependencies, the checkout's place or its Python have changed."""
    inputs = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")) + os.fsencode(ROOT)
    wanted = hashlib.sha256(inputs).digest()
    make_paths_relative()
    if STAMP.exists() and STAMP.read_bytes() == wanted and can_import("gridhold_cli"):
        return
    print("Installing Gridhold into .venv. This takes a minute, the first time.", file=sys.stderr)
    is_new = not can_import("pip")
    if is_new and subprocess.call([sys.executable, "-m", "venv", "--clear", VENV], stdout=sys.stderr):
        sys.exit(f"Python could not make {VENV}, for the reason above. Debian and Ubuntu need python3-venv for it.")
    try:
        try:
            pip_install("test,postgres")
        except NoWheel:
            pip_install("test")
            print("PostgreSQL's driver is not made for this Python. Games in SQLite need none.", file=sys.stderr)
    except InstallFailed as error:
        if is_new:
            shutil.rmtree(VENV, ignore_errors=True)  # or a try with another Python would still use this one
        sys.exit(str(error))
    make_paths_relative()
    STAMP.write_bytes(wanted)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Gridhold needs Python 3.11 or later, and this is {platform.python_version()}.")
    if re.search("[\udc80-\udcff]", str(ROOT)):  # a folder named in UTF-8, under a locale that cannot read the name
        os.environ["PYTHONUTF8"] = "1"
    install()
    if arguments[:1] == ["test"]:
        if not arguments[1:]:
            os.chdir(ROOT)
        if os.name == "nt":
            os.environ.setdefault("PYTHONUTF8", "1")  # tests write worlds and read pages without naming an encoding
        quiet = "-oasyncio_default_fixture_loop_scope=function"  # or a world outside the checkout gets a warning
        workers = min((os.cpu_count() or 1) + 1, 5)  # one over, as many tests wait for a server
        command = [str(PYTHON), "-m", "pytest", quiet, *(arguments[1:] or ["-q", f"-n{workers}", "--dist=worksteal"])]
    else:
        command = [str(PYTHON), "-P", "-m", "gridhold_cli", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that signals reach the server itself
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the child, which saves before it ends
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
