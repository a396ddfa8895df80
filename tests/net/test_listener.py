import asyncio
import errno
import socket
import time
from ipaddress import ip_network

import pytest

from gridhold_server.net import addresses, listener
from gridhold_server.net.accepting import start_accepting
from gridhold_server.net.event_loop import report_unless_reset
from gridhold_server.net.listener import bind
from gridhold_shared.errors import GridholdError
from tests.net.rig import eventually

LOCAL_PROXY = (ip_network("127.0.0.1"),)


def get(rig, request):
    peer = rig.connect()
    peer.send(request)
    return peer.read_status(), peer.read_to_end().decode()


def behind(address):
    return f"X-Forwarded-For: {address}"


def test_the_health_check_follows_the_game(rig):
    assert get(rig, b"GET /healthz?probe=1 HTTP/1.1\r\n\r\n") == (200, "ok\n")
    rig.healthy = False
    assert get(rig, b"GET /healthz HTTP/1.0\r\n\r\n")[0] == 503
    assert not rig.drops and not rig.echoes


def test_a_browser_is_told_how_to_join(rig):
    status, text = get(rig, b"GET / HTTP/1.1\r\nHost: x\r\n\r\n")
    assert status == 426 and "gridhold play" in text


def test_only_listed_web_pages_may_connect(listen):
    rig = listen(origins=("https://game.example",))
    assert rig.join("Origin: https://game.example").status == rig.join().status == 101
    for origin in ("https://evil.example", "https://game.example.evil.example", "null"):
        peer = rig.upgrade(f"Origin: {origin}")
        assert peer.status == 403 and b"--origins" in peer.read_to_end()
    assert rig.drops == {"origin": 3}


def test_no_web_page_may_connect_by_default(rig):
    assert rig.upgrade("Origin: http://localhost").status == 403


def test_what_is_no_handshake_is_ended_at_once(listen):
    rig, upgrade = listen(hello_seconds=600), b"GET / HTTP/1.1\r\nUpgrade: websocket\r\n"
    junk = [b"\x16\x03\x01", b"SSH-2.0\r\n\r\n", upgrade + b"X: y\r\n" * 2000, upgrade + b"\r\n"]
    for data in [*junk, b"POST / HTTP/1.1\r\nContent-Length: 5\r\n\r\nhello"]:
        peer = rig.connect()
        peer.send(data)
        assert b" 101 " not in peer.read_to_end()
    eventually(lambda: rig.drops == {"bad_handshake": 5})
    assert not rig.echoes


def test_the_oldest_unfinished_handshake_makes_room_and_players_are_spared(listen):
    rig = listen(max_handshakes=3, hello_seconds=600)
    player, idle = rig.join(), [rig.tcp() for _ in range(5)]
    assert not idle[0].read_to_end() and not idle[1].read_to_end()
    assert rig.drops == {"too_many_handshakes": 2}
    assert player.is_served() and rig.join()


def test_refused_sockets_cannot_pile_up(listen):
    rig = listen(max_handshakes=3, goodbye_seconds=600)
    for _ in range(8):
        peer = rig.join()
        peer.send(b"\xff\xff\xff" * 4)
        peer.goodbye()
    eventually(lambda: len(rig.listener.connections) == 3)


def test_the_sweep_enforces_deadlines_but_forgives_a_stall_of_the_server(listen, monkeypatch):
    monkeypatch.setattr(listener, "SWEEP_SECONDS", 0.01)
    rig = listen(silence_seconds=600)
    peer, link, checks = rig.join(), rig.echoes[0].link, []

    def stall(*_):
        monkeypatch.setattr(type(link), "check_deadlines", lambda *_: checks.append(bytes(link._unread)))
        time.sleep(0.2)
        peer.send(b"\x82")

    # Within a sweep, as the sweep after one that was excused is never excused.
    monkeypatch.setattr(type(link), "check_deadlines", stall)
    eventually(lambda: checks)
    assert checks[0] == b"\x82"


