"""Many rows in one statement, carried as one JSON value.

An executemany does work in Python for every row, which competes with the tick for the GIL. On PostgreSQL, saving
1,500 positions this way takes a quarter of the CPU time.

Only table and column names are written into the SQL. A table's key is its first column.
"""

import json
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Boolean, Connection, Double, Table, Text, TextClause, text

Rows = Collection[Sequence[object]]
_text = cache(text)


def read(
    connection: Connection, table: Table, columns: Sequence[str], keys: Collection[int], *, lock: bool = False
) -> list[list[Any]]:
    if not keys:
        return []
    listed, key = ", ".join(columns), columns[0]
    found = f"SELECT {listed} FROM {table.name} WHERE {key} IN (SELECT {key} FROM {_given(connection, table, [key])})"
    if _is_sqlite(connection):
        query = f"SELECT json_group_array(json_array({listed})) FROM ({found})"
    else:
        found += f" ORDER BY {key} FOR UPDATE" if lock else ""
        query = f"SELECT CAST(json_agg(json_build_array({listed})) AS TEXT) FROM ({found}) AS found"
    rows: list[list[Any]] = json.loads(connection.scalar(*_bound(query, [[each] for each in keys])) or "[]")
    return rows


def insert(connection: Connection, table: Table, rows: Rows, on_conflict: str = "") -> None:
    """Each row has every column, in the table's order."""
    if rows:
        columns = table.c.keys()
        # Without a WHERE, SQLite would read the ON of ON CONFLICT as that of a join.
        source = f"SELECT * FROM {_given(connection, table, columns)} WHERE true"
        connection.execute(*_bound(f"INSERT INTO {table.name} ({', '.join(columns)}) {source} {on_conflict}", rows))


def update(connection: Connection, table: Table, columns: Sequence[str], rows: Rows) -> None:
    if rows:
        changes = ", ".join(f"{column} = given.{column}" for column in columns[1:])
        source = f"{_given(connection, table, columns)} WHERE {table.name}.{columns[0]} = given.{columns[0]}"
        connection.execute(*_bound(f"UPDATE {table.name} SET {changes} FROM {source}", rows))


def delete(connection: Connection, table: Table, keys: Collection[int]) -> None:
    if keys:
        key = table.c[0].name
        statement = f"DELETE FROM {table.name} WHERE {key} IN (SELECT {key} FROM {_given(connection, table, [key])})"
        connection.execute(*_bound(statement, [[each] for each in keys]))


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
