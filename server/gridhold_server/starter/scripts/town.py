"""The townsfolk, and what greets a newcomer."""

from gridhold_server import Hero, Text, command, npc, on_death, on_join, on_kill

BOUNTY_KILLS = 4
CLASS_WARES = {"ranger": ("hazel_bow", "forest_mantle"), "mystic": ("rowan_staff", "midnight_mantle")}
GOSSIP = (
    "Slimes out of the pond again! That poor watchman never gets to sit down.",
    "The shepherd south of the square has more pups than sheep this year. Ask him for one.",
    "Have you seen the trader's gilded mantle? Nobody has ever saved enough. They all spend it on their dogs.",
    "The Hollow King lies under the keep's south hall, and not quietly. Leave that lever alone, dear.",
    "They say the Warden hates nothing more than a guest who will not stand still.",
)


@on_join("town")
async def greet(player: Hero) -> None:
    if player.once("greeted"):
        player.set_goal("elder", "Talk to the elder")


@npc
async def trader(player: Hero) -> None:
    weapon, mantle = CLASS_WARES.get(player.class_name or "", ("sword", "crimson_mantle"))
    gear = ("dagger", weapon, "round_buckler", "straw_hat", "plum_cloak", "leather_armour", "chain_mail")
    greeting = "Fine goods, fair prices! And my mantles are worth saving for."
    await player.shop("potion", "elixir", *gear, mantle, "gilded_mantle", greeting=greeting)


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
    if player["skirmishers"] == BOUNTY_KILLS and player.once("bounty_paid"):
        player.give_gold(60)
        player.give("elixir", 2)
        player.set_goal("guard", None)
        await player.tell("The road is safer already. Here is the bounty.")
    tips = {
        "Raiders": "They strike only along a row or a column. Keep to their diagonals.",
        "Sentries": "A sentry runs once it faces you, and walks while it turns. Circle it.",
        "Watchers": "A watcher sees only straight ahead. Wait for it to turn, and slip behind it.",
    }
    if not player["bounty_paid"]:
        tips["Work"] = "Skirmishers camp where the road bends, south-east of the bridge. There is a bounty on them."
    while (topic := await player.ask("What do you want to know about?", *tips, "Nothing")) in tips:
        if topic == "Work":
            show_bounty(player)
        await player.tell(tips[topic])


def show_bounty(player: Hero) -> None:
    left = BOUNTY_KILLS - player["skirmishers"]
    player.set_goal(
        "guard", Text("Skirmishers for the guard's bounty ({n} left)", n=left) if left else "Claim the guard's bounty"
    )


@on_kill("skirmisher")
async def count_skirmisher(player: Hero) -> None:
    if player["skirmishers"] < BOUNTY_KILLS:
        player["skirmishers"] += 1
        show_bounty(player)


@npc
async def baker(player: Hero) -> None:
    """She walks the route that her object on the map names, and stands still while this runs."""
    if player.once("tasted_cake"):
        player.give("honey_cake", 3)
        await player.tell("A new face, and a thin one! Have these. They mend you slowly, even in a fight.")
    while (topic := await player.ask("What will it be, dear?", "Wares", "Any news?", "Nothing")) == "Any news?":
        await player.tell(GOSSIP[player["gossip"] % len(GOSSIP)])
        player["gossip"] += 1
    if topic == "Wares":
        await player.shop("honey_cake", "keen_stone", greeting="My cakes, and my husband's stones. Don't mix them up.")


@npc
async def signpost(player: Hero) -> None:
    await player.tell(
        "North gate: the Wilds. The road passes the ruins, the bridge and the wood, and ends at the keep."
    )


@on_death
async def count_death(player: Hero) -> None:
    player["deaths"] += 1
    if player["deaths"] == 1:
        player.notify("You lose nothing by falling. The trader sells potions and armour.")


@command
async def roll(player: Hero) -> None:
    """Rolls a die, to settle who gets the loot."""
    player.bubble(Text("rolls {n}", n=player.random.randint(1, 100)))
