"""What the world remembers, through reloads and crashes."""

from pathlib import Path

from gridhold_server.testing import Playtest, Scenario

WORLD = Path(__file__).parent.parent
BEFORE_THE_GATE, IN_THE_BARROW = (34, 49), (34, 55)
RISEN = "The Hollow King has risen under the keep: a foe for heroes of level 7 and up."


def delve(game, name, cell):
    player = game.join(name, admin=True)
    player.give_xp(2100)
    player.command("/teleport dungeon")
    player.teleport(cell)
    return player


def slay(game, *helpers):
    [king] = game.scenes["dungeon"].monsters("hollow_king")
    for player in helpers:
        player.hit(king, 1 if player is not helpers[-1] else 9999)
    game.run(1)


def test_the_gate_stays_as_the_lever_left_it_and_nobody_is_shut_in():
    game = Playtest(WORLD)
    ann = delve(game, "ann", (34, 51))
    ann.interact("barrow_gate")
    assert ann.notices[-1] == "It is locked."
    ann.teleport((35, 49))
    assert ann.interact("lever")
    game.run(1)
    game.reload()
    game.crash()
    assert ann.scene.object("lever").is_open and ann.scene.object("barrow_gate").is_open
    ann.teleport((34, 51))
    assert ann.walk_to((35, 53)) and ann.interact("lever")
    assert not ann.scene.object("lever").is_open and not ann.walk_to((34, 51))
    assert ann.interact("lever") and ann.walk_to((34, 51))


def test_the_daily_gift_comes_again_at_midnight_and_not_with_a_crash():
    game = Playtest(WORLD, now="2030-01-01T23:59:00")
    ann = game.join("ann")
    ann.interact("daily_chest")
    game.run(1)
    game.crash()
    ann.interact("daily_chest")
    assert ann.gold == 10 and "Come back after midnight" in ann.notices[-1]
    game.now = "2030-01-02T00:00:01"
    ann.interact("daily_chest")
    assert (ann.gold, ann.bag) == (20, {"potion": 2})


def test_the_king_rises_in_an_empty_keep_and_there_is_never_a_second():
    game = Playtest(WORLD, now="2030-01-01T12:14:59")
    ann = game.join("ann")
    game.run(2)
    game.reload()
    game.now = "2030-01-01T12:29:59"
    game.run(2)
    assert len(game.scenes["dungeon"].monsters("hollow_king")) == ann.notices.count(RISEN) == 1


def test_his_fall_pays_those_near_and_the_first_slayer_once():
    game = Playtest(WORLD, now="2030-01-01T12:14:55")
    ann, bob, cat = delve(game, "ann", (34, 59)), delve(game, "bob", IN_THE_BARROW), delve(game, "cat", (9, 45))
    game.run(5)
    slay(game, ann)
    game.crash()
    assert not ann.scene.monsters("hollow_king")
    game.now = "2030-01-01T12:29:59"
    game.run(2)
    slay(game, bob, ann)
    assert [it.gold for it in (ann, bob, cat)] == [300, 100, 0]
    assert (game.world["kings_slain"], game.world["first_slayer"], game.audit()) == (2, "ann", [])


def test_the_king_leaves_the_hall_alone_and_fights_whoever_comes_in():
    scene = Scenario(world=WORLD, zone="dungeon", now="2030-01-01T12:14:59", player={"hp": 10_000})
    scene.player.teleport((35, 49))
    scene.player.interact("lever")
    scene.player.teleport(BEFORE_THE_GATE)
    scene.run(5)
    assert scene["hollow_king"].target is None
    scene.player.teleport(IN_THE_BARROW)
    scene.run(6)
    assert {event.value for event in scene.events("hollow_king", "attack")} == {"slam", "slash"}


def test_the_board_ranks_the_smiths_customers_though_they_have_left():
    game = Playtest(WORLD)
    ann, bob = game.join("ann"), game.join("bob")
    for player, count in (ann, 1), (bob, 3):
        player.give("pelt", 3)
        player.interact("smith")
        assert not player.press("sword")
        assert player.press("potion", {"How many": count})
    assert bob.bag == {"potion": 3}
    bob.leave()
    ann.interact("board")
    game.run_until(lambda: ann.panel and ann.panel.title == "Roll of honour")
    assert ann.press("Forged")
    assert ann.panel.parts[1].rows == [["1", "bob", "3"], ["2", "ann", "1"]]


def test_the_bank_keeps_its_deposits_through_a_crash():
    game = Playtest(WORLD)
    ann = game.join("ann")
    ann.give("sword")
    ann.give_gold(30)
    ann.interact("banker")
    assert ann.deposit("sword") and ann.deposit_gold(20)
    game.crash()
    assert (ann.bank, ann.bank_gold, ann.bag, ann.gold, game.audit()) == ({"sword": 1}, 20, {}, 10, [])
