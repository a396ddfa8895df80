from collections.abc import Callable
from random import Random

from gridhold_server.host.game import Game
from gridhold_server.host.settings import Settings
from gridhold_server.model.world import World
from gridhold_server.testing.virtual.storage import FlakyStore
from gridhold_server.testing.virtual.wires import VirtualWorker, Wire
from gridhold_shared.codec import Frame
from gridhold_shared.messages import AnyMessage


class VirtualServer:
    """Nothing lags: what a tick changes is committed, and what it sends is heard, before the next one.

    Set `worker.stalled` to hold the database up, or `flaky.failing` to have its commits fail.
    """

    game: Game

    def __init__(self, world_id: str, now: Callable[[], float]) -> None:
        self.flaky = FlakyStore(world_id, Random(1), now)
        self.store = self.flaky.store

    def boot(self, world: World, settings: Settings, prepare: Callable[[Game], object] = lambda _: None) -> None:
        """Again, it is a crash and a restart. `prepare` is given the new game before its zones open."""
        self.worker, self.hasher, self._wires = VirtualWorker(), VirtualWorker(), list[Wire]()
        self.game = Game(world, self.store, settings, self.worker, self.hasher)
        prepare(self.game)
        while not self.game.cluster.ready:
            self.tick()

    def plug_in(self, hear: Callable[[AnyMessage | Frame], object], address: str = "") -> Wire:
        self._wires.append(Wire(self.game, hear, address=address))
        return self._wires[-1]

    def tick(self) -> None:
        self.game.tick()
        self.worker.tick()
        self.hasher.tick()
        for wire in self._wires:
            wire.tick()
