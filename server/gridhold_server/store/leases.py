"""Which process owns which zone.

Time only decides when a zone may be taken. Safety rests on the epoch: each taking gets a new one, and every commit
checks its own under a row lock.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Final

from sqlalchemy import Connection, Row, bindparam, select, text

from gridhold_server.store.bulletins import KEPT_SECONDS
from gridhold_server.store.database import Database, advance_counter, read_counter
from gridhold_server.store.errors import LeaseLost
from gridhold_server.store.tables import leases, processes
from gridhold_shared.errors import GridholdError

LEASE_SECONDS: Final = 7.0  # with a renewal every 2 s, two in a row may fail
BREAK_SECONDS: Final = 5.0  # a longer gap between our own renewals may have been everybody's outage
GRACE_SECONDS: Final = 3.0  # after which owners get this long to renew
STALL_SECONDS: Final = 2.0  # an expired process's transaction is ended at this age
FORGET_SECONDS: Final = 24 * 3600.0
MAX_EPOCH: Final = 2**30 - 1

_OWNERS = select(leases, processes.c.address, processes.c.is_full, processes.c.renewed_at).join(
    processes, processes.c.id == leases.c.process
)
_LOCK_LEASES = (
    select(leases).where(leases.c.zone.in_(bindparam("zones", expanding=True))).order_by(leases.c.zone)
).with_for_update(read=True)

# idle_in_transaction_session_timeout does not cover a client that stopped in the middle of a message or a pipeline.
_END_STALLED_SESSIONS = text("""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity JOIN processes ON application_name = session_name
    WHERE usename = current_user AND renewed_at < :expired AND extract(epoch FROM xact_start) < :stalled
