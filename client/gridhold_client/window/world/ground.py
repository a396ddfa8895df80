"""Marks on the ground, under the creatures: portals, and the cells that an attack is about to hit."""

import math
from functools import lru_cache
from typing import Final

import pygame
from pygame import Rect, Surface

from gridhold_client.interpolation import Actor
from gridhold_client.window.ui.palette import BLUE, ICE, ORANGE, RED, WHITE, Colour
from gridhold_client.window.world.animation import Animation
from gridhold_client.window.world.camera import ART_PX, Camera
from gridhold_client.window.world.effects import MAX_RADIUS_CELLS
from gridhold_shared.directions import DX, DY, STRAIGHT
from gridhold_shared.grid import WALL, Cell, Grid
from gridhold_shared.messages import PortalInfo

PORTAL_FRAMES: Final = 16


def cell_rect(camera: Camera, x: int, y: int, width: int = 1, height: int = 1) -> Rect:
    return Rect(camera.to_screen(x - 0.5, y - 0.5), (width * camera.cell_px, height * camera.cell_px))


def tint_cell(surface: Surface, camera: Camera, cell: Cell, colour: Colour, opacity: float, size: float = 1) -> None:
    """`size` is the share of the cell's side that is covered."""
    picture = _square(colour, round(opacity * 16) * 16, max(round(size * ART_PX / 2), 1) * 2 * camera.zoom)
    surface.blit(picture, picture.get_rect(center=cell_rect(camera, *cell).center))


def bracket_cell(surface: Surface, camera: Camera, at: tuple[float, float], colour: Colour) -> None:
    """Four corners, as a cursor."""
    surface.blit(_corners(colour, camera.zoom), camera.to_screen(at[0] - 0.5, at[1] - 0.5))


def draw_portal(surface: Surface, camera: Camera, portal: PortalInfo, now_ms: float) -> None:
    shown = cell_rect(camera, portal.x, portal.y, portal.width, portal.height).clip(surface.get_rect())
    if not shown:
        return
    (left, top), (right, bottom) = camera.cell_at(shown.topleft), camera.cell_at((shown.right - 1, shown.bottom - 1))
    for y in range(top, bottom + 1):
        for x in range(left, right + 1):
            frame = (int(now_ms / 90) + 5 * x + 3 * y) % PORTAL_FRAMES
            surface.blit(_shimmer(frame, camera.zoom), cell_rect(camera, x, y))


def draw_wind_up(surface: Surface, camera: Camera, grid: Grid, actor: Actor, animation: Animation, done: float) -> None:
    """A punch marks the cells ahead, and an arrow its line. An aimed shot has no line until it flies."""
    skill, facing = animation.skill, animation.attack_facing
    if not skill or skill.shape not in ("melee", "line"):
        return
    x, y = actor.thing.cell
    for _ in range(min(max(int(skill.range), 1), MAX_RADIUS_CELLS)):
        x, y = x + DX[facing], y + DY[facing]
        if grid.terrain(x, y) == WALL:
            break
        tint_cell(surface, camera, (x, y), RED, 0.3, 0.9)
        tint_cell(surface, camera, (x, y), RED, 0.4, 0.9 * done)


def draw_warning(surface: Surface, camera: Camera, grid: Grid, actor: Actor, tick: float) -> None:
    """Exactly the cells within the radius. They fill from the centre, and the attack lands when all are full."""
    thing = actor.thing
    radius = min(thing.details.get("radius", 1), MAX_RADIUS_CELLS)
    first, last = thing.details.get("ticks", [0, 1])
    harmless = thing.details.get("harmless")
    front = min(max((tick - first) / max(last - first, 1), 0), 1) * (radius + 1)
    span = range(-int(radius), int(radius) + 1)
    around = ((thing.x + dx, thing.y + dy) for dy in span for dx in span if math.hypot(dx, dy) <= radius)
    cells = {cell for cell in around if grid.terrain(*cell) != WALL}
    colour, rim = (BLUE, ICE) if harmless else (RED, WHITE if last - tick < 6 and int(tick) % 4 < 2 else ORANGE)
    for x, y in cells:
        tint_cell(surface, camera, (x, y), colour, 0.2 if harmless else 0.4)
        if (filled := front - math.hypot(x - thing.x, y - thing.y)) > 0:
            tint_cell(surface, camera, (x, y), colour, 0.35, min(filled, 1) * 0.9)
        area = cell_rect(camera, x, y)
        for side in STRAIGHT:
            if (x + DX[side], y + DY[side]) not in cells:
                inwards = camera.cell_px - camera.zoom
                pygame.draw.rect(surface, rim, area.clip(area.move(DX[side] * inwards, DY[side] * inwards)))


@lru_cache(maxsize=256)
def _square(colour: Colour, alpha: int, side_px: int) -> Surface:
    picture = Surface((side_px, side_px), pygame.SRCALPHA)
    picture.fill((*colour, min(alpha, 255)))
    return picture


@lru_cache(maxsize=16)
def _corners(colour: Colour, zoom: int) -> Surface:
    picture = Surface((ART_PX, ART_PX), pygame.SRCALPHA)
    pygame.draw.rect(picture, (*colour, 210), picture.get_rect(), 1)
    picture.fill((0, 0, 0, 0), (4, 0, ART_PX - 8, ART_PX))
    picture.fill((0, 0, 0, 0), (0, 4, ART_PX, ART_PX - 8))
    return pygame.transform.scale_by(picture, zoom)


@lru_cache(maxsize=2 * PORTAL_FRAMES)
def _shimmer(frame: int, zoom: int) -> Surface:
    picture = Surface((ART_PX, ART_PX), pygame.SRCALPHA)
    picture.fill((*ICE, round(85 + 25 * math.sin(frame / PORTAL_FRAMES * math.tau))))
    for x, phase in ((2, 0), (6, 9), (10, 4), (13, 12)):
        risen = (frame + phase) % PORTAL_FRAMES
        picture.fill((*WHITE, 255 - 10 * risen), (x, ART_PX - 1 - risen, 1, 2))
    return pygame.transform.scale_by(picture, zoom)
