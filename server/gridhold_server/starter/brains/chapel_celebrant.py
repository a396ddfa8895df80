from typing import Literal

from gridhold_server import Cells, Monster, Seconds, Speed, Text, brain

RITE_SECONDS = 5
CRIES = {
    "toll": Text("Hear the bell! Only a knight's shield could daze me now."),
    "flight": Text("To the font! No ranger's snare will hold me."),
    "boil": Text("Boil, waters! No mystic's frost can cool me."),
}


@brain
async def chapel_celebrant(
    me: Monster,
    rites: list[Literal["toll", "flight", "boil"]],
    pause: Seconds = 5,
    wake_radius: Cells = 5,
    flight_speed: Speed = 2.2,
) -> None:
    """Duels, and between times performs a rite that only one class can break.

    A rite that is finished heals it, floods the room and comes again. Once all are broken, it can be hurt for a while.
    All progress is in memory, because the brain starts again whenever its target changes.
    """
    memory = me.memory
    while True:
        target = await me.search(every=0.5, within=wake_radius, in_sight=True)
        rite = rites[memory.setdefault("broken", 0) % len(rites)]
        if "chapel_unhallowed" in me.effects:
            memory["next_rite"] = me.now + 1
        elif memory["broken"] >= len(rites):
            memory["broken"] = 0
            me.say("My ward is broken!")
            await me.use("chapel_falter")
            continue

        if me.now < memory.setdefault("next_rite", me.now + pause):
            # The sturdiest in reach takes the blows, whoever has hurt it most: a knight can stand in front.
            target = max(me.players_within(1.5), key=lambda it: it.max_hp, default=target)
            await (me.attack(target) if me.can_hit(target) else me.approach(target))
            continue

        if "ends" not in memory:
            memory["ends"] = me.now + RITE_SECONDS
            memory["font"] = max(me.route, key=me.distance_to, default=me.home)
            me.say(CRIES[rite])
            if rite == "toll":
                await me.use("chapel_toll")
        is_broken = await is_rite_broken(me, rite, flight_speed)
        del memory["ends"]
        memory["next_rite"] = me.now + pause
        if is_broken:
            memory["broken"] += 1
            me.say("No! The rite is broken!")
        else:
            me.say("The waters make me whole.")
            await me.use("chapel_absolve")
            await me.use("chapel_surge")


async def is_rite_broken(me: Monster, rite: str, flight_speed: float) -> bool:
    """Sees a rite through to its end. Gives whether it was broken."""
    if rite == "toll":
        return "soothed" not in me.effects
    undoing = "snared" if rite == "flight" else "slow"
    with me.until(lambda: undoing in me.effects) as broken, me.until(lambda: me.now >= me.memory["ends"]):
        if rite == "flight":
            await me.walk_to(me.memory["font"], speed=flight_speed)
        while True:
            await (me.wait(0.2) if rite == "flight" else me.use("chapel_scald"))
    return bool(broken)
