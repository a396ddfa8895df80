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
