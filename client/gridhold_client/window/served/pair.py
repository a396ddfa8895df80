"""Two grids side by side, as of a bag and a bank, and perhaps a third under them, over the details of one tile."""

from typing import Any, Final

import pygame
from pygame import Rect

from gridhold_client.window.served.choices import ChoicesView
from gridhold_client.window.served.grid import HEADING, TITLE, Details, GridView, draw_title
from gridhold_client.window.served.part import ACROSS, DOWN, PartView, Presser, Setting
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import DIM, EDGE, GOLD, GREEN, PANEL, PAPER, RAISED, WELL, mix
from gridhold_client.window.ui.tabbing import tab_way
from gridhold_shared.panels import Choice, Tiles

TILE: Final = 23
COLUMNS: Final = 6
GUTTER: Final = 18
TRIM: Final = 3  # off the details under three grids, so that the smallest window holds two rows of the upper ones

MAX_ROWS: Final = 5
VACANT: Final = mix(WELL, PANEL, 0.5)


class _Side(ChoicesView[Tiles]):
    def update(self, part: Tiles) -> None:
        super().update(part)
        self.part = part

    @property
    def rows(self) -> int:
        return -(-len(self._slots) // COLUMNS)

    @property
    def selected(self) -> Choice | None:
        return self._offered.get(self._slots[self._cursor]) if self._slots else None

    def is_at_edge(self, way: int) -> bool:
        column = self._cursor % self._columns
        return column == 0 if way < 0 else column == self._columns - 1 or self._cursor == len(self._slots) - 1

    def heights(self, setting: Setting) -> list[int]:
        return [TITLE + rows * TILE for rows in range(2, min(max(self.rows, 3), MAX_ROWS) + 1)]

    def draw(self, setting: Setting, area: Rect, focused: bool) -> None:
        canvas = setting.canvas
        draw_title(canvas, area, self.part, GOLD if focused else PAPER)
        grid = Rect(area.x, area.y + TITLE, area.width // TILE * TILE, area.height - TITLE)
        if self.part.ticked:
            canvas.fill(Rect(grid.x - 1, grid.y - 1, grid.width + 1, grid.height + 1), mix(PANEL, GREEN, 0.6))
        for y in range(grid.y, grid.bottom, TILE):
            for x in range(grid.x, grid.right, TILE):
                canvas.box(Rect(x, y, TILE - 1, TILE - 1), VACANT, VACANT)
        self.pointed: Choice | None = None
        for index, place, choice in self._places(canvas, grid, (TILE, TILE)):
            tile, selected = Rect(place.topleft, (TILE - 1, TILE - 1)), focused and index == self._cursor
            hovered = setting.pointing and canvas.hovering(place)
            if not choice:
                canvas.box(tile, VACANT, GOLD if selected else VACANT)
                continue
            canvas.box(tile, RAISED if hovered or selected else WELL, GOLD if selected else DIM if hovered else EDGE)
            picture = setting.sprites.portrait(choice.icon or "item", 17, canvas.scale)
            if choice.dimmed:
                picture = picture.copy()
                picture.set_alpha(90)
            canvas.picture(picture, tile.center)
            if choice.count > 1:
                count = str(choice.count) if choice.count < 1000 else "1k+"
                canvas.text(count, tile.right, tile.bottom - 10, PAPER, "right", outline=True)
            self.pointed = choice if hovered else self.pointed


class PairView(PartView[tuple[Tiles, ...]]):
    width = GridView.width

    def __init__(self, press: Presser) -> None:
        super().__init__(press)
        self._sides: list[_Side] = []
        self._at = 0  # the side that has the keys
        self._details = Details()

    def _press_on(self, side: PartView[Any], choice: Choice | None) -> None:
        self._at = next(at for at, it in enumerate(self._sides) if it is side)
        self._press(self, choice)

    def update(self, part: tuple[Tiles, ...]) -> None:
        if len(part) != len(self._sides):
            self._sides, self._at = [_Side(self._press_on) for _ in part], 0
        for side, tiles in zip(self._sides, part, strict=True):
            side.update(tiles)
        self.focusable = any(side.focusable for side in self._sides)
        self.priced = any(side.priced for side in self._sides)
        if not self._sides[self._at].focusable:
            self._go_to(*reversed(range(len(part))))

    def key(self, scancode: int) -> bool:
        at, side = self._at, self._sides[self._at]
        if scancode == pygame.KSCAN_TAB:
            return self._go_to(*(range(at + 1, 3) if tab_way() > 0 else reversed(range(at))))
        if (way := ACROSS.get(scancode)) == (1, -1, 0)[at] and side.is_at_edge(way) and self._go_to(1 - at):
            return True
        if side.key(scancode):
            return True
        return DOWN.get(scancode) == (1, 1, -1)[at] and self._go_to(*((0, 1) if at == 2 else (2,)))

    def _go_to(self, *places: int) -> bool:
        """The first of those sides that has anything."""
        usable = [at for at in places if at < len(self._sides) and self._sides[at].focusable]
        self._at = usable[0] if usable else self._at
        return bool(usable)

    def shortcut(self, scancode: int) -> bool:
        return self._details.turn(scancode)

    def enter(self, way: int) -> None:
        if way < 0:
            self._go_to(2)
        self._sides[self._at].enter(way)

    def tab_in(self, way: int) -> None:
        self._go_to(*range(3)[::way])

    def heights(self, setting: Setting) -> list[int]:
        if len(self._sides) > 2:
            grids = [2 * TITLE + rows * TILE - TRIM for rows in (2, 3, 4)]
        else:
            grids = max((side.heights(setting) for side in self._sides), key=len)
        return [*(height + HEADING + LINE for height in grids), grids[-1] + HEADING + 2 * LINE]

    def draw(self, setting: Setting, area: Rect, focused: bool) -> None:
        canvas, width, has_third = setting.canvas, (area.width - GUTTER) // 2, len(self._sides) > 2
        rows = (area.height - TITLE - (TITLE - TRIM) * has_third - HEADING - LINE) // TILE
        under = rows // 2 * has_third
        places = [Rect(x, area.y, width, TITLE + (rows - under) * TILE) for x in (area.x, area.right - width)]
        canvas.fill(Rect(area.centerx - 1, area.y, 1, places[0].height - 1), RAISED)
        if has_third:
            places.append(Rect(area.x, places[0].bottom, area.width, TITLE + under * TILE))
        for at, (side, place) in enumerate(zip(self._sides, places, strict=True)):
            side.draw(setting, place, focused and at == self._at)
        pointed = next((side.pointed for side in self._sides if side.pointed), None)
        below = Rect(area.x, places[-1].bottom + 1, area.width, area.bottom - places[-1].bottom - 1)
        shown = pointed or self._sides[self._at].selected
        self._details.show(setting, below, shown, pointed_in=area if pointed else None)
