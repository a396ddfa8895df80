import pytest

from gridhold_shared import events, requests


@pytest.fixture
def game(make_game):
    game = make_game()
    ann, *others = (game.join(name) for name in ("ann", "bob", "cat"))
    ann.form_guild("Owls", *others)
    return game


def rows(player):
    player.open("guild")
    return [choice.text for choice in player.panel.choices if choice.action.startswith("@")]


def test_officers_invite_and_remove_members_but_not_each_other(game):
    ann, bob, cat = game.players
    bob.command("/guild kick cat")
    assert bob.notices[-1] == "Only the leader and officers can do that."
    ann.command("/guild promote bob")
    bob.command("/guild kick ann")
    assert "lower rank" in bob.notices[-1]
    bob.command("/guild kick cat")
    assert cat.guild is None and "guild" not in cat.body.details
    bob.command("/guild invite cat")
    ann.command("/guild demote bob")
    cat.command("/guild accept")
    assert cat.notices[-1] == "That invitation no longer stands."


def test_chat_and_the_notice_reach_members_and_the_notice_greets_them(game):
    ann, bob, cat = game.players
    cat.command("/guild leave")
    ann.command("/guild notice Raid at {nine}")
    ann.command("/g hoot")
    bob.rejoin()
    assert bob.notices.count("Guild notice: Raid at {nine}") == 2
    assert bob.heard == [("guild", "ann", "hoot")] and cat.heard == []


def test_a_guild_is_run_with_buttons_alone(game):
    ann, bob, cat = game.players
    cat.leave()
    assert rows(ann) == ["ann (leader): online", "bob: online", "cat: offline"]
    bob.open("guild")
    assert ann.panel.optional and ann.press("Notice")  # play goes on beside the roster, but a question takes the keys
    assert not ann.panel.optional and ann.answer("Be kind")
    assert "Be kind" in bob.panel.parts[0].text
    assert ann.press("cat: offline") and ann.press("Promote to officer")
    assert ann.press("bob: online") and ann.press("Make guild leader") and ann.press("Pass on the lead")
    assert rows(bob) == ["bob (leader): online", "ann (officer): online", "cat (officer): offline"]
    assert bob.press("Leave") and bob.press("Disband")
    assert ann.answer("a b") and "only letters" in ann.notices[-1]
    assert ann.panel.parts[1].value == "a b"
    assert ann.answer("Larks") and (ann.guild, ann.panel.title, bob.guild) == ("Larks", "Larks", None)


def test_a_stray_press_removes_nobody_from_the_guild(game):
    ann, bob, _ = game.players
    ann.open("player", "bob")
    assert ann.press("Remove from the guild") and bob.guild == "Owls"
    assert ann.press("Remove from the guild") and bob.guild is None


def test_the_roster_comes_a_page_at_a_time(game):
    store, ann = game.server.store, game.players[0]
    guild = store.society.ties(1).groups[0].id
    for number in range(8):
        store.groups.join_guild(store.accounts.create_guest(f"m{number}")[0].id, 1, guild, 100)
    assert len(rows(ann)) == 8 and ann.panel.parts[0].text == "11 members, 3 online"
    assert ann.press("Next") and [it.text for it in ann.panel.choices[:3]] == [f"m{n}: offline" for n in (5, 6, 7)]


def test_only_an_admin_renames_or_disbands_anothers_guild(game):
    _, bob, _ = game.players
    boss = game.join("boss", admin=True)
    for player, name in ((bob, "Owls"), (boss, "Larks")):
        player.command("/guild rename owls Larks")
        assert bob.guild == name
    for player, name in ((bob, "Larks"), (boss, None)):
        player.command("/guild disband larks")
        assert bob.guild == name


def test_nothing_comes_from_someone_ignored_and_they_are_not_told(rig):
    ann, bob, cat = rig.join("ann"), rig.join("bob"), rig.join("cat")
    bob.command("guild create Owls")
    bob.command("guild invite ann")
    ann.command("guild accept")
    bob.command("party invite ann")
    ann.command("ignore BOB")
    assert ann.mirror.invitations == {}
    ann = rig.join(mode="resume", token=ann.token)
    bubbles = {ann: [], cat: []}
    for client, seen in bubbles.items():
        client.mirror.listeners.append(lambda code, _, said, seen=seen: code == events.SAY and seen.extend(said))
    for channel in ("nearby", "world", "whisper", "guild"):
        bob.send(requests.Chat(text="hey", channel=channel, to="ann"), 1)
    for command in ("party invite ann", "trade ann"):
        bob.command(command, 1)
        assert bob.notices[-1] == "You have invited ann."
    assert (ann.lines, ann.mirror.invitations, bubbles[ann], bubbles[cat]) == ([], {}, [], ["hey"])
    ann.command("ignore")
    ann.do(requests.Press, panel=ann.mirror.panel.number, action="@bob")
    bob.chat("again")
    assert ann.lines == [("nearby", "bob", "again")]


def test_ignoring_someone_hides_a_notice_that_they_wrote(game):
    ann, bob, cat = game.players
    ann.command("/guild promote cat")
    bob.command("/ignore cat")
    cat.command("/guild notice Boo")
    bob.rejoin()
    bob.open("guild")
    assert "Guild notice: Boo" in ann.notices and "Boo" not in f"{bob.notices}{bob.panel}"
    ann.command("/guild notice Hoot")
    assert bob.notices[-1] == "Guild notice: Hoot"


def test_officers_cannot_flood_the_guild_with_notices(game):
    ann, bob, cat = game.players
    ann.command("/guild promote cat")
    for number in range(4):
        for officer in ann, cat:
            officer.command(f"/guild notice {officer.name} {number}")
    assert sum(it.startswith("Guild notice") for it in bob.notices) == 4 and "too fast" in cat.notices[-1]
