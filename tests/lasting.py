"""A world of two zones, with named objects, whose scripts a test supplies."""

import textwrap

from tests.worlds import write_world

HALL = """
    ############
    #@.l.#.....#
    #....g..A..#
    #.s.h#.....#
    ############
"""
MANIFEST = """
    id = "lasting"
    start = "hall"
    timezone = "Asia/Seoul"

    [zones.hall.marks]
    l = { class = "chest", name = "lever", data = { opens = "gate", tags = ["old"] } }
    g = { class = "door", name = "gate", locked = true }
    s = { class = "npc", name = "sage", sprite = "guard", data.mood = "grim" }
    h = { class = "chest", name = "hoard", hidden = true }
    A = { class = "start", name = "altar" }
"""
FILES = {
    "world.toml": MANIFEST,
    "maps/room.txt": None,
    "maps/hall.txt": HALL,
    "maps/yard.txt": "######\n#@...#\n#....#\n######",
    "monsters/statue.toml": 'brain = "still"\nsprite = "critter"\nhp = 5\ndata = { worth = 7 }',
    "brains/still.py": """
        from gridhold_server import brain

        @brain
        async def still(me):
            me.memory["worth"] = me.data["worth"]
            while True:
                await me.wait(5)
    """,
}
IMPORTS = "from gridhold_server import Here, Hero, chest, command, every, npc, on_kill, on_monster_death\n"
GO = """
@command
async def go(player, text):
    player.travel(text)
"""


def lasting_world(folder, scripts, **files):
    return write_world(folder, FILES | files | {"scripts/it.py": IMPORTS + GO + textwrap.dedent(scripts)})


def as_command(body):
    """The script of /do."""
    return "@command\nasync def do(player: Hero, text):\n" + textwrap.indent(textwrap.dedent(body), "    ")
