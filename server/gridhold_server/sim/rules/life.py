"""What follows when an actor is hurt or dies, and how a player comes back."""

from gridhold_server.sim.rules import combat, effects, ground, inventory, movement, parties, pets, stats, threat
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import TICKS_PER_SECOND, to_ticks
from gridhold_shared.events import State, Travel

CORPSE_TICKS = TICKS_PER_SECOND


def hurt(zone: ZoneState, victim: Actor, attacker: Actor | None, damage: int) -> None:
    if attacker and not combat.are_enemies(zone, victim, attacker):
        attacker = None  # an effect of its own, or a friend's
    for fighter, enemy in ((victim, attacker), (attacker, victim)):
        if fighter and (player := fighter.principal.player):
            player.fought_at = zone.tick
            if enemy and player.actor.summons:
                pets.join_fight(zone, player.actor, enemy)
    if player := victim.principal.player:
        stats.start_recovering(zone, player)
    if victim.kind.brain and attacker and attacker.alive:
        threat.attacked(zone, victim, attacker, damage)


def died(zone: ZoneState, victim: Actor, killer: Actor | None) -> None:
    combat.interrupt_cast(zone, victim)
    effects.clear(zone, victim)
    zone.objects.vacate(victim)
    zone.objects.set_state(victim, State.DEAD)
    threat.retire(zone, victim, "died")
    if player := victim.player:
        player.died_at = zone.tick
        zone.timers.set(zone.tick + max(1, to_ticks(player.spec.respawn)), Timer.RESPAWN_PLAYER, victim.id)
        zone.scripts.close_panel(player)
        zone.scripts.trigger(player, "death", zone.id.map)
        return
    zone.counters.kills += 1
    zone.timers.set(zone.tick + CORPSE_TICKS, Timer.REMOVE, victim.id)
    if victim.spawn:
        zone.timers.set(zone.tick + max(1, victim.spawn.respawn_ticks), Timer.RESPAWN_MONSTER, victim.spawn.key)
    if owner := victim.principal.player:
        pets.died(zone, victim, owner)
    if victim.rewards:
        _pay(zone, victim, killer)
        zone.scripts.mourn(victim)


def revive(zone: ZoneState, player: PlayerState) -> None:
    actor, left = player.actor, player.actor.cell
    spot = movement.arrival_spot(zone, None if player.wakes_at == "start" else zone.plan.start_cell(player.wakes_at))
    if spot is None:
        zone.timers.set(zone.tick + TICKS_PER_SECOND, Timer.RESPAWN_PLAYER, actor.id)
        return
    zone.objects.place(actor, spot, Travel.TELEPORT)
    zone.objects.occupy(actor)
    zone.objects.set_hp(actor, actor.max_hp)
    zone.objects.set_state(actor, State.IDLE)
    stats.set_mana(zone, player, player.max_mana)
    player.wakes_at, player.stood_at, player.pet_wounds = "start", None, ()
    pets.muster(zone, player)
    movement.moved(zone, actor, left)


def _pay(zone: ZoneState, victim: Actor, killer: Actor | None) -> None:
    shares = parties.shares(zone, victim, threat.helpers(zone, victim))
    helpers = [player for player, _ in shares]
    if killer is None or (killer.principal.player if combat.are_enemies(zone, victim, killer) else helpers):
        ground.drop_loot(zone, victim, helpers)
    if victim.kind.reward.xp:
        with Transaction(zone) as change:
            for player, xp in shares:
                inventory.gain_xp(change, player, xp)
    for player in helpers:
        zone.scripts.trigger(player, "kill", victim.kind.name, victim.kind.name)
