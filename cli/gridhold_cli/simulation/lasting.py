"""Scripts of the simulation's own that use what a world remembers. They leave variables for the checkers to read."""

from dataclasses import replace

from gridhold_server.model.calendar import Schedule
from gridhold_server.model.declarations import Script
from gridhold_server.model.world import World, ZonePlan
from gridhold_server.sim.api.everywhere import MAX_RANKED
from gridhold_server.sim.api.hero import Here, Hero

LASTING_COMMAND = "simulated_deed"
PREFIX = "simulated_"
DEEDS = PREFIX + "deeds"  # of a player, and of the zone that they were in
TOTAL = PREFIX + "total"  # of deeds and bells: a zone's, and the world's
UNSAVED = "unsaved_deeds"  # a copy's, which count for nothing else
RUNG = PREFIX + "rung_"  # the world's: when each bell last rang
PAID = PREFIX + "paid"  # a player's: the last hour in which `once` was true
PRIZE = PREFIX + "prize_"  # a claim, and a player's variable that says whether they won it
RANKED = PREFIX + "ranked"  # a player's: whether their last ranking was right
PRIZES = 8
BELL_SECONDS = 2
MOST_BELLS = 4


def with_lasting(world: World) -> World:
    async def simulated_deed(player: Hero) -> None:
        here, now = player.here, player.now
        if world.zones[here.name].instance:
            here[UNSAVED] += 1
        else:
            player[DEEDS] += 1
            here[DEEDS] += 1
            here[TOTAL] += 1
            player.world[TOTAL] += 1
        if player.once(PREFIX + "hourly", every="hour"):
            player[PAID] = int(now.timestamp()) - now.minute * 60 - now.second
        _rearrange(here, world.zones[here.name])
        _station(here, world)
        await player.random.choice((_claim, _rank))(player)

    scripts = {**world.scripts, ("command", LASTING_COMMAND): (Script(simulated_deed, "command", LASTING_COMMAND),)}
    for zone, rung in bells(world).items():
        scripts["every", zone] = (*scripts.get(("every", zone), ()), _bell(zone, rung, world.zones[zone]))
    return replace(world, scripts=scripts)


def bells(world: World) -> dict[str, str]:
    """The zones that have one, each with its variable, which outlasts a rename of the zone."""
    return {zone: f"{RUNG}{number}" for number, zone in enumerate([*world.zones][:MOST_BELLS])}


def _bell(zone: str, rung: str, plan: ZonePlan) -> Script:
    async def simulated_bell(here: Here) -> None:
        if plan.instance:
            here[UNSAVED] += 1
        else:
            here[TOTAL] += 1
            here.world.add(TOTAL)
            here.world[rung] = int(here.now.timestamp()) // BELL_SECONDS
        if here.random.random() < 0.2:
            here.world.announce("A bell rings.")
            _rearrange(here, plan)

    return Script(simulated_bell, "every", zone, Schedule(BELL_SECONDS))


async def _claim(player: Hero) -> None:
    prize = f"{PRIZE}{player.random.randrange(PRIZES)}"
    player[prize] = await player.world.claim(prize)


async def _rank(player: Hero) -> None:
    own = player.name, player[DEEDS]
    ranking = await player.world.top(DEEDS, MAX_RANKED)
    numbers = [number for _, number in ranking]
    is_listed = not own[1] or own in ranking or (len(ranking) == MAX_RANKED and own[1] <= numbers[-1])
    player[RANKED] = is_listed and numbers == sorted(numbers, reverse=True)


def _rearrange(here: Here, plan: ZonePlan) -> None:
    if named := [it for it in plan.placements if it.name]:
        it, random = here.random.choice(named), here.random
        if it.category == "npc" or (it.category == "chest" and random.random() < 0.5):
            (here.hide if random.random() < 0.35 else here.show)(it.name)
        elif random.random() < 0.4:
            here.close(it.name)
        else:
            here.open(it.name, seconds=random.choice((None, random.uniform(0.1, 4))))


def _station(here: Here, world: World) -> None:
    """One more of a kind that lives there, so that its brain finds what it expects."""
    plan = world.zones[here.name]
    if spawns := [it for it in plan.spawns.values() if it.kind.name in world.monsters and not it.route]:
        spawn = here.random.choice(spawns)
        cell = here.random.choice([*spawn.area.cells()])
        usual = sum(it.count for it in plan.spawns.values() if it.kind.name == spawn.kind.name)
        if len(here.monsters(spawn.kind.name)) <= usual and not plan.layout.grid.is_blocked(*cell):
            here.spawn(spawn.kind.name, at=cell)
