from gridhold_server import Cells, Monster, brain


@brain
async def companion(me: Monster, follow_within: Cells = 2, guard_radius: Cells = 4) -> None:
    """Keeps beside its owner, and fights whatever comes near or whomever its owner fights."""

    async def keep_close() -> None:
        if me.owner:
            await me.follow(me.owner, within=follow_within)
        else:
            await me.wait(1)

    while True:
        target = await me.search(every=0.3, within=guard_radius, in_sight=True, meanwhile=keep_close)
        while await me.chase(target, within=guard_radius + 4):
            await me.attack(target)
