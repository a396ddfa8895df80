"""Whom a monster fights: threat, calls for help, and the leash.

Whenever these rules change a monster's target, its brain starts again from the top. That is why a brain never has to
check for a target that died or left.
"""

from gridhold_server.sim.rules import combat, effects
from gridhold_server.sim.state.bodies import Creature, Mob, Player
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import TICK_MS, to_ticks
from gridhold_shared.events import State

RETARGET_PERCENT = 110
MAX_RETURN_TICKS = to_ticks(12)
SHUN_TICKS_AFTER_RETURN = to_ticks(60)


def set_target(zone: ZoneState, mob: Mob, player: Player | None) -> None:
    mob.target = player  # `stuck_since` runs on, or two attackers out of reach could take turns for ever
    if player:
        zone.engaged[mob.id] = mob
    else:
        zone.engaged.pop(mob.id, None)
        mob.threat.clear()
        mob.stuck_since = None


def engage(zone: ZoneState, mob: Mob, player: Player) -> None:
    if mob.target is None:  # it hurries the rest of a slow step
        mob.ready_ms = min(mob.ready_ms, zone.tick * TICK_MS + mob.pace_at(mob.kind.spec.speed))
    set_target(zone, mob, player)


def is_provoked(mob: Mob) -> bool:
    return mob.target is not None and mob.target.id in mob.threat


def may_notice(zone: ZoneState, mob: Mob, player: Player) -> bool:
    """Leaves out those whom it would only chase to the end of its leash, again and again."""
    shunned = mob.shunned
    if zone.plan.safe or (shunned and shunned[0] == player.id and shunned[1] == player.spot and zone.tick < shunned[2]):
        return False
    beyond_leash = player.distance_to(*mob.home) - mob.kind.spec.leash
    return beyond_leash <= 1 or any(beyond_leash <= skill.spec.range for skill in mob.kind.skills.values())


def shun(zone: ZoneState, mob: Mob, player: Player, ticks: int) -> None:
    """Keeps it from noticing a player that it could not get to, for that long or until they move."""
    mob.shunned = player.id, player.spot, zone.tick + ticks


def attacked(zone: ZoneState, mob: Mob, attacker: Player, damage: int) -> None:
    first_blow = not mob.threat
    mob.threat[attacker.id] = mob.threat.get(attacker.id, 0) + damage
    if damage:
        _credit(zone, mob, attacker)
    if not mob.hp:
        return
    brain_expects_it = zone.brains.notify_hit(mob, attacker)
    if _outranks_target(mob, attacker):
        engage(zone, mob, attacker)
        zone.note(mob, f"turned on {attacker.name}: threat {mob.threat[attacker.id]}")
        if not brain_expects_it:
            zone.brains.restart(mob)
    if first_blow and mob.kind.spec.help_radius:
        call_for_help(zone, mob, attacker, mob.kind.spec.help_radius)


def healed(zone: ZoneState, healer: Player, patient: Creature, amount: int) -> None:
    """Healing a fighter is joining the fight: it earns threat, and so a share of the experience."""
    for _, mob in sorted(zone.engaged.items()):
        if patient.id in mob.threat:
            mob.threat[healer.id] = mob.threat.get(healer.id, 0) + (amount + 1) // 2
            if mob.helpers and patient.id in mob.helpers:
                _credit(zone, mob, healer)
            if _outranks_target(mob, healer):
                turn_on(zone, mob, healer, "for healing")


def call_for_help(zone: ZoneState, caller: Mob, enemy: Player, radius: float) -> int:
    kinds, answered = (caller.kind.name, *caller.kind.spec.allies), 0
    for ally in zone.objects.within(caller.x, caller.y, radius):
        if isinstance(ally, Mob) and ally.kind.name in kinds and ally.hp and not (ally.target or ally.return_by):
            enlist(zone, ally, enemy, f"called by {caller.kind.name} {caller.id}")
            answered += 1
    zone.note(caller, f"called for help: {answered} came")
    return answered


def enlist(zone: ZoneState, mob: Mob, enemy: Player, why: str) -> None:
    mob.threat[enemy.id] = 0
    turn_on(zone, mob, enemy, why)


def forget(zone: ZoneState, player: Player, why: str) -> None:
    """A player died or left: each monster on them takes its next attacker, or goes home."""
    for mob in sorted(
        (mob for mob in zone.engaged.values() if mob.target is player or player.id in mob.threat), key=_id
    ):
        mob.threat.pop(player.id, None)
        if mob.target is player:
            if successor := next(iter(attackers(zone, mob)), None):
                turn_on(zone, mob, successor, f"as {player.name} {why}")
            else:
                send_home(zone, mob, f"{player.name} {why}")


def attackers(zone: ZoneState, mob: Mob) -> list[Player]:
    """By falling threat."""
    ranked = sorted(mob.threat, key=lambda player_id: (-mob.threat[player_id], player_id))
    return [player for player_id in ranked if isinstance(player := zone.objects.by_id.get(player_id), Player)]


def helpers(zone: ZoneState, mob: Mob) -> list[Player]:
    """Those who have a share in its death. Unlike threat, that outlasts the monster's losing interest."""
    found = ((zone.objects.by_id.get(helper), tick) for helper, tick in sorted((mob.helpers or {}).items()))
    return [player for player, tick in found if isinstance(player, Player) and player.died_at < tick]


def send_home(zone: ZoneState, mob: Mob, why: str) -> None:
    zone.note(mob, f"returning: {why}")
    if mob.target and mob.target.alive:
        shun(zone, mob, mob.target, SHUN_TICKS_AFTER_RETURN)
    set_target(zone, mob, None)
    combat.interrupt_cast(zone, mob)
    effects.clear(zone, mob)
    dismiss_summons(zone, mob)
    combat.show_state(zone, mob, State.RETURN)
    mob.return_by = zone.tick + MAX_RETURN_TICKS
    zone.brains.restart(mob)


def turn_on(zone: ZoneState, mob: Mob, player: Player, why: str) -> None:
    engage(zone, mob, player)
    zone.note(mob, f"turned on {player.name}, {why}")
    zone.brains.restart(mob)


def _credit(zone: ZoneState, mob: Mob, helper: Player) -> None:
    mob.helpers = mob.helpers or {}
    mob.helpers[helper.id] = zone.tick


def _outranks_target(mob: Mob, player: Player) -> bool:
    if mob.target is player:
        return False
    if mob.target is None or mob.target.id not in mob.threat:
        return True
    return mob.threat[player.id] * 100 > mob.threat[mob.target.id] * RETARGET_PERCENT


def _id(mob: Mob) -> int:
    return mob.id


def dismiss_summons(zone: ZoneState, summoner: Mob) -> None:
    for summon_id in summoner.summons:
        if isinstance(summoned := zone.objects.by_id.get(summon_id), Mob):
            dismiss(zone, summoned)


def dismiss(zone: ZoneState, mob: Mob) -> None:
    """It vanishes without dying."""
    combat.interrupt_cast(zone, mob)
    retire(zone, mob)
    zone.objects.remove(mob)
    mob.hp, mob.state = 0, State.DEAD  # for a blow still working through its list of victims


def retire(zone: ZoneState, mob: Mob) -> None:
    set_target(zone, mob, None)
    dismiss_summons(zone, mob)
    zone.brains.stop(mob)
    if isinstance(summoner := zone.objects.by_id.get(mob.summoner), Mob):
        summoner.summons = tuple(other for other in summoner.summons if other != mob.id)
