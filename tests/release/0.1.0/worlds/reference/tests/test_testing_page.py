from gridhold_server.testing import Scenario


def test_an_archer_shoots_from_where_it_stands():
    scene = Scenario(
        """
        #########
        #a...@..#
        #########
        """,
        a="archer",
        seed=1,
    )
    scene.run(seconds=3)
    assert scene.player.hp < scene.player.max_hp
    assert scene["a"].cell == (1, 1)


def test_a_brawler_turns_on_whoever_hurts_it_most():
    scene = Scenario("@...a...@", a="brawler")
    first, second = scene.players
    first.hit(scene["a"], 10)
    second.hit(scene["a"], 12)
    scene.run_until(lambda: scene.events("player2", "hurt"), within=3)
    assert scene["a"].target is second
    assert [event.value for event in scene.events("a", "step")] == ["E", "E", "E"]


def test_loot_can_be_picked_up_and_worn():
    scene = Scenario("@a", a={"monster": "brawler", "hp": 10, "loot": [{"item": "sword"}]})
    while scene["a"].alive:
        scene.player.attack()
    assert scene.player.interact("sword")
    assert scene.player.use("sword")
    assert scene.player.equipped == ["sword"]
