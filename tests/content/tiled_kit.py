"""Writes small Tiled maps for tests."""

import random

import pygame

from gridhold_server.content.problems import Problems
from gridhold_server.content.tiled.reader import read_tiled
from gridhold_server.content.tiled.rules import TerrainRules

FLIPS = [bits << 29 for bits in range(8)]


def paint_noise(path, width, height, *, holes=False):
    """No two parts of it are alike, so any wrong flip or offset shows."""
    pixels = bytearray(random.Random(width * height).randbytes(4 * width * height))
    pixels[3::4] = bytes(0 if holes and alpha < 60 else 255 for alpha in pixels[3::4])
    path.parent.mkdir(parents=True, exist_ok=True)
    pygame.image.save(pygame.image.frombuffer(pixels, (width, height), "RGBA"), path)


def tileset(inner="", *, image="tiles.png", size=(16, 16), first=1, name="tiles", extra=""):
    head = f'firstgid="{first}" name="{name}" tilewidth="{size[0]}" tileheight="{size[1]}" {extra}'
    return f'<tileset {head}><image source="{image}"/>{inner}</tileset>'


def layer(rows, name="ground", extra="", inner=""):
    data = ",\n".join(",".join(map(str, row)) for row in rows)
    head = f'name="{name}" width="{len(rows[0])}" height="{len(rows)}" {extra}'
    return f'<layer {head}>{inner}<data encoding="csv">\n{data}\n</data></layer>'


def objects(inner, name="things", extra=""):
    return f'<objectgroup name="{name}" {extra}>{inner}</objectgroup>'


def properties(**values):
    types = {bool: "bool", int: "int", float: "float", str: "string"}
    items = (
        f'<property name="{name}" type="{types[type(value)]}" value="{str(value).lower()}"/>'
        for name, value in values.items()
    )
    return f"<properties>{''.join(items)}</properties>"


def write_map(folder, body, size=(3, 1), *, tilesets=None, extra="", cell=(16, 16)):
    """The default tileset has 16 tiles."""
    paint_noise(folder / "tiles.png", 64, 64)
    head = f'orientation="orthogonal" width="{size[0]}" height="{size[1]}" tilewidth="{cell[0]}" tileheight="{cell[1]}"'
    path = folder / "map.tmx"
    path.write_text(f"<map {head} {extra}>{tileset() if tilesets is None else tilesets}{body}</map>", encoding="utf-8")
    return path


def read(path, **rules):
    return read_tiled(path, root=None, rules=TerrainRules(**rules), problems=Problems())


def warnings(path, root=None):
    problems = Problems()
    read_tiled(path, root=root, rules=TerrainRules(), problems=problems)
    return [str(warning) for warning in problems.warnings]


def terrain(path, **rules):
    grid = read(path, **rules).grid
    return ["".join(".#~"[grid.terrain(x, y)] for x in range(grid.width)) for y in range(grid.height)]
