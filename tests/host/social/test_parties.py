import pytest

from gridhold_server.host.saving.bulletins import Bulletins
from gridhold_server.host.sessions.entrance import MAX_WAITING_STORE_JOBS
from gridhold_shared import requests
from gridhold_shared.messages import Party
from tests.host.rig import FILES


def world_with(text):
    return {"world.toml": FILES["world.toml"] + text}


@pytest.fixture
def game(make_game):
    return make_game()


def three(game):
    return [game.join(name) for name in ("ann", "bob", "cat")]


def test_an_invitation_is_accepted_or_declined_and_only_once(game):
    ann, bob, cat = three(game)
    ann.command("/party invite BOB")
    ann.command("/party invite cat")
    assert bob.invitations == ["ann invites you to a party."] and bob.panel is None and ann.party == []
    bob.command("/party accept")
    cat.command("/party decline")
    cat.command("/party accept")
    assert ann.party == bob.party == ["ann", "bob"] and cat.party == cat.invitations == bob.invitations == []
    assert ann.notices[-2:] == ["bob has joined the party.", "cat has declined."]


def test_invitations_lapse_and_are_limited(game):
    ann, bob, _ = three(game)
    for _ in range(4):
        ann.command("/party invite bob")
    assert len(bob.invitations) == 1 and "too often" in ann.notices[-1]
    game.run(seconds=61)
    assert bob.invitations == []
    bob.command("/party accept")
    assert bob.party == []


def test_only_the_leader_invites_and_kicks_and_the_lead_passes_on(game):
    ann, bob, cat = three(game)
    ann.form_party(bob, cat)
    bob.command("/party kick cat")
    assert bob.notices[-1] == "Only the leader can do that."
    ann.command("/party leave")
    assert cat.notices[-2:] == ["ann has left the party.", "bob now leads the party."]
    bob.command("/party kick cat")
    assert bob.party == cat.party == [] and bob.notices[-1] == "Your party has ended."


def test_a_member_takes_the_lead_once_the_leader_has_been_away(game):
    ann, bob, _ = three(game)
    ann.form_party(bob)
    ann.leave()
    bob.command("/party lead")
    assert "away for a minute" in bob.notices[-1]
    game.run(seconds=62)
    bob.command("/party lead")
    assert bob.notices[-1] == "bob now leads the party."


def test_invitations_that_wait_cannot_overfill_a_party(make_game):
    ann, bob, cat = three(make_game(world_with("[party]\nsize = 2")))
    for name in ("bob", "cat"):
        ann.command(f"/party invite {name}")
    for player in (bob, cat):
        player.command("/party accept")
    assert ann.party == ["ann", "bob"] and cat.notices[-1] == "The party is full."


def test_the_zone_knows_a_party_after_a_logout_a_reload_a_crash_and_a_portal(make_game):
    script = """
        from gridhold_server import command

        @command
        async def count(player):
            player["with"] = " ".join([member.name for member in player.party] + [str(player.guild)])
    """
    game = make_game({"scripts/count.py": script})
    ann, bob, cat = three(game)
    ann.form_party(bob)
    ann.form_guild("Owls")
    for upset in (ann.rejoin, game.reload, game.crash):
        upset()
        ann.command("/count")
        assert ann["with"] == "ann bob Owls"
    ann.walk_to((1, 1))
    for player in (ann, cat):
        player.command("/count")
    assert (ann.zone, ann["with"], cat["with"]) == ("cellar", "ann Owls", "None")


def test_members_are_told_of_each_other_in_other_zones_and_only_of_changes(rig):
    ann, bob = rig.join("ann"), rig.join("bob")
    ann.command("party invite bob")
    bob.do(requests.Press, panel=next(iter(bob.mirror.invitations)), action="accept")
    ann.step("W")
    rig.zone("cellar").players[1].actor.hp = 7
    rig.run(0.3)
    leader = bob.mirror.party[0]
    assert (leader.name, leader.leader, leader.zone_title, leader.hp) == ("ann", True, "Cellar", 7)
    told = len(bob.of(Party))
    rig.run(5)
    assert len(bob.of(Party)) == told
    ann.wire.hang_up()
    rig.run(2.5)
    assert [member.online for member in bob.mirror.party] == [False, True]


