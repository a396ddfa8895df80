from concurrent.futures import ThreadPoolExecutor

import pytest

from gridhold_server.model.ledger import (
    Entry,
    GoldMoved,
    Located,
    Whereabouts,
    bag_of,
)
from gridhold_server.store import Lease, LeaseLost, LedgerConflict, StoreUnavailable, leases
from gridhold_shared.errors import GridholdError
from tests.store.marks import on_postgres, on_sqlite


@pytest.fixture
def spare(store, connect):
    spare = connect(serving=True)
    spare.leases.join("ws://spare", "content")
    return spare


def owns(store, zone="town"):
    lease = store.leases.renew([zone], {}, False).get(zone)
    return bool(lease and lease.mine)


def seconds_until_taken(spare, wait):
    for seconds in range(2, 30, 2):
        wait(2)
        if owns(spare):
            return seconds
    return None


def test_an_owner_keeps_its_epochs_through_any_silence_if_nobody_takes_them(store, commit, wait, ann):
    before = store.leases.renew([], {}, False)
    wait(3600)
    commit(GoldMoved(1, None, bag_of(ann)))
    assert store.leases.renew(["town"], {}, False) == before
    assert len({before["town"].epoch, before["field"].epoch, store.leases.next_epoch()}) == 3


@on_sqlite
def test_a_restarted_server_takes_every_zone_at_once_and_numbers_its_commits_afresh(store, commit, connect, ann):
    commit(GoldMoved(1, None, bag_of(ann)))
    store.close()
    again = connect(serving=True)
    again.leases.join("ws://again", "other content")
    assert again.leases.renew(["town"], {}, False)["town"].epoch > max(store.leases.epochs.values())
    again.ledger.commit(1, [Entry("town", (GoldMoved(1, None, bag_of(ann)),))])
    assert again.ledger.load(ann).bag.gold == 2


@on_sqlite
def test_epochs_stop_at_their_limit(store, monkeypatch):
    monkeypatch.setattr(leases, "MAX_EPOCH", store.leases.next_epoch())
    with pytest.raises(GridholdError, match="used all"):
        store.leases.next_epoch()


@on_postgres
def test_a_spare_sees_a_live_owner_and_leaves_it_alone(store, spare, wait):
    for _ in range(8):
        wait(2)
        epoch = store.leases.renew([], {"town": 3}, True)["town"].epoch
        assert spare.leases.renew(["town"], {}, False)["town"] == Lease("town", False, epoch, "ws://first", True, 3)


@on_postgres
def test_a_silent_owner_is_replaced_within_ten_seconds_and_can_write_nothing_more(store, spare, commit, wait, ann):
    assert seconds_until_taken(spare, wait) == 8
    with pytest.raises(LeaseLost):
        commit(GoldMoved(1, None, bag_of(ann)))
    assert not owns(store)
    commit(GoldMoved(2, None, bag_of(ann)), zone="field")
    assert store.ledger.load(ann).bag.gold == 2


@on_postgres
@pytest.mark.parametrize("mid_message", [False, True])
def test_an_owner_paused_inside_a_transaction_is_replaced_too(store, spare, monkeypatch, mid_message):
    with pytest.raises(StoreUnavailable), store.database.write() as paused:
        store.leases.hold(paused, ["town"], store.leases.epochs)
        if mid_message:  # here none of PostgreSQL's own timeouts apply
            wire = paused.connection.driver_connection.pgconn
            wire.enter_pipeline_mode()
            wire.send_query_params(b"SELECT 1", None)
            wire.send_flush_request()
            wire.flush()
        for limit in ("LEASE_SECONDS", "GRACE_SECONDS", "STALL_SECONDS"):
            monkeypatch.setattr(leases, limit, 0.0)
        assert owns(spare)


@on_postgres
def test_a_takeover_waits_for_a_commit_that_is_under_way(store, spare, connect, wait):
    for _ in range(3):
        wait(2)
        assert not owns(spare)
    wait(2)
    observer = connect()
    with ThreadPoolExecutor(1) as pool, store.database.write() as committing:
        store.leases.hold(committing, ["town"], store.leases.epochs)
        takeover = pool.submit(owns, spare)
        with observer.database.read() as connection:
            while not connection.exec_driver_sql("SELECT count(*) FROM pg_locks WHERE NOT granted").scalar():
                assert not takeover.done()
    assert takeover.result()


@on_postgres
def test_after_an_outage_a_spare_gives_the_owner_time_to_renew(store, spare, wait):
    wait(60)
    assert not owns(spare)
    wait(2)
    assert not owns(spare)
    assert owns(store)


@on_postgres
def test_released_zones_are_taken_at_once_and_by_one_process_only(store, spare, connect):
    rival = connect(serving=True)
    rival.leases.join("ws://rival", "content")
    store.leases.release()
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(owns, [spare, rival])) == [False, True]


@on_postgres
def test_a_zone_lost_and_taken_back_refuses_a_retry_from_before(store, spare, wait, ann, monkeypatch):
    entries = [Entry("town", (GoldMoved(1, None, bag_of(ann)),))]
    with monkeypatch.context() as patch, pytest.raises(StoreUnavailable):
        patch.setattr(store.database, "write", unavailable)
        store.ledger.commit(1, entries)
    seconds_until_taken(spare, wait)
    spare.leases.release()
    assert [owns(store), owns(store)] == [False, True]
    with pytest.raises(LeaseLost):
        store.ledger.commit(1, entries)


def unavailable():
    raise StoreUnavailable("down")


@on_postgres
def test_after_a_portal_only_the_new_zones_owner_saves_the_character(store, spare, commit, ann):
    assert owns(spare, "cave")
    commit(Located(ann, Whereabouts("cave", 1, 1, 9, 9)))
    with pytest.raises(LedgerConflict, match="another process"):
        commit(Located(ann, Whereabouts("town", 5, 5, 9, 9)))
    spare.ledger.commit(1, [Entry("cave", (GoldMoved(1, None, bag_of(ann)),))])
    assert store.ledger.load(ann).whereabouts.zone == "cave"


@on_postgres
def test_different_content_cannot_join_live_processes_nor_come_back_to_them(store, connect, wait):
    updated = connect(serving=True)
    with pytest.raises(GridholdError, match=r"ws://first .* different content"):
        updated.leases.join("ws://updated", "new content")
    wait(8)
    updated.leases.join("ws://updated", "new content")
    seconds_until_taken(updated, wait)
    assert owns(updated, "field")
    with pytest.raises(GridholdError, match=r"ws://updated .* different content"):
        owns(store)
    store.leases.set_content("new content")
    assert not owns(store)
