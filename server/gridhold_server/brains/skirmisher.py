from gridhold_server import Cells, Chance, Monster, Seconds, Speed, brain


@brain
async def skirmisher(
    me: Monster,
    drift_every: Seconds = 2.0,
    drift_speed: Speed = 1.5,
    tracking_radius: Cells = 8,
    attack_radius: Cells = 4,
    aim_time: Seconds = 0.5,
    shoot_chance: Chance = 0.5,
    run_time: Seconds = 0.6,
    run_speed: Speed = 5,
) -> None:
    """Follows at a distance, then either shoots at any angle or runs."""

    async def stand_or_drift() -> None:
        if me.chance(0.5):
            await me.wait(drift_every)
        else:
            await me.walk(me.random.randrange(8), seconds=drift_every, speed=drift_speed)

    me.draw_circle("attack", attack_radius)
    while True:
        target = await me.search(every=0.2, within=tracking_radius, meanwhile=stand_or_drift)
        while me.tracks(target, within=tracking_radius):
            if me.provoked and me.can_hit(target) and not me.can_reach(target):  # shot at from across water
                await me.attack(target)
            elif me.distance_to(target) > attack_radius or not me.can_see(target):
                await me.approach(target)
            else:
                me.face(target)
                await me.wait(aim_time)
                if me.chance(shoot_chance):
                    await me.attack(target)
                else:
                    await me.flee(target, seconds=run_time, speed=run_speed)
