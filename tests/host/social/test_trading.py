"""Trades in a whole game: how they begin, and that whatever befalls one, all of it happens or none."""

import json

import pytest
from typer.testing import CliRunner

from gridhold_cli.main import app
from gridhold_server.model.inputs import BeginTrade
from gridhold_server.model.ledger import MAX_GOLD, TRADES_KEPT, trades_of
from gridhold_server.recording import Recorder
from gridhold_server.recording.ticks import unpack_inputs
from gridhold_server.store.copying import backup
from gridhold_server.store.location import file_url
from gridhold_server.testing import Playtest
from gridhold_shared.recording_reader import Recording, find_recordings
from gridhold_shared.requests import Open, Press
from tests.recording.test_rerun import verify
from tests.trading import FILES, begin
from tests.worlds import write_world

BEFORE = [({"sword": 1, "berry": 7}, 0), ({"berry": 3}, 100)]
AFTER = [({"berry": 4}, 30), ({"berry": 6, "sword": 1}, 70)]


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    return write_world(tmp_path_factory.mktemp("market"), FILES)


def game_in(world):
    game = Playtest(world)
    for name, (bag, gold) in zip(("ann", "bob"), BEFORE, strict=True):
        player = game.join(name)
        player.give_gold(gold)
        for kind, count in bag.items():
            player.give(kind, count)
    return game


def bargain(game):
    """All but Bob's acceptance."""
    ann, bob = game.players[:2]
    begin(ann, bob)
    assert ann.offer("sword") and ann.offer("berry", 3) and bob.offer_gold(30) and ann.accept()
    return ann, bob


def wealth(game):
    return [(player.bag, player.gold) for player in game.players[:2]]


def overhear(player):
    """All that reaches their client from now on, but frames."""
    wire, heard = player._line._wire, []
    wire.on_sent = lambda message: isinstance(message, list) or heard.append(message)
    return heard


def stall(game):
    game.server.worker.stalled = True


def fail(game):
    game.server.flaky.failing = True


def mend(game):
    game.server.worker.stalled = game.server.flaky.failing = False
    game.run(ticks=12)


