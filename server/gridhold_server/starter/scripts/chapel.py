"""The Drowned Chapel, of which each party has a copy. Its keepers' rites are in brains/chapel_celebrant.py."""

from gridhold_server import Here, Hero, Text, chest, npc, on_join, on_monster_death

GATES = ("bell_gate", "font_gate", "steam_gate")
PRIZES = {"ranger": "bellbronze_bow", "mystic": "bellbronze_staff"}


def lacking(company: list[Hero]) -> list[str]:
    """A sentence for each class that they have not brought."""
    needs = {
        "knight": Text("You have no knight, to silence the bell with a shield bash."),
        "ranger": Text("You have no ranger, to snare whoever runs for the font."),
        "mystic": Text("You have no mystic, to cool the boiling with a ring of rime."),
    }
    classes = {player.class_name for player in company}
    return [need for name, need in needs.items() if name not in classes]


@npc
async def sexton(player: Hero) -> None:
    if not player["abbots_slain"]:
        player.set_goal("chapel", "Take a knight, a ranger and a mystic to the Drowned Abbot")
    await player.tell(
        "This ring leads down to our old chapel. Its abbot let the river in, and still keeps his rites under it. "
        "Silence him, and the weapons that were cast from his bell are yours."
    )
    await player.tell(
        "Nobody does it alone: it takes a knight, a ranger and a mystic, of level 7 or so. Click or tap a player "
        "to invite them to your party. Each party finds a chapel of its own."
    )


@on_join("chapel")
async def arrive(player: Hero) -> None:
    if player.here.monsters("chapel_abbot"):
        player.notify("Somewhere a bell is ringing under water. A ghost waits by the stairs.")


@npc
async def verger(player: Hero) -> None:
    if not player.here.monsters("chapel_abbot"):
        await player.tell("It is quiet at last. Thank you.")
        return
    await player.tell(
        "Three keepers hold the three gates to the abbot. No blow does more than scratch them until you break their "
        "rite: then they turn gold, and you strike. Read the tablet at each one's door."
    )
    for line in lacking(player.here.players) or ["Knight, ranger and mystic: you are all that is needed."]:
        await player.tell(line)


@npc
async def tablet(player: Hero) -> None:
    lessons = {
        "toll": Text("The Bell-ringer. When he calls on the bell, a knight must daze him. Save Shield bash for it."),
        "flight": Text("The Font-bearer. When she makes for a font, a ranger must pin her. Save Snare shot for it."),
        "boil": Text("The Thurifer. When he begins to boil, a mystic must chill him. Save Rime ring for it."),
        "all": Text(
            "The Abbot, behind his keepers' gates, keeps all three rites: the bell, the font, the boiling. Break each "
            "in its turn, and his ward falls. Each that he finishes heals him, and floods the room."
        ),
    }
    await player.tell(lessons[player.object.data["rite"]])


def raise_gate(here: Here, gate: str) -> None:
    if here.name == "chapel":  # an admin can spawn a keeper anywhere
        here.open(gate)
        left = sum(not here.object(it).is_open for it in GATES)
        news = Text.plural("A gate rises. {n} keeper is left.", "A gate rises. {n} keepers are left.", n=left)
        here.announce(news if left else "The last gate rises. The abbot is waiting.")


@on_monster_death("chapel_ringer")
async def ringer_falls(here: Here) -> None:
    raise_gate(here, "bell_gate")


@on_monster_death("chapel_runner")
async def runner_falls(here: Here) -> None:
    raise_gate(here, "font_gate")


@on_monster_death("chapel_boiler")
async def boiler_falls(here: Here) -> None:
    raise_gate(here, "steam_gate")


@on_monster_death("chapel_abbot")
async def abbot_falls(here: Here) -> None:
    if here.name == "chapel":
        here.show("reliquary")
        here.announce("The bell is still. A reliquary stands before the altar.")
        for player in here.players:
            player["abbots_slain"] += 1
            player.set_goal("chapel", None)


@chest
async def reliquary(player: Hero) -> None:
    """It pays by the day, as a party can begin a fresh copy within minutes."""
    if not player["abbots_slain"]:  # they were invited in after the fight
        player.notify("It opens only for those who have seen the abbot fall.")
        return
    player.open()
    if player.once("chapel_blade"):
        player.give(PRIZES.get(player.class_name or "", "bellbronze_blade"))
    if player.once("chapel_offering", every="day"):
        player.give_gold(150)
        player.give("keen_stone", 3)
    else:
        player.notify("You have had today's offering.")


@chest
async def alms_box(player: Hero) -> None:
    player.open()
    if player.once("chapel_alms", every="day"):
        player.give("potion", 3)
    else:
        player.notify("It is empty.")
