from gridhold_server import Hero, npc


@npc
async def hermit(player: Hero):
    if await player.ask("Two pelts for a sword?", "Deal", "No") == "Deal" and player.take("pelt", 2):
        player.give("sword")
