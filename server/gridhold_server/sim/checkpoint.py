"""A zone as plain data, and back again: into the same world for a replay, or into a changed one for a reload."""

import hashlib
from collections import Counter, deque
from collections.abc import Mapping
from operator import attrgetter
from typing import Any

import msgpack
from pydantic import TypeAdapter

from gridhold_server.model.ledger import Character, Item, Whereabouts
from gridhold_server.model.world import WARNING_LOOK, Skill, World
from gridhold_server.sim.rules import fixtures, ground, life, movement, stats, threat
from gridhold_server.sim.state.bodies import (
    Blow,
    Body,
    Cast,
    Creature,
    Effect,
    Fixture,
    GroundItem,
    Mob,
    Player,
    Projectile,
)
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.zone import Zone
from gridhold_shared.events import State
from gridhold_shared.requests import AnyIntent

Saved = dict[str, Any]

# Fields that are saved and restored as they are.
_BODY = ("facing", "hp", "pace_ms", "details")
_CREATURE = (*_BODY, "ready_ms", "cooldowns", "staggered_until", "steady_until")
_PLAIN: dict[type[Body], tuple[str, ...]] = {
    Body: _BODY,
    Fixture: _BODY,
    GroundItem: (*_BODY, "reserved_for"),
    Projectile: (*_BODY, "flown"),
    Player: (*_CREATURE, "mana", "combo", "fought_at", "died_at", "wakes_at", "stood_at", "recovering"),
    Mob: (
        *_CREATURE, "threat", "helpers", "rewards", "summoner", "summons", "stuck_since", "return_by", "shunned",
        "asleep",
    ),
}  # fmt: skip
# Fields that are saved as they are, but take some thought to restore.
_OTHER: dict[type[Body], tuple[str, ...]] = {
    Body: (),
    Fixture: ("placement.category",),
    GroundItem: ("kind", "stored"),
    Projectile: ("blow", "speed"),
    Player: ("effects",),
    Mob: ("effects", "kind.name", "home", "resume_state", "max_hp"),
}
# A body is a row, and not a map, because thousands are saved within one tick.
_COLUMNS = {kind.__name__: ("id", "x", "y", "state", *_PLAIN[kind], *_OTHER[kind]) for kind in _PLAIN}
_ROW_OF = {kind: attrgetter(*_COLUMNS[kind.__name__]) for kind in _PLAIN}
_TEXT_ERRORS = "surrogatepass"  # a brain may remember any string
_intents: TypeAdapter[AnyIntent] = TypeAdapter(AnyIntent)


def save(zone: Zone) -> bytes:
    """All of the zone but its coroutines; so it restores exactly only after a tick with a Checkpoint input."""
    return msgpack.packb(
        {
            "zone": zone.plan.name,
            "content": zone.world.content_hash,
            "tick": zone.tick,
            "random": zone.random.getstate(),
            "last_uid": zone.last_uid,
            "next_id": zone.objects.next_id,
            "dialogue_count": zone.scripts.dialogue_count,
            "store_paused": zone.store_paused,
            "disabled": sorted(zone.disabled),
            "timers": sorted(zone.timers.due.items()),
            "bodies": [_save_body(zone, body) for body in zone.objects.by_id.values()],
        },
        unicode_errors=_TEXT_ERRORS,
    )


def state_hash(zone: Zone) -> str:
    return digest(save(zone))


def digest(saved: bytes) -> str:
    return hashlib.sha256(saved).hexdigest()[:32]


def restore(world: World, data: bytes) -> Zone:
    """What the world no longer has is left out, what it now has is added, and nobody is left inside a wall."""
    state = msgpack.unpackb(data, use_list=False, strict_map_key=False, unicode_errors=_TEXT_ERRORS)
    zone, same_world = Zone(world, state["zone"], seed=0, epoch=0), state["content"] == world.content_hash
    zone.tick, zone.last_uid, zone.store_paused = state["tick"], state["last_uid"], state["store_paused"]
    zone.objects.next_id, zone.scripts.dialogue_count = state["next_id"], state["dialogue_count"]
    zone.random.setstate(state["random"])
    bodies = [_read_row(*row) for row in state["bodies"]]
    population: Counter[str] = Counter()
    _restore_fixtures(zone, [saved for saved in bodies if saved["is"] == "Fixture"])
    # Players who can stay come first, so that nobody takes their cell; monsters are the first to be squeezed out.
    for saved in sorted(bodies, key=lambda it: 2 if it["is"] != "Player" else _standing_spot(zone, it) is None):
        _restore_body(zone, saved, population)
    zone.objects.by_id = dict(sorted(zone.objects.by_id.items()))
    _restore_timers(zone, state["timers"], population)
    for saved in bodies:
        if isinstance(mob := zone.objects.by_id.get(saved["id"]), Mob):
            _restore_ties(zone, mob, saved["target"])
    if same_world:
        zone.disabled = set(state["disabled"])
        zone.objects.newly_watched.clear()
    else:
        _adjust_players(zone)
    life.fill(zone)
    zone.brains.restart_all()
    zone.objects.end_tick()
    zone.out = Outcome()
    return zone


def _save_body(zone: Zone, body: Body) -> tuple[str, tuple[Any, ...], Saved | None]:
    """Its class, its row, and what must be put in other words to be saved."""
    rest: Saved | None = None
    if type(body) is Mob:
        spawn, target = body.spawn and body.spawn.key, body.target and body.target.id
        rest = {"spawn": spawn, "target": target, "memory": body.memory or None, "cast": _save_cast(body.cast)}
    elif type(body) is Player:
        rest = {
            "character": (body.character, body.name, body.gold, body.xp, body.variables),
            "items": [(item.uid, item.kind, item.equipped) for item in body.bag.values()],
            "whereabouts": (where := body.saved) and (where.zone, where.x, where.y, where.hp, where.mana),
            "intents": [intent.model_dump() for intent in body.intents],
            "cast": _save_cast(body.cast),
        }
    elif type(body) is Projectile:
        course = [(distance, zone.grid.cell(spot)) for distance, spot in body.course]
        rest = {"sprite": zone.world.looks[body.look].name, "course": course}
    return type(body).__name__, _ROW_OF[type(body)](body), rest


