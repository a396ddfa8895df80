import io

import pygame
import pytest

from gridhold_client.window.world.sprites import Pose, Sprites
from gridhold_shared.directions import Direction

HASH = "a" * 64


def sprites_of(picture):
    file = io.BytesIO()
    pygame.image.save(picture, file, "png")
    return Sprites({"hero": HASH}, {HASH: file.getvalue()}.__getitem__)


def test_a_sheet_has_a_row_for_each_facing_and_a_column_for_each_pose():
    sheet = pygame.Surface((512, 128), pygame.SRCALPHA)
    sheet.set_at((Pose.HIT * 32 + 16, 2 * 32 + 20), "red")
    picture, dx, dy = sprites_of(sheet).creature("hero", Direction.E, Pose.HIT, 3)
    assert (picture.size, dx, dy) == ((3, 3), 0, 0)


def test_any_other_picture_stands_on_its_cell():
    picture, dx, dy = sprites_of(pygame.Surface((20, 30))).creature("hero", Direction.N, Pose.WALK, 1)
    assert (picture.size, dx, dy) == ((20, 30), -10, 8 - 30)


@pytest.mark.parametrize("size", [(1, 1), (4, 1), (3, 900), (900, 3), (1000, 1000)])
def test_a_picture_of_any_shape_is_drawn_no_larger_than_its_place(size):
    sprites = sprites_of(pygame.Surface(size))
    assert max(sprites.creature("hero", 0, Pose.DEATH, 1).picture.size) <= 128
    assert max(sprites.strip("hero", 7, 1).picture.size) <= 128
    assert max(sprites.icon("hero", 1).size) <= 16


@pytest.mark.parametrize("assets", [{}, {HASH: b"not a picture"}, {HASH: b"\x89PNG\r\n\x1a\n" + bytes(30)}])
def test_a_missing_or_broken_sprite_is_a_placeholder(assets):
    sprites = Sprites({"hero": HASH}, assets.__getitem__)
    assert sprites.icon("hero", 1).size == sprites.icon("unknown", 1).size == (16, 16)
