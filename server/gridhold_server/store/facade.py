"""Opening a store."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Self

from gridhold_server.store import schema, sqlite
from gridhold_server.store.accounts import Accounts
from gridhold_server.store.audit import Audit, audit
from gridhold_server.store.bulletins import Bulletins
from gridhold_server.store.database import Database
from gridhold_server.store.leases import Leases
from gridhold_server.store.ledger import Ledger
from gridhold_server.store.location import parse_url, sqlite_path


class Store:
    """Every call blocks, for a few seconds at most. Make them from one thread at a time."""

    def __init__(self, database: Database, resources: ExitStack) -> None:
        self.database = database
        self.description = database.description  # where it is, without a password
        self.shared = database.shared  # whether other servers may be using it too
        self.accounts = Accounts(database)
        self.leases = Leases(database)
        self.ledger = Ledger(database, self.leases)
        self.bulletins = Bulletins(database)
        self._resources = resources.pop_all()

    def audit(self) -> Audit:
        return audit(self.database)

    def close(self) -> None:
        self._resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_store(url: str, *, world_id: str | None, serving: bool, now: Callable[[], float] = time.time) -> Store:
    """A server creates or migrates its database, and has a SQLite file to itself. Others need one that exists.

    With no `world_id`, any world's database will do.
    """
    address = parse_url(url)
    path = sqlite_path(address)
    with ExitStack() as resources:
        if path and serving:
            resources.enter_context(closing(sqlite.lock(path)))
        elif path and not path.is_file():
            raise schema.missing(str(path))
        database = resources.enter_context(closing(Database(address, now)))
        if serving:
            schema.prepare(database, world_id, create=True)
        else:
            schema.check(database, world_id)
        return Store(database, resources)
