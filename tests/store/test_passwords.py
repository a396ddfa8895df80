import unicodedata

from argon2 import PasswordHasher

from gridhold_server.store import hash_password, verify_password


def test_only_the_right_password_verifies_however_the_keyboard_composed_it():
    stored = hash_password("비밀번호 café")
    assert stored.startswith("$argon2id$") and ",p=1$" in stored
    assert verify_password(stored, unicodedata.normalize("NFD", "비밀번호 café"))
    assert not verify_password(stored, "비밀번호 cafe\ud800")
    assert not verify_password("not a hash", "비밀번호 café")


def test_an_unknown_name_costs_a_hash_too(monkeypatch):
    hashed = []
    monkeypatch.setattr(PasswordHasher, "hash", lambda _, password: hashed.append(password))
    assert not verify_password(None, "anything")
    assert hashed == [b"anything"]
