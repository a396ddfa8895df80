import hashlib
import io
import math
from array import array
from pathlib import Path

import pygame
import pytest

from gridhold_client.window.audio import FADE_S, Audio
from gridhold_client.window.decoding import decode_cleanly
from gridhold_client.window.preferences import Preferences
from gridhold_server.content.manifest import STARTER
from gridhold_shared import events as op
from gridhold_shared.events import State
from gridhold_shared.messages import KindInfo, Piece, Sound, SoundInfo
from gridhold_shared.requests import Fetch
from tests.sounds import wav
from tests.window.seat import KINDS


@pytest.fixture
def audio():
    audio = Audio()
    audio.files = {"calm": wav(1), "storm": wav(2)}
    audio.library, audio.now = audio.files.get, 0
    yield audio
    audio.close()


def listen(audio, music, seconds):
    for _ in range(round(seconds / 0.05)):
        audio.now += 0.05
        audio.update(music, audio.now)
    return audio.music


def test_no_audio_device_is_no_error(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    audio = Audio()
    audio.library = lambda _: wav(1)
    audio.play("hit")
    audio.update("town", 1)
    assert not pygame.mixer.get_init() and not audio.music


def test_a_sound_plays_unless_muted(audio):
    audio.toggle_mute()
    audio.play("storm")
    assert not pygame.mixer.get_busy()
    audio.toggle_mute()
    audio.play("storm")
    assert pygame.mixer.get_busy()


def test_music_cross_fades_and_ends_in_a_zone_without_any(audio):
    assert listen(audio, "calm", 2) == {"calm": 1}
    assert listen(audio, "storm", FADE_S / 2) == pytest.approx({"calm": 0.5, "storm": 0.5})
    assert listen(audio, "storm", FADE_S) == {"storm": 1}
    assert listen(audio, "", 2) == {} and not pygame.mixer.get_busy()


def test_music_plays_on_until_the_next_has_arrived(audio):
    listen(audio, "calm", 2)
    assert listen(audio, "late", 5) == {"calm": 1}
    audio.files["late"] = wav(1.5)
    assert listen(audio, "late", 2) == {"late": 1}


def test_music_that_cannot_be_decoded_is_silence(audio):
    listen(audio, "calm", 2)
    audio.files["bad"] = b"RIFF nonsense"
    assert listen(audio, "bad", 2) == {}


def test_a_scripts_sound_is_played_once_it_has_arrived(audio):
    audio.play_when_here("late")
    audio.files["late"] = wav(2)
    listen(audio, "", 0.1)
    assert pygame.mixer.get_busy()


@pytest.mark.parametrize("name", ["town", "wilds", "depths", "battle"])
def test_the_starters_music_decodes_to_a_tune_that_does_not_clip(audio, name):
    tune = pygame.mixer.Sound(io.BytesIO((STARTER / "sounds" / f"{name}.mp3").read_bytes()))
    assert tune.get_length() > 25
    assert 10_000 < max(memoryview(tune.get_raw()).cast("h")[::7]) < 30_000


async def test_volumes_are_set_in_the_settings_and_remembered(seat, words):
    seat.press("O")
    seat.click("+")
    chosen = Preferences.load()
    assert chosen.music + chosen.sounds == Preferences().music + Preferences().sounds + 10
    seat.click("Mute")
    assert Preferences.load().muted and "Unmute" in words(seat)


def test_two_windows_keep_each_others_choices():
    one, other = Preferences.load(), Preferences.load()
    one.choose(music=10)
    other.choose(sounds=20)
    assert (Preferences.load().music, Preferences.load().sounds) == (10, 20)


def published(data, long):
    return SoundInfo(hash=hashlib.sha256(data).hexdigest(), size=len(data), long=long)


async def test_play_begins_without_sounds_and_only_the_music_that_is_wanted_is_fetched(empty_seat):
    seat, files = empty_seat, {"hit": wav(0.1), "calm": wav(1), "storm": wav(1.1)}
    sounds = {name: published(data, long=name != "hit") for name, data in files.items()}
    await seat.join(sounds=sounds, music="calm")
    seat.run(0.1)
    assert seat.game.art
    assert await seat.requests() == [Fetch(hash=sounds["hit"].hash), Fetch(hash=sounds["calm"].hash)]
    await seat.tell(Piece(hash=sounds["calm"].hash, offset=0, data=files["calm"]))
    seat.run(2)
    assert seat.app.audio.music == {"calm": 1}
    await seat.tell(Sound(name="storm"))
    assert await seat.requests() == [Fetch(hash=sounds["storm"].hash)]


async def test_a_bosss_music_plays_while_it_fights(empty_seat):
    boss = KindInfo(name="ogre", title="Ogre", category="monster", sprite="ogre", max_hp=9, music="storm")
    await empty_seat.join(kinds=[*KINDS, boss], music="calm")
    heard = []
    for events in ([op.ENTER, 9, len(KINDS), 7, 5, 0, State.IDLE, 9, 300, None], [op.STATE, 9, State.CHASE]):
        await empty_seat.happen(*events)
        heard.append(empty_seat.game.view.music)
    await empty_seat.happen(op.STATE, 9, State.DEAD)
    for seconds in (3, 2):
        empty_seat.frame(seconds)
        heard.append(empty_seat.game.view.music)
    assert heard == ["calm", "storm", "storm", "calm"]


def test_music_of_another_rate_than_the_mixers_has_no_clicks(audio):
    tone = Path(__file__).with_name("tone.mp3")  # sox -n -r 48000 -c 1 -C 64 tone.mp3 synth 0.5 sine 1000 vol 0.5
    left = array("h", decode_cleanly(tone.read_bytes()).get_raw())[10_000:40_000:2]
    turn = 2 * math.cos(math.tau * 1000 / pygame.mixer.get_init()[0])  # in a sine, each sample follows from two
    assert max(left) > 10_000
    assert max(abs(a - turn * b + c) for a, b, c in zip(left, left[1:], left[2:], strict=False)) < 200
