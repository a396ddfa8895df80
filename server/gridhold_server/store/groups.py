"""Changes to parties and guilds. Each checks the right to make it in its own transaction, or raises Refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Row, func, or_, select

from gridhold_server.store import names
from gridhold_server.store.bulletins import post
from gridhold_server.store.database import Database, advance_counter
from gridhold_server.store.errors import Refusal
from gridhold_server.store.look_alikes import look_key, passes_for
from gridhold_server.store.memberships import Kind, Rank, disband, place_of, set_rank, settle
from gridhold_server.store.tables import accounts, groups, members
from gridhold_shared.language import Text
from gridhold_shared.text import clean_name, name_key


def not_in(kind: Kind) -> Refusal:
    return Refusal(Text("You are not in a party.") if kind == "party" else Text("You are not in a guild."))


def already_in(kind: Kind) -> Refusal:
    return Refusal(Text("Leave your party first.") if kind == "party" else Text("Leave your guild first."))


def needs(rank: Rank) -> Refusal:
    if rank is Rank.LEADER:
        return Refusal(Text("Only the leader can do that."))
    return Refusal(Text("Only the leader and officers can do that."))


def is_full(kind: Kind) -> Refusal:
    return Refusal(Text("The party is full.") if kind == "party" else Text("The guild is full."))


class Groups:
    def __init__(self, database: Database) -> None:
        self._database = database

    def join_party(self, account: int, inviter: int, size: int) -> None:
        """The inviter's. If they have none, it begins now."""
        with self._changing() as (connection, version):
            _require_free(connection, account, "party")
            place = place_of(connection, inviter, "party")
            if not _may_play(connection, inviter) or (place and place.rank != Rank.LEADER):
                raise _void()
            if place is None:
                connection.execute(groups.insert().values(id=version, kind="party", version=0, name="", notice=""))
                _add(connection, inviter, "party", version, Rank.LEADER, version - 1)
            _admit(connection, account, "party", place.group_id if place else version, size, version)

    def found_guild(self, account: int, name: str) -> None:
        with self._changing() as (connection, version):
            _require_free(connection, account, "guild")
            columns = _name_columns(connection, name)
            connection.execute(groups.insert().values(id=version, kind="guild", version=version, notice="", **columns))
            _add(connection, account, "guild", version, Rank.LEADER, version)

    def join_guild(self, account: int, inviter: int, guild: int, size: int) -> None:
        with self._changing() as (connection, version):
            _require_free(connection, account, "guild")
            place = place_of(connection, inviter, "guild")
            if not (place and place.group_id == guild and place.rank and _may_play(connection, inviter)):
                raise _void()
            _admit(connection, account, "guild", guild, size, version)

    def leave(self, account: int, kind: Kind) -> None:
        with self._acting(account, kind) as (connection, own):
            _remove(connection, own)

    def kick(self, account: int, kind: Kind, name: str) -> str:
        """Gives the name as it is spelt, as do the next two."""
        with self._acting(account, kind, Rank.LEADER if kind == "party" else Rank.OFFICER) as (connection, own):
            other, place = _fellow(connection, own, name)
            if place.rank >= own.rank:
                raise Refusal(Text("You can only remove someone of a lower rank."))
            _remove(connection, place)
        return str(other.name)

    def appoint(self, account: int, kind: Kind, name: str, rank: Rank) -> str:
        """A leader who makes another the leader becomes an officer of a guild, or a member of a party."""
        with self._acting(account, kind, Rank.LEADER) as (connection, own):
            other, place = _fellow(connection, own, name)
            if other.id == account or place.rank == rank:
                raise Refusal(Text("That would not change the rank of {name}.", name=other.name))
            if other.banned and rank:
                raise Refusal(Text("{name} is banned.", name=other.name))
            set_rank(connection, other.id, own.group_id, rank)
            if rank is Rank.LEADER:
                set_rank(connection, account, own.group_id, Rank.OFFICER if kind == "guild" else Rank.MEMBER)
        return str(other.name)

    def take_lead(self, account: int, absent: int) -> None:
        """Of a party, from a leader who is away."""
        with self._acting(account, "party") as (connection, own):
            leader = place_of(connection, absent, "party")
            if not (leader and leader.group_id == own.group_id and leader.rank == Rank.LEADER):
                raise needs(Rank.LEADER)
            set_rank(connection, absent, own.group_id, Rank.MEMBER)
            set_rank(connection, account, own.group_id, Rank.LEADER)

    def set_notice(self, account: int, notice: str) -> None:
        with self._acting(account, "guild", Rank.OFFICER) as (connection, own):
            written = {"notice": notice, "notice_by": account}
            connection.execute(groups.update().where(groups.c.id == own.group_id), written)

    def disband_guild(self, name: str, *, leader: int | None = None) -> str:
        """With no leader, it is an admin's doing."""
        with self._changing() as (connection, _):
            guild = guild_named(connection, name)
            if leader is not None:
                own = place_of(connection, leader, "guild")
                if not (own and own.group_id == guild.id and own.rank == Rank.LEADER):
                    raise needs(Rank.LEADER)
            disband(connection, guild.id)
        return str(guild.name)

    def rename_guild(self, name: str, new_name: str) -> str:
        """Gives the new name."""
        with self._changing() as (connection, version):
            guild = guild_named(connection, name)
            columns = _name_columns(connection, new_name, guild.id)
            connection.execute(groups.update().where(groups.c.id == guild.id), {"version": version, **columns})
        return columns["name"]

    @contextmanager
    def _changing(self) -> Iterator[tuple[Connection, int]]:
        with self._database.write() as connection:
            yield connection, advance_counter(connection, "group")
            post(self._database, connection, "groups", {})

    @contextmanager
    def _acting(self, account: int, kind: Kind, least: Rank = Rank.MEMBER) -> Iterator[tuple[Connection, Row[Any]]]:
        with self._changing() as (connection, version):
            own = place_of(connection, account, kind)
            if own is None:
                raise not_in(kind)
            if own.rank < least:
                raise needs(least)
            yield connection, own
            settle(connection, own.group_id, kind, version)


