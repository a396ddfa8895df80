"""The surroundings from above, with a dot for each thing in view."""

from collections.abc import Iterable
from functools import cache
from typing import Final

import pygame
from pygame import Rect, Surface

from gridhold_client.window.ui.canvas import Canvas
from gridhold_client.window.ui.palette import DIM, GOLD, INK, PAPER, VIOLET, WHITE, Colour
from gridhold_client.window.world.animation import DEAD
from gridhold_client.window.world.marks import Role, mark
from gridhold_client.window.world.view import WorldView
from gridhold_client.window.world.zone_art import ZoneArt
from gridhold_shared.messages import PartyMember

SIZE: Final = (92, 72)


def draw_minimap(canvas: Canvas, art: ZoneArt, view: WorldView, party: Iterable[PartyMember] = ()) -> Rect:
    """Those of the party who are beyond its frame are marked on the rim."""
    centre, animations = view.centre, view.director.animations
    area = Rect(canvas.area.right - SIZE[0] - 10, 4, SIZE[0] + 6, SIZE[1] + 18)
    canvas.panel(area)
    canvas.text(art.scene.title, area.centerx, area.bottom - 13, PAPER, "centre", limit=area.width - 8)
    canvas.tooltip(area, (art.scene.title, GOLD), (f"{art.scene.zone} {round(centre[0])}, {round(centre[1])}", DIM))
    window = canvas.to_screen(Rect((area.x + 3, area.y + 3), SIZE))
    whole, scale = art.overview.get_rect(), canvas.scale
    # Large enough to fill the frame with a small map; a larger one scrolls.
    cell_px = min(max(min(window.width // whole.width, window.height // whole.height), scale), 4 * scale)
    cells = Rect(0, 0, -(-window.width // cell_px), -(-window.height // cell_px))
    cells.center = round(centre[0]), round(centre[1])
    cells.clamp_ip(whole)
    left, top = window.x - cells.x * cell_px, window.y - cells.y * cell_px

    surface, shown = canvas.surface, cells.clip(whole)
    surface.set_clip(window)
    surface.fill(INK)
    picture = pygame.transform.scale_by(art.overview.subsurface(shown), cell_px)
    surface.blit(picture, (left + shown.x * cell_px, top + shown.y * cell_px))
    for portal in art.scene.portals:
        gate = Rect(
            left + portal.x * cell_px, top + portal.y * cell_px, portal.width * cell_px, portal.height * cell_px
        )
        pygame.draw.rect(surface, VIOLET, gate.inflate(2 * scale, 2 * scale))
    dots = [
        (actor.position, _dot(style.dot, style.dot_colour, 2 * scale if actor.thing.kind.boss else scale))
        for thing_id, actor in view.playback.actors.items()
        if (style := animations[thing_id].style).dot and actor.thing.state != DEAD
    ]
    dots.append((centre, _dot("### ### ###", WHITE, scale)))
    left, top = left + cell_px // 2, top + cell_px // 2
    surface.fblits([(dot, (left + x * cell_px - dx, top + y * cell_px - dy)) for (x, y), (dot, dx, dy) in dots])
    sign, dx, dy = _dot(Role.FELLOW.value.dot, Role.FELLOW.value.dot_colour, scale)
    for member in party:
        x, y = actor.position if (actor := view.playback.actors.get(member.id)) else (member.x, member.y)
        surface.blit(sign, sign.get_rect(topleft=(left + x * cell_px - dx, top + y * cell_px - dy)).clamp(window))
    surface.set_clip(None)
    return area


@cache
def _dot(pattern: str, colour: Colour, scale: int) -> tuple[Surface, int, int]:
    """With its centre."""
    picture = mark(pattern, colour, scale)
    return picture, picture.width // 2, picture.height // 2
