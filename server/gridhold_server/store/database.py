"""Transactions, the clock and counters: the little that differs between SQLite and PostgreSQL."""

import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib.util import find_spec
from typing import Final, Protocol, cast

from sqlalchemy import URL, Connection, bindparam, select
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from gridhold_server.store import sqlite
from gridhold_server.store.errors import LedgerConflict, StoreBroken, StoreDamaged, StoreUnavailable
from gridhold_server.store.game_file import GameFile
from gridhold_server.store.location import describe
from gridhold_server.store.tables import Counter, counters, world
from gridhold_shared.errors import GridholdError

FAULT_SECONDS: Final = 10.0  # whatever failed is tried again sooner, so a fault that is not met again has been cured

_READ_COUNTER = select(counters.c.value).where(counters.c.name == bindparam("counter"))
_ADVANCE_COUNTER = (
    counters.update()
    .where(counters.c.name == bindparam("counter"))
    .values(value=counters.c.value + bindparam("by"))
    .returning(counters.c.value)
)


class _Backend(Protocol):
    def is_outage(self, error: BaseException) -> bool: ...
    def is_damage(self, error: BaseException) -> bool: ...
    def find_damage(self, connection: Connection) -> str | None: ...


class Database:
    def __init__(self, url: URL, now: Callable[[], float], *, read_only: bool = False) -> None:
        self.description = describe(url)
        self.shared = url.drivername != "sqlite"
        self.session_name = f"gridhold-{secrets.token_hex(8)}"
        self.now = now
        self._file: GameFile | None = None
        self._damage: str | None = None
        self._last_fault = "", 0.0
        self._backend: _Backend = sqlite
        if not self.shared:
            self.engine = sqlite.make_engine(url)
        elif find_spec("psycopg"):
            from gridhold_server.store import postgres

            self._backend = postgres
            self.engine = postgres.make_engine(url, self.session_name, read_only=read_only)
        else:
            raise GridholdError('PostgreSQL needs a driver. Install it with: pip install "psycopg[binary]"')

    @property
    def fault(self) -> str | None:
        """What the operator must mend, if anything. Any thread may ask."""
        if self._damage:
            return str(StoreDamaged(self.description, self._damage))
        fault, met_at = self._last_fault
        return fault if fault and abs(self.now() - met_at) < FAULT_SECONDS else None

    def watch(self, file: GameFile) -> None:
        """From now on no transaction begins, and none is reported as committed, unless the file is in its place."""
        with self.read() as connection:
            file.watch(_driver(connection))
        self._file = file

    def refuse_damage(self) -> None:
        """Reads the whole database."""
        with self.snapshot() as connection:
            self.be_patient(connection)
            if damage := self._backend.find_damage(connection):
                self._damage = damage
                raise StoreDamaged(self.description, damage)

    def write(self) -> AbstractContextManager[Connection]:
        """On SQLite it locks the whole file at once, which stands in for FOR UPDATE and FOR SHARE."""
        return self._transaction("BEGIN ISOLATION LEVEL READ COMMITTED" if self.shared else "BEGIN IMMEDIATE")

    def snapshot(self) -> AbstractContextManager[Connection]:
        """Every read sees the same moment, and no writer waits."""
        return self._transaction("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if self.shared else "BEGIN")

    def read(self) -> AbstractContextManager[Connection]:
        """For statements that stand alone."""
        return self._transaction(None)

    def be_patient(self, connection: Connection, *, while_idle: bool = True) -> None:
        """Lifts the time limits for the rest of a transaction that may rightly take minutes."""
        if self.shared:
            from gridhold_server.store import postgres

            postgres.be_patient(connection, while_idle=while_idle)

    @contextmanager
    def _transaction(self, begin: str | None) -> Iterator[Connection]:
        if self._damage:  # writing would spread it, and what is written might never be read again
            raise StoreDamaged(self.description, self._damage)
        with self.plain_errors(), self.engine.connect() as connection:
            self._check_file(connection)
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
            if begin:
                self._check_file(connection)

    def _check_file(self, connection: Connection) -> None:
        if self._file:
            try:
                self._file.check(_driver(connection))
            except StoreBroken as error:
                self._last_fault = str(error), self.now()
                raise

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            raise self._plain(error) from None  # no chained cause: PostgreSQL's details quote whole rows

    def _plain(self, error: Exception) -> Exception:
        original = getattr(error, "orig", error)
        cause = " ".join(str(original).partition("\n")[0].split())
        if isinstance(error, IntegrityError | DataError):
            return LedgerConflict(f"the database refused a change: {cause}")
        if self._backend.is_damage(original):
            self._damage = cause
            return StoreDamaged(self.description, cause)
        sentence = f"Cannot use the database at {self.description}: {cause}"
        if self._backend.is_outage(original):
            return StoreUnavailable(sentence)
        self._last_fault = f"{sentence.rstrip('.')}. Waiting will not cure that.", self.now()
        return StoreBroken(self._last_fault[0])

    def clock(self, connection: Connection) -> float:
        """Machines that share a database share its clock, so their own need not agree."""
        if self.shared:
            return float(connection.exec_driver_sql("SELECT extract(epoch FROM clock_timestamp())").scalar_one())
        return self.now()

    def close(self) -> None:
        self.engine.dispose()


def _driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def read_counter(connection: Connection, counter: Counter, *, lock: bool = False) -> int:
    query = _READ_COUNTER.with_for_update() if lock else _READ_COUNTER
    return int(connection.execute(query, {"counter": counter}).scalar_one())


def lock_world(connection: Connection) -> None:
    """Covers what no lease or character does.

    Against deadlock, locks are taken in this order: processes, leases, the world, characters, the bulletin counter.
    """
    connection.execute(select(world).with_for_update())


def advance_counter(connection: Connection, counter: Counter, by: int = 1) -> int:
    """The row stays locked until the commit, so numbers become visible in order."""
    return int(connection.execute(_ADVANCE_COUNTER, {"counter": counter, "by": by}).scalar_one())