def test_loopback_is_free_of_limits_per_address(listen):
    rig = listen(max_per_address=1)
    assert all(peer.is_served() for peer in [rig.join() for _ in range(4)])


def test_an_address_past_its_limit_is_told_so_and_far_past_it_is_cut_off(listen, monkeypatch):
    monkeypatch.setattr(addresses, "is_exempt", lambda *_, **__: False)
    rig = listen(max_per_address=1, goodbye_seconds=600)
    player, second = rig.join(), rig.upgrade()
    assert second.goodbye() == ("full", "There are already 1 connections from your address.")
    assert not rig.tcp().read_to_end() and player.is_served()
    assert rig.drops == {"full": 1, "too_many_from_address": 1}


def test_behind_a_trusted_proxy_each_client_has_its_own_limit(listen):
    rig = listen(max_per_address=1, trusted_proxies=LOCAL_PROXY, exempt=(ip_network("192.0.2.0/24"),))
    first = rig.join(behind("198.51.100.1"))
    assert rig.join(behind("198.51.100.2")) and rig.join(behind("192.0.2.9")) and rig.join(behind("192.0.2.9"))
    spoofer = rig.upgrade(behind("127.0.0.1, 192.0.2.9, 198.51.100.1"))
    assert spoofer.goodbye()[0] == "full"
    first.socket.close()
    spoofer.socket.close()
    eventually(lambda: len(rig.listener.connections) == 3)
    assert rig.join(behind("198.51.100.1"))


def test_a_proxy_that_sends_no_address_is_refused(listen):
    assert "X-Forwarded-For" in listen(trusted_proxies=LOCAL_PROXY).upgrade(behind("nonsense")).goodbye()[1]


def test_a_proxy_on_loopback_frees_nobody_and_local_programs_stay_free(listen):
    rig = listen(max_per_address=1)
    assert rig.join(behind("198.51.100.1:4000")) and rig.join(behind("198.51.100.2")) and rig.join(behind("127.0.0.1"))
    assert {rig.upgrade(behind(client)).goodbye()[0] for client in ("198.51.100.1:4001", "127.0.0.1")} == {"full"}
    assert rig.join() and rig.join()
    assert [echo.link.exempt for echo in rig.echoes] == [False] * 3 + [True] * 2


async def test_accepting_goes_on_after_a_reset_and_logs_nothing(monkeypatch, caplog):
    loop, made = asyncio.get_running_loop(), asyncio.Event()
    accept, errors = loop.sock_accept, [ConnectionResetError(), OSError(errno.EINVAL, "The name is gone")]
    errors[1].winerror = 64

    async def fail_first(listening):
        if errors:
            report_unless_reset(loop, {"message": "Task exception was never retrieved", "exception": errors[-1]})
            raise errors.pop()
        return await accept(listening)

    class Greeted(asyncio.Protocol):
        def connection_made(self, transport):
            transport.close()
            made.set()

    monkeypatch.setattr(loop, "sock_accept", fail_first)
    with bind("127.0.0.1", 0) as listening, socket.create_connection(listening.getsockname()):
        stop = await start_accepting(listening, Greeted, 1)
        await asyncio.wait_for(made.wait(), 20)
        stop()
        await asyncio.sleep(0.01)
    assert (errors, caplog.text) == ([], "")


def test_an_untrusted_proxy_is_not_believed_and_is_pointed_out_once(listen, caplog):
    rig = listen(trusted_proxies=(ip_network("10.0.0.1"),))
    rig.join(behind("198.51.100.1")), rig.join(behind("198.51.100.2"))
    assert {echo.link.address for echo in rig.echoes} == {"127.0.0.1"}
    assert caplog.text.count("--trusted-proxies") == 1


def test_a_port_in_use_gets_one_sentence():
    with bind("127.0.0.1", 0) as taken, pytest.raises(GridholdError, match=r"^Port \d+ is in use: .* --port\.$"):
        bind("127.0.0.1", taken.getsockname()[1])
