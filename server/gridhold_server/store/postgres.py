"""Connecting to PostgreSQL, with a limit on every wait, and judging its errors and tables."""

import re
import time
from typing import Any, Final, TypeVar

import psycopg
from psycopg.abc import PQGen
from sqlalchemy import URL, Connection, Engine, ExceptionContext, create_engine, event, inspect
from sqlalchemy.exc import DBAPIError

from gridhold_server.store.tables import LASTING

REPLY_SECONDS: Final = 4.0
_SERVER_LIMITS: Final = "-c lock_timeout=2s -c statement_timeout=3s -c idle_in_transaction_session_timeout=4s"
# SQLSTATEs: the connection, a deadlock, a timeout or shutdown, a lock, an idle transaction, memory, connection slots.
_OUTAGES: Final = ("08", "40", "57", "55P03", "25P03", "53200", "53300")
_DAMAGE: Final = ("XX001", "XX002", "58P01")
_READ_ONLY: Final = "25006"
# A refused connection comes with no SQLSTATE. In another language these count as outages, which are logged too.
_TURNED_AWAY: Final = re.compile(r"authentication failed|does not exist|pg_hba|not permitted|permission denied")

_Result = TypeVar("_Result")


class _BoundedConnection(psycopg.Connection[Any]):
    """The server's own timeouts are no help when it is frozen or cut off, and psycopg would wait for ever."""

    patient = False

    def wait(self, gen: PQGen[_Result], *args: Any, **kwargs: Any) -> _Result:
        try:
            return super().wait(gen if self.patient else _bounded(gen), *args, **kwargs)
        except TimeoutError:
            self.pgconn.finish()
            raise psycopg.OperationalError(f"no reply within {REPLY_SECONDS:.0f} s") from None


def _bounded(exchange: PQGen[_Result]) -> PQGen[_Result]:
    """psycopg resumes an exchange ten times a second even when nothing has arrived, so it can watch the clock."""
    deadline = time.monotonic() + REPLY_SECONDS
    try:
        awaited = next(exchange)
        while True:
            ready = yield awaited
            if not ready and time.monotonic() > deadline:
                raise TimeoutError
            awaited = exchange.send(ready)
    except StopIteration as end:
        result: _Result = end.value
        return result


def make_engine(url: URL, session_name: str, *, read_only: bool) -> Engine:
    # Past SQLAlchemy, which reads lists of hosts and ports more narrowly than libpq.
    places = {key: ",".join(url.normalized_query[key]) for key in ("host", "port") if key in url.query}
    several = "," in places.get("host", "")
    if not (several and isinstance(url.query["host"], str)):  # `host=a:1&host=b:2` is SQLAlchemy's own spelling
        places = {}
    if several and not read_only and "target_session_attrs" not in url.query:
        places["target_session_attrs"] = "read-write"
    engine = create_engine(
        url.difference_update_query(places),
        connect_args={
            **places,
            "connect_timeout": 2,
            "client_encoding": "utf8",
            "application_name": session_name,
            "options": " ".join((_SERVER_LIMITS, *url.normalized_query.get("options", ()))),
        },
        isolation_level="AUTOCOMMIT",  # Database says BEGIN itself
        pool_pre_ping=True,  # so the first call after a restart of the database succeeds
        hide_parameters=True,
    )

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, args: list[Any], kwargs: dict[str, Any]) -> _BoundedConnection:
        return _BoundedConnection.connect(*args, **kwargs)

    @event.listens_for(engine, "checkin")
    def end_patience(connection: _BoundedConnection | None, _record: object) -> None:
        if connection is not None:
            connection.patient = False

    @event.listens_for(engine, "handle_error")
    def leave_a_standby(context: ExceptionContext) -> None:
        if _state(context.original_exception) == _READ_ONLY:
            context.is_disconnect = True  # the next connection may find the new primary

    return engine


def is_outage(error: BaseException) -> bool:
    if state := _state(error):
        return state.startswith(_OUTAGES)
    return isinstance(error, psycopg.OperationalError | psycopg.InterfaceError) and not _TURNED_AWAY.search(str(error))


def is_damage(error: BaseException) -> bool:
    return _state(error) in _DAMAGE


def _state(error: BaseException) -> str:
    return getattr(error, "sqlstate", None) or ""


def find_damage(connection: Connection) -> str | None:
    """Counts each table's rows directly and then through each of its indexes, in the caller's snapshot."""
    found, quote = inspect(connection), connection.dialect.identifier_preparer.quote_identifier

    def count(source: str, *, indexed: bool) -> int:
        for plan in ("seqscan", "sort", "indexscan"):
            connection.exec_driver_sql(f"SET LOCAL enable_{plan} = {(plan == 'indexscan') == indexed}")
        return int(connection.exec_driver_sql(f"SELECT count(*) FROM {source}").scalar_one())

    connection.exec_driver_sql("SET LOCAL jit = off")  # which the cost of a discouraged plan would set off
    for table in sorted({each.name for each in LASTING} & set(found.get_table_names())):
        keys = [found.get_pk_constraint(table)["constrained_columns"]]
        keys += [[name for name in index["column_names"] if name] for index in found.get_indexes(table)]
        try:
            rows = count(table, indexed=False)
            for key in (", ".join(map(quote, key)) for key in keys if key):
                if count(f"(SELECT {key} FROM {table} ORDER BY {key}) AS entries", indexed=True) != rows:
                    return f"the table {table} does not match its index on {key}"
        except DBAPIError as error:
            if not (error.orig and is_damage(error.orig)):
                raise
            return f"the table {table} or an index of it is unsound ({str(error.orig).splitlines()[0]})"
    return None


def be_patient(connection: Connection, *, while_idle: bool) -> None:
    connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
    if while_idle:
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
    driver = connection.connection.driver_connection
    assert isinstance(driver, _BoundedConnection)
    driver.patient = True
