"""A throwaway PostgreSQL on a free loopback port.

Import the `postgres` fixture into a conftest.py, or use `with running_postgres() as server` for one of your own.
"""

import itertools
import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from tests.processes import free_port


class Postgres:
    def __init__(self, programs, folder, durable):
        self._programs, self._folder = programs, folder
        self._data = folder / "data"
        self._numbers = itertools.count(1)
        self.password = secrets.token_hex(12)
        self.port = free_port()
        (folder / "password").write_text(self.password)
        # PostgreSQL refuses to run as root, so there it runs as the user that Debian's package made for it.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            for path in (folder, folder / "password"):
                shutil.chown(path, self._user)
        self._run("initdb", "-U", "gridhold", "-A", "password", "--pwfile=password", "-EUTF8", "--no-locale", "-N")
        with (self._data / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nport = {self.port}\nunix_socket_directories = ''\n")
            settings.write(f"shared_buffers = 32MB\nfsync = {durable}\n")

    def url(self, database):
        return f"postgresql://gridhold:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The URL of a new, empty database."""
        import psycopg

        name = f"game{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", "log")

    def stop(self, crash=False):
        """A crash skips the checkpoint, so the next start recovers from the log."""
        self._run("pg_ctl", "stop", "--wait", "--mode", "immediate" if crash else "fast")

    def restart(self, crash=False):
        self.stop(crash)
        self.start()

    @property
    def running(self):
        return (self._data / "postmaster.pid").exists()

    @contextmanager
    def frozen(self):
        """Connections stay open and nothing answers, as when the network drops every packet."""
        parent = psutil.Process(int((self._data / "postmaster.pid").read_text().split()[0]))
        parent.suspend()
        children = parent.children()
        try:
            _each(children, psutil.Process.suspend)
            yield
        finally:
            _each([*children, parent], psutil.Process.resume)

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self._data, *arguments]
        done = subprocess.run(command, cwd=self._folder, user=self._user, capture_output=True, text=True, timeout=90)
        assert done.returncode == 0, f"{program} failed: {done.stdout}{done.stderr}"


def _each(processes, action):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            action(process)


@contextmanager
def running_postgres(durable=False):
    """Only a durable one syncs to disk. That matters to a measurement, but not to a test that kills processes."""
    pytest.importorskip("psycopg", reason='needs psycopg: pip install "psycopg[binary]"')
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    if not found:
        pytest.skip("needs PostgreSQL in /usr/lib/postgresql: apt-get install postgresql")
    with tempfile.TemporaryDirectory(prefix="gridhold-postgres-") as folder:
        server = Postgres(found[-1].parent, Path(folder), durable)
        try:
            server.start()
            yield server
        finally:
            if server.running:
                server.stop(crash=True)


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server
