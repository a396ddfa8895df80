from gridhold_server import Cells, Monster, brain
from gridhold_server.brains import companion


@brain
async def sheepdog_pup(me: Monster, guard_radius: Cells = 4) -> None:
    """The built-in companion, even in a world that has a brain of that name, with a bark as it first appears."""
    if not me.memory.get("barked"):
        me.memory["barked"] = True
        me.say("Woof!")
    await companion(me, guard_radius=guard_radius)
