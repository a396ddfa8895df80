"""What is saved of a player besides their belongings: where they are, how they are, and what has yet to wear off."""

from itertools import islice

from gridhold_server.model.ledger import Condition, Located, SavedEffect, Whereabouts
from gridhold_server.sim.rules import effects
from gridhold_server.sim.state.actors import Effect, PlayerState
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import to_ticks

LOCATE_EVERY_TICKS = 60  # which leaves two of the promised five seconds for the commit
LOCATED_IN_A_TICK = 250


def locate_those_due(zone: ZoneState) -> None:
    """A crowd in one tick would make it late. The newest go first, so that nobody is skipped as others leave."""
    first = -zone.tick % LOCATE_EVERY_TICKS * LOCATED_IN_A_TICK
    if first < len(zone.players) and not zone.store_paused:
        for player in islice(zone.players.values(), first, first + LOCATED_IN_A_TICK):
            locate(zone, player)


def locate(zone: ZoneState, player: PlayerState) -> None:
    if (where := of(zone, player)) != player.saved:
        player.saved = where
        zone.out.changes.append(Located(player.character, where))


def of(zone: ZoneState, player: PlayerState) -> Whereabouts:
    actor, now = player.actor, zone.tick
    condition = Condition(
        {skill: ready_at - now for skill, ready_at in actor.cooldowns.items() if ready_at > now},
        tuple(
            SavedEffect(name, it.changes, it.ends_at - now, it.pulses_at - now, it.stacks, it.absorbed)
            for name, it in actor.effects.items()
        ),
        0 if actor.hp else max(1, player.died_at + to_ticks(player.spec.respawn) - now),
        player.wakes_at,
        player.fares,
        tuple((pet.kind.name, pet.hp) for pet in zone.objects.summons_of(actor) if pet.hp < pet.max_hp)
        + player.pet_wounds,
        player.way_back,
    )
    return Whereabouts(zone.id.map, actor.x, actor.y, actor.hp, player.mana, condition)


def resume(zone: ZoneState, player: PlayerState, condition: Condition) -> None:
    actor, now = player.actor, zone.tick
    player.fares, player.pet_wounds = condition.fares, condition.pets
    actor.cooldowns = {skill: now + left for skill, left in condition.cooldowns.items()}
    for it in condition.effects:
        effects.put(
            zone, actor, it.name, Effect(it.changes, now + it.ends_in, now + it.pulses_in, 0, it.stacks, it.absorbed)
        )
        if min(it.ends_in, it.pulses_in) <= 0:  # they left in the very tick in which it was due
            zone.timers.set_once(now, Timer.EFFECTS, actor.id)
