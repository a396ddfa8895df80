"""The elder's quest chain: the camp, the wood, and the Warden."""

from typing import NamedTuple

from gridhold_server import Hero, door, npc, on_kill, region


class Hunt(NamedTuple):
    monsters: tuple[str, ...]
    needed: int
    goal: str


# The variable "stage" counts the hunts that the player has accepted.
HUNTS = {
    1: Hunt(("brawler", "archer"), 6, "Defeat raiders in the ruins"),
    2: Hunt(("stalker",), 5, "Hunt stalkers in the east wood"),
    3: Hunt(("warden",), 1, "Defeat the Warden in the keep"),
}


def begin_stage(player: Hero, stage: int) -> None:
    player["stage"] = stage
    player["kills"] = 0
    show_goal(player)


def show_goal(player: Hero) -> None:
    hunt = HUNTS.get(player["stage"])
    if hunt is None:
        player.set_goal("elder", None)
    elif player["kills"] < hunt.needed:
        player.set_goal("elder", f"{hunt.goal} ({player['kills']}/{hunt.needed})")
    else:
        player.set_goal("elder", "Return to the elder")


@npc
async def elder(player: Hero) -> None:
    stage = player["stage"]
    if stage == 0:
        await player.tell("Since the Warden woke in the old keep, the wilds have turned against us.")
        request = "Raiders hold the ruins. Leave by the north gate, and follow the road. Will you drive them off?"
        if await player.ask(request, "I will", "Not yet") == "I will":
            player.give("potion", 2)
            begin_stage(player, 1)
    elif stage not in HUNTS:
        await player.tell("The town sleeps soundly again, thanks to you.")
    elif player["kills"] < HUNTS[stage].needed:
        await player.tell(f"{HUNTS[stage].goal}, then come back to me.")
    else:
        # With no await between them, the reward and the new stage are saved together.
        thanks = reward(player, stage)
        begin_stage(player, stage + 1)
        await player.tell(thanks)


def reward(player: Hero, stage: int) -> str:
    player.give_gold(40 * stage)
    player.give_xp(50 * stage)
    if stage == 1:
        player.give("sword")
        return "Equip this sword. Next, cross the bridge and follow the road to the wood. The mage wants stalker pelts."
    if stage == 2:
        player.learn("fireball")
        player.give("key")
        return "I have taught you the old fire. This key opens the Warden's door, in the keep north of the wood."
    player.give("greatsword")
    return "The Warden has fallen! This was the captain's blade. It is yours."


@on_kill
async def count_kill(player: Hero, monster: str) -> None:
    hunt = HUNTS.get(player["stage"])
    if hunt and monster in hunt.monsters and player["kills"] < hunt.needed:
        player["kills"] += 1
        show_goal(player)


@door
async def warden_door(player: Hero) -> None:
    # The stage counts too, so that losing the key does not end the quest.
    if player.has("key") or player["stage"] >= 3:
        player.open()
    else:
        player.notify("It is locked. The town's elder has the key.")


@region
async def lair(player: Hero) -> None:
    if player.once("saw_lair"):
        player.notify("The floor is cracked in wide rings. When a ring appears under you, step out of it.")
