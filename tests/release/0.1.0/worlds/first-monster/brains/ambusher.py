from gridhold_server import Cells, Monster, Speed, brain


@brain
async def ambusher(me: Monster, trap_radius: Cells = 3, pounce_speed: Speed = 8):
    while True:
        target = await me.search(within=trap_radius, every=0.2)
        me.say("Hsss!")
        if await me.chase(target, speed=pounce_speed):
            await me.attack(target)
            await me.flee(target, seconds=1)
