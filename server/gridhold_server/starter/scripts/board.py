"""Rankings of all characters, with a button for each."""

from gridhold_server import Buttons, Hero, Panel, Table, Text, npc

RANKINGS = {"Gifts": "gifts", "Forged": "forged", "Kings slain": "kings_slain"}


@npc
async def board(player: Hero) -> None:
    best = {title: await player.world.top(variable, 10) for title, variable in RANKINGS.items()}
    first = player.world["first_slayer"]
    honour = "The Hollow King has never been slain."
    if first:
        honour = Text("{name} was the first to slay the Hollow King.", name=first)
    shown = "Gifts"
    while shown in best:
        table = Table(best[shown], columns=["Name", shown], numbered=True) if best[shown] else "No names here yet."
        shown = (await player.show(Panel(honour, table, Buttons(*best, "Close")))).pressed
