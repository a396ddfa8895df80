"""Fields, tables and pairs of grids."""

import pygame
import pytest
from pygame import Surface

from gridhold_shared.panels import Bar, Buttons, Choice, NumberField, Panel, Table, TextField, Tiles, Words


def buttons(*actions, **flags):
    return Buttons(choices=[Choice(action=it, text=it, **flags) for it in actions])


def form(number=1, *, name="", text="Sign."):
    fields = TextField(name="n", label="Name", value=name, most=9), NumberField(name="a", label="Age", least=1, most=99)
    return Panel(number=number, name="form", parts=[Words(text=text), *fields, buttons("Sign", "Leave", once=True)])


def bank(number=1, bag="abc", kept="x"):
    grids = [
        Tiles(title=title, gold=5, choices=[Choice(action=it, text=f"Item {it}", count=3) for it in items])
        for title, items in (("Bag", bag), ("Bank", kept))
    ]
    amount = NumberField(name="amount", label="Amount", least=1, most=99, if_empty="All")
    return Panel(number=number, name="bank", parts=[Words(text="Well?"), *grids, amount, buttons("Gold")])


async def sent(seat):
    return [(request.action, request.values) for request in await seat.requests()]


@pytest.fixture
def typing(monkeypatch):
    """Each time that the input method is switched."""
    switches = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: switches.append(True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: switches.append(False))
    return switches


async def test_a_form_is_filled_in_by_keys_alone_with_an_input_method(seat, typing):
    await seat.tell(form())
    seat.press("W", "I", "E", "1")  # which are letters now, and neither walk nor press
    seat.type("홍길")
    seat.compose("동")
    seat.press("RETURN")  # the input method's
    seat.type("동")
    assert typing == [True] and not seat.game.hud.bag.open
    seat.press("RETURN", "4", "7", "BACKSPACE", "2", "RIGHT", "RETURN")
    assert await sent(seat) == [("Sign", {"n": "홍길동", "a": 43})] and typing == [True, False]


async def test_a_form_is_filled_in_by_mouse_and_a_wrong_number_is_not_sent(seat):
    await seat.tell(form())
    seat.compose("이")
    seat.click("Sign")
    assert await sent(seat) == []
    for label in ("+", "+", "+", "-", "Leave"):
        seat.click(label)
    assert await sent(seat) == [("Leave", {"n": "이", "a": 2})]


async def test_an_update_keeps_what_was_typed_and_the_focus_unless_it_sets_a_value(seat, words):
    await seat.tell(form())
    seat.type("Ann")
    seat.press("TAB", "5")
    await seat.tell(form(text="Hurry."))
    seat.press("0", "RETURN")
    assert await sent(seat) == [("Sign", {"n": "Ann", "a": 50})]
    seat.click("Name")
    seat.type("ie")
    await seat.tell(form(2, name="Ann"))
    assert "Annie" in words(seat)
    await seat.tell(form(2, name="Bob"))
    assert "Bob" in words(seat) and "Ann" not in words(seat)


async def test_a_second_press_or_a_close_is_not_sent_to_the_panel_that_follows(seat):
    await seat.tell(form())
    seat.press("TAB", "5", "RETURN", "RETURN", "ESCAPE")
    await seat.tell(form(2))
    assert [request.panel for request in await seat.requests()] == [1]


async def test_what_is_disabled_is_not_sent(seat):
    await seat.tell(Panel(number=1, parts=[buttons("No", disabled=True)]))
    seat.click("No")
    assert await sent(seat) == []


