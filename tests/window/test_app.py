import hashlib

import pygame
import pytest

from gridhold_client import Status
from gridhold_client.window import require_display
from gridhold_shared.errors import GridholdError
from gridhold_shared.messages import Piece
from gridhold_shared.requests import PIECE_BYTES, Hello


async def test_the_login_screen_joins_as_a_guest_with_what_was_filled_in(empty_seat):
    empty_seat.press("RETURN")
    assert (await empty_seat.server.accept()).hello == Hello(name="mina", invite="open-sesame")


async def test_a_refused_login_returns_to_the_form_with_the_reason(empty_seat, words):
    seat = empty_seat
    seat.click("Log in")
    seat.click("Password")
    seat.type("wrong secret")
    seat.press("RETURN")
    peer = await seat.server.accept()
    assert (peer.hello.mode, peer.hello.password) == ("login", "wrong secret")
    await peer.goodbye("denied")
    await seat.until(lambda: seat.game.client.status is Status.CLOSED)
    assert "Because denied." in words(seat) and "Enter the world" in words(seat)


async def test_a_mistyped_new_password_is_not_sent(empty_seat, words):
    empty_seat.click("Register")
    empty_seat.click("Password")
    empty_seat.type("a long secret")
    empty_seat.press("RETURN")
    assert "The two passwords differ." in words(empty_seat) and not empty_seat.game


async def test_a_lost_connection_is_explained_while_the_window_reconnects(seat, words):
    await seat.peer.goodbye("shutdown")
    await seat.until(lambda: seat.game.client.status is Status.RECONNECTING)
    assert "Reconnecting" in words(seat) and "Because shutdown." in words(seat)
    await (await seat.server.accept()).welcome()
    await seat.until(lambda: seat.game.client.status is Status.PLAYING)
    assert "Reconnecting" not in words(seat)


async def test_a_kicked_guest_is_told_why_and_can_come_back_as_the_same_character(seat, words):
    await seat.peer.goodbye("kicked")
    await seat.until(lambda: seat.game.client.status is Status.CLOSED)
    assert "Because kicked." in words(seat)
    seat.click("Try again")
    assert (await seat.server.accept()).hello == Hello(mode="resume", token="token-1")


async def test_a_download_shows_its_progress(empty_seat, words):
    digest = hashlib.sha256(bytes(2 * PIECE_BYTES)).hexdigest()
    await empty_seat.join(assets={digest: 2 * PIECE_BYTES})
    await empty_seat.tell(Piece(hash=digest, offset=0, data=bytes(PIECE_BYTES)))
    assert "50%" in words(empty_seat)
    await empty_seat.tell(Piece(hash=digest, offset=PIECE_BYTES, data=bytes(PIECE_BYTES)))
    assert "Lv 1" in words(empty_seat)


def test_without_a_display_the_error_names_serve(monkeypatch):
    pygame.display.quit()
    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.setattr(pygame.display, "init", lambda: None)  # the machine that runs this may have a display
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    with pytest.raises(GridholdError, match=r"no display.*gridhold serve"):
        require_display()
