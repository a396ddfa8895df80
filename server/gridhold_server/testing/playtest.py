import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from os import PathLike
from pathlib import Path
from random import Random

from gridhold_server.content.manifest import STARTER
from gridhold_server.content.problems import Problems
from gridhold_server.host.game import Game
from gridhold_server.host.process.reloading import load_successor
from gridhold_server.host.process.watchdog import Watchdog
from gridhold_server.host.saving.bulletins import POLL_TICKS_ALONE
from gridhold_server.host.settings import Settings
from gridhold_server.model.inputs import Input
from gridhold_server.model.ledger import WORLD, Variable
from gridhold_server.model.world import World
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.net.limits import MAX_COPIES, Limits
from gridhold_server.sim.state.outcome import Fault, Outcome
from gridhold_server.sim.zone import Zone
from gridhold_server.store import Denied
from gridhold_server.testing import stage
from gridhold_server.testing.remote import RemoteLine
from gridhold_server.testing.scripted_player import ScriptedPlayer
from gridhold_server.testing.timeline import DEFAULT_NOW, Dial, Pulse, Timeline
from gridhold_server.testing.variables import SavedVariables
from gridhold_server.testing.virtual.server import VirtualServer
from gridhold_server.testing.zone_view import ZoneView


class Playtest(Timeline):
    """A whole game on virtual time: all its zones, a real database in memory, and players who log in.

    A fault in a brain or script fails the test, unless `allow_faults` is set; then it is added to `faults`.
    """

    def __init__(
        self,
        world: str | PathLike[str] | None = None,
        *,
        seed: int = 1,
        now: str | datetime = DEFAULT_NOW,
        allow_faults: bool = False,
        max_copies: int = MAX_COPIES,
    ) -> None:
        self._path, self._seeds, self._allow_faults = Path(world or STARTER).resolve(), Random(seed), allow_faults
        loaded, self._limits = self._read_world(), Limits(max_copies=max_copies)
        clock = self._clock = _Clock(Dial(loaded.timezone))
        super().__init__(Pulse(clock.dial, lambda: clock.ticks, self._tick, self._guarded))
        self.now = now
        self._watchdog, self._is_guarded = Watchdog(), False
        self._cast: dict[int, ScriptedPlayer] = {}  # by character
        self._lines: list[RemoteLine] = []
        self._watcher = _Watcher(self._pulse, self._cast)
        self.faults = self._watcher.faults
        self.server = VirtualServer(loaded.id, clock.unix_time)
        weakref.finalize(self, self.server.store.close)
        self._start(loaded)

    @property
    def players(self) -> list[ScriptedPlayer]:
        """All who have joined, in that order."""
        return list(self._cast.values())

    @property
    def scenes(self) -> dict[str, ZoneView]:
        """The zones that are running, by name. A copy has its number too, as in "crypt#1"."""
        running = (it.id for it in self.server.game.zones.hosted.values() if not it.zone.is_lobby)
        return {str(zone_id): self._watcher.views[zone_id] for zone_id in running}

    @property
    def world(self) -> SavedVariables:
        """The world's variables. Setting one takes a few ticks, as it does for an operator."""
        return SavedVariables(lambda: self.server.game.zones.surroundings.variables, self._set_world_variable)

    def join(self, name: str, *, admin: bool = False, language: str = "") -> ScriptedPlayer:
        """Makes an account and logs in, which takes a few ticks."""
        __tracebackhide__ = True
        accounts = self.server.store.accounts
        try:
            account, token = accounts.register(name, password_hash="")
        except Denied as denial:
            raise ValueError(denial.reason) from None
        if admin:
            accounts.set_admin(account.id, True)
        self._lines.append(line := RemoteLine(self.server, self, account.id, token, language))
        player = self._cast[account.id] = ScriptedPlayer(account.name, line)
        line.join()
        return player

    def reload(self) -> None:
        """Reads the files again. If they are broken it raises ContentError, and the old world keeps running."""
        __tracebackhide__ = True
        self._swap_world()
        self.run(ticks=1)
        server = self.server
        while server.game.zones.is_reloading:
            self.run(ticks=1)
        if server.game.changeover.is_under_way:  # with renames, which need the database
            if server.worker.stalled or server.flaky.failing:
                return
            self.run_until(lambda: not server.game.changeover.is_under_way)
        for line in self._lines:
            line.settle()

    def crash(self) -> None:
        """Starts again from the files and the database. Those who were playing log in again."""
        __tracebackhide__ = True
        world = self._read_world()
        with self._guarded():
            self.server.game.zones.remove_all()  # which saves nothing
        self._start(world)
        for line in self._lines:
            if line.is_connected:
                line.join()

    def audit(self) -> list[str]:
        """A sentence for each kind of item, and for gold, of which the database has too much or too little."""
        return self.server.store.audit().faults

    def report(self) -> str:
        """What a failed test prints: each zone that has a player in it."""
        scenes = {name: scene for name, scene in self.scenes.items() if scene.players}
        return "\n\n".join(f"In {name}. {scene.report()}" for name, scene in scenes.items()) or "Nobody is playing."

    def _set_world_variable(self, name: str, value: Variable | None) -> None:
        self.server.store.lasting.set(WORLD, name, value)
        self.run(ticks=POLL_TICKS_ALONE + 2)

    def _read_world(self) -> World:
        loader = stage.loader_for(self._path)
        return loader.with_fresh_code(loader.world)

    def _start(self, world: World) -> None:
        self.server.boot(world, Settings(seed=self._seeds.getrandbits(63), limits=self._limits), self._prepare)

    def _prepare(self, game: Game) -> None:
        game.instruments.step, game.reload_wanted = self._watchdog.step, self._swap_world
        game.instruments.observers.append(self._watcher)

    def _swap_world(self) -> None:
        game = self.server.game
        game.reload(load_successor(game.world, self._path, Problems()))

    def _tick(self) -> None:
        __tracebackhide__ = True
        known = len(self.faults)
        self._clock.ticks += 1
        self.server.tick()
        assert self._allow_faults or len(self.faults) == known, str(self.faults[known])

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """The watchdog's thread lives only while time passes."""
        __tracebackhide__ = True
        if self._is_guarded:
            yield
            return
        self._is_guarded = True
        try:
            with self._watchdog:
                yield
        finally:
            self._is_guarded = False


@dataclass(slots=True)
class _Clock:
    """Apart from the Playtest, which the store must not keep alive."""

    dial: Dial
    ticks: int = 0

    def unix_time(self) -> float:
        return self.dial.unix_ms(self.ticks) / 1000


class _Watcher:
    """The Observer that keeps one view of each zone, through reloads and crashes."""

    def __init__(self, pulse: Pulse, cast: dict[int, ScriptedPlayer]) -> None:
        self._pulse, self._cast = pulse, cast
        self.views: dict[ZoneId, ZoneView] = {}
        self.faults: list[Fault] = []

    def begin(self, zone: Zone) -> None:
        if zone.id in self.views:
            self.views[zone.id]._watch(zone)
        else:
            self.views[zone.id] = ZoneView(self._pulse, zone, self._cast)

    def wants_checkpoint(self, zone: Zone) -> bool:
        return False

    def record(self, zone: Zone, inputs: Sequence[Input], outcome: Outcome) -> None:
        self.faults += outcome.faults
        self.views[zone.id]._take_in(outcome)

    def end(self, zone_id: ZoneId) -> None:
        self.views[zone_id]._forget_zone()
        if zone_id.copy:  # after a crash its number is another's
            del self.views[zone_id]
