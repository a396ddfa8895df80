"""Two zones in which all of a world's own rules meet: guards, wolves, pets, walking NPCs and a formula."""

from tests.sim.own_rules import FILES as RULES
from tests.worlds import write_world

ZONES = """
        [zones.room.marks]
        b = { monster = "brawler", respawn = 2, leash = 8, loot = [{ item = "herb", count = 120 }, { item = "ruby" }] }
        w = { monster = "wolf", respawn = 3, hp = 60, skills = ["maul"] }
        s = { monster = "shaman", respawn = 2 }
        g = { monster = "watchman", respawn = 3, hp = 90, attack = 2, skills = ["bash"] }
        k = { monster = "critter", side = "cattle" }
        n = { class = "npc", name = "crier", brain = "wanderer" }
        d = { class = "door", name = "gate" }
        p = { class = "portal", zone = "yard" }
        [zones.yard]
        pvp = true
        [zones.yard.marks]
        a = { monster = "archer", respawn = 2, skills = ["hex"] }
        w = { monster = "wolf", respawn = 3, hp = 40 }
        g = { monster = "watchman", respawn = 3, hp = 60 }
        n = { class = "npc", name = "crier", route = "round" }
        p = { class = "portal", zone = "room" }
        [[zones.yard.objects]]
        class = "route"
        name = "round"
        points = [[2, 4], [20, 4]]
        [[zones.home.objects]]
        class = "portal"
        zone = "room"
        at = [5, 1]
"""
FILES = RULES | {
    "world.toml": RULES["world.toml"].replace('id = "test"', 'id = "test"\n        start = "home"') + ZONES,
    "maps/home.txt": "#######\n#@....#\n#.....#\n#######",
    "maps/room.txt": """
        ########################################
        #.@..p#.......#....s....#...b..........#
        #..n..d...b...#.........#.......w..k...#
        #.......g........w...b........g........#
        #..k..#.......#...~~....#....s.........#
        ########################################
    """,
    "maps/yard.txt": """
        ########################
        #p.@.......#....a......#
        #.....g....#.......w...#
        #.............a........#
        #.n....................#
        ########################
    """,
    "classes/mage.toml": 'hp = 60\nmana = 80\nslots = ["ring"]\nskills = ["spark", "bless", "kindle"]\nmax_pets = 1',
    "effects/haste.toml": "times = { speed = 1.5 }\nstacks = 2",
    "effects/gag.toml": 'blocks = ["use"]',
    "items/tonic.toml": 'stack = 5\neffects = ["haste", "shield"]',
    "skills/kindle.toml": 'shape = "area"\nrange = 0\nradius = 3\nheal = 3\neffects = ["burn", "haste"]',
    "skills/maul.toml": 'damage = 4\nwindup = 0.3\neffects = [{ name = "root", seconds = 1, chance = 0.5 }, "mire"]',
    "skills/hex.toml": """
        shape = "shot"
        range = 7
        speed = 4
        damage = 3
        cost = 1
        windup = 0.4
        slow = {}
        effects = [{ name = "silence", seconds = 2 }, { name = "gag", seconds = 2 }, "burn"]
    """,
    "monsters/shaman.toml": 'brain = "shaman"\nskills = ["hex", "kindle", "guard_up"]\nloot = [{ item = "token" }]',
    "brains/shaman.py": """
        from gridhold_server import brain

        @brain
        async def shaman(me):
            target = await me.search(within=6)
            while await me.chase(target, within=9):
                await me.attack(target)
                if me.chance(0.3):
                    await me.use(me.random.choice(["kindle", "guard_up"]))
    """,
    "scripts/play.py": """
        from gridhold_server import command, damage, npc

        @damage
        def formula(hit):
            hit.critical = hit.chance(hit.attacker.stats["crit"])
            return 0 if hit.chance(0.1) else hit.default * (1 + hit.critical) + hit.attacker.stats["strength"] // 5

        @npc
        async def crier(player):
            if await player.ask("A friend?", "Hound", "Archer") == "Hound":
                player.summon("hound")
            else:
                player.summon("archer")

        @command
        async def roll(player):
            player.summon("hound")
            player.apply("shield")
    """,
}


def world_in(folder, **files):
    return write_world(folder, FILES | files)
