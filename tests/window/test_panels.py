"""The panels that the server sends."""

import io

import pygame
import pytest
from pygame import Event, Surface

from gridhold_client.window.served.window import VIEWS
from gridhold_client.window.ui.palette import GREEN
from gridhold_client.window.world.sprites import Sprites
from gridhold_shared import events as op
from gridhold_shared.messages import KindInfo, Notice
from gridhold_shared.panels import Buttons, Choice, Panel, Tiles, Words
from gridhold_shared.posing import plain_sheet
from tests.client.fakes import enter
from tests.window.seat import BELONGINGS, KINDS


def shop(number=1, wares=range(20), *, text="Welcome", name="shop", price=5):
    tiles = [Choice(action=f"w{n}", text=f"Ware {n}", icon="x", price=price, details=f"About {n}.") for n in wares]
    buttons = [Choice(action="selling", text="Sell"), Choice(action="leave", text="Goodbye")]
    parts = [Words(text=text), Tiles(choices=tiles), Buttons(choices=buttons)]
    return Panel(number=number, name=name, title="Trader", parts=parts)


def question(number=1, count=3):
    answers = [Choice(action=str(n), text=f"Answer {n}") for n in range(count)]
    return Panel(number=number, parts=[Words(text="Well?"), Buttons(choices=answers)])


async def pressed(seat):
    return [(request.panel, request.action) for request in await seat.requests()]


def tiles(seat):
    return {spot.label: spot.area for spot in seat.app.canvas.hotspots if spot.label.startswith("Ware")}


@pytest.mark.parametrize(
    ("panel", "keys", "action"),
    [
        (question(), "RETURN", "0"),
        (question(), "DOWN E", "1"),
        (question(count=20), "UP RETURN", "19"),
        (question(), "9 3", "2"),
        (question(), "ESCAPE", None),
        (shop(), "RIGHT RIGHT LEFT RETURN", "w1"),
        (shop(), "RIGHT DOWN DOWN UP RETURN", "w9"),
        (shop(wares=[0]), "RIGHT DOWN RIGHT RETURN", "leave"),
        (shop(wares=[]), "RETURN", "selling"),
        (shop(wares=range(400)), "END RETURN", "w399"),
        (shop(wares=range(400)), "RIGHT TAB TAB RETURN", "w1"),
        (shop(wares=range(400)), "UP RETURN", "selling"),
        (shop(), "2", "leave"),
    ],
)
async def test_keys_alone_reach_everything(seat, panel, keys, action):
    await seat.tell(panel)
    seat.press(*keys.split())
    assert await pressed(seat) == [(1, action)]


async def test_nothing_moves_after_a_purchase_at_the_end_of_a_long_grid(seat):
    await seat.tell(shop(1, range(400)))
    seat.click("Ware 1")
    seat.app.handle(Event(pygame.MOUSEWHEEL, y=-99))
    seat.frame()
    before = tiles(seat)
    for number, text in enumerate(["", "A long remark. " * 40, "Anything else?"], 2):
        await seat.tell(shop(number, range(400), text=text))
        assert tiles(seat) == before
    seat.click("Ware 399")
    assert await pressed(seat) == [(1, "w1"), (4, "w399")]


async def test_quick_presses_are_sent_in_turn_each_with_the_number_of_its_panel(seat):
    await seat.tell(shop(1))
    seat.press("RETURN", "RETURN", "RIGHT", "RETURN", "ESCAPE")
    await seat.tell(shop(1, text="Only brought up to date"))
    assert await pressed(seat) == [(1, "w0")]
    await seat.tell(shop(2), shop(3), shop(4))
    assert await pressed(seat) == [(2, "w0"), (3, "w1"), (4, None)]


@pytest.mark.parametrize(
    ("first", "then"),
    [(shop(), shop(2, price=6)), (shop(), shop(2, [1])), (shop(), shop(2, name="other")), (question(), question(2))],
)
async def test_a_waiting_press_is_dropped_if_it_would_mean_something_else(seat, first, then):
    await seat.tell(first)
    seat.press("RETURN", "RETURN")
    await seat.tell(then)
    assert [number for number, _ in await pressed(seat)] == [1]


async def test_a_refused_press_does_not_block_the_next(seat):
    await seat.tell(shop())
    seat.press("RETURN", "ESCAPE")
    await seat.happen(op.REFUSED, 1)
    await seat.tell()
    assert await pressed(seat) == [(1, "w0"), (1, None)]


