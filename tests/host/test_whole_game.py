"""Rules that hold only if zones, the host and the store all do their part."""

import pytest

from gridhold_server.sim.rules.transaction import Transaction
from tests.host.rig import FILES

PORTAL, PORTAL_BACK = (1, 1), (6, 1)
SCRIPTS = """
    from gridhold_server import command, on_use

    @command
    async def ferry(player):
        if player.take_gold(30) and player.take("potion"):
            player.travel("cellar")

    @on_use("ticket")
    async def out(player):
        if player.take_gold(30):
            player.travel("cellar")

    @on_use("ticket")
    async def out_again(player):
        if player.take_gold(30):
            player.travel("cellar")

    @command
    async def home(player):
        player.travel("cellar")

    @command
    async def graduate(player, text):
        player.give_xp(30)
        if text:
            player.travel(text)
"""
WORLD = {
    "world.toml": FILES["world.toml"].replace(
        "[zones.room.marks]", "[player]\n        respawn = 10\n        [zones.room.marks]"
    ),
    "items/ticket.toml": "",
    "scripts/tried.py": SCRIPTS,
    "skills/bow.toml": 'extends = "bow"\ncooldown = 60',
    "skills/sting.toml": 'extends = "bite"\ndamage = 1\npoison = { damage = 1, seconds = 40 }',
    "monsters/wasp.toml": 'extends = "brawler"\nskills = ["sting"]\nloot = [{ item = "sword" }]',
}
CLOSET = {"maps/cellar.txt": "####\n#@p#\n####"}


@pytest.fixture
def game(make_game):
    return make_game(WORLD)


def by_a_portal(game, player):
    player.command("/home")
    assert player.zone == "cellar"


def by_a_logout(game, player):
    player.rejoin()


def by_a_crash(game, player):
    game.run(3)  # within which whereabouts are saved
    game.crash()


every_way_out = pytest.mark.parametrize("get_away", [by_a_portal, by_a_logout, by_a_crash])


def spawn_wasp(player):
    player.command("/spawn wasp")
    return player.scene["wasp"]


@every_way_out
def test_a_cooldown_ends_when_it_would_have(game, get_away):
    ann = game.join("ann")
    began = game.time
    assert ann.attack("bow")
    get_away(game, ann)
    assert ann.attack("bow")
    assert game.time - began == pytest.approx(60, abs=0.6)


@every_way_out
def test_a_poison_goes_on(game, get_away):
    ann = game.join("ann", admin=True)
    wasp = spawn_wasp(ann)
    game.run_until(lambda: ann.effects)
    wasp.kill()
    poisoned_at = game.time
    get_away(game, ann)
    assert ann.effects == ["poison"]
    since = game.time
    game.run_until(lambda: not ann.effects, within=45)
    assert 39.5 < game.time - poisoned_at < 43.5  # a crash gives back what had worn off since the last save
    assert len(ann.scene.events("ann", "hurt", since=since)) >= 20


def test_time_offline_counts_for_a_cooldown_but_not_for_a_poison(game):
    ann = game.join("ann", admin=True)
    wasp = spawn_wasp(ann)
    game.run_until(lambda: ann.effects)
    wasp.kill()
    ann.attack("bow")
    ann.leave()
    game.run(60)
    ann.rejoin()
    began = game.time
    assert ann.attack("bow")
    assert (game.time - began < 1, ann.effects) == (True, ["poison"])


@every_way_out
def test_the_dead_wait_their_time(game, get_away):
    ann = game.join("ann")
    ann.kill()
    died_at = game.time
    get_away(game, ann)
    assert ann.state == "dead"
    game.run_until(lambda: ann.alive, within=11)
    assert game.time - died_at == pytest.approx(10, abs=0.3)
    assert ann.hp == ann.max_hp


def level_overhead(player):
    return (player.body.details or {}).get("level", 1)


@pytest.mark.parametrize("destination", ["", "cellar"])
def test_a_level_is_shown_only_after_its_commit(game, destination):
    ann = game.join("ann")
    game.server.worker.stalled = True
    ann.command(f"/graduate {destination}")
    game.run(1)
    assert (ann.zone, ann.level, level_overhead(ann), ann.notices) == (destination or "room", 2, 1, [])
    game.server.worker.stalled = False
    game.run(0.2)
    assert level_overhead(ann) == 2
    assert "You reached level 2!" in ann.notices


def test_a_level_gained_just_before_a_portal_is_shown_beyond_it(game):
    ann = game.join("ann")
    ann.give_xp(30)
    ann.step("w")
    game.run(0.2)
    assert (ann.zone, level_overhead(ann)) == ("cellar", 2)


