"""Text that scrolls if it is long."""

from typing import Final

from pygame import Rect

from gridhold_client.window.served.part import PAGE, PartView, Presser, Setting
from gridhold_client.window.ui.canvas import Canvas
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import PAPER, Colour
from gridhold_client.window.ui.scroller import Scroller
from gridhold_shared.panels import Words

MAX_LINES: Final = 7
MAX_SHARED_LINES: Final = 4


class Passage:
    def __init__(self) -> None:
        self.text = ""
        self._scroller = Scroller()
        self._visible = self._hidden = 0

    def set(self, text: str) -> None:
        if text != self.text:
            self.text, self._scroller.first = text, 0

    @property
    def overflows(self) -> bool:
        return self._hidden > 0

    def turn(self, scancode: int) -> bool:
        """Whether that key turned a page."""
        before = self._scroller.first
        wanted = before + PAGE.get(scancode, 0) * max(self._visible - 1, 1)
        self._scroller.first = min(max(wanted, 0), self._hidden)
        return self._scroller.first != before

    def draw(self, canvas: Canvas, area: Rect, colour: Colour = PAPER) -> None:
        lines = canvas.wrap(self.text, area.width - 3)
        self._visible = max(area.height // LINE, 1)
        self._hidden = max(len(lines) - self._visible, 0)
        for row, index in enumerate(self._scroller.rows(canvas, area, len(lines), self._visible)):
            canvas.text(lines[index], area.x, area.y + row * LINE, colour)


class TextView(PartView[Words]):
    def __init__(self, press: Presser) -> None:
        super().__init__(press)
        self._passage = Passage()

    def update(self, part: Words) -> None:
        self._passage.set(part.text)

    def heights(self, setting: Setting) -> list[int]:
        most = MAX_SHARED_LINES if setting.shared else MAX_LINES
        count = min(len(setting.canvas.wrap(self._passage.text, setting.width - 3)), most)
        return [lines * LINE for lines in range(1, count + 1)]

    def draw(self, setting: Setting, area: Rect, focused: bool) -> None:
        self._passage.draw(setting.canvas, area)

    def shortcut(self, scancode: int) -> bool:
        return self._passage.turn(scancode)
