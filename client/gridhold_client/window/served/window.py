"""The frame around a panel's parts: where it lies, how they share its height, and which of them has the keys."""

from typing import Any, Final

import pygame
from pygame import Rect

from gridhold_client.client import Client
from gridhold_client.window.panels.status import STATUS_AREA
from gridhold_client.window.served.buttons import ButtonsView
from gridhold_client.window.served.grid import GridView
from gridhold_client.window.served.part import ACROSS, CONFIRM_KEYS, DOWN, PAGE, PartView, Setting, draw_price
from gridhold_client.window.served.presses import Presses, continues
from gridhold_client.window.served.text import TextView
from gridhold_client.window.ui.canvas import Canvas
from gridhold_client.window.ui.palette import DIM, GOLD
from gridhold_client.window.world.zone_art import ZoneArt
from gridhold_shared.messages import Belongings
from gridhold_shared.panels import Choice, Panel

VIEWS: Final[dict[str, type[PartView[Any]]]] = {"text": TextView, "grid": GridView, "buttons": ButtonsView}
TOP: Final = 74  # leaves room for two notices
HEADER: Final = 21
MARGIN: Final = 7
GAP: Final = 4
ASIDE_WIDTH: Final = 200  # of an optional panel, which leaves the middle of the smallest window clear
HERO_ROOM: Final = (24, 48)
PANEL_KEYS: Final = (*CONFIRM_KEYS, *ACROSS, *DOWN, *PAGE)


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
        self._engaged = False  # an optional panel has been given the keys
        self._on_the_right = False

    @property
    def is_in_the_way(self) -> bool:
        """Whether it lies in the middle and takes the keys. Play goes on around an optional one."""
        return self.panel is not None and not self.panel.optional

    @property
    def covers_the_right(self) -> bool:
        return self.is_in_the_way or (self.panel is not None and self._on_the_right)

    def close(self) -> None:
        self._presses.press(None)

    def show(self, panel: Panel | None) -> None:
        before, self.panel = self.panel, panel
        if not (before and panel and continues(before, panel)):
            self._views, self._heights, self._keyed = {}, {}, True
            self._engaged = self._on_the_right = False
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
        if self.panel.optional and not (self._engaged and scancode in (*PANEL_KEYS, pygame.KSCAN_TAB)):
            self._engaged = scancode == pygame.KSCAN_TAB  # and any key of play takes them back
            return self._engaged
        if scancode == pygame.KSCAN_ESCAPE:
            self.close()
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
            return scancode in PANEL_KEYS
        return True

    def _press(self, view: PartView[Any], choice: Choice) -> None:
        if view in self._views.values():  # a click meets the last frame, which may have shown another panel
            self._focus = view
            self._presses.press(choice)

    def _focusable(self) -> list[PartView[Any]]:
        return [view for view in self._views.values() if view.focusable]

    def draw(self, canvas: Canvas, art: ZoneArt, owned: Belongings, right: int, hero: tuple[int, int]) -> Rect | None:
        """In the middle, or if optional to one side of the hero; but no farther right than `right`. Returns where."""
        if not self.panel:
            return None
        if self._keyed:
            self._resting_pointer, self._keyed = canvas.pointer_px, False
        views = list(self._views.values())
        aside = self.panel.optional
        width = ASIDE_WIDTH if aside else max((view.width for view in views), default=PartView.width)
        pointing = canvas.pointer_px != self._resting_pointer
        setting = Setting(canvas, art.sprites, width, art.scene, owned, pointing, len(self._focusable()) > 1, not aside)
        bottom = canvas.area.bottom - (40 if canvas.area.width >= 600 else 52)  # in a narrow window, chat goes under it
        top, bottom = (STATUS_AREA.bottom + 3, canvas.area.bottom - 35) if aside else (TOP, bottom)
        frame = HEADER + MARGIN + GAP * (len(views) - 1)
        heights = self._share(setting, views, bottom - top - frame)

        area = Rect(0, 0, width + 2 * MARGIN + 1, frame + sum(heights))
        area.midbottom = canvas.area.centerx, bottom
        if aside:
            area.topleft = self._aside(area.size, top, right, hero)
        area.topleft = max(min(area.x, right - area.width), 0), max(area.y, 0)
        canvas.panel(area, " ", self.close)
        title_end = area.right - 22
        if any(view.priced for view in views):
            title_end = draw_price(canvas, owned.gold, title_end, area.y + 5) - 6
        if aside:
            hint = "Arrows, Enter" if self._engaged else "Click, or Tab"
            canvas.text(hint, title_end, area.y + 5, DIM, "right")
            title_end -= canvas.width(hint) + 4
        canvas.text(self.panel.title, area.x + MARGIN, area.y + 5, GOLD, limit=title_end - area.x - MARGIN)
        y = area.y + HEADER
        for view, height in zip(views, heights, strict=True):
            view.draw(
                setting, Rect(area.x + MARGIN, y, width, height), view is self._focus and (self._engaged or not aside)
            )
            y += height + GAP
        return area

    def _aside(self, size: tuple[int, int], top: int, right: int, hero: tuple[int, int]) -> tuple[int, int]:
        """Near the edge of a map the hero leaves the middle. It changes sides only when they walk under it."""
        places = (4, top), (right - size[0] - 4, top)
        covered = [Rect(place, size).inflate(HERO_ROOM).collidepoint(hero) for place in places]
        if covered[self._on_the_right] and not all(covered):
            self._on_the_right = not self._on_the_right
        return places[self._on_the_right]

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