def _save_cast(cast: Cast | None) -> tuple[Any, ...] | None:
    return None if cast is None else (cast.skill.name, cast.skill.spec.shape, *cast[1:])


def _read_row(class_name: str, row: tuple[Any, ...], rest: Saved | None) -> Saved:
    saved = dict(zip(_COLUMNS[class_name], row, strict=True))
    return saved | {"is": class_name, "cell": (saved["x"], saved["y"])} | (rest or {})


def _restore_fixtures(zone: Zone, all_saved: list[Saved]) -> None:
    by_place = {(saved["cell"], saved["placement.category"]): saved for saved in all_saved}
    for placement in zone.plan.placements:
        fixture, saved = Fixture(placement), by_place.get((placement.cell, placement.category))
        if saved:
            _copy_plain(fixture, saved)
        fixtures.install(zone, fixture, saved["id"] if saved else 0)


def _restore_body(zone: Zone, saved: Saved, population: Counter[str]) -> None:
    x, y = saved["cell"]
    on_map = zone.grid.contains(x, y)
    match saved["is"]:
        case "Player":
            _restore_player(zone, saved)
        case "Mob":
            _restore_mob(zone, saved, population)
        case "GroundItem":
            item = GroundItem(ground.look_of(zone, saved["kind"]), saved["kind"], {}, stored=saved["stored"])
            _add(zone, item, saved, ground.reachable_spot(zone, x, y))
        case "Projectile" if on_map and all(zone.grid.contains(*cell) for _, cell in saved["course"]):
            looks = [(look.category, look.name) for look in zone.world.looks]
            if (wanted := ("projectile", saved["sprite"])) in looks:
                course = [(distance, zone.grid.spot(*cell)) for distance, cell in saved["course"]]
                shot = Projectile(looks.index(wanted), Blow(*saved["blow"]), course, saved["speed"])
                _add(zone, shot, saved, zone.grid.spot(x, y))
                zone.projectiles[shot.id] = shot
        case "Body" if on_map:
            _add(zone, Body(WARNING_LOOK), saved, zone.grid.spot(x, y))


def _restore_player(zone: Zone, saved: Saved) -> None:
    character_id, name, gold, xp, variables = saved["character"]
    items, where = tuple(Item(*item) for item in saved["items"]), saved["whereabouts"]
    character = Character(character_id, name, gold, xp, items, variables, where and Whereabouts(*where))
    spot = _standing_spot(zone, saved) or movement.arrival_spot(zone, saved["cell"])
    if spot is None:
        return
    player = zone.players[character.id] = Player(character, zone.world.player)
    _add(zone, player, saved, spot)
    _restore_fight(zone, player, saved, zone.world.skills)
    player.intents = deque(_intents.validate_python(intent) for intent in saved["intents"])
    if player.intents:
        zone.acting.add(character.id)
    stats.refresh(zone, player)


def _restore_mob(zone: Zone, saved: Saved, population: Counter[str]) -> None:
    spawn = zone.plan.spawns.get(saved["spawn"])
    kind = (spawn and spawn.kind) if saved["spawn"] else zone.world.monsters.get(saved["kind.name"])
    spot = _standing_spot(zone, saved)
    if not kind or spot is None or zone.plan.layout.grid.is_blocked(*saved["home"]):
        return
    if saved["hp"] and saved["summoner"] and saved["summoner"] not in zone.objects.by_id:
        return  # it vanishes with its summoner
    if spawn and saved["hp"]:
        if population[spawn.key] >= spawn.count:
            return
        population[spawn.key] += 1
    mob = Mob(kind, saved["home"], spawn)
    _add(zone, mob, saved, spot)
    _restore_fight(zone, mob, saved, kind.skills)
    mob.hp = -(-mob.hp * mob.max_hp // saved["max_hp"])  # the same share of its new health
    mob.resume_state, mob.memory = State(saved["resume_state"]), saved["memory"]


def _restore_fight(zone: Zone, creature: Creature, saved: Saved, skills: Mapping[str, Skill]) -> None:
    creature.effects = {name: Effect(*effect) for name, effect in saved["effects"].items()}
    if saved["cast"]:
        name, shape, direction, aim, lands_at, warning = saved["cast"]
        if name in skills and skills[name].spec.shape == shape and (shape != "area" or zone.grid.contains(*aim)):
            creature.cast = Cast(skills[name], direction, aim, lands_at, warning)
    if creature.hp:
        zone.objects.occupy(creature)


def _restore_ties(zone: Zone, mob: Mob, target_id: int | None) -> None:
    by_id = zone.objects.by_id
    target = by_id.get(target_id or 0)
    mob.summons = tuple(summon for summon in mob.summons if summon in by_id)
    mob.threat = {player_id: threat for player_id, threat in mob.threat.items() if player_id in by_id}
    if target_id:
        stuck_since = mob.stuck_since
        threat.set_target(zone, mob, target if isinstance(target, Player) else None)
        mob.stuck_since = stuck_since if target else None


def _adjust_players(zone: Zone) -> None:
    """To what a changed world allows them."""
    for player in zone.players.values():
        stats.set_mana(zone, player, player.mana)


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