def test_membership_does_not_depend_on_bulletins(game, monkeypatch):
    ann, bob, _ = three(game)
    ann.form_party(bob)
    ann.form_guild("Owls", bob)
    monkeypatch.setattr(Bulletins, "tick", lambda _: None)
    game.server.store.groups.leave(1, "party")
    game.server.store.groups.rename_guild("owls", "Larks")
    game.run(seconds=5.2)
    assert "Your party has ended." in bob.notices and bob.guild == "Larks"


def test_party_chat_reaches_only_members(game):
    ann, bob, cat = three(game)
    ann.form_party(bob)
    ann.command("/p left!")
    cat.command("/p and me?")
    assert ann.heard == bob.heard == [("party", "ann", "left!")] and cat.heard == []
    assert cat.notices[-1] == "You are not in a party."


def test_a_party_is_run_with_buttons_alone_even_if_the_world_has_taken_the_commands(make_game):
    script = "from gridhold_server import command\n" + "".join(
        f"@command\nasync def {name}(player):\n    player['own'] += 1\n" for name in ("party", "p")
    )
    ann, bob, _ = three(make_game({"scripts/own.py": script}))
    ann.command("/party invite bob")
    assert ann["own"] == 1 and bob.invitations == []
    assert ann.open("player", "bob")
    assert [it.text for it in ann.panel.choices] == ["Whisper", "Invite to the party", "Trade", "Ignore", "Close"]
    assert ann.press("Invite to the party") and ann.panel is None
    bob.command("//party accept")
    ann.open("party")
    ann.command(ann.panel.choices[2].chat + "hello")
    assert bob.heard == [("party", "ann", "hello")]
    assert ann.press("bob: Room") and ann.press("Make party leader")
    assert [it.text for it in ann.panel.choices] == ["ann: Room", "bob (leader): Room", "Chat", "Leave"]


def test_a_hosts_screen_lies_over_a_dialogue_and_takes_only_its_own_answers(make_game):
    script = """
        from gridhold_server import command

        @command
        async def talk(player):
            player["said"] = await player.ask("Well?", "Yes", "No")
    """
    game = make_game({"scripts/talk.py": script})
    ann = game.join("ann")
    ann.command("/talk")
    ann.open("party")
    number = ann.panel.number
    assert not ann.send(requests.Press, panel=number, action="leave")
    assert ann.press(None) and ann.press("Yes") and ann["said"] == "Yes"
    assert not ann.send(requests.Press, panel=number, action="invite") and ann.panel is None


def test_a_reload_switches_features_off_and_on_and_loses_no_membership(rig):
    ann, bob = rig.join("ann"), rig.join("bob")
    ann.command("guild create Owls")
    ann.command("party invite bob")
    bob.command("party accept")
    names = ("party", "guild", "ignore", "who", "player_menu")
    rig.reload(world_with("[features]\n" + "".join(f"{name} = false\n" for name in names)))
    assert (ann.mirror.party, ann.mirror.guild, ann.mirror.scene.screens, rig.zone().players[1].party) == (
        [],
        None,
        [],
        0,
    )
    for name in names[:4]:
        ann.command(name, 1)
        assert ann.notices[-1].startswith(f"There is no command /{name}.")
    ann.do(requests.Open, screen="party")
    assert ann.mirror.panel is None
    rig.reload({})
    assert (len(ann.mirror.party), ann.mirror.guild) == (2, "Owls")


def test_an_invitation_waits_through_a_new_connection_but_no_longer_for_it(game):
    ann, bob, _ = three(game)
    ann.command("/party invite bob")
    bob.leave()
    game.run(30)
    bob.rejoin()
    game.run(2)
    assert bob.invitations == ["ann invites you to a party."]
    game.run(29)
    assert bob.invitations == []


def test_screens_and_changes_cannot_fill_the_stores_queue_and_keep_logins_out(rig):
    clients = [rig.join(f"guest{number}") for number in range(8)]
    rig.worker.stalled = True
    for client in clients:
        for seq in range(1, 21):
            client.wire.send(requests.Open(seq=seq, screen="guild"))
        for _ in range(6):
            client.wire.send(requests.Command(text="party leave"))
    rig.run(0.2)
    assert rig.worker.waiting < MAX_WAITING_STORE_JOBS * 0.6
    assert "The server is overloaded. Try again later." in clients[-1].notices


def test_an_acceptance_that_is_refused_does_not_use_up_the_invitation(game):
    ann, bob, _ = three(game)
    ann.command("/party invite bob")
    game.server.game.saver.paused = True
    bob.command("/party accept")
    game.server.game.saver.paused = False
    bob.command("/party accept")
    assert bob.party == ["ann", "bob"] and bob.invitations == []
