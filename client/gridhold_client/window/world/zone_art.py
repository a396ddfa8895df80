"""Everything that one scene is drawn with."""

from functools import cached_property

import pygame
from pygame import Surface

from gridhold_client.window.scenery import load_scenery
from gridhold_client.window.scenery.tiles import ReadAsset
from gridhold_client.window.ui.palette import Colour, mix
from gridhold_client.window.world.sprites import Sprites
from gridhold_shared.grid import FLOOR, Grid
from gridhold_shared.messages import EffectInfo, Scene


class ZoneArt:
    def __init__(self, scene: Scene, grid: Grid, read_asset: ReadAsset) -> None:
        self.scene, self.grid = scene, grid
        self.painter = load_scenery(grid, scene.scenery, scene.sprites.get("terrain"), read_asset)
        self.sprites = Sprites(scene.sprites, scene.sheets, read_asset)
        self.tints = {name: _glow(effect) for name, effect in scene.effects.items() if effect.tint}

    @cached_property
    def overview(self) -> Surface:
        """One pixel a cell, and darker where nobody can walk."""
        picture = self.painter.overview()
        lift = max(64 - max(pygame.transform.average_color(picture)[:3]), 0)  # or a dungeon is all black
        picture.fill((lift, lift, lift), special_flags=pygame.BLEND_RGB_ADD)
        shade = pygame.image.frombytes(self.grid.to_bytes(), picture.size, "P")
        shade.set_palette([(255, 255, 255) if code == FLOOR else (125, 125, 145) for code in range(256)])
        picture.blit(shade.convert(picture), (0, 0), special_flags=pygame.BLEND_RGB_MULT)
        return picture


def _glow(effect: EffectInfo) -> Colour:
    """What to add to a sprite's pixels. Most of the colour's white is left out, or it would only bleach them.

    A helpful one is faint, as it may last for minutes.
    """
    red, green, blue = bytes.fromhex(effect.tint[1:])
    white = min(red, green, blue, 150)
    return mix((0, 0, 0), (red - white, green - white, blue - white), 1 if effect.harmful else 0.3)
