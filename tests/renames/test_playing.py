"""Renames in a whole game."""

import pytest

from gridhold_server.model.ledger import Condition, Fare, ground_of
from gridhold_server.sim.state.bodies import GroundItem
from gridhold_server.store.rows import from_condition
from gridhold_server.store.tables import characters
from gridhold_server.testing import Playtest
from gridhold_shared.requests import Arrange
from tests.renames.kit import assert_has_everything, outfit, write


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "world")


@pytest.fixture
def game(folder):
    return Playtest(folder)


def lying(game, zone):
    bodies = game.scenes[zone].zone.objects.by_id.values()
    return sorted((it.item.kind, it.item.count) for it in bodies if isinstance(it, GroundItem) and it.item)


def unknown(game):
    names = game.server.game.changeover.unknown_names
    game.run(ticks=2)
    game.run_until(lambda: names.found is not None)
    return {(it.sort, it.name): sum(it.counts.values()) for it in names.found}


@pytest.mark.parametrize(
    ("how", "steps"),
    [
        ("reload", [(2, [1]), (3, [1, 2])]),
        ("crash", [(2, [1]), (3, [2])]),
        ("reload", [(3, [1, 2])]),
        ("reload", [(2, [1]), (1, [2])]),
    ],
    ids=["twice", "dropping the first", "both at once", "and back"],
)
def test_everything_follows_online_and_offline(game, folder, how, steps):
    ann, bob = outfit(game, "ann"), outfit(game, "bob")
    cells, before = [ann.cell, bob.cell], game.server.store.audit()
    bob.leave()
    for age, was in steps:
        write(folder, age, was)
        getattr(game, how)()
    assert unknown(game) == {}
    bob.rejoin()
    for player, cell in zip((ann, bob), cells, strict=True):
        assert_has_everything(player, age, cell)
    assert lying(game, f"room{age}") == [(f"coin{age}", 2)] * 2
    assert game.server.store.audit().items == {f"{kind}{age}": before.items[f"{kind}1"] for kind in ("coin", "hat")}
    assert game.server.game.stats.fresh_starts == 0


def test_nothing_is_dropped_for_being_unknown_and_all_of_it_is_reported(game, folder, caplog):
    ann, bob = outfit(game, "ann"), outfit(game, "bob")
    cell = bob.cell
    bob.leave()
    write(folder, 2)
    game.reload()
    assert unknown(game).keys() == {
        ("item", "hat1"), ("item", "coin1"), ("skill", "zap1"), ("class", "mage1"), ("effect", "glow1"),
        ("monster", "dog1"), ("zone", "room1"), ("variable", "Score1"), ("goal", "errand1"),
    }  # fmt: skip
    assert "The item 'hat1' is saved (6 items), but no longer exists. If it is now 'hat2'," in caplog.text
    assert 'Score1 = "Score2"' in caplog.text
    game.run(seconds=4)  # ann plays on, in the start zone
    ann.leave()
    game.crash()
    write(folder, 2, [1])
    game.reload()
    bob.rejoin()
    assert_has_everything(bob, 2, cell)
    ann.rejoin()
    ann.walk_to((2, 1))
    game.run_until(lambda: ann.zone == "room2")
    assert_has_everything(ann, 2, ann.cell)
    assert (lying(game, "room2"), game.audit()) == ([("coin2", 2)] * 2, [])


@pytest.mark.parametrize("fault", ["stalled", "failing"])
def test_changes_in_flight_follow_through_two_reloads_in_a_row(game, folder, fault):
    ann, server = outfit(game, "ann"), game.server
    troubled = server.worker if fault == "stalled" else server.flaky
    setattr(troubled, fault, True)
    ann.command("earn")
    for age in 2, 3:
        write(folder, age, [age - 1])
        game.reload()
    game.run(seconds=1)
    setattr(troubled, fault, False)
    game.run(seconds=3)
    assert (ann.zone, ann.bag["coin3"], ann["Score3"]) == ("room3", 6, 5)
    assert (game.audit(), unknown(game), server.game.stats.fresh_starts) == ([], {}, 0)


