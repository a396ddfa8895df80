"""gridhold backup, and gridhold restore"""

from pathlib import Path
from typing import Annotated

import typer

from gridhold_cli.audit import give_verdict
from gridhold_cli.saved_game import Db, World, locate, read_saved_game


def backup(
    file: Annotated[Path, typer.Argument(help="The SQLite file to write. It must not exist.")],
    world: World = None,
    db: Db = None,
) -> None:
    """Copy the saved game into a new file. Works while serving."""
    from gridhold_server.store import copying

    with read_saved_game(world, db) as database:
        report = copying.backup(database, file)
    typer.echo(f"Backed up {database.description} to {file}.")
    give_verdict(report)


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `gridhold backup` wrote.")],
    world: World = None,
    db: Db = None,
) -> None:
    """Put a backup in place of a stopped SQLite game, which is kept, or into an empty PostgreSQL database."""
    from gridhold_server.store import copying
    from gridhold_server.store.location import describe, parse_url

    url, world_id = locate(world, db)
    report, replaced = copying.restore(file, url, world_id=world_id)
    typer.echo(f"Restored {file} to {describe(parse_url(url))}.")
    if replaced:
        typer.echo(f"The game that was there is now {replaced}.")
    give_verdict(report)
