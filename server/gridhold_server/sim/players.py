"""A player's life in a zone: joining, moving on, dying, recovering and leaving."""

from __future__ import annotations

import math
from bisect import bisect_right
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from gridhold_server.sim import aggro, combat, ground, spawning
from gridhold_server.sim.bodies import Player
from gridhold_server.sim.ledger import Character, Located, Whereabouts
from gridhold_server.sim.outcome import Crossing
from gridhold_server.sim.timers import Timer
from gridhold_shared import events as op
from gridhold_shared.clock import TICKS_PER_SECOND, to_ticks
from gridhold_shared.events import Details, State, Travel
from gridhold_shared.grid import Cell
from gridhold_shared.messages import Notice

if TYPE_CHECKING:
    from gridhold_server.sim.zone import Zone

FIGHT_TICKS = to_ticks(5)  # a fight lasts this long after the last blow given or taken
MAX_PUSHED_CELLS = 2


def join(zone: Zone, character: Character) -> None:
    where = character.whereabouts
    stayed = where and where.zone == zone.plan.name and where.hp
    spot = arrival_spot(zone, (where.x, where.y) if where and stayed else None)
    if spot is None:
        _turn_away(zone, character)
        return
    player = Player(character, zone.world.player)
    zone.objects.add(player, spot, solid=True)
    zone.players[character.id] = zone.changed_owners[character.id] = player
    refresh(zone, player)
    player.hp = min(where.hp, player.max_hp) if where and where.hp else player.max_hp
    set_mana(zone, player, where.mana if where else player.max_mana)
    if not stayed:
        locate(zone, player)
    ground.show_reservations(zone, player)
    zone.scripts.trigger(player, "join", zone.plan.name)
    if where and stayed and player.cell != (where.x, where.y):
        moved(zone, player, (where.x, where.y))


def _turn_away(zone: Zone, character: Character) -> None:
    """To the world's start, so that others who fill a small room cannot lock a player out of the game."""
    plan, where = zone.world.zones[zone.world.start_zone], character.whereabouts
    if where is None or plan.name == zone.plan.name:
        zone.out.turned_away.append(character.id)
    else:
        where = Whereabouts(plan.name, *plan.start_cell("start"), where.hp, where.mana)
        zone.out.changes.append(Located(character.id, where))
        zone.out.departures.append(replace(character, whereabouts=where))


def has_room(zone: Zone, start: str) -> bool:
    return zone.objects.nearest_free(zone.grid.spot(*zone.plan.start_cell(start)), avoid=zone.portals) is not None


def arrival_spot(zone: Zone, cell: Cell | None) -> int | None:
    """The free cell nearest to a saved one. If that one is gone from the map, the start."""
    on_map = cell and not zone.plan.layout.grid.is_blocked(*cell)
    spot = zone.objects.nearest_free(zone.grid.spot(*cell), avoid=zone.portals) if cell and on_map else None
    return spot or spawning.free_spot_in(zone, zone.plan.starts["start"], zone.portals)


def leave(zone: Zone, player: Player, destination: str, start: str) -> None:
    zone.scripts.end(player)
    where = _whereabouts(zone, player)
    if plan := zone.world.zones.get(destination):
        where = Whereabouts(destination, *plan.start_cell(start), player.hp or player.max_hp, player.mana)
    zone.out.changes.append(Located(player.character, where))
    zone.out.departures.append(as_character(player, where))
    combat.interrupt_cast(zone, player)
    player.present = False
    zone.objects.remove(player)
    del zone.players[player.character]
    zone.acting.discard(player.character)
    aggro.forget(zone, player, "left")


def as_character(player: Player, where: Whereabouts | None) -> Character:
    items = tuple(player.bag.values())
    return Character(player.character, player.name, player.gold, player.xp, items, dict(player.variables), where)


def reconnect(zone: Zone, player: Player) -> None:
    player.intents.clear()
    zone.out.private_events.pop(player.character, None)  # the new connection numbers its intents afresh
    zone.scripts.end_dialogue(player)
    zone.changed_owners[player.character] = player
    set_mana(zone, player, player.mana)


def is_occupied(zone: Zone, player: Player) -> bool:
    """Whether logging out now would escape something: a fight, an effect, a cooldown or death."""
    in_fight = zone.tick - player.fought_at < FIGHT_TICKS
    cooling = any(ready_at > zone.tick for ready_at in player.cooldowns.values())
    return in_fight or cooling or not player.hp or bool(player.effects)


def moved(zone: Zone, player: Player, left: Cell, *, regions: bool = True) -> None:
    """What follows from being on another cell, however the player got there."""
    if player.onlookers:
        zone.minds.wake_onlookers(player)
    zone.scripts.walked(player)
    for name, area in zone.plan.regions if regions else ():
        if area.contains(player.x, player.y) and not area.contains(*left):
            zone.scripts.trigger(player, "region", name)
    if portal := zone.portals.get(player.spot):
        travel(zone, player, portal.zone, portal.start)


