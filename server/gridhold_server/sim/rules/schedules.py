"""Scripts that run by the clock. When each last ran is saved with what it did, so that none runs twice."""

import math

from gridhold_server.model.calendar import DAY
from gridhold_server.model.declarations import Script
from gridhold_server.model.ledger import FIRED_PREFIX
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import TICK_MS

LATE_SECONDS = 60  # a time that was missed by more, as while the machine slept, is skipped
FARTHEST_BACK_SECONDS = 30 * DAY  # a clock that steps back farther was wrong before, and is not waited for


def plan(zone: ZoneState) -> None:
    zone.next_due = min((_due(zone, script) for script in _of(zone)), default=math.inf)


def set_clock(zone: ZoneState, unix_ms: int) -> None:
    zone.began_ms = unix_ms - zone.tick * TICK_MS
    if zone.checked_until > zone.unix_time + FARTHEST_BACK_SECONDS:
        zone.checked_until = zone.unix_time
    plan(zone)


def run(zone: ZoneState) -> None:
    now = zone.unix_time
    is_due = now >= zone.next_due
    for script in [it for it in _of(zone) if _due(zone, it, now - LATE_SECONDS) <= now] if is_due else ():
        with Transaction(zone) as change:
            change.set_variable(zone.own, FIRED_PREFIX + script.name, now)
        zone.scripts.start(script)
    zone.checked_until = max(zone.checked_until, now)
    if is_due:
        plan(zone)


def _of(zone: ZoneState) -> list[Script]:
    """One that names no zone runs in the world's first. Each copy of a zone runs its own."""
    if zone.is_lobby:
        return []
    scripts, name = zone.world.scripts, zone.id.map
    return [*scripts.get(("every", name), ()), *scripts.get(("every", ""), ()) * (name == zone.world.start_zone)]


def _due(zone: ZoneState, script: Script, earliest: int = 0) -> int:
    assert script.schedule
    fired = zone.own.variables.get(FIRED_PREFIX + script.name)
    fired = fired if type(fired) is int and fired <= zone.unix_time + FARTHEST_BACK_SECONDS else 0
    return script.schedule.after(max(zone.checked_until, fired, earliest), zone.world.timezone)
