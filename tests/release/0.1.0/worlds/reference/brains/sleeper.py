# brains/sleeper.py
import math

from gridhold_server import Monster, brain


@brain
async def sleeper(me: Monster) -> None:
    if not me.target:
        with me.until_hit() as struck, me.until(lambda: me.notice(within=1.5), every=0.2):
            await me.wait(math.inf)
        me.say("Ouch!" if struck else "Who is there?")
    while me.target and await me.chase(me.target, within=6):
        await me.attack(me.target)
