"""Opening a store."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from pathlib import Path
from typing import Self

from sqlalchemy import URL

from gridhold_server.store import schema, sqlite
from gridhold_server.store.accounts import Accounts
from gridhold_server.store.audit import Audit, audit
from gridhold_server.store.bulletins import Bulletins
from gridhold_server.store.database import Database
from gridhold_server.store.game_file import GameFile
from gridhold_server.store.groups import Groups
from gridhold_server.store.lasting import Lasting
from gridhold_server.store.leases import Leases
from gridhold_server.store.ledger import Ledger
from gridhold_server.store.location import describe, parse_url, sqlite_path
from gridhold_server.store.society import Society
from gridhold_shared.errors import GridholdError


class Store:
    """Every call blocks, for a few seconds at most. Make them from one thread at a time."""

    def __init__(self, database: Database, resources: ExitStack) -> None:
        self.database = database
        self.description = database.description  # where it is, without a password
        self.shared = database.shared  # whether other servers may be using it too
        self.accounts = Accounts(database)
        self.leases = Leases(database)
        self.ledger = Ledger(database, self.leases)
        self.lasting = Lasting(database)
        self.groups = Groups(database)
        self.society = Society(database, self.leases)
        self.now = database.now  # seconds since 1970. It does not block
        self.bulletins = Bulletins(database)
        self._resources = resources.pop_all()

    @property
    def fault(self) -> str | None:
        """What keeps the store from working until the operator acts. It does not block, and any thread may ask."""
        return self.database.fault

    def audit(self) -> Audit:
        return audit(self.database)

    def close(self) -> None:
        self._resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_store(url: str, *, world_id: str | None, serving: bool, now: Callable[[], float] = time.time) -> Store:
    """A server creates its database, and has a SQLite file to itself. Others need one that exists. Both upgrade it.

    With no `world_id`, any world's database will do.
    """
    address = parse_url(url)
    path = sqlite_path(address)
    with ExitStack() as resources:
        file = resources.enter_context(closing(GameFile(path))) if path and serving else None
        if file and not sqlite.parts_of(file.path):
            _create(file.path, world_id)
        if path:
            _require(path)
        if file:
            sqlite.refuse_foreign_log(file.path)
        database = resources.enter_context(closing(Database(address, now)))
        if serving:
            schema.prepare(database, world_id, create=not path)
        elif schema.revision_of(database, world_id) != schema.REVISIONS[-1]:
            with closing(sqlite.lock(path)) if path else nullcontext():  # not under an older server
                schema.prepare(database, world_id, create=False)
        if file:
            database.watch(file)
        return Store(database, resources)


@contextmanager
def reading(url: str, *, world_id: str | None) -> Iterator[Database]:
    """An undamaged game in any format so far, which stays as it is. The right to read it is enough."""
    address = parse_url(url)
    description = describe(address)
    with ExitStack() as resources:
        if path := sqlite_path(address):
            _require(path)
            address = address.set(database=str(resources.enter_context(sqlite.readable(path))))
        database = resources.enter_context(closing(Database(address, time.time, read_only=True)))
        database.description = description
        schema.revision_of(database, world_id)
        database.refuse_damage()
        yield database


def _require(path: Path) -> None:
    sqlite.refuse_remains(path)
    if not (sqlite.parts_of(path) and path.is_file()):
        raise schema.missing(str(path))


def _create(path: Path, world_id: str | None) -> None:
    """The file appears whole, so an empty one is never just a first start that was cut short."""
    draft = Path(f"{path}.partial")
    try:
        for leftover in sqlite.parts_of(draft):
            leftover.unlink()
        with closing(Database(URL.create("sqlite", database=str(draft)), time.time)) as database:
            database.description = str(path)
            schema.prepare(database, world_id, create=True)
        draft.replace(path)
    except OSError as error:
        raise GridholdError(f"Cannot write {path} ({error.strerror}). Choose another place with --db.") from None
