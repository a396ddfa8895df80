from gridhold_client import Route
from gridhold_client.navigation import entrances
from gridhold_shared import events as op
from gridhold_shared.directions import DX, DY
from gridhold_shared.events import State
from tests.client.fakes import enter, mirror_of, scene


def walk(mirror, route, start=None, steps=100):
    cells = [start or mirror.me.cell]
    while len(cells) <= steps and (direction := route.next_direction(cells[-1])) is not None:
        cells.append((cells[-1][0] + DX[direction], cells[-1][1] + DY[direction]))
    return cells


def test_a_route_goes_round_monsters_and_portals_but_through_friends():
    mirror = mirror_of("@m... .P... .p... #####")
    cells = walk(mirror, Route(mirror, (4, 0)))
    assert (1, 2) in cells and cells[-1] == (4, 0)


def test_a_friend_is_pushed_aside_only_where_there_is_no_room():
    roomy, narrow = mirror_of("@p. ..."), mirror_of("@p.")
    assert walk(roomy, Route(roomy, (2, 0)))[1] == (1, 1)
    assert walk(narrow, Route(narrow, (2, 0)))[1] == (1, 0)


def test_where_players_fight_they_block_the_way():
    mirror = mirror_of("@p.", pvp=True)
    assert walk(mirror, Route(mirror, (2, 0))) == [(0, 0)]


def test_a_portal_is_entered_only_as_the_goal():
    mirror = mirror_of("@.P.P")
    assert entrances(mirror, (0, 0), "cave") == [(2, 0), (4, 0)]
    assert walk(mirror, Route(mirror, (2, 0)))[-1] == (2, 0)
    beyond = Route(mirror, (3, 0))
    assert walk(mirror, beyond) == [(0, 0)] and beyond.failed


def test_a_monster_in_a_corridor_is_waited_for():
    mirror = mirror_of("@.m..")
    route = Route(mirror, (4, 0))
    assert walk(mirror, route)[-1] == (1, 0) and not route.failed
    mirror.apply([1, op.STATE, 2, State.DEAD])
    assert walk(mirror, route, (1, 0))[-1] == (4, 0)


def test_a_closed_door_can_be_reached_but_not_passed():
    mirror = mirror_of("@..d.")
    assert walk(mirror, Route(mirror, (3, 0), beside=True))[-1] == (2, 0)
    through = Route(mirror, (4, 0))
    assert through.next_direction((0, 0)) is None and through.failed


def test_beside_does_not_reach_across_the_corner_of_a_wall():
    mirror = mirror_of("@# .m")
    assert walk(mirror, Route(mirror, (1, 1), beside=True)) == [(0, 0), (0, 1)]


def test_something_that_steps_into_the_way_is_walked_round():
    mirror = mirror_of("@.... .....")
    route = Route(mirror, (4, 0))
    walk(mirror, route, steps=1)
    mirror.apply([1, *enter(9, "monster", 2, 0)])
    assert walk(mirror, route, (1, 0))[1::2] == [(2, 1), (4, 0)]


def test_a_player_who_was_pushed_off_the_way_rejoins_it():
    mirror = mirror_of("@....... ........")
    route = Route(mirror, (7, 0))
    walk(mirror, route, steps=2)
    assert walk(mirror, route, (0, 1)) == [(0, 1), *((x, 0) for x in range(1, 8))]


def test_a_goal_in_a_wall_off_the_map_or_in_the_last_zone_fails():
    mirror = mirror_of("@.#")
    routes = [Route(mirror, goal) for goal in [(2, 0), (-5, 70), (1, 0)]]
    assert [route.next_direction((0, 0)) for route in routes] == [None, None, 2]
    mirror.apply(scene(zone="cave"))
    assert routes[2].next_direction((0, 0)) is None and all(route.failed for route in routes)
