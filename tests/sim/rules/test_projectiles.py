import pytest

from gridhold_server.model.inputs import Act
from gridhold_shared.requests import Step
from tests.sim.kit import STILL, dummy, kind, play, tune, values


def shoot(scene, **changes):
    tune(scene, "bow", **changes)
    scene.player.attack("bow", at=(15, 0))
    assert len(scene.zone.projectiles) == 1


def victims(scene):
    scene.run_until(lambda: not scene.zone.projectiles)
    return [event.who for event in scene.events(what="hurt")]


@pytest.mark.parametrize("speed", [1, 16, 400])
@pytest.mark.parametrize(
    ("text_map", "hit"), [("@.ab", ["a"]), ("@.#a", []), ("@~@a", ["a"]), ("@.......a", ["a"]), ("@........a", [])]
)
def test_at_any_speed_it_passes_friends_and_water_hits_once_and_ends_at_a_wall_or_its_range(speed, text_map, hit):
    scene = play(text_map, a=dummy(), b=dummy())
    shoot(scene, speed=speed)
    assert victims(scene) == hit


@pytest.mark.parametrize("speed", [10, 20, 37, 400])
@pytest.mark.parametrize("distance", [3, 4, 5, 6])
def test_it_hits_a_target_that_runs_at_it_and_swaps_cells_with_it(speed, distance):
    scene = play("@" + "." * distance + "@", pvp=True, player={"speed": 20})
    shoot(scene, speed=speed)
    scene.step(*(Act(2, Step(seq=seq, direction=6)) for seq in range(1, 8)))
    assert victims(scene) == ["player2"]


def test_a_monsters_arrow_passes_through_other_monsters():
    scene = play("a.d.@", a=kind("archer", params=STILL), d=dummy())
    scene.run_until(lambda: scene.zone.projectiles)
    assert victims(scene) == ["player"]


def test_it_keeps_its_aim_and_so_can_be_dodged():
    scene = play("a....@\n......", a=kind("archer", params=STILL))
    scene.run_until(lambda: scene.zone.projectiles)
    scene.player.step("s")
    assert victims(scene) == []


def test_it_keeps_the_damage_it_was_fired_with():
    scene = play("@......a", a=dummy())
    scene.player.give("sword")
    shoot(scene)
    scene.player.use("sword")
    victims(scene)
    assert values(scene, "a", "hurt") == [8]


def test_it_flies_on_when_its_shooter_leaves_and_gives_its_victim_no_target():
    scene = play("@......a@", a=dummy())
    shoot(scene)
    scene.player.leave()
    assert (victims(scene), scene["a"].target) == (["a"], None)


def test_a_healing_shot_from_a_player_who_has_died_does_not_make_them_a_target():
    scene = play("@......@.a\nk.........", a=dummy(), k=kind("brawler", attack=10**6, params=STILL))
    healer, fighter = scene.players
    fighter.hit(scene["a"])
    fighter.hp = 1
    shoot(scene, speed=3, damage=0, heal=50)
    scene.run_until(lambda: fighter.hp > 1)
    assert (healer.alive, scene["a"].target) == (False, fighter)


def test_it_ends_at_a_door_that_closes_in_front_of_it():
    scene = play("@d.a", d={"class": "door", "name": "gate"}, a=dummy())
    scene.player.interact("gate")
    scene.run(4.6)
    shoot(scene, speed=1)
    assert victims(scene) == []
