"""From a Tiled file to a Layout."""

from pathlib import Path

from gridhold_server.content.problems import Problems
from gridhold_server.content.tiled.document import open_map
from gridhold_server.content.tiled.drawing import build_scenery
from gridhold_server.content.tiled.files import MAX_FILE_BYTES, MapFiles
from gridhold_server.content.tiled.markers import find_markers
from gridhold_server.content.tiled.near_misses import true_properties, warn_of_near_misses, warn_of_unmarked_walls
from gridhold_server.content.tiled.rules import TerrainRules
from gridhold_server.content.tiled.terrain import build_grid
from gridhold_server.model.layout import Layout
from gridhold_shared.grid import WALL


def read_tiled(
    path: Path, *, root: Path | None, rules: TerrainRules, problems: Problems, used: list[Path] | None = None
) -> Layout:
    """`root` is the world folder, or None for a bare map. Raises ContentError if the map cannot be loaded.

    The tilesets, templates and images that it refers to are added to `used`.
    """
    files = MapFiles(path, root, problems)
    document = open_map(path, files)
    rules = rules.with_built_in_names()
    warn_of_near_misses(document, rules)
    grid = build_grid(document, rules)
    if WALL not in grid.to_bytes():
        warn_of_unmarked_walls(document, rules)
    scenery, assets = build_scenery(document, rules.sorted_layers)
    if used is not None:
        used += (found for found in files.found if found.stat().st_size <= MAX_FILE_BYTES)
    filled = [layer for layer in document.layers if layer.tiles or layer.objects]
    names = frozenset(name for layer in filled for name in layer.names)
    properties = frozenset(name for layer in filled for name in true_properties(layer))
    return Layout(grid, find_markers(document), scenery, assets, names, properties)
