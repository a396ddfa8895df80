import logging

import pytest

from gridhold_server.host.sessions import entrance
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.net.limits import Limits
from gridhold_server.store import StoreUnavailable, known_addresses
from gridhold_shared.messages import Belongings, Scene, Welcome
from gridhold_shared.requests import Hello, Ping, Register, Step

PASSWORD = "correct horse"


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(entrance, "hash_password", lambda password: f"hash of {password}")
    monkeypatch.setattr(entrance, "verify_password", lambda hashed, password: hashed == f"hash of {password}")
    monkeypatch.setattr(known_addresses, "token_hex", lambda _: "salt")  # so no two marks meet by chance


def test_a_guest_is_welcomed_then_shown_the_scene_and_their_belongings(rig):
    client = rig.join("민아")
    assert [type(message) for message in client.heard if not isinstance(message, list)] == [Welcome, Scene, Belongings]
    assert (client.mirror.me.name, client.mirror.me.cell, client.mirror.welcome.guest) == ("민아", (2, 1), True)


def test_nobody_is_admin_for_being_first_or_on_loopback(rig):
    assert not rig.join("first", "register", password=PASSWORD).mirror.welcome.admin


@pytest.mark.parametrize("key", ["", "guess"])
def test_the_local_way_in_needs_the_key(rig, key):
    assert rig.join("boss", "local", token=key).goodbye.code == "denied"


def test_a_served_world_has_no_local_way_in(rig):
    object.__setattr__(rig.settings, "local_key", "")
    assert rig.join("boss", "local", token="").goodbye.code == "denied"


def test_the_local_player_is_still_admin_after_resuming(rig):
    assert rig.join(mode="resume", token=rig.admin().token).mirror.welcome.admin


def test_a_guest_who_registers_keeps_their_progress(rig):
    guest = rig.join("mina")
    guest.command("gift")
    guest.send(Register(name="Mina2", password=PASSWORD))
    assert (guest.mirror.welcome.guest, guest.mirror.me.name) == (False, "Mina2")
    rig.start()
    assert rig.join("MINA2", "login", password=PASSWORD).bag == ["potion"]


def test_a_failed_registration_leaves_the_guest_playing(rig):
    rig.join("taken", "register", password=PASSWORD)
    guest = rig.join("mina")
    guest.send(Register(name="Taken", password=PASSWORD))
    assert "taken" in guest.notices[-1]
    assert not guest.goodbye


def test_an_account_takes_its_name_from_a_guest_who_is_playing(rig):
    guest = rig.join("mina")
    rig.join("mina", "register", password=PASSWORD)
    rig.run(1)
    assert guest.name == guest.mirror.me.name != "mina"


def test_guests_can_be_switched_off(make_rig):
    rig = make_rig(guests=False)
    assert "no guests" in rig.join("mina").goodbye.reason
    assert rig.join("mina", "register", password=PASSWORD).mirror.me


def test_an_invite_is_needed_by_newcomers_only(make_rig):
    rig = make_rig(invite="sesame")
    assert "needs an invite" in rig.join("mina").goodbye.reason
    assert "wrong" in rig.join("mina", "register", password=PASSWORD, invite="열려라").goodbye.reason
    assert rig.join("mina", "register", password=PASSWORD, invite="sesame").mirror.me
    assert rig.join("mina", "login", password=PASSWORD).mirror.me


@pytest.mark.parametrize(("name", "password", "said"), [("a", PASSWORD, "A name"), ("mina", "short", "A password")])
def test_a_bad_name_or_password_is_explained(rig, name, password, said):
    assert said in rig.join(name, "register", password=password).goodbye.reason


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(rig):
    rig.join("mina", "register", password=PASSWORD)
    assert rig.join("mina", "login", password="wrong").goodbye == rig.join("nobody", "login", password="wrong").goodbye


def test_guessing_is_throttled_without_locking_the_owner_out(rig):
    rig.join("mina", "register", password=PASSWORD)
    for _ in range(5):
        rig.join("mina", "login", password="wrong", address="203.0.113.9")
    assert "Too many" in rig.join("MINA", "login", password=PASSWORD, address="203.0.113.9").goodbye.reason
    assert rig.join("mina", "login", password=PASSWORD, address="203.0.113.10").mirror.me
    rig.run(31)
    assert rig.join("mina", "login", password=PASSWORD, address="203.0.113.9").mirror.me


def guess_from_everywhere(rig, name):
    for number in range(55):
        rig.connect(mode="login", name=name, password="wrong", address=f"198.51.100.{number // 5}")
        rig.run(0.05)
    rig.run(0.3)


