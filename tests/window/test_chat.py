import pygame
import pytest
from pygame import Event

from gridhold_client.window.panels.chat import parse_chat
from gridhold_shared import events as op
from gridhold_shared.messages import ChatLine, Notice
from gridhold_shared.requests import Chat, Command
from tests.client.fakes import enter


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (" hello ", Chat(text="hello")),
        ("/World hi all", Chat(channel="world", text="hi all")),
        ("/w 미나 안녕 하세요", Chat(channel="whisper", to="미나", text="안녕 하세요")),
        ("/teleport 4 9", Command(text="teleport 4 9")),
        ("/", Command(text="help")),
        ("  ", None),
    ],
)
def test_a_typed_line_becomes_a_request(typed, expected):
    assert parse_chat(typed) == expected


async def test_keys_type_and_do_not_walk_while_chat_is_open(seat):
    seat.press("RETURN", "W")
    seat.type("wx")
    seat.press("BACKSPACE", "RETURN")
    assert await seat.requests() == [Chat(text="w")]


async def test_enter_during_a_composition_belongs_to_the_input_method(seat, words):
    seat.press("RETURN")
    seat.type("안")
    seat.app.handle(Event(pygame.TEXTEDITING, text="녀"))
    assert "안녀" in words(seat)
    seat.press("RETURN")
    seat.type("녕")
    seat.press("RETURN")
    assert await seat.requests() == [Chat(text="안녕")]


async def test_a_whisper_without_text_is_explained_and_kept_for_mending(seat, words):
    seat.press("RETURN")
    seat.type("/w bob")
    seat.press("RETURN")
    assert "/w NAME TEXT" in words(seat)
    assert seat.game.hud.chat.field.text == "/w bob"


async def test_up_recalls_the_last_line(seat):
    seat.press("RETURN")
    seat.type("/spawn archer")
    seat.press("RETURN", "RETURN", "UP", "RETURN")
    assert await seat.requests() == [Command(text="spawn archer")] * 2


@pytest.mark.parametrize("text", ["", " ", "\0", "\u200b", "\n\n", "한" * 3000, "a\u0301" * 300, "😀\u202e"], ids=len)
async def test_no_text_from_the_server_crashes_the_window(seat, text):
    await seat.happen(*enter(2, "player", 6, 5, {"name": text}), op.SAY, 2, text)
    await seat.tell(ChatLine(channel="whisper", sender=text, to=text, text=text), Notice(text=text))
    seat.press("RETURN")
    assert len(seat.game.hud.chat.log) == 2
