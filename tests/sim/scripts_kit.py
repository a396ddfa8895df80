"""A small world around a few lines of script."""

import textwrap

from gridhold_server.model.ledger import Located
from gridhold_server.testing import Scenario
from tests.worlds import shared_world

WORLD = """
    id = "test"
    start = "room"
    [zones.room]
    objects = [
        { class = "region", name = "ford", at = [1, 3], size = [3, 1] },
        { class = "start", name = "corner", at = [9, 1] },
    ]
    [zones.room.marks]
    s = { class = "npc", name = "sage", sprite = "mage" }
    c = { class = "chest", name = "box" }
    d = { class = "door", name = "gate" }
    m = { monster = "critter", hp = 1, speed = 0.1, params = { wander_speed = 0.1 }, respawn = 0, xp = 0, gold = 0 }
"""
ROOM = """
    ###########
    #@s.....#.#
    #c......d.#
    #.......###
    #......m###
    ###########
"""


def scripted(folder, script, more_files=None, **settings):
    """The script's first line is line 2 of scripts/play.py."""
    code = "from gridhold_server import *" + textwrap.dedent(script)
    files = {"world.toml": WORLD, "maps/room.txt": ROOM, "maps/cellar.txt": "@.", "scripts/play.py": code}
    scene = Scenario(world=shared_world(folder, files | (more_files or {})), **settings)
    return scene, scene.player


def ledger_of(scene, action):
    """The changes of each tick that has some, but for whereabouts."""
    ticks, step = [], scene.zone.step

    def noting(inputs):
        outcome = step(inputs)
        ticks.append([change for change in outcome.changes if not isinstance(change, Located)])
        return outcome

    scene.zone.step = noting
    action()
    del scene.zone.step
    return [changes for changes in ticks if changes]
