from gridhold_server import Hero, npc, on_kill

NEEDED = 2


@npc
async def hermit(player: Hero):
    if player["hermit"] == "done":
        await player.tell("Stay cool, my friend.")
    elif player["hermit"] != "asked":
        if await player.ask("Goblins trample my garden. Will you help?", "Yes", "No") == "Yes":
            player["hermit"] = "asked"
            show_goal(player)
    elif player["goblins"] < NEEDED:
        await player.tell("The goblins are east of here, by the pond.")
    else:
        player["hermit"] = "done"
        player.set_goal("hermit", None)
        player.give_gold(25)
        player.learn("frostbolt")
        await player.tell("Take this spell. Press 3 to cast it.")


@on_kill("goblin")
async def count_goblin(player: Hero):
    if player["hermit"] == "asked":
        player["goblins"] += 1
        show_goal(player)


def show_goal(player: Hero):
    left = NEEDED - player["goblins"]
    player.set_goal("hermit", f"Drive off goblins ({left} left)" if left > 0 else "Return to the hermit")
