"""Transactions, the clock and counters: the little that differs between SQLite and PostgreSQL."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib.util import find_spec

from sqlalchemy import URL, Connection, bindparam, select
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from gridhold_server.store import sqlite
from gridhold_server.store.errors import LedgerConflict, StoreUnavailable
from gridhold_server.store.location import describe
from gridhold_server.store.tables import Counter, counters
from gridhold_shared.errors import GridholdError

_READ_COUNTER = select(counters.c.value).where(counters.c.name == bindparam("counter"))
_ADVANCE_COUNTER = (
    counters.update()
    .where(counters.c.name == bindparam("counter"))
    .values(value=counters.c.value + 1)
    .returning(counters.c.value)
)


class Database:
    def __init__(self, url: URL, now: Callable[[], float]) -> None:
        self.description = describe(url)
        self.shared = url.drivername != "sqlite"
        self.session_name = f"gridhold-{secrets.token_hex(8)}"
        self.now = now
        if not self.shared:
            self.engine = sqlite.make_engine(url)
        elif find_spec("psycopg"):
            from gridhold_server.store import postgres

            self.engine = postgres.make_engine(url, self.session_name)
        else:
            raise GridholdError('PostgreSQL needs a driver. Install it with: pip install "psycopg[binary]"')

    def write(self) -> AbstractContextManager[Connection]:
        """On SQLite it locks the whole file at once, which stands in for FOR UPDATE and FOR SHARE."""
        return self._transaction("BEGIN ISOLATION LEVEL READ COMMITTED" if self.shared else "BEGIN IMMEDIATE")

    def snapshot(self) -> AbstractContextManager[Connection]:
        """Every read sees the same moment, and no writer waits."""
        return self._transaction("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if self.shared else "BEGIN")

    def read(self) -> AbstractContextManager[Connection]:
        """For statements that stand alone."""
        return self._transaction(None)

    def be_patient(self, connection: Connection) -> None:
        """Lifts the time limits for the rest of a transaction that may rightly take minutes."""
        if self.shared:
            from gridhold_server.store import postgres

            postgres.be_patient(connection)

    @contextmanager
    def _transaction(self, begin: str | None) -> Iterator[Connection]:
        with self.plain_errors(), self.engine.connect() as connection:
            if begin:
                connection.exec_driver_sql(begin)
            yield connection
            try:
                connection.commit()
            except DBAPIError:
                # SQLite may keep a transaction open after a failed COMMIT, while SQLAlchemy takes it to be over.
                if not self.shared and not connection.invalidated:
                    connection.connection.rollback()
                raise

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            # Only the first line, and no chained cause: PostgreSQL's details quote whole rows.
            cause = " ".join(str(error.orig).partition("\n")[0].split())
            if isinstance(error, IntegrityError | DataError):
                raise LedgerConflict(f"the database refused a change: {cause}") from None
            raise StoreUnavailable(f"Cannot use the database at {self.description}: {cause}") from None

    def clock(self, connection: Connection) -> float:
        """Machines that share a database share its clock, so their own need not agree."""
        if self.shared:
            return float(connection.exec_driver_sql("SELECT extract(epoch FROM clock_timestamp())").scalar_one())
        return self.now()

    def close(self) -> None:
        self.engine.dispose()


def read_counter(connection: Connection, counter: Counter, *, lock: bool = False) -> int:
    query = _READ_COUNTER.with_for_update() if lock else _READ_COUNTER
    return int(connection.execute(query, {"counter": counter}).scalar_one())


def advance_counter(connection: Connection, counter: Counter) -> int:
    """The row stays locked until the commit, so numbers become visible in order."""
    return int(connection.execute(_ADVANCE_COUNTER, {"counter": counter}).scalar_one())
