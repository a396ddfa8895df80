"""Each class, played plainly, wins the fights of the elder's quests with what it has by then."""

from pathlib import Path

import pytest

from gridhold_server.testing import Scenario

WORLD = Path(__file__).parent.parent
# Each skill, most wanted first: how near the foe must be, and the seconds between uses.
TACTICS = {
    "shield_wall": (2, 14),
    "soothing_rain": (2, 12),
    "shield_bash": (1.5, 7),
    "snare_shot": (8, 7),
    "falling_star": (8, 9),
    "sweeping_blow": (2, 5),
    "arrow_storm": (8, 6),
    "rime_ring": (7, 3.5),
    "fireball": (9, 1.5),
    "combo": (1.5, 0),
    "barbed_arrow": (8, 0),
    "star_spark": (7, 0),
}
# The foes, and the experience, gear and potions that a player brings.
FIGHTS = {
    "raiders": (["brawler", "brawler", "archer"], 0, [], 2),
    "stalkers": (["stalker"] * 3, 120, ["sword", "leather_armour"], 2),
    "warden": (["warden"], 450, ["sword", "leather_armour"], 8),
}


def fight(class_name, name, seed=1):
    """It drinks when it is low, but never dodges or keeps its distance. Gives the scene once one side has fallen."""
    foes, xp, gear, potions = FIGHTS[name]
    marks = dict(zip("abc", foes, strict=False))
    rows = ["." * 15] * 3 + [f"{'..@' if mark == 'a' else '':.<9}{mark}....." for mark in marks] + ["." * 15] * 3
    scene = Scenario(
        "\n".join(rows), world=WORLD, seed=seed, **{k: {"monster": v, "respawn": 999} for k, v in marks.items()}
    )
    player, ready_at = scene.player, {}
    if class_name:
        player.set_class(class_name)
    player.give_xp(xp)
    player.give("potion", potions)
    for item in gear:
        player.give(item)
        player.use(item)
    if name == "warden":
        player.learn("fireball")
    while player.alive and scene.monsters() and scene.time < 120:
        foe = min(scene.monsters(), key=player.distance_to)
        if player.hp < player.max_hp * 0.45 and player.bag["potion"]:
            player.use("potion")
        for skill, (reach, pause) in TACTICS.items():
            if skill in player.skills and player.distance_to(foe) <= reach and ready_at.get(skill, 0) <= scene.time:
                ready_at[skill] = scene.time + pause
                player.attack(skill, at=foe)
                break
        else:
            (x, y), (to_x, to_y) = player.cell, foe.cell
            player.step("n" * (to_y < y) + "s" * (to_y > y) + "w" * (to_x < x) + "e" * (to_x > x))
    return scene


@pytest.mark.parametrize("name", FIGHTS)
@pytest.mark.parametrize("class_name", ["knight", "ranger", "mystic"])
def test_a_class_wins(class_name, name):
    scene = fight(class_name, name)
    assert scene.player.alive and not scene.monsters()
