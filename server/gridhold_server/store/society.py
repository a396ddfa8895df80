"""Reading parties and guilds; whom each player ignores; and who is online in the other processes."""

from collections.abc import Collection, Sequence
from typing import Any, Final, NamedTuple

from sqlalchemy import Connection, Row, Select, bindparam, func, or_, select

from gridhold_server.store import names
from gridhold_server.store.database import Database, read_counter
from gridhold_server.store.errors import Refusal
from gridhold_server.store.leases import LEASE_SECONDS, Leases
from gridhold_server.store.memberships import Kind, Rank, place_of
from gridhold_server.store.tables import accounts, groups, ignores, members, online, processes
from gridhold_shared.language import Text

MAX_IGNORED: Final = 200

_NAMED = members.join(accounts, accounts.c.id == members.c.account_id)
_GROUPS_OF = select(groups).join(members).where(members.c.account_id == bindparam("account"))
_IGNORED_BY = select(ignores.c.ignored_id).where(ignores.c.account_id == bindparam("account"))
_CHANGED = select(groups).where(groups.c.version > bindparam("since"))
_MEMBERS = select(*members.c["group_id", "account_id", "rank"], accounts.c.name).select_from(_NAMED)
_MEMBERS = _MEMBERS.where(members.c.group_id.in_(bindparam("groups"))).order_by(members.c.joined)
# Apart, so that the index finds a guild's few without walking its thousands.
_MEMBERS_OF = {"party": _MEMBERS, "guild": _MEMBERS.where(members.c.account_id.in_(bindparam("here")))}


class Member(NamedTuple):
    name: str
    rank: Rank


class Group(NamedTuple):
    id: int  # never used again
    kind: Kind
    name: str
    notice: str
    notice_by: int | None  # an account
    members: dict[int, Member]  # by account, in the order of joining. Of a guild, only those that were asked about


class Ties(NamedTuple):
    groups: list[Group]
    ignores: frozenset[int]


class News(NamedTuple):
    version: int
    changed: list[Group]
    ended: set[int]


class Person(NamedTuple):
    id: int
    name: str
    ranks: dict[int, Rank]  # by party or guild


class Listed(NamedTuple):
    name: str
    rank: Rank
    online: bool


class RosterPage(NamedTuple):
    size: int
    online: int
    start: int
    members: list[Listed]


