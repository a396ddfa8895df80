"""Slow and poison. A second dose refreshes an effect; it does not stack."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridhold_server.sim import combat, players
from gridhold_server.sim.bodies import Creature, Effect, Player
from gridhold_server.sim.timers import Timer
from gridhold_shared.clock import TICKS_PER_SECOND

if TYPE_CHECKING:
    from gridhold_server.sim.zone import Zone


def apply(zone: Zone, victim: Creature, name: str, strength: float, ticks: int, source: int) -> None:
    ends_at = zone.tick + max(1, ticks)
    pulses_at = victim.effects[name].pulses_at if name in victim.effects else zone.tick + TICKS_PER_SECOND
    victim.effects[name] = Effect(strength, ends_at, pulses_at, source)
    _schedule(zone, victim, name)
    show(zone, victim)


def pulse(zone: Zone, victim: Creature) -> None:
    for name, effect in list(victim.effects.items()):
        if effect.pulses_at <= zone.tick:
            victim.effects[name] = effect._replace(pulses_at=zone.tick + TICKS_PER_SECOND)
            _schedule(zone, victim, name)
            if name == "poison" and not combat.is_immune(zone, victim):
                combat.wound(zone, victim, int(effect.strength), zone.objects.by_id.get(effect.source))
                if not victim.hp:
                    return
        if effect.ends_at <= zone.tick:
            del victim.effects[name]
            show(zone, victim)


def clear(zone: Zone, creature: Creature) -> None:
    if creature.effects:
        creature.effects.clear()
        show(zone, creature)


def show(zone: Zone, creature: Creature) -> None:
    if isinstance(creature, Player):
        players.refresh(zone, creature)
    else:
        zone.objects.set_details(creature, {"effects": sorted(creature.effects)} if creature.effects else None)


def _schedule(zone: Zone, victim: Creature, name: str) -> None:
    effect = victim.effects[name]
    zone.timers.set(max(zone.tick + 1, min(effect.ends_at, effect.pulses_at)), Timer.EFFECTS, victim.id)
