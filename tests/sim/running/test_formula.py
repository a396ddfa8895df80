import pytest

from gridhold_server.testing import Scenario
from tests.sim.kit import values
from tests.sim.own_rules import DUMMY, playing, world_in

SCALD = 'damage = 7\nstacks = 2\ntags = ["fire"]'


def fight(folder, body, text_map="@a", **settings):
    """The body is on line 4."""
    return playing(folder, text_map, f"\n@damage\ndef formula(hit):\n    {body}", a=DUMMY, **settings)


def test_it_replaces_the_damage_of_skills_and_is_rounded(tmp_path):
    scene, player = fight(
        tmp_path, 'return hit.skill.damage * ("fire" in hit.skill.tags) + hit.attacker.stats["strength"] / 2'
    )
    player.attack("spark", at=scene["a"])
    scene.run(1)
    player.attack("combo")
    assert values(scene, "a", "hurt") == [13, 3]


@pytest.mark.parametrize(("amount", "shown", "stunned"), [(7, "critical", ["stun"]), (0, "miss", []), (-4, "miss", [])])
def test_critical_hits_and_misses_are_shown_and_a_miss_carries_no_effect(tmp_path, amount, shown, stunned):
    scene, player = fight(tmp_path, f"hit.critical = hit.chance(1); return {amount}")
    player.attack("bash")
    assert (values(scene, "a", "outcome"), scene["a"].effects, scene["a"].target) == ([shown], stunned, player)
    assert scene["a"].hp == 1000 - max(amount, 0)


def test_a_shot_has_the_stats_that_it_was_fired_with_through_a_reload(tmp_path):
    scene, player = fight(tmp_path, 'return hit.attacker.stats["strength"]', "@......a")
    player.attack("spark", at=scene["a"])
    player.apply("might")
    scene.reload()
    scene.run(1)
    assert values(scene, "a", "hurt") == [5]


@pytest.mark.parametrize(
    ("body", "report"),
    [
        ("return 1 / 0", "ZeroDivisionError"),
        ("return float('nan')", "it gave nan"),
        ("return float('inf')", "it gave inf"),
        ("hit.critical = True", "it gave None"),
        ("hit.victim.hp = 0", "AttributeError"),
        ("return hit.victim.stats['luck']", "no stat 'luck'"),
        ("while True: pass", "ran on without end"),
    ],
)
def test_one_that_fails_is_reported_with_its_line_and_the_default_is_used(tmp_path, body, report):
    scene, player = fight(tmp_path, body, allow_faults=True)
    player.attack("combo")
    (fault,) = scene.faults
    assert report in fault.message and fault.line == 4 and fault.file.endswith("play.py")
    assert values(scene, "a", "hurt") == [6] and not values(scene, "a", "outcome")


def test_only_an_effect_with_tags_goes_through_it(tmp_path):
    body = (
        'hit.immune = True; return hit.default * (hit.victim.stacks["scald"] < 2) + hit.attacker.stats["strength"] - 5'
    )
    world = world_in(tmp_path, f"\n@damage\ndef formula(hit):\n    {body}", **{"effects/scald.toml": SCALD})
    scene = Scenario("@a", world=world, a=DUMMY)
    for effect in "scald", "scald", "burn":
        scene["a"].apply(effect)
        scene.run(1)
    assert (values(scene, "a", "hurt"), values(scene, "a", "outcome")) == ([7, 2], ["immune", "immune"])
