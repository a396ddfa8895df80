"""A server that starts in a fraction of the time, as it is forked from a process that has only imported the engine."""

import multiprocessing
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from tests.processes import ServerProcess

_IMPORTS = [__name__, "gridhold_cli.main", "gridhold_server.host.process.signals", "sqlalchemy.dialects.sqlite"]
_CONTEXT = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
_CONTEXT.set_forkserver_preload([*_IMPORTS, "alembic.command", "sqlalchemy.dialects.postgresql", "psycopg"])


class ForkedServer(ServerProcess):
    plant: Callable[[], None] | None = None  # is called in the server first, to put a fault into it

    def launch(self, arguments: list[str], env: dict[str, str], log_file: Path) -> "_Child":
        return _Child(_CONTEXT.Process(target=_serve, args=(arguments, env, log_file, self.plant)))


class _Child:
    """As much of a Popen as a ServerProcess uses."""

    def __init__(self, process: multiprocessing.Process) -> None:
        process.start()
        self._process, self.pid, self.kill = process, process.pid, process.kill

    def poll(self) -> int | None:
        return self._process.exitcode

    def send_signal(self, number: int) -> None:
        os.kill(self.pid, number)

    def wait(self, timeout: float | None = None) -> int:
        self._process.join(timeout)
        if self._process.exitcode is None:
            raise subprocess.TimeoutExpired("gridhold serve", timeout)
        return self._process.exitcode


def _serve(arguments: list[str], env: dict[str, str], log_file: Path, plant: Callable[[], None] | None) -> None:
    from gridhold_cli.main import main

    log = os.open(log_file, os.O_WRONLY | os.O_APPEND)
    for stream in 1, 2:
        os.dup2(log, stream)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments
    if plant:
        plant()
    main()
