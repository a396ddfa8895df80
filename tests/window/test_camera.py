import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import Surface

from gridhold_client.window.scenery.painter import load_scenery
from gridhold_client.window.ui.palette import INK
from gridhold_client.window.world.camera import Camera
from gridhold_client.window.world.surround import draw_surround
from gridhold_shared.grid import Grid

FIELD = Grid.from_rows(["." * 70] * 50)


@given(st.integers(1, 5120), st.integers(1, 2880), st.integers(0, 69), st.integers(0, 49))
def test_no_window_shows_more_than_sixteen_cells_from_the_player(width, height, x, y):
    camera = Camera()
    camera.look_at((x, y), (width, height), FIELD)
    for column, row in (camera.cell_at((0, 0)), camera.cell_at((width - 1, height - 1))):
        assert abs(column - x) <= 16 and abs(row - y) <= 16
    assert camera.cell_px % 16 == 0
    assert camera.cell_at(camera.to_screen(x, y)) == (x, y)


def test_a_map_with_a_dark_margin_stands_in_the_dark():
    class Cave:
        def draw_deserted(self, surface, corner, cell_px):
            surface.fill((20, 20, 40) if corner == (0, 0) and surface.size == cell_px else "grey")

    camera, surface = Camera(), Surface((960, 600))
    camera.look_at((0, 25), surface.size, FIELD)
    draw_surround(surface, camera, Cave(), FIELD)
    assert {tuple(surface.get_at((x, 300)))[:3] for x in range(960)} == {(20, 20, 40)}


def test_it_leans_away_from_the_edge_of_the_map():
    camera = Camera()
    camera.look_at((35, 6), (1280, 720), FIELD)
    assert camera.top == 0


@pytest.mark.parametrize("centre", [(0, 0), (69, 49), (69, 25), (35, 0)])
def test_past_its_edge_a_large_map_goes_on_in_shadow(centre):
    camera, surface, painter = Camera(), Surface((960, 600)), load_scenery(FIELD, None, None, bytes)
    camera.look_at(centre, surface.size, FIELD)
    draw_surround(surface, camera, painter, FIELD)
    painter.draw_below(surface, camera.left / camera.cell_px, camera.top / camera.cell_px, camera.cell_px, 0)
    greens = [surface.get_at((x, y)).g for x in range(0, 960, 7) for y in range(0, 600, 7)]
    assert INK[1] < min(greens) < surface.get_at(camera.to_screen(*centre)).g
