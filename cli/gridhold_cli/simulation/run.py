"""One seed: a game, its players, the faults that befall them, and the checkers that watch."""

import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from gridhold_cli.simulation.checkers import Violation, ZoneCheckers, groups, items, lasting, mirrors, names
from gridhold_cli.simulation.checkers.bodies import Bodies
from gridhold_cli.simulation.checkers.copies import Copies
from gridhold_cli.simulation.checkers.held import Held
from gridhold_cli.simulation.checkers.replay import Replay
from gridhold_cli.simulation.checkers.shown import Shown
from gridhold_cli.simulation.checkers.told import Told
from gridhold_cli.simulation.clock import SystemClock
from gridhold_cli.simulation.edits import edited, with_brief_copies
from gridhold_cli.simulation.errands import with_errands
from gridhold_cli.simulation.gifts import with_gifts
from gridhold_cli.simulation.lasting import PREFIX, with_lasting
from gridhold_cli.simulation.renames import keepsake, renamed
from gridhold_cli.simulation.seat import KEY, Seat
from gridhold_server.host.game import Game
from gridhold_server.host.process.watchdog import Watchdog
from gridhold_server.host.settings import Settings
from gridhold_server.model.ledger import WORLD, Entry, bag_of, holders_in, variables_of
from gridhold_server.model.world import World
from gridhold_server.net.limits import MAX_COPIES, Limits
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.testing.virtual.storage import FlakyStore
from gridhold_server.testing.virtual.wires import Delay, VirtualWorker, Wire
from gridhold_shared.clock import to_ticks
from gridhold_shared.codec import Frame
from gridhold_shared.messages import AnyMessage, Belongings, Party, Scene
from gridhold_shared.requests import Command

CALM_TICKS = to_ticks(20)  # at the end, without faults, in which everyone must be playing again
EXPECTED_GOODBYES = ("replaced", "busy", "expired", "full", "kicked", "shutdown")
BULLETIN_TICKS = to_ticks(2)  # in which a healthy server hears of an operator's change
REPLAY_EVERY = 3  # seeds, as it runs each zone twice


@dataclass(slots=True)
class Result:
    seed: int
    ticks: int = 0
    violation: str = ""
    checker: str = ""
    happened: Counter[str] = field(default_factory=Counter)


