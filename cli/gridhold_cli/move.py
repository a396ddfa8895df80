"""gridhold move"""

from typing import Annotated

import typer

from gridhold_cli.audit import give_verdict
from gridhold_cli.saved_game import Db, World, locate


def move(
    to: Annotated[str, typer.Option(metavar="URL", help="An empty database: postgresql://user@host/database")],
    world: World = None,
    db: Db = None,
) -> None:
    """Copy a stopped game into an empty PostgreSQL database, and audit the copy."""
    from gridhold_server.store import copying
    from gridhold_server.store.location import describe, parse_url

    url, world_id = locate(world, db)
    report = copying.move(url, to, world_id=world_id)
    typer.echo(f"The game is now in {describe(parse_url(to))}. From here on, serve it with that as --db.")
    typer.echo(f"{describe(parse_url(url))} is unchanged; keep it as a backup.")
    give_verdict(report)
