"""Whom an actor with a brain fights: threat, calls for help, the leash, and leaving a fight.

Whenever these rules change its target, its brain starts again from the top. That is why a brain never has to check for
a target that died or left.
"""

from gridhold_server.sim.rules import combat, effects
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import TICK_MS, to_ticks
from gridhold_shared.events import State

RETARGET_PERCENT = 110
MAX_RETURN_TICKS = to_ticks(12)
SHUN_TICKS_AFTER_RETURN = to_ticks(60)
SHUN_TICKS_FOR_PREY = to_ticks(15)
ANYWHERE = -1  # in place of a shunned one's spot
ANYONE = 1  # in place of a hunter's id. Whoever has that id is only looked for the long way


def set_target(zone: ZoneState, actor: Actor, enemy: Actor | None) -> None:
    actor.target = enemy  # `stuck_since` runs on, or two attackers out of reach could take turns for ever
    if enemy:
        zone.engaged[actor.id] = actor
        enemy.hunted = actor.id if enemy.hunted in (0, actor.id) else ANYONE
    else:
        zone.engaged.pop(actor.id, None)
        actor.threat.clear()
        actor.stuck_since = None


def engage(zone: ZoneState, actor: Actor, enemy: Actor) -> None:
    if actor.target is None:  # it hurries the rest of a slow step
        actor.ready_ms = min(actor.ready_ms, zone.tick * TICK_MS + actor.pace_at(actor.kind.stats["speed"]))
    set_target(zone, actor, enemy)


def is_provoked(actor: Actor) -> bool:
    return actor.target is not None and actor.target.id in actor.threat


def may_notice(zone: ZoneState, actor: Actor, enemy: Actor) -> bool:
    """Leaves out those whom it could not hurt, or would only chase to the end of its leash, again and again."""
    if enemy.asleep:  # nobody sees it, so a blow would only send them both home
        return False
    shunned = actor.shunned
    if shunned and shunned[0] == enemy.id and shunned[1] in (enemy.spot, ANYWHERE) and zone.tick < shunned[2]:
        return False
    beyond_leash = enemy.distance_to(*actor.home) - actor.leash
    in_range = beyond_leash <= 1 or any(beyond_leash <= skill.spec.range for skill in actor.kind.skills.values())
    return in_range and not combat.is_immune(zone, enemy)


def shun(zone: ZoneState, actor: Actor, enemy: Actor, ticks: int) -> None:
    """Keeps it from noticing one that it could not get to, for that long or until they move."""
    actor.shunned = enemy.id, enemy.spot, zone.tick + ticks


def attacked(zone: ZoneState, actor: Actor, attacker: Actor, damage: int) -> None:
    first_blow = not actor.threat
    _add_threat(actor, attacker, damage)
    if damage:
        _credit(zone, actor, attacker)
    if not actor.hp:
        return
    brain_expects_it = zone.brains.notify_hit(actor, attacker)
    if _outranks_target(actor, attacker):
        engage(zone, actor, attacker)
        zone.note(actor, f"turned on {attacker.name}: threat {actor.threat[attacker.id]}")
        if not brain_expects_it:
            zone.brains.restart(actor)
    if first_blow and actor.kind.help_radius:
        call_for_help(zone, actor, attacker, actor.kind.help_radius)


