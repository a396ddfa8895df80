from tests.store.conftest import (
    ann,
    bob,
    clock,
    commit,
    connect,
    postgres,
    postgres_url,
    run,
    sqlite_url,
    store,
    url,
    wait,
)

__all__ = [
    "ann",
    "bob",
    "clock",
    "commit",
    "connect",
    "postgres",
    "postgres_url",
    "run",
    "sqlite_url",
    "store",
    "url",
    "wait",
]
