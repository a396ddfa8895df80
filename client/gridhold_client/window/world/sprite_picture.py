"""A picture of what Gridhold understood of a sprite, for its author."""

from pathlib import Path
from typing import Final

import pygame
from pygame import Rect, Surface

from gridhold_client.window.scenery.check_picture import save_png
from gridhold_client.window.world.sprites import Sprites
from gridhold_shared.sheets import Sheet

_CELL_PX: Final = 48  # at least
_MAX_FRAMES: Final = 16  # of each clip
_LABEL_PX, _GAP_PX, _LINE_PX = 130, 20, 18
_BACKDROP, _TILE, _CELL, _WORDS = (38, 36, 52), (92, 124, 88), (112, 146, 104), (235, 235, 225)


def save_sprite_picture(path: Path, sheet: Sheet, png: bytes) -> None:
    """A row for each animation, and a column for each facing. Under each frame is its cell."""
    digest, cell_px = "0" * 64, min(sheet.cell_pixels * -(-_CELL_PX // sheet.cell_pixels), 2 * _CELL_PX)
    sprites = Sprites({"": digest}, {"": sheet}, lambda _: png)
    rows = {
        name: [[(sprites.frame("", frame, cell_px), frame.ms) for frame in clip[:_MAX_FRAMES]] for clip in clips]
        for name, clips in sheet.animations.items()
        if not name.startswith("player_") and (name != "icon" or len(sheet.animations) == 1)
    }
    cell = Rect(-cell_px // 2, -cell_px // 2, cell_px, cell_px)
    drawn = [sprite for clips in rows.values() for clip in clips for sprite, _ in clip]
    box = cell.unionall([it.picture.get_rect(topleft=(it.dx, it.dy)) for it in drawn]).inflate(4, 4)
    column_px = max(len(clip) for clips in rows.values() for clip in clips) * (box.width + 2) + _GAP_PX
    facings, row_px = max(map(len, rows.values())), box.height + _LINE_PX
    picture = Surface((_LABEL_PX + facings * column_px, 2 * _LINE_PX + len(rows) * row_px))
    picture.fill(_BACKDROP)
    pygame.font.init()
    large, small = pygame.Font(size=26), pygame.Font(size=17)
    for column, way in enumerate(("down", "left", "right", "up") if facings > 1 else ()):
        picture.blit(large.render(way, True, _WORDS), (_LABEL_PX + column * column_px, 10))
    for row, (name, clips) in enumerate(rows.items()):
        top = 2 * _LINE_PX + row * row_px
        picture.blit(large.render(name, True, _WORDS), (10, top + box.height // 2 - 8))
        for column in range(facings):
            for index, (sprite, ms) in enumerate(clips[column % len(clips)]):
                left = _LABEL_PX + column * column_px + index * (box.width + 2)
                x, y = left - box.x, top - box.y
                picture.fill(_TILE, box.move(x, y))
                picture.fill(_CELL, cell.move(x, y))
                picture.blit(sprite.picture, (x + sprite.dx, y + sprite.dy))
                if name in ("idle", "walk", "death", "loop"):  # the others take the time of what they show
                    picture.blit(small.render(f"{ms} ms", True, _WORDS), (left, top + box.height + 2))
    save_png(picture, path)
