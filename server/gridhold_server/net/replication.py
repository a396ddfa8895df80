"""From one tick's events to one frame per client. gridhold_shared.events describes the frame.

Each chunk's events are encoded once. Clients whose players stand in the same chunk have the same view, so its bytes
are joined once too, and those of them with no private events are sent the very same object. In a tick
in which a brain or script speaks, all that is done once for each language that is read in the zone.
"""

import struct
from collections.abc import Sequence
from itertools import chain
from typing import Any

import msgpack

from gridhold_server.net.link import Link, framed, pack
from gridhold_server.net.scene import scene_of
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.bodies import Chunk
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared import events as op
from gridhold_shared.codec import encode
from gridhold_shared.language import Text
from gridhold_shared.messages import Belongings
from gridhold_shared.translation import Language

Run = tuple[int, bytes]  # so many msgpack values, without an array's header

_NOTHING: Run = 0, b""
_ARRAY_16, _ARRAY_32 = struct.Struct("!BH").pack, struct.Struct("!BI").pack


class Viewer:
    __slots__ = ("actor", "centre", "link")

    def __init__(self, link: Link, actor: Actor) -> None:
        self.link, self.actor = link, actor
        self.centre: Chunk | None = None  # of the view that the client has


class BelongingsTeller:
    """Packs, for one connection, the keys that have changed since it was last told."""

    __slots__ = ("_language", "_link", "_told")

    def __init__(self, link: Link) -> None:
        self._link, self._language = link, link.language
        self._told: Belongings | None = None

    def news(self, belongings: Belongings) -> bytes:
        """Empty if there is none."""
        told, self._told = self._told, belongings
        now, before = vars(belongings), vars(told) if told else None
        changed = {key for key, value in now.items() if before is None or value != before[key]} - {"changed_stats"}
        if self._language is not (language := self._link.language):
            self._language = language
            changed |= {key for key in ("class_title", "goals") if getattr(belongings, key)}
        if told and "stats" in changed and told.stats.keys() == belongings.stats.keys():
            stats = {name: value for name, value in belongings.stats.items() if value != told.stats[name]}
            belongings = belongings.model_copy(update={"changed_stats": stats})
            changed ^= {"stats", "changed_stats"}
        return framed(encode(belongings, {"type", *changed}, language)) if changed else b""


class Replicator:
    def __init__(self, zone: Zone) -> None:
        self._zone = zone
        self._pack = msgpack.Packer().pack
        self.viewers: dict[int, Viewer] = {}  # by character

    def attach(self, link: Link, player: PlayerState) -> None:
        """Sends the scene now, and all that the player sees with the next frame."""
        scene = scene_of(self._zone.world, self._zone.id, link.language.tag)
        link.write(pack(scene.model_copy(update={"you": player.actor.id})))
        self.viewers[player.character] = Viewer(link, player.actor)

    def detach(self, character: int) -> None:
        self.viewers.pop(character, None)

    def encode(self, outcome: Outcome) -> list[tuple[Link, bytes]]:
        """The frames of this tick. A client for whom nothing has changed gets none."""
        if not outcome.has_bubbles:
            return self._frames(outcome, self.viewers, None)
        readers: dict[Language, dict[int, Viewer]] = {}
        for character, viewer in self.viewers.items():
            readers.setdefault(viewer.link.language, {})[character] = viewer
        return [frame for language, viewers in readers.items() for frame in self._frames(outcome, viewers, language)]

    def _frames(
        self, outcome: Outcome, viewers: dict[int, Viewer], language: Language | None
    ) -> list[tuple[Link, bytes]]:
        views, tick = self._views(outcome, viewers, language), self._pack(self._zone.tick)
        shared: dict[Chunk | None, bytes] = {}
        snapshots: dict[Chunk, Run] = {}
        private_events, frames = outcome.private_events, []
        for character, viewer in viewers.items():
            centre = viewer.centre
            if viewer.actor.chunk is not centre:
                frames.append(
                    (viewer.link, self._move_view(viewer, tick, private_events.get(character, ()), views, snapshots))
                )
            elif character in private_events:
                private, view = self._run(private_events[character]), views.get(centre, _NOTHING)
                frames.append((viewer.link, _frame(private[0] + view[0], tick + private[1] + view[1])))
            elif centre in shared:
                frames.append((viewer.link, shared[centre]))
            elif centre in views:
                shared[centre] = _frame(views[centre][0], tick + views[centre][1])
                frames.append((viewer.link, shared[centre]))
        return frames

    def _views(
        self, outcome: Outcome, viewers: dict[int, Viewer], language: Language | None
    ) -> dict[Chunk | None, Run]:
        """What happened in each view that somebody has, by its centre."""
        parts: dict[Chunk | None, list[bytes]] = {viewer.centre: [] for viewer in viewers.values()}
        counts = dict.fromkeys(parts, 0)
        for chunk, events in outcome.events.items():
            if language:
                events = [language(it) if type(it) is Text else it for it in events]
            count, data = self._run(events)
            for centre in chunk.around:
                if centre in parts:
                    parts[centre].append(data)
                    counts[centre] += count
        for chunk, origin, entrance in outcome.arrivals:
            count, data = self._run(entrance)
            for centre in chunk.around:
                if centre in parts and centre not in origin.around:
                    parts[centre].append(data)
                    counts[centre] += count
        return {centre: (counts[centre], b"".join(data)) for centre, data in parts.items() if data}

    def _move_view(
        self,
        viewer: Viewer,
        tick: bytes,
        private: Sequence[int],
        views: dict[Chunk | None, Run],
        snapshots: dict[Chunk, Run],
    ) -> bytes:
        old, new = viewer.centre, viewer.actor.chunk
        viewer.centre = new
        runs = [self._run([*private, op.VIEW, new.x, new.y]), views.get(old, _NOTHING)]
        for chunk in new.around:
            if old is None or chunk not in old.around:
                if chunk not in snapshots:
                    snapshots[chunk] = self._run(
                        [*chain.from_iterable([it.entrance() for it in chunk.bodies.values()])]
                    )
                runs.append(snapshots[chunk])
        return _frame(sum(count for count, _ in runs), tick + b"".join(data for _, data in runs))

    def _run(self, values: Sequence[Any]) -> Run:
        count = len(values)
        return count, self._pack(values)[1 if count < 16 else 3 if count < 65536 else 5 :]


def without_bubbles(frame: bytes, speakers: frozenset[int]) -> bytes:
    values = msgpack.unpackb(frame[2 if frame[1] < 126 else 4 if frame[1] == 126 else 10 :])
    kept = values[:1]
    for code, fields in op.read_events(values, 1):
        if code != op.SAY or fields[0] not in speakers:
            kept += op.event(code, *fields)
    return framed(msgpack.packb(kept))


def _frame(event_values: int, data: bytes) -> bytes:
    count = event_values + 1  # the tick
    header = (
        bytes((0x90 | count,)) if count < 16 else _ARRAY_16(0xDC, count) if count < 65536 else _ARRAY_32(0xDD, count)
    )
    return framed(header + data)
