import pygame
import pytest

from gridhold_client.window.audio import Audio
from gridhold_client.window.ui.palette import GOLD, GREEN, PAPER
from gridhold_client.window.world.effects import Number
from gridhold_client.window.world.view import WorldView
from gridhold_client.window.world.zone_art import ZoneArt
from gridhold_shared import events as op
from gridhold_shared.directions import Direction
from gridhold_shared.messages import KindInfo
from tests.client.fakes import ME, enter, first_frame, mirror_of
from tests.window.seat import KINDS, scene

COMBO = 0
WARNING = [op.ENTER, 9, 5, 9, 5, 0, 0, 0, 0, {"radius": 2, "ticks": [0, 40]}]


def pose(seat, thing_id):
    view = seat.game.view
    return view.director.animations[thing_id].moment(view.playback.actors[thing_id], seat.now * 1000)[0]


def test_a_mirror_is_drawn_without_a_client_from_any_point_of_view():
    mirror, surface = mirror_of("@..m"), pygame.Surface((640, 360))
    view = WorldView(mirror, Audio())
    view.update(0)
    view.draw(surface, ZoneArt(mirror.scene, mirror.grid, {}.__getitem__), (3, 0))
    assert view.thing_at(view.camera.to_screen(3, 0)).kind.category == "monster"


async def test_an_attack_winds_up_then_strikes_then_ends(seat):
    await seat.happen(*enter(2, "monster", 8, 5), op.FACE, 2, Direction.W, op.ATTACK, 2, COMBO)
    assert pose(seat, 2) == "wind_up"
    seat.run(0.1)
    assert pose(seat, 2) == "strike"
    seat.run(0.2)
    assert pose(seat, 2) == "idle"


async def test_a_wind_up_marks_its_cell_until_it_is_broken(seat):
    seat.run(0.4)
    floor = seat.colour_of((7, 5))
    await seat.happen(*enter(2, "monster", 8, 5), op.FACE, 2, Direction.W, op.ATTACK, 2, COMBO)
    assert seat.colour_of((7, 5)).r > floor.r
    await seat.happen(op.INTERRUPT, 2)
    assert seat.colour_of((7, 5)) == floor


async def test_a_warning_covers_exactly_the_cells_within_its_radius(seat):
    seat.run(0.4)
    floor = {cell: seat.colour_of(cell) for cell in [(11, 5), (10, 6), (11, 6)]}
    await seat.happen(*WARNING)
    assert [seat.colour_of(cell) != colour for cell, colour in floor.items()] == [True, True, False]


async def test_a_harmless_area_is_not_shown_as_a_danger(seat):
    seat.run(0.4)
    await seat.happen(*WARNING[:-1], WARNING[-1] | {"harmless": True})
    assert seat.colour_of((10, 6)).b > seat.colour_of((10, 6)).r
    await seat.happen(op.DETAILS, 9, WARNING[-1])
    assert seat.colour_of((10, 6)).b < seat.colour_of((10, 6)).r


async def test_damage_is_shown_as_a_number_for_a_moment(seat):
    await seat.happen(op.HURT, ME, 3)
    effects = seat.game.view.director.effects
    assert [effect.text for effect in effects if isinstance(effect, Number)] == ["3"]
    seat.run(1)
    assert not effects


async def test_a_drop_in_most_health_is_not_shown_as_damage(seat):
    me = seat.game.client.me
    await seat.happen(op.DETAILS, ME, {**me.details, "max_hp": me.hp - 5}, op.HURT, ME, 5)
    assert not seat.game.view.director.effects


async def test_a_reload_keeps_the_picture_while_new_art_arrives(seat):
    await seat.tell(scene(assets={"b" * 64: 10}))
    assert seat.game.view.figures
    await seat.tell(first_frame(5, 5))
    assert [figure.actor.thing.id for figure in seat.game.view.figures] == [ME]


async def test_the_players_weapon_is_raised_at_the_press_and_lowered_on_a_refusal(seat):
    seat.press("J")
    assert pose(seat, ME) == "wind_up"
    await seat.happen(op.REFUSED, 1)
    assert pose(seat, ME) == "idle"


def world_in(colour, seat):
    """The pixels of that colour in the world, without the panels."""
    surface = pygame.Surface(seat.surface.size)
    seat.game.view.draw(surface, seat.game.art, seat.game.view.centre)
    return pygame.mask.from_threshold(surface, colour, (1, 1, 1))


def bounds(mask):
    first, *others = mask.get_bounding_rects()
    return first.unionall(others)


@pytest.mark.parametrize("y", [4, 6])
async def test_the_player_and_an_npc_next_to_them_hide_neither_each_other_nor_their_names(empty_seat, y):
    seat = empty_seat
    await seat.join(kinds=[*KINDS, KindInfo(name="elder", title="Elder", category="npc", sprite="npc")])
    await seat.happen(op.DETAILS, ME, {"name": "mina"}, op.ENTER, 2, len(KINDS), 5, y, 2, 0, 0, 0, None)
    seat.run(0.5)
    bodies = [figure.body for figure in seat.game.view.figures]
    yours, theirs = bounds(world_in(PAPER, seat)), bounds(world_in(GOLD, seat))
    assert len(bodies) == 2 and yours.collidelist([*bodies, theirs]) == theirs.collidelist(bodies) == -1


async def test_a_guilds_tag_gives_way_in_a_crowd_and_the_name_stays(seat):
    await seat.happen(op.DETAILS, ME, {"name": "mina", "guild": "NightOwls"})
    seat.run(0.5)
    name = bounds(world_in(PAPER, seat))
    assert bounds(world_in(GREEN, seat)).top < name.top
    await seat.happen(*enter(2, "monster", 6, 4), *enter(3, "monster", 6, 6))
    seat.run(0.5)
    assert bounds(world_in(PAPER, seat)) == name and bounds(world_in(GREEN, seat)).top > name.top


async def test_a_bubble_shows_each_line_and_stays_on_screen(seat):
    await seat.happen(*enter(2, "monster", 9, 1))
    heights = []
    for count in (1, 2, 9):
        await seat.happen(op.SAY, 2, "\n".join(["a line of speech"] * count))
        seat.run(0.3)
        heights.append(max(each.height for each in world_in(PAPER, seat).get_bounding_rects()))
    assert [height - heights[0] for height in heights] == [0, 22, 176]
