import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

from gridhold_server.model.ledger import (
    GoldMoved,
    Located,
    Whereabouts,
    bag_of,
)
from gridhold_server.store import Denied, known_addresses
from gridhold_server.store.tables import accounts
from gridhold_server.store.tokens import DAY_SECONDS


def refusal(call, *arguments):
    with pytest.raises(Denied) as caught:
        call(*arguments)
    return caught.value.code


def test_a_guest_gets_a_free_variant_of_an_empty_or_taken_name(store, ann):
    store.accounts.register("Sixteen_letters_", "hash")
    wishes = ["", " ", "ANN", "cat", "Cat", "Sixteen_letters_"]
    names = [store.accounts.create_guest(wish)[0].name for wish in wishes]
    assert names == ["Guest3", "Guest4", "ANN5", "cat", "Cat7", "Sixteen_letters8"]


def test_an_account_takes_a_guests_name_and_the_guest_plays_on(store):
    guest, token = store.accounts.create_guest("Cat")
    assert store.accounts.register("cat", "hash")[0].name == "cat"
    assert store.accounts.resume(token)[0].name == "Cat1"
    assert store.bulletins.poll()[0].fields == {"id": guest.id, "change": "renamed"}


def test_names_that_break_the_rules_are_refused_and_never_found(store):
    for name in ["x", "a b", "nul\0", "\ud800\ud800", "'; DROP TABLE accounts; --"]:
        assert refusal(store.accounts.register, name, "hash") == refusal(store.accounts.create_guest, name) == "denied"
        assert store.accounts.find(name) is store.accounts.password_hash(name) is None


def test_fifty_racing_spellings_of_a_name_make_one_account(store, connect):
    spellings = ["Éowyn한", "éOWYN한", unicodedata.normalize("NFD", "ÉOWYN한"), "Éｏｗｙｎ한", " éowyn한 "]

    def register_ten_times(other, name):
        for _ in range(10):
            try:
                yield other.accounts.register(name, "hash")[0].id
            except Denied:
                yield other.accounts.login(name, "hash")[0].id

    with ThreadPoolExecutor(5) as pool:
        ids = pool.map(list, [register_ten_times(connect(), name) for name in spellings])
    assert [each for ten in ids for each in ten] == [1] * 50
    assert len(store.accounts.list()) == 1


def test_a_guest_who_registers_keeps_their_character(store, commit, ann):
    guest, old_token = store.accounts.create_guest("Cat")
    commit(GoldMoved(7, None, bag_of(guest.id)))
    assert refusal(store.accounts.upgrade, guest.id, "ann", "hash") == "denied"
    account, _ = store.accounts.upgrade(guest.id, "CAT", "hash")
    assert (account.id, account.name, account.guest) == (guest.id, "CAT", False)
    assert store.ledger.load(account.id).bag.gold == 7
    assert refusal(store.accounts.resume, old_token) == "expired"
    assert refusal(store.accounts.upgrade, guest.id, "Other", "another hash") == "denied"


def test_a_login_ends_older_tokens_and_tickets(store, ann):
    _, first = store.accounts.login("ann", store.accounts.password_hash("ANN"))
    ticket = store.accounts.issue_ticket(ann, first)
    account, second = store.accounts.login("ann", "hash-of-ann")
    assert store.accounts.resume(second) == (account, second)
    assert {refusal(store.accounts.resume, secret) for secret in (first, ticket, "", "\0\ud800")} == {"expired"}


def test_a_password_that_was_reset_while_it_was_being_checked_is_refused(store, ann):
    _, token = store.accounts.login("ann", "hash-of-ann")
    store.accounts.set_password(ann, "new hash")
    assert refusal(store.accounts.login, "ann", "hash-of-ann") == "denied"
    assert refusal(store.accounts.resume, token) == refusal(store.accounts.issue_ticket, ann, token) == "expired"


