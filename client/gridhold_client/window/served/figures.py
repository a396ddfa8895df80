"""Parts that are only read: a table, and a progress bar."""

from itertools import zip_longest
from typing import Final

from pygame import Rect

from gridhold_client.window.served.part import DOWN, PAGE, PartView, Presser, Setting
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import BRASS, DIM, GOLD, PANEL, PAPER, WELL, mix
from gridhold_client.window.ui.scroller import Scroller
from gridhold_shared.language import Text
from gridhold_shared.panels import Bar, Table

ROW: Final = LINE + 1
MAX_LINES: Final = 12
PADDING: Final = 5  # on each side of a cell
STRIPES: Final = WELL, mix(WELL, PANEL, 0.55)


class TableView(PartView[Table]):
    """A cell that is too wide for its column runs on in further lines, and it scrolls by those."""

    def __init__(self, press: Presser) -> None:
        super().__init__(press)
        self._table = Table(rows=[])
        self._scroller = Scroller()
        self._laid_out_for: object = None
        self._widths: list[int] = []
        self._lines: list[tuple[int, tuple[str, ...]]] = []  # the row, and a piece of each of its cells
        self._visible = 1

    def update(self, part: Table) -> None:
        if part != self._table:
            self._table, self._laid_out_for = part, None

    def heights(self, setting: Setting) -> list[int]:
        self._lay_out(setting)
        lines = min(max(len(self._lines), 1), MAX_LINES)
        return [(count + bool(self._table.columns)) * ROW for count in range(min(lines, 3), lines + 1)]

    def shortcut(self, scancode: int) -> bool:
        return self._scroll(PAGE.get(scancode, 0) * max(self._visible - 1, 1))

    def spare_key(self, scancode: int) -> bool:
        return self._scroll(DOWN.get(scancode, 0))

    def _scroll(self, lines: int) -> bool:
        before = self._scroller.first
        self._scroller.first = max(min(before + lines, len(self._lines) - self._visible), 0)
        return bool(lines) and self._scroller.first != before

    def _is_numeric(self, column: int) -> bool:
        return any(self._table.numeric[column : column + 1])

    def _lay_out(self, setting: Setting) -> None:
        canvas, table = setting.canvas, self._table
        if self._laid_out_for == (wanted := (setting.width, canvas.scale)):
            return
        columns = zip_longest(table.columns, *table.rows, fillvalue="")
        widths = [max(map(canvas.width, column)) + 2 * PADDING + 1 for column in columns]
        left = setting.width
        for done, at in enumerate(sorted(range(len(widths)), key=widths.__getitem__)):  # the widest give way
            widths[at] = min(widths[at], left // (len(widths) - done))
            left -= widths[at]
        if widths:
            widths[max(range(len(widths)), key=lambda at: (not self._is_numeric(at), widths[at]))] += left
        self._laid_out_for, self._widths, self._lines = wanted, widths, []
        for number, row in enumerate(table.rows):
            cells = (canvas.wrap(cell, max(width - 2 * PADDING, 8)) for cell, width in zip(row, widths, strict=False))
            self._lines += [(number, pieces) for pieces in zip_longest(*cells, fillvalue="")]

    def draw(self, setting: Setting, area: Rect, focused: bool) -> None:
        canvas, body = setting.canvas, area.copy()
        if self._table.columns:
            self._draw_line(setting, area, tuple(self._table.columns), heading=True)
            body.y, body.height = body.y + ROW, body.height - ROW
        canvas.fill(body, WELL)
        self._visible = max(body.height // ROW, 1)
        for at, index in enumerate(self._scroller.rows(canvas, body, len(self._lines), self._visible)):
            line, (row, pieces) = Rect(body.x, body.y + at * ROW, body.width, ROW), self._lines[index]
            canvas.fill(line, STRIPES[row % 2])
            self._draw_line(setting, line, pieces)
        if not self._lines:
            canvas.text(Text("Nothing yet"), body.centerx, body.y + 1, DIM, "centre")

    def _draw_line(self, setting: Setting, line: Rect, pieces: tuple[str, ...], *, heading: bool = False) -> None:
        x, y, colour = line.x, line.y + 1, GOLD if heading else PAPER
        for at, (text, width) in enumerate(zip(pieces, self._widths, strict=False)):
            limit = max(width - 2 * PADDING, 8)
            if self._is_numeric(at):
                setting.canvas.text(text, x + width - PADDING, y, colour, "right", limit=limit)
            else:
                setting.canvas.text(text, x + PADDING, y, colour, limit=limit)
            x += width


class BarView(PartView[Bar]):
    def update(self, part: Bar) -> None:
        self._bar = part

    def heights(self, setting: Setting) -> list[int]:
        return [LINE + 2]

    def draw(self, setting: Setting, area: Rect, focused: bool) -> None:
        canvas, bar = setting.canvas, self._bar
        indent = setting.label_width if bar.text else 0
        canvas.text(bar.text, area.x, area.centery - 4, DIM, limit=max(indent - 4, 0))
        canvas.bar(Rect(area.x + indent, area.y, area.width - indent, area.height), bar.share, BRASS, bar.figure)
