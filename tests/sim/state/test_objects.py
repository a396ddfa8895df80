import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridhold_server.model.ledger import Character
from gridhold_server.model.rules import Rules
from gridhold_server.model.specs import PlayerSpec
from gridhold_server.model.world import HeroClass, actor_kind
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.bodies import Body
from gridhold_server.sim.state.objects import ObjectManager
from gridhold_shared import events as op
from gridhold_shared.directions import Direction
from gridhold_shared.events import Travel
from gridhold_shared.grid import Grid

cells = st.tuples(st.integers(0, 49), st.integers(0, 39))


def manager(rows=("." * 50,) * 40):
    return ObjectManager(Grid.from_rows(rows))


def add(objects, cell, body=None, solid=True):
    body = body or Body(0)
    objects.add(body, objects.grid.spot(*cell), solid=solid)
    return body


def player():
    spec = PlayerSpec()
    kind = actor_kind("player", 0, "players", spec, Rules())
    return PlayerState(Character(1, "ann"), HeroClass("", "", "", spec, kind), Actor(kind, (0, 0))).actor


def test_an_id_is_never_used_again():
    objects = manager()
    objects.remove(first := add(objects, (1, 1)))
    assert add(objects, (1, 1)).id > first.id
    assert first.id not in objects.by_id


def test_a_cell_holds_one_creature_and_any_number_of_other_things():
    objects = manager()
    creature, _ = add(objects, (1, 1)), add(objects, (1, 1), solid=False)
    assert (objects.at(1, 1), objects.at(2, 1), objects.at(-51, 2)) == (creature, None, None)
    with pytest.raises(AssertionError, match="one actor per cell"):
        add(objects, (1, 1))


def test_find_takes_any_predicate():
    objects = manager()
    bodies = [add(objects, (x, 0)) for x in range(4)]
    assert list(objects.find(lambda body: body.x % 2)) == bodies[1::2]


@given(st.lists(cells, unique=True, max_size=40), cells, st.floats(0, 70))
def test_a_radius_query_equals_a_look_at_everything(places, centre, radius):
    objects = manager()
    bodies = [add(objects, cell, player()) for cell in places]
    near = [body for body in bodies if body.distance_to(*centre) <= radius]
    assert objects.actors_within(*centre, radius) == near
    assert objects.nearest(["players"], *centre, radius) == sorted(near, key=lambda body: body.distance_to(*centre))


def test_a_radius_query_reads_only_nearby_chunks():
    objects = manager()
    near = add(objects, (2, 2), player())
    for chunk in objects.chunks[1:]:
        chunk.bodies = chunk.sides = None
    assert objects.actors_within(5, 5, 5) == objects.nearest(["players"], 5, 5, 5) == [near]


def test_the_nearest_free_cell_is_never_behind_a_wall():
    objects = manager([".#..."])
    add(objects, (2, 0))
    add(objects, (3, 0))
    assert objects.nearest_free(objects.grid.spot(2, 0)) == objects.grid.spot(4, 0)
    add(objects, (4, 0))
    assert objects.nearest_free(objects.grid.spot(2, 0)) is None


def test_a_step_over_a_border_is_an_event_in_the_old_chunk_and_an_arrival_in_the_new():
    objects = manager()
    body = add(objects, (15, 0))
    objects.end_tick()
    objects.step(body, Direction.E, body.spot + 1)
    objects.face(body, Direction.N)
    events, [arrival] = objects.end_tick()
    assert events == {objects.chunk_at(15, 0): [Direction.E, body.id, op.FACE, body.id, Direction.N]}
    assert (arrival.chunk, arrival.entrance) == (objects.chunk_at(16, 0), body.entrance())
    assert objects.end_tick() == ({}, [])


def test_what_comes_and_goes_in_one_tick_is_never_shown():
    objects = manager()
    objects.remove(add(objects, (1, 1)))
    assert objects.end_tick() == ({}, [])


@given(st.lists(cells, min_size=1, max_size=5))
def test_a_player_watches_the_chunks_around_them_and_no_others(journey):
    objects = manager()
    body = add(objects, (0, 0), player())
    for cell in journey:
        objects.place(body, objects.grid.spot(*cell), Travel.TELEPORT)
    for chunk in objects.chunks:
        assert chunk.watchers == (abs(chunk.x - body.x // 16) <= 1 and abs(chunk.y - body.y // 16) <= 1)
