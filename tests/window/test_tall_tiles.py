import json

import pygame
import pytest

from gridhold_client import Mirror
from gridhold_client.window.audio import Audio
from gridhold_client.window.world.view import WorldView
from gridhold_client.window.world.zone_art import ZoneArt
from gridhold_server.content.loader import load_world
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.net.scene import scene_of
from gridhold_shared import events as op
from gridhold_shared.scenery import decode_scenery
from gridhold_shared.scenes import read_scene
from tests.content.sheets import png
from tests.worlds import write_world

GREEN, RED, BLUE = (0, 200, 0, 255), (200, 0, 0, 255), (0, 0, 200, 255)


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """A post three cells high stands on 2, 3. The player is red, and wears blue on the upper half."""
    layers = [
        {"type": "tilelayer", "name": name, "width": 5, "height": 6, "data": [int(at == cell) for at in range(30)]}
        for name, cell in (("Fringe", 17), ("Birds", 0))
    ]
    tiles = {"firstgid": 1, "image": "post.png", "tilewidth": 32, "tileheight": 96, "columns": 1, "tilecount": 1}
    room = {"width": 5, "height": 6, "tilewidth": 32, "tileheight": 32, "orientation": "orthogonal"}
    files = {
        "world.toml": 'id = "a"\ncell_pixels = 32\n[player]\nsprite = "hero"\n[terrain]\nsorted_layers = ["fringe"]',
        "maps/room.txt": None,
        "maps/room.tmj": json.dumps(room | {"layers": layers, "tilesets": [tiles]}),
        "items/hood.toml": 'slot = "armour"\nworn = "hood"',
        "art/notes.md": "",
    }
    folder = write_world(tmp_path_factory.mktemp("tall"), files)
    (folder / "maps/post.png").write_bytes(png([[GREEN] * 32] * 96))
    (folder / "art/hero.png").write_bytes(png([[RED] * 32] * 64))
    (folder / "art/hood.png").write_bytes(png([[BLUE] * 32] * 32 + [[(0, 0, 0, 0)] * 32] * 32))
    return load_world(folder)


def test_a_layer_over_a_sorted_one_stays_over_it(world):
    scenery = decode_scenery(world.assets[world.zones["room"].layout.scenery])
    assert [(layer.sorted, layer.above) for layer in scenery.layers] == [(True, False), (False, True)]


@pytest.mark.parametrize(("row", "colours"), [(2, [GREEN, GREEN]), (3, [BLUE, RED]), (4, [BLUE, RED])])
def test_a_creature_and_what_it_wears_pass_behind_and_before_a_tall_tile(world, row, colours):
    mirror, surface = Mirror(), pygame.Surface((1280, 720))
    view, scene = WorldView(mirror, Audio()), read_scene(scene_of(world, ZoneId("room")), world.assets.__getitem__)
    mirror.apply(scene)
    mirror.apply([0, op.VIEW, 0, 0, op.ENTER, 7, 0, 2, row, 4, 0, 100, 200, {"worn": ["hood"]}])
    for now in (1, 2):
        view.update(now)
    view.draw(surface, ZoneArt(scene, mirror.grid, world.assets.__getitem__), (2, 3))
    assert [tuple(surface.get_at(view.camera.to_screen(2, y))) for y in (row - 1, row)] == colours
