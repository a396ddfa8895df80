"""A recording at one tick: the whole zone, and the part of it that a client at the camera would have."""

from typing import Any

from gridhold_client.mirror import Mirror, Thing
from gridhold_shared import events as op
from gridhold_shared.events import CHUNK_SIZE, in_view
from gridhold_shared.grid import Cell
from gridhold_shared.recording import Tick
from gridhold_shared.recording_reader import Recording


class Reel:
    """Drawing costs what it does in play, however large the zone, because only `seen` is drawn."""

    def __init__(self, recording: Recording, tick: int) -> None:
        self._recording, scene = recording, recording.header.scene
        self.whole, self.seen = Mirror(), Mirror()
        self.whole.apply(scene)
        self.seen.apply(scene)
        self._passed_on: list[Any] = []
        self._moved: dict[int, Thing] = {}
        self._kind_numbers = {id(kind): number for number, kind in enumerate(scene.kinds)}
        snapshot_tick, entrances = recording.snapshot(tick)
        with recording.checking(snapshot_tick):
            self.whole.apply([snapshot_tick, *entrances])
        self._ticks = recording.ticks(after=snapshot_tick)
        self._next: Tick | None = None
        self.advance(tick)
        self.whole.listeners.append(self._on_event)

    def advance(self, tick: float) -> None:
        """Plays every tick up to that one. Raises Damaged."""
        while self.whole.tick + 1 <= tick:
            coming = self._next = self._next or next(self._ticks, None)
            if not coming or coming.number > tick:
                return
            with self._recording.checking(coming.number):
                self.whole.apply([coming.number, *self._recording.events(coming)])
                self._show(self._passed_on, list(self._moved.values()))
            self._next, self._passed_on, self._moved = None, [], {}

    def look_at(self, cell: Cell) -> None:
        view = cell[0] // CHUNK_SIZE, cell[1] // CHUNK_SIZE
        if view != self.seen.view:
            self._show([op.VIEW, *view], [])
            self._show([], list(self.whole.things.values()))

    def players(self) -> list[Thing]:
        return [thing for thing in self.whole.things.values() if thing.kind.category == "player"]

    def _on_event(self, code: int, thing: Thing | None, fields: list[Any]) -> None:
        if thing and thing.id in self.seen.things:
            self._passed_on += op.event(code, thing.id, *fields)
        elif thing and code <= op.PLACE:
            self._moved[thing.id] = thing

    def _show(self, events: list[Any], candidates: list[Thing]) -> None:
        """Gives `seen` the frame that a server would: those events, then whoever has come into view."""
        view, present = self.seen.view, self.whole.things
        for it in candidates:
            if view and in_view(view, it.x, it.y) and it.id in present:
                kind = self._kind_numbers[id(it.kind)]
                events += (op.ENTER, it.id, kind, it.x, it.y, it.facing, it.state, it.hp, it.pace_ms, it.details)
        self.seen.apply([self.whole.tick, *events])
