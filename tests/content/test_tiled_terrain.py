import itertools
import random

import pytest

from gridhold_shared.movement import step_to
from tests.content.tiled_kit import FLIPS, layer, objects, properties, read, terrain, tileset, warnings, write_map


def shaped(shape):
    return f'<tile id="0"><objectgroup>{shape}</objectgroup></tile>'


@pytest.mark.parametrize("name", ["collision", "Collisions", " COLLISION "])
def test_a_hidden_collision_layer_blocks_in_any_letter_case(tmp_path, name):
    assert terrain(write_map(tmp_path, layer([[0, 5, 0]], name, 'visible="0"'))) == [".#."]


def test_layers_in_a_collision_group_block(tmp_path):
    assert terrain(write_map(tmp_path, f'<group name="Collision">{layer([[1, 0, 0]])}</group>')) == ["#.."]


@pytest.mark.parametrize("marking", [{"collides": True}, {"Solid": True}, {"COLLISION": "true"}])
def test_a_true_tile_property_blocks_and_a_false_one_does_not(tmp_path, marking):
    tiles = (
        f'<tile id="0">{properties(**marking)}</tile><tile id="1">{properties(solid=False, collides="false")}</tile>'
    )
    assert terrain(write_map(tmp_path, layer([[1, 2, 3]]), tilesets=tileset(tiles))) == ["#.."]


@pytest.mark.parametrize(
    ("name", "tiles"),
    [
        ("collision", ""),
        ("ground", f'<tile id="0">{properties(solid=True)}</tile>'),
        ("ground", shaped('<object y="8" width="16" height="8"/>')),
        ("ground", shaped('<object><polygon points="0,0 16,16 0,16"/></object>')),
    ],
    ids=["layer", "property", "half", "triangle"],
)
def test_every_flip_of_a_wall_tile_blocks(tmp_path, name, tiles):
    row = [1 | flip | hexagonal for flip in FLIPS for hexagonal in (0, 1 << 28)]
    assert terrain(write_map(tmp_path, layer([row], name), (16, 1), tilesets=tileset(tiles))) == ["#" * 16]


def test_a_flipped_empty_cell_is_empty(tmp_path):
    assert terrain(write_map(tmp_path, layer([[FLIPS[4], 1, 0]], "collision"))) == [".#."]


@pytest.mark.parametrize("flip", [0, 2])
@pytest.mark.parametrize("shape", ['<object width="16" height="4"/>', '<object><polyline points="0,0 16,0"/></object>'])
def test_a_thin_tile_shape_blocks_its_own_cell(tmp_path, shape, flip):
    rows = [[0, 0], [1 | FLIPS[flip]] * 2, [0, 0]]
    assert terrain(write_map(tmp_path, layer(rows), (2, 3), tilesets=tileset(shaped(shape)))) == ["..", "##", ".."]


def test_trim_along_a_wall_leaves_the_corridor_open(tmp_path):
    tiles = tileset(shaped('<object width="16" height="4"/>'))
    body = layer([[0, 0], [1, 1], [0, 0]]) + layer([[2, 2], [0, 0], [2, 2]], "collision")
    assert terrain(write_map(tmp_path, body, (2, 3), tilesets=tiles)) == ["##", "..", "##"]


@pytest.mark.parametrize(
    ("flip", "expected"),
    [(0, [".#", ".."]), (4, ["#.", ".."]), (2, ["..", ".#"]), (1, ["..", "#."]), (5, ["..", ".#"])],
)
def test_the_shape_of_an_oversized_tile_follows_its_flip(tmp_path, flip, expected):
    tiles = tileset(shaped('<object x="16" width="16" height="16"/>'), size=(32, 32))
    assert terrain(write_map(tmp_path, layer([[0, 0], [1 | FLIPS[flip], 0]]), (2, 2), tilesets=tiles)) == expected


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ('<object x="10" y="0" width="32" height="20"/>', [".##.", "....", "....", "...."]),
        ('<object x="-99" y="40" width="999" height="999"/>', ["....", "....", "####", "####"]),
        ('<object width="64" height="64"><ellipse/></object>', [".##.", "####", "####", ".##."]),
        ('<object><polygon points="0,0 60,0 0,60"/></object>', ["###.", "##..", "#...", "...."]),
        ('<object><polyline points="0,0 60,0 0,60 0,0"/></object>', ["###.", "##..", "#...", "...."]),
        ('<object x="32" width="48" height="16" rotation="90"/>', [".#..", ".#..", ".#..", "...."]),
        ('<object gid="1" x="16" y="32" width="32" height="16"/>', ["....", ".##.", "....", "...."]),
    ],
)
def test_a_shape_blocks_the_cells_whose_centres_it_covers(tmp_path, shape, expected):
    assert terrain(write_map(tmp_path, objects(shape, "Collisions"), (4, 4))) == expected


def test_an_object_blocks_by_its_class_or_its_tile(tmp_path):
    things = '<object class="Collision" width="16" height="16"/><object x="16" width="16" height="16"/>'
    things += '<object gid="1" x="32" y="16"/>'
    tiles = tileset(shaped('<object x="4" y="4" width="8" height="8"/>'))
    assert terrain(write_map(tmp_path, objects(things), tilesets=tiles)) == ["#.#"]


def test_a_door_placed_as_a_solid_tile_is_not_a_wall(tmp_path):
    tiles = tileset(f'<tile id="0">{properties(solid=True)}</tile>')
    assert terrain(write_map(tmp_path, objects('<object type="door" gid="1" y="16"/>'), tilesets=tiles)) == ["..."]


