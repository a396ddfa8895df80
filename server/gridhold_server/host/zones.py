"""The zones that this process runs, each with its inputs and its viewers."""

from __future__ import annotations

import logging
from time import perf_counter
from typing import TYPE_CHECKING

from gridhold_server.model.inputs import Checkpoint, Idle, Input, Reconnect, StorePaused
from gridhold_server.model.world import World
from gridhold_server.net.link import Link, payload_bytes
from gridhold_server.net.replication import Replicator
from gridhold_server.sim import checkpoint
from gridhold_server.sim.state.outcome import Fault, Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared.clock import to_ticks
from gridhold_shared.text import printable

if TYPE_CHECKING:
    from gridhold_server.host.game import Game

log = logging.getLogger("gridhold")

REPEAT_FAULT_TICKS = to_ticks(30)


class HostedZone:
    def __init__(self, zone: Zone, host_tick: int) -> None:
        self.name, self.zone = zone.plan.name, zone
        self.replicator = Replicator(zone)
        self.inputs: list[Input] = []
        self.stepped_at = host_tick
        self.closing = False  # a reload took it out of the world
        self._awaiting_scene: dict[int, Link] = {}

    def show(self, character: int, link: Link) -> None:
        """From the next tick on, by which time the body is there."""
        self._awaiting_scene[character] = link

    def hide(self, character: int) -> None:
        self._awaiting_scene.pop(character, None)
        self.replicator.detach(character)

    def take_inputs(self, host_tick: int, store_paused: bool) -> list[Input]:
        missed, self.stepped_at = host_tick - self.stepped_at - 1, host_tick
        inputs, self.inputs = self.inputs, []
        if store_paused != self.zone.store_paused:
            inputs.insert(0, StorePaused(store_paused))
        return [Idle(missed), *inputs] if missed > 0 else inputs

    def frames(self, outcome: Outcome) -> list[tuple[Link, bytes]]:
        for character, link in self._awaiting_scene.items():
            if player := self.zone.players.get(character):
                self.replicator.attach(link, player)
        self._awaiting_scene.clear()
        return self.replicator.encode(outcome)

    def rebuild(self, world: World) -> list[int]:
        """Swaps in a zone made from a checkpoint of this one. Gives the characters for whom it has no room."""
        old = self.zone
        self.zone = checkpoint.restore(world, checkpoint.save(old))
        self.zone.counters = old.counters
        self._awaiting_scene |= {character: viewer.link for character, viewer in self.replicator.viewers.items()}
        self.replicator = Replicator(self.zone)
        self.inputs += map(Reconnect, self.zone.players)
        return [character for character in old.players if character not in self.zone.players]


class Zones:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.hosted: dict[str, HostedZone] = {}
        self._reported_at: dict[tuple[str, str, int], int] = {}

    def serving(self, name: str) -> HostedZone | None:
        hosted = self.hosted.get(name)
        return hosted if hosted and not hosted.closing else None

    def add(self, zone: Zone) -> None:
        self.hosted[zone.plan.name] = HostedZone(zone, self._game.ticks)
        for observer in self._game.observers:
            observer.begin(zone)

    def remove(self, name: str) -> None:
        zone = self.hosted.pop(name).zone
        if not zone.is_quiet:  # or the garbage collector would unwind the users' coroutines, unguarded
            self._game.watchdog.step(zone, [Checkpoint()])
        self._game.has_garbage = True
        for observer in self._game.observers:
            observer.end(name)

    def step(self) -> None:
        """An empty zone whose monsters are asleep is not stepped at all."""
        for hosted in list(self.hosted.values()):
            if hosted.inputs or not hosted.zone.is_quiet:
                self._step(hosted)
            if hosted.closing and not (hosted.inputs or hosted.zone.players):
                self.remove(hosted.name)

    def reload(self, world: World) -> None:
        """Between ticks. It takes one tick of each zone, in which the zone becomes plain data."""
        avatars = self._game.avatars
        for hosted in self.hosted.values():
            hosted.inputs.append(Checkpoint())
        self.step()
        for hosted in self.hosted.values():
            hosted.closing |= hosted.name not in world.zones
            if not hosted.closing:
                self._rebuild(hosted, world)
        for avatar in list(avatars.by_id.values()):
            if avatar.zone and avatar.zone.closing:
                avatars.withdraw(avatar)
        self._reported_at.clear()

    def _step(self, hosted: HostedZone) -> None:
        game, stats = self._game, self._game.stats
        inputs = hosted.take_inputs(game.ticks, game.saver.paused)
        if any(observer.wants_checkpoint(hosted.zone) for observer in game.observers):
            inputs.append(Checkpoint(unless_scripts_run=True))
        began = perf_counter()
        outcome = game.watchdog.step(hosted.zone, inputs)
        simulated = perf_counter()
        frames = hosted.frames(outcome)
        encoded = perf_counter()
        for link, frame in frames:
            link.write(frame)
        stats.frame_bytes += payload_bytes([len(frame) for _, frame in frames])
        stats.simulate_seconds += simulated - began
        stats.encode_seconds += encoded - simulated
        stats.send_seconds += perf_counter() - encoded
        for observer in game.observers:
            observer.record(hosted.zone, inputs, outcome)
        self._follow_up(hosted, outcome)

    def _follow_up(self, hosted: HostedZone, outcome: Outcome) -> None:
        game = self._game
        game.saver.record(hosted.name, outcome)
        if sequels := outcome.after_commit:
            game.saver.when_committed(lambda: hosted.inputs.extend(sequels))
        for character in outcome.departures:
            game.avatars.departed(character, hosted.name)
        for character_id in outcome.turned_away:
            game.avatars.lose_body(character_id)
        for crossing in outcome.crossings:
            game.avatars.cross(crossing)
        for fault in outcome.faults:
            self._report(fault)
        if outcome.hung:  # the watchdog may have broken into the middle of a change
            self._rebuild(hosted, hosted.zone.world)

    def _rebuild(self, hosted: HostedZone, world: World) -> None:
        self._game.has_garbage = True
        for character in hosted.rebuild(world):
            self._game.avatars.lose_body(character)
        for observer in self._game.observers:
            observer.begin(hosted.zone)

    def _report(self, fault: Fault) -> None:
        game, place = self._game, (fault.culprit, fault.file, fault.line)
        game.stats.brain_faults += 1
        if game.ticks - self._reported_at.get(place, -REPEAT_FAULT_TICKS) >= REPEAT_FAULT_TICKS:
            self._reported_at[place] = game.ticks
            log.error("%s", printable(str(fault)))
            game.tell_admins(fault.brief(), failed=True)
