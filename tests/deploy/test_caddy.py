import asyncio
import json
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import msgpack
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.deploy.caddy import caddy
from tests.deploy.test_compose import DEPLOY, Stack, pytestmark  # noqa: F401
from tests.processes import free_port


async def test_the_compose_files_server_takes_accounts_from_its_page_through_caddy(tmp_path):
    domain = f"localhost:{free_port()}"
    on_loopback = {"server:": "127.0.0.1:", "0.0.0.0": "127.0.0.1", "172.16.0.0/12": "127.0.0.1"}
    stack = Stack(DEPLOY / "compose.caddy.yaml", on_loopback, DOMAIN=domain, INVITE="open")
    assert "ports" not in stack.services["server"]
    game = stack.local(stack.services["caddy"]["environment"]["GAME"])
    async with stack.server("server") as server, caddy(tmp_path, domain, game) as trusting:
        await server.logged(f"In a browser: https://{domain}/#invite=open")

        def get(path):
            with build_opener(ProxyHandler({}), HTTPSHandler(context=trusting)).open(f"https://{domain}/{path}") as it:
                return it.read()

        facts = json.loads(await asyncio.to_thread(get, "game.json"))
        assert facts["accounts"] and facts["invite"]
        assert await asyncio.to_thread(get, f"page/{facts['version']}/main.js")
        dial = {"ssl": trusting, "proxy": None, "host": "127.0.0.1"}
        async with connect(server.url, origin=f"https://{domain}", **dial) as socket:
            hello = {"type": "hello", "version": 2, "mode": "register", "name": "ann", "password": "a long password"}
            await socket.send(msgpack.packb(hello | {"invite": "open"}))
            assert msgpack.unpackb(await socket.recv())["type"] == "welcome"
        with pytest.raises(InvalidStatus, match="403"):
            await connect(server.url, origin="https://elsewhere.test", **dial)
