"""The starter world's boss, which is a custom brain."""

from tests.sim.kit import play, room, times, values

ARENA = room(13, 9, {(3, 4): "w", (8, 4): "@"})


def fight(share_of_health):
    scene = play(ARENA, w="warden")
    scene.run_until(lambda: scene["w"].memory.get("phase"))
    scene["w"].hp = int(scene["w"].max_hp * share_of_health)
    return scene


def test_in_its_first_phase_it_only_duels():
    scene = fight(1)
    scene.run(8)
    assert set(values(scene, "w", "attack")) == {"slash"}
    assert len(scene.events("w", "say")) == 1
    assert not scene.monsters("wisp")


def test_each_later_phase_is_announced_and_summons_once():
    scene = fight(0.6)
    scene.run(4)
    assert (scene["w"].memory["phase"], len(scene.monsters("wisp"))) == (2, 2)
    scene["w"].hp = scene["w"].max_hp // 4
    scene.run(4)
    assert (scene["w"].memory["phase"], len(scene.monsters("wisp"))) == (3, 6)
    assert len(set(values(scene, "w", "say"))) == 3


def test_a_reload_or_a_new_target_does_not_repeat_a_phase():
    scene = fight(0.6)
    scene.run(2)
    scene.reload()
    scene.add_player((9, 5)).hit(scene["w"], 10)
    scene.run(4)
    assert (len(scene.monsters("wisp")), len(scene.events("w", "say"))) == (2, 2)


def test_its_slam_is_marked_on_the_ground_for_the_whole_wind_up_and_a_hit_does_not_break_it():
    scene = fight(0.6)
    scene.run_until(lambda: "slam" in values(scene, "w", "attack"))
    assert values(scene, "warning", "appear") == [scene.player.cell]
    began = scene.time
    scene.player.hit(scene["w"])
    scene.run(1.3)
    [blow] = [event for event in scene.events("player", "hurt", since=began) if event.value > 25]
    assert round(blow.time - began, 2) == 1.2
    assert blow.time <= times(scene, "warning", "leave")[0] <= blow.time + 0.1


def test_its_slam_can_be_dodged():
    scene = fight(0.6)
    scene.run_until(lambda: "slam" in values(scene, "w", "attack"))
    assert scene.player.step("e", 3)
    scene.run(1.5)
    assert all(damage < 25 for damage in values(scene, "player", "hurt"))


def test_its_summons_vanish_when_it_dies():
    scene = fight(0.6)
    scene.run_until(lambda: scene.monsters("wisp"))
    scene.player.hit(scene["w"], 10_000)
    assert scene.monsters() == []


def test_when_the_player_leaves_the_fight_starts_over():
    scene = fight(0.6)
    scene.run_until(lambda: scene.monsters("wisp"))
    scene.add_player((12, 0))
    scene.player.leave()
    scene.run_until(lambda: scene["w"].state == "idle")
    assert (scene["w"].hp, scene["w"].memory, scene.monsters("wisp")) == (scene["w"].max_hp, {}, [])
