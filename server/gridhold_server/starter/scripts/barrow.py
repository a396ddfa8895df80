"""A boss who rises by the clock, behind the gate in the keep's south hall."""

from math import dist

from gridhold_server import Here, Hero, Player, Text, every, on_kill, on_monster_death


@every(minutes=15, zone="dungeon")
async def rise(here: Here) -> None:
    if not here.monsters("hollow_king"):
        here.spawn("hollow_king", at="barrow")
        here.world.announce("The Hollow King has risen under the keep: a foe for heroes of level 7 and up.")


@on_monster_death("hollow_king")
async def fall(here: Here, king: Player) -> None:
    here.world["kings_slain"] += 1
    here.announce("The Hollow King is dust, until the next quarter of the hour.")
    for player in here.players:
        if dist(player.cell, king.cell) <= 10:
            player.give_gold(50)
            player["kings_slain"] += 1


@on_kill("hollow_king")
async def first_blood(player: Hero) -> None:
    # The claim stays true for its winner, so `once` keeps it from paying twice.
    if await player.world.claim("first_king") and player.once("first_king"):
        player.give_gold(200)
        player.world["first_slayer"] = player.name
        player.world.announce(Text("{name} is the first to slay the Hollow King!", name=player.name))
