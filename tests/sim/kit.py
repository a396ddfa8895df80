"""Shorthand for tests of the rules."""

from dataclasses import replace
from itertools import groupby

from gridhold_server import brain
from gridhold_server.testing import Scenario

STURDY = {"hp": 100_000, "hp_regen": 0}
STILL = {"stroll_chance": 0.0}


def room(width, height, marks):
    """An open map with no border, and `marks` as {cell: character}."""
    return "\n".join("".join(marks.get((x, y), ".") for x in range(width)) for y in range(height))


def play(text_map, **settings):
    """A scenario whose players outlast the test."""
    return Scenario(text_map, **settings | {"player": STURDY | settings.get("player", {})})


def kind(monster, **numbers):
    return {"monster": monster, **numbers}


def brawler(**numbers):
    """One that stays put until it has a target, outlasts the test, and fights alone."""
    return kind("brawler", **{"hp": 10_000, "help_radius": 0, "params": STILL} | numbers)


def dummy(**numbers):
    """One that notices nobody, and does not move or strike in the time of a test."""
    return brawler(**{"stagger": 3600, "params": STILL | {"search_radius": 0}} | numbers)


def implant(monster, function):
    """Gives a monster a brain written in the test, with eight directions."""
    body = monster.body
    body.kind = replace(body.kind, brain=brain(function), params={}, diagonals=True)
    monster.scene.zone.brains.restart(body)
    return monster.scene


def thinking(function, text_map="a......@", **settings):
    """A scenario whose monster `a` has that brain."""
    return implant(play(text_map, **{"a": brawler()} | settings)["a"], function)


def tune(scene, skill, **changes):
    """Changes one of the players' skills, in this scenario alone."""
    world = scene.zone.world
    tuned = replace(world.skills[skill], spec=world.skills[skill].spec.model_copy(update=changes))
    scene.zone.world = replace(world, skills={**world.skills, skill: tuned})


def values(scene, who, what, since=0):
    return [event.value for event in scene.events(who, what, since=since)]


def times(scene, who, what, since=0):
    return [event.time for event in scene.events(who, what, since=since)]


def trail(monster, seconds):
    """Runs the scene, and gives the cells that the monster stood on, in order."""
    cells = [monster.cell]
    for _ in range(round(seconds * 20)):
        monster.scene.run(ticks=1)
        cells.append(monster.cell)
    return [cell for cell, _ in groupby(cells)]