class Run:
    def __init__(self, world: World, seed: int, players: int) -> None:
        self.result = Result(seed)
        self._world, self._random = world, Random(seed)
        self._clock = SystemClock(self._random)
        self._flaky = FlakyStore(world.id, self._random, self._clock.now)
        self._shown, self._saved = Shown(), lasting.Saved(self._flaky.store)
        self._flaky.on_commit = self._committed
        tags = [*world.editions]
        self._seats = [
            Seat(f"player{number}", self._random, tags[number % len(tags)], seed) for number in range(1, players + 1)
        ]
        for seat in self._seats:
            seat.table = self._seats
        self._watchdog = Watchdog()
        self._wires: list[Wire] = []
        self._store_heals_at = self._strain_ends_at = self._news_heard_by = 0
        self._renames = 0
        self._parties: set[int] = set()
        # Some seeds are calm and some are stormy, as a stuck monster shows only in a long quiet stretch.
        storminess = self._random.choice((0.2, 1, 1, 2.5))
        mean_gaps = {
            self._disconnect: 8, self._lose_silently: 25, self._reload: 25, self._fail_commits: 25,
            self._stall_store: 40, self._crash: 40, self._step_clock: 20, self._strain: 25, self._stop: 120,
            self._override: 30, self._close_copy: 40,
        }  # fmt: skip
        self._faults: dict[Callable[[], None], float] = {
            fault: storminess / to_ticks(seconds) for fault, seconds in mean_gaps.items()
        }
        self._start_server()

    def play(self, seconds: float) -> Result:
        result = self.result
        try:
            with self._watchdog:
                for _ in range(to_ticks(seconds)):
                    self._bring_faults()
                    self._tick()
                self._calm_down()
        except Violation as violation:
            result.checker, result.violation = violation.checker, str(violation)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            result.checker = "crash"
            result.violation = f"crash: {error!r} at {Path(place.filename).name}:{place.lineno}"
        self._count_play()
        self._flaky.store.close()
        return result

    def _tick(self, *, playing: bool = True) -> None:
        self.result.ticks += 1
        self._clock.tick()
        if self.result.ticks >= self._store_heals_at:
            self._flaky.failing = self._worker.stalled = False
        elif self._news_heard_by:
            self._news_heard_by = self.result.ticks + BULLETIN_TICKS
        if self._stopped is not None and self.game.is_saved:
            items.check_stopped(self.game, self._stopped)
            self._crash()
        self.game.outbox.holding = self.result.ticks < self._strain_ends_at
        for seat in self._seats:
            if seat.goodbye and seat.goodbye.code not in EXPECTED_GOODBYES:
                raise Violation("dropped", f"{seat.name} was told: {seat.goodbye.reason}")
            if seat.wire is None and self._random.random() < (0.05 if playing else 0.5):
                self._connect(seat)
            elif playing:
                seat.tick()
        self.game.tick()
        mirrors.expect_views(self._seats)
        self._held.check(self._wires, self.result.ticks)
        self._bodies.check(self.game)
        self._copies.check()
        self._running.check()
        groups.check_zones(self.game)
        if self.result.ticks % 5 == 0:
            items.check_unique(self.game)
        self._worker.tick()
        self._saved.check()
        self._wires = [wire for wire in self._wires if wire.open or any(wire is seat.wire for seat in self._seats)]
        for wire in self._wires:
            wire.tick()

    def _committed(self, entries: Sequence[Entry]) -> None:
        self._shown.committed(entries)
        self._saved.committed(entries)
        for entry in entries:
            kinds = Counter(holder.kind for change in entry.changes for holder in holders_in(change))
            self.result.happened += Counter(trades=kinds["trades"] // 2, bank_moves=kinds["bank"])

    def _connect(self, seat: Seat) -> None:
        wire = seat.connect(self.game)
        self._wires.append(wire)

        def sent(message: AnyMessage | Frame) -> None:
            self._told.sent(wire.session, message)
            if isinstance(message, Belongings) and wire.session.presence:
                self._shown.sent(wire.session.presence.id, message)
            if isinstance(message, Party) and message.members and wire.session.presence:
                self._parties.add(wire.session.presence.party)
                self.result.happened["parties"] = len(self._parties)
            self.result.happened["scenes"] += isinstance(message, Scene)

        wire.on_sent = sent

    def _calm_down(self) -> None:
        self._store_heals_at, unsettled = 0, None
        for _ in range(CALM_TICKS):
            self._tick(playing=False)
            hosted = self.game.zones.hosted.values()
            is_back = sum(len(it.replicator.viewers) for it in hosted) == len(self._seats)
            is_back &= not self.game.changeover.is_under_way and self.result.ticks > self._news_heard_by
            if is_back and self.game.saver.is_idle and all(seat.mirror.belongings for seat in self._seats):
                if unsettled := self._unsettled():
                    continue
                items.check_unique(self.game)
                items.check_against_store(self.game)
                lasting.check_against_store(self.game)
                names.check_against_store(self.game, keepsake(self._renames))
                return
        raise unsettled or Violation("recovery", "play did not resume for everyone once the faults had stopped")

    def _unsettled(self) -> Violation | None:
        """What is wrong only if it lasts."""
        if wrong := groups.disagreement(self.game, {seat.name: seat.mirror.party for seat in self._seats}):
            return Violation(groups.NAME, wrong)
        return Violation("owed", wrong) if (wrong := items.owed(self.game)) else None

    def _start_server(self) -> None:
        self._worker = VirtualWorker(Delay(self._random, self._random.choice((0, 0, 1)), burst_ticks=8))
        limits = Limits(max_copies=self._random.choice((1, MAX_COPIES, MAX_COPIES)))
        settings = Settings(seed=self._random.getrandbits(32), local_key=KEY, limits=limits)
        self.game = Game(self._as_served(self._world), self._flaky.store, settings, self._worker, self._worker)
        self.game.instruments.step = self._watchdog.step
        self._running = lasting.Running(self.game, lambda: self._clock.latest)
        self.game.instruments.observers += ZoneCheckers(self._world), self._running
        self._bodies, self._copies = Bodies(), Copies(self.game)
        self._held, self._told = Held(), Told(self.game)
        if self.result.seed % REPLAY_EVERY == 1:
            self.game.instruments.observers.append(Replay(self._watchdog.step))
        self._stopped: list[PlayerState] | None = None  # those who were playing when it was asked to stop
        self._wires = []

    def _as_served(self, world: World) -> World:
        return with_lasting(with_errands(renamed(with_gifts(with_brief_copies(world)), self._renames)))

    def _count_play(self) -> None:
        for hosted in self.game.zones.hosted.values():
            if not hosted.id.copy:  # which shares its map's counters
                counters = hosted.zone.counters
                self.result.happened.update(kills=counters.kills, monster_attacks=counters.monster_attacks)
        self.result.happened["copies"] += self._copies.opened

    # The faults

    def _bring_faults(self) -> None:
        for fault, chance in self._faults.items():
            if self._random.random() < chance:
                self.result.happened[fault.__name__.lstrip("_")] += 1
                fault()

    def _disconnect(self) -> None:
        self._random.choice(self._seats).disconnect()

    def _lose_silently(self) -> None:
        """So the next login is a second login."""
        self._random.choice(self._seats).disconnect(noticed=False)

    def _reload(self) -> None:
        if self._random.random() < 0.3:
            self._renames += 1
            self.result.happened["renames"] += 1
        self.game.reload(self._as_served(self._random.choice((self._world, edited(self._world, self._random)))))

    def _fail_commits(self) -> None:
        self._flaky.failing, self._store_heals_at = True, self.result.ticks + self._random.randint(1, 80)

    def _stall_store(self) -> None:
        self._worker.stalled, self._store_heals_at = True, self.result.ticks + self._random.randint(1, 80)

    def _step_clock(self) -> None:
        self._clock.step()

    def _strain(self) -> None:
        self._strain_ends_at = self.result.ticks + self._random.randint(1, 200)

    def _override(self) -> None:
        """As `gridhold admin` sets a variable."""
        if not self.game.changeover.is_under_way:
            zones = [variables_of(name) for name in self.game.world.zones]
            holder = self._random.choice((WORLD, *zones, *map(bag_of, self.game.presences.by_id)))
            self._flaky.store.lasting.set(holder, f"{PREFIX}override", self._random.choice((None, 1, 2, "three")))
            self._news_heard_by = self.result.ticks + BULLETIN_TICKS

    def _close_copy(self) -> None:
        wire = self._random.choice(self._seats).wire
        if wire and wire.session.welcomed and (copies := [*self.game.copies.open]):
            self._copies.may_end_early.add(copy := self._random.choice(copies))
            wire.send(Command(text=f"/copies close {copy}"))

    def _stop(self) -> None:
        """It starts again once it has saved."""
        if self._stopped is None:
            self._stopped = [it for hosted in self.game.zones.hosted.values() for it in hosted.zone.players.values()]
            self.game.stop()

    def _crash(self) -> None:
        self._count_play()
        for seat in self._seats:
            seat.disconnect(noticed=False)
        self._start_server()
