import asyncio

import pytest

from gridhold_client import Client, Disconnected, Status
from gridhold_client import client as client_module
from gridhold_shared import events as op
from gridhold_shared.directions import Direction
from gridhold_shared.errors import GridholdError
from gridhold_shared.messages import Notice, Pong, Welcome
from gridhold_shared.requests import Hello
from tests.client.fakes import ME, scene


async def ending_of(client):
    with pytest.raises(Disconnected) as caught:
        await client.until(lambda: False, timeout_s=30)
    return caught.value


async def test_an_answer_comes_with_its_effect(server, client):
    peer = await server.admit(client, Hello())
    first, second = client.step(Direction.E), client.attack(at=(3, 0))
    await peer.send([1, op.APPLIED, first.seq, op.REFUSED, second.seq, Direction.E, ME])
    assert await first and client.me.cell == (1, 0)
    assert not await second and second.answered
    assert [(await peer.hear()).seq for _ in range(2)] == [1, 2]


async def test_a_new_scene_voids_unanswered_intents(server, client):
    peer = await server.admit(client, Hello())
    answer = client.step(2)
    await peer.send(scene(zone="cave"))
    assert not await answer and not answer.answered


async def test_an_intent_is_not_sent_without_a_game(client):
    answer = client.step(2)
    assert answer.seq == 0 and not await answer


async def test_what_was_sent_just_before_closing_arrives(server):
    async with Client(server.url, lag_ms=20) as client:
        peer = await server.admit(client, Hello())
        client.command("/teleport 1 2")
    assert (await peer.hear()).text == "teleport 1 2"
    assert (client.status, client.code) == (Status.CLOSED, "left")


async def test_a_refusal_gives_the_servers_sentence(server, client):
    client.start(Hello())
    await (await server.accept()).goodbye("full")
    assert str(await ending_of(client)) == client.reason == "Because full."


async def test_a_busy_server_is_asked_again(server, client):
    client.start(Hello(name="mina"))
    await (await server.accept()).goodbye("busy")
    assert (await server.accept()).hello == Hello(name="mina")
    assert not client.drops


async def test_a_dropped_client_resumes_across_a_restart(listen, server, client):
    await server.admit(client, Hello(mode="login", password="a password"), guest=False)
    answer = client.step(2)
    server.listener.close()
    await server.listener.wait_closed()
    await client.until(lambda: client.code == "unreachable", timeout_s=30)
    assert client.status is Status.RECONNECTING and not await answer
    peer = await (await listen(server.port)).accept()
    await peer.welcome()
    await client.ready()
    assert peer.hello == Hello(mode="resume", token="token-1")
    assert (client.reason, client.drops.total()) == ("", 1)


@pytest.mark.parametrize("code", ["replaced", "kicked", "banned", "version", "denied", "expired", "flood"])
async def test_a_client_that_was_sent_away_stays_away(server, client, code):
    await (await server.admit(client, Hello())).goodbye(code)
    assert (await ending_of(client)).code == code
    assert server.handshakes == 1


async def test_a_silent_link_is_given_up_by_the_clients_own_deadline(server, client, monkeypatch):
    monkeypatch.setattr(client_module, "PING_EVERY_S", 0.03)
    await server.admit(client, Hello())
    assert (await server.accept()).hello.mode == "resume"
    assert "stopped answering" in client.reason


async def test_a_pong_gives_the_ping_time(server, client):
    peer = await server.admit(client, Hello())
    await peer.send(Pong(nonce=(await peer.hear(pings=True)).nonce))
    assert 0 < await client.until(lambda: client.ping_ms) < 5000


async def test_a_move_is_followed_with_its_ticket_and_is_no_drop(listen, server, client):
    other = await listen()
    await (await server.admit(client, Hello())).goodbye("moved", url=other.url, token="ticket")
    peer = await other.accept()
    assert (client.status, peer.hello.token) == (Status.MOVING, "ticket")
    await peer.welcome(zone="cave")
    await client.ready()
    assert client.scene.zone == "cave" and not client.drops


async def test_a_loop_of_moves_ends(server, client):
    client.start(Hello(name="mina"))
    for _ in range(6):
        peer = await server.accept()
        assert peer.hello.name == "mina"
        await peer.goodbye("moved", url=server.url)
    assert "keep sending you on" in str(await ending_of(client))


async def test_no_connection_is_opened_for_a_password_over_a_plain_network(monkeypatch):
    monkeypatch.setattr(client_module, "Connection", None)
    async with Client("ws://game.invalid") as client:
        with pytest.raises(Disconnected, match="not encrypted"):
            await client.login("mina", "a password")
        with pytest.raises(Disconnected, match="not encrypted"):
            await client.upgrade("mina", "a password")


async def test_a_guest_is_told_why_it_cannot_register_and_then_can(server, client):
    peer = await server.admit(client, Hello())
    upgrade = asyncio.create_task(client.upgrade("taken", "a password"))
    await peer.hear()
    await peer.send(Notice(tone="error", text="That name is taken.", answers="register"))
    with pytest.raises(GridholdError, match="taken"):
        await upgrade
    upgrade = asyncio.create_task(client.upgrade("mina", "a password"))
    await peer.hear()
    await peer.send(Welcome(world="test", name="mina", token="token-2", guest=False, admin=False))
    await upgrade
    await peer.goodbye("shutdown")
    assert (await server.accept()).hello.token == "token-2"


@pytest.mark.parametrize("password", ["hunter2" * 20, "hunter2\ud800"])
async def test_a_password_that_cannot_be_sent_is_refused_without_being_repeated(client, password):
    with pytest.raises(GridholdError, match="password") as caught:
        await client.login("mina", password)
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize("nonsense", [b"\xc1", "hello", b"\x92\x01\x63", b"\x93\x01\x09\x63", b"\x90"])
async def test_a_server_that_breaks_the_protocol_is_left(server, client, nonsense):
    await (await server.admit(client, Hello())).websocket.send(nonsense)
    assert (await ending_of(client)).code == "protocol"


async def test_an_error_in_a_hook_is_not_lost(server, client):
    peer = await server.admit(client, Hello())
    client.hooks.append(lambda _: 1 / 0)
    await peer.send(Notice(text="Hello"))
    await ending_of(client)
    with pytest.raises(ZeroDivisionError):
        await client.close()
