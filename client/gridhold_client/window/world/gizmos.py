"""Draws what monsters can sense and what they intend."""

import math
from collections.abc import Sequence
from itertools import cycle
from typing import Final

import pygame
from pygame import Surface, Vector2

from gridhold_client.interpolation import Actor
from gridhold_client.sides import MONSTERS
from gridhold_client.window.ui import font
from gridhold_client.window.ui.palette import GOLD, GREEN, ICE, INK, ORANGE, RED, SALMON, VIOLET, WHITE, Colour
from gridhold_client.window.world.camera import Camera
from gridhold_client.window.world.ground import bracket_cell, tint_cell
from gridhold_shared.messages import Gizmo, Gizmos

MAX_CELLS: Final = 200  # a larger circle cannot cross the window
FAINT: Final = 130
LEGEND: Final = (
    ("detect", GOLD),
    ("attack", RED),
    ("sight", ORANGE),
    ("leash", VIOLET),
    ("path", ICE),
    ("target", SALMON),
)

Rgba = tuple[int, int, int, int]


class GizmoPainter:
    """While one monster is selected, it is labelled and the others' shapes are faint."""

    def __init__(self) -> None:
        self._glass = Surface((0, 0))

    def draw(self, surface: Surface, camera: Camera, gizmos: Gizmos, actors: dict[int, Actor], scale: int) -> None:
        if self._glass.size != surface.size:
            self._glass = Surface(surface.size, pygame.SRCALPHA)
        self._glass.fill((*INK, 80))  # thin lines are lost on bright art
        self._camera, self._scale = camera, scale
        self._words: list[tuple[str, Colour, Vector2]] = []
        selected = gizmos.selected.id if gizmos.selected else None
        stage = surface.get_rect().inflate(2 * camera.cell_px, 2 * camera.cell_px)
        shown = [
            (gizmo, actors[gizmo.id])
            for gizmo in sorted(gizmos.monsters, key=lambda gizmo: gizmo.id == selected)
            if gizmo.id in actors and stage.collidepoint(camera.to_screen(*actors[gizmo.id].position))
        ]
        for gizmo, actor in shown:  # areas first, as they would paint over lines
            self._alpha = 235 if selected in (None, gizmo.id) else FAINT
            self._draw_sight(gizmo, actor)
        for gizmo, actor in shown:
            self._alpha = 235 if selected in (None, gizmo.id) else FAINT
            self._draw_ranges(gizmo, actor, labelled=gizmo.id == selected or len(shown) == 1)
            self._draw_intent(gizmo, actor, actors.get(gizmo.target) if gizmo.target is not None else None)
            if gizmo.id == selected:
                bracket_cell(self._glass, camera, actor.position, WHITE)
        surface.blit(self._glass, (0, 0))
        for text, colour, place in self._words:
            picture = font.render(text, colour, scale, True)
            surface.blit(picture, picture.get_rect(center=place))

    def _pixel(self, cell: Sequence[float]) -> Vector2:
        return Vector2(self._camera.to_screen(*cell))

    def _ink(self, colour: Colour, share: float = 1) -> Rgba:
        return *colour, round(self._alpha * share)

    def _draw_sight(self, gizmo: Gizmo, actor: Actor) -> None:
        for cell in gizmo.ray:
            tint_cell(self._glass, self._camera, cell, ORANGE, self._alpha / 500, 0.8)
        if gizmo.cone:
            degrees, length = gizmo.cone
            centre, ahead = self._pixel(actor.position), Vector2(0, -min(length, MAX_CELLS) * self._camera.cell_px)
            arc = [centre + ahead.rotate(actor.thing.facing * 45 + degrees * part / 8) for part in range(-8, 9)]
            pygame.draw.polygon(self._glass, self._ink(ORANGE, 0.22), [centre, *arc])
            pygame.draw.polygon(self._glass, self._ink(ORANGE), [centre, *arc], self._scale)

    def _draw_ranges(self, gizmo: Gizmo, actor: Actor, labelled: bool) -> None:
        centre, home, cell_px = self._pixel(actor.position), self._pixel(gizmo.home), self._camera.cell_px
        others = cycle((GREEN, WHITE))
        for place, (label, radius) in enumerate(gizmo.circles.items()):
            # Equal circles are drawn just inside each other, so that both show.
            radius_px = radius * cell_px - list(gizmo.circles.values())[:place].count(radius) * 2 * self._scale
            colour = {"detect": GOLD, "attack": RED}.get(label) or next(others)
            if radius <= MAX_CELLS:
                pygame.draw.circle(self._glass, self._ink(colour), centre, radius_px, self._scale)
                if labelled:
                    self._label_circle(f"{label} {radius:g}", colour, centre, radius_px, 20 * place)
        pygame.draw.circle(self._glass, self._ink(VIOLET), home, cell_px / 5, self._scale)
        if gizmo.leash <= MAX_CELLS:
            spoke, dashes = Vector2(gizmo.leash * cell_px, 0), max(round(gizmo.leash * 8), 8)
            for dash in range(dashes):
                ends = [home + spoke.rotate(360 * (dash + part) / dashes) for part in (0, 0.5)]
                pygame.draw.line(
                    self._glass,
                    self._ink(VIOLET, 1 if labelled or gizmo.target else 0.45),
                    ends[0],
                    ends[1],
                    self._scale,
                )
            if labelled:
                self._label_circle(f"leash {gizmo.leash:g}", VIOLET, home, spoke.x, 0)

    def _label_circle(self, text: str, colour: Colour, centre: Vector2, radius_px: float, turn: int) -> None:
        """On a part of the circle that is clear of the window's edges, where the panels are."""
        clear = self._glass.get_rect().inflate(-60 * self._scale, -80 * self._scale)
        places = (centre + Vector2(radius_px, 0).rotate(turn + degrees) for degrees in (0, -30, 90, -90, 150, -150))
        if place := next((place for place in places if clear.collidepoint(place)), None):
            self._words.append((text, colour, place + Vector2(font.width(text, self._scale) * self._scale / 2, 0)))

    def _draw_intent(self, gizmo: Gizmo, actor: Actor, target: Actor | None) -> None:
        centre, scale = self._pixel(actor.position), self._scale
        if target:
            aim = self._pixel(target.position)
            pygame.draw.line(self._glass, self._ink(SALMON), centre, aim, scale)
            pygame.draw.circle(self._glass, self._ink(SALMON), aim, self._camera.cell_px / math.sqrt(2), scale)
        if gizmo.path:
            points = [self._pixel(cell) for cell in gizmo.path]
            pygame.draw.lines(self._glass, self._ink(INK, 0.7), False, [centre, *points], 3 * scale)
            pygame.draw.lines(self._glass, self._ink(ICE), False, [centre, *points], scale)
            for point in points:
                pygame.draw.circle(self._glass, self._ink(ICE), point, 2.5 * scale)
        if gizmo.destination:
            bracket_cell(self._glass, self._camera, gizmo.destination, ICE)
        under = centre + Vector2(0, self._camera.cell_px / 2 + 5 * scale)
        self._words.append((gizmo.state, WHITE, under))
        if gizmo.side not in ("", MONSTERS):
            self._words.append((gizmo.side, GREEN, under + Vector2(0, 9 * scale)))
