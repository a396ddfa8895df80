# brains/chief.py
from gridhold_server import Monster, brain


@brain
async def chief(me: Monster) -> None:
    target = await me.search(within=6, in_sight=True)
    if me.hp < me.max_hp / 2 and not me.memory.get("called"):
        me.memory["called"] = True
        me.summon("goblin", 2)
    if await me.chase(target):
        await me.attack(target)
