import pytest
from pygame import Surface

from gridhold_shared import events as op
from gridhold_shared.messages import BagItem, Gizmo, Gizmos, Inspection, Notice, Welcome
from gridhold_shared.panels import Choice, Panel, Tiles
from gridhold_shared.requests import Drop, Inspect, Register, Use
from tests.client.fakes import ME, enter
from tests.window.seat import BELONGINGS

SWORDS = BELONGINGS.model_copy(update={"bag": [BagItem(uid=uid, kind="sword") for uid in (7, 8, 9)]})
WARES = Tiles(choices=[Choice(action=str(n), text=f"Ware {n}", icon="x", price=n) for n in range(20)])
SHOP = Panel(number=3, title="Trader", parts=[WARES])
GIZMOS = Gizmos(
    monsters=[
        Gizmo(
            id=2,
            state="chase",
            home=(8, 5),
            leash=12,
            target=ME,
            path=[(7, 5), (6, 5)],
            destination=(5, 5),
            circles={"detect": 5},
            ray=[(9, 5)],
            cone=(30, 4),
        )
    ],
    selected=Inspection(
        id=2,
        kind="brawler",
        brain="hunter",
        waiting_at="hunter.py:12",
        waiting_on="await me.chase(target)",
        threat=[("mina", 9)],
        memory={"phase": "1"},
        decisions=[(0, "gave up")],
    ),
)


async def test_equal_items_share_a_slot_from_which_one_is_equipped_or_dropped(seat):
    await seat.tell(SWORDS)
    seat.press("I")
    assert [spot.label for spot in seat.app.canvas.hotspots].count("Sword") == 1
    for label in ("Sword", "Equip", "Drop"):
        seat.click(label)
    assert await seat.requests() == [Use(seq=1, uid=7), Drop(seq=2, uid=7)]


async def test_an_item_that_the_world_no_longer_has_can_still_be_dropped(seat):
    await seat.tell(BELONGINGS.model_copy(update={"bag": [BagItem(uid=4, kind="relic")]}))
    for label in ("Bag", "relic", "Drop"):
        seat.click(label)
    assert await seat.requests() == [Drop(seq=1, uid=4)]


async def test_gizmos_are_for_admins(seat, words):
    seat.press("F3")
    assert "Only an admin" in words(seat)
    assert await seat.requests() == []


async def test_with_gizmos_on_a_click_selects_a_monster_for_the_panel(empty_seat, words):
    seat = empty_seat
    await seat.join(admin=True)
    await seat.happen(*enter(2, "monster", 8, 5))
    seat.run(0.4)
    floor = seat.colour_of((9, 5))
    seat.press("F3")
    seat.click((8, 5))
    assert await seat.requests() == [Inspect(on=True), Inspect(on=True, selected=2)]
    await seat.tell(GIZMOS)
    assert seat.colour_of((9, 5)) != floor
    assert all(text in words(seat) for text in ("hunter.py:12", "await me.chase(target)", "phase = 1", "gave up"))


async def test_a_guest_registers_without_leaving_the_game(seat, words):
    seat.press("F2", "TAB")
    seat.type("a long secret")
    seat.press("TAB")
    seat.type("a long secret")
    seat.press("RETURN")
    assert await seat.requests() == [Register(name="mina", password="a long secret")]
    await seat.tell(Notice(tone="error", text="That name is taken.", answers="register"))
    assert "That name is taken." in words(seat) and "secret" not in words(seat)
    await seat.tell(Welcome(world="test", name="mina", token="token-2", guest=False, admin=False))
    assert "Registered." in words(seat) and "Create account" not in words(seat)


async def test_death_is_shown_until_the_player_rises(seat, words):
    await seat.happen(op.HURT, ME, 10, op.STATE, ME, op.State.DEAD)
    assert "You have fallen" in words(seat)
    await seat.happen(op.HEAL, ME, 10, op.STATE, ME, op.State.IDLE)
    assert "You have fallen" not in words(seat)


@pytest.mark.parametrize("size", [(1, 1), (200, 900), (640, 360), (960, 600), (2560, 1080)])
async def test_every_panel_can_be_drawn_in_a_window_of_any_size(empty_seat, size, words):
    seat = empty_seat
    await seat.join(admin=True)
    seat.press("F3", "I", "RETURN")
    seat.surface = Surface(size)
    await seat.tell([0, *enter(2, "monster", 8, 5)], SWORDS, SHOP, GIZMOS, Notice(text="Hello there"))
    assert "Ware 0" in words(seat)
