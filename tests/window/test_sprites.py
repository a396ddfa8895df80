import io
import math

import pygame
import pytest

from gridhold_client.window.world.camera import Camera
from gridhold_client.window.world.sprites import Sprites
from gridhold_shared.directions import Direction
from gridhold_shared.posing import plain_sheet
from gridhold_shared.sheets import Frame, Sheet

HASH = "a" * 64


def sprites_of(picture, cell_pixels=16, sheet=None):
    file = io.BytesIO()
    pygame.image.save(picture, file, "png")
    sheet = sheet or plain_sheet(picture.size, cell_pixels, frozenset(("creature", "thing")))
    return Sprites({"hero": HASH}, {"hero": sheet}, {HASH: file.getvalue()}.__getitem__)


def test_a_sheet_has_a_row_for_each_facing_and_a_column_for_each_pose():
    sheet = pygame.Surface((512, 128), pygame.SRCALPHA)
    sheet.set_at((10 * 32 + 16, 2 * 32 + 20), "red")
    ((picture, dx, dy),) = sprites_of(sheet).outfit(("hero",), 48).at(("hit", 0, 0), Direction.E)
    assert (picture.size, dx, dy) == ((3, 3), 0, 0)


def test_any_other_picture_stands_on_its_cell():
    ((picture, dx, dy),) = sprites_of(pygame.Surface((20, 30))).outfit(("hero",), 16).at(("idle", 0, 0), Direction.N)
    assert (picture.size, dx, dy) == ((20, 30), -10, 8 - 30)


@pytest.mark.parametrize(
    ("moment", "width"),
    [
        (("walk", 99, 0), 1), (("walk", 100, 0), 2), (("walk", 450, 0), 1),
        (("walk", 249, 1000), 1), (("walk", 251, 1000), 2), (("walk", 5000, 1000), 2),
        (("walk", 450, math.inf), 2), (("walk", math.inf, math.inf), 2),
    ],
)  # fmt: skip
def test_a_clip_loops_is_stretched_or_is_played_once(moment, width):
    sheet = Sheet(frame=(2, 1), animations={"walk": ((Frame(0, 0, 1, 1, 0, 0, 100), Frame(0, 0, 2, 1, 0, 0, 300)),)})
    sprites = sprites_of(pygame.Surface((2, 1)), sheet=sheet)
    assert sprites.outfit(("hero",), 16).at(moment, Direction.S)[0].picture.width == width


@pytest.mark.parametrize("cell_pixels", [32, 48])
@pytest.mark.parametrize("window", [(800, 600), (1280, 720), (1920, 1080)])
def test_finer_art_keeps_every_pixel_beside_the_starters(cell_pixels, window):
    camera, stripes = Camera(), pygame.Surface((cell_pixels, cell_pixels))
    camera.look_at((0, 0), window, cell_pixels=cell_pixels)
    for x in range(0, cell_pixels, 2):
        stripes.fill("white", (x, 0, 1, cell_pixels))
    picture = sprites_of(stripes, cell_pixels).prop("hero", "loop", 0, camera.cell_px).picture
    assert camera.cell_px % 16 == camera.cell_px % cell_pixels == 0
    zoom = camera.cell_px // cell_pixels
    assert [picture.get_at((x, 0)).r for x in range(picture.width)] == ([255] * zoom + [0] * zoom) * (cell_pixels // 2)


@pytest.mark.parametrize("size", [(1, 1), (4, 1), (16, 4), (3, 900), (900, 3), (1000, 1000)])
def test_a_picture_of_any_shape_is_drawn_no_larger_than_its_place(size):
    sprites = sprites_of(pygame.Surface(size))
    assert max(sprites.outfit(("hero",), 16).at(("death", 999, math.inf), 0)[0].picture.size) <= 130
    assert max(sprites.prop("hero", "loop", 7, 16).picture.size) <= 128
    assert max(sprites.icon("hero", 1).size) <= 16


@pytest.mark.parametrize("assets", [{}, {HASH: b"not a picture"}, {HASH: b"\x89PNG\r\n\x1a\n" + bytes(30)}])
def test_a_missing_or_broken_sprite_is_a_placeholder(assets):
    sprites = Sprites({"hero": HASH}, {"hero": plain_sheet((64, 64), 16, frozenset())}, assets.__getitem__)
    assert sprites.icon("hero", 1).size == sprites.icon("unknown", 1).size == (16, 16)
