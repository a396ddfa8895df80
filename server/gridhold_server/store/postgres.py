"""Connecting to PostgreSQL, with a limit on every wait."""

from typing import Final

from sqlalchemy import URL, Engine, create_engine

_CONNECT: Final = {"connect_timeout": 3}
_SERVER_LIMITS: Final = "-c lock_timeout=2s -c statement_timeout=4s -c idle_in_transaction_session_timeout=4s"


def make_engine(url: URL, session_name: str, *, patient: bool) -> Engine:
    arguments = {**_CONNECT, "application_name": session_name, "options": "" if patient else _SERVER_LIMITS}
    return create_engine(
        url, connect_args=arguments, pool_pre_ping=True, isolation_level="AUTOCOMMIT", hide_parameters=True
    )
