"""A map file of any format."""

from os import PathLike
from pathlib import Path

from gridhold_server.content.problems import ContentError, Problem, Problems
from gridhold_server.content.tables import read_text
from gridhold_server.content.text_map import parse_text_map
from gridhold_server.content.tiled.rules import TerrainRules
from gridhold_server.model.layout import Layout
from gridhold_shared.grid import Cell, Grid

TILED_SUFFIXES = (".tmx", ".tmj", ".json")
TEXT_SUFFIXES = (".txt", ".map")

Marks = dict[str, list[Cell]]


def load_map(path: str | PathLike[str]) -> Grid:
    """The terrain of a text, Moving AI or Tiled map."""
    return read_map(Path(path), None, TerrainRules(), Problems(), [])[0].grid


def read_map(
    path: Path, root: Path | None, rules: TerrainRules, problems: Problems, used: list[Path]
) -> tuple[Layout, Marks]:
    """Adds the map, and the files that it refers to, to `used`."""
    used.append(path)
    shown_as = path.relative_to(root).as_posix() if root else str(path)
    if path.suffix.lower() in TILED_SUFFIXES:
        from gridhold_server.content.tiled.reader import read_tiled  # only here, to save the memory otherwise

        return read_tiled(path, root=root, rules=rules, problems=problems, used=used), {}
    if path.suffix.lower() not in TEXT_SUFFIXES:
        known = ", ".join(TILED_SUFFIXES + TEXT_SUFFIXES)
        raise ContentError(Problem(shown_as, "", f"This is not a map. A map's name ends in one of {known}."))
    grid, marks = parse_text_map(read_text(path, shown_as), shown_as)
    return Layout(grid), marks


def is_map(path: Path) -> bool:
    """Tiled saves tilesets and templates as .json too, but only maps have layers."""
    suffix = path.suffix.lower()
    return suffix in TILED_SUFFIXES + TEXT_SUFFIXES and (suffix != ".json" or b'"layers"' in path.read_bytes())
