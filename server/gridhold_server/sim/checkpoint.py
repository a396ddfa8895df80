"""A zone as plain data, and back again: into the same world for a replay, or into a changed one for a reload."""

import hashlib
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import astuple, replace
from operator import attrgetter
from typing import Any

import msgpack
from pydantic import ConfigDict, TypeAdapter

from gridhold_server.model.inputs import ZoneIntent
from gridhold_server.model.ledger import Character, Fare, Item
from gridhold_server.model.specs import Dose
from gridhold_server.model.world import WARNING_LOOK, Skill, World
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.sim.rules import (
    combat,
    effects,
    fixtures,
    ground,
    movement,
    pets,
    players,
    schedules,
    spawning,
    stats,
    threat,
)
from gridhold_server.sim.state.actors import Actor, Cast, Effect
from gridhold_server.sim.state.bodies import Blow, Body, Fighter, Fixture, GroundItem, Projectile, SkillFacts
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.trades import Offer, Trade
from gridhold_server.sim.zone import Zone
from gridhold_shared.directions import Direction
from gridhold_shared.events import State
from gridhold_shared.language import from_data, to_data

Saved = dict[str, Any]

# Fields that are saved and restored as they are.
_BODY = ("facing", "hp", "pace_ms", "details")
_PLAIN: dict[type[Body], tuple[str, ...]] = {
    Body: _BODY,
    Fixture: (*_BODY, "closes_at"),
    GroundItem: (*_BODY, "reserved_for"),
    Projectile: (*_BODY, "flown"),
    Actor: (
        *_BODY, "ready_ms", "cooldowns", "staggered_until", "steady_until", "hunted", "threat", "helpers", "rewards",
        "summons", "stuck_since", "return_by", "shunned", "asleep", "stays",
    ),
}  # fmt: skip
_PLAIN_OF_PLAYER = (
    "mana",
    "combo",
    "fought_at",
    "died_at",
    "wakes_at",
    "stood_at",
    "recovering",
    "screens",
    "pet_wounds",
    "party",
    "guild",
)
# Fields that are saved as they are, but take some thought to restore.
_OTHER: dict[type[Body], tuple[str, ...]] = {
    Projectile: ("blow", "speed"),
    Actor: ("effects", "kind.name", "home", "resume_state", "max_hp"),
}
# A body is a row, and not a map, because thousands are saved within one tick.
_COLUMNS = {kind.__name__: ("id", "x", "y", "state", *_PLAIN[kind], *_OTHER.get(kind, ())) for kind in _PLAIN}
_ROW_OF = {kind: attrgetter(*_COLUMNS[kind.__name__]) for kind in _PLAIN}
_TEXT_ERRORS = "surrogatepass"  # a brain may remember any string
_intents: TypeAdapter[ZoneIntent] = TypeAdapter(ZoneIntent, config=ConfigDict(defer_build=True))
_characters = TypeAdapter(Character)


def save(zone: Zone) -> bytes:
    """All of the zone but its coroutines; so it restores exactly only after a tick with a Checkpoint input."""
    return msgpack.packb(
        {
            "zone": zone.id,
            "content": zone.world.content_hash,
            "tick": zone.tick,
            "random": zone.random.getstate(),
            "last_uid": zone.last_uid,
            "next_id": zone.objects.next_id,
            "panel_count": zone.panel_count,
            "trades": [astuple(it) for character, it in zone.trades.items() if character == it.offers[0].character],
            "store_paused": zone.store_paused,
            "disabled": sorted(zone.disabled),
            "clock": (zone.began_ms, zone.checked_until),
            "variables": (_converted(zone.own.variables, to_data), _converted(zone.shared.variables, to_data)),
            "timers": sorted(zone.timers.due.items()),
            "bodies": [_save_body(zone, body) for body in zone.objects.by_id.values()],
        },
        unicode_errors=_TEXT_ERRORS,
    )


def _converted(values: Any, convert: Callable[[Any], Any]) -> Any:
    """Variables or a memory, in which a Text must stay one."""
    return values and {
        name: tuple(map(convert, it)) if type(it) is tuple else convert(it) for name, it in values.items()
    }


def state_hash(zone: Zone) -> str:
    return digest(save(zone))


def digest(saved: bytes) -> str:
    return hashlib.sha256(saved).hexdigest()[:32]


