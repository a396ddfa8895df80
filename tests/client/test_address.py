import pytest

from gridhold_client import Address
from gridhold_shared.errors import GridholdError

PIN = "ab" * 32


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("localhost", "ws://localhost:8765/"),
        (" LocalHost:9000\r\n", "ws://localhost:9000/"),
        ("[::1]:9000", "ws://[::1]:9000/"),
        ("game.example:9000", "wss://game.example:9000/"),
        ("https://game.example/play?a=1", "wss://game.example:443/play?a=1"),
        ("WS://server:8765", "ws://server:8765/"),
        (f"localhost:1/#SHA256={':'.join(['AB'] * 32)}", f"wss://localhost:1/#sha256={PIN}"),
        ("게임.example", "wss://xn--o79al52c.example:8765/"),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, meant):
    assert str(Address.parse(typed)) == meant
    assert Address.parse(meant) == Address.parse(typed)


@pytest.mark.parametrize(
    "typed",
    ["", "ws://", "ftp://a", "a:b", "a:99999", "a:0", "ws://[::1", "a b", "a..b", "wss://a/#sha256=ab", "wss://a/#x"],
)
def test_a_bad_address_is_refused(typed):
    with pytest.raises(GridholdError, match="URL that the server printed"):
        Address.parse(typed)


def test_a_fingerprint_without_tls_is_refused():
    with pytest.raises(GridholdError, match="wss://"):
        Address.parse(f"ws://a/#sha256={PIN}")


def test_a_password_in_an_address_is_refused_and_not_repeated():
    with pytest.raises(GridholdError) as error:
        Address.parse("ws://mina:hunter2@a:bad")
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize("host", ["localhost.example", "127.0.0.1.example", "192.0.2.1", "0.0.0.0"])
def test_only_loopback_is_private_without_tls(host):
    assert not Address.parse(f"ws://{host}").private