def healed(zone: ZoneState, healer: Actor, patient: Actor, amount: int) -> None:
    """Healing a fighter is joining the fight: it earns threat, and a share of the kill."""
    for _, actor in sorted(zone.engaged.items()) if patient.hunted else ():
        if patient.id in actor.threat and combat.are_enemies(zone, actor, healer):
            _add_threat(actor, healer, (amount + 1) // 2)
            if actor.helpers and patient.principal.id in actor.helpers:
                _credit(zone, actor, healer)
            if _outranks_target(actor, healer):
                turn_on(zone, actor, healer, "for healing")


def call_for_help(zone: ZoneState, caller: Actor, enemy: Actor, radius: float) -> int:
    kinds, answered = (caller.kind.name, *caller.kind.allies), 0
    for ally in zone.objects.actors_within(caller.x, caller.y, radius):
        is_free = ally.kind.brain and not (ally.target or ally.return_by or ally.is_pet)
        if is_free and ally.kind.name in kinds and combat.are_enemies(zone, ally, enemy):
            enlist(zone, ally, enemy, f"called by {caller.kind.name} {caller.id}")
            answered += 1
    zone.note(caller, f"called for help: {answered} came")
    return answered


def enlist(zone: ZoneState, actor: Actor, enemy: Actor, why: str) -> None:
    actor.threat[enemy.id] = 0
    turn_on(zone, actor, enemy, why)


def turn_on(zone: ZoneState, actor: Actor, enemy: Actor, why: str) -> None:
    engage(zone, actor, enemy)
    zone.note(actor, f"turned on {enemy.name}, {why}")
    zone.brains.restart(actor)


def attackers(zone: ZoneState, actor: Actor) -> list[Actor]:
    """By falling threat."""
    ranked = sorted(actor.threat, key=lambda attacker: (-actor.threat[attacker], attacker))
    return [found for attacker in ranked if (found := zone.objects.actor(attacker))]


def helpers(zone: ZoneState, actor: Actor) -> list[PlayerState]:
    """Those who have a share in its death. Unlike threat, that outlasts its losing interest."""
    found = ((zone.objects.actor(helper), tick) for helper, tick in sorted((actor.helpers or {}).items()))
    return [helper.player for helper, tick in found if helper and helper.player and helper.player.died_at < tick]


def send_home(zone: ZoneState, actor: Actor, why: str) -> None:
    zone.note(actor, f"returning: {why}")
    if (enemy := actor.target) and enemy.alive and not enemy.return_by:
        if enemy.principal.player or actor.distance_to(*actor.home) <= actor.leash:
            shun(zone, actor, enemy, SHUN_TICKS_AFTER_RETURN)
        else:  # it goes home too, where the same chase would begin again at once
            actor.shunned = enemy.id, ANYWHERE, zone.tick + SHUN_TICKS_FOR_PREY
    disengage(zone, actor)
    combat.show_state(zone, actor, State.RETURN)
    actor.return_by = zone.tick + MAX_RETURN_TICKS
    zone.brains.restart(actor)
    forget(zone, actor, "went home")


def disengage(zone: ZoneState, actor: Actor) -> None:
    set_target(zone, actor, None)
    combat.interrupt_cast(zone, actor)
    effects.clear(zone, actor)
    _dismiss_summons(zone, actor)


def dismiss(zone: ZoneState, actor: Actor) -> None:
    """It vanishes without dying."""
    combat.interrupt_cast(zone, actor)
    actor.present = False
    retire(zone, actor, "vanished")
    zone.objects.remove(actor)


def retire(zone: ZoneState, actor: Actor, why: str) -> None:
    """It has died or is leaving, and so is out of every fight."""
    set_target(zone, actor, None)
    _dismiss_summons(zone, actor)
    zone.brains.stop(actor)
    if owner := actor.owner:
        owner.summons = tuple(other for other in owner.summons if other != actor.id)
    forget(zone, actor, why)


def forget(zone: ZoneState, gone: Actor, why: str) -> None:
    """Each who was after it takes their next attacker, or goes home."""
    hunter, gone.hunted = gone.hunted, 0
    if hunter == ANYONE or hunter in zone.engaged:
        suspects = zone.engaged.values() if hunter == ANYONE else [zone.engaged[hunter]]
        call_off(zone, [it for it in suspects if it.target is gone or gone.id in it.threat], gone, why)


def call_off(zone: ZoneState, hunters: list[Actor], gone: Actor, why: str) -> None:
    for actor in sorted(hunters, key=lambda it: it.id):
        actor.threat.pop(gone.id, None)
        if actor.target is gone:
            if successor := next(iter(attackers(zone, actor)), None):
                turn_on(zone, actor, successor, f"as {gone.name} {why}")
            elif actor.is_pet:  # which recovers at its owner's side
                set_target(zone, actor, None)
                combat.show_state(zone, actor, State.IDLE)
                zone.brains.restart(actor)
            else:
                send_home(zone, actor, f"{gone.name} {why}")


def _dismiss_summons(zone: ZoneState, owner: Actor) -> None:
    for summoned in zone.objects.summons_of(owner):
        dismiss(zone, summoned)


def _add_threat(actor: Actor, enemy: Actor, amount: int) -> None:
    actor.threat[enemy.id] = actor.threat.get(enemy.id, 0) + amount
    enemy.hunted = actor.id if enemy.hunted in (0, actor.id) else ANYONE


def _credit(zone: ZoneState, actor: Actor, helper: Actor) -> None:
    actor.helpers = actor.helpers or {}
    actor.helpers[helper.principal.id] = zone.tick


def _outranks_target(actor: Actor, enemy: Actor) -> bool:
    if actor.target is enemy:
        return False
    if actor.target is None or actor.target.id not in actor.threat:
        return True
    return actor.threat[enemy.id] * 100 > actor.threat[actor.target.id] * RETARGET_PERCENT