def restore(world: World, data: bytes, *, reloading: bool = False) -> Zone:
    """What the world no longer has is left out, what it now has is added, and nobody is left inside a wall.

    A reload switches the brains and scripts that hung on again, even if no file has changed.
    """
    state = msgpack.unpackb(data, use_list=False, strict_map_key=False, unicode_errors=_TEXT_ERRORS)
    zone = Zone(world, ZoneId(*state["zone"]), seed=0, epoch=0)
    zone.tick, zone.last_uid, zone.store_paused = state["tick"], state["last_uid"], state["store_paused"]
    zone.objects.next_id, zone.panel_count = state["next_id"], state["panel_count"]
    zone.own.variables, zone.shared.variables = (_converted(it, from_data) for it in state["variables"])
    zone.began_ms, zone.checked_until = state["clock"]
    for (first, second), version in state["trades"]:
        zone.trades[first[0]] = zone.trades[second[0]] = Trade((Offer(*first), Offer(*second)), version)
    schedules.plan(zone)
    zone.random.setstate(state["random"])
    bodies = [_read_row(*row) for row in state["bodies"]]
    population: Counter[str] = Counter()
    is_same_world = state["content"] == world.content_hash
    walkers = _restore_fixtures(zone, [saved for saved in bodies if "placed" in saved], is_same_world=is_same_world)
    # Players who can stay come first, so that nobody takes their cell; monsters are the first to be squeezed out.
    for saved in sorted((it for it in bodies if "character" in it), key=lambda it: _standing_spot(zone, it) is None):
        _restore_player(zone, saved)
    for body, placed in walkers:
        _restore_walker(zone, body, placed)
    for saved in bodies:
        if "placed" not in saved and "character" not in saved:
            _restore_body(zone, saved, population)
    zone.objects.by_id = dict(sorted(zone.objects.by_id.items()))
    _restore_timers(zone, state["timers"], population)
    for saved in bodies:
        if actor := zone.objects.actor(saved["id"]):
            _restore_ties(zone, actor, saved["target"])
    if is_same_world:
        zone.disabled = set() if reloading else set(state["disabled"])
        zone.objects.newly_watched.clear()
    else:
        fixtures.arrange(zone, zone.plan.placements)  # a door may have a new name
        for actor in zone.objects.actors():
            _obey_new_rules(zone, actor)
        for player in zone.players.values():
            stats.set_mana(zone, player, player.mana)
            zone.timers.set_once(zone.tick + 1, Timer.REFIT, player.actor.id)  # in a tick, as it writes to the ledger
    spawning.fill(zone)
    zone.brains.restart_all()
    zone.objects.end_tick()
    zone.out = Outcome()
    zone.changed_owners.clear()
    return zone


def carry_loot(closed: Zone, fresh: Zone) -> None:
    """Into a zone that was opened again for renames. Loot has no holder, so the database does not bring it."""
    kinds = fresh.world.renames.get("item", {})
    for body in closed.objects.by_id.values():
        if isinstance(body, GroundItem) and not (body.item and body.item.cell):
            item = body.item and replace(body.item, kind=kinds.get(body.item.kind, body.item.kind))
            lying = GroundItem(ground.look_of(fresh, item), item, body.details.copy())
            fresh.objects.add(lying, ground.reachable_spot(fresh, body.cell), solid=False)
            fresh.timers.set(ground.LOOT_TICKS, Timer.REMOVE, lying.id)
            if body.reserved_for:
                lying.reserved_for, lying.details["reserved"], fresh.reserved[lying.id] = body.reserved_for, [], lying
                fresh.timers.set(ground.RESERVED_TICKS, Timer.END_RESERVATION, lying.id)
    fresh.objects.end_tick()


def _save_body(zone: Zone, body: Body) -> tuple[str, tuple[Any, ...], Saved]:
    """Its class, its row, and what must be put in other words to be saved."""
    rest: Saved = {}
    if type(body) is Actor:
        spawn, target, cast = body.spawn and body.spawn.key, body.target and body.target.id, body.cast
        rest = {
            "spawn": spawn,
            "target": target,
            "owner": body.owner and body.owner.id,
            "memory": _converted(body.memory or None, to_data),
        }
        rest["cast"] = cast and (cast.skill.name, cast.skill.spec.shape, *cast[1:])
        if player := body.player:
            rest["character"] = _characters.dump_python(players.as_character(player))
            rest["intents"] = [intent.model_dump() for intent in player.intents]
            rest["fares"] = player.fares
            rest["player"] = attrgetter(*_PLAIN_OF_PLAYER)(player)
    elif type(body) is GroundItem:
        rest = {"item": body.item and astuple(body.item)}
    elif type(body) is Projectile:
        course = [(distance, zone.grid.cell(spot)) for distance, spot in body.course]
        rest = {"sprite": zone.world.looks[body.look].name, "course": course}
    if body.placement:
        rest["placed"] = body.placement.cell, body.placement.category
    return type(body).__name__, _ROW_OF[type(body)](body), rest


