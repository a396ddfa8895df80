"""What the panels say stays readable, and in its place."""

import pygame
import pytest
from pygame import Surface

from gridhold_shared.messages import BagItem, Notice
from gridhold_shared.panels import Panel, Words
from gridhold_shared.requests import Use
from tests.window.seat import BELONGINGS
from tests.window.test_hud import SHOP

SIZES = [(960, 600), (1280, 720)]


def holding(*items):
    bag = [BagItem(uid=uid, kind=kind.strip("*"), slot="weapon" * ("*" in kind)) for uid, kind in items]
    return BELONGINGS.model_copy(update={"bag": bag})


def slots(seat):
    return [(spot.label, spot.area) for spot in seat.app.canvas.hotspots if spot.on_right_click]


async def test_the_list_of_keys_names_the_players_own_skills(seat, words):
    assert "J Combo K, right click Bow Space" in words(seat)
    await seat.tell(BELONGINGS.model_copy(update={"skills": ["slam"]}))
    assert "J Slam Space" in words(seat)
    await seat.tell(BELONGINGS.model_copy(update={"skills": ["bow", "slam", "combo"]}))
    assert "J Bow K, right click Slam 3 Combo Space" in words(seat)


async def test_a_long_list_of_keys_keeps_clear_of_the_hero_in_a_small_window(seat, places):
    seat.surface = Surface((960, 600))
    await seat.tell(BELONGINGS.model_copy(update={"skills": ["bow", "slam", "combo", "combo", "slam"]}))
    assert places(seat)["WASD, arrows"].left > seat.app.canvas.area.centerx + 50


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("count", [15, 40])
async def test_a_long_answer_to_a_command_is_shown_whole_or_says_where_the_rest_is(seat, places, size, count):
    seat.surface = Surface(size)
    lines = [f"/command{n} NAME [COUNT] - Does something that takes long to say." for n in range(count)]
    seat.press("SLASH", "RETURN")
    await seat.tell(*(Notice(text=line) for line in lines))
    shown = places(seat)
    assert all(seat.app.canvas.area.contains(shown[line]) for line in lines[-15:])
    assert all(shown[line].collidelist(seat.app.canvas.panels) < 0 for line in lines[-15:])
    if count > 15:
        assert any("Page Up" in text for text in shown)
        seat.press("RETURN", *["PAGEUP"] * 6)
        assert lines[0] in places(seat)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("panel", ["shop", "bag"])
async def test_notices_cover_no_panel(seat, places, size, panel):
    seat.surface = Surface(size)
    await seat.tell(SHOP) if panel == "shop" else seat.press("I")
    await seat.tell(*(Notice(tone="reward", text=f"Reward {n}: " + "many fine things, " * 3) for n in range(3)))
    notices = [place for text, place in places(seat).items() if "Reward" in text and place.x > 100]
    assert notices and all(place.collidelist(seat.app.canvas.panels) < 0 for place in notices)


async def test_a_notice_of_many_lines_is_shown_whole(seat, places):
    await seat.tell(Notice(text="\n".join(f"line {n}" for n in range(12))))
    shown = places(seat)
    assert [shown[f"line {n}"].y - shown["line 0"].y for n in range(12)] == list(range(0, 132, 11))


async def test_a_long_dialogue_is_read_to_its_end_by_keys(seat, places):
    await seat.tell(Panel(number=1, parts=[Words(text="\n".join(f"line {n}" for n in range(12))), *SHOP.parts]))
    assert "line 0" in places(seat) and "line 11" not in places(seat)
    seat.press("PAGEDOWN")
    assert "line 11" in places(seat)


async def test_nothing_in_the_open_bag_moves_as_items_are_used_worn_and_gained(seat):
    await seat.tell(holding((1, "apple"), (2, "bread"), (3, "sword")))
    seat.press("I")
    before = slots(seat)
    for items in ([(2, "bread"), (3, "sword")], [(2, "bread"), (3, "sword*")], [(2, "bread"), (3, "sword")]):
        await seat.tell(holding(*items))
        assert slots(seat) == before[1:]
    await seat.tell(holding((4, "acorn"), (2, "bread"), (3, "sword*"), (5, "sword")))
    assert slots(seat)[:2] == before[1:]
    seat.press("I", "I")
    assert [label for label, _ in slots(seat)] == ["Sword", "acorn", "bread", "Sword"]


async def test_a_click_too_many_on_the_last_potion_uses_nothing_else(seat):
    await seat.tell(holding((1, "potion"), (2, "scroll")))
    seat.press("I")
    seat.click("potion", pygame.BUTTON_RIGHT)
    await seat.tell(holding((2, "scroll")))
    seat.app.canvas.click(pygame.BUTTON_RIGHT)
    assert await seat.requests() == [Use(seq=1, uid=1)]
