"""The elder's quest chain: the camp, the wood, the Warden behind his two wards, and the king whom he guarded."""

from typing import NamedTuple

from gridhold_server import Hero, Text, door, npc, on_kill, region


class Hunt(NamedTuple):
    monsters: tuple[str, ...]
    needed: int
    goal: str


# The variable "stage" counts the hunts that the player has accepted.
HUNTS = {
    1: Hunt(("brawler", "archer"), 6, "Defeat raiders in the ruins"),
    2: Hunt(("stalker",), 5, "Hunt stalkers in the east wood"),
    3: Hunt(("warden",), 1, "Defeat the Warden in the keep"),
    4: Hunt(("hollow_king",), 1, "Slay the Hollow King under the keep's south hall"),
}
# The prizes of the first hunt and the third. Other classes, and those who have none, get swords.
WEAPONS = {"ranger": ("hazel_bow", "yew_warbow"), "mystic": ("rowan_staff", "moonstone_staff")}
WARDS = ("west_ward", "east_ward")


def wards_left(player: Hero) -> int:
    return sum(not player[ward] for ward in WARDS)


def begin_stage(player: Hero, stage: int) -> None:
    player["stage"] = stage
    player["kills"] = 0
    show_goal(player)


def show_goal(player: Hero) -> None:
    hunt = HUNTS.get(player["stage"])
    if hunt is None:
        player.set_goal("elder", None)
    elif player["stage"] == 3 and not player["kills"] and wards_left(player):
        player.set_goal("elder", Text("Break the wards in the keep ({n} left)", n=wards_left(player)))
    elif player["kills"] < hunt.needed:
        progress = Text("{goal} ({n}/{of})", goal=Text(hunt.goal), n=player["kills"], of=hunt.needed)
        player.set_goal("elder", progress)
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
            player.notify("Open your bag and put the potions on your bar, to have them at hand in a fight.")
    elif stage not in HUNTS:
        await player.tell("The town sleeps soundly again, thanks to you.")
    elif player["kills"] < HUNTS[stage].needed:
        show_goal(player)
        reminder = Text("{goal}, then come back to me.", goal=Text(HUNTS[stage].goal))
        if stage < 4:
            await player.tell(reminder)
        elif await player.ask(reminder, "Send me to the keep", "Not yet") != "Not yet":
            player.travel("dungeon")
    else:
        # With no await between them, the reward and the new stage are saved together.
        thanks = reward(player, stage)
        begin_stage(player, stage + 1)
        for page in thanks:
            await player.tell(page)


def reward(player: Hero, stage: int) -> list[str]:
    player.give_gold(40 * stage)
    player.give_xp(50 * stage)
    plain, fine = WEAPONS.get(player.class_name or "", ("sword", "greatsword"))
    if stage == 1:
        player.give(plain)
        return [
            "Take this weapon, and equip it from your bag. It makes every attack stronger.",
            "Next, the stalkers. Cross the bridge, and follow the road to the wood. Keep their pelts for the mage.",
        ]
    if stage == 2:
        player.learn("fireball")
        player.give("key")
        return [
            "You are ready. I have taught you the old fire, and this is the key to the Warden's door.",
            "His keep is north of the wood. Two wards bar the door, in its north-west and north-east halls.",
            "Buy potions before you go. With the rest, ask the trader for armour, or the shepherd for a dog's mail.",
        ]
    if stage == 3:
        player.give(fine)
        player.give("eye")
        return [
            "The Warden has fallen! This weapon was carried out of the keep on the night he woke. It is yours.",
            "But he was a jailer, and his prisoner stirs: the Hollow King. A lever in the south hall opens his barrow.",
            "Buy potions, then ask me, and I will send you there. Afterwards, use this eye to come home.",
        ]
    player.notify("The end. You have finished the elder's quests!")
    return [
        "The king is dust, and the wilds are quiet. You have saved this town, and my tale ends here. Thank you.",
        "One deed is left, and nobody does it alone. Bring two friends to the sexton, south of the square.",
    ]


@on_kill
async def count_kill(player: Hero, monster: str) -> None:
    hunt = HUNTS.get(player["stage"])
    if hunt and monster in hunt.monsters and player["kills"] < hunt.needed:
        player["kills"] += 1
        show_goal(player)


async def break_ward(player: Hero, ward: str) -> None:
    if player[ward]:
        player.notify("It has no more power over you.")
    elif await player.ask("The ward hums with cold light.", "Break it", "Leave it") == "Break it":
        player[ward] = True
        player.spawn("wisp", 2)
        if player["stage"]:
            show_goal(player)


@npc
async def west_ward(player: Hero) -> None:
    await break_ward(player, "west_ward")


@npc
async def east_ward(player: Hero) -> None:
    await break_ward(player, "east_ward")


@door
async def warden_door(player: Hero) -> None:
    # The stage counts too, so that losing the key does not end the quest.
    if not (player.has("key") or player["stage"] >= 3):
        player.notify("It is locked. The town's elder has the key.")
    elif wards_left(player):
        player.notify("The key turns, but the wards in the north-west and north-east halls still bar the door.")
    else:
        player.open()


@region
async def barrow_steps(player: Hero) -> None:
    """Others wait for barrow.py's clock."""
    if player["stage"] == 4 and not player["kills"] and not player.here.monsters("hollow_king"):
        if player.once("woke_king", every="hour"):  # or one who never strikes could wake him for friends without end
            player.here.spawn("hollow_king", at="barrow")
            player.notify("The dust of the barrow gathers itself, and stands up.")
        else:
            player.notify("The Hollow King is dust, until the next quarter of the hour.")


@region
async def lair(player: Hero) -> None:
    if not player.here.monsters("warden"):
        if player["stage"] == 3 and not player["kills"]:
            player.notify("Another has just felled the Warden. He will stand again within a minute.")
    elif player.once("saw_lair"):
        player.notify("The floor is cracked in wide rings. When a ring appears under you, step out of it.")
