from gridhold_server import Hero, command


@command
async def endow(player: Hero):
    """What bench/faults/wealth.py expects."""
    if player.once("endowed"):
        player.give("ruby", 6)
        player.give("pearl", 7)
        player.give_gold(6_900_000)


@command
async def vault(player: Hero):
    await player.bank()


@command
async def cellar(player: Hero):
    player.travel("cellar")
