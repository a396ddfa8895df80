from gridhold_server import Hero, command, door, npc, on_kill


@npc
async def quartermaster(player: Hero):
    if player.once("kit"):
        for item in ("sword", "dagger", "leather_armour", "potion", "potion", "부적"):
            player.give(item)
        player.give_gold(100 + len(player.name))
        player.give_xp(10)
        player["motto"] = f"{player.name}, 용감하게"
        player.set_goal("cave", "Find the hermit")
        player.set_goal("village", "마을에 가기")
    await player.tell("That is all you get.")


@npc
async def hermit(player: Hero):
    if await player.ask("Will you kill the spider?", "Yes", "No") == "Yes" and player.once("asked"):
        player.bubble("Take my key.")
        player.give("key")
        player.learn("frostbolt")
        player.set_goal("cave", "Kill the spider")


@door
async def gate(player: Hero):
    if player.has("key"):
        player.open()


@on_kill("spider")
async def count(player: Hero):
    player["spiders"] += 1
    player.set_goal("cave", "Return to the hermit")


@command
async def recall(player: Hero):
    """Shows your variables."""
    player.notify("Recalled " + repr([player[name] for name in ("kit", "motto", "asked", "spiders")]))
