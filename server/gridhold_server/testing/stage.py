"""The world that a test plays in."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from gridhold_server.content.folder import versions
from gridhold_server.content.loader import WorldLoader
from gridhold_server.content.manifest import ZoneSpec
from gridhold_server.content.markers import markers_of
from gridhold_server.content.plans import Sketch
from gridhold_server.content.problems import ContentError, Problems
from gridhold_server.content.tables import validate
from gridhold_server.content.text_map import parse_text_map
from gridhold_server.model.layout import Layout
from gridhold_server.model.specs import PlayerSpec
from gridhold_server.model.world import World
from gridhold_shared.grid import Cell

ZONE = "scenario"


def loader_for(folder: Path) -> WorldLoader:
    """Loaded once for all the tests of a run, unless its files change."""
    return _loader(folder.resolve(), versions(folder))


@lru_cache(maxsize=24)
def _loader(folder: Path, stamps: object) -> WorldLoader:
    return WorldLoader(folder, Problems())


def with_text_map(loader: WorldLoader, text: str, settings: dict[str, Any]) -> tuple[World, dict[str, list[Cell]]]:
    """`settings` is a zone's table, as in world.toml."""
    problems = Problems()
    grid, marks = parse_text_map(text, "the scenario's map")
    if unexplained := marks.keys() - settings["marks"].keys() - {"@"}:
        mark = min(unexplained)
        argument = f'{mark}="brawler"' if mark.isidentifier() else f'**{{"{mark}": "brawler"}}'
        raise ValueError(f"Say what '{mark}' on the map is, such as Scenario(..., {argument}).")
    spec = validate(ZoneSpec, settings, problems, "Scenario")
    markers = markers_of(ZONE, spec, marks, "Scenario", problems) if spec else []
    if spec is None or problems.errors:
        raise ContentError(*problems.errors)
    return loader.with_zone(Sketch(ZONE, "Scenario", spec, Layout(grid), markers)), marks


def with_player(loader: WorldLoader, world: World, changes: dict[str, Any]) -> World:
    problems = Problems()
    spec = validate(PlayerSpec, world.player.model_dump() | changes, problems, "Scenario", "player")
    if spec is None:
        raise ContentError(*problems.errors)
    loader.check_player(spec, "Scenario")
    return replace(world, player=spec, looks=(world.looks[0].model_copy(update={"max_hp": spec.hp}), *world.looks[1:]))
