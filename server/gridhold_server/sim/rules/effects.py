"""Slow and poison. A second dose refreshes an effect; it does not stack."""

from gridhold_server.sim.rules import stats
from gridhold_server.sim.state.bodies import Creature, Effect, Player
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import TICKS_PER_SECOND


def apply(zone: ZoneState, victim: Creature, name: str, strength: float, ticks: int, source: int) -> None:
    ends_at = zone.tick + max(1, ticks)
    pulses_at = victim.effects[name].pulses_at if name in victim.effects else zone.tick + TICKS_PER_SECOND
    victim.effects[name] = Effect(strength, ends_at, pulses_at, source)
    schedule(zone, victim, name)
    show(zone, victim)


def clear(zone: ZoneState, creature: Creature) -> None:
    if creature.effects:
        creature.effects.clear()
        show(zone, creature)


def show(zone: ZoneState, creature: Creature) -> None:
    if isinstance(creature, Player):
        stats.refresh(zone, creature)
    else:
        zone.objects.set_details(creature, {"effects": sorted(creature.effects)} if creature.effects else None)


def schedule(zone: ZoneState, victim: Creature, name: str) -> None:
    effect = victim.effects[name]
    zone.timers.set(max(zone.tick + 1, min(effect.ends_at, effect.pulses_at)), Timer.EFFECTS, victim.id)
