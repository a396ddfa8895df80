import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from bench.faults import WORLD
from gridhold_client import Client, Disconnected
from tests.processes import ServerProcess, gridhold

UNITS = Path(__file__).resolve().parents[2] / "deploy" / "systemd"

pytestmark = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")


@pytest.fixture
def units(tmp_path):
    """Copies in which the installation, the world and the saved games are this test's."""
    (tmp_path / "state" / "backups").mkdir(parents=True)
    places = {
        "/opt/gridhold/bin": Path(sys.executable).parent,
        "/srv/world": WORLD,
        "/var/lib/gridhold": tmp_path / "state",
    }
    for unit in UNITS.iterdir():
        (tmp_path / unit.name).write_text(re.sub("|".join(places), lambda it: str(places[it[0]]), unit.read_text()))
    return tmp_path


def settings(unit, key):
    lines = re.findall(rf"(?m)^{key}=(.*)", unit.read_text())
    return [shlex.split(line.replace("$$", "$").replace("%%", "%")) for line in lines]


def environment(unit):
    return dict(pair.split("=", 1) for line in settings(unit, "Environment") for pair in line)


def test_systemd_accepts_the_units(units):
    done = subprocess.run(["systemd-analyze", "verify", *units.glob("gridhold*")], capture_output=True, text=True)
    assert done.returncode == 0 and "gridhold" not in done.stderr, done.stderr


async def test_the_service_is_private_keeps_its_url_and_is_backed_up(units):
    service, backup = units / "gridhold.service", units / "gridhold-backup.service"
    [[_, _, *arguments]] = settings(service, "ExecStart")
    env = environment(service) | {"GRIDHOLD_INVITE": "secret", "GRIDHOLD_ADVERTISE": "127.0.0.1"}
    old = units / "state" / "backups" / "old.db"
    old.touch()
    os.utime(old, (time.time() - 20 * 86_400,) * 2)

    async with ServerProcess(*arguments, env=env) as server:
        url = server.url
        assert re.fullmatch(rf"wss://127\.0\.0\.1:{server.port}/#sha256=[0-9a-f]{{64}}", url)
        assert (await gridhold("health", "--port", server.port)).stdout == "ok\n"
        async with Client(url) as client:
            with pytest.raises(Disconnected, match="invite"):
                await client.register("ann", "a long password")
            await client.register("ann", "a long password", invite="secret")
        for command in settings(backup, "ExecStart"):
            subprocess.run(command, env=os.environ | environment(backup), check=True)
        await server.restart()
        assert server.url == url

    [copy] = old.parent.glob("*.db")
    assert "ann" in (await gridhold("admin", "list", "--db", f"sqlite:///{copy}")).stdout
