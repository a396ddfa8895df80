from pathlib import Path

from gridhold_server.testing import Scenario

WORLD = Path(__file__).parent.parent


def test_the_hermit_pays_once_for_two_goblins():
    scene = Scenario(world=WORLD, zone="meadow")
    player = scene.player
    player.interact("hermit")
    player.choose("Yes")
    for goblin in scene.monsters("goblin"):
        player.hit(goblin, damage=100)
    assert player.goals == ["Return to the hermit"]

    player.interact("hermit")
    player.rejoin()  # in the middle of the conversation
    player.interact("hermit")
    assert player.dialogue.text == "Stay cool, my friend."
    assert player.gold == 25
    assert "frostbolt" in player.skills


def test_frostbolt_slows():
    scene = Scenario("@....g", g="goblin", world=WORLD)
    scene.player.learn("frostbolt")
    scene.player.attack("frostbolt", at=scene["g"])
    scene.run_until(lambda: "slow" in scene["g"].effects, within=1)