FAULTS = {
    "kill": lambda game, ann: game.crash(),
    "kill with the database held up": lambda game, ann: (stall(game), game.run(ticks=2), game.crash()),
    "kill as commits fail": lambda game, ann: (fail(game), game.run(ticks=2), game.crash()),
    "logout": lambda game, ann: ann._line._wire.hang_up(),
    "death": lambda game, ann: ann.command("perish"),
    "portal": lambda game, ann: ann.step("w"),
    "walking apart": lambda game, ann: ann.teleport((10, 1)),
    "full bag": lambda game, ann: game.players[1].give("gem0", 3),
    "full purse": lambda game, ann: ann.give_gold(MAX_GOLD - ann.gold),
    "reload": lambda game, ann: game.reload(),
    "outage": lambda game, ann: (fail(game), ann.give_xp(1), game.run(ticks=3)),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_whatever_befalls_it_at_any_tick_all_is_swapped_or_nothing(world, fault):
    swapped = set()
    for ticks in None, 0, 1, 2:  # before the last acceptance is sent, as it arrives, and after
        game = game_in(world)
        ann, bob = bargain(game)
        press, wire = Press(seq=500, panel=bob.trade.number, action=bob.trade.acceptance), bob._line._wire
        if ticks is not None:
            game.server.worker.stalled = ticks == 1  # so that the fault falls between the swap and its commit
            wire.send(press)
            wire.tick()
            game.run(ticks=ticks)
        FAULTS[fault](game, ann)
        if ticks is None and "kill" not in fault:
            game.run(ticks=2)
            wire.send(press)
            game.run(ticks=2)
        mend(game)
        game.crash()
        (ann_bag, ann_gold), (bob_bag, bob_gold) = wealth(game)
        del bob_bag["gem0"]
        ann_gold = ann_gold if fault != "full purse" else 100 - bob_gold
        assert [(ann_bag, ann_gold), (bob_bag, bob_gold)] in (BEFORE, AFTER) and game.audit() == []
        swapped.add(ann_bag == AFTER[0][0])
    assert swapped == {False, True}


@pytest.mark.parametrize("outage", [stall, fail])
def test_nobody_is_shown_the_result_before_its_commit(world, outage):
    game = game_in(world)
    cid = game.join("cid")
    ann, bob = bargain(game)
    heard = [overhear(player) for player in game.players]
    outage(game)
    assert bob.accept() and wealth(game) == AFTER
    game.run(3)
    assert {message.text[:16] for each in heard for message in each} == {"Saving is paused"}
    mend(game)
    assert "You have traded with bob." in ann.notices and ann.panel is bob.panel is None
    assert not any("traded" in notice for notice in cid.notices)


def test_an_offer_shows_a_third_player_nothing_that_is_not_yet_committed(world):
    game = game_in(world)
    cid = game.join("cid")
    _, bob = bargain(game)
    stall(game)
    assert bob.accept()
    begin(bob, cid)
    assert bob.send(Press, panel=cid.trade.number - 1, action="offer sword") or bob.send(
        Press, panel=cid.trade.number + 1, action="offer sword"
    )
    assert not cid.trade.theirs.items
    mend(game)
    assert cid.trade.theirs.items == {"sword": 1}


def test_it_begins_only_when_both_have_asked_in_time_and_friends_may_trade_often(world):
    game = game_in(world)
    ann, bob = game.players
    ann.command("trade BOB")
    game.run(61)
    bob.command("trade ann")
    assert ann.panel is bob.panel is None
    ann.command("trade bob")
    for _ in range(5):
        assert bob.trade.partner == "ann" and bob.press("Cancel")
        begin(ann, bob)


@pytest.mark.parametrize(
    ("line", "answer"),
    [("trade", "Say with whom"), ("trade ann", "with yourself"), ("trade zed", "Nobody called"), ("trade bob", "near")],
)
def test_a_trade_that_cannot_be_is_told_why(world, line, answer):
    ann, bob = game_in(world).players
    bob.teleport((10, 1))
    ann.command(line)
    assert answer in ann.notices[-1]


@pytest.mark.parametrize(
    ("files", "offer"),
    [
        ({}, {"sword": 1, "berry": 3}),
        ({"items/berry.toml": FILES["items/berry.toml"] + "\ntradeable = false"}, {"sword": 1}),
        ({"world.toml": FILES["world.toml"] + "\n        [features]\n        trade = false"}, None),
    ],
    ids=["the same", "an item is bound", "trade is switched off"],
)
def test_a_reload_keeps_what_is_still_allowed_but_no_acceptance(tmp_path, files, offer):
    game = game_in(write_world(tmp_path, FILES))
    _, bob = bargain(game)
    write_world(tmp_path, FILES | files)
    game.reload()
    game.run(ticks=3)
    assert (bob.trade and bob.trade.theirs) == (offer and (offer, 0, False))


def test_it_begins_by_clicks_alone_and_comes_back_after_another_screen(world):
    game = game_in(world)
    ann, bob = game.players
    heard = overhear(bob)
    assert ann.send(Open, screen="player", about="bob") and ann.press("Trade")
    game.run(ticks=3)
    assert bob.panel is None and heard[-1].text == "ann would like to trade."
    assert bob.send(Press, panel=heard[-1].number, action="accept") and ann.offer("sword")
    assert bob.send(Open, screen="party") and not bob.trade and bob.press(None)
    assert bob.trade.theirs.items == {"sword": 1}


def test_one_who_is_ignored_cannot_ask(world):
    game = game_in(world)
    ann, bob = game.players
    bob.command("ignore ann")
    game.run(ticks=5)
    heard = overhear(bob)
    ann.command("trade bob")
    game.run(ticks=5)
    assert heard == []


def test_a_worlds_own_trade_command_wins(tmp_path):
    own = "from gridhold_server import command\n@command\nasync def trade(player, text):\n    player.give_gold(1)"
    ann, bob = game_in(write_world(tmp_path, FILES | {"scripts/own.py": own})).players
    begin(ann, bob)
    assert (ann.gold, ann.panel) == (1, None)


def test_a_recording_of_it_runs_again(world, tmp_path):
    game, recorder = game_in(world), Recorder(tmp_path, 2**30)
    game.server.game.instruments.observers.append(recorder)
    game.reload()  # at which the recorder begins
    ann, bob = bargain(game)
    game.reload()
    assert ann.accept() and bob.accept() and wealth(game) == AFTER
    recorder.close()
    ticks = (tick for path in find_recordings(tmp_path) for tick in Recording(path).ticks())
    assert BeginTrade(2, 1) in [given for tick in ticks for given in unpack_inputs(tick.inputs)]
    assert verify(tmp_path, "--world", world)[0] == 0


def test_operators_see_it_as_a_trade(world, tmp_path):
    game = game_in(world)
    assert bargain(game)[1].accept()
    backup(game.server.store.database, tmp_path / "game.db")

    def run(*words):
        return CliRunner().invoke(app, [*words, "--db", file_url(tmp_path / "game.db")]).output

    assert "2030-01-01 12:00 UTC, room, with bob: gave 1 sword, 3 berry; got 30 gold" in run("admin", "show", "ann")
    assert "with ann: gave 30 gold; got 1 sword, 3 berry" in run("admin", "show", "bob")
    report = json.loads(run("audit", "--json"))
    assert (report["trades"], report["items"]["sword"]["created"], report["gold"]["destroyed"]) == (1, 1, 0)


def test_only_the_latest_trades_are_kept(world):
    game = game_in(world)
    game.players[0]["trades:"] = TRADES_KEPT - 1
    for _ in range(2):
        ann, bob = game.players
        begin(ann, bob)
        assert bob.offer_gold(1) and bob.accept() and ann.accept()
    assert [*game.server.store.ledger.contents(trades_of(1)).variables] == ["trades:0", "trades:1"]


def test_a_trade_is_still_counted_when_its_traders_are_deleted(world):
    game = game_in(world)
    store, (ann, bob) = game.server.store, bargain(game)
    assert bob.accept()
    begin(ann, bob)
    assert bob.offer_gold(1) and bob.accept() and ann.accept()
    for account in 1, 2:
        store.accounts.delete(account)
        assert (store.audit().trades, game.audit()) == (2, [])
