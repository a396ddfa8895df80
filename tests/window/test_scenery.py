import io

import pygame
import pytest

from gridhold_client.window.scenery import load_scenery, render_map, save_check_picture
from gridhold_client.window.scenery.cache import PictureCache
from gridhold_shared.errors import GridholdError
from gridhold_shared.grid import Grid
from gridhold_shared.scenery import decode_scenery, encode_scenery
from tests.content.tiled_kit import FLIPS, layer, objects, paint_noise, properties, read, tileset, write_map

UNTOUCHED = pygame.Color(1, 2, 3)


def arguments(layout):
    return layout.grid, layout.scenery, None, layout.assets.__getitem__


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def screen(width=48, height=16):
    surface = pygame.Surface((width, height), 0, 32)
    surface.fill(UNTOUCHED)
    return surface


def where_drawn(path):
    layout = read(path)
    layers = decode_scenery(layout.assets[layout.scenery]).layers if layout.scenery else ()
    return ["above" if each.above else "below" for each in layers]


@pytest.mark.parametrize("bits", range(8))
def test_every_flip_of_a_tile_draws_flipped(tmp_path, bits):
    picture = render_map(*arguments(read(write_map(tmp_path, layer([[1 | FLIPS[bits]]]), (1, 1)))))
    x, y = (5, 2) if bits & 1 else (2, 5)
    landed = 15 - x if bits & 4 else x, 15 - y if bits & 2 else y
    assert picture.get_at(landed) == pygame.image.load(tmp_path / "tiles.png").get_at((2, 5))


@pytest.mark.parametrize(("left", "top"), [(0, 0), (3.37, 17.5), (-2.2, -0.9), (37.1, 38)])
def test_a_scrolled_view_is_a_part_of_the_enlarged_map(tmp_path, left, top):
    paint_noise(tmp_path / "big.png", 40, 56, holes=True)
    trees = layer([[20 if (x + y) % 7 == 0 else 0 for x in range(40)] for y in range(40)], "Over")
    tilesets = tileset() + tileset(image="big.png", size=(40, 56), first=20)
    layout = read(write_map(tmp_path, layer([[*range(1, 11)] * 4] * 40) + trees, (40, 40), tilesets=tilesets))
    painter, view, expected = load_scenery(*arguments(layout)), screen(500, 300), screen(500, 300)
    painter.draw_below(view, left, top, 48, 0)
    painter.draw_above(view, left, top, 48, 0)
    expected.blit(pygame.transform.scale_by(render_map(*arguments(layout)), 3), (-round(left * 48), -round(top * 48)))
    assert pixels(view) == pixels(expected)


@pytest.mark.parametrize("cell_px", [7, 16, 23, 41])
def test_cells_have_no_seams_at_any_size(cell_px):
    view = screen(400, 400)
    load_scenery(Grid.from_rows(["." * 70] * 70), None, None, {}.__getitem__).draw_below(view, 1.3, 2.7, cell_px, 0)
    assert pygame.mask.from_threshold(view, view.get_at((0, 0)), (4, 4, 4, 255)).count() == 400 * 400
    assert view.get_at((0, 0)) != UNTOUCHED


def test_cached_blocks_follow_an_animation(tmp_path):
    frames = '<animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation>'
    path = write_map(tmp_path, layer([[1, 2, 3]]), tilesets=tileset(f'<tile id="0">{frames}</tile>'))
    painter, view = load_scenery(*arguments(read(path))), screen()
    for now_ms, twin_x in ((0, 16), (99, 16), (100, 32), (149, 32), (150, 16)):
        painter.draw_below(view, 0, 0, 16, now_ms)
        assert pixels(view.subsurface(0, 0, 16, 16)) == pixels(view.subsurface(twin_x, 0, 16, 16))


def test_a_layer_above_covers_creatures_only_where_it_has_tiles(tmp_path):
    painter = load_scenery(*arguments(read(write_map(tmp_path, layer([[1, 1, 1]]) + layer([[0, 2, 0]], "Over")))))
    painter.draw_above(view := screen(), 0, 0, 16, 0)
    assert [view.get_at((x, 8)) == UNTOUCHED for x in (8, 24, 40)] == [True, False, True]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        *(({"name": name}, ["above"]) for name in ("Over2", "Above Player", "abovePlayer", "ROOF", "overhead")),
        *(({"name": name}, ["below"]) for name in ("Overworld", "Cover", "Fringe", "바닥", "Collision")),
        ({"name": "leaves", "inner": properties(Above=True)}, ["above"]),
        ({"name": "Roof", "inner": properties(above=False)}, ["below"]),
        ({"name": "notes", "inner": properties(draw=False)}, []),
        ({"name": "Collision", "extra": 'opacity="0.5"'}, []),
        ({"name": "Collision", "extra": 'opacity="0.5"', "inner": properties(draw=True)}, ["below"]),
    ],
)
def test_a_layer_is_drawn_where_its_name_and_properties_say(tmp_path, settings, expected):
    assert where_drawn(write_map(tmp_path, layer([[1, 0, 0]], **settings))) == expected


