"""A gift for each character, each day."""

from gridhold_server import Hero, chest


@chest
async def daily_chest(player: Hero) -> None:
    player.open()
    if player.once("daily_gift", every="day"):
        player.give("potion")
        player.give_gold(10)
        player["gifts"] += 1
    else:
        player.notify(f"You have had today's gift. Come back after midnight: it is {player.now:%H:%M %Z} now.")
