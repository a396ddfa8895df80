from pathlib import Path

from gridhold_server.testing import Scenario

WORLD = Path(__file__).parent.parent


def test_the_coward_fights_and_then_flees():
    scene = Scenario("@.....g......", g="goblin", world=WORLD)
    scene.run_until(lambda: scene.events("player", "hurt"))
    scene.player.hit(scene["g"], 25)
    scene.run_until(lambda: scene["g"].distance_to(scene.player) > 3)


def test_the_sleeper_wakes_when_hit():
    scene = Scenario("@...s", s="sleeper", world=WORLD)
    scene.run(seconds=3)
    assert scene["s"].cell == (4, 0)
    scene.player.hit(scene["s"])
    scene.run_until(lambda: scene.events("player", "hurt"))
    assert [event.value for event in scene.events("s", "say")] == ["Ouch!"]


def test_the_chief_summons_once():
    scene = Scenario("@...c..\n.......", c="summoner", world=WORLD, player={"hp": 1000})
    scene.player.hit(scene["c"], 20)
    scene.run(seconds=6)
    assert len(scene.monsters("goblin")) == 2
    assert scene["c"].memory["called"]


def test_the_smith_sells():
    scene = Scenario("@s", s={"class": "npc", "name": "smith"}, world=WORLD)
    scene.player.give_gold(30)
    scene.player.interact("smith")
    scene.player.choose("Show me")
    scene.player.choose("Dagger")
    assert (scene.player.gold, list(scene.player.bag)) == (6, ["dagger"])


def test_the_chest_holds_one_key_to_the_gate():
    chest, gate = {"class": "chest", "name": "old_chest"}, {"class": "door", "name": "gate"}
    scene = Scenario("c@g.", c=chest, g=gate, world=WORLD)
    scene.player.interact("gate")
    assert "It is locked." in scene.player.notices
    assert not scene.player.step("e")
    scene.player.interact("old_chest")
    scene.run(seconds=6)
    scene.player.interact("old_chest")
    assert list(scene.player.bag) == ["key"]
    scene.player.interact("gate")
    scene.player.walk_to((3, 0))
    assert scene.player.cell == (3, 0)


def test_two_pelts_buy_a_sword():
    scene = Scenario("@h", h={"class": "npc", "name": "hermit"}, world=WORLD)
    scene.player.give("pelt", 2)
    for _ in range(2):
        scene.player.interact("hermit")
        scene.player.choose("Deal")
    assert list(scene.player.bag) == ["sword"]
