"""How a panel's parts share its height. If even their least is too much, they scroll, a part at a time."""

from collections.abc import Iterator
from typing import Any, Final

from pygame import Rect

from gridhold_client.window.served.part import PAGE, PartView, Setting
from gridhold_client.window.ui.canvas import Canvas
from gridhold_client.window.ui.scroller import Scroller

GAP: Final = 4


class Stack:
    def __init__(self) -> None:
        self.to_reveal: PartView[Any] | None = None
        self._heights: dict[PartView[Any], int] = {}
        self._laid_out_for: object = None
        self._scroller = Scroller()
        self._last_first = 0  # the part from which on all the rest fit

    def measure(self, setting: Setting, views: list[PartView[Any]], room: int) -> int:
        """Parts grow in turns while there is room. So that nothing moves under the pointer, none shrinks later."""
        if self._laid_out_for != (layout := (setting.canvas.area.size, setting.canvas.scale, setting.width, views)):
            self._laid_out_for, self._heights = layout, {}
        wishes = {view: view.heights(setting) for view in views}
        heights = self._heights = {view: self._heights.get(view) or wishes[view][0] for view in views}
        for turn in range(max(map(len, wishes.values()), default=0)):
            for view in views:
                for wish in wishes[view][turn:][:1]:
                    if 0 < wish - heights[view] <= room - self._height_of(0, len(views)):
                        heights[view] = wish
        return min(self._height_of(0, len(views)), max([room, *heights.values()]))

    def turn(self, scancode: int) -> bool:
        before = self._scroller.first
        self._scroller.first = min(max(before + PAGE.get(scancode, 0), 0), self._last_first)
        return self._scroller.first != before

    def places(self, canvas: Canvas, area: Rect) -> Iterator[tuple[PartView[Any], Rect]]:
        views = list(self._heights)
        self._last_first = self._first_to_show(len(views), area.height)
        if self.to_reveal in views:
            at, self.to_reveal = views.index(self.to_reveal), None
            self._scroller.first = min(max(self._scroller.first, self._first_to_show(at + 1, area.height)), at)
        y = area.y
        for view in views[self._scroller.rows(canvas, area, len(views), len(views) - self._last_first).start :]:
            if y + self._heights[view] > area.bottom:
                return
            yield view, Rect(area.x, y, area.width, self._heights[view])
            y += self._heights[view] + GAP

    def _first_to_show(self, end: int, room: int) -> int:
        return next(first for first in range(end + 1) if self._height_of(first, end) <= room)

    def _height_of(self, first: int, end: int) -> int:
        return max(sum(height + GAP for height in [*self._heights.values()][first:end]) - GAP, 0)
