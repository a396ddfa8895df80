"""Two grids side by side, as of a bag and a bank, over the details of one tile."""

from typing import Any, Final

import pygame
from pygame import Rect

from gridhold_client.window.served.choices import ChoicesView
from gridhold_client.window.served.grid import HEADING, TITLE, Details, GridView, draw_title
from gridhold_client.window.served.part import ACROSS, PartView, Presser, Setting
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import DIM, EDGE, GOLD, PANEL, PAPER, RAISED, WELL, mix
from gridhold_client.window.ui.tabbing import tab_way
from gridhold_shared.panels import Choice, Tiles

TILE: Final = 23
COLUMNS: Final = 6
GUTTER: Final = 18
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


class PairView(PartView[tuple[Tiles, Tiles]]):
    width = GridView.width

    def __init__(self, press: Presser) -> None:
        super().__init__(press)
        self._sides = _Side(self._press_on), _Side(self._press_on)
        self._side = self._sides[0]
        self._details = Details()

    def _press_on(self, side: PartView[Any], choice: Choice | None) -> None:
        self._side = self._sides[side is self._sides[1]]
        self._press(self, choice)

    def update(self, part: tuple[Tiles, Tiles]) -> None:
        for side, tiles in zip(self._sides, part, strict=True):
            side.update(tiles)
        self.focusable = any(side.focusable for side in self._sides)
        self.priced = any(side.priced for side in self._sides)
        if not self._side.focusable:
            self._side = self._sides[self._sides[1].focusable]

    def key(self, scancode: int) -> bool:
        is_tab, is_left = scancode == pygame.KSCAN_TAB, self._side is self._sides[0]
        way, other = tab_way() if is_tab else ACROSS.get(scancode, 0), self._sides[is_left]
        if way == (1 if is_left else -1) and other.focusable and (is_tab or self._side.is_at_edge(way)):
            self._side = other
            return True
        return self._side.key(scancode)

    def shortcut(self, scancode: int) -> bool:
        return self._details.turn(scancode)

    def enter(self, way: int) -> None:
        self._side.enter(way)

    def tab_in(self, way: int) -> None:
        self._side = next(side for side in self._sides[::way] if side.focusable)

    def heights(self, setting: Setting) -> list[int]:
        grids = max((side.heights(setting) for side in self._sides), key=len)
        return [*(height + HEADING + LINE for height in grids), grids[-1] + HEADING + 2 * LINE]

    def draw(self, setting: Setting, area: Rect, focused: bool) -> None:
        canvas, width = setting.canvas, (area.width - GUTTER) // 2
        height = TITLE + (area.height - TITLE - HEADING - LINE) // TILE * TILE
        for side, x in zip(self._sides, (area.x, area.right - width), strict=True):
            side.draw(setting, Rect(x, area.y, width, height), focused and side is self._side)
        canvas.fill(Rect(area.centerx - 1, area.y, 1, height - 1), RAISED)
        pointed = self._sides[0].pointed or self._sides[1].pointed
        below = Rect(area.x, area.y + height + 1, area.width, area.height - height - 1)
        self._details.show(setting, below, pointed or self._side.selected, pointed_in=area if pointed else None)
