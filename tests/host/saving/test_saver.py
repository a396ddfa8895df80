from gridhold_server.host.saving import saver
from gridhold_server.store import open_store
from gridhold_server.store.location import file_url
from gridhold_server.testing.virtual import storage
from gridhold_shared.messages import Belongings
from gridhold_shared.requests import Drop, Interact


def test_a_gain_is_not_shown_until_it_is_committed_but_steps_do_not_wait(rig):
    client = rig.join()
    rig.worker.stalled = True
    client.command("gift")
    client.step("E")
    assert (client.bag, client.notices, client.mirror.me.cell) == ([], [], (3, 1))
    rig.worker.stalled = False
    rig.run()
    assert (client.bag, rig.saved(client).bag.gold) == (["potion"], 5)


def test_a_crash_loses_only_what_was_never_shown(rig):
    client = rig.join()
    client.command("gift")
    rig.worker.stalled = True
    client.command("gift")
    rig.start()
    assert rig.join(mode="resume", token=client.token).bag == client.bag == ["potion"]


def test_a_position_is_at_most_five_seconds_old(rig):
    client = rig.join()
    client.step("E")
    rig.run(4.5)
    assert rig.saved(client).whereabouts.x == 3


def test_both_sides_of_a_hand_over_survive_a_crash_together(rig):
    giver, taker = rig.join(), rig.join()
    giver.command("gift")
    giver.do(Drop, uid=giver.mirror.belongings.bag[0].uid)
    rig.worker.stalled = True
    taker.do(Interact, id=taker.sees("potion")[0].id)
    rig.start()
    giver, taker = (rig.join(mode="resume", token=client.token) for client in (giver, taker))
    assert (giver.bag, taker.bag, len(taker.sees("potion"))) == ([], [], 1)
    taker.do(Interact, id=taker.sees("potion")[0].id)
    assert (taker.bag, rig.store.audit().faults) == (["potion"], [])


def test_a_failing_database_pauses_transfers_visibly_and_loses_nothing(rig):
    client = rig.join()
    client.command("gift")
    rig.flaky.failing = True
    client.command("gift", seconds=2)
    client.do(Drop, uid=client.mirror.belongings.bag[0].uid)
    assert [text[:16] for text in client.notices[-2:]] == ["Saving is paused"] * 2
    rig.flaky.failing = False
    rig.run(1)
    assert "Saving has resumed." in client.notices
    assert (client.bag, rig.saved(client).bag.gold) == (["potion", "potion"], 10)


def test_a_slow_database_pauses_transfers_too(rig):
    client = rig.join()
    rig.worker.stalled = True
    client.command("gift", seconds=3)
    assert rig.zone().store_paused


def test_messages_held_for_a_commit_have_a_limit_and_the_newest_belongings_survive_it(rig):
    client = rig.admin()
    rig.worker.stalled = True
    for _ in range(30):
        client.command("gift", seconds=0.05)
    assert len(rig.game.saver.held[client.wire.session.presence.id]) == saver.MAX_HELD_MESSAGES
    rig.worker.stalled = False
    rig.run()
    assert client.of(Belongings)[-1].gold == 150


def test_a_process_that_has_lost_its_zone_writes_nothing_and_starts_over(rig):
    client = rig.join()
    rig.store.leases.epochs = {"room": -1, "cellar": -1}
    client.command("gift", seconds=0.25)
    assert (client.goodbye.code, client.bag) == ("shutdown", [])
    rig.run_until(lambda: rig.game.cluster.ready)
    assert rig.join(mode="resume", token=client.token).bag == []


def test_stopping_saves_everyone(rig):
    client = rig.join()
    client.step("E")
    rig.game.stop()
    rig.run_until(lambda: rig.game.is_saved, within=1)
    assert (client.goodbye.code, rig.saved(client).whereabouts.x) == ("shutdown", 3)


def test_the_backlog_for_the_database_has_a_limit(rig, monkeypatch):
    monkeypatch.setattr(saver, "MAX_BACKLOG_CHANGES", 10)
    client = rig.admin()
    rig.worker.stalled = True
    for _ in range(10):
        client.command("gift", seconds=0.05)
    assert (client.goodbye.code, client.bag, rig.game.saver.is_idle) == ("shutdown", [], True)


def test_a_process_cut_off_from_a_shared_database_sends_its_players_to_look_elsewhere(rig):
    client = rig.join()
    rig.store.shared = rig.worker.stalled = True
    rig.run(25)
    assert not client.goodbye
    rig.run(6)
    assert (client.goodbye.code, rig.game.zones.hosted) == ("shutdown", {})


def test_a_deleted_database_pauses_saving_shows_no_gain_and_is_logged_once(make_rig, monkeypatch, tmp_path, caplog):
    file = tmp_path / "game.db"
    monkeypatch.setattr(storage, "open_store", lambda _, **options: open_store(file_url(file), **options))
    client = make_rig().join()
    file.unlink()
    client.command("gift", seconds=3)
    assert (client.bag, client.rig.game.saver.paused) == ([], True)
    assert "may be lost" in client.notices[-1]
    assert ["was deleted" in record.message for record in caplog.records if record.levelname == "ERROR"] == [True]
