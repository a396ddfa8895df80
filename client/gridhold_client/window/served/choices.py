"""What grids and buttons share: slots that stay where they are, a cursor, and scrolling."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypeVar

import pygame
from pygame import Rect

from gridhold_client.window.served.part import ACROSS, CONFIRM_KEYS, DOWN, PAGE, PartView, Presser
from gridhold_client.window.ui.canvas import Canvas, Hotspot
from gridhold_client.window.ui.scroller import Scroller
from gridhold_shared.panels import Buttons, Choice, Tiles

P = TypeVar("P", Tiles, Buttons)


class ChoicesView(PartView[P]):
    def __init__(self, press: Presser) -> None:
        super().__init__(press)
        self._offered: dict[str, Choice] = {}
        self._slots: list[str] = []  # actions; one that is no longer offered is a gap
        self._cursor = 0
        self._columns = self._visible = 1
        self._scroller = Scroller()

    def update(self, part: P) -> None:
        selected = self._slots[self._cursor] if self._slots else None
        self._offered = {choice.action: choice for choice in part.choices}
        self._slots = self._arrange(list(self._offered))
        if selected not in self._slots[self._cursor :][:1]:
            last = max(len(self._slots) - 1, 0)
            self._select(self._slots.index(selected) if selected in self._slots else min(self._cursor, last))
        self.focusable = bool(self._slots)
        self.priced |= any(choice.price is not None for choice in part.choices)

    def _arrange(self, actions: Sequence[str]) -> list[str]:
        """A choice that goes leaves a gap, so that a press too many meets nothing. A new order or set starts afresh."""
        known = set(self._slots)
        staying = [action for action in self._slots if action in self._offered]
        if actions and (not staying or staying != [action for action in actions if action in known]):
            return list(actions)
        return self._slots + [action for action in actions if action not in known]

    def key(self, scancode: int) -> bool:
        last, columns = len(self._slots) - 1, self._columns
        if scancode in CONFIRM_KEYS:
            self._pick(self._slots[self._cursor])
        elif scancode in ACROSS and columns > 1:
            self._select(self._cursor + ACROSS[scancode])
        elif scancode in DOWN and 0 <= self._cursor // columns + DOWN[scancode] <= last // columns:
            self._select(self._cursor + DOWN[scancode] * columns)
        elif scancode in PAGE and self._visible * columns <= last:
            self._select(self._cursor + PAGE[scancode] * columns * self._visible)
        elif scancode in (pygame.KSCAN_HOME, pygame.KSCAN_END):
            self._select(0 if scancode == pygame.KSCAN_HOME else last)
        else:
            return False
        return True

    def enter(self, way: int) -> None:
        row = 0 if way > 0 else (len(self._slots) - 1) // self._columns
        self._select(row * self._columns + self._cursor % self._columns)

    def _select(self, index: int) -> None:
        self._cursor = max(min(index, len(self._slots) - 1), 0)
        self._scroller.reveal(self._cursor // self._columns, self._visible)

    def _pick(self, action: str) -> None:
        if choice := self._offered.get(action):
            self._select(self._slots.index(action))
            self._press(self, choice)

    def _places(self, canvas: Canvas, area: Rect, size: tuple[int, int]) -> Iterator[tuple[int, Rect, Choice | None]]:
        """Each slot in view, which it makes clickable."""
        width, height = size
        self._columns, self._visible = max(area.width // width, 1), max(area.height // height, 1)
        rows = self._scroller.rows(canvas, area, -(-len(self._slots) // self._columns), self._visible)
        for index in range(rows.start * self._columns, min(rows.stop * self._columns, len(self._slots))):
            row, column = divmod(index, self._columns)
            place = Rect(area.x + column * width, area.y + (row - rows.start) * height, width, height)
            if choice := self._offered.get(self._slots[index]):
                canvas.hotspots.append(Hotspot(place, choice.text, partial(self._pick, choice.action)))
            yield index, place, choice