def _read_row(class_name: str, row: tuple[Any, ...], rest: Saved) -> Saved:
    saved = dict(zip(_COLUMNS[class_name], row, strict=True))
    return saved | {"is": class_name, "cell": (saved["x"], saved["y"])} | rest


def _restore_fixtures(zone: Zone, all_saved: list[Saved], *, is_same_world: bool) -> list[tuple[Actor, Saved | None]]:
    """Gives the NPCs that walk, which go wherever there is room once the players have theirs."""
    by_place, walkers = {saved["placed"]: saved for saved in all_saved}, []
    for placement in zone.plan.placements:
        body, saved = fixtures.body_for(placement), by_place.get((placement.cell, placement.category))
        if not fixtures.is_shown(zone, placement) or (is_same_world and not saved):  # it may be waiting for room
            continue
        if saved:
            _copy_plain(body, saved)
        if isinstance(body, Actor) and body.kind.brain:
            walkers.append((body, saved))
        else:
            fixtures.install(zone, body, saved["id"] if saved else 0)
            if isinstance(body, Actor):
                body.asleep, body.state = False, State.IDLE  # it may have had a brain
    return walkers


def _restore_walker(zone: Zone, npc: Actor, saved: Saved | None) -> None:
    spot = (saved and _standing_spot(zone, saved)) or zone.objects.nearest_free(zone.grid.spot(*npc.home))
    if spot:
        npc.memory = saved and _converted(saved["memory"], from_data)
        fixtures.install(zone, npc, saved["id"] if saved else 0, zone.grid.cell(spot))


def _restore_body(zone: Zone, saved: Saved, population: Counter[str]) -> None:
    x, y = saved["cell"]
    on_map = zone.grid.contains(x, y)
    match saved["is"]:
        case "Actor":
            _restore_monster(zone, saved, population)
        case "GroundItem":
            _restore_ground_item(zone, saved)
        case "Projectile" if on_map and all(zone.grid.contains(*cell) for _, cell in saved["course"]):
            looks, blow = [(look.category, look.name) for look in zone.world.looks], Blow(*saved["blow"])
            if (wanted := ("projectile", saved["sprite"])) in looks and blow.side in zone.enemies:
                course = [(distance, zone.grid.spot(*cell)) for distance, cell in saved["course"]]
                shot = Projectile(looks.index(wanted), _restored_blow(zone, blow), course, saved["speed"])
                _add(zone, shot, saved, zone.grid.spot(x, y))
                zone.projectiles[shot.id] = shot
        case "Body" if on_map:
            _add(zone, Body(WARNING_LOOK), saved, zone.grid.spot(x, y))


def _restored_blow(zone: Zone, saved: Blow) -> Blow:
    """Not by validation, which would turn whole numbers into floats. Its maker has any stat that is new."""
    maker = saved.maker and Fighter(*saved.maker)
    return saved._replace(
        doses=tuple(Dose(*dose) for dose in saved.doses),
        own_doses=tuple(Dose(*dose) for dose in saved.own_doses),
        maker=maker and maker._replace(facing=Direction(maker.facing), stats=zone.world.rules.base_stats(maker.stats)),
        skill=saved.skill and SkillFacts(*saved.skill),
    )


def _restore_ground_item(zone: Zone, saved: Saved) -> None:
    item = saved["item"] and Item(*saved["item"])
    lying = GroundItem(ground.look_of(zone, item), item, {})
    _add(zone, lying, saved, ground.reachable_spot(zone, saved["cell"]))
    if item and item.cell:
        zone.ground.items[item.uid] = item
    if lying.reserved_for:
        zone.reserved[lying.id] = lying


def _restore_player(zone: Zone, saved: Saved) -> None:
    spot = _standing_spot(zone, saved) or movement.arrival_spot(zone, saved["cell"])
    if spot is None:
        return
    player = players.embody(zone, _characters.validate_python(saved["character"]), saved["home"])
    _restore_actor(zone, player.actor, saved, spot, zone.world.skills)
    for name, value in zip(_PLAIN_OF_PLAYER, saved["player"], strict=True):
        setattr(player, name, value)
    zone.set_party(player, player.party)
    player.fares = tuple(Fare(*fare) for fare in saved["fares"])
    player.intents = [_intents.validate_python(intent) for intent in saved["intents"]]
    if player.intents:
        zone.acting.add(player.character)
    stats.refresh(zone, player.actor)
    player.actor.ready_ms = saved["ready_ms"]  # to have their speed back is not to speed up


