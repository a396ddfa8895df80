# brains/coward.py
from gridhold_server import Cells, Monster, brain


@brain
async def coward(me: Monster, sight: Cells = 5) -> None:
    while True:
        target = await me.search(within=sight)
        if me.hp < me.max_hp / 3:
            await me.flee(target, seconds=2)
        elif await me.chase(target):
            await me.attack(target)
