"""One file in the making: what goes into it, and when. It runs in the tick, and so only packs bytes."""

import logging
import time
from collections.abc import Sequence

from gridhold_server.model.inputs import Input
from gridhold_server.net.scene import scene_of
from gridhold_server.recording import ticks
from gridhold_server.recording.engine import this_engine
from gridhold_server.recording.writer import Opening, Writer
from gridhold_server.sim import checkpoint
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared import recording
from gridhold_shared.clock import to_ticks
from gridhold_shared.codec import encode
from gridhold_shared.recording import Block, StoredHeader

log = logging.getLogger("gridhold")

BLOCK_TICKS = to_ticks(1)  # what a crash can lose
SNAPSHOT_TICKS = to_ticks(10)  # what a viewer must play through to seek
HASH_TICKS = to_ticks(5)
HASHED_OBJECTS_PER_TICK = 10  # on average, so a crowded zone is hashed less often


class Start:
    """A zone at a moment when it was plain data; or for a sequel, only how it looked."""

    def __init__(self, zone: Zone, *, sequel: bool = False) -> None:
        self.world, self.plan, self.tick = zone.world, zone.plan, zone.tick
        self.zone_id = zone.id
        self.checkpoint, self.snapshot = b"" if sequel else checkpoint.save(zone), ticks.pack_snapshot(zone)


class Take:
    def __init__(self, start: Start, first_tick: int, writer: Writer) -> None:
        self.first_tick = first_tick
        self._zone_name, self._writer = str(start.zone_id), writer
        self._rows: list[bytes] = []
        self._tick = self._sent_at = self._snapshot_at = self._hashed_at = first_tick - 1
        self._abandoned = False
        world, now = start.world, time.time()
        scene = scene_of(world, start.zone_id)
        assets = scene.catalogue.hash, scene.chart.hash, *world.sprites.values(), *start.plan.layout.assets
        header = StoredHeader(
            engine=this_engine(), world_id=world.id, content_hash=world.content_hash, unix_time=int(now), scene=scene
        )
        self._send(
            Block(recording.HEADER, self._tick, encode(header)),
            *(Block(recording.ASSET, self._tick, world.assets[name]) for name in dict.fromkeys(assets)),
            Block(recording.CHECKPOINT, self._tick, start.checkpoint),
            Block(recording.SNAPSHOT, self._tick, start.snapshot),
            opening=Opening(world.content_hash, world.files, now),
        )

    def add(self, zone: Zone, inputs: Sequence[Input], outcome: Outcome, after: Start | None) -> None:
        """`after` is the zone, if this tick has left it as plain data."""
        if self._abandoned:
            return
        tick = self._tick = zone.tick
        state_hash = ""
        if after or tick - self._hashed_at >= max(HASH_TICKS, len(zone.objects.by_id) // HASHED_OBJECTS_PER_TICK):
            state_hash, self._hashed_at = checkpoint.digest(after.checkpoint if after else checkpoint.save(zone)), tick
        given = None if outcome.hung else ticks.pack_inputs(inputs, zone.world)
        self._rows.append(ticks.pack((tick, ticks.pack_events(outcome), given, ticks.pulse(zone, outcome), state_hash)))
        if tick - self._snapshot_at >= SNAPSHOT_TICKS:
            self._snapshot_at = tick
            self._flush(Block(recording.SNAPSHOT, tick, ticks.pack_snapshot(zone)))
        elif after or tick - self._sent_at >= BLOCK_TICKS:
            self._flush()

    def end(self) -> None:
        self._flush(Block(recording.END, self._tick, b""))

    def _flush(self, *then: Block) -> None:
        rows, self._rows, self._sent_at = self._rows, [], self._tick
        self._send(*([Block(recording.TICKS, self._tick, b"".join(rows))] if rows else []), *then)

    def _send(self, *blocks: Block, opening: Opening | None = None) -> None:
        if not self._abandoned and not self._writer.submit(self._zone_name, list(blocks), opening):
            self._abandoned = True  # a file with a hole in it would be played wrongly
            log.warning("Some minutes of the zone %s go unrecorded, as the disk is too slow.", self._zone_name)