@pytest.mark.parametrize(("how", "ticks"), [("crash", 1), ("crash", 3), *(("start over", it) for it in range(1, 4))])
def test_a_crash_at_any_moment_of_a_reload_loses_nothing(game, folder, ticks, how):
    ann = outfit(game, "ann")
    cell = ann.cell
    write(folder, 2, [1])
    game.server.game.reload_wanted()
    game.run(ticks=ticks)
    if how == "crash":
        game.crash()
    else:
        game.server.game.start_over("of a test")
        game.run(seconds=1)
        ann.rejoin()
    assert_has_everything(ann, 2, cell)
    assert game.audit() == []


def test_players_may_come_go_and_cross_during_it(game, folder):
    ann, bob, cat = outfit(game, "ann"), game.join("bob"), game.join("cat")
    cat.leave()
    bob.step("E")
    write(folder, 2, [1])
    game.server.game.reload_wanted()
    ann.leave()
    cat.rejoin()
    game.run(seconds=1)
    assert {it.account.name for it in game.server.game.presences.by_id.values() if it.zone} == {"bob", "cat"}
    assert len(game.server.game.presences.by_id) == 2
    assert bob.zone == "room2" or bob.cell == (2, 1)


def test_the_variables_of_zones_and_the_world_follow_and_a_claim_stays_won(game, folder):
    ann, bob = outfit(game, "ann"), outfit(game, "bob")
    ann.command("shared")
    game.run(seconds=0.5)
    write(folder, 2, [1])
    game.reload()
    bob.command("shared")
    game.run(seconds=0.5)
    assert (ann.notices.count("1 10 True"), bob.notices[-1], unknown(game)) == (1, "2 20 False", {})


def test_a_server_can_stop_during_it(game, folder):
    outfit(game, "ann")
    write(folder, 2, [1])
    game.server.game.reload_wanted()
    game.run(ticks=2)
    game.server.game.stop()
    game.run_until(lambda: game.server.game.is_saved, within=1)


def test_loot_stays_where_it_fell(game, folder):
    ann = outfit(game, "ann")
    ann.command("rat")
    rat = ann.scene["rat"]
    cell = rat.cell
    ann.hit(rat, 5)
    write(folder, 2, [1])
    game.reload()
    assert lying(game, "room2") == [("coin2", 2), ("hat2", 1)]
    ann.teleport(cell)
    assert ann.interact("hat2")
    game.run(seconds=25)
    assert (ann.bag["hat2"], game.audit()) == (3, [])
    assert [it.kind for it in game.server.store.ledger.contents(ground_of("room2")).items] == ["coin2"]


def test_a_reload_with_the_same_renames_leaves_the_zones_running(game, folder):
    ann = outfit(game, "ann")
    write(folder, 2, [1])
    game.reload()
    ann.command("rat")
    game.reload()
    assert len(ann.scene.monsters("rat")) == 1


def test_a_variable_under_both_names_keeps_both_and_is_reported(game, folder):
    ann = outfit(game, "ann")
    ann["Score2"] = 9
    write(folder, 2, [1])
    game.reload()
    assert (ann["Score1"], ann["Score2"], unknown(game)) == (4, 9, {("variable", "Score1"): 1})


def test_an_unknown_fare_is_given_back_and_an_unknown_hotkey_is_kept(game, folder):
    ann = outfit(game, "ann")
    assert ann.send(Arrange, hotkeys=["item:coin1"])
    ann.leave()
    game.run(ticks=2)
    with game.server.store.database.write() as connection:
        connection.execute(
            characters.update().values(condition=from_condition(Condition(fares=(Fare(0, (("hat1", 2),)),))))
        )
    write(folder, 2)
    game.reload()
    ann.rejoin()
    write(folder, 2, [1])
    game.reload()
    assert (ann.bag["hat2"], ann["bar:"].split(), game.audit()) == (4, ["item:coin2"], [])
