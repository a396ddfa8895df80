"""Times the window's frames with a crowd, each in three worn items, fighting on the starter world's field.

    python bench/draw.py [--creatures 300] [--size 1280x720] [--png FILE]

A frame is `Game.update` and `Game.draw`: playback, the map, creatures, labels, effects and every panel. The events are
made up, and fed to the mirror as a server's would be. Handing the finished picture to the display is not included.
"""

import argparse
import json
import os
import random
import statistics
import sys
import time

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame

from gridhold_client import Client, Mirror
from gridhold_client.window.audio import Audio
from gridhold_client.window.display import open_window
from gridhold_client.window.game import Game
from gridhold_client.window.language_switch import LanguageSwitch
from gridhold_client.window.ui.canvas import Canvas
from gridhold_client.window.world.camera import Camera
from gridhold_client.window.world.zone_art import ZoneArt
from gridhold_server.content.loader import load_world
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.net.scene import scene_of
from gridhold_shared import events as op
from gridhold_shared.codec import Frame
from gridhold_shared.directions import Direction
from gridhold_shared.events import CHUNK_SIZE, State
from gridhold_shared.messages import Belongings, Scene
from gridhold_shared.scenes import read_scene

BUDGET_MS = 8
WORN = ["plum_cloak_worn", "straw_hat_worn", "round_buckler_worn"]
FRAMES_PER_TICK = 3
TICKS_PER_STEP = 4
WARM_UP_FRAMES, FRAMES = 120, 600


def crowd(scene: Scene, count: int, size: tuple[int, int], chance: random.Random) -> Frame:
    """The player in the middle of the map, amid a crowd of which half are players with names. All wear things."""
    x, y = scene.width // 2, scene.height // 2
    camera = Camera()
    camera.look_at((x, y), size)
    (left, top), (right, bottom) = camera.cell_at((0, 0)), camera.cell_at(size)
    cells = [(column, row) for row in range(top + 1, bottom) for column in range(left + 1, right - 1)]
    monsters = [index for index, kind in enumerate(scene.kinds) if kind.category == "monster"]
    player = next(index for index, kind in enumerate(scene.kinds) if kind.category == "player")
    looks = [name for name in scene.sheets if "_in_" in name]
    frame: Frame = [0, op.VIEW, x // CHUNK_SIZE, y // CHUNK_SIZE, op.MANA, 30, 30]
    for number, cell in enumerate([(x, y), *chance.sample(cells, count - 1)]):
        kind, details = (chance.choice(monsters), None) if number % 2 else (player, {"name": f"Player{number}"})
        details = {**(details or {}), "worn": WORN} | ({} if number % 2 else {"look": chance.choice(looks)})
        state = State.CHASE if number % 2 else State.IDLE
        frame += [op.ENTER, number, kind, *cell, Direction.S, state, scene.kinds[kind].max_hp, 200, details]
    return frame


def battle(mirror: Mirror, tick: int, chance: random.Random) -> Frame:
    """All the others pace to and fro. Each attacks about every three seconds, and is hit as often."""
    assert mirror.scene
    frame: Frame = [tick]
    for thing in list(mirror.things.values())[1:]:
        steps, phase = divmod(tick - 1 + thing.id % TICKS_PER_STEP, TICKS_PER_STEP)
        if steps and not phase:
            frame += [Direction.E if steps % 2 else Direction.W, thing.id]
        if chance.random() < 1 / 60:
            frame += [op.ATTACK, thing.id, chance.randrange(len(mirror.scene.skills))]
        if chance.random() < 1 / 60 and thing.hp > 3:
            frame += [op.HURT, thing.id, chance.randint(1, 3)]
    return frame


def measure(creatures: int, size: tuple[int, int], png: str | None) -> dict[str, float]:
    window, world, chance = open_window(), load_world(), random.Random(1)
    window.size = size
    surface, client, now = window.get_surface(), Client("ws://127.0.0.1"), 0.0
    game, canvas, mirror = Game(client, Audio(), lambda: now, LanguageSwitch()), Canvas(surface), client.mirror
    scene = read_scene(scene_of(world, ZoneId("field")), world.assets.__getitem__)
    numbers = dict.fromkeys(("gold", "xp", "level", "level_xp", "next_level_xp", "bag_size"), 1)
    mirror.apply(Belongings.model_validate(numbers | {"bag": [], "skills": world.player.skills, "goals": ["Survive"]}))
    mirror.apply(scene)
    mirror.apply(crowd(scene, creatures, size, chance))
    game.art = ZoneArt(scene, mirror.grid, world.assets.__getitem__)
    times_ms, visible = [], creatures
    for number in range(1, WARM_UP_FRAMES + FRAMES + 1):
        now = number / 60
        if number % FRAMES_PER_TICK == 0:
            mirror.apply(battle(mirror, number // FRAMES_PER_TICK, chance))
        began = time.thread_time()
        canvas.begin(surface, now * 1000)
        game.update()
        game.draw(canvas, 60)
        canvas.finish()
        times_ms.append((time.thread_time() - began) * 1000)
        visible = min(visible, sum(surface.get_rect().collidepoint(each.x, each.y) for each in game.view.figures))
    if png:
        pygame.image.save(surface, png)
    percentiles = statistics.quantiles(times_ms[WARM_UP_FRAMES:], n=100)
    return {"visible": visible, **{f"p{rank}_ms": round(percentiles[rank - 1], 2) for rank in (50, 95, 99)}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--creatures", type=int, default=300)
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--png", help="save the last frame here")
    options = parser.parse_args()
    width, height = map(int, options.size.split("x"))
    result = measure(options.creatures, (width, height), options.png)
    print(json.dumps(result))
    if options.size == parser.get_default("size") and result["p50_ms"] >= BUDGET_MS:
        sys.exit(f"The median frame is over its budget of {BUDGET_MS} ms.")


if __name__ == "__main__":
    main()
