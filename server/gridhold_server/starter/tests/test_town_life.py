from pathlib import Path

from gridhold_server.testing import Playtest, Scenario

WORLD = Path(__file__).parent.parent


def town():
    scene = Scenario(world=WORLD, zone="town")
    return scene, scene.player


def test_the_watchman_keeps_down_the_slimes_while_a_newcomer_looks_on():
    scene, _ = town()
    scene.run_until(lambda: scene.events("millpond_slime", "hurt"), within=10)
    scene.run(seconds=120)
    assert [event.value for event in scene.events("millpond_slime", "state")].count("dead") >= 8
    assert "dead" not in [event.value for event in scene.events("town_watchman", "state")]
    assert not scene.events("player", "hurt")


def test_the_baker_walks_round_the_fountain():
    scene, _ = town()
    scene.run(seconds=40)
    assert {"N", "E", "S", "W"} <= set("".join(event.value for event in scene.events("baker", "step")))


def test_the_baker_gives_cakes_once_and_sells_stones_whose_edge_adds_up():
    _, player = town()
    player.give_gold(40)
    player.interact("baker")
    player.choose("Continue")
    player.choose("Any news?")
    assert "Slimes" in player.dialogue.text
    player.interact("baker")
    player.choose("Wares")
    for _ in range(4):
        player.choose("Keen stone")
    assert (player.gold, player.bag) == (0, {"honey_cake": 3, "keen_stone": 4})
    for attack in (1, 2, 3, 3):
        player.use("keen_stone")
        assert player.stats["attack"] == attack


def test_a_cake_heals_for_a_while():
    scene = Scenario("@", world=WORLD, player={"hp_regen": 0})
    scene.player.give("honey_cake")
    scene.player.hp = 10
    scene.player.use("honey_cake")
    scene.run(seconds=20)
    assert scene.player.hp == 55


def test_the_first_pup_is_free_and_the_next_is_paid_for():
    scene, player = town()

    def ask():
        player.interact("shepherd")
        player.choose("Yes")
        scene.run(ticks=2)
        return player.pets, player.gold

    assert ask() == (["sheepdog_pup"], 0)
    player.dismiss(scene["sheepdog_pup"])
    assert ask() == ([], 0)
    player.give_gold(30)
    assert ask() == (["sheepdog_pup"], 5)


def test_mail_is_bought_once_and_the_owner_of_a_fallen_dog_is_sent_for_another():
    game = Playtest(WORLD)
    player = game.join("ann")

    def ask(answer):
        player.interact("shepherd")
        player.choose(answer)
        game.run(0.1)
        return player.pets, player.gold

    ask("Yes")
    assert ask("Buy it") == (["sheepdog_pup"], 0)
    player.give_gold(145)
    assert ask("Buy it") == (["sheepdog_in_mail"], 25)
    player.dismiss("sheepdog_in_mail")
    for _ in range(2):
        player.walk_to((32, 4))
        player.walk_to((11, 60))
    assert player.zone == "town" and sum("lost your dog" in it for it in player.notices) == 1
    assert ask("Yes") == (["sheepdog_in_mail"], 0)


def test_the_pup_comes_to_the_wilds_and_its_kills_are_its_owners():
    game = Playtest(WORLD)
    player = game.join("ann")
    player.interact("shepherd")
    player.choose("Yes")
    player.walk_to((32, 4))
    assert player.zone == "field"
    player.walk_to((26, 52))
    for critter in game.scenes["field"].monsters("critter"):
        critter.hp = 1  # a hurt one flees farther than a pet will follow
    game.run_until(lambda: player.xp, within=30)
