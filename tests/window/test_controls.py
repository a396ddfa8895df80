import pygame
import pytest
from pygame import Event

from gridhold_shared import events as op
from gridhold_shared.directions import Direction
from gridhold_shared.messages import KindInfo
from gridhold_shared.requests import Attack, Interact, Jump, Step
from tests.client.fakes import ME, enter
from tests.window.seat import KINDS, skill


async def test_a_tap_is_one_step_and_is_shown_before_the_server_answers(seat):
    seat.press("D")
    seat.run(0.3)
    assert await seat.requests() == [Step(seq=1, direction=Direction.E)]
    assert seat.game.view.playback.actors[ME].position == (6, 5)


async def test_keys_work_by_their_place_under_any_layout(seat):
    seat.press("W", key=ord("ㅈ"))
    assert await seat.requests() == [Step(seq=1, direction=Direction.N)]


async def test_two_keys_walk_diagonally_until_the_window_loses_focus(seat):
    seat.hold("DOWN")
    seat.hold("RIGHT")
    seat.run(0.4)
    seat.app.handle(Event(pygame.WINDOWFOCUSLOST))
    seat.run(0.4)
    assert [step.direction for step in await seat.requests()] == [Direction.SE] * 2


async def test_a_key_released_while_typing_does_not_stick(seat):
    seat.hold("D")
    seat.press("RETURN")
    seat.hold("D", pygame.KEYUP)
    seat.run(0.5)
    assert len(await seat.requests()) == 1


async def test_space_jumps_a_gap(empty_seat):
    await empty_seat.join(rows=("......~" + "." * 23,) * 12)
    empty_seat.press("SPACE")
    assert await empty_seat.requests() == [Jump(seq=1, direction=Direction.E)]


async def test_an_early_press_waits_for_the_cooldown(seat):
    seat.press("J")
    seat.run(0.3)
    seat.press("J")
    assert await seat.requests() == [Attack(seq=1, slot=0)]
    seat.run(0.3)
    assert await seat.requests() == [Attack(seq=2, slot=0)]


async def test_the_right_button_aims_the_bow_and_its_key_does_not(seat):
    seat.click((9, 3), pygame.BUTTON_RIGHT)
    seat.run(0.6)
    seat.press("K")
    assert await seat.requests() == [Attack(seq=1, slot=1, x=9, y=3), Attack(seq=2, slot=1)]


async def test_aiming_beyond_the_map_aims_at_its_edge(seat):
    seat.click((-2, 5), pygame.BUTTON_RIGHT)
    assert await seat.requests() == [Attack(seq=1, slot=1, x=0, y=5)]


async def test_a_click_walks_there(seat):
    seat.click((8, 5))
    seat.run(0.7)
    assert [step.direction for step in await seat.requests()] == [Direction.E] * 3


async def test_a_click_on_an_item_walks_up_and_takes_it(seat):
    await seat.happen(*enter(2, "item", 7, 5))
    seat.click((7, 5))
    seat.run(0.5)
    assert await seat.requests() == [Step(seq=1, direction=Direction.E), Interact(seq=2, id=2)]


async def test_a_click_on_a_monster_fights_it_until_it_dies(seat):
    await seat.happen(*enter(2, "monster", 6, 5))
    seat.click((6, 5))
    seat.run(0.6)
    await seat.happen(op.STATE, 2, op.State.DEAD)
    seat.run(0.6)
    assert await seat.requests() == [Attack(seq=seq, slot=0, x=6, y=5) for seq in (1, 2)]


async def test_an_open_chest_such_as_a_pulled_lever_can_be_used_and_not_walked_into(empty_seat):
    seat, lever = empty_seat, enter(3, "door", 6, 5)
    await seat.join(kinds=[*KINDS, KindInfo(name="lever", title="Lever", category="chest", sprite="chest")])
    lever[2] = len(KINDS)
    await seat.happen(*enter(2, "door", 5, 4), *lever)
    await seat.happen(op.STATE, 2, op.State.OPEN, op.STATE, 3, op.State.OPEN)
    seat.press("E")
    seat.run(0.3)
    seat.click((6, 5))
    seat.run(0.3)
    assert await seat.requests() == [Interact(seq=1, id=3), Interact(seq=2, id=3)]
    seat.press("D")
    seat.run(0.3)
    assert seat.game.view.playback.actors[ME].position == (5, 5)


async def test_the_interact_key_passes_over_loot_reserved_for_others(seat):
    await seat.happen(*enter(2, "item", 5, 5, {"reserved": [99]}), *enter(3, "item", 6, 6))
    seat.press("E")
    assert await seat.requests() == [Interact(seq=1, id=3)]


async def test_a_held_key_does_not_keep_asking_for_a_skill_that_lacks_mana(empty_seat):
    await empty_seat.join(skills=[skill("combo", "melee", cost=5)])
    empty_seat.hold("J")
    empty_seat.run(1.2)
    assert await empty_seat.requests() == [Attack(seq=1, slot=0)]


async def test_a_cooldown_from_before_the_scene_is_shown_and_kept(seat):
    await seat.tell([1, *op.event(op.COOLDOWN, 0, 400)])
    assert seat.game.skills.cooling(seat.game.skills.bar[0]) == pytest.approx((0.4, 0.8))
    seat.press("J")
    assert await seat.requests() == []
