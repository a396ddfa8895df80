"""Copies of what release 0.1.0 left behind. README.md describes it."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

RELEASE = Path(__file__).with_name("0.1.0")


def copy_world(name, folder):
    return shutil.copytree(RELEASE / "worlds" / name, folder / name)


def last_shown(database):
    """What the release's server showed its players before it stopped. `database` is "sqlite" or "postgres"."""
    return json.loads((RELEASE / f"{database}.json").read_text(encoding="utf-8"))


def copy_sqlite_game(folder):
    path = shutil.copyfile(RELEASE / "sqlite.db", folder / "game.db")
    with closing(sqlite3.connect(path)) as connection, connection:
        _as_if_played_an_hour_ago(connection)
    return f"sqlite:///{path}"


def copy_postgres_game(server):
    import psycopg

    url = server.new_database()
    with psycopg.connect(url) as connection:
        connection.execute((RELEASE / "postgres.sql").read_text(encoding="utf-8"))
        connection.execute("SET search_path = public")
        _as_if_played_an_hour_ago(connection)
    return url


def _as_if_played_an_hour_ago(connection):
    """Guests and tokens expire, so the copy's dates are moved on before today's code sees it."""
    (stopped_at,) = connection.execute("SELECT max(located_at) FROM characters").fetchone()
    seconds = time.time() - 3600 - stopped_at
    connection.execute(f"UPDATE accounts SET seen_at = seen_at + {seconds}")
    connection.execute(f"UPDATE characters SET located_at = located_at + {seconds}")
