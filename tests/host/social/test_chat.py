import unicodedata

import msgpack
import pytest

from gridhold_shared.codec import decode_request


def test_nearby_chat_reaches_those_near_and_world_chat_everyone(rig):
    speaker, near, far = rig.join("민아"), rig.join("near"), rig.admin("far")
    far.command("teleport 30 1")
    speaker.chat("안녕")
    speaker.chat("all of you", channel="world")
    assert near.lines == speaker.lines == [("nearby", "민아", "안녕"), ("world", "민아", "all of you")]
    assert far.lines == [("world", "민아", "all of you")]


def test_a_whisper_reaches_only_its_addressee_in_any_zone(rig):
    speaker, friend, other = rig.join("mina"), rig.admin("Jun"), rig.join("other")
    friend.command("teleport cellar")
    speaker.chat("psst", channel="whisper", to="JUN")
    assert (speaker.lines, friend.lines, other.lines) == ([("whisper", "mina", "psst")],) * 2 + ([],)


def test_a_whisper_to_nobody_is_explained(rig):
    speaker = rig.join()
    speaker.chat("psst", channel="whisper", to="nobody")
    assert speaker.notices == ["nobody is not online."]


def test_control_characters_never_reach_other_players(rig):
    speaker, hearer = rig.join("mina"), rig.join()
    speaker.chat("a\x00b\x1b[31m\u202e\nc")
    speaker.chat("\u200b")
    assert hearer.lines == [("nearby", "mina", "ab[31m c")]


def test_chat_has_a_rate_limit(rig):
    speaker, hearer = rig.join(), rig.join()
    for _ in range(20):
        speaker.chat("spam")
    assert 6 <= len(hearer.lines) <= 10
    assert "too fast" in speaker.notices[0]


def test_reconnecting_does_not_reset_the_rate_limit(rig):
    speaker, hearer = rig.join(), rig.join()
    for _ in range(4):
        speaker = rig.join(mode="resume", token=speaker.token)
        for _ in range(6):
            speaker.chat("spam")
    assert len(hearer.lines) <= 12


@pytest.mark.parametrize(
    ("sent", "heard"),
    [
        (unicodedata.normalize("NFD", "한" * 70), "한" * 70),
        (unicodedata.normalize("NFD", "한" * 200), "한" * 200),
        ("\u0958" * 200, "\u0958" * 200),  # composing would double it
        ("می\u200cخواهم\u3000👩\u200d💻", "می\u200cخواهم 👩\u200d💻"),
        ("e" + "\u0301" * 199, "é" + "\u0301" * 5),
    ],
    ids=["70 syllables", "200 syllables", "nukta", "joiners", "accents"],
)
def test_a_line_arrives_as_its_writer_saw_it(rig, sent, heard):
    speaker = rig.join("mina")
    speaker.send(decode_request(msgpack.packb({"type": "chat", "text": sent})), 0.15)
    assert speaker.lines == [("nearby", "mina", heard)]


def test_an_empty_line_or_command_does_not_end_the_connection(rig):
    speaker = rig.join("mina")
    speaker.chat("")
    speaker.command("")
    speaker.chat("still here")
    assert speaker.lines == [("nearby", "mina", "still here")]


@pytest.mark.parametrize("name", ["नमस्ते", "สวัสดี"])
def test_a_player_whose_name_has_marks_can_be_whispered_to(rig, name):
    speaker, friend = rig.join("mina"), rig.join(name)
    speaker.chat("psst", channel="whisper", to=name)
    assert friend.lines == [("whisper", "mina", "psst")]
