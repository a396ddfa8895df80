import socket
from ipaddress import ip_address

import pytest
from websockets.datastructures import Headers

from gridhold_server.net.limits import Limits
from gridhold_server.net.origins import Arrival, Origins

LOCAL, FRONTED, PINNED = "ws://127.0.0.1:8765", "wss://game.example", "wss://192.168.0.2:8765/#sha256=ab"
HTTPS, HTTP, FAR = {"X-Forwarded-Proto": "https"}, {"X-Forwarded-Proto": "http"}, {"peer": "192.168.0.9"}
MDNS = f"{socket.gethostname().partition('.')[0]}.local:8765"


def arrival(host, origin=None, peer="127.0.0.1", encrypted=False, upgrade=True, **more):
    headers = {"Host": host, "Origin": origin, "Upgrade": upgrade and "websocket", **more}
    return Arrival(Headers({name: it for name, it in headers.items() if it}), ip_address(peer), encrypted)


@pytest.mark.parametrize(
    ("url", "host", "origin", "more", "allowed"),
    [
        (LOCAL, "localhost:8765", "http://localhost:8765", {}, True),
        (LOCAL, "localhost:9000", "http://localhost:9000", {}, True),  # ssh -L
        (LOCAL, "[::1]:8765", "http://[::1]:8765", {}, True),
        (LOCAL, "localhost:8765", "http://localhost:3000", {}, False),  # another program's page
        (LOCAL, "localhost:8765", "https://evil.example", {}, False),
        (LOCAL, "localhost:8765", "null", {}, False),
        (LOCAL, "evil.example:8765", "http://evil.example:8765", {}, False),  # DNS rebinding
        (LOCAL, "evil.example", "http://evil.example", HTTP, False),  # the same through a proxy that takes any name
        (LOCAL, "localhost.evil.example:8765", "http://localhost.evil.example:8765", {}, False),
        (LOCAL, "a.tunnel.example", "https://a.tunnel.example", HTTPS, True),
        (LOCAL, "a.tunnel.example", "https://a.tunnel.example", {"Forwarded": "for=192.0.2.1;proto=https"}, True),
        (LOCAL, "a.tunnel.example", "https://a.tunnel.example", HTTPS | FAR, False),  # not a proxy that is believed
        (LOCAL, "a.tunnel.example", "https://b.tunnel.example", HTTPS, False),
        (LOCAL, "a.tunnel.example", "http://a.tunnel.example", HTTPS, False),
        (FRONTED, "127.0.0.1:8765", "https://game.example", {}, True),  # a proxy that rewrites Host
        (FRONTED, "game.example", "https://game.example:8443", {}, False),
        (PINNED, "10.0.0.5:8765", "http://10.0.0.5:8765", FAR, True),  # another of this machine's addresses
        (PINNED, "192.168.0.2:8765", "http://192.168.0.3:8765", FAR, False),
        (FRONTED, "game.example", "http://game.example", {"encrypted": True}, False),  # port 80's page, at port 443
        (PINNED, MDNS, f"http://{MDNS}", FAR, True),
    ],
)
def test_only_the_games_own_page_connects(url, host, origin, more, allowed):
    assert Origins(Limits(), url).is_own_page(arrival(host, origin, **more)) is allowed


def test_the_page_of_another_process_of_the_game_connects():
    origins = Origins(Limits(), "ws://127.0.0.1:8766", lambda: [LOCAL, FRONTED, PINNED])
    pages = ["http://localhost:8765", "https://game.example", "http://192.168.0.2:8765", "http://game.example"]
    assert [origins.is_own_page(arrival("127.0.0.1:8766", page)) for page in pages] == [True, True, True, False]


def test_a_rebound_page_cannot_read_the_games_by_posing_as_a_proxy():
    origins = Origins(Limits(), LOCAL)
    assert not origins.knows_host(arrival("evil.example:8765", upgrade=False, **HTTPS))
    assert origins.knows_host(arrival("a.tunnel.example", upgrade=False, **HTTPS, **{"Sec-Fetch-Site": "none"}))


@pytest.mark.parametrize(
    ("url", "host", "origin", "more", "private"),
    [
        (LOCAL, "localhost:8765", "http://localhost:8765", {}, True),
        (LOCAL, "localhost:8765", None, {"peer": "172.18.0.1"}, True),  # Docker's published port
        (LOCAL, "a.tunnel.example", "https://a.tunnel.example", HTTPS, True),
        (LOCAL, "a.tunnel.example", None, HTTP, False),
        (LOCAL, "192.0.2.1:4000", "http://192.0.2.1:4000", {}, False),  # a tunnel of bare TCP
        (LOCAL, "192.168.0.2:8765", None, FAR, False),
        (FRONTED, "10.0.0.5:8765", None, FAR, True),  # a proxy that does not say that it ended TLS
        (FRONTED, "game.example", "http://game.example", HTTP, False),
        (PINNED, "192.168.0.2:8765", "http://192.168.0.2:8765", FAR, False),
        (PINNED, "192.168.0.2:8765", "http://192.168.0.2:8765", FAR | {"encrypted": True}, False),
        (PINNED, "192.168.0.2:8765", None, FAR, False),
        (PINNED, "192.168.0.2:8765", None, FAR | {"encrypted": True}, True),
    ],
)
def test_what_counts_as_private(url, host, origin, more, private):
    assert Origins(Limits(), url).is_private(arrival(host, origin, **more)) is private
