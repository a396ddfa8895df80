"""Numbered answers: a list, or a row of buttons if they are few and share their panel with other things to press."""

from collections.abc import Sequence
from typing import Final

import pygame
from pygame import Rect

from gridhold_client.window.served.choices import ChoicesView
from gridhold_client.window.served.part import Setting, draw_price, is_short
from gridhold_client.window.ui.canvas import BUTTON_HEIGHT
from gridhold_client.window.ui.palette import BRASS, DIM, EDGE, GOLD, INK, PAPER, RAISED
from gridhold_shared.panels import Buttons, Choice

MAX_ROWS: Final = 9
BUTTON_WIDTH: Final = 74  # at least


class ButtonsView(ChoicesView[Buttons]):
    def heights(self, setting: Setting) -> list[int]:
        width, height = self._size(setting)
        rows = min(len(self._slots), MAX_ROWS if width == setting.width else 1)
        return [count * height for count in range(min(rows, 3), rows + 1)]

    def shortcut(self, scancode: int) -> bool:
        if not pygame.KSCAN_1 <= scancode <= pygame.KSCAN_9:
            return False
        for action in self._slots[scancode - pygame.KSCAN_1 :][:1]:
            self._pick(action)
        return True

    def _arrange(self, actions: Sequence[str]) -> list[str]:
        """With a new one among them, they stand as their author wrote them."""
        return super()._arrange(actions) if set(self._slots) >= set(actions) else list(actions)

    def _size(self, setting: Setting) -> tuple[int, int]:
        choices = self._offered.values()
        if any(choice.icon for choice in choices):
            return setting.width, 18
        if setting.shared and not self.priced:
            longest = max((setting.canvas.width(choice.text) for choice in choices), default=0)
            width = max(BUTTON_WIDTH, longest + 22)
            if (
                len(self._slots) in (3, 4) and not setting.numbered
            ):  # closer together, rather than a list, in a narrow panel
                width = min(width, max((setting.width - 1) // len(self._slots), longest + 8))
            if width * len(self._slots) < setting.width:
                return width, BUTTON_HEIGHT
        return setting.width, 13

    def draw(self, setting: Setting, area: Rect, focused: bool) -> None:
        canvas, size = setting.canvas, self._size(setting)
        for index, place, choice in self._places(canvas, area, size):
            selected, hovered = focused and index == self._cursor, choice and canvas.hovering(place)
            if size[0] < setting.width:
                place = Rect(place.topleft, (place.width - 2, place.height))
                canvas.box(place, EDGE if hovered else RAISED, GOLD if selected else INK)
            elif selected or hovered:
                canvas.box(place, RAISED, BRASS if selected else RAISED)
            if choice:
                if index < 9 and setting.numbered:
                    canvas.text(str(index + 1), place.x + 3, place.centery - 4, GOLD)
                _draw_answer(setting, place, choice, centred=size[0] < setting.width and not setting.numbered)


def _draw_answer(setting: Setting, area: Rect, choice: Choice, *, centred: bool) -> None:
    canvas, x, y, right = setting.canvas, area.x + 13, area.centery - 4, area.right - 3
    if choice.icon:
        canvas.picture(setting.sprites.icon(choice.icon, canvas.scale), (x + 7, area.centery))
        x += 18
    if choice.price is not None:
        right = draw_price(canvas, choice.price, right, y, short=is_short(choice, setting.gold)) - 4
    text = f"{choice.text} ×{choice.count:,}" if choice.count else choice.text
    if centred:
        x = area.centerx - canvas.width(text) // 2
    canvas.text(text, x, y, DIM if choice.dimmed else PAPER, limit=right - x)
    if choice.details or choice.item or canvas.width(text) > right - x:
        canvas.tooltip(area, (text, PAPER), (setting.details_of(choice), DIM))
