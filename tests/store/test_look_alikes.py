import pytest

from gridhold_server.store import Denied
from gridhold_server.store.look_alikes import look_key, passes_for

ALIKE = [
    ("Admin", "\u0410dmin"),
    ("Admin", "\u0430DM\u0406N"),
    ("ADMIN", "\u0391D\u039c\u0399\u039d"),
    ("Admin", "Adm\u0131n"),
    ("Admin", "Adrnin"),
    ("Admin", "\u13aadmin"),
    ("Admin", "\u1d00\u1d05\u1d0d\u026a\u0274"),
    ("Arno", "\u0410RNO"),
    ("Bill", "BiII"),
    ("Bill", "Bi11"),
    ("BOB", "B0B"),
    ("Coco", "\u0421\u043e\u0441\u043e"),
    ("Zoë", "Zo\u0451"),
    ("Саша", "Ca\u0448a"),
    ("Νίκος", "N\u03af\u03bao\u03c2"),
    ("タロー", "夕口一"),
    ("\u0639\u0644\u064a", "\u0639\u0640\u0644\u06cc"),
    ("\u0e41\u0e21\u0e27", "\u0e40\u0e40\u0e21\u0e27"),
]
DIFFERENT = [
    ("Mail", "Mall"),
    ("Eli", "Ell"),
    ("José", "Jose"),
    ("Анна", "Anna"),
    ("Иван", "Ivan"),
    ("Мария", "Марта"),
    ("민아", "민어"),
    ("이이", "olol"),
    ("bot1", "bot7"),
    ("Ann_", "Ann-"),
    ("カナ", "ガナ"),
    ("कमल", "कमला"),
]


@pytest.mark.parametrize(("name", "other"), ALIKE)
def test_names_that_pass_for_each_other(name, other):
    assert passes_for(name, other) and passes_for(other, name)
    assert look_key(name) == look_key(other)


def test_honest_names_all_register(store):
    for name in [name for pair in DIFFERENT for name in pair]:
        assert store.accounts.register(name, "hash")[0].name == name


def test_no_way_in_gives_a_look_alike_of_an_accounts_name(store):
    accounts, fake = store.accounts, "\u0410dmin"
    accounts.register("Admin", "hash")
    accounts.register("Admin3", "hash")
    guest, _ = accounts.create_guest(fake)
    assert guest.name == f"{fake}4"
    for attempt in (
        lambda: accounts.register(fake, "hash"),
        lambda: accounts.upgrade(guest.id, fake, "hash"),
        lambda: accounts.local(fake),
    ):
        with pytest.raises(Denied, match="looks too much like"):
            attempt()
    assert accounts.find(fake) is None


def test_a_guest_whose_name_looks_like_a_new_accounts_is_renamed(store):
    _, token = store.accounts.create_guest("\u0410dmin")
    store.accounts.register("Adminl", "hash")
    store.accounts.register("Admin", "hash")
    assert store.accounts.resume(token)[0].name == "\u0410dmin2"


def test_the_name_that_a_guest_registers_is_guarded_and_their_old_one_is_free(store):
    store.accounts.upgrade(store.accounts.create_guest("Coco")[0].id, "Bill", "hash")
    assert [store.accounts.create_guest(name)[0].name for name in ("BiII", "C0co")] == ["BiII2", "C0co"]