def _restore_monster(zone: Zone, saved: Saved, population: Counter[str]) -> None:
    spawn, owner = zone.plan.spawns.get(saved["spawn"]), zone.objects.actor(saved["owner"] or 0)
    kind = (spawn and spawn.kind) if saved["spawn"] else zone.world.monsters.get(saved["kind.name"])
    spot = _standing_spot(zone, saved)
    if not kind or spot is None or zone.plan.layout.grid.is_blocked(*saved["home"]):
        if owner and owner.player:
            pets.keep_wound(owner.player, saved["kind.name"], saved["hp"], saved["max_hp"])
        return
    if saved["hp"] and saved["owner"] and not owner:
        return  # it vanishes with its owner
    if spawn and saved["hp"]:
        if population[spawn.key] >= spawn.count:
            return
        population[spawn.key] += 1
    actor = Actor(kind, saved["home"], spawn)
    actor.owner, actor.side = owner, owner.side if owner else kind.side
    _restore_actor(zone, actor, saved, spot, kind.skills)
    if actor.effects or owner:
        stats.refresh(zone, actor)
        actor.ready_ms = saved["ready_ms"]
    actor.hp = -(-saved["hp"] * actor.max_hp // saved["max_hp"])  # the same share of its new health


def _restore_actor(zone: Zone, actor: Actor, saved: Saved, spot: int, skills: Mapping[str, Skill]) -> None:
    _add(zone, actor, saved, spot)
    actor.resume_state, actor.memory = State(saved["resume_state"]), _converted(saved["memory"], from_data)
    actor.effects = {name: Effect(*effect) for name, effect in saved["effects"].items()}
    if saved["cast"]:
        name, shape, direction, aim, lands_at, warning = saved["cast"]
        if name in skills and skills[name].spec.shape == shape and (shape != "area" or zone.grid.contains(*aim)):
            actor.cast = Cast(skills[name], direction, aim, lands_at, warning)
    if actor.hp:
        zone.objects.occupy(actor)


def _restore_ties(zone: Zone, actor: Actor, target_id: int | None) -> None:
    by_id = zone.objects.by_id
    actor.summons = tuple(summon for summon in actor.summons if summon in by_id)
    actor.threat = {enemy: amount for enemy, amount in actor.threat.items() if enemy in by_id}
    if target_id:
        target, stuck_since = zone.objects.actor(target_id), actor.stuck_since
        threat.set_target(zone, actor, target)
        actor.stuck_since = stuck_since if target else None


def _obey_new_rules(zone: Zone, actor: Actor) -> None:
    """Sides may have made peace, and an effect may forbid more than it did."""
    foes = {it.id for it in threat.attackers(zone, actor) if combat.are_enemies(zone, actor, it)}
    actor.threat = {enemy: amount for enemy, amount in actor.threat.items() if enemy in foes}
    if actor.target and not combat.are_enemies(zone, actor, actor.target):
        threat.set_target(zone, actor, next(iter(threat.attackers(zone, actor)), None))
    if actor.cast and effects.forbids(actor, actor.cast.skill):
        combat.interrupt_cast(zone, actor)


def _restore_timers(zone: Zone, timers: Any, population: Counter[str]) -> None:
    for tick, due in timers:
        for timer, subject in due:
            if timer == Timer.RESPAWN_MONSTER:
                if subject not in zone.plan.spawns or population[subject] >= zone.plan.spawns[subject].count:
                    continue
                population[subject] += 1
            zone.timers.set(tick, Timer(timer), subject)


def _standing_spot(zone: Zone, saved: Saved) -> int | None:
    spot = zone.grid.spot(*saved["cell"])
    if not saved["hp"]:
        return spot if zone.grid.contains(*saved["cell"]) else None
    return None if zone.grid.is_blocked(*saved["cell"]) or spot in zone.objects.occupants else spot


def _add(zone: Zone, body: Body, saved: Saved, spot: int) -> None:
    _copy_plain(body, saved)
    zone.objects.add(body, spot, solid=False, restored_id=saved["id"])


def _copy_plain(body: Body, saved: Saved) -> None:
    for name in _PLAIN[type(body)]:
        setattr(body, name, saved[name])
    body.state = State(saved["state"])
    if body.details:
        body.details = msgpack.unpackb(msgpack.packb(body.details))  # with lists again, as clients have it
