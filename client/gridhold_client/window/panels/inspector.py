"""What the selected creature is made of, and is thinking."""

from typing import Final

from pygame import Rect

from gridhold_client.mirror import Mirror
from gridhold_client.window.panels.items import stat_words
from gridhold_client.window.panels.status import STATUS_AREA
from gridhold_client.window.ui.canvas import Action, Canvas, Line
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import BRASS, DIM, GREEN, ICE, PAPER, SALMON, VIOLET
from gridhold_client.window.ui.scroller import Scroller
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.messages import Inspection

WIDTH: Final = 196
LABEL_WIDTH: Final = 28


class InspectorPanel:
    def __init__(self) -> None:
        self._scroller = Scroller()

    def draw(self, canvas: Canvas, mirror: Mirror, inspection: Inspection, on_close: Action) -> None:
        rows = [
            (label if part == 0 else "", line, colour)
            for label, (text, colour) in _describe(mirror, inspection)
            for part, line in enumerate(canvas.wrap(text, WIDTH - 16 - (LABEL_WIDTH if label else 0)))
        ]
        top = STATUS_AREA.bottom + 3
        visible = min(len(rows), max((canvas.area.height - top - 66) // LINE, 1))
        area = Rect(4, top, WIDTH, visible * LINE + 27)
        canvas.panel(area, f"{inspection.kind} #{inspection.id}", on_close)
        body = Rect(area.x + 7, area.y + 21, WIDTH - 14, visible * LINE)
        for row, index in enumerate(self._scroller.rows(canvas, body, len(rows), visible)):
            label, line, colour = rows[index]
            canvas.text(label, body.x, body.y + row * LINE, DIM)
            canvas.text(line, body.x + (0 if colour == BRASS else LABEL_WIDTH), body.y + row * LINE, colour)


def _describe(mirror: Mirror, inspection: Inspection) -> list[tuple[str, Line]]:
    """Headings have no label."""
    rows: list[tuple[str, Line]] = [("side", (inspection.side, PAPER))] if inspection.side else []
    if monster := mirror.things.get(inspection.id):
        rows.append(("hp", (f"{monster.hp} / {monster.max_hp} at {monster.x}, {monster.y}", PAPER)))
    if inspection.brain:
        rows += [
            ("brain", (inspection.brain, PAPER)),
            ("at", (inspection.waiting_at, ICE)),
            (" ", (inspection.waiting_on, GREEN)),
        ]
    if inspection.stats and (scene := mirror.scene):
        stats = (f"{name}\xa0{stat_words(scene, name, value)[1]}" for name, value in inspection.stats.items())
        rows.append(("stats", (", ".join(stats), PAPER)))
    sections: dict[str, list[tuple[str, Line]]] = {
        "Effects": [
            (_span(ticks), (f"{name} ×{stacks}" if stacks > 1 else name, VIOLET))
            for name, ticks, stacks in inspection.effects
        ],
        "Threat": [(str(threat), (name, SALMON)) for name, threat in inspection.threat],
        "Memory": [(" ", (f"{key} = {value}", PAPER)) for key, value in inspection.memory.items()],
        "Decisions, newest first": [
            (_span(mirror.tick - tick), (reason, PAPER)) for tick, reason in reversed(inspection.decisions)
        ],
    }
    for heading, section in sections.items():
        if section:
            rows += [("", (heading, BRASS)), *section]
    return rows


def _span(ticks: int) -> str:
    seconds = max(ticks, 0) / TICKS_PER_SECOND
    return f"{seconds:.1f}s" if seconds < 10 else f"{seconds:.0f}s" if seconds < 120 else f"{seconds // 60:.0f}m"
