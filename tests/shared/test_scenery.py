import io
import struct
import zlib

import msgpack
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridhold_shared import scenery
from gridhold_shared.scenery import Scenery, SceneryError, decode_scenery, encode_scenery, image_size

TILE = {"frames": ({"image": 0, "rect": (0, 0, 16, 16)},), "size": (16, 16)}
FIELDS = {
    "width": 2,
    "height": 1,
    "cell_width": 16,
    "cell_height": 16,
    "images": ({"hash": "a" * 64},),
    "tiles": (TILE,),
    "layers": ({"stamps": ((0, -3, 4),)}, {}),
}


def pack(fields, cells=b"\0\1abcd"):
    return zlib.compress(msgpack.packb(fields) + cells)


def test_scenery_is_a_msgpack_header_and_cells_in_zlib():
    decoded = decode_scenery(pack(FIELDS))
    assert decoded == Scenery.model_validate(FIELDS | {"layers": (FIELDS["layers"][0], {"cells": b"abcd"})})
    assert zlib.decompress(encode_scenery(decoded)) == zlib.decompress(pack(FIELDS))


@pytest.mark.parametrize(
    "change",
    [
        {"width": 4096},
        {"cell_width": 0},
        {"images": ()},
        {"images": ({"hash": "../key"},)},
        {"tiles": ()},
        {"tiles": ({**TILE, "frames": ()},)},
        {"tiles": ({**TILE, "size": (30000, 30000)},)},
        {"tiles": ({**TILE, "size": (30000, 1), "degrees": 45.0},)},
        {"tiles": ({**TILE, "degrees": float("nan")},)},
        {"width": 3},
        {"layers": ({},) * 257},
    ],
)
def test_scenery_past_its_bounds_is_refused(change):
    with pytest.raises(SceneryError):
        decode_scenery(pack(FIELDS | change))


def test_a_key_of_a_later_release_is_skipped():
    assert decode_scenery(pack(FIELDS | {"unknown": 1})) == decode_scenery(pack(FIELDS))


def test_scenery_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(scenery, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(SceneryError):
        decode_scenery(pack(FIELDS))


def test_a_flood_of_tiny_values_is_refused_while_unpacking():
    with pytest.raises(SceneryError) as caught:
        decode_scenery(pack([[0] * 100_000] * 50))
    assert str(caught.value.__cause__) == "too many values"


@given(st.binary())
def test_noise_is_refused(noise):
    for data in (noise, zlib.compress(noise), zlib.compress(b"\x91" * 2000 + noise)):
        with pytest.raises(SceneryError):
            decode_scenery(data)


@pytest.mark.parametrize("kind", ["png", "jpg", "bmp"])
def test_the_size_of_an_image_is_read_from_its_header(kind):
    file = io.BytesIO()
    pygame.image.save(pygame.Surface((300, 7)), file, f"a.{kind}")
    assert image_size(file.getvalue()) == (300, 7)
    assert image_size(file.getvalue()[:12]) is None


@pytest.mark.parametrize(
    "header",
    [
        b"GIF89a" + struct.pack("<HH", 300, 7),
        b"RIFF....WEBPVP8X........" + (299).to_bytes(3, "little") + (6).to_bytes(3, "little"),
        b"RIFF....WEBPVP8L..../" + struct.pack("<I", 299 | 6 << 14),
        b"RIFF....WEBPVP8 .........." + struct.pack("<HH", 300, 7),
    ],
)
def test_gif_and_webp_headers_are_read(header):
    assert image_size(header) == (300, 7)


@pytest.mark.parametrize("data", [b"", b"SQLite format 3\0" * 4, b"BMW owners and their passwords", b"<svg/>"])
def test_other_files_are_not_images(data):
    assert image_size(data) is None
