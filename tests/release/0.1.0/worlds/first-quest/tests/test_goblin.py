from pathlib import Path

from gridhold_server.testing import Scenario

WORLD = Path(__file__).parent.parent
ROOM = """
    ##############
    #............#
    #.@..g.......#
    #............#
    ##############
"""


def test_a_healthy_goblin_attacks():
    scene = Scenario(ROOM, g="goblin", world=WORLD)
    scene.run(seconds=4)
    assert scene.player.hp < scene.player.max_hp


def test_a_hurt_goblin_runs_away():
    scene = Scenario(ROOM, g="goblin", world=WORLD)
    goblin = scene["g"]
    scene.player.hit(goblin, damage=goblin.max_hp - 1)
    scene.run(seconds=2)
    assert goblin.distance_to(scene.player) > 5
