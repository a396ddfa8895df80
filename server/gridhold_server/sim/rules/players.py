"""A player's life in a zone: joining, moving on, dying, recovering and leaving."""

from dataclasses import replace

from gridhold_server.model.ledger import Character, Located, Whereabouts
from gridhold_server.sim.rules import combat, ground, movement, stats, threat
from gridhold_server.sim.rules.stats import FIGHT_TICKS
from gridhold_server.sim.state.bodies import Player
from gridhold_server.sim.state.zone_state import ZoneState


def join(zone: ZoneState, character: Character) -> None:
    where = character.whereabouts
    stayed = where and where.zone == zone.plan.name and where.hp
    spot = movement.arrival_spot(zone, (where.x, where.y) if where and stayed else None)
    if spot is None:
        _turn_away(zone, character)
        return
    player = Player(character, zone.world.player)
    zone.objects.add(player, spot, solid=True)
    zone.players[character.id] = zone.changed_owners[character.id] = player
    stats.refresh(zone, player)
    player.hp = min(where.hp, player.max_hp) if where and where.hp else player.max_hp
    stats.set_mana(zone, player, where.mana if where else player.max_mana)
    if not stayed:
        stats.locate(zone, player)
    ground.show_reservations(zone, player)
    zone.scripts.trigger(player, "join", zone.plan.name)
    if where and stayed and player.cell != (where.x, where.y):
        movement.moved(zone, player, (where.x, where.y))


def _turn_away(zone: ZoneState, character: Character) -> None:
    """To the world's start, so that others who fill a small room cannot lock a player out of the game."""
    plan, where = zone.world.zones[zone.world.start_zone], character.whereabouts
    if where is None or plan.name == zone.plan.name:
        zone.out.turned_away.append(character.id)
    else:
        where = Whereabouts(plan.name, *plan.start_cell("start"), where.hp, where.mana)
        zone.out.changes.append(Located(character.id, where))
        zone.out.departures.append(replace(character, whereabouts=where))


def leave(zone: ZoneState, player: Player, destination: str, start: str) -> None:
    zone.scripts.end(player)
    where = stats.whereabouts_of(zone, player)
    if plan := zone.world.zones.get(destination):
        where = Whereabouts(destination, *plan.start_cell(start), player.hp or player.max_hp, player.mana)
    zone.out.changes.append(Located(player.character, where))
    zone.out.departures.append(as_character(player, where))
    combat.interrupt_cast(zone, player)
    player.present = False
    zone.objects.remove(player)
    del zone.players[player.character]
    zone.acting.discard(player.character)
    threat.forget(zone, player, "left")


def as_character(player: Player, where: Whereabouts | None) -> Character:
    items = tuple(player.bag.values())
    return Character(player.character, player.name, player.gold, player.xp, items, dict(player.variables), where)


def reconnect(zone: ZoneState, player: Player) -> None:
    player.intents.clear()
    zone.out.private_events.pop(player.character, None)  # the new connection numbers its intents afresh
    zone.scripts.end_dialogue(player)
    zone.changed_owners[player.character] = player
    stats.set_mana(zone, player, player.mana)


def is_occupied(zone: ZoneState, player: Player) -> bool:
    """Whether logging out now would escape something: a fight, an effect, a cooldown or death."""
    in_fight = zone.tick - player.fought_at < FIGHT_TICKS
    cooling = any(ready_at > zone.tick for ready_at in player.cooldowns.values())
    return in_fight or cooling or not player.hp or bool(player.effects)
