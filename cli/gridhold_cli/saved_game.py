"""How the operator's commands name a saved game. The store is imported only when one runs, to keep --help quick."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridhold_shared.errors import GridholdError
from gridhold_shared.text import printable

if TYPE_CHECKING:
    from gridhold_server.store import Account, Store
    from gridhold_server.store.database import Database

World = Annotated[
    Path | None,
    typer.Argument(
        envvar="GRIDHOLD_WORLD", help="The world folder. By default the starter world, or whichever one --db holds."
    ),
]
Db = Annotated[
    str | None,
    typer.Option(
        envvar="GRIDHOLD_DB", metavar="URL", help="Such as sqlite:///game.db. By default the world's own file."
    ),
]


def locate(world: Path | None, db: str | None) -> tuple[str, str | None]:
    """The database's URL, and the id of the world that it must belong to, if one was named."""
    if db and world is None:
        return db, None

    from gridhold_server.content.manifest import read_world_id
    from gridhold_server.store import default_url

    world_id = read_world_id(world)
    return db or default_url(world_id), world_id


def read_saved_game(world: Path | None, db: str | None) -> "AbstractContextManager[Database]":
    from gridhold_server.store.facade import reading

    url, world_id = locate(world, db)
    return reading(url, world_id=world_id)


def open_saved_game(world: Path | None, db: str | None) -> "Store":
    from gridhold_server.store import open_store

    url, world_id = locate(world, db)
    return open_store(url, world_id=world_id, serving=False)


def find_account(store: "Store", name: str) -> "Account":
    if account := store.accounts.find(name):
        return account
    raise no_such_account(name, store.description)


def no_such_account(name: str, place: str) -> GridholdError:
    return GridholdError(f"There is no account named '{printable(name)}' in {place}. See `gridhold admin list`.")
