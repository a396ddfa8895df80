"""Connecting to PostgreSQL, with a limit on every wait."""

import time
from typing import Any, Final, TypeVar

import psycopg
from psycopg.abc import PQGen
from sqlalchemy import URL, Connection, Engine, create_engine, event

REPLY_SECONDS: Final = 4.0
_SERVER_LIMITS: Final = "-c lock_timeout=2s -c statement_timeout=3s -c idle_in_transaction_session_timeout=4s"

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


def make_engine(url: URL, session_name: str) -> Engine:
    engine = create_engine(
        url,
        connect_args={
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

    return engine


def be_patient(connection: Connection) -> None:
    connection.exec_driver_sql("SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0")
    driver = connection.connection.driver_connection
    assert isinstance(driver, _BoundedConnection)
    driver.patient = True
