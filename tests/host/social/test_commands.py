import pytest

from gridhold_server.store import hash_password
from gridhold_shared.messages import Gizmos
from gridhold_shared.requests import Inspect


@pytest.mark.parametrize("line", ["teleport 9 2", "spawn brawler", "kick boss", "mute boss", "announce hi", "reload"])
def test_admin_commands_are_refused_to_others(rig, line):
    admin, guest = rig.admin(), rig.join()
    guest.command(line)
    assert guest.notices == [f"/{line.split()[0]} is for admins."]
    assert (guest.mirror.me.cell != (9, 2), guest.sees("brawler"), admin.goodbye, admin.notices) == (True, [], None, [])


def test_an_admin_teleports_spawns_and_announces(rig):
    admin, guest = rig.admin(), rig.join()
    for line in ("teleport 9 2", "spawn critter 3", "announce Back in five"):
        admin.command(line, seconds=0.15)
    assert (admin.mirror.me.cell, len(guest.sees("critter")), guest.notices) == ((9, 2), 3, ["Back in five"])


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("spawn brawlr", "Did you mean 'brawler'?"),
        ("spawn brawler 9999", "1 to 50"),
        ("teleport 0 0", "not floor"),
        ("teleport moon", "cellar, room"),
        ("teleport cellar strat", "no start 'strat'. Did you mean 'start'?"),
        ("teleport room start now", "no start 'start now'"),
        ("reload cellar", "whole world"),
        ("kick", "/kick NAME"),
        ("unmute", "/unmute NAME"),
        ("kick nobody", "not online"),
        ("mute nobody", "no player named"),
        ("gfit", "Did you mean 'gift'?"),
    ],
)
def test_a_mistaken_command_is_explained(rig, line, said):
    admin = rig.admin()
    admin.command(line)
    assert said in admin.notices[-1]


def test_help_lists_only_what_the_player_may_use(rig):
    guest = rig.join()
    guest.command("help")
    listed = {text.split()[0] for text in guest.notices}
    assert listed >= {"/gift", "/help", "/party", "/who"} and listed.isdisjoint({"/kick", "/teleport"})


def test_a_kicked_player_is_told_why_and_their_body_goes(rig):
    admin, guest = rig.admin(), rig.join("mina")
    admin.command("kick MINA be nice")
    assert (guest.goodbye.code, "be nice" in guest.goodbye.reason, admin.sees("mina")) == ("kicked", True, [])


def test_a_mute_outlasts_a_reconnection_until_it_is_lifted(rig):
    admin, guest = rig.admin(), rig.join("mina")
    admin.command("mute mina", seconds=1)
    guest.chat("one")
    guest = rig.join(mode="resume", token=guest.token)
    guest.chat("two")
    admin.command("unmute mina", seconds=1)
    guest.chat("three")
    assert admin.lines == [("nearby", "mina", "three")]


def test_gizmos_go_only_to_an_admin_who_asked(rig):
    admin, guest = rig.admin(), rig.join()
    admin.command("spawn brawler")
    guest.send(Inspect(on=True))
    assert (guest.of(Gizmos), admin.of(Gizmos), rig.zone().tracing) == ([], [], False)
    admin.send(Inspect(on=True, selected=admin.sees("brawler")[0].id), seconds=2)
    assert admin.mirror.gizmos.monsters[0].circles == {"attack": 1, "detect": 5}
    assert admin.mirror.gizmos.selected.waiting_at.startswith("hunter.py:")
    assert not guest.of(Gizmos)


@pytest.fixture
def member(rig):
    account, token = rig.store.accounts.register("mina", hash_password("correct horse"))
    return account.id, rig.join(mode="resume", token=token)


def test_a_role_is_granted_and_revoked_on_a_running_server(rig, member):
    account_id, client = member
    rig.store.accounts.set_admin(account_id, True)
    rig.run(1)
    client.send(Inspect(on=True))
    assert client.of(Gizmos)
    rig.store.accounts.set_admin(account_id, False)
    rig.run(1)
    client.heard.clear()
    rig.run(1)
    assert (client.mirror.welcome.admin, client.of(Gizmos)) == (False, [])


@pytest.mark.parametrize(("action", "code"), [("ban", "banned"), ("delete", "kicked")])
def test_a_ban_or_a_deletion_takes_effect_on_a_running_server(rig, member, action, code):
    account_id, client = member
    client.command("gift")
    getattr(rig.store.accounts, action)(account_id)
    client.command("gift", seconds=1)
    assert (client.goodbye.code, rig.zone().players, rig.store.audit().faults) == (code, {}, [])
    assert rig.join(mode="resume", token=client.token).goodbye


def test_a_password_reset_ends_the_session(rig, member):
    account_id, client = member
    rig.store.accounts.set_password(account_id, "another hash")
    rig.run(1)
    assert client.goodbye.code == "kicked"


def test_who_comes_before_a_worlds_own_until_it_is_switched_off(make_game, tmp_path):
    script = "from gridhold_server import command\n@command\nasync def who(player):\n    player.give_gold(1)\n"
    game = make_game({"scripts/who.py": script})
    ann = game.join("ann")
    ann.command("/who")
    assert (ann.notices[-1], ann.gold) == ("1 online: ann", 0)
    (tmp_path / "world.toml").write_text('id = "test"\nstart = "room"\nfeatures.who = false', encoding="utf-8")
    (tmp_path / "maps/room.txt").write_text("..@..", encoding="utf-8")
    (tmp_path / "maps/cellar.txt").unlink()
    game.reload()
    ann.command("/who")
    assert ann.gold == 1
