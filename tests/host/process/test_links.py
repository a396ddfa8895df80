"""From the link that a server prints to a player in its game."""

import asyncio
import ssl

import msgpack
import pytest
from websockets.asyncio.client import connect

from gridhold_client import Client, Disconnected
from gridhold_server.host.process import renewal
from gridhold_server.host.process.endpoint import page_link
from gridhold_server.host.process.server import serving
from gridhold_server.host.sessions.local_keys import new_pass
from gridhold_server.host.settings import Settings
from gridhold_server.net import tls
from tests.certificates import issue
from tests.processes import free_port
from tests.waiting import until
from tests.worlds import write_world

PASSWORD = "a long password"


def serve(folder, **settings):
    return serving(
        Settings(write_world(folder), db="sqlite://", page={"index.html": b"</head>"}, **{"port": 0} | settings)
    )


@pytest.mark.parametrize(
    ("url", "settings", "link"),
    [
        ("ws://127.0.0.1:8765", {}, "http://127.0.0.1:8765/"),
        ("wss://game.example/play", {"invite": "a&b 열"}, "https://game.example/play/#invite=a%26b%20%EC%97%B4"),
        ("wss://[fd00::1]:443/#sha256=ab", {"invite": "x"}, "http://[fd00::1]:443/#invite=x&sha256=ab"),
        ("wss://192.0.2.1:8765/#sha256=ab", {"guests": False}, "https://192.0.2.1:8765/#sha256=ab"),
        ("wss://game.example/#sha256=ab", {"advertise": "HTTPS://game.example"}, "https://game.example/#sha256=ab"),
    ],
)
def test_the_link_for_browsers(url, settings, link):
    assert page_link(url, Settings(**settings)) == link


async def test_the_python_client_takes_the_link_with_its_invite_and_keeps_tls(tmp_path):
    async with serve(tmp_path, invite="a&b 열", cert=tls.kept_certificate(tmp_path)) as server:
        assert server.link.startswith("http://")
        async with Client(server.link) as client:
            await client.register("ann", PASSWORD)
            assert client.address.secure and client.address.fingerprint


async def test_the_server_takes_only_guests_from_a_page_that_came_in_the_clear(tmp_path):
    port = free_port()
    async with serve(tmp_path, port=port, advertise="game.test") as server:

        async def answer(*requests):
            url, origin = f"ws://game.test:{port}", f"http://game.test:{port}"
            async with connect(url, host="127.0.0.1", origin=origin, proxy=None) as socket:
                for request in requests:
                    await socket.send(
                        msgpack.packb(request if "type" in request else {"type": "hello", "version": 2} | request)
                    )
                    async for data in socket:
                        found = msgpack.unpackb(data)
                        if isinstance(found, dict) and (
                            found["type"] in ("welcome", "goodbye") or found.get("answers")
                        ):
                            break
                return found.get("reason") or found.get("text") or found["type"]

        async with Client(f"127.0.0.1:{port}") as client:
            await client.register("ann", PASSWORD)
            token = client.mirror.welcome.token
        assert await answer({}) == "welcome"
        for hello in ({"mode": "login", "name": "ann"}, {"mode": "register", "name": "bob"}):
            assert "not encrypted" in await answer(hello | {"password": PASSWORD})
        assert "not encrypted" in await answer({"mode": "resume", "token": token})
        assert "not encrypted" in await answer({}, {"type": "register", "name": "bob", "password": PASSWORD})
        assert server.is_healthy()


async def test_a_browsers_pass_into_a_local_game_works_once(tmp_path):
    async with serve(tmp_path, local_key="the key") as server:
        ticket = new_pass("the key")
        for key in (ticket, "the key", "the key"):
            async with Client(server.url) as client:
                await client.join_local("ann", key)
        for key in (ticket, new_pass("another"), new_pass("")):
            with pytest.raises(Disconnected, match="not this game's key"):
                await Client(server.url).join_local("ann", key)


async def test_a_renewed_certificate_is_taken_up_once_it_is_whole_and_players_stay(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(renewal, "LOOK_SECONDS", 0.01)
    certificate, key, (first, first_key), (second, second_key) = tmp_path / "c", tmp_path / "k", issue(), issue()
    certificate.write_bytes(first), key.write_bytes(first_key)
    port = free_port()

    async def shown():
        return (await asyncio.to_thread(ssl.get_server_certificate, ("127.0.0.1", port))).encode()

    async with serve(tmp_path / "world", port=port, cert=certificate, key=key) as server:
        old = server.listener.tls
        async with Client(f"{server.url}/#sha256={tls.fingerprint(certificate)}") as client:
            await client.join_as_guest()
            certificate.write_bytes(second)
            await until(lambda: "The old certificate stays" in caplog.text)
            assert await shown() == first
            key.write_bytes(second_key)
            await until(lambda: server.listener.tls is not old)
            assert await shown() == second
            await client.step(2)
            assert client.connections == 1