def guild_named(connection: Connection, name: str) -> Row[Any]:
    key = name_key(name)
    guild = connection.execute(select(groups).where(groups.c.name_key == key)).first() if key.isprintable() else None
    if guild is None:
        raise Refusal(Text("There is no guild named {name}.", name=names.shown(name)))
    return guild


def _name_columns(connection: Connection, name: str, for_id: int = 0) -> dict[str, str]:
    try:
        name = clean_name(name)
    except ValueError as error:
        raise Refusal(error.args[0]) from None
    key = name_key(name)
    alike = select(groups).where(or_(groups.c.name_key == key, groups.c.look_key == look_key(name)))
    for rival in connection.execute(alike.where(groups.c.id != for_id)).all():
        if rival.name_key == key:
            raise Refusal(Text("There is a guild named {name} already.", name=rival.name))
        if passes_for(name, rival.name):
            raise Refusal(Text("That looks too much like the guild {name}.", name=rival.name))
    return names.columns(name)


def _void() -> Refusal:
    return Refusal(Text("That invitation no longer stands."))


def _may_play(connection: Connection, account: int) -> bool:
    return connection.scalar(select(accounts.c.banned).where(accounts.c.id == account)) is False


def _require_free(connection: Connection, account: int, kind: Kind) -> None:
    if not _may_play(connection, account):
        raise Refusal(Text("This account no longer exists."))
    if place_of(connection, account, kind):
        raise already_in(kind)


def _fellow(connection: Connection, own: Row[Any], name: str) -> tuple[Row[Any], Row[Any]]:
    other = names.holder(connection, name)
    place = place_of(connection, other.id, own.kind) if other else None
    if not (other and place and place.group_id == own.group_id):
        raise Refusal(Text("{name} is not a member.", name=names.shown(name)))
    return other, place


def _admit(connection: Connection, account: int, kind: Kind, group: int, size: int, version: int) -> None:
    if connection.execute(select(func.count()).where(members.c.group_id == group)).scalar_one() >= size:
        raise is_full(kind)
    _add(connection, account, kind, group, Rank.MEMBER, version)
    settle(connection, group, kind, version)


def _add(connection: Connection, account: int, kind: Kind, group: int, rank: Rank, joined: int) -> None:
    row = {"account_id": account, "kind": kind, "group_id": group, "rank": int(rank), "joined": joined}
    connection.execute(members.insert(), row)


def _remove(connection: Connection, place: Row[Any]) -> None:
    connection.execute(members.delete().where(members.c.account_id == place.account_id, members.c.kind == place.kind))