def test_markings_and_stand_ins_are_not_drawn(tmp_path):
    body = layer([[1, 0, 0]], "Collision") + objects('<object type="chest" gid="1" y="16"/>')
    assert where_drawn(write_map(tmp_path, body, tilesets=tileset(name="collision"))) == []


def test_a_part_of_an_image_can_be_fitted_to_the_grid(tmp_path):
    tile = '<tile id="0" x="8" y="4" width="8" height="4"><image source="tiles.png"/></tile>'
    tiles = f'<tileset firstgid="1" tilerendersize="grid" fillmode="preserve-aspect-fit">{tile}</tileset>'
    picture = render_map(*arguments(read(write_map(tmp_path, layer([[1]]), (1, 1), tilesets=tiles))))
    part = pygame.image.load(tmp_path / "tiles.png").subsurface(8, 4, 8, 4)
    assert pixels(picture.subsurface(0, 4, 16, 8)) == pixels(pygame.transform.scale_by(part, 2))


def test_a_grid_picks_its_tiles_by_its_neighbours():
    sheet, file = pygame.Surface((256, 48)), io.BytesIO()
    for row in range(3):
        for column in range(16):
            sheet.fill((row, column, 0), (16 * column, 16 * row, 16, 16))
    pygame.image.save(sheet, file, "png")
    picture = render_map(Grid.from_rows(["#....", ".##~.", ".#.~."]), None, "sheet", lambda _: file.getvalue())
    chosen = {(x, y): picture.get_at((16 * x, 16 * y))[:2] for x in range(5) for y in range(3)}
    assert [chosen[cell] for cell in ((0, 0), (1, 1), (2, 1), (3, 1), (3, 2))] == [
        (1, 9),
        (1, 6),
        (1, 8),
        (2, 4),
        (2, 5),
    ]
    assert len({column for row, column in chosen.values() if row == 0}) > 1


@pytest.mark.parametrize("damage", [lambda data: data[:40], lambda _: b"", None], ids=["cut", "empty", "missing"])
@pytest.mark.parametrize("asset", [0, 1], ids=["scenery", "image"])
def test_a_broken_asset_leaves_the_walls_visible(tmp_path, asset, damage):
    layout = read(write_map(tmp_path, layer([[1, 0, 0]], "collision")))
    data = layout.assets.pop(name := list(layout.assets)[asset])
    layout.assets.update({name: damage(data)} if damage else {})
    assert pixels(render_map(*arguments(layout))) == pixels(render_map(layout.grid, None, None, {}.__getitem__))


def test_cells_and_frames_that_point_nowhere_draw_nothing(tmp_path):
    layout = read(write_map(tmp_path, layer([[1, 1, 1]])))
    good = decode_scenery(layout.assets[layout.scenery])
    frame = good.tiles[0].frames[0].model_copy(update={"rect": (999, 999, 16, 16)})
    tiles = (good.tiles[0].model_copy(update={"frames": (frame,)}),)
    layers = (good.layers[0].model_copy(update={"cells": b"\1\0\xff\xff\2\0"}),)
    layout.assets[layout.scenery] = encode_scenery(good.model_copy(update={"tiles": tiles, "layers": layers}))
    assert not any(pixels(render_map(*arguments(layout))) + pixels(load_scenery(*arguments(layout)).overview()))


def test_the_overview_has_the_average_colour_of_each_cell(tmp_path):
    overview = load_scenery(*arguments(read(write_map(tmp_path, layer([[0, 2, 0]]))))).overview()
    average = pygame.transform.average_color(pygame.image.load(tmp_path / "tiles.png"), (16, 0, 16, 16))
    assert (overview.size, pixels(overview)) == ((3, 1), bytes([0, 0, 0, *average[:3], 0, 0, 0]))


def test_the_cache_forgets_the_picture_that_was_unused_longest():
    cache, made = PictureCache(25_000), []
    for key in "abacab":
        cache.get(key, lambda key=key: made.append(key) or pygame.Surface((100, 100)))
    assert made == list("abcb") and cache.pixels <= 25_000


def test_the_check_picture_tints_terrain_and_outlines_marks(tmp_path):
    marks = [("start", "\0시작", 3, 2, 1, 1, ()), ("route", "", 0, 0, 1, 1, ((9, 2), (10**12, 2)))]
    save_check_picture(tmp_path / "a.png", Grid.from_rows(["#~" + "." * 8] * 3), None, None, {}.__getitem__, marks)
    picture = pygame.image.load(tmp_path / "a.png")
    wall, low = picture.get_at((16, 16)), picture.get_at((48, 16))
    assert wall.r > 2 * wall.b and low.b > 2 * low.r
    assert (picture.get_at((97, 94)), picture.get_at((315, 80))) == (pygame.Color("green"), pygame.Color("yellow"))


def test_the_check_picture_of_a_large_map_is_bounded(tmp_path):
    save_check_picture(tmp_path / "a.png", Grid.from_rows(["." * 2048]), None, None, {}.__getitem__, [])
    assert pygame.image.load(tmp_path / "a.png").size == (4096, 2)


def test_a_check_picture_that_cannot_be_written_says_why(tmp_path):
    with pytest.raises(GridholdError, match="Cannot write"):
        save_check_picture(tmp_path / "no" / "a.png", Grid.from_rows(["."]), None, None, {}.__getitem__, [])
