"""One line of typing, with an input method's composition shown in place."""

import unicodedata
from bisect import bisect_left
from dataclasses import dataclass

import pygame
from pygame import Event, Rect

from gridhold_client.window.ui import font
from gridhold_client.window.ui.canvas import Canvas
from gridhold_client.window.ui.palette import EDGE, GOLD, PAPER, RAISED, WELL
from gridhold_shared.text import JOINERS, is_visible


def set_typing(on: bool) -> None:
    """While it is off, an input method leaves the keys alone, so W is a step and not the start of a syllable."""
    if on:
        pygame.key.start_text_input()
        pygame.key.set_repeat(400, 30)
    else:
        pygame.key.stop_text_input()
        pygame.key.set_repeat()


class InputMethod:
    """Ends a composition in the field that shows it, before a click or a key can take the focus elsewhere.

    Left alone, one input method would drop the syllable, and another would type it into the next field.
    """

    def __init__(self) -> None:
        self._composing = ""
        self._ended = ""  # which the input method may yet send by itself

    def translate(self, event: Event) -> list[Event]:
        """The events to handle in place of that one."""
        if event.type in (pygame.TEXTINPUT, pygame.TEXTEDITING):
            if self._ended and event.text in (self._ended, ""):
                self._ended = self._ended if event.type == pygame.TEXTEDITING else ""
                return []
            self._composing, self._ended = event.text if event.type == pygame.TEXTEDITING else "", ""
        elif self._composing and _moves_focus(event):
            self._composing, self._ended = "", self._composing
            pygame.key.stop_text_input()  # so that it starts afresh
            pygame.key.start_text_input()
            return [Event(pygame.TEXTINPUT, text=self._ended), event]
        elif event.type == pygame.KEYDOWN:
            self._ended = ""
        return [event]


def _moves_focus(event: Event) -> bool:
    is_tab = event.type == pygame.KEYDOWN and event.key == pygame.K_TAB
    return is_tab or event.type in (pygame.MOUSEBUTTONDOWN, pygame.WINDOWFOCUSLOST)


@dataclass
class TextField:
    max_length: int
    hint: str = ""
    secret: bool = False
    text: str = ""
    composing: str = ""  # the syllable that an input method is still building

    def __post_init__(self) -> None:
        self.set(self.text)

    def set(self, text: str) -> None:
        self.text, self.composing = text[: self.max_length], ""
        self._caret = len(self.text)

    def handle(self, event: Event) -> bool:
        """Whether the event was used up."""
        if event.type == pygame.TEXTINPUT:
            self.composing = ""
            self._insert(event.text)
        elif event.type == pygame.TEXTEDITING:
            self.composing = event.text
        elif event.type == pygame.KEYDOWN:
            # During a composition, Enter, Escape and Backspace are the input method's.
            return bool(self.composing) or self._edit(event)
        else:
            return False
        return True

    def _edit(self, event: Event) -> bool:
        text, caret = self.text, self._caret
        moves = {pygame.K_LEFT: caret - 1, pygame.K_RIGHT: caret + 1, pygame.K_HOME: 0, pygame.K_END: len(text)}
        if event.key in moves:
            self._caret = min(max(moves[event.key], 0), len(text))
        elif event.key == pygame.K_BACKSPACE:
            self._caret = max(caret - 1, 0)
            self.text = text[: self._caret] + text[caret:]
        elif event.key == pygame.K_DELETE:
            self.text = text[:caret] + text[caret + 1 :]
        elif event.key == pygame.K_v and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            self._insert(pygame.scrap.get_text())
        else:
            return False
        return True

    def _insert(self, typed: str) -> None:
        before, after = self.text[: self._caret], self.text[self._caret :]
        if self.secret:  # any other rule would lock out the passwords that were set through this one
            before += "".join(filter(str.isprintable, typed))
        else:
            spaced = (" " if char.isspace() else char for char in typed.replace("\r\n", "\n"))
            kept = "".join(char for char in spaced if is_visible(char) or char in JOINERS)
            before = unicodedata.normalize("NFC", before + kept[: 4 * self.max_length])
        before = before[: self.max_length - len(after)]
        self.text, self._caret = before + after, len(before)

    def draw(self, canvas: Canvas, area: Rect, focused: bool) -> None:
        canvas.box(area, WELL, GOLD if focused else RAISED)
        x, y, room = area.x + 4, area.centery - 4, area.width - 10
        shown = self.text[: self._caret] + self.composing + self.text[self._caret :]
        if self.secret:
            shown = "•" * len(shown)
        before = shown[: self._caret + len(self.composing)]
        if canvas.width(before) > room:
            hidden = bisect_left(range(len(before)), True, key=lambda at: canvas.width(before[at:]) <= room)
            shown, before = shown[hidden:], before[hidden:]
        canvas.text(shown[: font.fitting(shown, room, canvas.scale)] or self.hint, x, y, PAPER if shown else EDGE)
        if not focused:
            return
        caret_x = x + canvas.width(before)
        if self.composing:
            underlined = canvas.width(self.composing)
            canvas.fill(Rect(caret_x - underlined + 1, y + 9, underlined, 1), GOLD)
        elif canvas.now_ms % 1000 < 600:
            canvas.fill(Rect(caret_x + 1, y, 1, 9), GOLD)
        pygame.key.set_text_input_rect(canvas.to_screen(Rect(caret_x, area.y, 1, area.height)))
