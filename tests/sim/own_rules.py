"""A world with stats, classes, effects and sides of its own."""

import textwrap

from gridhold_server.testing import Scenario
from tests.sim.kit import STILL
from tests.worlds import shared_world, write_world

FILES = {
    "world.toml": """
        id = "test"
        [stats]
        strength = 5
        crit = { default = 0.05, max = 0.75, title = "Critical chance", percent = true }
        [player]
        hp_regen = 0
        slots = ["weapon", "armour", "helmet", "ring", "ring"]
        classes = ["warrior", "mage"]
        max_pets = 2
        skills = ["combo", "bow", "bash", "guard_up", "bless", "spark"]
        [sides]
        wolves = { enemies = ["players", "monsters"] }
        cattle = {}
    """,
    "classes/warrior.toml": 'hp = 150\nstats = { strength = 9 }\nper_level = { strength = 2 }\nskills = ["bash"]',
    "classes/mage.toml": 'hp = 60\nmana = 80\nslots = ["ring"]\nskills = ["spark"]\ndescription = "Frail."',
    "items/ruby.toml": 'slot = "ring"\nstats = { crit = 0.5, hp = 20 }\nstack = 20',
    "items/helm.toml": 'slot = "helmet"\nrequires = { level = 2, classes = ["warrior"], stats = { strength = 11 } }',
    "items/brand.toml": 'slot = "weapon"\neffects = ["burn", "might"]',
    "items/herb.toml": 'stack = 99\nprice = 4\neffects = [{ name = "regrowth", seconds = 3 }]',
    "items/token.toml": "tradeable = false",
    "effects/burn.toml": "damage = 2\nstacks = 3\nseconds = 4",
    "effects/regrowth.toml": "heal = 5",
    "effects/shield.toml": "absorb = 30\nseconds = 60",
    "effects/stun.toml": 'blocks = ["move", "attack"]',
    "effects/root.toml": 'blocks = ["move"]',
    "effects/silence.toml": 'blocks = ["cast"]',
    "effects/might.toml": "stats = { strength = 3, hp = 10 }\nstacks = 2",
    "effects/mire.toml": "times = { speed = 0.5, strength = 0.5 }",
    "skills/bash.toml": 'damage = 1\neffects = [{ name = "stun", seconds = 2 }]',
    "skills/guard_up.toml": 'shape = "self"\neffects = ["shield"]',
    "skills/bless.toml": 'shape = "area"\nrange = 0\nradius = 3\nmeets = "friends"\neffects = ["might"]',
    "skills/spark.toml": 'shape = "shot"\nrange = 8\ndamage = 10\ncost = 1\ntags = ["fire"]',
    "monsters/watchman.toml": 'extends = "brawler"\nside = "players"\nhp = 500\nattack = 10\nloot = []\ngold = 0',
    "monsters/wolf.toml": 'extends = "brawler"\nside = "wolves"\nhp = 300',
    "monsters/hound.toml": 'brain = "companion"\nhp = 200\nskills = ["punch"]\nxp = 50\ngold = 5',
}
DUMMY = {"monster": "brawler", "hp": 1000, "stagger": 3600, "params": STILL | {"search_radius": 0}}


def files_with(script):
    """The script's first line is line 2 of scripts/play.py."""
    return FILES | {"scripts/play.py": "from gridhold_server import *" + textwrap.dedent(script)}


def world_in(folder, script="", **files):
    return write_world(folder, files_with(script) | files)


def playing(folder, text_map="@", script="", **settings):
    scene = Scenario(text_map, world=shared_world(folder, files_with(script)), **settings)
    return scene, scene.player


def doing(line):
    """A script that runs that line for /do."""
    return f"\n@command\nasync def do(player): {line}"
