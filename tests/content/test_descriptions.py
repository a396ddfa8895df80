"""What players read about skills, items and classes."""

import pytest

from gridhold_server.content.loader import load_world
from gridhold_server.testing import Scenario
from gridhold_shared.messages import Needs
from tests.worlds import write_world

FILES = {
    "world.toml": """
        id = "wording"
        stats = { attack = { hidden = true }, ice = 0 }
        player = { classes = ["monk", "witch"] }
    """,
    "classes/monk.toml": "attack = 2\nskills = []",
    "classes/witch.toml": "stats = { ice = 5 }\nskills = []",
    "effects/ward.toml": "absorb = 25\nseconds = 20",
    "skills/guard.toml": 'shape = "self"\neffects = ["ward"]',
    "skills/sting.toml": "damage = 5\npoison = { damage = 7, seconds = 2 }",
    "items/tonic.toml": """
        heal = 3
        effects = ["ward"]
        requires = { level = 2, classes = ["witch"], stats = { ice = 4 } }
    """,
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_world(tmp_path_factory.mktemp("wording"), FILES)


def test_a_skill_tells_its_damage_and_what_its_effects_do(folder):
    described = {info.name: info.description for info in load_world(folder).skill_infos}
    assert described["guard"] == "Ward for 20 s: absorbs 25"
    assert described["sting"] == "Base damage 5\nPoisoned for 2 s: 7 damage a second"


def test_an_item_tells_what_its_effects_do_and_what_it_needs(folder):
    world = load_world(folder)
    tonic = world.looks[world.items["tonic"].look]
    assert tonic.description == "+3 health\nWard for 20 s: absorbs 25"
    assert tonic.needs == Needs(level=2, classes=("witch",), stats=(("ice", 4),))


def test_the_choice_of_class_lists_neither_zeros_nor_hidden_stats(folder):
    monk, witch, _ = Scenario("@", world=folder).player.panel.choices
    assert (monk.details, witch.details) == ("Health\xa0100", "Health\xa0100, Ice\xa05")