def test_a_level_that_a_crash_took_was_never_shown(game):
    ann = game.join("ann")
    game.server.worker.stalled = True
    ann.command("/graduate")
    game.crash()
    assert (ann.level, level_overhead(ann), ann.notices) == (1, 1, [])


@pytest.fixture
def quay(make_game):
    """Ann has paid for a journey to a zone that has no room."""
    game = make_game(WORLD | CLOSET)
    squatter, ann = game.join("boss", admin=True), game.join("ann")
    squatter.command("/teleport cellar")
    ann.give_gold(100)
    ann.give("potion", 2)
    ann.command("/ferry")
    assert (ann.zone, ann.gold, ann.bag) == ("room", 70, {"potion": 1})
    return game, ann, squatter


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda game, ann: None,
        lambda game, ann: ann.rejoin(),
        lambda game, ann: game.reload(),
        lambda game, ann: game.crash(),
        lambda game, ann: (game.reload(), game.run(3), game.crash(), game.crash()),
        lambda game, ann: ann.command("/ferry"),
        lambda game, ann: ann.command("/home"),
        lambda game, ann: ann.step("w"),
        lambda game, ann: ann.kill(),
    ],
    ids=[
        "waiting",
        "logout",
        "reload",
        "crash",
        "reload and two crashes",
        "paying again",
        "another journey",
        "portal",
        "death",
    ],
)
def test_a_fare_comes_back_exactly_once_when_the_journey_is_called_off(quay, meanwhile):
    game, ann, _ = quay
    meanwhile(game, ann)
    game.run(50)
    assert (ann.zone, ann.gold, ann.bag) == ("room", 100, {"potion": 2})
    game.crash()
    assert (ann.gold, ann.bag, game.audit()) == (100, {"potion": 2}, [])


def test_a_fare_comes_back_when_the_server_is_stopped(quay):
    game, ann, _ = quay
    game.server.game.stop()
    game.run_until(lambda: game.server.game.is_saved)
    game.crash()
    ann.rejoin()
    assert (ann.gold, ann.bag) == (100, {"potion": 2})


def test_a_journey_that_was_paid_for_waits_for_room_and_keeps_the_fare(quay):
    game, ann, squatter = quay
    game.run(5)
    squatter.command("/teleport room")
    game.run(30)
    game.crash()
    assert (ann.zone, ann.gold, ann.bag) == ("cellar", 70, {"potion": 1})


def test_of_two_fares_paid_in_one_tick_only_one_is_kept(game):
    ann = game.join("ann")
    ann.give_gold(100)
    ann.give("ticket")
    ann.use("ticket")
    game.crash()
    assert (ann.zone, ann.gold) == ("cellar", 70)


def trade(seller, buyer):
    zone = seller.scene.zone
    sellers, buyers = seller.body.player, buyer.body.player
    with Transaction(zone) as deal:
        deal.move_item(*sellers.bag.items.values(), sellers.bag, buyers.bag)
        deal.move_gold(30, buyers.bag, sellers.bag)
        deal.notify(sellers, "Sold.")
        deal.notify(buyers, "Bought.")


@pytest.mark.parametrize("crashes", [False, True])
def test_both_sides_of_a_trade_wait_for_its_commit(game, crashes):
    ann, bob = game.join("ann"), game.join("bob")
    ann.give("sword")
    bob.give_gold(30)
    game.run(0.1)
    game.server.worker.stalled = True
    trade(ann, bob)
    game.run(1)
    assert ann.notices == bob.notices == []
    if not crashes:
        game.server.worker.stalled = False
        game.run(0.1)
    game.crash()
    assert (ann.notices, bob.notices) == (([], []) if crashes else (["Sold."], ["Bought."]))
    owner, paid = (ann, bob) if crashes else (bob, ann)
    assert (owner.bag, owner.gold, paid.bag, paid.gold, game.audit()) == ({"sword": 1}, 0, {}, 30, [])


def test_loot_stays_reserved_for_one_who_goes_out_and_back_by_a_portal(game):
    ann, bob = game.join("ann", admin=True), game.join("bob")
    ann.teleport((6, 2))
    ann.hit(spawn_wasp(ann), 1000)
    assert ann.walk_to(PORTAL) and ann.zone == "cellar"
    assert not bob.interact("sword")
    assert ann.walk_to(PORTAL_BACK) and ann.zone == "room"
    assert not bob.interact("sword")
    assert ann.interact("sword")
    assert (ann.bag, bob.bag, bob.notices) == ({"sword": 1}, {}, ["That is reserved for those who fought."] * 2)