def travel(
    zone: Zone, player: Player, destination: str, start: str, *, patient: bool = False, regions: bool = True
) -> None:
    if destination != zone.plan.name:
        zone.out.crossings.append(Crossing(player.character, destination, start, patient))
    elif player.hp:
        teleport(zone, player, *zone.plan.start_cell(start), regions=regions)
    else:
        player.wakes_at = start


def teleport(zone: Zone, player: Player, x: int, y: int, *, regions: bool = True) -> None:
    if player.hp and (left := player.cell) != (x, y) and (spot := arrival_spot(zone, (x, y))):
        zone.objects.place(player, spot, Travel.TELEPORT)
        player.stood_at = None
        moved(zone, player, left, regions=regions)


def place_to_yield(zone: Zone, player: Player, vacated: int) -> int | None:
    """Where one who is in a friend's way goes: to the cell that the friend leaves, or else back to where they stood."""
    stood_at = player.stood_at or player.cell
    if math.dist(stood_at, zone.grid.cell(vacated)) <= MAX_PUSHED_CELLS and vacated not in zone.portals:
        return vacated
    on_map = zone.grid.contains(*stood_at)
    nearby = zone.objects.nearest_free(zone.grid.spot(*stood_at) if on_map else player.spot, avoid=zone.portals)
    return nearby or (None if vacated in zone.portals else vacated)


def locate(zone: Zone, player: Player) -> None:
    if (where := _whereabouts(zone, player)) != player.saved:
        player.saved = where
        zone.out.changes.append(Located(player.character, where))


def died(zone: Zone, player: Player) -> None:
    player.died_at = zone.tick
    zone.timers.set(zone.tick + max(1, to_ticks(player.spec.respawn)), Timer.RESPAWN_PLAYER, player.id)
    aggro.forget(zone, player, "died")
    zone.scripts.end_dialogue(player)
    zone.scripts.trigger(player, "death", zone.plan.name)


def respawn(zone: Zone, player: Player) -> None:
    left, named = player.cell, player.wakes_at != "start"
    spot = arrival_spot(zone, zone.plan.start_cell(player.wakes_at) if named else None)
    if spot is None:
        zone.timers.set(zone.tick + TICKS_PER_SECOND, Timer.RESPAWN_PLAYER, player.id)
        return
    zone.objects.place(player, spot, Travel.TELEPORT)
    zone.objects.occupy(player)
    zone.objects.set_hp(player, player.max_hp)
    zone.objects.set_state(player, State.IDLE)
    set_mana(zone, player, player.max_mana)
    player.wakes_at, player.stood_at = "start", None
    moved(zone, player, left)


def refresh(zone: Zone, player: Player) -> None:
    """Works out again all that follows from experience, equipment and effects."""
    spec, items = player.spec, zone.world.items
    worn = [items[item.kind].spec for item in player.bag.values() if item.equipped and item.kind in items]
    gained = bisect_right(spec.levels, player.xp)
    player.level = gained + 1
    player.max_hp = spec.hp + gained * spec.hp_per_level
    player.max_mana = spec.mana + gained * spec.mana_per_level
    player.attack = spec.attack + gained * spec.attack_per_level + sum(item.attack for item in worn)
    player.defence = spec.defence + sum(item.defence for item in worn)
    details: Details = {"name": player.name}
    if gained:
        details |= {"level": player.level, "max_hp": player.max_hp}
    if player.effects:
        details["effects"] = sorted(player.effects)
    zone.objects.set_details(player, details)
    zone.objects.set_pace(player, player.pace_at(spec.speed))
    zone.objects.set_hp(player, min(player.hp, player.max_hp))


def heal(zone: Zone, player: Player, amount: int) -> None:
    if player.hp:
        zone.objects.set_hp(player, min(player.max_hp, player.hp + amount))


def set_mana(zone: Zone, player: Player, mana: int) -> None:
    player.mana = min(mana, player.max_mana)
    tell(zone, player, op.MANA, player.mana, player.max_mana)
    start_recovering(zone, player)


def start_recovering(zone: Zone, player: Player) -> None:
    spec = player.spec
    lacking = (spec.hp_regen and player.hp < player.max_hp) or (spec.mana_regen and player.mana < player.max_mana)
    if lacking and not player.recovering:
        player.recovering = True
        zone.timers.set(zone.tick + TICKS_PER_SECOND, Timer.REGENERATE, player.id)


def regenerate(zone: Zone, player: Player) -> None:
    if zone.tick - player.fought_at >= FIGHT_TICKS:
        heal(zone, player, player.spec.hp_regen)
    if player.mana < player.max_mana:
        set_mana(zone, player, player.mana + player.spec.mana_regen)
    player.recovering = False
    start_recovering(zone, player)


def tell(zone: Zone, player: Player, *event: int) -> None:
    zone.out.private_events.setdefault(player.character, []).extend(event)


def notify(zone: Zone, player: Player, text: str, tone: Literal["info", "reward", "error"] = "info") -> None:
    zone.out.messages.append((player.character, Notice(tone=tone, text=text)))


def _whereabouts(zone: Zone, player: Player) -> Whereabouts:
    return Whereabouts(zone.plan.name, player.x, player.y, player.hp, player.mana)
