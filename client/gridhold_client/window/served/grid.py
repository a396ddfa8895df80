"""Tiles, over the details of the one that is selected or pointed at. A few are large and named, and many are small."""

from typing import Final

from pygame import Rect

from gridhold_client.window.served.choices import ChoicesView
from gridhold_client.window.served.part import Presser, Setting, draw_price, is_short, price_width
from gridhold_client.window.served.text import Passage
from gridhold_client.window.ui import font
from gridhold_client.window.ui.canvas import Canvas
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import BRASS, DIM, EDGE, GOLD, GREEN, INK, PANEL, PAPER, RAISED, WELL, Colour
from gridhold_shared.panels import Choice, Tiles

FEW: Final = 6
MAX_ROWS: Final = 5
MAX_DETAIL_LINES: Final = 7
HEADING: Final = LINE + 7  # of the details, with their margins
TITLE: Final = LINE + 1


class GridView(ChoicesView[Tiles]):
    width = 294

    def __init__(self, press: Presser) -> None:
        super().__init__(press)
        self._details = Details()
        self._shapes: dict[tuple[int, int], _Shape] = {}  # by width and scale

    def update(self, part: Tiles) -> None:
        before, self._part = self._slots, part
        super().update(part)
        if self._slots[: len(before)] != before or not before:
            self._shapes.clear()

    def heights(self, setting: Setting) -> list[int]:
        title = TITLE * bool(self._part.title)
        if not self._slots:
            return [title]
        shape = self._shape(setting)
        (width, height), lines = shape.size, shape.detail_lines
        rows = min(-(-len(self._slots) // max(setting.width // width, 1)), MAX_ROWS)
        least = title + min(rows, 2) * height + HEADING * bool(lines)
        by_line = [least + count * LINE for count in range(min(lines, 1), lines + 1)]
        return by_line + [by_line[-1] + more * height for more in range(1, rows - 1)]

    def shortcut(self, scancode: int) -> bool:
        return self._details.turn(scancode)

    def _shape(self, setting: Setting) -> "_Shape":
        key = setting.width, setting.canvas.scale
        if key not in self._shapes:
            self._shapes[key] = _Shape(setting, list(self._offered.values()), len(self._slots))
        return self._shapes[key]

    def draw(self, setting: Setting, area: Rect, focused: bool) -> None:
        if self._part.title:
            draw_title(setting.canvas, area, self._part, PAPER)
            area = Rect(area.x, area.y + TITLE, area.width, area.height - TITLE)
        if not self._slots:
            return
        canvas, shape = setting.canvas, self._shape(setting)
        width, height = shape.size
        columns = max(area.width // width, 1)
        details_height = HEADING + shape.detail_lines * LINE if shape.detail_lines else 0
        fitting = max((area.height - details_height) // height, 2)
        grid = Rect(area.x, area.y, columns * width, min(-(-len(self._slots) // columns), fitting) * height)
        grid.x += (area.width - grid.width) // 2
        shown = self._offered.get(self._slots[self._cursor])
        pointed = None
        for index, place, choice in self._places(canvas, grid, shape.size):
            hovered = setting.pointing and canvas.hovering(place)
            tile, selected = place.inflate(-2, -2), index == self._cursor
            rim = (GOLD if focused else BRASS) if selected else INK if not choice else DIM if hovered else EDGE
            canvas.box(tile, PANEL if not choice else RAISED if hovered or (selected and focused) else WELL, rim)
            if choice:
                shape.draw(setting, tile, choice)
                if hovered:
                    shown = pointed = choice
        below = Rect(grid.x + 1, grid.bottom + 1, grid.width - 2, area.bottom - grid.bottom - 1)
        if shape.detail_lines:
            self._details.show(setting, below, shown, pointed_in=grid if pointed else None)


class Details(Passage):
    """Of one tile. If they do not fit, and the pointer is on it, they are a tooltip too."""

    def show(self, setting: Setting, area: Rect, choice: Choice | None, pointed_in: Rect | None) -> None:
        canvas, x, y, right = setting.canvas, area.x + 4, area.y + 3, area.right - 4
        canvas.box(area, WELL, WELL)
        if not choice:
            self.set("")
            return
        if choice.price is not None:
            right = draw_price(canvas, choice.price, right, y, short=is_short(choice, setting.gold)) - 6
        if choice.count:
            count = f"×{choice.count:,}"
            canvas.text(count, right, y, DIM, "right")
            right -= canvas.width(count) + 6
        # A title that is too long for its line runs on above the details.
        first, *rest = canvas.wrap(choice.text, right - x)
        canvas.text(first, x, y, GOLD)
        self.set("\n".join(filter(None, (" ".join(rest), setting.details_of(choice)))))
        self.draw(canvas, Rect(x, y + LINE + 1, area.width - 9, area.height - HEADING + 1), PAPER)
        if pointed_in and self.overflows:
            canvas.tooltip(pointed_in, (choice.text, GOLD), (setting.details_of(choice), PAPER))


def draw_title(canvas: Canvas, area: Rect, tiles: Tiles, colour: Colour) -> None:
    right = area.right - 1 if tiles.gold is None else draw_price(canvas, tiles.gold, area.right - 1, area.y) - 4
    x = area.x + 1
    if tiles.ticked:
        for step, drop in enumerate((3, 4, 5, 4, 3, 2, 1, 0)):
            canvas.fill(Rect(x + step, area.y + drop, 1, 2), GREEN)
        x, colour = x + 11, GREEN
    canvas.text(tiles.title, x, area.y, colour, limit=right - x + 1)


class _Shape:
    """How the tiles of one grid look. It is settled once, so that none moves as counts and prices change."""

    def __init__(self, setting: Setting, choices: list[Choice], slots: int) -> None:
        canvas, few = setting.canvas, slots <= FEW
        prices = [choice.price for choice in choices if choice.price is not None]
        pictured = [bool(choice.icon) for choice in choices]
        named = few or not prices or not all(pictured)
        least = max([49 if few else 58 if named else 36, *(price_width(canvas, price) + 7 for price in prices)])
        columns = max(min(setting.width // least, (FEW if prices else max(slots, 3)) if few else slots + FEW), 1)
        width = max(setting.width // columns, 1)
        self._icon = 0 if not any(pictured) else 16 if not few else 32 if prices else 40
        longest = max((canvas.width(choice.text) for choice in choices), default=0)
        self._name_lines = 0 if not named else 2 if longest > width - 6 and (few or not self._icon) else 1
        self.size = width, self._icon + (self._name_lines + bool(prices)) * (LINE - 1) + 10
        lines = (
            len(canvas.wrap(details := setting.details_of(choice), setting.width - 20)) * bool(details)
            + (canvas.width(choice.text) > setting.width - 90)
            for choice in choices
        )
        # Where each tile says all that there is to say, details would only repeat it.
        says_all = named and longest <= width - 6 and not prices and not any(it.count for it in choices)
        self.detail_lines = min(max([int(not says_all), *lines]), MAX_DETAIL_LINES if few else 4)

    def draw(self, setting: Setting, tile: Rect, choice: Choice) -> None:
        canvas, y, limit = setting.canvas, tile.y + 3, tile.width - 4
        if self._icon and choice.icon:
            side = self._icon * 11 // 10  # a tall hat may reach into the margin, rather than shrink its wearer
            picture = setting.sprites.portrait(choice.icon, side, canvas.scale)
            if choice.dimmed:
                picture = picture.copy()
                picture.set_alpha(120)
            canvas.picture(picture, (tile.centerx, y + self._icon // 2))
        y += self._icon + 1
        if self._name_lines:
            lines = font.wrap_within(choice.text, limit, self._name_lines, canvas.scale)
            if canvas.width(next(iter(choice.text.split()), "")) > limit:  # a word is better cut short than in two
                lines = (font.shorten(choice.text, limit, canvas.scale),)
            y += (self._name_lines - len(lines)) * (LINE - 1) // 2
            for row, line in enumerate(lines):
                canvas.text(line, tile.centerx, y + row * (LINE - 1), DIM if choice.dimmed else PAPER, "centre")
        if choice.price is not None:
            right = tile.centerx + price_width(canvas, choice.price) // 2
            draw_price(canvas, choice.price, right, tile.bottom - LINE - 1, short=is_short(choice, setting.gold))
        if choice.count:
            count = str(choice.count) if choice.count < 1000 else "999+"
            canvas.text(count, tile.right - 2, tile.y + 2, PAPER, "right", outline=True)
