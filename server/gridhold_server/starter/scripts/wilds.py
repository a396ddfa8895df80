"""Treasure and signs of danger. Each chest pays once for each player."""

from gridhold_server import Hero, chest, on_use, region


def open_chest(player: Hero, name: str, item: str, gold: int) -> None:
    player.open()
    if player.once(name):
        player.give(item)
        player.give_gold(gold)
    else:
        player.notify("It is empty.")


@chest
async def camp_chest(player: Hero) -> None:
    open_chest(player, "camp_chest", "leather_armour", 15)


@chest
async def island_chest(player: Hero) -> None:
    open_chest(player, "island_chest", "elixir", 50)


@chest
async def vault_chest(player: Hero) -> None:
    open_chest(player, "vault_chest", "keen_stone", 100)


@region
async def meadow(player: Hero) -> None:
    if player.once("saw_meadow"):
        player.notify("Something glints on the island in the river. It is one jump from the far bank.")


@region
async def camp(player: Hero) -> None:
    if player.once("saw_camp"):
        player.notify("The raiders' camp. Strike one, and its friends come running.")


@region
async def wood(player: Hero) -> None:
    if player.once("saw_wood"):
        player.notify("Something is following you between the trees.")


@region
async def chasm(player: Hero) -> None:
    if player.once("saw_chasm"):
        player.notify("The floor has fallen in. Face the gap, and jump.")


@on_use("eye")
async def gaze(player: Hero) -> None:
    if await player.ask("The eye shows the town square. Go there?", "Yes", "No") == "Yes" and player.take("eye"):
        player.travel("town")
