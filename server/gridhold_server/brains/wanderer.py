from gridhold_server import Cells, Monster, Seconds, Speed, brain


@brain
async def wanderer(
    me: Monster,
    turn_every: Seconds = 2.0,
    wander_speed: Speed = 1.2,
    follows: bool = False,
    sight_radius: Cells = 6,
    flee_time: Seconds = 3.0,
) -> None:
    """Ambles about. One that follows pursues players at its full speed; one that does not flees when hit."""

    async def amble() -> None:
        await me.walk(me.facing + me.random.randint(-3, 4), seconds=turn_every, speed=wander_speed)

    while True:
        if follows:
            target = await me.search(every=0.2, within=sight_radius, meanwhile=amble)
            while await me.chase(target, within=sight_radius):
                await me.attack(target)
        elif me.target:
            with me.until_hit() as hit_again:
                await me.flee(me.attacker or me.target, seconds=flee_time)
            if not hit_again:
                me.give_up("got away")
        else:
            await amble()
