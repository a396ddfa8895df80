from gridhold_server import Cells, Monster, brain


@brain
async def hollow_king(me: Monster, wake_radius: Cells = 5) -> None:
    """A slow duellist, who slams the ground under whoever keeps their distance."""
    while True:
        target = await me.search(every=0.5, within=wake_radius, in_sight=True)
        if not me.memory.get("has_spoken"):
            me.memory["has_spoken"] = True
            me.say("Kneel, or lie with my court.")
        if me.can_hit(target):
            await me.attack(target)
        elif me.is_ready("slam") and me.can_hit(target, "slam"):
            await me.use("slam", at=target)
        else:
            await me.approach(target)
