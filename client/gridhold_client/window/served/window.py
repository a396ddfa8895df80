"""The frame around a panel's parts: where it lies, how they share its height, and which of them has the keys."""

from functools import partial
from typing import Any, Final

import pygame
from pygame import Rect

from gridhold_client.client import Client
from gridhold_client.window.served.buttons import ButtonsView
from gridhold_client.window.served.grid import GridView
from gridhold_client.window.served.part import ACROSS, CONFIRM_KEYS, DOWN, PAGE, PartView, Setting, draw_price
from gridhold_client.window.served.presses import Presses, continues
from gridhold_client.window.served.text import TextView
from gridhold_client.window.ui.canvas import Canvas
from gridhold_client.window.ui.palette import GOLD
from gridhold_client.window.world.sprites import Sprites
from gridhold_shared.panels import Choice, Panel

VIEWS: Final[dict[str, type[PartView[Any]]]] = {"text": TextView, "grid": GridView, "buttons": ButtonsView}
TOP: Final = 74  # leaves room for two notices
HEADER: Final = 21
MARGIN: Final = 7
GAP: Final = 4


class PanelWindow:
    def __init__(self, client: Client) -> None:
        self.panel: Panel | None = None
        self._presses = Presses(client)
        self._views: dict[tuple[str, int], PartView[Any]] = {}  # by kind of part, and which of that kind it is
        self._focus: PartView[Any] | None = None
        self._heights: dict[PartView[Any], int] = {}
        self._laid_out_for: object = None
        self._resting_pointer: tuple[int, int] | None = None  # where it was at the last key
        self._keyed = False

    def show(self, panel: Panel | None) -> None:
        before, self.panel = self.panel, panel
        if not (before and panel and continues(before, panel)):
            self._views, self._heights, self._keyed = {}, {}, True
        known, self._views = self._views, {}
        for part in panel.parts if panel else ():
            if part.part in VIEWS:
                key = part.part, sum(kind == part.part for kind, _ in self._views)
                if key not in known:
                    known[key] = VIEWS[part.part](self._press)
                self._views[key] = known[key]
                known[key].update(part)
        if self._focus not in (focusable := self._focusable()):
            self._focus = next(iter(focusable), None)
        self._presses.show(panel)

    def key(self, scancode: int) -> bool:
        """Whether the key was the panel's."""
        if not self.panel:
            return False
        if scancode == pygame.KSCAN_ESCAPE:
            self._presses.press(None)
        elif any(view.shortcut(scancode) for view in self._views.values()):
            return True
        elif self._focus and self._focus.key(scancode):
            self._keyed = True
        elif self._focus and (scancode in DOWN or scancode == pygame.KSCAN_TAB):
            views, way = self._focusable(), DOWN.get(scancode, 1)
            self._focus, self._keyed = views[(views.index(self._focus) + way) % len(views)], True
            if scancode in DOWN:
                self._focus.enter(way)
        else:
            return scancode in (*CONFIRM_KEYS, *ACROSS, *DOWN, *PAGE)
        return True

    def _press(self, view: PartView[Any], choice: Choice) -> None:
        if view in self._views.values():  # a click meets the last frame, which may have shown another panel
            self._focus = view
            self._presses.press(choice)

    def _focusable(self) -> list[PartView[Any]]:
        return [view for view in self._views.values() if view.focusable]

    def draw(self, canvas: Canvas, sprites: Sprites, gold: int, right: int) -> Rect | None:
        """In the middle, but no farther right than `right`. Returns where."""
        if not self.panel:
            return None
        if self._keyed:
            self._resting_pointer, self._keyed = canvas.pointer_px, False
        views = list(self._views.values())
        width = max((view.width for view in views), default=PartView.width)
        pointing = canvas.pointer_px != self._resting_pointer
        setting = Setting(canvas, sprites, width, gold, pointing, len(self._focusable()) > 1)
        bottom = canvas.area.bottom - (40 if canvas.area.width >= 600 else 52)  # in a narrow window, chat goes under it
        frame = HEADER + MARGIN + GAP * (len(views) - 1)
        heights = self._share(setting, views, bottom - TOP - frame)

        area = Rect(0, 0, width + 2 * MARGIN + 1, frame + sum(heights))
        area.midbottom = canvas.area.centerx, bottom
        area.topleft = max(min(area.x, right - area.width), 0), max(area.y, 0)
        canvas.panel(area, " ", partial(self._presses.press, None))
        title_end = area.right - 22
        if any(view.priced for view in views):
            title_end = draw_price(canvas, gold, title_end, area.y + 5) - 6
        canvas.text(self.panel.title, area.x + MARGIN, area.y + 5, GOLD, limit=title_end - area.x - MARGIN)
        y = area.y + HEADER
        for view, height in zip(views, heights, strict=True):
            view.draw(setting, Rect(area.x + MARGIN, y, width, height), view is self._focus)
            y += height + GAP
        return area

    def _share(self, setting: Setting, views: list[PartView[Any]], room: int) -> list[int]:
        """Parts grow in turns while there is room. So that nothing moves under the pointer, none shrinks later."""
        if self._laid_out_for != (window := (setting.canvas.area.size, setting.canvas.scale)):
            self._laid_out_for, self._heights = window, {}
        wishes = {view: view.heights(setting) for view in views}
        heights = self._heights = {view: self._heights.get(view) or wishes[view][0] for view in views}
        for turn in range(max(map(len, wishes.values()), default=0)):
            for view in views:
                for wish in wishes[view][turn:][:1]:
                    if 0 < wish - heights[view] <= room - sum(heights.values()):
                        heights[view] = wish
        return list(heights.values())
