"""What each end makes of what a later release of the other sends."""

import zlib

import msgpack
import pytest

from gridhold_client.mirror import Mirror
from gridhold_server.testing.history import in_words
from gridhold_shared import events as op
from gridhold_shared import requests
from gridhold_shared.codec import BadMessage, decode_message, decode_request
from gridhold_shared.messages import Catalogue
from gridhold_shared.recording_checks import EventChecks
from gridhold_shared.scenes import unpack_part
from tests.client.fakes import ME, enter, mirror_of, scene


def message(**fields):
    return decode_message(msgpack.packb(fields))


def request(**fields):
    return decode_request(msgpack.packb(fields))


def listening(mirror: Mirror):
    heard = []
    mirror.listeners.append(lambda code, thing, fields: heard.append((code, thing and thing.id, fields)))
    return heard


def test_an_unknown_message_is_skipped_but_a_malformed_one_is_not():
    assert message(type="weather", rain=[1]) is None
    for fields in ({"type": "pong"}, {"nonce": 1}, {"type": "notice", "text": "", "tone": 3}):
        with pytest.raises(BadMessage):
            message(**fields)


def test_an_unknown_word_is_read_as_a_plain_one():
    notice = message(type="notice", text="Hi", tone="whimsy", answers="trade")
    assert (notice.tone, notice.answers) == ("info", None)
    assert message(type="chat", channel="shout", sender="ann", text="Hi").channel == "world"
    assert message(type="goodbye", code="maintenance", reason="Back soon.").code == "other"


def test_a_catalogue_with_unknown_keys_categories_and_shapes_is_read():
    kind = {"name": "trap", "title": "Trap", "category": "trap", "sprite": "", "worn": 1}
    numbers = dict.fromkeys(("range", "radius", "cost", "windup_ms", "cooldown_ms"), 1)
    skill = {"name": "ward", "title": "Ward", "shape": "ring", "icon": "", "bar_name": "ward", **numbers}
    fields = {"kinds": [kind], "skills": [skill], "sprites": {}, "assets": {}, "smells": {"smoke": 1}}
    catalogue = unpack_part(Catalogue, zlib.compress(msgpack.packb(fields)))
    assert (catalogue.kinds[0].category, catalogue.skills[0].shape) == ("other", "other")


def test_an_unknown_part_of_a_panel_is_left_out_and_never_closes_it():
    dial, buttons = {"part": "dial"}, {"part": "buttons", "choices": [{"action": "ok", "text": "OK", "sound": "x"}]}
    assert [part.part for part in message(type="panel", number=1, parts=[dial, buttons]).parts] == ["buttons"]
    mirror = Mirror()
    mirror.apply(message(type="panel", number=1, parts=[dial]))
    assert mirror.panel.number == 1


def test_unknown_ops_fields_states_and_details_leave_the_rest_of_a_frame_whole():
    mirror = mirror_of("@...")
    heard = listening(mirror)
    newcomer = enter(2, "monster", 3, 0, {"worn": ["mail"], "name": "Rex"})
    newcomer[6] = 77
    mirror.apply([1, 99, [ME, 9], op.COOLDOWN, [0, 50, "new"], 2, ME, 300, [], *newcomer, op.STATE, ME, 42])
    assert [(code, fields) for code, _, fields in heard[:2]] == [(op.COOLDOWN, [0, 50]), (2, [])]
    assert (mirror.me.cell, mirror.me.state, mirror.things[2].state, mirror.things[2].name) == ((1, 0), 0, 0, "Rex")


def test_one_declaration_adds_an_op(monkeypatch):
    monkeypatch.setattr(op, "OPS", dict(op.OPS))
    shield, omen = op.declare(90, "SHIELD", "id number"), op.declare(91, "OMEN", "text", private=True)
    mirror = mirror_of("@")
    heard = listening(mirror)
    mirror.apply([1, *op.event(omen, "Soon"), *op.event(shield, ME, 30)])
    assert heard == [(omen, None, ["Soon"]), (shield, ME, [30])]
    (told,) = in_words(None, 0, list(op.event(shield, ME, 30)), {ME: "ann"})
    assert (told.who, told.what, told.value) == ("ann", "shield", 30)
    checks = EventChecks(scene())
    assert checks.unpack(msgpack.packb(op.event(shield, ME, 30))) == [shield, [ME, 30]]
    for impossible in (op.event(shield, ME, -1), op.event(shield, ME), op.event(omen, "Soon")):
        with pytest.raises((ValueError, LookupError)):
            checks.unpack(msgpack.packb(impossible))


def test_an_unknown_key_is_skipped_where_it_can_change_nothing():
    assert request(type="hello", version=2, dialect="ko") == requests.Hello()
    assert request(type="ping", nonce=1, sent=[2]) == requests.Ping(nonce=1)
    assert request(type="drop", seq=1, uid=2, gently=None) == requests.Drop(seq=1, uid=2)


def test_any_other_unknown_request_is_not_carried_out_in_part():
    assert request(type="drop", seq=1, uid=2, gently=True) == requests.UnknownIntent(seq=1)
    assert request(type="fly", seq=2, zone="cave") == requests.UnknownIntent(seq=2, zone="cave")
    assert request(type="chat", channel="shout", text="Our secret") == requests.UnknownRequest()
    assert request(type="wave") == requests.UnknownRequest()
    assert request(type="register", name="a", password="b", email="c") == requests.UnknownRequest(registers=True)


def test_an_unknown_way_to_join_is_refused():
    with pytest.raises(BadMessage, match="mode"):
        request(type="hello", version=2, mode="passkey")
