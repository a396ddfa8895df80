"""A gift for each character, each day."""

from gridhold_server import Hero, Text, chest


@chest
async def daily_chest(player: Hero) -> None:
    player.open()
    if player.once("daily_gift", every="day"):
        player.give("potion")
        player.give_gold(10)
        player["gifts"] += 1
    else:
        now = f"{player.now:%H:%M %Z}"
        player.notify(Text("You have had today's gift. Come back after midnight: it is {time} now.", time=now))
