import unicodedata

import pygame
import pytest
from pygame import Event

from gridhold_client.window.ui.text_field import TextField
from gridhold_shared.requests import Chat, Register


@pytest.fixture
def composing(empty_seat):
    """홍길동 in the name field, with its last syllable not yet finished."""
    empty_seat.click("Log in")
    empty_seat.app.login.form.fields["Name"].set("홍길")
    empty_seat.compose("동")
    return empty_seat


@pytest.mark.parametrize("sent_late", [False, True])
@pytest.mark.parametrize("leave", ["click", "tab", "other window"])
async def test_a_syllable_stays_in_the_field_that_showed_it(composing, leave, sent_late):
    if leave == "other window":
        composing.app.handle(Event(pygame.WINDOWFOCUSLOST))
    composing.press("TAB") if leave == "tab" else composing.click("Password")
    composing.compose("")
    if sent_late:
        composing.type("동")
    composing.type("secret")
    form = composing.app.login.form
    assert (form["Name"], form["Password"]) == ("홍길동", "secret")


async def test_a_button_sends_the_name_that_was_shown(composing):
    composing.click("Guest")
    composing.compose("이")
    composing.click("Play as a guest")
    assert (await composing.server.accept()).hello.name == "홍길동이"


async def test_the_same_syllable_can_be_typed_again(composing):
    composing.click("Name")
    for step in ("ㄷ", "도", "동"):
        composing.compose(step)
    composing.type("동")
    assert composing.app.login.form["Name"] == "홍길동동"


async def test_a_guest_registers_the_name_that_was_shown(seat):
    seat.press("F2")
    for label in ("Password", "Again"):
        seat.click(label)
        seat.type("a long secret")
    seat.click("Name")
    seat.compose("민")
    seat.click("Create account")
    assert await seat.requests() == [Register(name="mina민", password="a long secret")]


async def test_a_click_in_the_middle_of_a_chat_line_loses_nothing(seat):
    seat.press("RETURN")
    seat.compose("네")
    seat.click("Bag")
    seat.press("RETURN")
    assert await seat.requests() == [Chat(text="네")]


@pytest.mark.parametrize(
    ("typed", "held"),
    [
        (["a", "\u3000", "b", "\u00a0", "c\r\nd\te"], "a b c d e"),
        (["می", "\u200c", "خواهم", "👩\u200d💻"], "می\u200cخواهم👩\u200d💻"),
        ([unicodedata.normalize("NFD", "한" * 20)], "한" * 16),
        (["e", "\u0323", "\u0302", "\x1b\u202e"], "ệ"),
    ],
)
def test_a_field_holds_what_was_typed(typed, held):
    field = TextField(16)
    for text in typed:
        field.handle(Event(pygame.TEXTINPUT, text=text))
    assert field.text == held


def test_a_password_is_read_as_it_was_when_it_was_set():
    field = TextField(16, secret=True)
    field.handle(Event(pygame.TEXTINPUT, text="e\u0301\u3000x\n"))
    assert field.text == "e\u0301x"
