from gridhold_server import Monster, brain


@brain
async def guardian(me: Monster):
    target = await me.search(within=3, every=0.2, in_sight=True)
    if await me.chase(target):
        await me.attack(target)
