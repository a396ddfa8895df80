"""A character's coming into a zone, and going from it."""

from dataclasses import replace

from gridhold_server.model.inputs import ShowLevel
from gridhold_server.model.ledger import Character, Condition, Located, WayBack, Whereabouts
from gridhold_server.sim.rules import (
    classes,
    combat,
    equipment,
    ground,
    inventory,
    looks,
    movement,
    outfits,
    pets,
    screens,
    stats,
    threat,
    trade,
    whereabouts,
)
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared import events as op
from gridhold_shared.clock import TICK_MS, to_ticks
from gridhold_shared.events import State
from gridhold_shared.grid import Cell
from gridhold_shared.language import Text


def join(zone: ZoneState, character: Character) -> None:
    where = character.whereabouts
    condition = where.condition if where else Condition()
    if where and not zone.id.copy and (zone.is_lobby or condition.way_back):
        _send_back(zone, character, where)
        return
    is_here = bool(where and where.zone == zone.id.map)
    stays_dead = bool(where and is_here and not where.hp and condition.wakes_in)
    cell = (where.x, where.y) if where and is_here and (where.hp or stays_dead) else None
    if is_here and not cell and condition.wakes_at != "start":
        cell = zone.plan.start_cell(condition.wakes_at)
    spot = movement.arrival_spot(zone, cell)
    if spot is None:
        _turn_away(zone, character)
        return
    player = embody(zone, character, zone.grid.cell(spot))
    actor, zone.changed_owners[character.id] = player.actor, player
    zone.objects.add(actor, spot, solid=not stays_dead)
    whereabouts.resume(zone, player, condition)
    stats.refresh(zone, actor)
    actor.hp = min(where.hp, actor.max_hp) if where and where.hp else actor.max_hp
    if stays_dead:
        actor.hp, actor.state, player.wakes_at = 0, State.DEAD, condition.wakes_at
        player.died_at = zone.tick + min(0, condition.wakes_in - to_ticks(player.spec.respawn))
        zone.timers.set(zone.tick + condition.wakes_in, Timer.RESPAWN_PLAYER, actor.id)
    stats.set_mana(zone, player, where.mana if where else player.max_mana)
    _tell_cooldowns(zone, player)
    refit(zone, player)
    screens.open_screen(zone, player, classes.Chooser.name)
    if where is None and not player.screens:  # a newcomer, with no class to choose first
        screens.open_screen(zone, player, looks.Chooser.name)
    if character.shown_outfit:
        outfits.show_when_committed(zone, player)
    if player.unshown_levels:
        zone.out.after_commit.append(ShowLevel(character.id, player.level))
    for fare in condition.fares:
        inventory.refund(zone, player, fare)
    if not (where and is_here and where.hp):
        whereabouts.locate(zone, player)
    ground.show_reservations(zone, player)
    zone.scripts.trigger(player, "join", zone.id.map)
    if cell and actor.hp and actor.cell != cell:
        movement.moved(zone, actor, cell)


def embody(zone: ZoneState, character: Character, cell: Cell) -> PlayerState:
    """With an actor that is not yet among the zone's objects."""
    player = zone.players[character.id] = PlayerState(character, zone.classless, Actor(zone.classless.kind, cell))
    player.bank.capacity = zone.world.player.bank_size
    return player


def refit(zone: ZoneState, player: PlayerState) -> None:
    """To the world as it is now, which may not be as it was when they were saved."""
    with Transaction(zone) as change:
        equipment.refit(change, player)
    pets.muster(zone, player)


def leave(zone: ZoneState, player: PlayerState, destination: str, start: str) -> None:
    trade.call_off(zone, player)
    zone.scripts.end(player)
    actor, where = player.actor, whereabouts.of(zone, player)
    if plan := zone.world.zones.get(destination):
        x, y = plan.start_cell(start)
        condition = where.condition if actor.hp else replace(where.condition, wakes_at=start)
        way_back = (condition.way_back or WayBack(zone.id.map, *actor.cell)) if plan.instance else None
        where = replace(where, zone=destination, x=x, y=y, condition=replace(condition, fares=(), way_back=way_back))
    _depart(zone, as_character(player), where)
    combat.interrupt_cast(zone, actor)
    actor.present = False
    zone.objects.remove(actor)
    del zone.players[player.character]
    zone.set_party(player, 0)
    zone.acting.discard(player.character)
    threat.retire(zone, actor, "left")
    actor.player = actor.view = None  # so that it is freed now, and not by a long collection


def as_character(player: PlayerState) -> Character:
    bag, bank = player.bag.contents(), player.bank.contents()
    shown = None if player.shown_outfit == player.outfit else player.shown_outfit
    name, unshown = player.actor.name, player.unshown_levels
    return Character(player.character, name, player.xp, bag, player.saved, unshown, bank, shown_outfit=shown)


def reconnect(zone: ZoneState, player: PlayerState) -> None:
    player.intents.clear()
    zone.out.private_events.pop(player.character, None)  # the new connection numbers its intents afresh
    trade.reconsider(zone, player)
    zone.scripts.close_panel(player)
    screens.open_screen(zone, player, classes.Chooser.name)
    remind(zone, player)


def remind(zone: ZoneState, player: PlayerState) -> None:
    """Of what a client forgets at a new scene."""
    zone.changed_owners[player.character] = player
    stats.set_mana(zone, player, player.mana)
    _tell_cooldowns(zone, player)


def _tell_cooldowns(zone: ZoneState, player: PlayerState) -> None:
    for name, ready_at in player.actor.cooldowns.items():
        if ready_at > zone.tick and (skill := zone.world.skills.get(name)):
            zone.out.tell(player.character, *op.event(op.COOLDOWN, skill.index, (ready_at - zone.tick) * TICK_MS))


def _turn_away(zone: ZoneState, character: Character) -> None:
    """To the world's start, so that others who fill a small room cannot lock a player out of the game."""
    plan, where = zone.world.zones[zone.world.start_zone], character.whereabouts
    if where is None or plan.name == zone.id.map:
        zone.out.turned_away.append(character.id)
    else:
        x, y = plan.start_cell("start")
        _depart(zone, character, replace(where, zone=plan.name, x=x, y=y))


def _send_back(zone: ZoneState, character: Character, where: Whereabouts) -> None:
    """One who has no copy goes to where they went in, or if that is gone too, to the world's start."""
    world, back = zone.world, where.condition.way_back
    if not back or back.zone not in world.zones or world.zones[back.zone].instance:
        back = WayBack(world.start_zone, *world.zones[world.start_zone].start_cell("start"))
    if where.zone == zone.id.map:
        zone.out.notify(character.id, Text("You are no longer in {zone}.", zone=Text(zone.plan.title)))
    condition = replace(where.condition, way_back=None, wakes_at="start")
    _depart(zone, character, replace(where, zone=back.zone, x=back.x, y=back.y, condition=condition))


def _depart(zone: ZoneState, character: Character, where: Whereabouts) -> None:
    zone.out.changes.append(Located(character.id, where))
    zone.out.departures.append(replace(character, whereabouts=where))
