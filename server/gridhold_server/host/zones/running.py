"""Steps the zones that this process runs, and hands on what comes out of them."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import itemgetter
from time import perf_counter
from typing import NamedTuple

from gridhold_server.host.clock import Clock
from gridhold_server.host.zones.hosted import HostedZone
from gridhold_server.host.zones.observer import Instruments
from gridhold_server.host.zones.surroundings import Surroundings
from gridhold_server.model.inputs import Checkpoint, Sweep
from gridhold_server.model.ledger import Contents, Opening
from gridhold_server.model.world import World
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.net.link import payload_bytes
from gridhold_server.net.outbox import Outbox
from gridhold_server.sim import checkpoint
from gridhold_server.sim.state.outcome import Fault, Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared.clock import to_ticks
from gridhold_shared.text import printable

log = logging.getLogger("gridhold")

REPEAT_FAULT_TICKS = to_ticks(30)
COPIES_REBUILT_PER_TICK = 16


class ZoneHooks(NamedTuple):
    stepped: Callable[[ZoneId, Outcome], None]  # after its changes have gone to the saver
    squeezed_out: Callable[[int], None]  # a character for whom a rebuilt zone has no cell
    faulted: Callable[[Fault], None]  # not again for a while, for the same line
    dropped: Callable[[], None]  # a zone is garbage


class Zones:
    def __init__(
        self,
        world: World,
        clock: Clock,
        surroundings: Surroundings,
        outbox: Outbox,
        instruments: Instruments,
        hooks: ZoneHooks,
    ) -> None:
        self.world, self.surroundings, self.saver = world, surroundings, surroundings.saver
        self._clock, self._instruments, self._hooks, self._outbox = clock, instruments, hooks, outbox
        self.hosted: dict[ZoneId, HostedZone] = {}
        self.closed_copies: list[ZoneId] = []  # until Copies has taken note
        self._predecessors: dict[ZoneId, HostedZone] = {}  # closed for renames, by the id that each opens under
        self._outdated: dict[ZoneId, None] = {}  # still of the world before a reload; the first is rebuilt next
        self._hung: dict[str, frozenset[str]] = {}  # by map: code that is not to hang each new copy again
        self._reported_at: dict[tuple[str, str, int], int] = {}

    @property
    def is_reloading(self) -> bool:
        return bool(self._outdated)

    @property
    def is_strained(self) -> bool:
        return self._outbox.holding

    def serving(self, zone_id: ZoneId) -> HostedZone | None:
        hosted = self.hosted.get(zone_id)
        return hosted if hosted and not hosted.closing else None

    def populations(self) -> Counter[str]:
        """Of each map that is running, over all its copies."""
        players: Counter[str] = Counter()
        for zone_id, hosted in self.hosted.items():
            players[zone_id.map] += len(hosted.zone.players)
        return players

    def open(self, zone_id: ZoneId, seed: int, epoch: int, opening: Opening) -> None:
        """`epoch` is a fresh one from the store, so that no two zones make an item with the same uid."""
        self.surroundings.take(opening.shared)
        zone = Zone.create(self.world, zone_id, seed, epoch, replace(opening, unix_ms=self.surroundings.unix_ms))
        if earlier := self._predecessors.pop(zone_id, None):
            checkpoint.carry_loot(earlier.zone, zone)
        self._host(zone)

    def open_copy(self, zone_id: ZoneId, seed: int, last_uid: int) -> HostedZone:
        """It numbers its items on from `last_uid`. It begins with no saved variable, and nothing on the ground."""
        shared, hung = Contents(variables=self.surroundings.variables), self._hung.get(zone_id.map, frozenset())
        opening = Opening(shared=shared, unix_ms=self.surroundings.unix_ms, disabled=hung)
        zone = Zone.create(self.world, zone_id, seed, opening=opening)
        zone.last_uid, zone.counters = last_uid, self.hosted[ZoneId(zone_id.map)].zone.counters
        return self._host(zone)

    def _host(self, zone: Zone) -> HostedZone:
        hosted = self.hosted[zone.id] = HostedZone(zone, self._clock.ticks)
        if zone.id.copy:
            hosted.heard_version = self.surroundings.version
        for observer in self._instruments.observers:
            observer.begin(zone)
        return hosted

    def remove(self, zone_id: ZoneId) -> None:
        zone = self.hosted.pop(zone_id).zone
        self._note_current(zone_id)
        if not zone.is_quiet:  # or the garbage collector would unwind the users' coroutines, unguarded
            self._instruments.step(zone, [Checkpoint()])
        for observer in self._instruments.observers:
            observer.end(zone_id)
        if zone_id.copy:
            zone.dismantle()
            self.closed_copies.append(zone_id)
        else:
            self._hooks.dropped()

    def remove_all(self) -> None:
        for zone_id in list(self.hosted):
            self.remove(zone_id)

    def close_all(self, world: World) -> None:
        """Each is removed once its players have left, to be opened afresh in that world."""
        renamed, self._predecessors = world.renames.get("zone", {}), {}
        for zone_id, hosted in self.hosted.items():
            hosted.closing = True
            hosted.inputs.append(Checkpoint())
            if not zone_id.copy and (name := renamed.get(zone_id.map, zone_id.map)) in world.zones:
                self._predecessors[ZoneId(name)] = hosted

    def step(self) -> None:
        if self._outdated:
            self._step_into(self.world)
        else:
            self._step_all()

    def _step_all(self) -> None:
        """Once in each tick. An empty zone whose monsters are asleep is not stepped at all."""
        self.surroundings.tick()
        for hosted in list(self.hosted.values()):
            if hosted.inputs or not hosted.zone.is_quiet or self.surroundings.wakes(hosted.zone):
                self._step(hosted)
            if hosted.closing and not (hosted.inputs or hosted.zone.players):
                if hosted.id.copy and hosted.zone.needs_sweeping:
                    hosted.inputs.append(Sweep())
                else:
                    self.remove(hosted.id)
        began = perf_counter()
        self._outbox.release()
        self._instruments.stats.send_seconds += perf_counter() - began

    def reload(self, world: World) -> None:
        """In place of a step. Shared zones change at once, and copies a few at a time: first those with players."""
        copies = (it for it in self.hosted.values() if it.id.copy)
        self._outdated = dict.fromkeys(it.id for it in sorted(copies, key=lambda it: not it.zone.players))
        at_once = [it for it in self.hosted.values() if not (it.id.copy and _lasts(it, world))]
        self._step_into(world, at_once)
        for hosted in self.hosted.values():
            hosted.closing |= not _lasts(hosted, world)
        self.world = world
        self._reported_at.clear()
        self._hung.clear()

    def _step_into(self, world: World, at_once: Sequence[HostedZone] = ()) -> None:
        """It takes one tick of a zone, in which the zone becomes plain data. Whoever waits for a scene goes first."""
        waiting = [self.hosted[it] for it in self._outdated]
        entered = (it for it in waiting if it.owes_a_scene)
        due = dict.fromkeys((*at_once, *waiting[:COPIES_REBUILT_PER_TICK], *entered))
        for hosted in due:
            hosted.inputs.append(Checkpoint())
        self._step_all()
        for hosted in due:
            if not hosted.closing and _lasts(hosted, world):
                former = hosted.zone
                self._rebuild(hosted, world, reloading=True)
                former.dismantle()  # bit by bit, or hundreds of copies would be left to one long collection
            self._note_current(hosted.id)

    def _note_current(self, zone_id: ZoneId) -> None:
        if zone_id in self._outdated:
            del self._outdated[zone_id]
            if not self._outdated:
                self._hooks.dropped()

    def _step(self, hosted: HostedZone) -> None:
        observers, stats = self._instruments.observers, self._instruments.stats
        hosted.inputs[:0] = self.surroundings.news_for(hosted, self._clock.ticks - hosted.stepped_at)
        inputs = hosted.take_inputs(self._clock.ticks, self.saver.paused)
        if any(observer.wants_checkpoint(hosted.zone) for observer in observers):
            inputs.append(Checkpoint(unless_scripts_run=True))
        began = perf_counter()
        outcome = self._instruments.step(hosted.zone, inputs)
        simulated = perf_counter()
        if hosted.id not in self._outdated:  # whose assets are no longer served
            hosted.send_scenes()
        frames = hosted.frames(outcome)
        encoded = perf_counter()
        self._outbox.send(frames, hosted.answered(outcome))
        stats.frame_bytes += payload_bytes(map(itemgetter(1), frames))
        stats.simulate_seconds += simulated - began
        stats.encode_seconds += encoded - simulated
        stats.send_seconds += perf_counter() - encoded
        for observer in observers:
            observer.record(hosted.zone, inputs, outcome)
        self._follow_up(hosted, outcome)

    def _follow_up(self, hosted: HostedZone, outcome: Outcome) -> None:
        self.saver.record(hosted.id, outcome)
        self.surroundings.follow_up(hosted, outcome)
        if sequels := outcome.after_commit:
            self.saver.when_committed(lambda: hosted.inputs.extend(sequels))
        self._hooks.stepped(hosted.id, outcome)
        for fault in outcome.faults:
            self._report(fault)
        if outcome.hung:  # the watchdog may have broken into the middle of a change
            if hosted.zone.world is self.world:
                self._hung[hosted.id.map] = self._hung.get(hosted.id.map, frozenset()) | hosted.zone.disabled
            self._hooks.dropped()
            hosted.heard_version = -1
            self._rebuild(hosted, hosted.zone.world, reloading=False)

    def _rebuild(self, hosted: HostedZone, world: World, *, reloading: bool) -> None:
        for character in hosted.rebuild(world, reloading=reloading):
            self._hooks.squeezed_out(character)
        for observer in self._instruments.observers:
            observer.begin(hosted.zone)

    def _report(self, fault: Fault) -> None:
        place = fault.culprit, fault.file, fault.line
        self._instruments.stats.brain_faults += 1
        if self._clock.ticks - self._reported_at.get(place, -REPEAT_FAULT_TICKS) >= REPEAT_FAULT_TICKS:
            self._reported_at[place] = self._clock.ticks
            log.error("%s", printable(str(fault)))
            self._hooks.faulted(fault)


def _lasts(hosted: HostedZone, world: World) -> bool:
    plan = world.zones.get(hosted.id.map)
    return plan is not None and (not hosted.id.copy or plan.instance == hosted.zone.plan.instance)
