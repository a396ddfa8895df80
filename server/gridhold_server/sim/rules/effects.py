"""Effects that last a while. What one does is in the world's rules; a second dose renews it, and may add a stack."""

from collections.abc import Iterator

from gridhold_server.model.specs import Dose, EffectSpec
from gridhold_server.model.world import Skill
from gridhold_server.sim.rules import stats
from gridhold_server.sim.state.actors import Actor, Effect
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared import events as op
from gridhold_shared.clock import TICKS_PER_SECOND, to_ticks


def apply(zone: ZoneState, actor: Actor, dose: Dose, source: int) -> bool:
    """False if it did not take."""
    spec = zone.world.rules.effects.get(dose.effect)
    if spec is None or not actor.hp or (dose.chance < 1 and zone.random.random() >= dose.chance):
        return False
    if dose.effect in actor.kind.spec.immune:
        zone.objects.announce(actor, op.OUTCOME, "immune")
        return False
    earlier = actor.effects.get(dose.effect)
    ends_at = zone.tick + max(1, to_ticks(spec.seconds if dose.seconds is None else dose.seconds))
    if earlier and not dose.changes:  # one with numbers of its own takes the other's place
        ends_at = max(ends_at, earlier.ends_at)
    pulses_at = earlier.pulses_at if earlier else zone.tick + TICKS_PER_SECOND
    stacks = min(earlier.stacks + 1, spec.stacks) if earlier else 1
    put(zone, actor, dose.effect, Effect(dose.changes, ends_at, pulses_at, source, stacks))
    stats.refresh(zone, actor)
    return True


def put(zone: ZoneState, actor: Actor, name: str, effect: Effect) -> None:
    actor.effects[name] = effect
    zone.timers.set(_next_due(zone, effect), Timer.EFFECTS, actor.id)


def cure(zone: ZoneState, actor: Actor, *names: str) -> bool:
    """Whether it had any of them."""
    ended = [actor.effects.pop(name) for name in names if name in actor.effects]
    if ended:
        stats.refresh(zone, actor)
    return bool(ended)


def clear(zone: ZoneState, actor: Actor) -> None:
    if actor.effects:
        actor.effects.clear()
        stats.refresh(zone, actor)


def absorb(zone: ZoneState, actor: Actor, damage: int) -> int:
    """How much of it the actor's shields take, those that end soonest first. One that is used up ends."""
    absorbed, known = 0, zone.world.rules.effects
    shields = [
        (effect.ends_at, name, amount)
        for name, effect in actor.effects.items()
        if name in known and (amount := effect.changes.get("absorb", known[name].absorb))
    ]
    for _, name, amount in sorted(shields):
        if absorbed < damage:
            effect = actor.effects[name]
            left = max(0, amount * effect.stacks - effect.absorbed)
            taken = min(left, damage - absorbed)
            actor.effects[name], absorbed = effect._replace(absorbed=effect.absorbed + taken), absorbed + taken
            if taken == left:
                cure(zone, actor, name)
    return absorbed


def pulses(zone: ZoneState, actor: Actor) -> Iterator[tuple[str, EffectSpec, Effect]]:
    """Each that is due to act, once a second. It ends those whose time is up."""
    now, known, timed = zone.tick, zone.world.rules.effects, set()
    for name in [name for name, it in actor.effects.items() if it.pulses_at <= now]:
        if effect := actor.effects.get(name):  # or an earlier one has killed its bearer, or used it up
            actor.effects[name] = effect._replace(pulses_at=now + TICKS_PER_SECOND)
            if (due := _next_due(zone, actor.effects[name])) not in timed:  # one timer serves all that are due with it
                timed.add(due)
                zone.timers.set(due, Timer.EFFECTS, actor.id)
            if name in known:
                yield name, known[name].changed(effect.changes), effect
    if over := [name for name, it in actor.effects.items() if it.ends_at <= now]:
        cure(zone, actor, *over)


def forbids(actor: Actor, skill: Skill) -> bool:
    return "attack" in actor.blocks or ("cast" in actor.blocks and skill.spec.cost > 0)


def _next_due(zone: ZoneState, effect: Effect) -> int:
    return max(zone.tick + 1, min(effect.ends_at, effect.pulses_at))
