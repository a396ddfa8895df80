"""`gridhold serve` as a child process on a free loopback port, for tests that kill, pause or restart it.

async with ServerProcess(world, "--invite", "code") as server:
    await Client(server.url).register(...)
    server.kill()
    await server.start()  # on the same port, so clients resume by themselves
"""

import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pytest
from typer.testing import CliRunner

from gridhold_cli.main import app

GRIDHOLD = [sys.executable, "-P", "-m", "gridhold_cli"]
# As in a project that has only Gridhold's own plugin. Hypothesis's would take longer to load than its tests to run.
PYTEST = ["-m", "pytest", "-q", "--disable-plugin-autoload", "-p", "gridhold"]
START_SECONDS = 60  # generous, as a loaded machine is no fault of the server's


def free_port():
    """Linux gives it to nobody else for a minute, as it is left in TIME_WAIT. A server can still listen on it."""
    with socket.create_server(("127.0.0.1", 0)) as probe, socket.create_connection(probe.getsockname()):
        if sys.platform == "linux":
            probe.accept()[0].close()
        return probe.getsockname()[1]


async def gridhold(*arguments, env=None, stdin=""):
    """Runs any other command to its end, without stalling the clients on this event loop."""
    command, environment = [*GRIDHOLD, *map(str, arguments)], os.environ | (env or {})
    return await asyncio.to_thread(
        subprocess.run, command, env=environment, input=stdin, capture_output=True, text=True, timeout=120
    )


def gridhold_here(*arguments):
    """Runs a command that must succeed in this process, which is far quicker. Gives its standard output."""
    done = CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


class ServerProcess:
    def __init__(self, *arguments, env=None, port=None):
        """`arguments` follow `gridhold serve`, and `env` adds to this process's environment."""
        self.port = port or free_port()
        self.url = ""  # as the server printed it
        self.process = None
        self._arguments = ["serve", *map(str, arguments)]
        self._env = {"GRIDHOLD_PORT": str(self.port), "PYTHONUTF8": "1"} | (env or {})
        self._folder = tempfile.TemporaryDirectory(prefix="gridhold-server-")
        self._log_file = Path(self._folder.name, "log")

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            self.close()
            raise
        return self

    async def __aexit__(self, *_):
        self.close()

    @property
    def log(self):
        """Its standard output and error, over all of its starts."""
        return self._log_file.read_text(encoding="utf-8", errors="replace")

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    async def start(self):
        """Returns once it serves. Raises RuntimeError, with its output, if it ends first."""
        self._log_file.touch()
        seen = len(self.log)
        self.process = self.launch(self._arguments, os.environ | self._env, self._log_file)
        self.url = (await self.logged(r"(?m)^Serving .* at (\S+)\n", after=seen, timeout_s=START_SECONDS))[1]

    def launch(self, arguments, env, log_file):
        with log_file.open("ab") as output:
            command = [*GRIDHOLD, *arguments]
            return subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output)

    async def logged(self, pattern, *, after=0, timeout_s=30):
        """Waits for its output, from character `after` on, to match. Returns the match."""
        deadline = asyncio.get_running_loop().time() + timeout_s
        while True:
            alive, text = self.running, self.log[after:]
            if found := re.search(pattern, text):
                return found
            if not alive or asyncio.get_running_loop().time() > deadline:
                raise RuntimeError(f"The server {'never logged' if alive else 'ended before'} {pattern!r}:\n{text}")
            await asyncio.sleep(0.02)

    async def stop(self, number=signal.SIGTERM, timeout_s=10):
        """Asks it to end, and gives its exit status."""
        if os.name == "nt":
            pytest.skip("needs POSIX signals")
        self.process.send_signal(number)
        return await asyncio.to_thread(self.process.wait, timeout_s)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def pause(self):
        psutil.Process(self.process.pid).suspend()

    def resume(self):
        psutil.Process(self.process.pid).resume()

    async def restart(self):
        """As after a crash."""
        self.kill()
        await self.start()

    def close(self):
        self.kill()
        self._folder.cleanup()
