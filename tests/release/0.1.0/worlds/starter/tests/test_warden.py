from pathlib import Path

from gridhold_server.testing import Scenario

WORLD = Path(__file__).parent.parent
LAIR = """
    ###############
    #.............#
    #.............#
    #.............#
    #...@..w......#
    #.............#
    #.............#
    #.............#
    ###############
"""


def lair():
    scene = Scenario(LAIR, w="warden", world=WORLD, player={"hp": 10_000})
    return scene, scene["w"]


def attacks(scene, skill):
    return [event for event in scene.events("w", "attack") if event.value == skill]


def test_it_only_duels_at_first():
    scene, _ = lair()
    scene.run(seconds=10)
    assert attacks(scene, "slash")
    assert not attacks(scene, "slam") and not scene.monsters("wisp")


def test_each_later_phase_summons_once_and_the_summons_fall_with_it():
    scene, warden = lair()
    for share, wisps in ((0.6, 2), (0.3, 6)):
        warden.hp = int(warden.max_hp * share)
        scene.run(seconds=4)
        scene.reload()
        assert len(scene.monsters("wisp")) == wisps
    scene.player.hit(warden, damage=warden.max_hp)
    assert scene.monsters() == []


def test_its_slam_hits_who_stays_and_misses_who_steps_out():
    for steps, is_hit in ((0, True), (3, False)):
        scene, warden = lair()
        warden.hp = warden.max_hp * 3 // 5
        scene.run_until(lambda scene=scene: attacks(scene, "slam"))
        scene.player.step("w", times=steps)
        scene.run(seconds=1.2)
        assert any(event.value > 30 for event in scene.events("player", "hurt")) == is_hit


def test_it_heals_twice_for_each_player_beyond_the_first():
    for companions in (0, 1):
        scene, warden = lair()
        if companions:
            scene.add_player((12, 4))
        for _ in range(3):
            warden.hp = warden.max_hp * 2 // 5
            scene.run(seconds=2.5)
        assert len(attacks(scene, "renew")) == 2 * companions