class Society:
    def __init__(self, database: Database, leases: Leases) -> None:
        self._database, self._leases = database, leases
        self._published: tuple[int, frozenset[int]] | None = None  # the process, and its players
        with database.read() as connection:
            self.first_version = read_counter(connection, "group")

    def ties(self, account: int) -> Ties:
        with self._database.snapshot() as connection:
            found = _with_members(connection, connection.execute(_GROUPS_OF, {"account": account}).all(), [account])
            return Ties(found, frozenset(connection.scalars(_IGNORED_BY, {"account": account})))

    def news(self, since: int, known: Collection[int], here: Collection[int]) -> News:
        """What has changed after that version, with those of the accounts `here` that are in each guild."""
        with self._database.snapshot() as connection:
            rows = connection.execute(_CHANGED, {"since": since}).all()
            version = max((row.version for row in rows), default=since)
            return News(version, _with_members(connection, rows, here), set(known) - _lasting(connection, known))

    def lasting(self, known: Collection[int]) -> set[int]:
        """Those of the parties and guilds that have not ended."""
        with self._database.read() as connection:
            return _lasting(connection, known)

    def roster(self, account: int, here: Collection[int], start: int, count: int) -> RosterPage | None:
        """Of their guild: those online first, then by rank. A start beyond the end gives the last page."""
        with self._database.snapshot() as connection:
            if not (place := place_of(connection, account, "guild")):
                return None
            is_on = members.c.account_id.in_(here) | members.c.account_id.in_(self._elsewhere(connection))
            theirs = members.c.group_id == place.group_id
            size, on = connection.execute(select(func.count(), func.count().filter(is_on)).where(theirs)).one()
            start = max(0, min(start, (size - 1) // count * count))
            query = select(accounts.c.name, members.c.rank, is_on.label("is_on")).select_from(_NAMED).where(theirs)
            query = query.order_by(query.selected_columns.is_on.desc(), members.c.rank.desc(), accounts.c.name_key)
            rows = connection.execute(query.offset(start).limit(count))
            return RosterPage(size, on, start, [Listed(name, Rank(rank), bool(on)) for name, rank, on in rows])

    def guilds(self) -> list[tuple[str, str, int]]:
        """The name, leader and size of each."""
        sizes = select(members.c.group_id, func.count().label("size")).group_by(members.c.group_id).subquery()
        query = select(groups.c.name, accounts.c.name, sizes.c.size).select_from(
            _NAMED.join(groups).join(sizes, sizes.c.group_id == groups.c.id)
        )
        query = query.where(groups.c.kind == "guild", members.c.rank == int(Rank.LEADER)).order_by(groups.c.name_key)
        with self._database.read() as connection:
            return [(name, leader, size) for name, leader, size in connection.execute(query)]

    def identify(self, name: str) -> Person | None:
        with self._database.snapshot() as connection:
            if row := names.holder(connection, name):
                places = connection.execute(select(members).where(members.c.account_id == row.id))
                return Person(row.id, row.name, {it.group_id: Rank(it.rank) for it in places})
        return None

    def set_ignored(self, account: int, name: str, ignored: bool) -> tuple[str, frozenset[int]]:
        """Gives the name as it is spelt, and all whom they now ignore."""
        with self._database.write() as connection:
            read_counter(connection, "group", lock=True)
            other, before = (
                names.holder(connection, name),
                frozenset(connection.scalars(_IGNORED_BY, {"account": account})),
            )
            if other is None:
                raise Refusal(Text("There is no player named {name}.", name=names.shown(name)))
            if other.id == account:
                raise Refusal(Text("You cannot ignore yourself."))
            if not ignored:
                theirs = ignores.c.account_id == account, ignores.c.ignored_id == other.id
                connection.execute(ignores.delete().where(*theirs))
                return other.name, before - {other.id}
            if other.id not in before:
                if len(before) >= MAX_IGNORED:
                    raise Refusal(Text("You can ignore at most {most} players.", most=MAX_IGNORED))
                connection.execute(ignores.insert(), {"account_id": account, "ignored_id": other.id})
            return other.name, before | {other.id}

    def ignored_names(self, account: int) -> list[str]:
        query = select(accounts.c.name).where(accounts.c.id.in_(_IGNORED_BY)).order_by(accounts.c.name_key)
        with self._database.read() as connection:
            return list(connection.scalars(query, {"account": account}))

    def publish_online(self, here: frozenset[int]) -> None:
        """For the other processes. It writes only the difference, unless the last call failed."""
        me = self._leases.process_id
        published, self._published = self._published, None
        before = published[1] if published and published[0] == me else None
        with self._database.write() as connection:
            if before is None:
                stale = online.c.process.not_in(select(processes.c.id))
                connection.execute(online.delete().where(or_(online.c.process == me, stale)))
            elif gone := before - here:
                connection.execute(online.delete().where(online.c.process == me, online.c.account_id.in_(gone)))
            if come := here - (before or frozenset()):
                connection.execute(online.insert(), [{"process": me, "account_id": it} for it in come])
        self._published = me, here

    def online_elsewhere(self) -> list[str]:
        with self._database.read() as connection:
            return list(
                connection.scalars(select(accounts.c.name).where(accounts.c.id.in_(self._elsewhere(connection))))
            )

    def _elsewhere(self, connection: Connection) -> Select[Any]:
        alive = processes.c.renewed_at >= self._database.clock(connection) - LEASE_SECONDS
        others = select(processes.c.id).where(alive, processes.c.id != self._leases.process_id)
        return select(online.c.account_id).where(online.c.process.in_(others))


def _lasting(connection: Connection, known: Collection[int]) -> set[int]:
    return set(connection.scalars(select(groups.c.id).where(groups.c.id.in_(known)))) if known else set()


def _with_members(connection: Connection, rows: Sequence[Row[Any]], here: Collection[int]) -> list[Group]:
    found = {row.id: Group(row.id, row.kind, row.name, row.notice, row.notice_by, {}) for row in rows}
    if found:
        for kind, query in _MEMBERS_OF.items():
            if wanted := [it.id for it in found.values() if it.kind == kind]:
                for row in connection.execute(query, {"groups": wanted, "here": [*here]}):
                    found[row.group_id].members[row.account_id] = Member(row.name, Rank(row.rank))
    return list(found.values())
