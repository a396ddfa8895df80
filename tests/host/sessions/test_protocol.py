"""What one connection is told, and what it may ask."""

import msgpack

from gridhold_shared import events as op
from gridhold_shared import requests
from gridhold_shared.codec import decode_request
from tests.host.rig import FILES

SCRIPTS = {
    "scripts/more.py": """
        from gridhold_server import command

        @command
        async def mark(player):
            "Sets a variable."
            player["marks"] = 1

        @command
        async def pay(player):
            "Gives gold."
            player.give_gold(5)
    """
}
SLOW_SKILL = {"skills/combo.toml": 'shape = "melee"\ndamage = 1\ncooldown = 30'}


def spy_on_belongings(client):
    """The maps as they are on the wire."""
    sent, write = [], client.wire.write

    def spy(framed):
        value = msgpack.unpackb(framed[2 if framed[1] < 126 else 4 :])
        if isinstance(value, dict) and value.pop("type") == "belongings":
            sent.append(value)
        write(framed)

    client.wire.write = spy
    return sent


def told(client, wanted):
    frames = client.of(list)
    return [fields for frame in frames for code, fields in op.read_events(frame, 1) if code == wanted]


def test_only_the_belongings_that_changed_are_sent(make_rig):
    rig = make_rig(SCRIPTS)
    client = rig.join()
    client.command("gift")
    gold, sent = client.mirror.belongings.gold, spy_on_belongings(client)
    client.command("mark")
    client.step("W")
    assert (client.mirror.scene.zone, sent) == ("cellar", [])
    client.command("pay")
    assert (sent, client.bag[-1]) == ([{"gold": gold + 5}], "potion")
    assert rig.join(mode="resume", token=client.token).mirror.belongings == client.mirror.belongings


def test_only_the_stats_that_changed_are_sent_unless_a_reload_takes_one_away(make_rig):
    files = {
        "scripts/more.py": "from gridhold_server import *\n@command\nasync def rage(player): player.apply('rage')",
        "effects/rage.toml": "seconds = 60\nstats = { attack = 3 }",
    }
    rig = make_rig(files | {"world.toml": FILES["world.toml"] + "\n[stats]\nluck = 7"})
    client = rig.join()
    before, sent = client.mirror.belongings.stats, spy_on_belongings(client)
    client.command("rage")
    raging = before | {"attack": before["attack"] + 3}
    assert (sent, client.mirror.belongings.stats) == ([{"changed_stats": {"attack": raging["attack"]}}], raging)
    rig.reload(files)
    assert raging.pop("luck") == 7 and client.mirror.belongings.stats == raging


def test_stats_follow_an_effect(make_rig):
    files = {
        "monsters/snail.toml": 'brain = "hunter"\nsprite = "critter"\nskills = ["slime"]',
        "skills/slime.toml": 'shape = "melee"\ndamage = 1\ncooldown = 60\nslow = { factor = 0.5, seconds = 2 }',
    }
    rig = make_rig(files)
    client = rig.admin()
    speed = client.mirror.belongings.stats["speed"]
    client.command("spawn snail")
    rig.run_until(lambda: client.mirror.belongings.stats["speed"] == speed / 2)
    rig.run_until(lambda: client.mirror.belongings.stats["speed"] == speed)


def test_what_is_left_of_a_cooldown_is_told_after_a_portal_and_a_reconnection(make_rig):
    rig = make_rig(SLOW_SKILL)
    client = rig.join()
    client.do(requests.Attack, seconds=2)
    client.step("W")
    ((skill, left_ms),) = told(client, op.COOLDOWN)
    assert client.mirror.scene.skills[skill].name == "combo" and 27_000 < left_ms <= 28_000
    ((_, later_ms),) = told(rig.join(mode="resume", token=client.token), op.COOLDOWN)
    assert 26_000 < later_ms < left_ms


def test_an_intent_for_another_copy_of_the_map_is_dropped(rig):
    client = rig.join()
    client.do(requests.Turn, direction=0, zone="room#2")
    client.do(requests.Turn, direction=0, zone=client.mirror.scene.zone_id)
    assert (told(client, op.APPLIED), told(client, op.REFUSED)) == ([[2]], [])


def test_a_newer_client_is_answered_and_plays_on(rig):
    client, other = rig.join(), rig.join()
    client.command("gift")
    uid = client.mirror.belongings.bag[-1].uid
    for fields in (
        {"type": "drop", "seq": 1, "uid": uid, "onto": [3, 4]},
        {"type": "chat", "channel": "shout", "text": "Our secret"},
        {"type": "turn", "seq": 2, "direction": 0},
    ):
        client.wire.session.receive(decode_request(msgpack.packb(fields)))
    rig.run()
    assert (told(client, op.REFUSED), told(client, op.APPLIED), client.bag[-1]) == ([[1]], [[2]], "potion")
    assert "older than your client" in client.notices[-1] and not (other.lines or client.goodbye)
