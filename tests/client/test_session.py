import pytest

from gridhold_client import Address, Disconnected
from gridhold_client.session import LONGEST_WAIT_S, Session
from gridhold_shared.messages import Goodbye, Welcome
from gridhold_shared.requests import Hello

LOST = Disconnected("lost", "")


def session_at(url, hello=None, *, welcomed_as=None):
    session = Session(Address.parse(url), hello or Hello(), guest=hello is None, patience_s=60)
    if welcomed_as:
        session.welcomed(Welcome(world="w", name="n", token="own", guest=welcomed_as == "guest", admin=False))
    return session


def moved(url, token=""):
    return Goodbye(code="moved", reason="", url=url, token=token)


@pytest.mark.parametrize(
    "hello", [Hello(mode="login", password="secret"), Hello(mode="resume", token="t"), Hello(mode="local", token="k")]
)
def test_a_secret_may_not_follow_a_move_from_loopback_to_a_plain_network(hello):
    session = session_at("ws://localhost", hello)
    session.check_privacy()
    session.move(moved("ws://game.invalid"))
    with pytest.raises(Disconnected, match="not encrypted"):
        session.check_privacy()


def test_only_a_guests_ticket_may_cross_a_plain_network():
    guest, account = (session_at("ws://localhost", welcomed_as=who) for who in ("guest", "account"))
    for session in guest, account:
        session.move(moved("ws://game.invalid", "ticket"))
    guest.check_privacy()
    with pytest.raises(Disconnected):
        account.check_privacy()


def test_a_move_may_not_give_up_tls():
    with pytest.raises(Disconnected, match="without TLS"):
        session_at("wss://game.invalid").move(moved("ws://localhost"))


def test_waits_grow_to_a_limit_and_end_with_patience():
    session = session_at("localhost", welcomed_as="guest")
    waits = [session.retry_in_s(LOST, now) for now in range(61)]
    assert waits[0] < waits[3] and max(waits[:-1]) <= LONGEST_WAIT_S
    assert waits[-1] is None


def test_each_server_that_took_the_player_in_is_tried_in_turn():
    session = session_at("localhost:1", welcomed_as="guest")
    session.move(moved("localhost:2", "ticket"))
    session.welcomed(Welcome(world="w", name="n", token="second", guest=True, admin=False))
    tried = [session.retry_in_s(LOST, 0) and (session.address.port, session.hello.token) for _ in range(3)]
    assert tried == [(2, "second"), (1, "second"), (2, "second")]


def test_a_stale_ticket_falls_back_to_the_players_own_token_once():
    session, expired = session_at("localhost:1", welcomed_as="account"), Disconnected("expired", "")
    session.move(moved("localhost:2", "ticket"))
    assert session.retry_in_s(expired, 0) and session.hello.token == "own"
    assert session.retry_in_s(expired, 0) is None
