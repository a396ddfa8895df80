"""The bank needs only someone to open it."""

from gridhold_server import Hero, npc


@npc
async def banker(player: Hero) -> None:
    await player.bank(greeting="Your things are safe with me. Choose one to move it across.")
