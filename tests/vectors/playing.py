"""Plays a vector's steps on the Python client. tests/page/unit/vectors.test.js does the same for the page.

A step gives a `scene` or a `frame`, or asks what is shown at `now`. Its `expect` is the answer, to six decimals.
"""

import json
from pathlib import Path
from types import SimpleNamespace

import msgpack

from gridhold_client.interpolation import Playback
from gridhold_client.mirror import Mirror
from gridhold_client.prediction import Predictor
from gridhold_shared.movement import jump_to, step_to
from gridhold_shared.sight import can_see
from tests.client.fakes import scene

FOLDER = Path(__file__).parent


def answers(name, steps):
    """What each step should have as its `expect`, or None."""
    if name == "codec":
        return [_coded(step) for step in steps]
    mirror = Mirror()
    watch = {"mirror": _mirror, "prediction": _prediction, "playback": _playback, "terrain": _terrain}[name](mirror)
    found = []
    for step in steps:
        if "scene" in step:
            mirror.apply(scene(**step["scene"]))
        elif "frame" in step:
            mirror.apply(list(step["frame"]))
        is_asked = name == "mirror" or not ("scene" in step or "frame" in step)
        found.append(
            json.loads(json.dumps(watch(step)), parse_float=lambda it: round(float(it), 6)) if is_asked else None
        )
    return found


def _coded(step):
    def revived(it):
        return int(it["$integer"]) if "$integer" in it else bytes.fromhex(it["$bytes"]) if "$bytes" in it else it

    if "value" in step:
        return msgpack.packb(json.loads(json.dumps(step["value"]), object_hook=revived)).hex()
    try:
        return repr(msgpack.unpackb(bytes.fromhex(step["bytes"])))
    except ValueError:
        return "error"


def _taken(items):
    found, items[:] = list(items), []
    return found


def _mirror(mirror):
    heard = []
    mirror.listeners.append(lambda code, thing, fields: heard.append([code, thing and thing.id, *fields]))

    def row(it):
        return [it.id, it.name, it.x, it.y, it.facing, it.state, it.hp, it.max_hp, it.pace_ms, it.solid, it.details]

    return lambda _: {
        "heard": _taken(heard),
        "things": [row(thing) for thing in mirror.things.values()],
        "own": [mirror.tick, mirror.view, mirror.mana, mirror.max_mana],
    }


def _prediction(mirror):
    sent, seqs = [], iter(range(1, 9999))

    def sender(verb):
        return lambda direction: sent.append([verb, direction]) or SimpleNamespace(seq=next(seqs))

    it = Predictor(mirror, SimpleNamespace(**{verb: sender(verb) for verb in ("step", "jump", "turn")}))

    def watch(step):
        it.update(step["now"], step.get("hold"), jump=step.get("jump", False))
        return [it.cell, it.facing, it.position, it.height, it.moving, _taken(sent)]

    return watch


def _playback(mirror):
    playback = Playback(mirror)

    def watch(step):
        played = [[event.op, event.actor.thing.id] for event in playback.update(step["now"])]
        actors = [[key, it.position, it.height, it.moving, it.thing.hp] for key, it in playback.actors.items()]
        return [playback.tick, played, actors]

    return watch


def _terrain(mirror):
    def watch(step):
        grid, cell = mirror.grid, tuple(step["from"])
        ways = ([way for way in range(8) if rule(grid, grid.spot(*cell), way)] for rule in (step_to, jump_to))
        rows = ("".join(".x"[not can_see(grid, cell, (x, y))] for x in range(grid.width)) for y in range(grid.height))
        return [*ways, " ".join(rows)]

    return watch
