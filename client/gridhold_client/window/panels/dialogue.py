"""A conversation or a shop: some text, and choices that may have icons and prices."""

from collections.abc import Callable
from functools import partial
from typing import Final

import pygame
from pygame import Rect

from gridhold_client.window.panels.status import draw_coin
from gridhold_client.window.ui.canvas import Canvas, Hotspot
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import BRASS, DIM, GOLD, PAPER, RAISED, SALMON
from gridhold_client.window.ui.scroller import Scroller
from gridhold_client.window.world.sprites import Sprites
from gridhold_shared.panels import Choice, Dialogue

WIDTH: Final = 280
MAX_TEXT_LINES: Final = 7


class DialoguePanel:
    def __init__(self, choose: Callable[[int | None], object]) -> None:
        self._choose = choose
        self._dialogue: Dialogue | None = None
        self._cursor = 0
        self._visible = 1
        self._text, self._choices = Scroller(), Scroller()

    def press(self, scancode: int) -> bool:
        """Whether the key was one of the dialogue's."""
        count = len(self._dialogue.choices) if self._dialogue else 1
        if scancode in (pygame.KSCAN_UP, pygame.KSCAN_DOWN):
            self._cursor = (self._cursor + (1 if scancode == pygame.KSCAN_DOWN else -1)) % count
            self._choices.reveal(self._cursor, self._visible)
        elif scancode in (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER, pygame.KSCAN_E):
            self._pick(self._cursor)
        elif pygame.KSCAN_1 <= scancode <= pygame.KSCAN_9:
            if scancode - pygame.KSCAN_1 < count:
                self._pick(scancode - pygame.KSCAN_1)
        elif scancode in (pygame.KSCAN_PAGEUP, pygame.KSCAN_PAGEDOWN):
            self._text.scroll((MAX_TEXT_LINES - 1) * (1 if scancode == pygame.KSCAN_PAGEDOWN else -1))
        elif scancode == pygame.KSCAN_ESCAPE:
            self._choose(None)
        else:
            return False
        return True

    def _pick(self, index: int) -> None:
        self._cursor = index
        self._choose(index)

    def draw(self, canvas: Canvas, dialogue: Dialogue, gold: int, sprites: Sprites) -> None:
        if not self._dialogue or dialogue.choices != self._dialogue.choices:  # after a purchase, keep the place
            self._cursor = self._choices.first = 0
        if dialogue != self._dialogue:
            self._dialogue, self._text.first = dialogue, 0
        lines = canvas.wrap(dialogue.text, WIDTH - 18)
        text_height = min(len(lines), MAX_TEXT_LINES) * LINE
        row_height = 18 if any(choice.icon for choice in dialogue.choices) else 13
        room = canvas.area.height - 130 - text_height
        self._visible = min(len(dialogue.choices), max(room // row_height, 1), 9)

        area = Rect(0, 0, WIDTH, 32 + text_height + self._visible * row_height)
        area.midbottom = canvas.area.centerx, canvas.area.bottom - 40
        canvas.panel(area, dialogue.speaker or " ", partial(self._choose, None))
        text = Rect(area.x + 7, area.y + 21, WIDTH - 15, text_height)
        for row, index in enumerate(self._text.rows(canvas, text, len(lines), MAX_TEXT_LINES)):
            canvas.text(lines[index], text.x, text.y + row * LINE)
        choices = Rect(text.x - 1, text.bottom + 4, text.width + 1, self._visible * row_height)
        for row, index in enumerate(self._choices.rows(canvas, choices, len(dialogue.choices), self._visible)):
            place = Rect(choices.x, choices.y + row * row_height, choices.width, row_height)
            self._draw_choice(canvas, place, index, dialogue.choices[index], gold, sprites)

    def _draw_choice(self, canvas: Canvas, area: Rect, index: int, choice: Choice, gold: int, sprites: Sprites) -> None:
        canvas.hotspots.append(Hotspot(area, choice.text, partial(self._pick, index)))
        if index == self._cursor or canvas.hovering(area):
            canvas.box(area, RAISED, BRASS if index == self._cursor else RAISED)
        x, y, right = area.x + 13, area.centery - 4, area.right - 3
        canvas.text(str(index + 1) if index < 9 else "", area.x + 3, y, GOLD)
        if choice.icon:
            canvas.picture(sprites.icon(choice.icon, canvas.scale), (x + 7, area.centery))
            x += 18
        affordable = choice.price is None or choice.price <= gold
        if choice.price is not None:
            draw_coin(canvas, right - 7, y + 1)
            canvas.text(f"{choice.price:,}", right - 9, y, GOLD if affordable else SALMON, "right")
            right -= canvas.width(f"{choice.price:,}") + 14
        canvas.text(choice.text, x, y, PAPER if affordable else DIM, limit=right - x)
        if canvas.width(choice.text) > right - x:
            canvas.tooltip(area, (choice.text, PAPER))
