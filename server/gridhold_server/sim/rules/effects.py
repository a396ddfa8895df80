"""Effects that last a while. What one does is in the world's rules, and a second dose renews it."""

from collections.abc import Iterator

from gridhold_server.model.specs import Dose, EffectSpec
from gridhold_server.sim.rules import stats
from gridhold_server.sim.state.actors import Actor, Effect
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import TICKS_PER_SECOND


def apply(zone: ZoneState, actor: Actor, dose: Dose, source: int) -> None:
    earlier = actor.effects.get(dose.effect)
    pulses_at = earlier.pulses_at if earlier else zone.tick + TICKS_PER_SECOND
    put(zone, actor, dose.effect, Effect(dose.changes, zone.tick + max(1, dose.ticks), pulses_at, source))
    _refresh(zone, actor)


def put(zone: ZoneState, actor: Actor, name: str, effect: Effect) -> None:
    actor.effects[name] = effect
    zone.timers.set(max(zone.tick + 1, min(effect.ends_at, effect.pulses_at)), Timer.EFFECTS, actor.id)


def clear(zone: ZoneState, actor: Actor) -> None:
    if actor.effects:
        actor.effects.clear()
        _refresh(zone, actor)


def pulses(zone: ZoneState, actor: Actor) -> Iterator[tuple[EffectSpec, int]]:
    """The numbers and source of each that is due to act, once a second. It ends those whose time is up."""
    in_force = stats.effects_on(zone, actor)
    for name, effect in list(actor.effects.items()):
        if name in actor.effects and effect.pulses_at <= zone.tick:
            put(zone, actor, name, effect._replace(pulses_at=zone.tick + TICKS_PER_SECOND))
            if name in in_force:
                yield in_force[name], effect.source
        if effect.ends_at <= zone.tick and name in actor.effects:
            del actor.effects[name]
            _refresh(zone, actor)


def _refresh(zone: ZoneState, actor: Actor) -> None:
    before = actor.stats
    stats.refresh(zone, actor)
    if actor.player and actor.stats != before:  # which their belongings show
        zone.changed_owners[actor.player.character] = actor.player