@pytest.mark.parametrize(
    ("panel", "keys", "action", "amount"),
    [
        (bank(), "RIGHT RETURN", "b", ""),
        (bank(), "RIGHT RIGHT RIGHT RETURN", "x", ""),
        (bank(), "TAB LEFT RETURN", "a", ""),
        (bank(), "TAB 1 2 RETURN RETURN", "x", 12),
        (bank(), "TAB TAB 7 TAB RETURN", "Gold", 7),
        (bank(), "DOWN RIGHT LEFT DOWN RETURN", "Gold", ""),
        (bank(bag=""), "RETURN", "x", ""),
        (bank(bag=map(str, range(200))), "END RETURN", "199", ""),
    ],
)
async def test_keys_alone_reach_both_grids_of_a_bank(seat, panel, keys, action, amount):
    await seat.tell(panel)
    seat.press(*keys.split())
    assert await sent(seat) == [(action, {"amount": amount})]


async def test_two_grids_lie_side_by_side_and_a_tile_that_goes_moves_no_other(seat):
    def tiles():
        return {spot.label: spot.area for spot in seat.app.canvas.hotspots if spot.label.startswith("Item")}

    seat.surface = Surface((960, 600))
    await seat.tell(bank())
    before = tiles()
    assert before["Item a"].y == before["Item x"].y and before["Item c"].right < before["Item x"].left
    await seat.tell(bank(2, bag="bc", kept="x"))
    assert tiles().items() < before.items()


@pytest.mark.parametrize(
    ("keys", "action"), [("RETURN", "a"), ("TAB RETURN", "x"), ("DOWN RETURN", "m"), ("TAB TAB UP RIGHT RETURN", "x")]
)
async def test_a_third_grid_lies_under_two_and_keys_reach_all_three(seat, keys, action):
    grids = [Tiles(title=it, choices=[Choice(action=it, text=f"Item {it}")], ticked=it == "x") for it in "axm"]
    await seat.tell(Panel(number=1, name="trade", parts=grids))
    seat.frame()
    tiles = {spot.label: spot.area for spot in seat.app.canvas.hotspots}
    assert tiles["Item a"].y == tiles["Item x"].y < tiles["Item m"].y
    seat.press(*keys.split())
    assert [pressed for pressed, _ in await sent(seat)] == [action]


async def test_a_table_scrolls_by_keys_and_stays_there_through_an_update(seat, words):
    def board(number):
        table = Table(columns=["Who"], rows=[[f"<{row}>"] for row in range(100)])
        return Panel(number=number, name="board", parts=[table, buttons("Close")])

    seat.surface = Surface((960, 600))
    await seat.tell(board(1))
    assert "<9>" in words(seat) and "<99>" not in words(seat)
    seat.press(*["PAGEDOWN"] * 12, "UP")
    await seat.tell(board(2))
    assert "<98>" in words(seat) and "<99>" not in words(seat)


async def test_a_panel_that_is_too_tall_scrolls_to_the_focus(seat):
    seat.surface = Surface((960, 600))
    fields = [TextField(name=str(at), label="긴 이름 " * 10, most=5) for at in range(8)]
    odd = Table(columns=["a"], rows=[[], ["x" * 600] * 7], numeric=[True])
    await seat.tell(Panel(number=1, parts=[odd, Table(rows=[]), Bar(share=float("nan")), *fields, buttons("Last")]))
    assert seat.app.canvas.area.contains(seat.app.canvas.panels[-1])
    seat.press("UP")
    seat.click("Last")
    assert [action for action, _ in await sent(seat)] == ["Last"]


async def test_a_tiles_own_details_come_before_the_comparison_with_what_is_worn(seat, words):
    tile = Choice(action="0", text="Sword", item="sword", details="Takes two daggers")
    await seat.tell(Panel(number=1, parts=[Tiles(choices=[tile])]))
    assert "Sword Takes two daggers" in words(seat)


async def test_buttons_that_change_stand_in_their_authors_order(seat):
    for number, actions in enumerate([("Kills", "Gifts", "Leave"), ("Forged", "Gifts", "Leave")], 1):
        await seat.tell(Panel(number=number, name="board", parts=[buttons(*actions)]))
    seat.press("1")
    assert await sent(seat) == [("Forged", None)]