""")


@dataclass(frozen=True, slots=True)
class Lease:
    zone: str
    mine: bool
    epoch: int
    address: str
    full: bool
    population: int = 0


class Leases:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._address = self._content_hash = ""
        self.process_id = 0
        self.epochs: dict[str, int] = {}  # of the zones that were ours at the last renewal

    def join(self, address: str, content_hash: str) -> None:
        """Registers a new process, which owns nothing yet and whose commit numbers start afresh."""
        self._address, self._content_hash = address, content_hash
        with self._database.write() as connection:
            process_id = _next_epoch(connection)  # whose lock also makes processes join one at a time
            now = self._database.clock(connection)
            if self._database.shared:
                self._refuse_other_content(connection, now)
                connection.execute(processes.delete().where(processes.c.renewed_at < now - FORGET_SECONDS))
            else:  # we hold the file's lock, so whoever is listed is dead
                connection.execute(processes.delete())
            connection.execute(leases.delete().where(leases.c.process.not_in(select(processes.c.id))))
            self._register(connection, process_id, now)
        self.process_id, self.epochs = process_id, {}

    def set_content(self, content_hash: str) -> None:
        """After a reload. The next renewal publishes it, and newcomers must then match it."""
        self._content_hash = content_hash

    def renew(self, wanted: Collection[str], populations: Mapping[str, int], full: bool) -> dict[str, Lease]:
        """Renews our leases, takes the wanted zones that have no live owner, and returns every live lease.

        A zone that we lost is never taken back in the same call, so the caller always sees that it was lost.
        """
        steady = self._beat(populations, full)
        owners, live = self._survey()
        free = [
            zone for zone in wanted if zone not in live and zone not in self.epochs and (steady or zone not in owners)
        ]
        if free:
            self._take(sorted(free))
            _, live = self._survey()
        self.epochs = {zone: lease.epoch for zone, lease in live.items() if lease.mine}
        return live

    def release(self) -> None:
        """Leaves the game, so that a spare need not wait for our leases to expire."""
        with self._database.write() as connection:
            connection.execute(processes.delete().where(processes.c.id == self.process_id))
            connection.execute(leases.delete().where(leases.c.process == self.process_id))
        self.epochs = {}

    def give_up(self, zones: Collection[str]) -> None:
        with self._database.write() as connection:
            connection.execute(leases.delete().where(leases.c.process == self.process_id, leases.c.zone.in_(zones)))
        self.epochs = {zone: epoch for zone, epoch in self.epochs.items() if zone not in zones}

    def live_others(self) -> dict[int, str]:
        """The address of each other process that is running."""
        with self._database.read() as connection:
            alive = processes.c.renewed_at >= self._database.clock(connection) - LEASE_SECONDS
            rows = connection.execute(select(processes).where(alive, processes.c.id != self.process_id))
            return {row.id: row.address for row in rows}

    def addresses(self) -> set[str]:
        """Of every process that is running, or was lately."""
        with self._database.read() as connection:
            return set(connection.scalars(select(processes.c.address)))

    def next_epoch(self) -> int:
        """A number that no lease in this game has had or will have."""
        with self._database.write() as connection:
            return _next_epoch(connection)

    def next_epochs(self, count: int) -> range:
        with self._database.write() as connection:
            last = _next_epoch(connection, count)
        return range(last - count + 1, last + 1)

    def hold(self, connection: Connection, zones: Collection[str], epochs: Mapping[str, int]) -> None:
        """Raises LeaseLost, or else keeps anyone from taking these zones until the transaction ends."""
        stored = {row.zone: row.epoch for row in connection.execute(_LOCK_LEASES, {"zones": list(zones)})}
        if lost := [zone for zone in zones if zone not in stored or stored[zone] != epochs.get(zone)]:
            raise LeaseLost(lost)

    def stop_the_game(self, connection: Connection) -> bool:
        """Keeps every process from joining, renewing and committing until the transaction ends, however long that is.

        False if one may still be running other content. Those that died running it lose their zones.
        """
        read_counter(connection, "epoch", lock=True)
        rows = connection.execute(select(processes).order_by(processes.c.id).with_for_update()).all()
        now, me = self._database.clock(connection), next((row for row in rows if row.id == self.process_id), None)
        others = {row.id: row.renewed_at for row in rows if row.content_hash != self._content_hash}
        if me is None or any(now - renewed_at <= LEASE_SECONDS for renewed_at in others.values()):
            return False
        if others and (now - me.renewed_at > BREAK_SECONDS or now - me.steady_since < GRACE_SECONDS):
            return False  # their silence may have been everybody's outage
        connection.execute(processes.delete().where(processes.c.id.in_(others)))
        connection.execute(leases.delete().where(leases.c.process.in_(others)))
        self._database.be_patient(connection, while_idle=False)  # if this process freezes, the rest go on
        return True

    def owned_by_others(self, connection: Connection, zones: Collection[str]) -> set[str]:
        """Those of the zones that another live process serves."""
        connection.execute(_LOCK_LEASES, {"zones": list(zones)})
        live = self._live(connection.execute(_OWNERS).all(), self._database.clock(connection))
        return {zone for zone in zones if zone in live and not live[zone].mine}

    def _beat(self, populations: Mapping[str, int], full: bool) -> bool:
        """Says that we are alive. Returns whether we have been in touch long enough to judge that others are not."""
        me = processes.c.id == self.process_id
        with self._database.write() as connection:
            now = self._database.clock(connection)
            before = connection.execute(select(processes).where(me)).first()
            away = now - before.renewed_at if before else FORGET_SECONDS
            # The bulletins of a reload are kept only so long.
            if away > KEPT_SECONDS or (away > LEASE_SECONDS and not self._owns_any(connection)):
                self._refuse_other_content(connection, now)  # the game may have been updated while we were away
            if before is None:
                self._register(connection, self.process_id, now)
            since = before.steady_since if before and now - before.renewed_at <= BREAK_SECONDS else now
            news = {"renewed_at": now, "steady_since": since, "is_full": full, "content_hash": self._content_hash}
            connection.execute(processes.update().where(me), news)
            if counts := [{"of": zone, "population": populations.get(zone, 0)} for zone in sorted(self.epochs)]:
                ours = leases.update().where(leases.c.zone == bindparam("of"), leases.c.process == self.process_id)
                connection.execute(ours, counts)
            if self._database.shared:
                connection.execute(
                    _END_STALLED_SESSIONS, {"expired": now - LEASE_SECONDS, "stalled": now - STALL_SECONDS}
                )
        return now - since >= GRACE_SECONDS

    def _survey(self) -> tuple[set[str], dict[str, Lease]]:
        """The zones that have an owner, alive or not, and the live leases."""
        with self._database.read() as connection:
            rows = connection.execute(_OWNERS.order_by(leases.c.zone)).all()
            return {row.zone for row in rows}, self._live(rows, self._database.clock(connection))

    def _take(self, zones: list[str]) -> None:
        with self._database.write() as connection:
            read_counter(connection, "epoch", lock=True)  # one taker at a time
            live = self._live(connection.execute(_OWNERS).all(), self._database.clock(connection))
            for zone in zones:
                if zone not in live:
                    lease = {"zone": zone, "process": self.process_id, "population": 0}
                    connection.execute(leases.delete().where(leases.c.zone == zone))  # waits for a commit under way
                    connection.execute(leases.insert(), {**lease, "epoch": _next_epoch(connection)})

    def _live(self, rows: Collection[Row[Any]], now: float) -> dict[str, Lease]:
        return {
            row.zone: Lease(row.zone, mine, row.epoch, row.address, row.is_full, row.population)
            for row in rows
            if (mine := row.process == self.process_id) or now - row.renewed_at <= LEASE_SECONDS
        }

    def _owns_any(self, connection: Connection) -> bool:
        return connection.execute(select(leases).where(leases.c.process == self.process_id)).first() is not None

    def _register(self, connection: Connection, process_id: int, now: float) -> None:
        connection.execute(
            processes.insert().values(
                id=process_id,
                address=self._address,
                content_hash=self._content_hash,
                session_name=self._database.session_name,
                is_full=False,
                renewed_at=now,
                steady_since=now,
                last_commit=-1,
            )
        )

    def _refuse_other_content(self, connection: Connection, now: float) -> None:
        differing = select(processes.c.address).where(
            processes.c.renewed_at >= now - LEASE_SECONDS, processes.c.content_hash != self._content_hash
        )
        if (address := connection.scalar(differing)) is not None:
            raise GridholdError(
                f"The server at {address} runs this game with different content. Give every server the same world "
                f"folder, or stop the others first; one that crashed counts as running for {LEASE_SECONDS:.0f} s."
            )


def live_addresses(database: Database, connection: Connection) -> list[str]:
    alive = processes.c.renewed_at >= database.clock(connection) - LEASE_SECONDS
    return list(connection.scalars(select(processes.c.address).where(alive)))


def _next_epoch(connection: Connection, by: int = 1) -> int:
    epoch = advance_counter(connection, "epoch", by)
    if epoch > MAX_EPOCH:
        raise GridholdError(
            f"This database has used all of its {MAX_EPOCH} epochs, so new items could not be numbered."
        )
    return epoch
