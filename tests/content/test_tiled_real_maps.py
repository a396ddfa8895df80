"""Maps from other projects, against answers from an independent reader and against pytiled-parser."""

import hashlib
import json
import math

import pytest
import pytiled_parser

from gridhold_server.content.problems import ContentError, Problems
from gridhold_server.content.tiled.document import open_map
from gridhold_server.content.tiled.files import MapFiles
from tests.content.tiled_kit import read, warnings


@pytest.fixture(scope="module")
def answers(shared_dir):
    folder = shared_dir / "data" / "tiled"
    return {folder / each["path"]: each for each in json.loads((folder / "expected.json").read_bytes())["maps"]}


@pytest.fixture(scope="module")
def maps(answers):
    loadable = {path: answer for path, answer in answers.items() if answer["expect"] == "load"}
    assert len(loadable) >= 18
    return [(open_map(path, MapFiles(path, None, Problems())), answer) for path, answer in loadable.items()]


def tile_layers(document):
    return [layer for layer in document.layers if layer.settings.type == "tilelayer"]


def placed_tiles(document):
    return [layer.tiles[gid] for layer in tile_layers(document) for gid in layer.gids if gid]


def test_other_orientations_are_refused_by_name(answers):
    refused = {path: answer["orientation"] for path, answer in answers.items() if answer["expect"] == "refuse"}
    assert set(refused.values()) == {"isometric", "hexagonal"}
    for path, orientation in refused.items():
        with pytest.raises(ContentError, match=f"This map is {orientation}"):
            read(path)


def test_sizes_and_origins_agree(maps):
    for document, answer in maps:
        bounds = document.bounds
        found = [bounds.x, bounds.y, bounds.width, bounds.height, *document.cell_size]
        assert found == [*answer.get("origin", (0, 0)), answer["width"], answer["height"], *answer["tile_size"]]


def test_layers_agree(maps):
    for document, answer in maps:
        found = [
            {
                "path": layer.path,
                "visible": layer.settings.visible,
                "cells": sum(map(bool, layer.gids)),
                "flipped": sum(gid >= 1 << 29 for gid in layer.gids),
            }
            for layer in tile_layers(document)
        ]
        assert found == answer["tile_layers"], answer["path"]


def test_animated_and_shaped_tiles_agree(maps):
    for document, answer in maps:
        tiles = placed_tiles(document)
        assert sum(bool(tile.settings.animation) for tile in tiles) == answer["animated_cells"]
        assert sum(bool(tile.shapes) for tile in tiles) == answer["collision"].get("cells_with_tile_shapes", 0)


def test_walls_agree(maps):
    for document, answer in maps:
        grid, collision = read(document.path).grid, answer["collision"]
        walls = [f"{x},{y}" for x in range(grid.width) for y in range(grid.height) if grid.is_blocked(x, y)]
        if collision["blocked_cells"] is not None:
            digest = hashlib.sha256(";".join(walls).encode()).hexdigest()[:16]
            assert (len(walls), digest) == (collision["blocked_cells"], collision["blocked_digest"])
        elif "tile_shapes" in collision["kind"]:
            assert walls, answer["path"]
        elif not any(thing.tile and thing.tile.shapes for layer in document.layers for thing in layer.objects):
            assert not walls, answer["path"]


def test_objects_agree(maps):
    for document, answer in maps:
        things = [thing for layer in document.layers for thing in layer.objects]
        assert len(things) == answer["objects"]
        for expected in answer["spawns"] + answer["portals"]:
            place = expected.get("name", ""), expected["x"], expected["y"]
            (thing,) = (each for each in things if (each.shape.name, each.shape.x, each.shape.y) == place)
            assert thing.cls == expected.get("type", "").lower()
            assert (thing.shape.width, thing.shape.height) == (expected.get("width", 0), expected.get("height", 0))
            for name, value in expected.get("properties", {}).items():
                assert thing.properties[name.lower()] == value


def test_starts_and_spawns_become_markers(maps):
    for document, answer in maps:
        width, height = document.cell_size
        usable = [each for each in answer["spawns"] if each.get("type") in ("start", "spawn")]
        found = [each for each in read(document.path).markers if each.cls in ("start", "spawn")]
        assert [(each.name, each.area.x, each.area.y) for each in found] == [
            (each["name"], math.floor(each["x"] / width), math.floor(each["y"] / height)) for each in usable
        ]


def test_missing_images_are_counted_and_nothing_is_taken_for_a_slip(maps):
    for document, answer in maps:
        found = [warning for warning in warnings(document.path) if "A point has no size" not in warning]
        assert len(found) == sum("is missing" in warning for warning in found) == answer["missing_images"]


def their_cells(layers):
    for layer in layers:
        if isinstance(layer, pytiled_parser.LayerGroup):
            yield from their_cells(layer.layers)
        elif isinstance(layer, pytiled_parser.TileLayer):
            chunks = [(*chunk.coordinates, chunk.data) for chunk in layer.chunks or []] or [(0, 0, layer.data)]
            yield {
                (left + x, top + y): gid
                for left, top, rows in chunks
                for y, row in enumerate(rows)
                for x, gid in enumerate(row)
                if gid
            }


def test_every_cell_agrees_with_pytiled_parser(maps):
    compared = 0
    for document, answer in maps:
        try:
            theirs = list(their_cells(pytiled_parser.parse_map(document.path).layers))
        except (KeyError, ValueError):  # it cannot read older tilesets, or zstd without an extra
            continue
        box = document.bounds
        ours = [
            {(box.x + at % box.width, box.y + at // box.width): gid for at, gid in enumerate(layer.gids) if gid}
            for layer in tile_layers(document)
        ]
        assert len(ours) == len(theirs) and all(cells in theirs for cells in ours), answer["path"]
        compared += 1
    assert compared >= 12