def test_guessers_at_many_addresses_cannot_lock_out_an_address_that_has_logged_in(rig):
    rig.join("mina", "register", password=PASSWORD, address="203.0.113.1")
    token = rig.join("mina", "login", password=PASSWORD, address="203.0.113.2").token
    rig.join(mode="resume", token=token, address="203.0.113.3")
    rig.join("jun", address="203.0.113.4").send(Register(name="jun", password=PASSWORD))
    rig.start()
    guess_from_everywhere(rig, "mina")
    for stranger in ("203.0.113.4", "198.51.100.10"):
        assert "Too many" in rig.join("mina", "login", password=PASSWORD, address=stranger).goodbye.reason
    for home in ("203.0.113.1", "203.0.113.2", "203.0.113.3"):
        assert rig.join("MINA", "login", password=PASSWORD, address=home).mirror.me
    guess_from_everywhere(rig, "jun")
    assert rig.join("jun", "login", password=PASSWORD, address="203.0.113.4").mirror.me


def test_an_address_that_has_logged_in_cannot_guess_without_end(rig):
    rig.join("mina", "register", password=PASSWORD, address="203.0.113.1")
    answers = [rig.join("mina", "login", password="wrong", address="203.0.113.1").goodbye.reason for _ in range(6)]
    assert "Wrong" in answers[4] and "Too many" in answers[5]


def test_logins_that_the_database_fails_are_logged_but_not_each_one(rig, monkeypatch, caplog):
    def locked(_):
        raise StoreUnavailable("the accounts are locked")

    monkeypatch.setattr(rig.store.accounts, "create_guest", locked)
    assert [rig.join().goodbye.code for _ in range(3)] == ["busy"] * 3
    assert caplog.text.count("the accounts are locked") == 1


def test_guesses_sent_together_do_not_beat_the_throttle(rig):
    rig.join("mina", "register", password=PASSWORD)
    guesses = [rig.connect(mode="login", name="mina", password=f"guess {number}") for number in range(12)]
    rig.run(1)
    assert sum("Wrong" in guess.goodbye.reason for guess in guesses) == 5


def test_one_address_cannot_make_characters_without_end(rig):
    refused = [rig.join(address="203.0.113.9").goodbye for _ in range(22)]
    assert not any(refused[:20])
    assert "Too many new characters" in refused[-1].reason


def test_a_login_storm_waits_in_a_short_queue_and_the_rest_are_told_to_retry(rig):
    rig.hasher.stalled = True
    storm = [rig.connect(mode="register", name=f"bot{number}", password=PASSWORD) for number in range(60)]
    rig.run()
    assert rig.hasher.waiting == entrance.MAX_WAITING_HASHES
    assert {client.goodbye.code for client in storm[entrance.MAX_WAITING_HASHES :]} == {"busy"}


def test_a_full_server_says_so_but_lets_a_player_back_into_their_body(make_rig):
    rig = make_rig(limits=Limits(max_players=1))
    first = rig.join("mina")
    assert rig.join("jun").goodbye.code == "full"
    assert rig.join(mode="resume", token=first.token).mirror.me


def test_an_overloaded_server_takes_nobody_new(rig):
    rig.game.overloaded = True
    assert "overloaded" in rig.join("mina").goodbye.reason


@pytest.mark.parametrize("too_soon", [Step(seq=1, direction=2), Ping(nonce=1)])
def test_anything_before_the_welcome_is_out_of_order(rig, too_soon):
    client = rig.connect()
    client.send(too_soon)
    assert "out of order" in client.goodbye.reason


@pytest.mark.parametrize("repeat", [Hello(), Step(seq=1, direction=2)])
def test_a_second_hello_or_a_repeated_seq_costs_only_its_sender(rig, repeat):
    sender, other = rig.join(), rig.join()
    sender.step("E")
    sender.send(repeat)
    assert (sender.goodbye.code, other.goodbye) == ("bad_message", None)


def test_no_password_or_token_reaches_the_log(rig, caplog):
    caplog.set_level(logging.DEBUG)
    client = rig.join("mina", "register", password=PASSWORD)
    rig.join("mina", "login", password=PASSWORD + "!")
    rig.join(mode="resume", token=client.token)
    assert "mina joined" in caplog.text
    assert PASSWORD not in caplog.text
    assert client.token not in caplog.text


def test_switching_guests_off_also_shuts_out_earlier_guests(rig):
    token = rig.join("mina").token
    object.__setattr__(rig.settings, "guests", False)
    assert "no guests" in rig.join(mode="resume", token=token).goodbye.reason


def test_one_address_cannot_fill_the_queue_of_hashes(rig):
    rig.hasher.stalled = True
    for _ in range(40):
        rig.connect(mode="login", name="mina", password=PASSWORD, address="203.0.113.9")
    other = rig.connect(mode="register", name="jun", password=PASSWORD, address="203.0.113.10")
    rig.run()
    rig.hasher.stalled = False
    rig.run()
    assert other.mirror.me


def test_a_newcomer_who_must_try_again_gets_their_token_first(rig):
    rig.game.zones.hosted[ZoneId("room")].closing = True
    client = rig.join("mina", "register", password=PASSWORD)
    assert client.goodbye.code == "busy"
    rig.run(3)
    assert rig.join(mode="resume", token=client.token).mirror.me
