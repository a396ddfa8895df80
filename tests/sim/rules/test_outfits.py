import pytest

from gridhold_server.testing import Playtest, Scenario
from tests.worlds import write_world

FILES = {
    "world.toml": """
        id = "test"
        start = "room"
        [player]
        slots = ["armour", "hat", "weapon"]
        looks = ["elder", "mage"]
        [zones.room.marks]
        p = { class = "portal", zone = "cave" }
    """,
    "maps/room.txt": "@..p\n....",
    "maps/cave.txt": "@...",
    "classes/guard.toml": 'sprite = "guard"',
    "items/straw_hat.toml": 'extends = "straw_hat"\nslot = "hat"',
    "items/pole.toml": 'slot = "weapon"\nworn = "sentry"\nworn_order = -1',
    "scripts/barber.py": """
        from gridhold_server import command

        @command
        async def shave(player):
            player.set_look("mage" if player.look == "player" else "player")
    """,
}


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    return write_world(tmp_path_factory.mktemp("outfits"), FILES)


def details(player):
    return player._player.actor.details


def test_worn_items_are_shown_in_order_and_only_after_their_commit(world):
    scene = Scenario(zone="room", world=world)
    player = scene.player
    for item in ("straw_hat", "pole", "plum_cloak"):
        player.give(item)
        before = player.worn
        assert player.use(item) and player.worn == before
        scene.run(ticks=1)
    assert details(player)["worn"] == player.worn == ["sentry", "plum_cloak_worn", "straw_hat_worn"]
    assert player.use("pole")
    scene.run(ticks=2)
    assert details(player)["worn"] == ["plum_cloak_worn", "straw_hat_worn"]


def test_a_class_with_a_sprite_of_its_own_does_not_take_the_looks_of_all(world):
    scene = Scenario(zone="room", world=world)
    player = scene.player
    player.command("shave")
    scene.run(ticks=2)
    assert details(player)["look"] == "mage"
    player.set_class("guard")
    assert player.look == "guard" and "look" not in details(player) and not player.open("look")
    with pytest.raises(AssertionError, match="no look"):
        player.set_look("elder")


def test_a_newcomer_chooses_a_look_which_lasts_through_a_portal_a_reload_and_a_crash(tmp_path):
    game = Playtest(write_world(tmp_path, FILES))
    ann = game.join("ann")
    assert [choice.icon for choice in ann.panel.choices[:3]] == ["player", "elder", "mage"]
    assert ann.press("Look 2") and ann.press("Done") and not ann.panel
    ann.give("straw_hat")
    assert ann.use("straw_hat") and ann.walk_to((3, 0))
    game.run(seconds=0.5)
    assert (ann.zone, ann.look, ann.worn) == ("cave", "elder", ["straw_hat_worn"]) and not ann.panel
    write_world(tmp_path, FILES | {"items/straw_hat.toml": 'extends = "straw_hat"\nslot = "hat"\nworn = "wisp"'})
    game.reload()
    assert details(ann)["worn"] == ["wisp"]
    game.crash()
    assert (details(ann)["look"], details(ann)["worn"], game.audit()) == ("elder", ["wisp"], [])
