"""The Drowned Chapel falls to a knight, a ranger and a mystic together, and to no company that lacks one."""

from pathlib import Path

import pytest

from gridhold_server.testing import Playtest, Scenario
from gridhold_shared.requests import Attack

WORLD = Path(__file__).parent.parent
PRIZES = {"knight": "bellbronze_blade", "ranger": "bellbronze_bow", "mystic": "bellbronze_staff"}
TRIO = ("knight", "ranger", "mystic")
# Each class's usual attack; the skill that it saves, with a word of the cry that calls for it; and the reach of both.
TACTICS = {
    "knight": ("combo", "shield_bash", "knight", 1.5),
    "ranger": ("barbed_arrow", "snare_shot", "ranger", 6),
    "mystic": ("star_spark", "rime_ring", "mystic", 6),
}
KEEPERS = {"knight": "chapel_ringer", "ranger": "chapel_runner", "mystic": "chapel_boiler"}


def equip(player, class_name, xp=1500):
    player.set_class(class_name)
    player.give_xp(xp)
    player.give("potion", 20)
    for item in "greatsword", "crown":
        player.give(item)
        player.use(item)


def company(*classes, xp=1500, **changes):
    scene = Scenario(world=WORLD, zone="chapel", player=changes)
    for number, class_name in enumerate(classes):
        equip(scene.add_player() if number else scene.player, class_name, xp)
    return scene


def fight(scene, kind, seconds, *, listening=True):
    """They drink when low, and never dodge. Unless `listening`, they never use the skill that breaks a rite."""
    foe, ends = scene[kind], scene.time + seconds
    for number, player in enumerate(scene.players):
        player.teleport((foe.cell[0] - 1 + number, foe.cell[1] + 3))
    while foe.alive and scene.time < ends and all(player.alive for player in scene.players):
        for player in scene.players:
            cry = "".join(it.value for it in scene.events(kind, "say", since=scene.time - 4)[-1:])
            take_turn(player, foe, cry if listening else "")
    return not foe.alive


def take_turn(player, foe, cry):
    usual, saved, cue, reach = TACTICS[player.class_name]
    (x, y), (to_x, to_y) = player.cell, foe.cell
    if player.hp < player.max_hp * 0.45 and player.bag["potion"]:
        player.use("potion")
    elif player.distance_to(foe) > reach:
        way = "n" * (to_y < y) + "s" * (to_y > y), "w" * (to_x < x) + "e" * (to_x > x)
        any(player.step(it) for it in ("".join(way), *way) if it)
    else:
        wanted = [saved] * (cue in cry) + ["soothing_rain"] * (player.hp < player.max_hp * 0.8) + [usual]
        slots = (player.skills.index(skill) for skill in wanted if skill in player.skills)
        any(player.send(Attack, slot=slot, x=to_x, y=to_y) for slot in slots)


def test_a_party_of_three_classes_wins_in_a_copy_of_its_own():
    game = Playtest(WORLD)
    party, stranger = [game.join(name) for name in ("ann", "bob", "cho")], game.join("dan")
    for player, class_name in zip(party, TRIO, strict=True):
        equip(player, class_name)
    party[0].form_party(*party[1:])
    party[0].interact("sexton")
    for player in *party, stranger:
        assert player.walk_to((20, 31))
    scene = party[0].scene
    assert (scene.players, stranger.zone) == (party, "chapel")
    for keeper in KEEPERS.values():
        assert fight(scene, keeper, 60)
    game.run(1)
    party[0].teleport((23, 24))
    assert party[0].walk_to((23, 17)) and not stranger.scene.object("bell_gate").is_open
    assert fight(scene, "chapel_abbot", 150)
    game.run(1)
    for player in party:
        gold = player.gold
        assert player.interact("reliquary") and player.interact("reliquary")
        assert (player.bag[PRIZES[player.class_name]], player.gold - gold, player["abbots_slain"]) == (1, 150, 1)
    stranger.walk_to((23, 49))
    party[0].form_party(stranger)
    assert stranger.walk_to((20, 31)) and stranger.scene is scene
    stranger.teleport((23, 9))
    stranger.interact("reliquary")
    assert "seen the abbot fall" in stranger.notices[-1] and not stranger.bag["bellbronze_blade"]
    assert game.audit() == []


@pytest.mark.parametrize("missing", TRIO)
def test_without_one_class_neither_its_keeper_nor_the_abbot_falls(missing):
    others = [name for name in TRIO if name != missing]
    scene = company(*others, *others, xp=2000, stats={"defence": 50})
    for kind in KEEPERS[missing], "chapel_abbot":
        assert not fight(scene, kind, 40) and scene[kind].hp > scene[kind].max_hp / 4
        assert "My ward is broken!" not in [it.value for it in scene.events(kind, "say")]


@pytest.mark.parametrize("class_name", TRIO)
def test_a_lone_player_is_told_who_is_missing_and_finds_the_gates_shut(class_name):
    player = company(class_name).player
    player.interact("verger")
    said = []
    while player.dialogue:
        said.append(player.dialogue.text)
        player.choose()
    assert [name for name in TRIO if any(f"no {name}" in line for line in said)] == [
        it for it in TRIO if it != class_name
    ]
    player.teleport((23, 23))
    assert not player.interact("bell_gate") and not player.step("n")


def test_the_right_classes_still_have_to_break_the_rites():
    assert not fight(company(*TRIO), "chapel_ringer", 30, listening=False)


def test_a_rite_is_not_broken_by_the_death_of_whom_it_fights():
    scene = company("ranger", "mystic")
    fight(scene, "chapel_ringer", 7)
    scene["chapel_ringer"].target.kill()
    scene.run(4)
    assert scene.events("chapel_ringer", "say")[-1].value == "The waters make me whole."
