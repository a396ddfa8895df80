"""The panels that say what is being watched, and list the other files."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Final

from pygame import Rect

from gridhold_client.mirror import Thing
from gridhold_client.sides import side_of
from gridhold_client.window.panels.status import STATUS_AREA
from gridhold_client.window.replay.insight import Insight
from gridhold_client.window.ui.canvas import Action, Canvas, Hotspot
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import BRASS, DIM, GOLD, GREEN, INK, PAPER, RAISED, RED, SALMON
from gridhold_client.window.ui.scroller import Scroller
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.language import Text
from gridhold_shared.recording import FILE_NAME
from gridhold_shared.recording_reader import Recording

LISTED_FILES: Final = 12


def draw_caption(canvas: Canvas, recording: Recording, tick: int, subject: Thing | None, insight: Insight) -> None:
    area, header = STATUS_AREA, recording.header
    canvas.panel(area)
    x, width = area.x + 6, area.width - 12
    moment = time.localtime(header.unix_time + (tick - recording.first_tick) // TICKS_PER_SECOND)
    canvas.text(time.strftime("%Y-%m-%d %H:%M:%S", moment), x, area.y + 5, GOLD)
    if not insight.is_possible(tick):
        canvas.text(Text("No gizmos; G says why"), x, area.y + 16, DIM)
    elif insight.on and not insight.gizmos:
        canvas.bar(Rect(x, area.y + 16, width, 11), insight.progress, BRASS, Text("Re-running"))
    else:
        text, colour = (Text("The re-run agrees"), GREEN) if insight.on else (Text("Click a monster"), DIM)
        canvas.text(text, x, area.y + 16, colour)
    canvas.text(
        Text("Following {name}", name=subject.name) if subject else Text("Free camera"), x, area.y + 29, limit=width
    )
    if subject and subject.max_hp:
        health = f"{subject.hp} / {subject.max_hp}"
        canvas.bar(Rect(x, area.y + 41, width, 11), subject.hp / subject.max_hp, RED, health)
    elif not subject:
        canvas.text(Text("Tab finds a player"), x, area.y + 41, DIM)
    versions = f"Gridhold {header.engine.version}, world {header.world_id} {header.content_hash[:12]}"
    side = Text("{name} is on the side {side}.", name=subject.name, side=side_of(subject)) if subject else ""
    canvas.tooltip(area, (side, GOLD), (recording.path.name, PAPER), (versions, DIM))


def draw_note(canvas: Canvas, text: str, bottom: int) -> None:
    lines = canvas.wrap(text, 300)
    area = Rect(0, 0, max(map(canvas.width, lines)) + 14, len(lines) * LINE + 4)
    area.midbottom = canvas.area.centerx, bottom
    canvas.fill(area, INK, 0.8)
    canvas.paragraph(text, area.centerx, area.y + 2, 300, SALMON, "centre")


class FileList:
    def __init__(self, paths: Sequence[Path], choose: Callable[[int], object]) -> None:
        self.open = False
        self._paths, self._choose, self._scroller = paths, choose, Scroller()

    def toggle(self, current: int) -> None:
        self.open = not self.open
        self._scroller.reveal(current, LISTED_FILES)

    def draw(self, canvas: Canvas, current: int, on_close: Action) -> None:
        visible, row_height = min(len(self._paths), LISTED_FILES), LINE + 2
        area = Rect(0, 0, 220, visible * row_height + 27)
        area.center = canvas.area.centerx, canvas.area.centery - 10
        canvas.panel(
            area, Text.plural("{n} recording", "{n} recordings, the newest last", n=len(self._paths)), on_close
        )
        body = Rect(area.x + 6, area.y + 21, area.width - 15, visible * row_height)
        for row, index in enumerate(self._scroller.rows(canvas, body, len(self._paths), visible)):
            line, name = Rect(body.x, body.y + row * row_height, body.width, row_height), self._paths[index].name
            if canvas.hovering(line):
                canvas.fill(line, RAISED)
            colour = GOLD if index == current else PAPER
            canvas.text(_described(name), line.x + 2, line.y + 2, colour, limit=line.width - 4)
            canvas.hotspots.append(Hotspot(line, name, partial(self._choose, index)))


def _described(file_name: str) -> str:
    """Its local time and zone, unless somebody has renamed it."""
    if parts := FILE_NAME.fullmatch(file_name):
        with suppress(ValueError, OverflowError, OSError):
            began = datetime.strptime(f"{parts['time']}Z", "%Y%m%d-%H%M%S%z").astimezone()
            return f"{began:%Y-%m-%d %H:%M:%S} · {parts['zone']}"
    return file_name
