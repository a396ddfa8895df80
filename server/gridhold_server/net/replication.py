"""From one tick's events to one frame per client. gridhold_shared.events describes the frame.

Each chunk's events are encoded once. Clients whose players stand in the same chunk have the same view, so its bytes
are joined once too, and those of them with no private events are sent the very same object. In a tick
in which a brain or script speaks, all that is done once for each language that is read in the zone.
"""

from collections.abc import Sequence
from functools import lru_cache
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
_ZEROS, _EMPTIES = (0,) * 9, (b"",) * 9  # for the chunks of a view in which nothing happened
_array_header = lru_cache(maxsize=1024)(msgpack.Packer().pack_array_header)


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
        self._told: dict[str, Any] | None = None

    def news(self, belongings: Belongings) -> bytes:
        """Empty if there is none."""
        before, now = self._told, vars(belongings)
        self._told = now
        changed = {key for key, value in now.items() if before is None or value != before[key]} - {"changed_stats"}
        if self._language is not (language := self._link.language):
            self._language = language
            changed |= {key for key in ("class_title", "goals") if getattr(belongings, key)}
        if before and "stats" in changed and before["stats"].keys() == belongings.stats.keys():
            stats = {name: value for name, value in belongings.stats.items() if value != before["stats"][name]}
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
        shared: dict[Chunk | None, bytes] = {}  # empty if nothing happened there
        snapshots: dict[Chunk, Run] = {}
        private_events, frames = outcome.private_events, []
        for character, viewer in viewers.items():
            centre = viewer.centre
            if viewer.actor.chunk is not centre:
                frames.append(
                    (viewer.link, self._move_view(viewer, tick, private_events.get(character, ()), views, snapshots))
                )
            elif character in private_events:
                (own, private), (count, data) = self._run(private_events[character]), views[centre]
                frames.append((viewer.link, _frame(own + count, tick + private + data)))
            else:
                if (frame := shared.get(centre)) is None:
                    count, data = views[centre]
                    frame = shared[centre] = data and _frame(count, tick + data)
                if frame:
                    frames.append((viewer.link, frame))
        return frames

    def _views(
        self, outcome: Outcome, viewers: dict[int, Viewer], language: Language | None
    ) -> dict[Chunk | None, Run]:
        """What happened in each view that somebody has, by its centre."""
        counts: dict[Chunk, int] = {}
        data: dict[Chunk, bytes] = {}
        for chunk, events in outcome.events.items():
            if language:
                events = [language(it) if type(it) is Text else it for it in events]
            counts[chunk], data[chunk] = self._run(events)
        crossings = []
        for chunk, origin, entrance in outcome.arrivals:
            count, packed = self._run(entrance)
            if origin.around:
                crossings.append((chunk, origin, count, packed))
            else:  # it is new to all who see it
                counts[chunk], data[chunk] = counts.get(chunk, 0) + count, data.get(chunk, b"") + packed
        count_in, data_in = counts.get, data.get
        views: dict[Chunk | None, Run] = {
            centre: (sum(map(count_in, centre.around, _ZEROS)), b"".join(map(data_in, centre.around, _EMPTIES)))
            for centre in {viewer.centre for viewer in viewers.values()}
            if centre
        }
        for chunk, origin, count, packed in crossings:
            for centre in chunk.around:
                if centre not in origin.around and (view := views.get(centre)):
                    views[centre] = view[0] + count, view[1] + packed
        return views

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
    return framed(_array_header(event_values + 1) + data)  # one more for the tick
