import pytest

from gridhold_server.model.layout import Area, Marker
from tests.content.tiled_kit import layer, objects, properties, read, tileset, warnings, write_map


def markers(folder, inner, **options):
    return read(write_map(folder, objects(inner), (8, 8), **options)).markers


@pytest.mark.parametrize("attribute", ['class="portal"', 'type="Portal"', 'class="PORTAL "'])
def test_an_object_becomes_a_marker_by_class_or_type(tmp_path, attribute):
    values = properties(To="field", count=3, rate=0.5, locked=True)
    found = markers(
        tmp_path, f'<object id="7" name="문" {attribute} x="17" y="30" width="32" height="16">{values}</object>'
    )
    typed = {"to": "field", "count": 3, "rate": 0.5, "locked": True}
    assert found == (Marker("portal", "문", Area(1, 2, 2, 1), (), typed, "object 7 '문'"),)


def test_text_of_several_lines_is_kept(tmp_path):
    text = '<properties><property name="say">One\nTwo</property><property name="c" type="class"/></properties>'
    assert markers(tmp_path, f'<object type="npc">{text}</object>')[0].properties == {"say": "One\nTwo"}


@pytest.mark.parametrize("shape", ['x="47" y="16"><point/>', 'x="33" y="17" width="2" height="2">'])
def test_a_point_or_a_tiny_shape_marks_the_cell_that_it_is_in(tmp_path, shape):
    assert markers(tmp_path, f'<object type="start" {shape}</object>')[0].area == Area(2, 1)


def test_a_route_keeps_its_points_in_order(tmp_path):
    (route,) = markers(tmp_path, '<object type="route" x="40" y="8"><polyline points="0,0 32,0 -32,48"/></object>')
    assert route.points == ((2, 0), (4, 0), (0, 3))


@pytest.mark.parametrize(
    ("alignment", "cell"), [("unspecified", (2, 1)), ("topleft", (2, 2)), ("bottomright", (1, 1)), ("topright", (1, 2))]
)
def test_a_tile_object_hangs_from_the_anchor_of_its_tileset(tmp_path, alignment, cell):
    tiles = tileset(extra=f'objectalignment="{alignment}"')
    assert markers(tmp_path, '<object type="chest" gid="1" x="32" y="32"/>', tilesets=tiles)[0].area == Area(*cell)


def test_an_object_overrides_its_template_which_overrides_its_tile(tmp_path):
    (tmp_path / "kit.tsx").write_text(tileset(f'<tile id="1" type="spawn">{properties(a=1, b=1, c=1)}</tile>'))
    template = f'<object name="rats" gid="2" width="32" height="16">{properties(b=2, c=2)}</object>'
    (tmp_path / "rats.tx").write_text(f'<template><tileset firstgid="1" source="kit.tsx"/>{template}</template>')
    (spawn,) = markers(tmp_path, f'<object template="rats.tx" x="16" y="16">{properties(C=3)}</object>')
    assert (spawn.cls, spawn.name, spawn.area) == ("spawn", "rats", Area(1, 0, 2, 1))
    assert spawn.properties == {"a": 1, "b": 2, "c": 3}


def test_markers_count_from_the_first_painted_cell_of_an_infinite_map(tmp_path):
    chunk = '<chunk x="-4" y="-2" width="3" height="2">0,1,0,0,0,1</chunk>'
    body = f'<layer><data encoding="csv">{chunk}</data></layer><layer><data encoding="csv"/></layer>'
    body += objects('<object type="start" x="-40" y="-8"/>', extra='offsetx="16"')
    layout = read(write_map(tmp_path, body, extra='infinite="1"'))
    assert (layout.grid.width, layout.grid.height, layout.markers[0].area) == (2, 2, Area(1, 1))


@pytest.mark.parametrize(
    ("body", "hint"),
    [
        (objects('<object type="protal"/>'), "Did you mean 'portal'?"),
        (objects('<object type="ncp"/>'), "Did you mean 'npc'?"),
        (objects('<object name="Start"/>'), "Put that in its Class field."),
        (layer([[1, 1, 1]], "Colision"), "Did you mean 'collision'?"),
        (layer([[2, 2, 2]]), "Did you mean 'collides'?"),
    ],
)
def test_a_near_miss_gets_a_warning(tmp_path, body, hint):
    (warning,) = warnings(
        write_map(tmp_path, body, tilesets=tileset(f'<tile id="1">{properties(colides=True)}</tile>'))
    )
    assert warning.endswith(hint)


def test_the_objects_of_another_game_are_ignored_in_silence(tmp_path):
    path = write_map(tmp_path, objects("".join(f'<object type="{cls}"/>' for cls in ("warp", "rest", "floor", "owl"))))
    assert (read(path).markers, warnings(path)) == ((), [])
