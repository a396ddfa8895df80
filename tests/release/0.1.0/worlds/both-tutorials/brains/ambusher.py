from gridhold_server import Cells, Monster, Speed, brain


@brain
async def ambusher(me: Monster, trap_radius: Cells = 3, pounce_speed: Speed = 8):
    while True:
        target = await me.search(within=trap_radius, every=0.2)
        cornered = me.hp < me.max_hp / 2
        me.say("No more running!" if cornered else "Hsss!")
        if await me.chase(target, speed=pounce_speed):
            await me.attack(target)
            if not cornered:
                await me.flee(target, seconds=1)
