import wave

import pygame
import pytest

from art.__main__ import SOUNDS, STARTER
from art.outfits import CLOTHES
from art.scenery import scenery
from art.sounds import sounds, write_wav
from art.sprites import CREATURES, sprites

STALE = "differs from what `python -m art` makes"


def pixels(image):
    return image.get_size(), pygame.image.tobytes(image, "RGBA")


def shipped(name):
    return pygame.image.load(STARTER / "art" / f"{name}.png")


def samples(path):
    with wave.open(str(path)) as file:
        return memoryview(file.readframes(file.getnframes())).cast("h").tolist()


def test_the_shipped_sprites_are_what_the_script_draws():
    for name, image in sprites().items():
        assert pixels(shipped(name)) == pixels(image), f"{name}.png {STALE}"


def test_the_shipped_tilesets_are_what_the_script_draws():
    for tileset in scenery().tilesets:
        path = STARTER / "maps" / f"{tileset.name}.tsx"
        assert path.read_text(encoding="utf-8") == tileset.tsx(), f"{path.name} {STALE}"
        assert pixels(pygame.image.load(path.with_suffix(".png"))) == pixels(tileset.image()), f"{path.stem} {STALE}"


def test_the_shipped_sounds_are_what_the_script_makes(tmp_path):
    for name, sound in sounds().items():
        write_wav(tmp_path / "made.wav", *sound)
        pairs = zip(samples(SOUNDS / f"{name}.wav"), samples(tmp_path / "made.wav"), strict=True)
        assert max(abs(old - new) for old, new in pairs) <= 1, f"{name}.wav {STALE}"


@pytest.mark.parametrize("name", CREATURES)
def test_a_creature_shows_its_facing_and_each_state(name):
    sheet, side = shipped(name), 48 if name in ("warden", "hollow_king", "chapel_abbot") else 32
    assert sheet.get_size() == (16 * side, 4 * side)
    frames = [[sheet.subsurface(x * side, y * side, side, side) for x in range(16)] for y in range(4)]
    assert all(frame.get_bounding_rect().width for row in frames for frame in row)
    first_frames = [pixels(row[column]) for row in frames for column in (0, 2, 6, 8, 10, 11, 12)]
    assert len(set(first_frames)) == len(first_frames)


def test_every_other_sprite_is_a_strip_of_cells():
    sizes = {path.stem: shipped(path.stem).get_size() for path in (STARTER / "art").glob("*.png")}
    assert sizes.pop("terrain") == (256, 48)
    assert (sizes.pop("world_cover"), sizes.pop("world_icon")) == ((320, 180), (32, 32))
    assert {sizes.pop(f"{name}_worn") for name in CLOTHES} == {(512, 128)}
    assert sizes.pop("notice_board") == (32, 32)
    assert sizes["chest"] == sizes["door"] == sizes["iron_lever"] == sizes["iron_gate"] == (32, 16)
    assert all(height == 16 and width % 16 == 0 for name, (width, height) in sizes.items() if name not in CREATURES)
