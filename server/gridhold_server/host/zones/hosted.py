"""One running zone, with its inputs and its viewers."""

from collections.abc import Iterator
from functools import cache

from gridhold_server.model.inputs import Idle, Input, Join, Reconnect, StorePaused
from gridhold_server.model.world import World
from gridhold_server.net.link import Link
from gridhold_server.net.replication import Replicator, without_bubbles
from gridhold_server.sim import checkpoint
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone


class HostedZone:
    def __init__(self, zone: Zone, host_tick: int) -> None:
        self.id, self.name, self.zone = zone.id, str(zone.id), zone
        self.replicator = Replicator(zone)
        self.inputs: list[Input] = []
        self.stepped_at = self.occupied_at = host_tick
        self.heard_version = -1  # of the world's variables
        self.closing = False  # a reload took it out of the world, or it is a copy whose time is up
        self._awaiting_scene: dict[int, Link] = {}
        self._hushed: dict[Link, frozenset[int]] = {}

    @property
    def is_expecting(self) -> bool:
        return any(isinstance(given, Join) for given in self.inputs)

    @property
    def owes_a_scene(self) -> bool:
        return bool(self._awaiting_scene)

    def show(self, character: int, link: Link) -> None:
        """From the next tick on, by which time the body is there."""
        self._awaiting_scene[character] = link

    def hide(self, character: int) -> None:
        self._awaiting_scene.pop(character, None)
        self.replicator.detach(character)

    def hush(self, speaker: int, link: Link) -> None:
        """Leaves that actor's bubbles out of the next frame for that link."""
        self._hushed[link] = self._hushed.get(link, frozenset()) | {speaker}

    def take_inputs(self, host_tick: int, store_paused: bool) -> list[Input]:
        missed, self.stepped_at = host_tick - self.stepped_at - 1, host_tick
        if self.zone.players:
            self.occupied_at = host_tick
        inputs, self.inputs = self.inputs, []
        if store_paused != self.zone.store_paused:
            inputs.insert(0, StorePaused(store_paused))
        return [Idle(missed), *inputs] if missed > 0 else inputs

    def send_scenes(self) -> None:
        for character, link in self._awaiting_scene.items():
            if player := self.zone.players.get(character):
                self.replicator.attach(link, player)
        self._awaiting_scene.clear()

    def frames(self, outcome: Outcome) -> list[tuple[Link, bytes]]:
        frames = self.replicator.encode(outcome)
        if self._hushed:
            hushed, self._hushed, edit = self._hushed, {}, cache(without_bubbles)
            return [(link, edit(frame, hushed[link]) if link in hushed else frame) for link, frame in frames]
        return frames

    def answered(self, outcome: Outcome) -> Iterator[Link]:
        viewers = self.replicator.viewers
        return (viewers[character].link for character in outcome.private_events if character in viewers)

    def rebuild(self, world: World, *, reloading: bool) -> list[int]:
        """Swaps in a zone made from a checkpoint of this one. Gives the characters for whom it has no room."""
        old = self.zone
        self.zone = checkpoint.restore(world, checkpoint.save(old), reloading=reloading)
        self.zone.counters = old.counters
        self._awaiting_scene |= {character: viewer.link for character, viewer in self.replicator.viewers.items()}
        self.replicator = Replicator(self.zone)
        self.inputs += map(Reconnect, self.zone.players)
        return [character for character in old.players if character not in self.zone.players]
