"""The commands of gridhold admin for guilds."""

import json
from typing import Annotated

import typer

from gridhold_cli.options import AsJson
from gridhold_cli.saved_game import Db, World, open_saved_game

Name = Annotated[str, typer.Argument(help="The guild's name, in any letter case.")]


def list_guilds(
    world: World = None,
    db: Db = None,
    as_json: AsJson = False,
) -> None:
    """List the guilds."""
    with open_saved_game(world, db) as store:
        guilds = store.society.guilds()
    if as_json:
        typer.echo(json.dumps({"guilds": [dict(zip(("name", "leader", "members"), it, strict=True)) for it in guilds]}))
        return
    for name, leader, size in guilds:
        typer.echo(f"{name}: {size:,} {'member' if size == 1 else 'members'}, led by {leader}")
    if not guilds:
        typer.echo("There are no guilds.")


def rename_guild(
    name: Name, new_name: Annotated[str, typer.Argument(help="What to call it.")], world: World = None, db: Db = None
) -> None:
    """Give a guild another name."""
    with open_saved_game(world, db) as store:
        typer.echo(f"That guild is now called {store.groups.rename_guild(name, new_name)}.")


def disband_guild(
    name: Name,
    world: World = None,
    db: Db = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """End a guild for good."""
    with open_saved_game(world, db) as store:
        if not yes:
            typer.confirm(f"Disband {name} for good?", abort=True)
        typer.echo(f"The guild {store.groups.disband_guild(name)} is disbanded.")
