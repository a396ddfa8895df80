"""No Docker engine is needed: a compose tool resolves each file, and its services then run as local processes."""

import asyncio
import json
import os
import re
import shutil
import subprocess
from contextlib import AsyncExitStack
from ipaddress import ip_address, ip_network
from pathlib import Path

import pytest

from gridhold_client import Client, travel_to
from tests.processes import ServerProcess, free_port, gridhold

yaml = pytest.importorskip("yaml", reason="needs PyYAML")

DEPLOY = Path(__file__).resolve().parents[2] / "deploy"
COMPOSE = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]

pytestmark = pytest.mark.skipif(not shutil.which(COMPOSE[0]), reason="needs a compose tool, such as docker-compose")


def compose_config(file, **env):
    command = [*COMPOSE, "-f", file, "config"]
    return subprocess.run(command, env=os.environ | {"POSTGRES_PASSWORD": "", **env}, capture_output=True, text=True)


class Stack:
    """A compose file's services, with the containers' ports, hosts and folders replaced by local ones."""

    def __init__(self, file, replacements, **env):
        resolved = compose_config(file, **env)
        assert resolved.returncode == 0, resolved.stderr
        self.services = yaml.safe_load(resolved.stdout)["services"]
        self.ports = {"8765": free_port(), "8766": free_port()}
        self._replacements = {"/data": os.environ["GRIDHOLD_DATA"], **self.ports, **replacements}

    def dockerfile(self, name):
        build = self.services[name]["build"]
        return Path(build["context"], build.get("dockerfile", "Dockerfile")).read_text()

    def env(self, name):
        image = dict(re.findall(r"(GRIDHOLD_\w+)=(\S+)", self.dockerfile(name)))
        merged = {"GRIDHOLD_PORT": "8765"} | image | self.services[name].get("environment", {})
        return {key: self.local(value) for key, value in merged.items()}

    def command(self, name):
        return [self.local(word) for word in self.services[name].get("command") or self._image(name, "CMD")]

    def server(self, name):
        verb, *arguments = self.command(name)
        assert verb == "serve"
        return ServerProcess(*arguments, env=self.env(name))

    async def is_healthy(self, name):
        _, *arguments = self._image(name, "HEALTHCHECK")
        return (await gridhold(*arguments, env=self.env(name))).returncode == 0

    async def run_bots(self):
        """The last --seconds counts, so they stop by themselves."""
        done = await gridhold(*self.command("bots"), "--seconds", 0.5, "--json", env=self.env("bots"))
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def assert_is_private_and_unprivileged(self):
        ports = [port for service in self.services.values() for port in service.get("ports", ())]
        assert ports and all("127.0.0.1" in str(port) for port in ports)
        built = [name for name, service in self.services.items() if "build" in service]
        assert all(re.search(r"(?m)^USER [1-9]", self.dockerfile(name)) for name in built)

    def assert_exempts_docker_but_not_the_internet(self):
        """A container of bots, then the gateways as which Docker Desktop shows every player, then a player."""
        exempt = [ip_network(network) for network in self.env("server")["GRIDHOLD_EXEMPT"].split(",")]
        seen = ["172.18.0.3", "172.20.0.1", "192.168.65.1", "203.0.113.7"]
        assert [it for it in seen if not any(ip_address(it) in network for network in exempt)] == ["203.0.113.7"]

    def _image(self, name, instruction):
        return json.loads(re.search(rf"(?m)^{instruction} .*?(\[.*\])$", self.dockerfile(name))[1])

    def local(self, text):
        pattern = "|".join(map(re.escape, self._replacements))
        return re.sub(pattern, lambda found: str(self._replacements[found[0]]), text)


async def test_the_server_is_healthy_and_takes_its_bots():
    stack = Stack(DEPLOY / "compose.yaml", {"//server:": "//127.0.0.1:"}, BOTS="3")
    stack.assert_is_private_and_unprivileged()
    async with stack.server("server") as server:
        assert server.url == f"ws://127.0.0.1:{stack.ports['8765']}"
        assert await stack.is_healthy("server")
        assert (await stack.run_bots())["joined"] == 3
        assert await server.stop() == 0
    assert Path(os.environ["GRIDHOLD_DATA"], "starter", "game.db").exists(), "which is the named volume"
    stack.assert_exempts_docker_but_not_the_internet()


async def test_two_servers_start_together_on_an_empty_database_and_pass_an_account_on(postgres):
    place = postgres.new_database().partition("@")[2]
    file = DEPLOY / "compose.postgres.yaml"
    stack = Stack(file, {"db:5432/gridhold": place}, BOTS="3", POSTGRES_PASSWORD=postgres.password)
    stack.assert_is_private_and_unprivileged()
    async with AsyncExitStack() as running:
        town, wilds = servers = [stack.server("town"), stack.server("wilds")]
        for server in servers:
            running.callback(server.close)
        await asyncio.gather(town.start(), wilds.start())
        assert await stack.is_healthy("wilds")
        async with Client(town.url) as client:
            await client.register("ann", "a long password")
            bots = asyncio.create_task(stack.run_bots())
            assert await travel_to(client, "field")
            assert (client.connections, (await bots)["joined"]) == (2, 3)
        assert postgres.password not in town.log + wilds.log


def test_postgres_does_not_start_without_a_password_of_the_operators():
    resolved = compose_config(DEPLOY / "compose.postgres.yaml")
    assert resolved.returncode != 0 and "write one into deploy/.env" in resolved.stderr


async def test_a_new_projects_compose_file_serves_its_world(tmp_path):
    project = tmp_path / "my-game"
    await gridhold("new", project)
    file = project / "compose.yaml"
    definition = yaml.safe_load(file.read_bytes())
    assert definition.pop("name").startswith("my-game-")
    file.write_text(yaml.safe_dump(definition))  # Debian 12's docker-compose is older than that key
    stack = Stack(file, {"/world": project})
    stack.assert_exempts_docker_but_not_the_internet()
    stack.assert_is_private_and_unprivileged()
    async with stack.server("server") as server, Client(server.url) as client:
        await client.join_as_guest()
        assert client.mirror.welcome.world == "My Game"
