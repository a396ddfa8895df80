"""What the starter adds must not disturb the worlds that inherit from it."""

from gridhold_server.content.loader import load_world
from gridhold_server.model.rules import BUILT_IN_ENEMIES, BUILT_IN_STATS
from tests.worlds import write_world

OWN_COMPANION = """
from gridhold_server import brain

@brain
async def companion(me, friend: str):
    await me.wait(1)
"""


def test_a_world_gains_no_rules_and_may_have_a_companion_brain_of_its_own(tmp_path):
    files = {"world.toml": 'id = "mine"\nstart = "yard"', "maps/yard.txt": "@..", "brains/companion.py": OWN_COMPANION}
    world = load_world(write_world(tmp_path, files))
    assert "sheepdog_pup" in world.monsters and not world.classes
    assert (world.rules.stats, world.rules.enemies) == (BUILT_IN_STATS, BUILT_IN_ENEMIES)
    assert world.rules.slots == ("weapon", "armour")
