"""Each awake monster's coroutine, and the timer wheel that resumes them."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gridhold_server.sim import monster, walking
from gridhold_server.sim.blocks import LeaveBlock, Until
from gridhold_server.sim.bodies import Mob, Player
from gridhold_server.sim.coroutines import Hung, Mistake, Runner, describe
from gridhold_shared.clock import TICK_MS, TICKS_PER_SECOND

if TYPE_CHECKING:
    from gridhold_server.sim.zone import Zone

NEVER = 2**62
FIRST_NEXT_TICK = 0  # as a pause: resume in the next tick, before the monsters that were due then
PATH_WORK_PER_TICK = 8000  # A* cells; past it, monsters wait their turn
MAX_BACKOFF_TICKS = 30 * TICKS_PER_SECOND
FORGIVEN_AFTER_TICKS = 2 * MAX_BACKOFF_TICKS  # without a failure; then the back-off is short again
MAX_WAIT_TICKS = 10 * TICKS_PER_SECOND  # a longer wait is made in parts, so that an unseen monster gets to sleep
MAX_SWALLOWED = 16
KEPT_DECISIONS = 12


class Mind(Runner):
    __slots__ = (
        "attacker", "blocks", "circles", "cone", "destination", "failed_at", "failures", "leaving", "me", "mob",
        "path", "ray_cells", "resume_at", "stale", "swallowed", "unbroken_verbs", "wake_at",
    )  # fmt: skip

    def __init__(self, zone: Zone, mob: Mob) -> None:
        super().__init__()
        self.mob = mob
        self.me = monster.Monster(zone, mob, self)
        self.wake_at = NEVER  # its one live entry in the wheel; any other is ignored
        self.resume_at = 0  # when the verb's wait ends; it wakes earlier to check its blocks
        self.stale = True  # the coroutine must start again
        self.blocks: list[Until] = []
        self.leaving: Until | None = None
        self.attacker: Player | None = None
        self.unbroken_verbs = 0  # verbs that have ended without waiting, since it last waited
        self.swallowed = 0  # verbs called instead of leaving a block
        self.failures = self.failed_at = 0
        self.path: list[int] | None = None
        # For gizmos
        self.destination: int | None = None
        self.circles: dict[str, float] = {}
        self.ray_cells = 0.0
        self.cone: tuple[float, float] | None = None

    @property
    def culprit(self) -> str:
        return f"brain '{self.mob.kind.brain.name}'"

    def before_verb(self) -> None:
        call = self.call
        if call is not None and not call.cr_running and call.cr_frame:  # seldom, so the usual verb saves a call
            Runner.before_verb(self)
        if self.leaving is not None:
            self.swallowed += 1
            self.stopping = self.swallowed > MAX_SWALLOWED
            raise LeaveBlock(self.leaving)


class Minds:
    def __init__(self, zone: Zone) -> None:
        self._zone = zone
        self.wheel: dict[int, list[Mind]] = {}
        self.awake = 0
        self.path_work_left = PATH_WORK_PER_TICK
        self._last_run = 0
        self._deferred: list[Mind] = []
        self._resuming: Mind | None = None

    def run(self) -> None:
        zone, tick = self._zone, self._zone.tick
        self.wake_the_watched()
        self.path_work_left, self._last_run = PATH_WORK_PER_TICK, tick
        due, self._deferred = self._deferred + self.wheel.pop(tick, []), []
        for mind in due:
            if mind.wake_at != tick:
                continue
            mind.wake_at = NEVER
            zone.running = mind
            try:
                self._wake(mind, tick)
            except (Exception, Hung, LeaveBlock, SystemExit) as error:
                self._fail(mind, error)
        zone.running = None

    def restart(self, mob: Mob) -> None:
        """Has the brain start from the top as soon as the body is free, waking the monster if it sleeps."""
        if mob.mind is None:
            mob.mind, mob.asleep = Mind(self._zone, mob), False
            self.awake += 1
        mob.mind.stale = True
        self.wake_early(mob)

    def restart_all(self) -> None:
        """Leaves nothing that a checkpoint does not save."""
        self.wake_the_watched()
        awake = [body for body in self._zone.objects.by_id.values() if isinstance(body, Mob) and not body.asleep]
        for mob in awake:
            self.stop(mob)
        self.wheel, self._deferred, self._last_run = {}, [], self._zone.tick
        for mob in awake:
            self.restart(mob)

    def stop(self, mob: Mob) -> None:
        mind, mob.mind, mob.asleep = mob.mind, None, True
        if mind:
            self.awake -= 1
            mind.stale, mind.wake_at = True, NEVER
            if mind is not self._resuming:  # a summon whose blow ends the fight is unwound at its next wait
                self._fail_if(mind, lambda: self._unwind(mind))
            del mind.me  # breaks the cycle, so that the memory is freed now and not by a long collection
            if not self.awake:
                self.wheel.clear()  # an empty zone skips ticks, so these entries would never be taken out

    def wake_early(self, mob: Mob) -> None:
        if mind := mob.mind:
            mind.resume_at = max(self._last_run + 1, self._zone.tick, free_at(mob))
            self._schedule(mind, mind.resume_at)

    def wake_onlookers(self, player: Player) -> None:
        for mind in player.onlookers.values():
            self.wake_early(mind.mob)

    def wake_the_watched(self) -> None:
        chunks = self._zone.objects.newly_watched
        if chunks:
            sleepers = {
                body.id: body
                for chunk in chunks
                for body in chunk.bodies.values()
                if type(body) is Mob and body.asleep and body.hp
            }
            for mob_id in sorted(sleepers):
                self.restart(sleepers[mob_id])
            chunks.clear()

    def notify_hit(self, mob: Mob, attacker: Player) -> bool:
        """Ends the brain's outermost `until_hit` block, and says whether there was one."""
        mind = mob.mind
        if mind is None:
            return False
        mind.attacker = attacker
        block = next((block for block in mind.blocks if block.condition is None), None)
        if block is not None:
            block.happened = True
            mind.leaving = next(outermost for outermost in mind.blocks if outermost.happened)
            self.wake_early(mob)
        return block is not None

    def note(self, mob: Mob, decision: str) -> None:
        if self._zone.tracing:
            if mob.decisions is None:
                mob.decisions = deque(maxlen=KEPT_DECISIONS)
            if mob.decisions and mob.decisions[-1][1] == decision:
                mob.decisions.pop()
            mob.decisions.append((self._zone.tick, decision))

    def _wake(self, mind: Mind, tick: int) -> None:
        mob = mind.mob
        if not mob.chunk.watchers and walking.settle_unseen(self._zone, mob):
            self.stop(mob)
            return
        if mind.blocks and mind.leaving is None and not mind.stale:
            self._check_blocks(mind, tick)
        if mind.resume_at <= tick:
            if mob.staggered_until > tick:
                mind.resume_at = mob.staggered_until
            elif self._resume(mind, tick):
                return
        wake_at = mind.resume_at
        if mind.leaving is None and not mind.stale:
            for block in mind.blocks:
                if block.check_at < wake_at:
                    wake_at = block.check_at
        if wake_at > tick + MAX_WAIT_TICKS:
            wake_at = tick + MAX_WAIT_TICKS
        self._schedule(mind, wake_at if wake_at > tick else tick + 1)

    def _check_blocks(self, mind: Mind, tick: int) -> None:
        for block in mind.blocks:
            if block.check_at <= tick and block.condition:
                block.check_at = tick + block.every_ticks
                if block.condition():
                    block.happened, mind.leaving = True, block
                    mind.resume_at = max(tick, free_at(mind.mob))
                    return

    def _resume(self, mind: Mind, tick: int) -> bool:
        """Runs the brain to its next wait. True if it needs no entry in the wheel."""
        if mind.stale:
            self._unwind(mind)
            mob = mind.mob
            if mind.culprit in self._zone.disabled and not mob.return_by:
                mind.resume_at = tick + TICKS_PER_SECOND
                return False
            mind.stale = False
            mind.coroutine = (
                walking.return_home(self._zone, mob, mind)
                if mob.return_by
                else mob.kind.brain(mind.me, **mob.kind.params)
            )
        assert mind.coroutine
        mind.unbroken_verbs, self._resuming = 0, mind
        try:
            leaving = mind.leaving
            ticks = mind.coroutine.send(None) if leaving is None else mind.coroutine.throw(LeaveBlock(leaving))
        except StopIteration:  # a brain that returns simply starts again
            mind.stale, ticks = True, 1
            mind.before_verb()
        finally:
            self._resuming = None
        if type(ticks) is not int:
            raise mind.refuse_foreign_wait()
        if mind.stale:  # it returned, or its own action ended the fight
            self._unwind(mind)
            self.wake_early(mind.mob)
            return True
        mind.resume_at = tick + (ticks or 1)
        if ticks == FIRST_NEXT_TICK:
            mind.wake_at = tick + 1
            self._deferred.append(mind)
        return ticks == FIRST_NEXT_TICK

    def _schedule(self, mind: Mind, tick: int) -> None:
        if mind.wake_at != tick:
            mind.wake_at = tick
            if tick in self.wheel:
                self.wheel[tick].append(mind)
            else:
                self.wheel[tick] = [mind]

    def _unwind(self, mind: Mind) -> None:
        outer, self._zone.running = self._zone.running, mind  # its `finally` clauses are the user's code too
        try:
            mind.close()
        finally:
            self._zone.running = outer
            mind.blocks.clear()
            mind.leaving = mind.path = mind.destination = None

    def _fail_if(self, mind: Mind, action: Callable[[], Any]) -> None:
        try:
            action()
        except (Exception, Hung, LeaveBlock, SystemExit) as error:
            self._report(mind, error)

    def _fail(self, mind: Mind, error: BaseException) -> None:
        self._report(mind, error)
        self._fail_if(mind, lambda: self._unwind(mind))
        tick = self._zone.tick
        if tick - mind.failed_at > FORGIVEN_AFTER_TICKS:
            mind.failures = 0
        mind.resume_at = tick + min(MAX_BACKOFF_TICKS, TICKS_PER_SECOND << min(mind.failures, 8))
        mind.stale, mind.failed_at, mind.failures = True, tick, mind.failures + 1
        if mind.mob.mind is mind:
            self._schedule(mind, mind.resume_at)

    def _report(self, mind: Mind, error: BaseException) -> None:
        if isinstance(error, Mistake | AttributeError | TypeError):  # what comes of using a verb's result unawaited
            error = mind.forgotten_await() or error
        fault = describe(mind.culprit, mind.mob.kind.brain.function, error)
        self._zone.out.faults.append(fault)
        self.note(mind.mob, f"line {fault.line} failed: {fault.message}")
        if isinstance(error, Hung):
            self._zone.disabled.add(mind.culprit)
            self._zone.out.hung = True
            for other in self._zone.objects.by_id.values():  # before they hang too, one after another
                if isinstance(other, Mob) and other.mind and other.mind.culprit == mind.culprit:
                    other.mind.stale = True


def free_at(mob: Mob) -> int:
    """The tick at which its step, stagger or wind-up is over."""
    return max(-(-mob.ready_ms // TICK_MS), mob.staggered_until, mob.cast.lands_at if mob.cast else 0)