def test_a_ticket_works_once_and_not_for_long(store, ann, wait):
    ticket = store.accounts.issue_ticket(ann, store.accounts.login("ann", "hash-of-ann")[1])
    account, token = store.accounts.resume(ticket)
    assert refusal(store.accounts.resume, ticket) == "expired"
    assert store.accounts.resume(token) == (account, token)
    ticket = store.accounts.issue_ticket(ann, token)
    wait(61)
    assert refusal(store.accounts.resume, ticket) == "expired"


def test_after_a_ticket_the_old_token_lasts_until_the_new_one_is_used(store):
    guest, old = store.accounts.create_guest("")
    store.accounts.resume(store.accounts.issue_ticket(guest.id, old))  # whose reply never arrives
    assert store.accounts.resume(old) == (guest, old)
    _, new = store.accounts.resume(store.accounts.issue_ticket(guest.id, old))
    store.accounts.resume(new)
    assert refusal(store.accounts.resume, old) == "expired"


def test_a_token_expires_after_thirty_days_without_play(store, commit, clock):
    account, token = store.accounts.register("Ann", "hash")
    clock.seconds += 29 * DAY_SECONDS
    commit(Located(account.id, Whereabouts("town", 1, 1, 5, 5)))
    clock.seconds += 29 * DAY_SECONDS
    assert store.accounts.resume(token)[0] == account
    clock.seconds += 31 * DAY_SECONDS
    assert refusal(store.accounts.resume, token) == "expired"


def test_tokens_and_tickets_are_not_stored(store):
    guest, token = store.accounts.create_guest("")
    ticket = store.accounts.issue_ticket(guest.id, token)
    with store.database.read() as connection:
        stored = str(tuple(connection.execute(accounts.select()).one()))
    assert guest.name in stored and token not in stored and ticket not in stored


def test_an_account_knows_its_latest_addresses_in_every_process_without_storing_them(store, connect, ann, monkeypatch):
    monkeypatch.setattr(known_addresses, "token_hex", lambda _: "salt")  # so no two marks meet by chance
    addresses = [f"203.0.113.{number}" for number in range(12)]
    for address in addresses + addresses[-1:] * 9:
        store.accounts.login("ann", "hash-of-ann", address)
    store.accounts.set_password(ann, "new hash")
    other = connect().accounts
    assert [address for address in addresses if other.has_logged_in_from("ANN", address)] == addresses[-8:]
    assert not other.has_logged_in_from("nobody", addresses[-1])
    with store.database.read() as connection:
        assert "203.0" not in str(tuple(connection.execute(accounts.select()).one()))


def test_a_local_character_is_kept_but_opens_no_door(store, ann, clock):
    me, _ = store.accounts.local("Me")
    clock.seconds += 999 * DAY_SECONDS
    store.accounts.expire_guests([])
    assert store.accounts.local("ME")[0] == me
    assert not me.admin and not me.guest and store.accounts.password_hash("me") is None
    assert refusal(store.accounts.login, "me", None) == "denied"
    assert refusal(store.accounts.register, "me", "hash") == "denied"
    assert refusal(store.accounts.upgrade, me.id, "me", "hash") == "denied"
    assert refusal(store.accounts.set_password, me.id, "hash") == "denied"
    assert refusal(store.accounts.local, "Ann") == "denied"


def test_a_ban_closes_every_way_in_until_it_is_lifted(store, ann):
    guest, token = store.accounts.create_guest("")
    ticket = store.accounts.issue_ticket(ann, store.accounts.login("ann", "hash-of-ann")[1])
    store.accounts.ban(ann)
    store.accounts.ban(guest.id)
    assert refusal(store.accounts.login, "ann", "hash-of-ann") == "banned"
    assert refusal(store.accounts.resume, ticket) == "banned"
    assert refusal(store.accounts.resume, token) == "banned"
    assert refusal(store.accounts.upgrade, guest.id, "Fresh", "hash") == "banned"
    store.accounts.unban(guest.id)
    assert store.accounts.resume(token)[0] == guest
