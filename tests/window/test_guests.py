import os
import subprocess
import sys
from pathlib import Path

import pytest

from gridhold_client import Address, Status
from gridhold_client.window.guests import GuestBook
from gridhold_shared.messages import Welcome
from gridhold_shared.requests import Hello
from tests.window.seat import Seat

RESUME = Hello(mode="resume", token="token-1")


def welcome(name="mina", token="token-1", guest=True):
    return Welcome(world="test", name=name, token=token, guest=guest, admin=False)


def stored():
    return [path for path in Path(os.environ["GRIDHOLD_DATA"]).rglob("*") if path.is_file()]


@pytest.fixture
async def next_day(seat):
    """A new window, after the one in which mina played was closed."""
    await seat.app.close()
    later = Seat(seat.server)
    yield later
    await later.app.close()


async def test_a_new_window_offers_to_go_on_with_the_guest(next_day):
    next_day.click("Go on as mina")
    assert (await next_day.server.accept()).hello == RESUME


async def test_the_guests_name_goes_on_too_and_starts_anew_if_the_server_has_lost_it(next_day):
    next_day.app.join(Hello(name="MINA", invite="code"))
    peer = await next_day.server.accept()
    assert peer.hello == RESUME
    await peer.goodbye("expired")
    await next_day.until(lambda: next_day.game.client.status is Status.CLOSED)
    assert (await next_day.server.accept()).hello == Hello(name="MINA", invite="code")


@pytest.mark.parametrize(
    ("code", "kept"), [("expired", False), ("denied", False), ("banned", False), ("full", True), ("version", True)]
)
async def test_only_a_guest_that_is_refused_is_forgotten(next_day, words, code, kept):
    next_day.click("Go on as mina")
    await (await next_day.server.accept()).goodbye(code)
    await next_day.until(lambda: next_day.game.client.status is Status.CLOSED)
    assert ("no longer has that guest" if code == "expired" else f"Because {code}.") in words(next_day)
    assert ("Go on as mina" in words(next_day), bool(stored())) == (kept, kept)


async def test_a_guest_that_registers_is_forgotten_and_the_accounts_token_is_not_kept(seat):
    assert stored()
    await seat.tell(welcome(token="token-2", guest=False))
    await seat.app.close()
    assert not stored()


async def test_the_newest_token_is_the_one_kept(seat):
    await seat.tell(welcome(token="token-2"))
    await seat.app.close()
    assert [guest.token for guest in GuestBook(Address.parse(seat.server.url)).waiting()] == ["token-2"]


async def test_a_second_window_leaves_the_first_ones_guest_alone_and_both_are_remembered(seat, words):
    other = Seat(seat.server)
    assert "Go on" not in words(other)
    other.press("RETURN")
    other.peer = await seat.server.accept()
    assert other.peer.hello.mode == "guest"
    await other.tell(welcome("mina2", "token-2"))
    await other.app.close()
    await seat.app.close()
    shown = words(Seat(seat.server))
    assert "Go on as mina " in shown and "Go on as mina2 " in shown


def test_the_guest_of_a_window_that_crashed_is_offered_by_the_name_asked_for_but_only_to_its_server():
    url = f"wss://localhost:1/#sha256={'a' * 64}"
    program = f"""
from gridhold_client.window.guests import *
book = GuestBook(Address.parse({url!r}))
book.joining(Hello(name="mina"))
book.welcomed(Welcome(world="w", name="mina7", token="token-1", guest=True, admin=False))
"""
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True, timeout=60)
    assert GuestBook(Address.parse(url)).named("mina").hello == RESUME
    for other in ("ws://localhost:1", "wss://localhost:1", url.replace(":1", ":2"), url[:-1] + "b"):
        assert not GuestBook(Address.parse(other)).waiting()


async def test_a_window_that_was_replaced_does_not_undo_the_newer_token(seat):
    book = GuestBook(Address.parse(seat.server.url))
    book.joining(RESUME)
    book.welcomed(welcome(token="token-2"))
    await seat.peer.goodbye("expired")
    await seat.until(lambda: seat.game.client.status is Status.CLOSED)
    book.left()
    assert [guest.token for guest in book.waiting()] == ["token-2"]


async def test_the_file_is_private_and_a_damaged_one_is_passed_over(seat, words):
    await seat.app.close()
    (path,) = stored()
    if os.name == "posix":
        assert (path.stat().st_mode | path.parent.stat().st_mode) & 0o077 == 0
    path.write_bytes(b"\xff{")
    assert "Go on" not in words(Seat(seat.server))


async def test_a_guest_that_cannot_be_remembered_is_told_so(empty_seat, words):
    Path(os.environ["GRIDHOLD_DATA"]).write_text("a file in the way")
    await empty_seat.join()
    assert "cannot be remembered" in words(empty_seat)
