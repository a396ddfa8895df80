"""What an author might do to a world between two reloads."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import get_args

from gridhold_cli.simulation.gifts import pet_kinds
from gridhold_server.model.declarations import Formula
from gridhold_server.model.rules import BUILT_IN_ENEMIES, MONSTERS
from gridhold_server.model.world import ActorKind, Instance, Spawn, World, actor_kind
from gridhold_server.sim.api.hit import Hit

BRIEF_SECONDS = 6


def edited(world: World, random: Random) -> World:
    for edit in (
        _thin_spawns,
        _edit_class,
        _edit_effect,
        _edit_side,
        _remove_slot,
        _resize_stacks,
        _remove_pet,
        _edit_company,
        _add_formula,
    ):
        if edit is _thin_spawns or random.random() < 0.4:
            world = edit(world, random)
    world = _edit_instance(world, random) if random.random() < 0.3 else world
    return replace(world, content_hash=f"{random.getrandbits(64):x}")


def _thin_spawns(world: World, random: Random) -> World:
    return _with_spawns(world, lambda spawn: spawn if random.random() < 0.8 else None)


def _edit_instance(world: World, random: Random) -> World:
    """Turns copies on or off, under the feet of whoever is there."""
    if not (plans := [plan for plan in world.zones.values() if plan.name != world.start_zone]):
        return world
    plan, choices = random.choice(plans), (None, *get_args(Instance))
    plan = replace(plan, instance=random.choice([it for it in choices if it != plan.instance]))
    return replace(world, zones={**world.zones, plan.name: plan})


def _edit_company(world: World, random: Random) -> World:
    """Lets players hurt each other, and may switch parties or guilds off."""
    zones = {name: replace(plan, pvp=not plan.safe) for name, plan in world.zones.items()}
    off = {name: False for name in ("party", "guild", "ignore") if random.random() < 0.15}
    return replace(world, zones=zones, features=world.features.model_copy(update=off))


def _add_formula(world: World, random: Random) -> World:
    def simulated_formula(hit: Hit) -> float:
        hit.critical = hit.chance(0.2)
        return 0 if hit.chance(0.1) else hit.default * (1 + hit.critical) + hit.attacker.level - 1

    return replace(world, formula=world.formula or Formula(simulated_formula))


def _edit_class(world: World, random: Random) -> World:
    if not world.classes:
        return world
    classes = dict(world.classes)
    old = classes.pop(random.choice([*classes]))
    if random.random() < 0.5:
        spec = old.spec.model_copy(update={"hp": old.spec.hp // 2 + 1, "max_pets": old.spec.max_pets // 2})
        kind = actor_kind(old.name, old.kind.look, old.kind.side, spec, world.rules)
        classes[old.name] = old._replace(spec=spec, kind=kind)
    items = {}
    for name, item in world.items.items():
        allowed = [it for it in item.spec.requires.classes if it in classes]
        requires = item.spec.requires.model_copy(update={"classes": allowed})
        items[name] = replace(item, spec=item.spec.model_copy(update={"requires": requires}))
    player = world.player.model_copy(update={"classes": [name for name in world.player.classes if name in classes]})
    return replace(world, classes=classes, player=player, items=items)


def _edit_effect(world: World, random: Random) -> World:
    effects = dict(world.rules.effects)
    old = effects.pop(name := random.choice([*effects]))
    if random.random() < 0.5:
        blocks = random.sample(["move", "attack", "cast", "use"], random.randrange(3))
        effects[name] = old.changed({"stacks": random.randint(1, 3), "stats": {"hp": 15}, "blocks": blocks})
    items = {
        key: replace(it, spec=it.spec.model_copy(update={"effects": [d for d in it.spec.effects if d.name in effects]}))
        for key, it in world.items.items()
    }
    return replace(world, rules=replace(world.rules, effects=effects), items=items)


def _edit_side(world: World, random: Random) -> World:
    """One of its own makes peace with all, or joins the monsters."""
    own = [side for side in world.rules.enemies if side not in BUILT_IN_ENEMIES]
    if not own:
        return world
    side = random.choice(own)
    enemies = {it: tuple(foe for foe in foes if foe != side) for it, foes in world.rules.enemies.items() if it != side}
    if random.random() < 0.5:
        return replace(world, rules=replace(world.rules, enemies=enemies | {side: ()}))

    def joined(kind: ActorKind) -> ActorKind:
        return replace(kind, side=MONSTERS) if kind.side == side else kind

    monsters = {name: joined(kind) for name, kind in world.monsters.items()}
    world = replace(world, rules=replace(world.rules, enemies=enemies), monsters=monsters)
    return _with_spawns(world, lambda spawn: replace(spawn, kind=joined(spawn.kind)))


def _remove_slot(world: World, random: Random) -> World:
    def fewer(slots: list[str]) -> dict[str, list[str]]:
        return {"slots": random.sample(slots, max(0, len(slots) - 1))}

    classes = {
        name: it._replace(spec=it.spec.model_copy(update=fewer(it.spec.slots))) for name, it in world.classes.items()
    }
    return replace(world, player=world.player.model_copy(update=fewer(world.player.slots)), classes=classes)


def _resize_stacks(world: World, random: Random) -> World:
    items = {
        name: replace(it, spec=it.spec.model_copy(update={"stack": random.choice((it.spec.stack // 4 + 1, 99))}))
        for name, it in world.items.items()
    }
    return replace(world, items=items)


def _remove_pet(world: World, random: Random) -> World:
    if not (kinds := pet_kinds(world)):
        return world
    gone = random.choice(kinds)
    world = replace(world, monsters={name: kind for name, kind in world.monsters.items() if name != gone})
    return _with_spawns(world, lambda spawn: None if spawn.kind.name == gone else spawn)


def _with_spawns(world: World, edit: Callable[[Spawn], Spawn | None]) -> World:
    zones = {
        name: replace(plan, spawns={key: new for key, old in plan.spawns.items() if (new := edit(old))})
        for name, plan in world.zones.items()
    }
    return replace(world, zones=zones)


def with_brief_copies(world: World) -> World:
    """So that some close within a run."""
    return replace(world, zones={name: replace(it, closes_after=BRIEF_SECONDS) for name, it in world.zones.items()})
