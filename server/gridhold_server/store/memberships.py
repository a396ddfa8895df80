"""Who is in which party and guild, and what keeps each with a leader. Callers that write hold the group counter."""

from collections.abc import Collection
from enum import IntEnum
from typing import Any, Literal

from sqlalchemy import Connection, Row, or_, select

from gridhold_server.store.bulletins import post
from gridhold_server.store.database import Database, advance_counter, read_counter
from gridhold_server.store.tables import accounts, groups, ignores, members

Kind = Literal["party", "guild"]


class Rank(IntEnum):
    MEMBER = 0
    OFFICER = 1
    LEADER = 2


def place_of(connection: Connection, account: int, kind: Kind) -> Row[Any] | None:
    return connection.execute(select(members).where(members.c.account_id == account, members.c.kind == kind)).first()


def set_rank(connection: Connection, account: int, group: int, rank: Rank) -> None:
    theirs = members.update().where(members.c.account_id == account, members.c.group_id == group)
    connection.execute(theirs, {"rank": int(rank)})


def disband(connection: Connection, group: int) -> None:
    connection.execute(members.delete().where(members.c.group_id == group))
    connection.execute(groups.delete().where(groups.c.id == group))


def settle(connection: Connection, group: int, kind: Kind, version: int) -> None:
    """After any change. An empty guild or a party of one ends, and whoever is first in line leads the rest."""
    line = (
        select(members)
        .join(accounts, accounts.c.id == members.c.account_id)
        .where(members.c.group_id == group)
        .order_by(accounts.c.banned, members.c.rank.desc(), members.c.joined, members.c.account_id)
    )
    first = connection.execute(line.limit(2)).all()
    if len(first) < (2 if kind == "party" else 1):
        disband(connection, group)
        return
    if first[0].rank != Rank.LEADER:
        deposed = members.update().where(members.c.group_id == group, members.c.rank == int(Rank.LEADER))
        connection.execute(deposed, {"rank": int(Rank.MEMBER)})
        set_rank(connection, first[0].account_id, group, Rank.LEADER)
    connection.execute(groups.update().where(groups.c.id == group), {"version": version})


def follow_accounts(
    database: Database, connection: Connection, changed: Collection[int], *, leaving: Collection[Kind] = ()
) -> None:
    """In the transaction that renames, bans, unbans or deletes them, once it has."""
    read_counter(connection, "group", lock=True)
    theirs = members.c.account_id.in_(changed)
    if affected := connection.execute(select(*members.c["group_id", "kind"]).where(theirs).distinct()).all():
        version = advance_counter(connection, "group")
        connection.execute(members.delete().where(theirs, members.c.kind.in_(leaving)))
        for group, kind in affected:
            settle(connection, group, kind, version)
        post(database, connection, "groups", {})


def forget_accounts(database: Database, connection: Connection, deleted: Collection[int]) -> None:
    follow_accounts(database, connection, deleted, leaving=("party", "guild"))
    connection.execute(ignores.delete().where(or_(*(column.in_(deleted) for column in ignores.c))))
