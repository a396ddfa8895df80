"""Words across the middle of the window: a zone's title, notices, death, and the state of the connection."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Final

from pygame import Rect

from gridhold_client.window.panels.chat import TONE_COLOURS
from gridhold_client.window.ui import font
from gridhold_client.window.ui.canvas import BUTTON_HEIGHT, Action, Canvas, Hotspot
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import BRASS, DIM, GOLD, GREEN, INK, PAPER, RED, SALMON
from gridhold_client.window.ui.reading import translated
from gridhold_shared.language import Text
from gridhold_shared.messages import Notice, Scene

TITLE_MS: Final = 3200
NOTICE_MS: Final = 4000  # at least
READING_MS: Final = 50  # for each character
TITLE_HEIGHT: Final = 44


class Banners:
    def __init__(self) -> None:
        self._notices: deque[tuple[Notice, float]] = deque(maxlen=3)
        self._scene: Scene | None = None
        self._entered_ms = 0.0

    def drop_outdated_by(self, notice: Notice) -> None:
        for entry in [*self._notices]:
            if notice.topic and entry[0].topic == notice.topic and entry[0].tone != notice.tone:
                self._notices.remove(entry)

    def add(self, notice: Notice, now_ms: float) -> None:
        if self._notices and self._notices[-1][0] == notice:
            self._notices.pop()
        self._notices.append((notice, now_ms))

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        if not self._scene or scene.zone_id != self._scene.zone_id:  # a reload sends the scene again
            self._scene, self._entered_ms = scene, canvas.now_ms
        age_ms, room = canvas.now_ms - self._entered_ms, _room(canvas)
        canvas.fill(canvas.area, INK, 1 - age_ms / 350)
        shown: list[tuple[Notice, tuple[str, ...], float]] = []
        spare = room.height
        for notice, at_ms in reversed(self._notices):  # if there is not room for all, the rest are in the chat log
            lasts_ms = max(NOTICE_MS * (2 if notice.tone == "announcement" else 1), READING_MS * len(notice.text))
            opacity, most_lines = min((at_ms + lasts_ms - canvas.now_ms) / 500, 1), (spare - 4) // LINE
            if opacity > 0 and most_lines > 0:
                lines = font.wrap_within(translated(notice.text), room.width - 14, most_lines, canvas.scale)
                shown.insert(0, (notice, lines, opacity))
                spare -= len(lines) * LINE + 6
        y = room.top
        if age_ms < TITLE_MS and spare >= TITLE_HEIGHT:
            _draw_title(canvas, scene, room, y, min(age_ms / 400, (TITLE_MS - age_ms) / 600, 1))
            y += TITLE_HEIGHT
        for notice, lines, opacity in shown:
            y = _draw_notice(canvas, notice, lines, (room.centerx, y), opacity)


def _room(canvas: Canvas) -> Rect:
    """The column down the middle, less what the open panels take."""
    room = Rect(0, 40, min(274, canvas.area.width - 284), canvas.area.height - 100)
    room.centerx = middle = canvas.area.centerx
    for panel in canvas.panels:
        if panel.left < middle < panel.right:
            room.height = min(room.height, panel.top - 2 - room.top)
    for panel in canvas.panels:
        if panel.colliderect(room):
            left, right = (panel.right + 2, room.right) if panel.centerx < middle else (room.left, panel.left - 2)
            room.left, room.width = left, right - left
    return room


def _draw_title(canvas: Canvas, scene: Scene, room: Rect, y: int, opacity: float) -> None:
    middle, size = room.centerx, 2 if 2 * canvas.width(scene.title) <= room.width else 1
    top = y + (2 - size) * LINE
    canvas.text(scene.title, middle, top, PAPER, "centre", outline=True, size=size, opacity=opacity, limit=room.width)
    half = min(canvas.width(scene.title) * size // 2 + 12, room.width // 2)
    canvas.fill(Rect(middle - half, y + 23, 2 * half, 1), GOLD, opacity)
    canvas.fill(Rect(middle - half, y + 24, 2 * half, 1), INK, opacity)
    rule = Text("Safe zone") if scene.safe else Text("Players can hurt each other here") if scene.pvp else ""
    canvas.text(rule, middle, y + 27, GREEN if scene.safe else SALMON, "centre", outline=True, opacity=opacity)


def _draw_notice(canvas: Canvas, notice: Notice, lines: Sequence[str], top: tuple[int, int], opacity: float) -> int:
    area = Rect(0, 0, max(map(canvas.width, lines)) + 14, len(lines) * LINE + 4)
    area.midtop = top
    canvas.fill(area, INK, 0.75 * opacity)
    colour = PAPER if notice.tone == "info" else TONE_COLOURS[notice.tone]
    for row, line in enumerate(lines):
        canvas.text(line, area.centerx, area.y + 2 + row * LINE, colour, "centre", opacity=opacity)
    return area.bottom + 2


def draw_death(canvas: Canvas, dead_for_ms: float) -> None:
    opacity = min(dead_for_ms / 700, 1)
    canvas.fill(canvas.area, (40, 6, 18), 0.6 * opacity)
    x, y = canvas.area.centerx, canvas.area.centery - 70
    canvas.text(Text("You have fallen"), x, y, RED, "centre", outline=True, size=3, opacity=opacity)
    canvas.text(Text("You will rise again in a moment."), x, y + 36, PAPER, "centre", outline=True, opacity=opacity)


def draw_message_box(
    canvas: Canvas, title: str, text: str, buttons: Mapping[str, Action] = {}, progress: float | None = None
) -> None:
    """It dims everything behind it, and keeps clicks from it."""
    canvas.fill(canvas.area, INK, 0.55)
    canvas.hotspots.append(Hotspot(canvas.area))
    height = 28 + len(canvas.wrap(text, 244)) * LINE + (20 if buttons else 0) + (0 if progress is None else 14)
    area = Rect(0, 0, 260, height)
    area.center = canvas.area.center
    canvas.panel(area, title)
    y = canvas.paragraph(text, area.x + 7, area.y + 22, 244, PAPER if buttons else DIM)
    if progress is not None:
        canvas.bar(Rect(area.x + 7, y + 1, area.width - 14, 11), progress, BRASS, f"{progress:.0%}")
    for place, (label, action) in enumerate(reversed(list(buttons.items())), 1):
        button = Rect(area.right - 4 - 76 * place, area.bottom - 7 - BUTTON_HEIGHT, 73, BUTTON_HEIGHT)
        canvas.button(button, label, action, lit=place == len(buttons))
