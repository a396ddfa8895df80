"""The townsfolk, and what greets a newcomer."""

from gridhold_server import Hero, command, npc, on_death, on_join


@on_join("town")
async def greet(player: Hero) -> None:
    if player.once("greeted"):
        player.set_goal("elder", "Talk to the elder")


@npc
async def trader(player: Hero) -> None:
    await player.shop(
        "potion", "elixir", "dagger", "sword", "leather_armour", "chain_mail", greeting="Fine goods, fair prices!"
    )


@npc
async def mage(player: Hero) -> None:
    if player.knows("mend"):
        player.heal()
        await player.tell("Mend heals your friends too. Stay close together.")
    elif not player.has("pelt", 2):
        player.set_goal("mage", "Bring the mage 2 stalker pelts")
        await player.tell("Bring me two stalker pelts, and I will teach you to mend wounds.")
    elif await player.ask("Two pelts for a healing spell?", "Deal", "No") == "Deal" and player.take("pelt", 2):
        player.learn("mend")
        player.set_goal("mage", None)


@npc
async def guard(player: Hero) -> None:
    tips = {
        "Raiders": "They strike only along a row or a column. Keep to their diagonals.",
        "Sentries": "A sentry runs once it faces you, and walks while it turns. Circle it.",
        "Watchers": "A watcher sees only straight ahead. Wait for it to turn, and slip behind it.",
    }
    while (topic := await player.ask("What do you want to know about?", *tips, "Nothing")) in tips:
        await player.tell(tips[topic])


@npc
async def signpost(player: Hero) -> None:
    await player.tell("Through the gate: the Wilds. Follow the road to the Warden's Keep.")


@on_death
async def count_death(player: Hero) -> None:
    player["deaths"] += 1
    if player["deaths"] == 1:
        player.notify("You lose nothing by falling. The trader sells potions and armour.")


@command
async def roll(player: Hero) -> None:
    """Rolls a die, to settle who gets the loot."""
    player.bubble(f"rolls {player.random.randint(1, 100)}")