def test_a_point_blocks_nothing_and_says_so(tmp_path):
    path = write_map(tmp_path, objects('<object id="4" x="8" y="8"><point/></object>', "collision"))
    assert terrain(path) == ["..."]
    assert "object 4: A point has no size" in warnings(path)[0]


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ('<object y="27" width="64" height="10"/>', ["....", "####", "....", "...."]),
        ('<object x="33" width="3" height="64"/>', ["..#."] * 4),
        ('<object x="34" height="64"/>', ["..#."] * 4),
        ('<object x="17" y="17" width="4" height="4"/>', ["....", ".#..", "....", "...."]),
        ('<object><polyline points="0,24 64,24"/></object>', ["....", "####", "....", "...."]),
        ('<object><polyline points="8,64 8,8 56,8 56,64"/></object>', ["####", "#..#", "#..#", "#..#"]),
        ('<object><polyline points="0,0 64,0 64,64 0,64"/></object>', ["...."] * 4),
        ('<object width="64" height="64"><capsule/></object>', [".##.", "####", "####", ".##."]),
        ('<object x="-32" width="96" height="64"><capsule/></object>', ["###.", "####", "####", "###."]),
    ],
)
def test_thin_shapes_lines_and_capsules_block_along_their_own_outline(tmp_path, shape, expected):
    assert terrain(write_map(tmp_path, objects(shape, "collision"), (4, 4))) == expected


def test_no_step_crosses_a_line_at_any_angle(tmp_path):
    def side(a, b, point):
        return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])

    chance = random.Random(1)
    for _ in range(40):
        a, b = (-9, chance.randrange(-8, 136, 4)), (137, chance.randrange(-8, 136, 4))
        a, b = (a, b) if chance.random() < 0.5 else (a[::-1], b[::-1])
        line = f'<object><polyline points="{a[0]},{a[1]} {b[0]},{b[1]}"/></object>'
        grid = read(write_map(tmp_path, objects(line, "collision"), (8, 8))).grid
        for x, y, direction in itertools.product(range(8), repeat=3):
            if not grid.is_blocked(x, y) and (landing := step_to(grid, grid.spot(x, y), direction)):
                here, there = (side(a, b, (16 * i + 8, 16 * j + 8)) for i, j in ((x, y), grid.cell(landing)))
                assert here * there > 0, (a, b, x, y, direction)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"name": "furniture-collisions"}, "#.."),
        ({"name": "CollisionLayer"}, "#.."),
        ({"name": "Collision2"}, "#.."),
        ({"extra": 'class="Collision"'}, "#.."),
        ({"inner": properties(collides=True)}, "#.."),
        ({"name": "Rugs (no collision)"}, "..."),
        ({"name": "old collisions", "inner": properties(collides=False)}, "..."),
    ],
)
def test_a_layer_blocks_by_a_word_of_its_name_its_class_or_a_property(tmp_path, settings, expected):
    assert terrain(write_map(tmp_path, layer([[1, 0, 0]], **settings))) == [expected]


def test_a_painted_tile_blocks_by_its_class_or_its_tilesets_property(tmp_path):
    tiles = tileset('<tile id="0" type="collision"/>') + tileset(properties(solid=True), first=20)
    assert terrain(write_map(tmp_path, layer([[1, 2, 20]]), tilesets=tiles)) == ["#.#"]


def test_tiles_that_mark_themselves_overrule_their_layers_property(tmp_path):
    tiles = tileset(f'<tile id="0">{properties(collides=True)}</tile>')
    assert terrain(write_map(tmp_path, layer([[1, 2, 2]], inner=properties(collides=True)), tilesets=tiles)) == ["#.."]


def test_a_map_with_no_wall_points_out_what_looks_like_walls(tmp_path):
    tiles = tileset(f'<tile id="0">{properties(blocked=True)}</tile>')
    by_name, by_property = warnings(write_map(tmp_path, layer([[1, 0, 0]], "Walls"), tilesets=tiles))
    assert "layer 'Walls': The map has no wall" in by_name and 'wall_properties = ["blocked"]' in by_property
    assert not warnings(write_map(tmp_path, layer([[1, 0, 0]], "Walls") + layer([[1, 0, 0]], "collision")))


def test_walls_move_with_the_offsets_of_their_layer_and_groups(tmp_path):
    walls = layer([[1, 0, 1], [1, 1, 1]], "collision", 'offsetx="5" offsety="16"')
    assert terrain(write_map(tmp_path, f'<group offsetx="5">{walls}</group>', (3, 2))) == ["...", ".#."]


def test_a_world_adds_its_own_names(tmp_path):
    tiles = tileset(f'<tile id="1">{properties(rock=True)}</tile><tile id="2">{properties(wet=True)}</tile>')
    body = layer([[2, 3, 0, 0, 0]]) + layer([[0, 0, 1, 0, 0]], "walls") + layer([[0, 0, 0, 1, 0]], "Pits")
    path = write_map(tmp_path, body + layer([[0, 0, 0, 0, 1]], "collision"), (5, 1), tilesets=tiles)
    rules = {"wall_layers": ("Walls",), "low_layers": ("pits",), "wall_properties": ("Rock",)}
    assert terrain(path) == ["....#"]
    assert terrain(path, **rules, low_properties=("wet",)) == ["#~#~#"]


def test_low_wins_on_one_tile_and_wall_wins_between_layers(tmp_path):
    tiles = tileset(f'<tile id="0">{properties(solid=True, low=True)}</tile>')
    body = layer([[1, 1, 0]]) + layer([[0, 2, 0]], "collision") + layer([[0, 0, 2]], "Low")
    assert terrain(write_map(tmp_path, body, tilesets=tiles)) == ["~#~"]
