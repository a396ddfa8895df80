"""The chat log, and the line being typed."""

from collections import deque
from collections.abc import Callable
from itertools import dropwhile
from typing import Final, NamedTuple

import pygame
from pygame import Event, Rect

from gridhold_client.window.ui.canvas import Canvas
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import DIM, GOLD, GREEN, ICE, INK, ORANGE, PAPER, SALMON, SKY, VIOLET, Colour
from gridhold_client.window.ui.reading import translated
from gridhold_client.window.ui.scroller import Scroller
from gridhold_client.window.ui.text_field import TextField, set_typing
from gridhold_shared.errors import GridholdError
from gridhold_shared.language import Text
from gridhold_shared.messages import ChatLine, Notice
from gridhold_shared.requests import Chat, Command
from gridhold_shared.text import MAX_CHAT_LENGTH, MAX_NAME_LENGTH

TONE_COLOURS: Final = {"info": DIM, "reward": GOLD, "error": SALMON, "announcement": ORANGE}
CHANNEL_COLOURS: Final = {"nearby": PAPER, "world": ICE, "whisper": VIOLET, "party": SKY, "guild": GREEN}
SHOWN_MS: Final = 15_000
WIDTH: Final = 230
MIN_WIDTH: Final = 150  # beside a panel
LINES: Final = 7  # twice as many while typing
INDENT: Final = 6  # of the lines after an entry's first


class Entry(NamedTuple):
    text: str
    colour: Colour
    at_ms: float
    answers: bool = False  # the last command


def parse_chat(typed: str) -> Chat | Command | None:
    typed = typed.strip()
    if not typed.startswith("/"):
        return Chat(text=typed) if typed else None
    word, _, rest = typed[1:].partition(" ")
    rest = rest.strip()
    if word.lower() == "world":
        if not rest:
            raise GridholdError(Text("To speak to everyone, type /world TEXT"))
        return Chat(channel="world", text=rest)
    if word.lower() in ("w", "whisper"):
        name, _, text = rest.partition(" ")
        if not text or len(name) > MAX_NAME_LENGTH:
            raise GridholdError(Text("To whisper, type /w NAME TEXT"))
        return Chat(channel="whisper", to=name, text=text.strip())
    return Command(text=typed[1:].strip() or "help")


