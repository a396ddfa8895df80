from gridhold_server import Hero, chest, door, npc


@npc
async def smith(player: Hero):
    if await player.ask("Need a blade?", "Show me", "No") == "Show me":
        await player.shop("dagger", "sword")


@chest
async def old_chest(player: Hero):
    player.open()
    if player.once("old_chest"):
        player.give("key")


@door
async def gate(player: Hero):
    if player.has("key"):
        player.open()
    else:
        player.notify("It is locked.")
