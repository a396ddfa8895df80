"""The visible part of a list that may be too long for its panel."""

from functools import partial
from typing import Final

from pygame import Rect

from gridhold_client.window.ui.canvas import Canvas, Hotspot
from gridhold_client.window.ui.palette import BRASS, WELL

MIN_THUMB: Final = 5


class Scroller:
    def __init__(self) -> None:
        self.first = 0

    def scroll(self, rows: int) -> None:
        self.first += rows

    def reveal(self, row: int, visible: int) -> None:
        self.first = min(max(self.first, row - visible + 1), row)

    def rows(self, canvas: Canvas, area: Rect, total: int, visible: int) -> range:
        """The rows to draw. If some are hidden, it draws a scroll bar just to the right of `area`."""
        self.first = max(min(self.first, total - visible), 0)
        if total > visible:
            track = Rect(area.right + 1, area.y, 3, area.height)
            thumb = Rect(track.x, track.y + track.height * self.first // total, 3, -(-track.height * visible // total))
            thumb.height = max(thumb.height, MIN_THUMB)
            thumb.clamp_ip(track)
            canvas.fill(track, WELL)
            canvas.fill(thumb, BRASS)
            page = -visible if canvas.pointer[1] < thumb.centery else visible
            canvas.hotspots.append(Hotspot(track.inflate(2, 0), "scroll", partial(self.scroll, page)))
            canvas.wheel_areas.append((area.union(track), self.scroll))
        return range(self.first, min(self.first + visible, total))
