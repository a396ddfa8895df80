from ipaddress import ip_network

from gridhold_server.net.addresses import client_behind, counted_as, is_exempt, parse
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
    assert client_behind(parse("10.0.0.1"), ["forged, 192.0.2.1", "10.0.0.2"], PROXIED) == parse("192.0.2.1")


def test_a_stranger_cannot_name_another_address():
    assert client_behind(parse("192.0.2.1"), ["127.0.0.1"], PROXIED) == parse("192.0.2.1")
