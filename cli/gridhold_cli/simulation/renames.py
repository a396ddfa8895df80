"""Renames that no script of the world's can mind: of the simulation's own things, and of zones that none names."""

from dataclasses import replace

from gridhold_server.model.declarations import Script
from gridhold_server.model.renames import Sort
from gridhold_server.model.specs import EffectSpec, ItemSpec
from gridhold_server.model.world import UNKNOWN_ITEM_LOOK, ItemKind, World
from gridhold_server.sim.api.hero import Hero

KEEPSAKE = "simulated_keepsake"
_KEEPSAKE_SORTS: tuple[Sort, ...] = ("item", "effect", "variable", "goal")


def keepsake(age: int) -> str:
    """The name of an item that nothing destroys, of the variable that counts them, and of an effect and a goal."""
    return f"{KEEPSAKE}_{age}"


def renamed(world: World, age: int) -> World:
    """After that many renames."""
    name = keepsake(age)

    async def simulated_keepsake(player: Hero) -> None:
        player.give(name)
        player[name] += 1
        player.set_goal(name, "Keep these")
        player.apply(name, seconds=30)

    on_joining = Script(simulated_keepsake, "join", "")
    renames = {sort: dict(names) for sort, names in world.renames.items()}
    for sort in _KEEPSAKE_SORTS if age else ():
        renames.setdefault(sort, {}).update({keepsake(earlier): name for earlier in reversed(range(age))})
    world = replace(
        world,
        items={**world.items, name: ItemKind(name, "Keepsake", UNKNOWN_ITEM_LOOK, ItemSpec(stack=20))},
        rules=replace(world.rules, effects={**world.rules.effects, name: EffectSpec()}),
        scripts={**world.scripts, ("join", ""): (*world.scripts.get(("join", ""), ()), on_joining)},
        content_hash=f"{world.content_hash}-{age}",
        renames=renames,
    )
    return _with_zones_renamed(world, age) if age else world


def _with_zones_renamed(world: World, age: int) -> World:
    code = b"\n".join(text for path, text in world.files.items() if path.lower().startswith(("scripts/", "brains/")))
    words = code.decode(errors="replace").lower() + " ".join(subject for _, subject in world.scripts)
    now = {name: name if name in words else f"{name}_{age}" for name in world.zones}
    former = {old: now[name] for old, name in world.renames.get("zone", {}).items()}
    for name in (name for name in now if now[name] != name):
        former |= {f"{name}_{earlier}" if earlier else name: now[name] for earlier in reversed(range(age))}
    zones = {
        now[name]: replace(plan, name=now[name], portals=tuple(replace(it, zone=now[it.zone]) for it in plan.portals))
        for name, plan in world.zones.items()
    }
    editions = {
        tag: it._replace(charts={now[name]: chart for name, chart in it.charts.items()})
        for tag, it in world.editions.items()
    }
    renames = {**world.renames, "zone": former}
    return replace(world, zones=zones, editions=editions, start_zone=now[world.start_zone], renames=renames)
