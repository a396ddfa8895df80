"""Pixel comparisons with tmxrasterizer, which draws with the editor's own code."""

import json
import os
import shutil
import subprocess
from xml.etree import ElementTree

import pygame
import pytest

from gridhold_client.window.scenery import load_scenery, render_map
from gridhold_shared.scenery import decode_scenery
from tests.content.tiled_kit import FLIPS, layer, objects, paint_noise, read, tileset, write_map

pytestmark = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs tmxrasterizer, from Tiled")

ROUNDING = (4, 4, 4, 255)  # blending may differ by 3 in 255
FULL = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]]
SPARSE = [[0, 0, 0, 0], [0, 20, 21, 0], [0, 21, 20, 0], [0, 0, 0, 0]]


def rasterize(path, folder, *options):
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    command = ["tmxrasterizer", "--no-smoothing", *options, path, folder / "theirs.png"]
    subprocess.run(command, env=environment, check=True, capture_output=True, timeout=60)
    return pygame.image.load(folder / "theirs.png")


def wrong_share(path, theirs, corner=(0, 0), ours=None):
    """`corner` is where the map begins in their picture, which grows to hold offset layers."""
    layout = read(path)
    ours = ours or render_map(layout.grid, layout.scenery, None, layout.assets.__getitem__)
    expected = pygame.Surface(ours.size, 0, 32)
    expected.fill(decode_scenery(layout.assets[layout.scenery]).background)
    expected.blit(theirs, (-corner[0], -corner[1]))
    return 1 - pygame.mask.from_threshold(ours, 0, ROUNDING, expected).count() / (ours.width * ours.height)


def small_map(folder, body, inner="", settings="", **options):
    """Tiles 20 and 21 are 24x40, with holes."""
    paint_noise(folder / "big.png", 48, 40, holes=True)
    big = tileset(inner, image="big.png", size=(24, 40), first=20, name="big", extra=settings)
    return write_map(folder, body, options.pop("size", (4, 4)), tilesets=tileset() + big, **options)


def flipped(gid):
    return layer([[0] * 24, [0] * 24, [cell for flip in FLIPS for cell in (gid | flip, 0, 0)]])


CASES = {
    "flips": {"body": flipped(6), "size": (24, 3)},
    "flips of an oversized tile": {"body": flipped(21), "size": (24, 3), "inner": '<tileoffset x="3" y="-2"/>'},
    "oblong cells": {"body": layer(FULL) + layer(SPARSE), "cell": (16, 10)},
    "opacity": {"body": layer(FULL) + layer(SPARSE, extra='opacity="0.4"')},
    "tint": {"body": layer(FULL, extra='tintcolor="#ff8040"') + layer(SPARSE, extra='tintcolor="#8000ffc0"')},
    "groups": {
        "body": layer(FULL)
        + f"""<group opacity="0.5" tintcolor="#80ffff" offsetx="5"><group offsety="3">
            {layer(SPARSE, extra='opacity="0.8" offsetx="2"')}</group></group>
            <group visible="0">{layer(FULL)}</group>"""
    },
    "layers above creatures": {
        "body": layer(FULL) + layer(SPARSE, "Over", 'opacity="0.3"') + layer(FULL, "Over2", 'opacity="0.5"')
    },
    "image layer": {"body": layer(FULL) + '<imagelayer offsetx="7" offsety="9"><image source="big.png"/></imagelayer>'},
    "tile objects": {
        "body": objects(
            f'<object gid="20" x="9" y="60"/><object gid="{21 | FLIPS[4]}" x="3" y="50" width="48" height="40"/>'
            f'<object gid="{2 | FLIPS[2]}" x="30" y="5" rotation="90"/><object gid="1" y="64" visible="0"/>'
        ),
        "inner": '<tileoffset x="3" y="-2"/>',
    },
    "objects in their own order": {
        "body": objects('<object gid="20" x="20" y="40"/><object gid="21" x="25" y="30"/>', extra='draworder="index"'),
        "settings": 'objectalignment="center"',
    },
    **{
        order: {"body": layer(SPARSE), "extra": f'renderorder="{order}"'}
        for order in ("right-down", "right-up", "left-down", "left-up")
    },
}


@pytest.mark.parametrize("case", CASES)
def test_a_small_map_draws_as_in_tiled(tmp_path, case):
    path = small_map(tmp_path, **CASES[case])
    assert wrong_share(path, rasterize(path, tmp_path)) == 0


def test_a_repeated_image_layer_draws_as_in_tiled(tmp_path):
    body = '<imagelayer offsetx="7" offsety="9" repeatx="1"><image source="big.png"/></imagelayer>'
    path = small_map(tmp_path, body, size=(20, 4))
    assert wrong_share(path, rasterize(path, tmp_path)) == 0


def test_a_transparent_colour_draws_as_in_tiled(tmp_path):
    sheet = pygame.Surface((16, 16), 0, 24)
    sheet.fill("magenta")
    sheet.fill("white", (3, 3, 5, 5))
    pygame.image.save(sheet, tmp_path / "keyed.png")
    keyed = tileset(image='keyed.png" trans="ff00ff', first=20)
    path = write_map(tmp_path, layer([[1, 2, 3]]) + layer([[20, 0, 20]]), tilesets=tileset() + keyed)
    assert wrong_share(path, rasterize(path, tmp_path)) == 0


@pytest.mark.parametrize("now_ms", [50, 150, 450])
def test_an_animation_shows_the_same_frame_as_in_tiled(tmp_path, now_ms):
    frames = '<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="0" duration="300"/></animation>'
    path = small_map(tmp_path, layer(SPARSE), frames + "</tile>")
    layout, ours = read(path), pygame.Surface((64, 64), 0, 32)
    load_scenery(layout.grid, layout.scenery, None, layout.assets.__getitem__).draw_below(ours, 0, 0, 16, now_ms)
    assert wrong_share(path, rasterize(path, tmp_path, "--advance-animations", str(now_ms)), ours=ours) == 0


def without_editor_marks(path, folder):
    """A copy without the outlines of shapes, and without XML templates, which tmxrasterizer 1.8 does not load."""
    if path.suffix != ".tmx":
        return path
    tree = ElementTree.parse(path)
    for element in tree.iterfind(".//*[@source]"):
        element.set("source", (path.parent / element.get("source")).as_posix())
    for group in tree.iter("objectgroup"):
        group[:] = [thing for thing in group if thing.get("gid")]
    tree.write(folder / "copy.tmx")
    return folder / "copy.tmx"


# Scaled and turned objects are sampled a little differently, and the outline of a shape in JSON is left in.
ALLOWED = {"sandbox.tmx": 0.0005, "map.json": 0.06}
CORNERS = {"infinite.tmx": (0, 496)}


def test_real_maps_draw_as_in_tiled(shared_dir, tmp_path):
    folder = shared_dir / "data" / "tiled"
    answers = json.loads((folder / "expected.json").read_bytes())["maps"]
    paths = [folder / each["path"] for each in answers if each["expect"] == "load" and not each["missing_images"]]
    wrong = {}
    for original in paths:
        path = without_editor_marks(original, tmp_path)
        theirs = rasterize(path, tmp_path, "--hide-layer", "Collision")
        if (share := wrong_share(path, theirs, CORNERS.get(original.name, (0, 0)))) > ALLOWED.get(original.name, 0):
            wrong[original.name] = share
    assert len(paths) >= 17 and wrong == {}
