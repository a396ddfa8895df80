"""Fields for a line of text and for a whole number. What the player has typed outlasts the panel's updates."""

from abc import abstractmethod
from contextlib import suppress
from functools import partial
from typing import Final, TypeVar

import pygame
from pygame import Event, Rect

from gridhold_client.window.served.part import ACROSS, PartView, Presser, Setting
from gridhold_client.window.ui import text_field
from gridhold_client.window.ui.canvas import BUTTON_HEIGHT, Hotspot
from gridhold_client.window.ui.palette import BRASS, DIM, PAPER, SALMON
from gridhold_shared.language import Text
from gridhold_shared.panels import NumberField, TextField

F = TypeVar("F", TextField, NumberField)

NUMBER_WIDTH: Final = 72
MAX_DIGITS: Final = 16
NO_REAL_BOUND: Final = 999_999_999
# By scancode, so that an input method has no say in them.
NUMBER_KEYS: Final = {
    **{first + at: digit for first in (pygame.KSCAN_1, pygame.KSCAN_KP_1) for at, digit in enumerate("1234567890")},
    **dict.fromkeys((pygame.KSCAN_MINUS, pygame.KSCAN_KP_MINUS), "-"),
}


class FieldView(PartView[F]):
    focusable = True
    part: F

    def __init__(self, press: Presser) -> None:
        super().__init__(press)
        self._line = text_field.TextField(MAX_DIGITS)
        self._agreed: object = None  # the label and the value, as the server last had them
        self._is_wrong = False

    def update(self, part: F) -> None:
        self.part = part
        if self._agreed != (part.label, part.value):
            self._line.max_length = part.most if isinstance(part, TextField) else MAX_DIGITS
            self._set("" if part.value is None else str(part.value))
        self._agreed = part.label, part.value

    def was_sent(self, entered: str | int) -> None:
        """So that the next panel, if it only repeats this, leaves alone what has been typed since."""
        with suppress(ValueError):
            self._agreed = self.part.label, self.part.read(entered)

    @property
    @abstractmethod
    def entered(self) -> str | int: ...

    def check(self) -> bool:
        """Whether the server would take it. If not, it says so until it is changed."""
        try:
            self.part.read(self.entered)
        except ValueError:
            self._is_wrong = True
            return False
        return True

    def heights(self, setting: Setting) -> list[int]:
        return [BUTTON_HEIGHT]

    def _set(self, text: str) -> None:
        self._line.set(text)
        self._is_wrong = False

    def _draw_label(self, setting: Setting, area: Rect, focused: bool) -> Rect:
        """Returns the room beside it."""
        canvas, indent = setting.canvas, setting.label_width
        canvas.hotspots.append(Hotspot(area, self.part.label or "field", partial(self._press, self, None)))
        canvas.text(self.part.label, area.x, area.centery - 4, PAPER if focused else DIM, limit=max(indent - 4, 0))
        if canvas.width(self.part.label) > max(indent - 4, 0):
            canvas.tooltip(Rect(area.topleft, (indent, area.height)), (self.part.label, PAPER))
        return Rect(area.x + indent, area.y, area.width - indent, area.height)


class TextFieldView(FieldView[TextField]):
    @property
    def entered(self) -> str:
        return self._line.text

    def type(self, event: Event) -> bool:
        self._is_wrong = False
        return self._line.handle(event)

    def draw(self, setting: Setting, area: Rect, focused: bool) -> None:
        canvas, room, most = setting.canvas, self._draw_label(setting, area, focused), self.part.most
        room.width -= canvas.width("000/000") + 4
        self._line.draw(canvas, room, focused)
        count = f"{len(self._line.text)}/{most}"
        canvas.text(count, room.right + 4, area.centery - 4, SALMON if self._is_wrong else DIM)


class NumberFieldView(FieldView[NumberField]):
    _replacing = True  # the next digit begins a new number

    @property
    def entered(self) -> str | int:
        text = self._line.text
        return int(text) if text.removeprefix("-").isdigit() else text

    def enter(self, way: int) -> None:
        self._replacing = True

    tab_in = enter

    def check(self) -> bool:
        self._replacing = True
        return super().check()

    def key(self, scancode: int) -> bool:
        text = "" if self._replacing else self._line.text
        if scancode in ACROSS:
            self._step(ACROSS[scancode])
            return True
        if scancode in (pygame.KSCAN_BACKSPACE, pygame.KSCAN_DELETE):
            self._set(text[:-1])
        elif scancode not in NUMBER_KEYS:
            return False
        elif NUMBER_KEYS[scancode] != "-" or (not text and self.part.least < 0):
            self._set(text + NUMBER_KEYS[scancode])
        self._replacing = False
        return True

    def _step(self, by: int) -> None:
        part, entered = self.part, self.entered
        number = entered + by if isinstance(entered, int) else min(by, 0)
        is_cleared = part.if_empty and by < 0 and number < part.least
        self._set("" if is_cleared else str(min(max(number, part.least), part.most)))
        self._replacing = True

    def draw(self, setting: Setting, area: Rect, focused: bool) -> None:
        canvas, part, room = setting.canvas, self.part, self._draw_label(setting, area, focused)
        box, side = Rect(room.topleft, (NUMBER_WIDTH, room.height)), room.height
        self._line.draw(canvas, box, focused)
        if not self._line.text:
            canvas.text(part.if_empty, box.x + 7, area.centery - 4, DIM, limit=box.width - 10)
        if focused and self._replacing and self._line.text:
            canvas.fill(Rect(box.x + 3, box.y + 2, canvas.width(self._line.text) + 2, side - 4), BRASS, 0.45)
        canvas.wheel_areas.append((box, lambda notches: self._step(-notches)))
        for at, (label, by) in enumerate((("-", -1), ("+", 1))):
            canvas.button(Rect(box.right + 2 + at * (side + 1), box.y, side, side), label, partial(self._step, by))
        if part.most < NO_REAL_BOUND or self._is_wrong:
            x, colour = box.right + 2 * side + 8, SALMON if self._is_wrong else DIM
            canvas.text(
                Text("{least:,} to {most:,}", least=part.least, most=part.most),
                x,
                area.centery - 4,
                colour,
                limit=area.right - x,
            )
