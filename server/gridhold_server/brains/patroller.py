from gridhold_server import Cells, Chance, Monster, Seconds, Speed, brain


@brain
async def patroller(
    me: Monster,
    patrol_chance: Chance = 0.3,
    patrol_radius: Cells = 10,
    sight_radius: Cells = 10,
    alert_after: Seconds = 1.0,
    run_speed: Speed = 5,
    run_degrees: float = 30,
) -> None:
    """Patrols at random or along a route, and runs at a target that is ahead of it."""

    async def patrol() -> None:
        if me.route:
            point = me.memory.get("point", 0) % len(me.route)
            await me.walk_to(me.route[point])
            me.memory["point"] = point + 1
        else:
            await me.wait(1)
            if me.chance(patrol_chance) and (cell := me.reachable_cell(within=patrol_radius, beyond=2)):
                await me.walk_to(cell)

    while True:
        target = await me.search(every=0.2, within=sight_radius, after=alert_after, meanwhile=patrol)
        while me.tracks(target, within=sight_radius):
            if me.can_hit(target):
                await me.attack(target)
            else:
                running = me.is_facing(target, degrees=run_degrees) and me.distance_to(target) > 1
                await me.approach(target, speed=run_speed if running else me.speed)
