from gridhold_server import Cells, Chance, Monster, Seconds, brain


@brain(directions=4)
async def hunter(
    me: Monster,
    search_every: Seconds = 1.0,
    search_radius: Cells = 5,
    max_path: Cells = 10,
    stroll_chance: Chance = 0.3,
    stroll_radius: Cells = 4,
    stroll_from_home: bool = True,
) -> None:
    """Searches once a second, chases with A*, and attacks only along a row or a column."""

    async def idle() -> None:
        # Each second has its chance. Drawing for several at once comes to the same, and saves waking for each.
        seconds = 1
        while not (strolls := me.chance(stroll_chance)) and seconds < 10:
            seconds += 1
        await me.wait(seconds)
        if strolls:
            await me.stroll(stroll_radius, around=me.home if stroll_from_home else me.cell)

    while True:
        target = await me.search(every=search_every, within=search_radius, meanwhile=idle)
        while await me.chase(target, max_path=max_path):
            await me.attack(target)
