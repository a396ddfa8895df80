from pathlib import Path

from gridhold_server.testing import Scenario

WORLD = Path(__file__).parent.parent
CORRIDOR = """
    ##################
    #@.......s.......#
    ##################
"""


def test_it_lies_still_while_the_player_is_far():
    scene = Scenario(CORRIDOR, s="spider", world=WORLD)
    scene.run(seconds=10)
    assert scene["s"].cell == (9, 1)


def test_it_bites_a_player_who_comes_near_and_backs_off():
    scene = Scenario(CORRIDOR, s="spider", world=WORLD)
    scene.player.walk_to((6, 1))
    scene.run_until(lambda: "poison" in scene.player.effects, within=3)
    scene.run(seconds=1)
    assert scene["s"].distance_to(scene.player) > 2
