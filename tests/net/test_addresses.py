from ipaddress import ip_network

import pytest
from websockets.datastructures import Headers

from gridhold_server.host.process.endpoint import is_relayed
from gridhold_server.host.settings import Settings
from gridhold_server.net.addresses import client_behind, counted_as, is_exempt, parse
from gridhold_server.net.forwarding import client_of, is_direct
from gridhold_server.net.limits import Limits

PROXIED = Limits(trusted_proxies=(ip_network("10.0.0.0/8"),))


def test_a_household_is_one_address():
    assert (
        counted_as(parse("2001:db8::1")) == counted_as(parse("2001:db8::ffff:2")) != counted_as(parse("2001:db8:0:1::"))
    )
    assert counted_as(parse("::ffff:192.0.2.1")) == "192.0.2.1"


def test_loopback_is_exempt_in_all_its_forms():
    assert all(is_exempt(parse(text), Limits()) for text in ("127.0.0.2", "::1", "::ffff:127.0.0.1"))
    assert not is_exempt(parse("10.0.0.1"), Limits())


def test_the_client_is_the_last_hop_that_is_not_our_proxy():
    assert client_behind(parse("10.0.0.1"), ["forged", " 192.0.2.1", "10.0.0.2"], PROXIED) == parse("192.0.2.1")


def test_a_stranger_cannot_name_another_address():
    assert client_behind(parse("192.0.2.1"), ["127.0.0.1"], PROXIED) == parse("192.0.2.1")


@pytest.mark.parametrize(
    ("headers", "client"),
    [
        ({"X-Forwarded-For": "192.0.2.1:51000"}, "192.0.2.1"),
        ({"X-Forwarded-For": "[2001:db8::1]:51000"}, "2001:db8::1"),
        ({"X-Forwarded-For": "[2001:db8::1]"}, "2001:db8::1"),
        ({"X-Forwarded-For": "2001:db8::1:80"}, "2001:db8::1:80"),
        ({"X-Forwarded-For": "::ffff:192.0.2.1,"}, "192.0.2.1"),
        ({"X-Forwarded-For": "192.0.2.1, unknown"}, "127.0.0.1"),
        ({"Forwarded": 'for=192.0.2.9, proto=https;For="[2001:db8::1]:4711";by=_edge'}, "2001:db8::1"),
        ({"Forwarded": "for=_hidden"}, "127.0.0.1"),
        ({"Forwarded": "for=192.0.2.1", "X-Forwarded-For": "192.0.2.1"}, "192.0.2.1"),
        ({"Forwarded": "for=192.0.2.1", "X-Forwarded-For": "192.0.2.2"}, "127.0.0.1"),
        ({"X-Real-IP": "192.0.2.1"}, "192.0.2.1"),
    ],
)
def test_a_proxy_may_name_its_client_in_any_usual_form(headers, client):
    assert client_of(parse("127.0.0.1"), Headers(headers), Limits()) == parse(client)


@pytest.mark.parametrize(
    ("headers", "advertise", "direct"),
    [
        ({"Host": "127.0.0.1:8765"}, "", True),
        ({"Host": "[::1]:8765"}, "localhost:8765", True),
        ({"Host": "127.0.0.1:9000"}, "", False),
        ({"Host": "game.example:8765"}, "", False),
        ({"Host": "[:x"}, "", False),
        ({"Host": "localhost:8765", "Via": "1.1 proxy"}, "", False),
        ({"Host": "localhost:8765", "Gridhold-Source-Port": "40001"}, "", False),
        ({"Host": "localhost:8765"}, "wss://game.example", False),
        ({"Host": "localhost:8765", "Gridhold-Source-Port": "40000"}, "wss://game.example", True),
    ],
)
def test_a_local_program_is_told_from_a_tunnel(headers, advertise, direct):
    limits = Limits(relayed=is_relayed(Settings(advertise=advertise)))
    assert is_direct(Headers(headers), 40000, 8765, limits) == direct
