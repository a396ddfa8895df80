import pytest

from gridhold_server.model.ledger import (
    GoldMoved,
    Item,
    ItemMoved,
    Located,
    Whereabouts,
    bag_of,
)
from gridhold_server.store import Bulletin, Denied
from gridhold_server.store.audit import Balance
from gridhold_server.store.tokens import DAY_SECONDS


def test_a_running_server_hears_of_each_change_by_an_operator(store, connect, ann):
    operator = connect().accounts
    assert not store.accounts.get(ann).admin
    operator.set_admin(ann, True)
    operator.set_muted(ann, True)
    assert store.accounts.get(ann).admin and store.accounts.get(ann).muted
    operator.set_password(ann, "new")
    operator.ban(ann)
    operator.delete(ann)
    changes = ["role", "muted", "password", "banned", "deleted"]
    assert store.bulletins.poll() == [Bulletin("account", {"id": ann, "change": change}) for change in changes]
    assert store.accounts.get(ann) is None


def test_a_guest_cannot_be_made_an_admin(store):
    guest, _ = store.accounts.create_guest("Owner")
    with pytest.raises(Denied, match="registered account"):
        store.accounts.set_admin(guest.id, True)


def test_a_deleted_accounts_name_is_free_but_its_id_is_not(store, ann):
    store.accounts.delete(ann)
    assert store.accounts.register("Ann", "hash")[0].id > ann
    with pytest.raises(Denied):
        store.ledger.load(ann)


def test_only_guests_unseen_for_a_week_expire_and_what_they_held_is_destroyed(store, commit, clock, ann):
    gone, online, elsewhere = (store.accounts.create_guest("")[0].id for _ in range(3))
    commit(ItemMoved(Item(1, "sword"), None, bag_of(gone)), GoldMoved(9, None, bag_of(gone)))
    clock.seconds += 6 * DAY_SECONDS
    commit(Located(elsewhere, Whereabouts("town", 1, 1, 5, 5)))
    assert store.accounts.expire_guests([]) == 0
    clock.seconds += 2 * DAY_SECONDS
    assert store.accounts.expire_guests([online]) == 1
    assert [listing.account.id for listing in store.accounts.list()] == [ann, online, elsewhere]
    assert (store.audit().gold, store.audit().items) == (Balance(0, 0, 9, 9), {"sword": Balance(0, 0, 1, 1)})