class ChatPanel:
    def __init__(self, send: Callable[[Chat | Command], object]) -> None:
        self.typing = False
        self.field = TextField(MAX_CHAT_LENGTH, hint=Text("Say, /world, /w NAME or /help"))
        self.log: deque[Entry] = deque(maxlen=100)
        self._send = send
        self._sent: deque[str] = deque([""], maxlen=30)  # the newest first, after the empty line
        self._recalled = 0
        self._scroller = Scroller()
        self._line_count = 0
        self._following = True

    def add(self, message: ChatLine | Notice, now_ms: float, *, answers: bool = False) -> None:
        if isinstance(message, Notice):
            if message.tone == "error" and self.log and self.log[-1].text == translated(message.text):
                self.log.pop()
            self.log.append(Entry(translated(message.text), TONE_COLOURS[message.tone], now_ms, answers))
            return
        sender = message.sender
        speaker = {
            "nearby": sender,
            "world": Text("[World] {name}", name=sender),
            "whisper": f"{sender} > {message.to}",
        }
        speaker |= {"party": Text("[Party] {name}", name=sender), "guild": Text("[Guild] {name}", name=sender)}
        text = " ".join(message.text.split())  # on a line of its own, a part could pass for another speaker's
        line = f"{translated(speaker[message.channel])}: {text}"
        self.log.append(Entry(line, CHANNEL_COLOURS[message.channel], now_ms))

    def start_typing(self, text: str = "") -> None:
        self.typing, self._recalled = True, 0
        self.field.set(text)
        set_typing(True)

    def stop_typing(self) -> None:
        self.typing, self._following = False, True
        set_typing(False)

    def handle(self, event: Event, now_ms: float) -> None:
        if self.field.handle(event) or event.type != pygame.KEYDOWN:
            return
        if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._submit(now_ms)
        elif event.key == pygame.K_ESCAPE:
            self.stop_typing()
        elif event.key in (pygame.K_UP, pygame.K_DOWN):
            self._recalled = min(max(self._recalled + (1 if event.key == pygame.K_UP else -1), 0), len(self._sent) - 1)
            self.field.set(self._sent[self._recalled])
        elif event.key in (pygame.K_PAGEUP, pygame.K_PAGEDOWN):
            self._scroller.scroll(-6 if event.key == pygame.K_PAGEUP else 6)

    def _submit(self, now_ms: float) -> None:
        try:
            if request := parse_chat(self.field.text):
                self._send(request)
                self._put_answer_away()
                self._sent[0] = self.field.text
                self._sent.appendleft("")
        except GridholdError as error:
            self.add(Notice(tone="error", text=str(error)), now_ms)
        else:
            self.stop_typing()

    def _put_answer_away(self) -> None:
        self.log = deque((entry._replace(answers=False) for entry in self.log), self.log.maxlen)

    def draw(self, canvas: Canvas, top: int, skill_bar: Rect, panel: Rect | None = None) -> None:
        """In the corner beside the skill bar. For a long answer to a command it spreads out over that, up to `top`.

        It keeps beside `panel`, or else under it, except while the player types.
        """
        width, bottom = min(skill_bar.left - 8, WIDTH), canvas.area.bottom - 4
        most = 2 * LINES if self.typing else LINES
        if panel and panel.left - 6 >= MIN_WIDTH:
            width = min(width, panel.left - 6)
        elif panel and not self.typing:
            most = min(most, max((bottom - panel.bottom - 3) // LINE, 1))
        if self.typing:
            self.field.draw(canvas, Rect(4, bottom - 15, width, 15), focused=True)
            bottom -= 17
        entries = [entry for entry in self.log if self.typing or canvas.now_ms - entry.at_ms < SHOWN_MS]
        answer = list(dropwhile(lambda entry: not entry.answers or canvas.now_ms - entry.at_ms >= SHOWN_MS, entries))
        is_long = len(_lines(canvas, [entry for entry in answer if entry.answers], width)) > most
        if spread := is_long and (self.typing or not panel):
            widest = max(canvas.width(line) for entry in answer for line in entry.text.split("\n")) + 8 + INDENT
            width, bottom = max(min(widest, canvas.area.width - 154), width), skill_bar.top - 2
            most = min(len(_lines(canvas, answer, width)), max((bottom - top - 3) // LINE, 2))
        lines = _lines(canvas, answer if spread and not self.typing else entries, width)
        visible = min(len(lines), most)
        if not visible:
            return
        if spread and not self.typing and len(lines) > visible:
            lines[-visible] = (Text("▲ {n} more: press Enter, then Page Up", n=len(lines) - visible + 1), 0, answer[0])
        area = Rect(4, bottom - visible * LINE - 3, width, visible * LINE + 3)
        canvas.fill(
            area,
            INK,
            (0.95 if panel else 0.8) if self.typing else (0.8 if spread else 0.55) * _opacity(canvas, entries[-1]),
        )
        if self._following or self._scroller.first + visible >= self._line_count != len(lines):
            self._scroller.first = len(lines)
        self._following, self._line_count = not self.typing, len(lines)
        rows = self._scroller.rows(canvas, area, len(lines), visible) if self.typing else range(-visible, 0)
        for row, index in enumerate(rows):
            line, indent, entry = lines[index]
            opacity = 1 if self.typing else _opacity(canvas, entry)
            canvas.text(line, area.x + 3 + indent, area.y + 2 + row * LINE, entry.colour, outline=True, opacity=opacity)


def _lines(canvas: Canvas, entries: list[Entry], width: int) -> list[tuple[str, int, Entry]]:
    return [
        (line, INDENT if row else 0, entry)
        for entry in entries
        for row, line in enumerate(canvas.wrap(entry.text, width - 8 - INDENT))
    ]


def _opacity(canvas: Canvas, entry: Entry) -> float:
    return min((entry.at_ms + SHOWN_MS - canvas.now_ms) / 1000, 1)