@pytest.mark.parametrize("count", [1, 3, 7])
async def test_selling_the_last_of_a_kind_leaves_a_gap(seat, count):
    await seat.tell(shop(1, range(count)))
    before = tiles(seat)
    seat.click("Ware 0")
    await seat.tell(shop(2, range(1, count)))
    seat.app.canvas.click(pygame.BUTTON_LEFT)
    seat.press("RETURN")
    assert await pressed(seat) == [(1, "w0")]
    assert tiles(seat) | {"Ware 0": before["Ware 0"]} == before


async def test_the_selection_follows_its_action_until_the_name_changes(seat, words):
    await seat.tell(shop(1, [0, 1, 2]))
    seat.press("RIGHT")
    await seat.tell(shop(2, [2, 0, 1]))
    assert "About 1." in words(seat) and list(tiles(seat)) == ["Ware 2", "Ware 0", "Ware 1"]
    await seat.tell(shop(3, [2, 0, 1], name="other"))
    assert "About 2." in words(seat)


async def test_details_follow_the_pointer_or_the_keys_whichever_moved_last(seat, words):
    await seat.tell(shop())
    seat.app.handle(Event(pygame.MOUSEMOTION, pos=seat.app.canvas.to_screen(tiles(seat)["Ware 4"]).center))
    assert "About 4." in words(seat)
    seat.press("RIGHT")
    assert "About 1." in words(seat)


async def test_gold_is_shown_only_beside_prices(seat, words):
    await seat.tell(BELONGINGS.model_copy(update={"gold": 4321}), shop(price=None))
    elsewhere = words(seat).count("4,321")
    await seat.tell(shop(2))
    assert words(seat).count("4,321") == elsewhere + 1


async def test_a_part_that_the_window_does_not_know_is_skipped(seat, words, monkeypatch):
    monkeypatch.delitem(VIEWS, "grid")
    await seat.tell(shop())
    assert "Welcome" in words(seat) and "Goodbye" in words(seat) and not tiles(seat)


@pytest.mark.parametrize("size", [(960, 600), (1280, 720), (1920, 1080)])
@pytest.mark.parametrize("panel", [question(count=20), shop(wares=[0]), shop(wares=range(400), text="긴 이야기 " * 99)])
async def test_the_bag_the_log_and_notices_stay_clear_of_a_panel(seat, places, size, panel):
    seat.surface = Surface(size)
    seat.press("I")
    await seat.tell(panel, *(Notice(text=f"News {n} " + "wide " * 7) for n in range(7)), Notice(text="Last"))
    news = [place for text, place in places(seat).items() if text.startswith(("News", "wide", "Last"))]
    canvas = seat.app.canvas
    served, bag = canvas.panels[-2:]
    assert canvas.area.contains(served) and not served.colliderect(bag)
    assert len(news) >= 3 and all(place.collidelist([served, bag]) < 0 for place in news)


def test_the_icon_of_a_creatures_sheet_is_its_standing_frame():
    sheet, file = Surface((512, 128), pygame.SRCALPHA), io.BytesIO()
    sheet.fill("red")
    sheet.fill((0, 0, 0, 0), (0, 0, 32, 32))
    sheet.fill("blue", (10, 8, 12, 16))
    pygame.image.save(sheet, file, "png")
    sprites = Sprites({"hero": "a" * 64}, {"hero": plain_sheet((512, 128), 16, frozenset())}, lambda _: file.getvalue())
    for picture, size in (sprites.icon("hero", 2), (24, 32)), (sprites.portrait("hero", 40, 2), (48, 64)):
        assert picture.size == size and pygame.transform.average_color(picture)[:3] == (0, 0, 255)


async def test_your_health_bar_goes_under_you_rather_than_across_an_npc(empty_seat):
    seat = empty_seat
    seat.surface = Surface((960, 600))
    await seat.join(kinds=[*KINDS, KindInfo(name="elder", title="Elder", category="npc", sprite="elder")])

    def bar_top():
        x, y = seat.game.view.camera.to_screen(5, 5)
        return next(dy for dy in range(-150, 150) if seat.surface.get_at((x, y + dy))[:3] == GREEN)

    seat.run(4)
    assert bar_top() < 0
    await seat.happen(op.ENTER, 2, len(KINDS), *enter(2, "monster", 5, 4)[3:])
    assert bar_top() > 0
