from pathlib import Path

import pytest

from gridhold_server.testing import Scenario

WORLD = Path(__file__).parent.parent


def meet(name, monster="critter"):
    """An NPC, and a monster in a pen that comes back as soon as it falls."""
    pen = {"monster": monster, "respawn": 0, "gold": 0, "loot": []}
    scene = Scenario("n@#m", n={"class": "npc", "name": name}, m=pen, safe=True, world=WORLD)
    return scene, scene.player


def defeat(scene, times):
    for _ in range(times):
        scene.run_until(lambda: scene["m"].alive)
        scene.player.hit(scene["m"], damage=10_000)


def test_a_newcomer_is_sent_to_the_elder_and_on_to_the_ruins():
    player = Scenario(world=WORLD, zone="town").player
    player.interact("elder")
    assert player.goals == ["Talk to the elder"]
    player.choose("Continue")
    player.choose("I will")
    assert player.goals == ["Defeat raiders in the ruins (0/6)"]
    assert player.bag == {"potion": 2}


@pytest.mark.parametrize(
    ("stage", "monster", "needed", "prizes"),
    [
        (1, "brawler", 6, ["sword"]),
        (2, "stalker", 5, ["key"]),
        (3, "warden", 1, ["eye", "greatsword"]),
        (4, "hollow_king", 1, []),
    ],
)
def test_each_hunt_pays_once_and_only_when_it_is_done(stage, monster, needed, prizes):
    scene, player = meet("elder", monster)
    player["stage"] = stage
    defeat(scene, needed - 1)
    player.interact("elder")
    assert player.gold == 0
    defeat(scene, 1)
    assert player.goals == ["Return to the elder"]
    scene.run(1)
    gold = player.gold  # the king has a bounty of his own
    for _ in range(2):
        player.interact("elder")
        player.rejoin()
    assert (player.gold - gold, sorted(player.bag.elements()), player["stage"]) == (40 * stage, prizes, stage + 1)
    assert ("fireball" in player.skills) == (stage == 2)


@pytest.mark.parametrize(
    ("class_name", "weapons"),
    [
        ("knight", {"sword", "greatsword"}),
        ("ranger", {"hazel_bow", "yew_warbow"}),
        ("mystic", {"rowan_staff", "moonstone_staff"}),
    ],
)
def test_each_class_is_paid_in_its_own_weapons(class_name, weapons):
    _, player = meet("elder")
    player.set_class(class_name)
    for stage in 1, 3:
        player["stage"], player["kills"] = stage, 6
        player.interact("elder")
    assert set(player.bag) == {*weapons, "eye"}


def test_one_who_beat_the_warden_before_there_was_a_fourth_hunt_is_given_it():
    _, player = meet("elder")
    player["stage"] = 4
    player.interact("elder")
    player.choose("Send me to the keep")
    assert (player.travelled_to, len(player.goals)) == ("dungeon", 1)


@pytest.mark.parametrize(("stage", "kings"), [(3, 0), (4, 1), (5, 0)])
def test_the_king_wakes_at_once_for_the_last_hunt_alone(stage, kings):
    scene = Scenario(world=WORLD, zone="dungeon", now="2030-01-01T12:01:00")
    scene.player["stage"] = stage
    for cell in (34, 51), (34, 53), (34, 51), (34, 53):
        scene.player.teleport(cell)
        scene.run(0.2)
    assert len(scene.monsters("hollow_king")) == kings


def test_one_who_lets_others_fight_cannot_wake_the_king_again():
    scene = Scenario(world=WORLD, zone="dungeon", now="2030-01-01T12:01:00")
    scene.player["stage"], friend = 4, scene.add_player()
    for kings in 1, 0:
        for cell in (34, 51), (34, 53):
            scene.player.teleport(cell)
            scene.run(0.2)
        risen = scene.monsters("hollow_king")
        assert len(risen) == kings
        for king in risen:
            friend.hit(king, damage=10_000)
        scene.run(2)


def test_other_monsters_do_not_count():
    scene, player = meet("elder", "critter")
    player["stage"] = 1
    defeat(scene, 1)
    assert player["kills"] == 0


def test_the_mage_teaches_mend_for_two_pelts():
    _, player = meet("mage")
    player.give("pelt", 3)
    player.interact("mage")
    player.choose("Deal")
    assert player.bag == {"pelt": 1}
    player.hp = 10
    player.attack("mend")
    assert player.hp >= 45


def test_the_guard_pays_the_bounty_once():
    scene, player = meet("guard", "skirmisher")
    defeat(scene, 5)
    assert player.goals == ["Claim the guard's bounty"]
    for _ in range(2):
        player.interact("guard")
    assert (player.gold, player.goals) == (60, [])
