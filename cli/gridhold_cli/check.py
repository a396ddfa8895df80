"""`gridhold check`."""

import json
import os
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridhold_cli.options import AsJson
from gridhold_shared.errors import GridholdError, did_you_mean
from gridhold_shared.grid import FLOOR
from gridhold_shared.text import printable

if TYPE_CHECKING:
    from gridhold_server.content.unknown_names import UnknownName
    from gridhold_server.model.world import World
    from gridhold_shared.sheets import Sheet


def check(
    world: Annotated[Path, typer.Argument(metavar="WORLD_OR_MAP", help="A world folder or a map file.")] = Path(),
    as_json: AsJson = False,
    png: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the map, or a sprite, as understood.")] = None,
    zone: Annotated[str, typer.Option(help="Which of a world's maps --png draws. By default the start zone.")] = "",
    sprite: Annotated[str, typer.Option(metavar="NAME", help="Have --png draw each animation of a sprite.")] = "",
    saves: Annotated[bool, typer.Option("--saves", help="Also report saved names that the world has lost.")] = False,
    db: Annotated[
        str | None, typer.Option(metavar="URL", help="For --saves. By default GRIDHOLD_DB, or the world's own file.")
    ] = None,
) -> None:
    """Report every mistake in a world or a map. Exits 1 if there are errors."""
    from gridhold_server.content.loader import settled_loader
    from gridhold_server.content.problems import ContentError, Problems
    from gridhold_server.model.specs import canonical

    if sprite and (zone or not png):
        raise GridholdError("--sprite goes with --png FILE, and without --zone.")
    problems, loaded, errors, sprites = Problems(), None, [], {}
    try:
        with redirect_stdout(sys.stderr):  # the world's own Python may print
            loader = settled_loader(world, problems)
        loaded, sprites = loader.world, loader.sprites() if sprite or as_json else {}
    except ContentError as error:
        errors = [str(problem) for problem in error.problems]
    grids = {name: plan.layout.grid for name, plan in loaded.zones.items()} if loaded else {}
    maps = [
        {"name": name, "width": it.width, "height": it.height, "blocked": it.width * it.height - it.cells.count(FLOOR)}
        for name, it in grids.items()
    ]
    warnings = [str(problem) for problem in problems.warnings]
    unknown: list[UnknownName] = []
    if loaded and (saves or db):
        try:
            unknown = _unknown_names(loaded, db or os.environ.get("GRIDHOLD_DB"))
        except GridholdError as error:
            errors.append(str(error))
        warnings += map(str, unknown)
    if loaded and png and sprite:
        _draw_sprite(sprites, canonical(sprite), png)
    elif loaded and png:
        _draw(loaded, canonical(zone) or loaded.start_zone, png)
    if as_json:
        listed = [
            {"sort": it.sort, "name": it.name, "count": sum(it.counts.values()), "counts": it.counts, "line": it.line}
            for it in unknown
        ]
        sheets = {name: {"frame": it.frame, "cell_pixels": it.cell_pixels} for name, (it, _) in sprites.items()}
        report = {"errors": errors, "warnings": warnings, "maps": maps, "sprites": sheets}
        print(json.dumps(report | {"saves": listed} if saves or db else report))
    else:
        lines = [*(f"warning: {text}" for text in warnings), *(f"error: {text}" for text in errors)]
        lines += [printable("{name}: {width}x{height} cells, {blocked} blocked".format(**found)) for found in maps]
        print(*lines, f"{_count(len(errors), 'error')}, {_count(len(warnings), 'warning')}.", sep="\n")
    raise typer.Exit(1 if errors else 0)


def _unknown_names(world: "World", db: str | None) -> "list[UnknownName]":
    from gridhold_server.content.unknown_names import unknown_names
    from gridhold_server.store import default_url
    from gridhold_server.store.census import Census
    from gridhold_server.store.facade import reading

    with reading(db or default_url(world.id), world_id=world.id) as database:
        census = Census(database)
        while census.step():
            pass
    return unknown_names(world, census.counts, census.followed)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _draw_sprite(sprites: "dict[str, tuple[Sheet, bytes]]", name: str, path: Path) -> None:
    from gridhold_client.window.world.sprite_picture import save_sprite_picture

    if name not in sprites:
        raise GridholdError(f"There is no sprite '{name}'.{did_you_mean(name, sprites)}")
    save_sprite_picture(path, *sprites[name])


def _draw(world: "World", zone: str, path: Path) -> None:
    from dataclasses import astuple

    from gridhold_client.window.scenery import save_check_picture

    if zone not in world.zones:
        raise GridholdError(f"There is no zone '{zone}'.{did_you_mean(zone, world.zones)}")
    plan = world.zones[zone]
    marks: list[Any] = [("start", name, *astuple(area), ()) for name, area in plan.starts.items()]
    marks += [("spawn", f"{it.count} {it.kind.name}", *astuple(it.area), ()) for it in plan.spawns.values()]
    marks += [("route", "", *it.route[0], 1, 1, (*it.route, it.route[0])) for it in plan.spawns.values() if it.route]
    marks += [("portal", f"to {it.zone}", *astuple(it.area), ()) for it in plan.portals]
    marks += [(it.category, it.name, *it.cell, 1, 1, ()) for it in plan.placements]
    marks += [("region", name, *astuple(area), ()) for name, area in plan.regions]
    layout = plan.layout
    save_check_picture(path, layout.grid, layout.scenery, world.sprites["terrain"], world.assets.__getitem__, marks)
