"""Many rows in one statement, carried as one JSON value.

An executemany does work in Python for every row, which competes with the tick for the GIL. On PostgreSQL, saving
1,500 positions this way takes a quarter of the CPU time.

Only table and column names are written into the SQL. A key is a value for each column of the primary key.
"""

import json
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Boolean, Connection, Double, Table, Text, TextClause, text

Rows = Collection[Sequence[object]]
_text = cache(text)


def read(
    connection: Connection, table: Table, columns: Sequence[str], keys: Rows, *, lock: bool = False
) -> list[list[Any]]:
    if not keys:
        return []
    listed = ", ".join(columns)
    found = f"SELECT {listed} FROM {table.name} WHERE {_has_given_key(connection, table)}"
    if _is_sqlite(connection):
        query = f"SELECT json_group_array(json_array({listed})) FROM ({found})"
    else:
        found += f" ORDER BY {_key(table)} FOR UPDATE" if lock else ""
        query = f"SELECT CAST(json_agg(json_build_array({listed})) AS TEXT) FROM ({found}) AS found"
    rows: list[list[Any]] = json.loads(connection.scalar(*_bound(query, keys)) or "[]")
    return rows


def insert(connection: Connection, table: Table, rows: Rows, on_conflict: str = "") -> None:
    """Each row has every column, in the table's order."""
    if rows:
        columns = table.c.keys()
        # Without a WHERE, SQLite would read the ON of ON CONFLICT as that of a join.
        source = f"SELECT * FROM {_given(connection, table, columns)} WHERE true"
        connection.execute(*_bound(f"INSERT INTO {table.name} ({', '.join(columns)}) {source} {on_conflict}", rows))


def put(connection: Connection, table: Table, rows: Rows) -> None:
    """Inserts rows, or overwrites those that have their keys."""
    changes = ", ".join(f"{column.name} = excluded.{column.name}" for column in table.c if not column.primary_key)
    insert(connection, table, rows, f"ON CONFLICT ({_key(table)}) DO UPDATE SET {changes}")


def update(connection: Connection, table: Table, columns: Sequence[str], rows: Rows) -> None:
    """The first column finds the row."""
    if rows:
        changes = ", ".join(f"{column} = given.{column}" for column in columns[1:])
        source = f"{_given(connection, table, columns)} WHERE {table.name}.{columns[0]} = given.{columns[0]}"
        connection.execute(*_bound(f"UPDATE {table.name} SET {changes} FROM {source}", rows))


def delete(connection: Connection, table: Table, keys: Rows) -> None:
    if keys:
        connection.execute(*_bound(f"DELETE FROM {table.name} WHERE {_has_given_key(connection, table)}", keys))


def _key(table: Table) -> str:
    return ", ".join(table.primary_key.columns.keys())


def _has_given_key(connection: Connection, table: Table) -> str:
    given = _given(connection, table, table.primary_key.columns.keys())
    return f"({_key(table)}) IN (SELECT {_key(table)} FROM {given})"


def _given(connection: Connection, table: Table, columns: Sequence[str]) -> str:
    """SQL for the parameter `rows`, as a table named `given`."""
    if _is_sqlite(connection):
        values = (f"json_extract(value, '$[{index}]') AS {name}" for index, name in enumerate(columns))
        return f"(SELECT {', '.join(values)} FROM json_each(:rows)) AS given"
    types = {Text: "TEXT", Boolean: "BOOLEAN", Double: "FLOAT8"}
    values = (
        f"CAST(value ->> {index} AS {types.get(type(table.c[name].type), 'BIGINT')}) AS {name}"
        for index, name in enumerate(columns)
    )
    return f"(SELECT {', '.join(values)} FROM jsonb_array_elements(CAST(:rows AS JSONB))) AS given"


def _bound(sql: str, rows: Rows) -> tuple[TextClause, dict[str, str]]:
    # Unescaped, because a PostgreSQL database in SQL_ASCII stores UTF-8 but cannot convert an escape to it.
    return _text(sql), {"rows": json.dumps(list(rows), separators=(",", ":"), ensure_ascii=False)}


def _is_sqlite(connection: Connection) -> bool:
    return connection.dialect.name == "sqlite"
