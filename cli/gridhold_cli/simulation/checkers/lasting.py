"""What the simulation's own scripts count, claim, rank and do by the clock comes out right."""

from collections import Counter
from collections.abc import Callable, Sequence

from sqlalchemy import select

from gridhold_cli.simulation.checkers.base import Violation
from gridhold_cli.simulation.lasting import BELL_SECONDS, DEEDS, PAID, PREFIX, PRIZE, RANKED, RUNG, TOTAL, bells
from gridhold_server.host.game import Game
from gridhold_server.model.inputs import Input
from gridhold_server.model.ledger import CLAIMS, WORLD, Entry, Holder, VariableSet
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone
from gridhold_server.store import Store, rows
from gridhold_server.store.tables import variables

LATE_SECONDS = 1


class Saved:
    """Checks the database after each commit, through all of a run's crashes."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._unchecked: list[VariableSet] = []
        self._last_times: dict[tuple[Holder, str], int] = {}

    def committed(self, entries: Sequence[Entry]) -> None:
        changes = (change for entry in entries for change in entry.changes)
        self._unchecked += (it for it in changes if isinstance(it, VariableSet) and it.name.startswith(PREFIX))

    def check(self) -> None:
        changes, self._unchecked = self._unchecked, []
        for change in changes:
            key = change.holder, change.name
            if change.name == RANKED and not change.value:
                raise Violation("rankings", f"character {change.holder.character} was given a wrong or stale ranking")
            if change.name == PAID or change.name.startswith(RUNG):
                assert isinstance(change.value, int)
                if key in self._last_times and change.value <= self._last_times[key]:
                    what = "once(every='hour') was true" if change.name == PAID else "a schedule ran"
                    raise Violation("clock", f"{what} twice for one time")
                self._last_times[key] = change.value
        if changes:
            self._check_rows()

    def _check_rows(self) -> None:
        with self._store.database.read() as connection:
            found = connection.execute(select(variables).where(variables.c.name.startswith(PREFIX))).all()
        saved = {(rows.to_holder(*key), name): rows.to_variable(number, other) for *key, name, number, other in found}
        sums: Counter[tuple[str, str]] = Counter()
        for (holder, name), value in saved.items():
            if name in (DEEDS, TOTAL):
                sums["players" if holder.character else "zones" if holder.zone else "world", name] += int(value)
            elif name.startswith(PRIZE) and holder.character:
                winner = saved.get((CLAIMS, name))
                if value != (winner == holder.character):
                    raise Violation("claims", f"character {holder.character} was told {value}, and {winner} has won")
        for whose, name in ("players", DEEDS), ("world", TOTAL):
            if sums[whose, name] != sums["zones", name]:
                counts = f"{sums[whose, name]} for the {whose}, and {sums['zones', name]} for the zones"
                raise Violation("counts", f"the database has {counts}")


class Running:
    """An Observer of one game: each zone sees the true count, and no schedule misses its time."""

    def __init__(self, game: Game, latest_time: Callable[[], float]) -> None:
        """`latest_time` is the farthest that the clock has ever been."""
        self._game, self._latest_time = game, latest_time
        self._began: dict[str, float] = {}

    def begin(self, zone: Zone) -> None:
        if zone.plan.instance:
            self._began.pop(zone.id.map, None)
        else:
            self._began[zone.id.map] = self._latest_time() + 0.001  # a zone is told the time to the millisecond

    def wants_checkpoint(self, zone: Zone) -> bool:
        return False

    def record(self, zone: Zone, inputs: Sequence[Input], outcome: Outcome) -> None:
        hosted = [it for it in self._game.zones.hosted.values() if not it.id.copy]
        if len(hosted) == len(self._game.world.zones):
            seen = zone.shared.variables.get(TOTAL, 0)
            if seen != (counted := sum(int(it.zone.own.variables.get(TOTAL, 0)) for it in hosted)):
                raise Violation("counts", f"in {zone.plan.name}, the world's count is {seen}, not {counted}")

    def end(self, zone_id: ZoneId) -> None:
        if not zone_id.copy:
            self._began.pop(zone_id.map, None)

    def check(self) -> None:
        """After each tick of the game."""
        due = int(self._game.store.now() - LATE_SECONDS) // BELL_SECONDS
        rung = self._game.zones.surroundings.variables
        for zone, name in bells(self._game.world).items():
            if zone in self._began and self._began[zone] < due * BELL_SECONDS and int(rung.get(name, 0)) < due:
                raise Violation("clock", f"in {zone}, a schedule missed its time")


def check_against_store(game: Game) -> None:
    """For a moment at which everything is committed."""
    held = {it.zone.own.holder: it.zone.own.variables for it in game.zones.hosted.values() if not it.id.copy}
    for holder, running in (held | {WORLD: game.zones.surroundings.variables}).items():
        if running != (saved := game.store.ledger.contents(holder).variables):
            raise Violation("counts", f"{holder.zone or 'the world'} has {running}, but the database has {saved}")
