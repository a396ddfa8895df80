"""Immediate-mode widgets, laid out in interface pixels, each of which is `scale` screen pixels wide.

A widget that can be clicked leaves a Hotspot behind as it is drawn, so a click meets exactly what was on screen.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Final, Literal, NamedTuple

import pygame
from pygame import Rect, Surface

from gridhold_client.window.ui import font
from gridhold_client.window.ui.blitting import quick_to_blit
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import (
    BRASS,
    DIM,
    EDGE,
    GOLD,
    INK,
    PANEL,
    PAPER,
    RAISED,
    WELL,
    WHITE,
    Colour,
    mix,
)
from gridhold_client.window.ui.reading import translated

Action = Callable[[], object]
Align = Literal["left", "centre", "right"]
Line = tuple[str, Colour]

BUTTON_HEIGHT: Final = 15


class Cargo(NamedTuple):
    """What can be dragged from a Hotspot."""

    value: str
    picture: Surface
    on_lost: Action | None = None  # it was let go over the world


@dataclass(slots=True)
class Hotspot:
    area: Rect
    label: str = ""
    on_click: Action | None = None
    on_right_click: Action | None = None
    cargo: Cargo | None = None  # with one, a click is the release of the button, as it may yet become a drag
    on_drop: Callable[[str], object] | None = None


def interface_scale(width: int, height: int) -> int:
    """The largest that leaves room for 640x360 interface pixels, but 2 for as long as the panels fit at all."""
    return max(min(width // 640, height // 360), 2 if width >= 960 and height >= 600 else 1)


class Canvas:
    def __init__(self, surface: Surface) -> None:
        self.pointer_px = (-1, -1)
        self.held: Hotspot | None = None  # with cargo, on which the button went down
        self.begin(surface, 0)

    def begin(self, surface: Surface, now_ms: float) -> None:
        """Starts a frame."""
        self.surface, self.now_ms = surface, now_ms
        self.scale = interface_scale(*surface.size)
        self.area = Rect(0, 0, surface.width // self.scale, surface.height // self.scale)
        self.hotspots: list[Hotspot] = []
        self.panels: list[Rect] = []  # drawn so far
        self.wheel_areas: list[tuple[Rect, Callable[[int], None]]] = []
        self._tooltip: Sequence[Line] = ()

    def finish(self) -> None:
        """Draws what floats over everything else."""
        if cargo := self.dragged:
            self.picture(cargo.picture, self.pointer)
        elif self._tooltip:
            lines = [(part, colour) for text, colour in self._tooltip if text for part in self.wrap(text, 150)]
            box = Rect(0, 0, max(self.width(text) for text, _ in lines) + 11, len(lines) * LINE + 8)
            box.bottomleft = self.pointer[0] + 6, self.pointer[1] - 4
            box.clamp_ip(self.area)
            self.box(box, WELL, EDGE)
            for row, (text, colour) in enumerate(lines):
                self.text(text, box.x + 5, box.y + 4 + row * LINE, colour)

    @property
    def pointer(self) -> tuple[int, int]:
        return self.pointer_px[0] // self.scale, self.pointer_px[1] // self.scale

    @property
    def dragged(self) -> Cargo | None:
        return self.held.cargo if self.held and not self.hovering(self.held.area) else None

    def hovering(self, area: Rect) -> bool:
        return area.collidepoint(self.pointer)

    def hotspot_under_pointer(self) -> Hotspot | None:
        return next((spot for spot in reversed(self.hotspots) if self.hovering(spot.area)), None)

    def click(self, button: int) -> bool:
        """Whether a widget took the click."""
        spot = self.hotspot_under_pointer()
        if spot and spot.cargo and button == pygame.BUTTON_LEFT:
            self.held = spot
        elif spot and (action := spot.on_click if button == pygame.BUTTON_LEFT else spot.on_right_click):
            action()
        return spot is not None

    def release(self) -> None:
        """The left button has come up."""
        held, cargo, spot, self.held = self.held, self.dragged, self.hotspot_under_pointer(), None
        if not cargo:
            if held and held.on_click:
                held.on_click()
        elif spot and spot.on_drop:
            spot.on_drop(cargo.value)
        elif not spot and cargo.on_lost:
            cargo.on_lost()

    def wheel(self, notches_down: int) -> None:
        for area, scroll in self.wheel_areas:
            if self.hovering(area):
                scroll(notches_down)

    def tooltip(self, area: Rect, *lines: Line) -> None:
        if self.hovering(area):
            self._tooltip = lines

    def width(self, text: str) -> int:
        return font.width(translated(text), self.scale)

    def wrap(self, text: str, limit: int) -> tuple[str, ...]:
        return font.wrap(translated(text), limit, self.scale)

    def text(
        self,
        text: str,
        x: int,
        y: int,
        colour: Colour = PAPER,
        align: Align = "left",
        *,
        outline: bool = False,
        size: int = 1,
        limit: int | None = None,
        opacity: float = 1,
    ) -> None:
        text = translated(text)
        if limit is not None:
            text = font.shorten(text, limit // size, self.scale * size)
        picture = font.render(text, colour, self.scale * size, outline)
        if opacity < 1:
            picture = picture.copy()
            picture.set_alpha(round(255 * max(opacity, 0)))
        shift = {"left": 0, "centre": picture.width // 2, "right": picture.width}[align]
        self.surface.blit(picture, (x * self.scale - shift, y * self.scale))

    def paragraph(self, text: str, x: int, y: int, limit: int, colour: Colour = PAPER, align: Align = "left") -> int:
        """Returns the y below it."""
        for line in self.wrap(text, limit):
            self.text(line, x, y, colour, align)
            y += LINE
        return y

    def fill(self, area: Rect, colour: Colour, opacity: float = 1) -> None:
        on_screen = self.to_screen(area).clip(self.surface.get_rect())
        if opacity >= 1:
            self.surface.fill(colour, on_screen)
        elif opacity > 0:
            veil = _veil(on_screen.size, colour)
            veil.set_alpha(round(255 * opacity))
            self.surface.blit(veil, on_screen)

    def picture(self, picture: Surface, centre: tuple[int, int]) -> None:
        """`picture` is in screen pixels."""
        self.surface.blit(picture, picture.get_rect(center=(centre[0] * self.scale, centre[1] * self.scale)))

    def box(self, area: Rect, colour: Colour, rim: Colour = INK) -> None:
        """A filled rectangle with a rim and cut corners."""
        self.fill(area.inflate(-2, 0), rim)
        self.fill(area.inflate(0, -2), rim)
        self.fill(area.inflate(-2, -2), colour)

    def panel(self, area: Rect, title: str = "", on_close: Action | None = None) -> None:
        """A framed background that keeps clicks from the world behind it."""
        self.hotspots.append(Hotspot(area))
        self.panels.append(area)
        if self.hovering(area):
            self._tooltip = ()  # of something that it covers
        self.surface.blit(_frame(area.size, self.scale), self.to_screen(area))
        if title:
            self.text(title, area.x + 7, area.y + 5, GOLD, limit=area.width - 30)
            self.fill(Rect(area.x + 6, area.y + 17, area.width - 12, 1), RAISED)
        if on_close:
            cross = Rect(area.right - 17, area.y + 4, 12, 12)
            self.hotspots.append(Hotspot(cross, "close", on_close))
            self.text("×", cross.centerx, cross.y, GOLD if self.hovering(cross) else DIM, "centre")

    def button(self, area: Rect, label: str, on_click: Action, *, lit: bool = False) -> None:
        self.hotspots.append(Hotspot(area, label, on_click))
        colour = mix(BRASS if lit else RAISED, WHITE, 0.15 if self.hovering(area) else 0)
        self.box(area, colour)
        self.fill(Rect(area.x + 1, area.y + 1, area.width - 2, 1), mix(colour, WHITE, 0.25))
        self.fill(Rect(area.x + 1, area.bottom - 2, area.width - 2, 1), mix(colour, INK, 0.4))
        self.text(label, area.centerx, area.centery - 4, INK if lit else PAPER, "centre", limit=area.width - 4)

    def bar(self, area: Rect, share: float, colour: Colour, label: str = "") -> None:
        self.box(area, WELL)
        filled = area.inflate(-2, -2)
        filled.width = max(round(filled.width * min(share, 1)), 1) if share > 0 else 0
        self.fill(filled, colour)
        self.fill(Rect(filled.topleft, (filled.width, 1)), mix(colour, WHITE, 0.35))
        if filled.height > 3:
            self.fill(Rect(filled.x, filled.bottom - 2, filled.width, 2), mix(colour, INK, 0.25))
        if label:
            self.text(label, area.centerx, area.centery - 4, PAPER, "centre", outline=True)

    def to_screen(self, area: Rect) -> Rect:
        scale, (x, y, width, height) = self.scale, area
        return Rect(x * scale, y * scale, width * scale if width > 0 else 0, height * scale if height > 0 else 0)


@lru_cache(maxsize=16)
def _veil(size: tuple[int, int], colour: Colour) -> Surface:
    veil = Surface(size)
    veil.fill(colour)
    return veil


@lru_cache(maxsize=32)
def _frame(size: tuple[int, int], scale: int) -> Surface:
    picture = Surface((max(size[0], 8), max(size[1], 8)), pygame.SRCALPHA)
    whole = picture.get_rect()
    for inset, colour in enumerate((INK, EDGE, WELL)):
        ring = whole.inflate(-2 * inset, -2 * inset)
        picture.fill(colour, ring.inflate(-2, 0))
        picture.fill(colour, ring.inflate(0, -2))
    picture.fill(PANEL, whole.inflate(-6, -6))
    for x in (1, whole.width - 2):
        for y in (1, whole.height - 2):
            dx, dy = (1 if x == 1 else -1), (1 if y == 1 else -1)
            for along in range(1, 5):
                picture.set_at((x + dx * along, y), BRASS)
                picture.set_at((x, y + dy * along), BRASS)
            picture.set_at((x + dx, y + dy), GOLD)
    return quick_to_blit(pygame.transform.scale_by(picture, scale))
