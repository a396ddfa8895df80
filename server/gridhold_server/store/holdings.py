"""Who holds what, in the same shape from every format, for the commands that read a game without upgrading it."""

from typing import NamedTuple

from sqlalchemy import BigInteger, Connection, FromClause, Text, select, text

from gridhold_server.store import schema, tables


class Holdings(NamedTuple):
    items: FromClause  # with the columns character_id, which is 0 for none, kind and count
    purses: FromClause  # with the columns character_id, zone, holder_kind and gold


def holdings(connection: Connection) -> Holdings:
    if connection.scalar(select(schema.version)) != "0001":
        return Holdings(tables.items, tables.purses)
    items = text("SELECT coalesce(holder, 0) AS character_id, kind, 1 AS count FROM items")
    purses = text("SELECT id AS character_id, '' AS zone, 'bag' AS holder_kind, gold FROM characters")
    return Holdings(
        items.columns(character_id=BigInteger, kind=Text, count=BigInteger).subquery(),
        purses.columns(character_id=BigInteger, zone=Text, holder_kind=Text, gold=BigInteger).subquery(),
    )
