import pytest

from tests.content.tiled_kit import FLIPS, layer, objects, properties, terrain, tileset, warnings, write_map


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


def test_a_tile_shape_that_misses_the_centre_does_not_block(tmp_path):
    tiles = tileset(shaped('<object width="16" height="4"/>'))
    assert terrain(write_map(tmp_path, layer([[1, 1, 1]]), tilesets=tiles)) == ["..."]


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


def test_an_open_line_blocks_nothing_and_says_so(tmp_path):
    path = write_map(tmp_path, objects('<object id="4"><polyline points="0,8 48,8"/></object>', "collision"))
    assert terrain(path) == ["..."]
    assert "object 4: A point or an open line" in warnings(path)[0]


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
