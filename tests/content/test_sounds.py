import pytest

from gridhold_server.content.loader import load_world
from gridhold_server.content.problems import ContentError, Problems
from gridhold_server.testing import Playtest
from gridhold_shared.messages import Catalogue, Chart
from gridhold_shared.scenes import unpack_part
from tests.content.sheets import blank
from tests.sounds import wav
from tests.worlds import write_world

JPEG = b"\xff\xd8\xff\xc0\0\x11\x08\0\x09\0\x10 and the rest"


def load(folder, files=(), **binary):
    write_world(folder, dict(files))
    for name, data in binary.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
    world = load_world(folder, problems := Problems())
    return world, unpack_part(Catalogue, world.assets[world.catalogue.hash]), [str(it) for it in problems.warnings]


def test_sounds_are_published_but_play_does_not_wait_for_them(tmp_path):
    files = {
        "world.toml": 'id = "test"\n[zones.room]\nmusic = "Theme"',
        "skills/stomp.toml": 'sound = "boom"',
        "monsters/ogre.toml": 'extends = "warden"\nmusic = "battle"',
    }
    world, catalogue, warnings = load(tmp_path, files, **{"sounds/Theme.WAV": wav(11), "sounds/boom.wav": wav(1)})
    assert not warnings
    assert unpack_part(Chart, world.assets[world.charts["room"].hash]).music == "theme"
    assert (catalogue.sounds["theme"].long, catalogue.sounds["boom"].long) == (True, False)
    assert world.assets[catalogue.sounds["boom"].hash] == wav(1)
    assert not {sound.hash for sound in catalogue.sounds.values()} & catalogue.assets.keys()
    assert [it.sound for it in catalogue.skills if it.name == "stomp"] == ["boom"]
    assert {it.name: it.music for it in catalogue.kinds if it.name in ("ogre", "warden")} == {
        "ogre": "battle",
        "warden": "",
    }


def test_a_file_with_a_built_in_name_replaces_that_sound(tmp_path):
    world, catalogue, _ = load(tmp_path, **{"sounds/hit.wav": wav(0.3), "sounds/town.wav": wav(0.4)})
    assert [world.assets[catalogue.sounds[name].hash] for name in ("hit", "town")] == [wav(0.3), wav(0.4)]


@pytest.mark.parametrize(
    ("name", "data", "why"),
    [
        ("boom.ogg", b"<html>Not found</html>", "not an OGG, MP3 or WAV"),
        ("boom.mp3", b"", "not an OGG, MP3 or WAV"),
        ("boom.wav", wav(601, rate=100), "601 seconds"),
        ("boom.wav", wav(1)[:20] + b"\x03" + wav(1)[21:34] + b"\x40" + wav(1)[35:], "this sort of WAV"),
        ("boom.wav", wav(1)[:-500], "shorter than its header says"),
        ("boom.flac", b"fLaC", "does not end in .mp3 or .ogg or .wav"),
    ],
    ids=["a page", "empty", "too long", "64 bits", "cut short", "another format"],
)
def test_a_file_that_cannot_be_played_is_reported(tmp_path, name, data, why):
    _, catalogue, [warning] = load(tmp_path, **{f"sounds/{name}": data})
    assert why in warning and "boom" not in catalogue.sounds


def test_an_unknown_sound_is_reported_wherever_it_is_named(tmp_path):
    script = "from gridhold_server import on_join\n@on_join\nasync def hi(player):\n    player.play('levl')"
    assert "Did you mean 'level'?" in load(tmp_path, {"scripts/it.py": script})[2][0]
    with pytest.raises(ContentError, match=r"zones\.room\.music.*Did you mean 'town'"):
        load(tmp_path, {"world.toml": 'id = "test"\n[zones.room]\nmusic = "twon"'})
    with pytest.raises(ContentError, match="Write 'town', with no folder or ending"):
        load(tmp_path, {"world.toml": 'id = "test"\n[zones.room]\nmusic = "sounds/town.mp3"'})


def test_a_script_plays_a_sound_for_its_player_alone(tmp_path):
    script = "from gridhold_server import command\n@command\nasync def ring(player, text):\n    player.play('Coin')"
    game = Playtest(write_world(tmp_path, {"scripts/it.py": script}))
    ann, bob = game.join("ann"), game.join("bob")
    ann.command("/ring")
    game.run(0.5)
    assert (ann.sounds, bob.sounds) == (["coin"], [])


def test_a_world_has_the_starters_cover_until_it_has_its_own(tmp_path):
    assert load(tmp_path)[0].cover == load_world().cover
    world, _, warnings = load(tmp_path, **{"art/World_Cover.JPG": JPEG})
    assert (world.cover.picture, world.cover.picture_type, warnings) == (JPEG, "image/jpeg", [])
    with pytest.raises(ContentError, match=r"world_icon\.png.*PNG picture of at most 256 KiB"):
        load(tmp_path, **{"art/world_icon.png": JPEG})


@pytest.mark.parametrize(
    ("data", "why"),
    [(blank(64, 64)[:50], "damaged"), (JPEG.replace(b"\0\x09\0\x10", b"\x75\x30" * 2), "30000x30000")],
    ids=["cut short", "huge"],
)
def test_a_cover_that_no_client_would_show_is_reported(tmp_path, data, why):
    with pytest.raises(ContentError, match=why):
        load(tmp_path, **{"art/world_cover.png": data})
