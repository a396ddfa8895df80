"""The panel along the bottom: the track to seek on, and the buttons."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Final

import pygame
from pygame import Rect

from gridhold_client.window.replay.highlights import Death, Highlights
from gridhold_client.window.replay.transport import Transport
from gridhold_client.window.ui.canvas import BUTTON_HEIGHT, Action, Canvas, Hotspot
from gridhold_client.window.ui.palette import BRASS, DIM, EDGE, GOLD, INK, ORANGE, PAPER, RAISED, RED, SALMON, WELL, mix
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.language import Text

HEIGHT: Final = 42
BUTTON_WIDTH: Final = 17
_BAR: Final = "##"
_LEFT: Final = ("   #", "  ##", " ###", "####", " ###", "  ##", "   #")
_RIGHT: Final = tuple(row[::-1] for row in _LEFT)
ICONS: Final[dict[str, tuple[str, ...]]] = {
    Text("To the start"): tuple(f"#{row}{row}" for row in _LEFT),
    Text("One tick back"): tuple(f"{row} {_BAR}" for row in _LEFT),
    Text("Play"): ("##    ", "####  ", "##### ", "######", "##### ", "####  ", "##    "),
    Text("Pause"): (f"{_BAR}  {_BAR}",) * 7,
    Text("One tick on"): tuple(f"{_BAR} {row}" for row in _RIGHT),
    Text("Slower"): ("     ",) * 3 + ("#####",) + ("     ",) * 3,
    Text("Faster"): ("     ", "  #  ", "  #  ", "#####", "  #  ", "  #  ", "     "),
}


class Timeline:
    def __init__(self, transport: Transport, highlights: Highlights, show_death: Callable[[Death], None]) -> None:
        self.dragging = False
        self.track = Rect(0, 0, 1, 1)
        self._transport, self._highlights, self._show_death = transport, highlights, show_death

    def drag(self, canvas: Canvas) -> None:
        self.dragging = True
        self._transport.seek(self._tick_under_pointer(canvas))

    def draw(self, canvas: Canvas, menu: Mapping[str, tuple[Action, bool]]) -> None:
        """`menu` has each further button's action, and whether it is lit."""
        area = Rect(4, canvas.area.bottom - 3 - HEIGHT, canvas.area.width - 8, HEIGHT)
        canvas.panel(area)
        self.track = Rect(area.x + 7, area.y + 7, area.width - 14, 11)
        self._draw_track(canvas)
        top, right = area.bottom - 5 - BUTTON_HEIGHT, area.right - 6
        for label, (action, lit) in menu.items():
            width = canvas.width(label) + 11
            canvas.button(Rect(right - width, top, width, BUTTON_HEIGHT), label, action, lit=lit)
            right -= width + 1
        self._draw_controls(canvas, area.x + 6, top, right)

    def _draw_controls(self, canvas: Canvas, left: int, top: int, right: int) -> None:
        transport, recording = self._transport, self._transport.recording
        buttons: dict[str, Action] = {
            Text("To the start"): partial(transport.seek, 0),
            Text("One tick back"): partial(transport.step, -1),
            Text("Play") if transport.paused else Text("Pause"): transport.toggle,
            Text("One tick on"): partial(transport.step, 1),
            Text("Slower"): partial(transport.change_speed, -1),
            Text("Faster"): partial(transport.change_speed, 1),
        }
        for label, action in buttons.items():
            if label == Text("Faster"):
                speed = f"{transport.speed:g}×" if transport.speed >= 1 else f"1/{1 / transport.speed:g}×"
                canvas.text(speed, left + 14, top + 3, PAPER if transport.speed == 1 else GOLD, "centre")
            left += 6 if label == "Slower" else 28 if label == "Faster" else 0
            _icon_button(canvas, Rect(left, top, BUTTON_WIDTH, BUTTON_HEIGHT), label, action)
            left += BUTTON_WIDTH + 1
        canvas.text(recording.clock(transport.position), left + 6, top + 3)
        rest = Text("of {end} · tick {n}", end=recording.clock(transport.last_tick)[:-3], n=int(transport.position))
        canvas.text(rest, left + 44, top + 3, DIM, limit=right - left - 48)

    def _draw_track(self, canvas: Canvas) -> None:
        track, transport, recording = self.track, self._transport, self._transport.recording
        canvas.hotspots.append(Hotspot(track.inflate(8, 6), "timeline", partial(self.drag, canvas)))
        canvas.box(track.inflate(2, 2), WELL)
        now_x = self._x_of(transport.position)
        canvas.fill(Rect(track.topleft, (now_x - track.x, track.height)), RAISED)
        for tick in range(recording.first_tick, recording.last_tick, 60 * TICKS_PER_SECOND)[1:]:
            canvas.fill(Rect(self._x_of(tick), track.y, 1, track.height), EDGE)
        most_hits = max(self._highlights.hits.values(), default=1)
        for second, hits in self._highlights.hits.items():
            left, right = (self._x_of(recording.first_tick + end * TICKS_PER_SECOND) for end in (second, second + 1))
            height = math.ceil((track.height - 3) * math.sqrt(hits / most_hits))
            colour = ORANGE if left < now_x else mix(BRASS, WELL, 0.3)
            canvas.fill(Rect(left, track.bottom - height, max(right - left, 1), height), colour)
        if canvas.hovering(track):
            canvas.fill(Rect(canvas.pointer[0], track.y, 1, track.height), DIM)
            canvas.tooltip(track, (recording.clock(self._tick_under_pointer(canvas)), PAPER))
        for x, death in {self._x_of(death.tick): death for death in reversed(self._highlights.deaths)}.items():
            mark = Rect(x - 2, track.y - 4, 5, 5)
            canvas.box(mark, SALMON if canvas.hovering(mark) else RED)
            canvas.hotspots.append(Hotspot(mark, "death", partial(self._show_death, death)))
            canvas.tooltip(mark, (Text("{name} falls", name=death.name), SALMON), (recording.clock(death.tick), DIM))
        canvas.box(Rect(now_x - 2, track.y - 2, 4, track.height + 4), PAPER)

    def _x_of(self, tick: float) -> int:
        first, last = self._transport.recording.first_tick, self._transport.recording.last_tick
        return self.track.x + round(self.track.width * min((tick - first) / max(last - first, 1), 1))

    def _tick_under_pointer(self, canvas: Canvas) -> int:
        first, last = self._transport.recording.first_tick, self._transport.recording.last_tick
        share = (canvas.pointer_px[0] / canvas.scale - self.track.x) / self.track.width
        return first + round((last - first) * share)


def _icon_button(canvas: Canvas, area: Rect, label: str, action: Action) -> None:
    lit, rows = label == "Play", ICONS[label]
    canvas.button(area, "", action, lit=lit)
    canvas.hotspots[-1].label = label
    canvas.tooltip(area, (label, PAPER))
    picture = pygame.Mask((len(rows[0]), len(rows)))
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            picture.set_at((x, y), mark == "#")
    icon = picture.to_surface(setcolor=INK if lit else PAPER, unsetcolor=(0, 0, 0, 0))
    corner = area.x + (area.width - icon.width) // 2, area.y + 4
    canvas.surface.blit(pygame.transform.scale_by(icon, canvas.scale), canvas.to_screen(Rect(corner, icon.size)))
