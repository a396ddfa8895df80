from gridhold_server import Cells, Monster, brain


@brain
async def coward(me: Monster, sight: Cells = 5) -> None:
    """Fights while it is healthy, and runs once it is hurt."""

    def is_hurt() -> bool:
        return me.hp < me.max_hp / 2

    while True:
        target = await me.search(within=sight)
        with me.until(is_hurt):
            while await me.chase(target):
                await me.attack(target)
        if is_hurt():
            me.say("Mercy!")
            await me.flee(target, seconds=2)
            await me.wait(1)
