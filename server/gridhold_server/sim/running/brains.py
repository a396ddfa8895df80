"""Each awake monster's coroutine, and the timer wheel that resumes them."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from gridhold_server.sim.api import pursuit
from gridhold_server.sim.api.brain_run import FIRST_NEXT_TICK, NEVER, BrainRun, LeaveBlock, UntilHit
from gridhold_server.sim.api.coroutines import Hung, Mistake, Running, describe
from gridhold_server.sim.api.monster import Monster
from gridhold_server.sim.rules import movement, walking
from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import TICK_MS, TICKS_PER_SECOND

PATH_WORK_PER_TICK = 8000  # A* cells; past it, monsters wait their turn
MAX_BACKOFF_TICKS = 30 * TICKS_PER_SECOND
FORGIVEN_AFTER_TICKS = 2 * MAX_BACKOFF_TICKS  # without a failure; then the back-off is short again
MAX_WAIT_TICKS = 10 * TICKS_PER_SECOND  # a longer wait is made in parts, so that an unseen monster gets to sleep


class Brains:
    def __init__(self, zone: ZoneState) -> None:
        self._zone = zone
        self.wheel: defaultdict[int, list[BrainRun]] = defaultdict(list)
        self.runs: dict[int, BrainRun] = {}  # by monster
        self._last_run = 0
        self._deferred: list[BrainRun] = []
        self._resuming: BrainRun | None = None

    @property
    def awake(self) -> int:
        return len(self.runs)

    def run(self) -> None:
        zone, tick = self._zone, self._zone.tick
        self.wake_the_watched()
        zone.path_work_left, self._last_run = PATH_WORK_PER_TICK, tick
        due, self._deferred = self._deferred + self.wheel.pop(tick, []), []
        for run in due:
            if run.wake_at != tick:
                continue
            run.wake_at = NEVER
            zone.running = run
            try:
                self._wake(run, tick)
            except (Exception, Hung, LeaveBlock, SystemExit) as error:
                self._fail(run, error)
        zone.running = None

    def restart(self, actor: Actor) -> None:
        """Has the brain start from the top as soon as the body is free, waking the monster if it sleeps."""
        if actor.id not in self.runs:
            self.runs[actor.id], actor.asleep = BrainRun(actor), False
        self.runs[actor.id].stale = True
        self.wake_early(actor)

    def let_go(self) -> None:
        del self._zone

    def restart_all(self) -> None:
        """Leaves nothing that a checkpoint does not save."""
        self.wake_the_watched()
        awake = [actor for actor in self._zone.objects.actors() if actor.kind.brain and not actor.asleep]
        for actor in awake:
            self.stop(actor)
        self.wheel, self._deferred, self._last_run = defaultdict(list), [], self._zone.tick
        for actor in awake:
            self.restart(actor)

    def stop(self, actor: Actor) -> None:
        if run := self.runs.pop(actor.id, None):
            actor.asleep = True
            run.stale, run.wake_at = True, NEVER
            if run is not self._resuming:  # a summon whose blow ends the fight is unwound at its next wait
                self._fail_if(run, lambda: self._unwind(run))
            if not self.awake:
                self.wheel.clear()  # an empty zone skips ticks, so these entries would never be taken out

    def wake_early(self, actor: Actor) -> None:
        if run := self.runs.get(actor.id):
            run.resume_at = max(self._last_run + 1, self._zone.tick, free_at(actor))
            self._schedule(run, run.resume_at)

    def call_to_heel(self, actor: Actor) -> None:
        if not ((run := self.runs.get(actor.id)) and run.heeling):
            self.restart(actor)

    def wake_the_watched(self) -> None:
        chunks = self._zone.objects.newly_watched
        if chunks:
            sleepers = {
                actor.id: actor
                for chunk in chunks
                for side in chunk.sides.values()
                for actor in side.values()
                if actor.asleep and actor.hp
            }
            for actor_id in sorted(sleepers):
                self.restart(sleepers[actor_id])
            chunks.clear()

    def notify_hit(self, actor: Actor, attacker: Actor) -> bool:
        """Ends the brain's outermost `until_hit` block, and says whether there was one."""
        run = self.runs.get(actor.id)
        if run is None:
            return False
        run.attacker = attacker
        block = next((block for block in run.blocks if type(block) is UntilHit), None)
        if block is not None:
            block.happened = True
            run.leaving = next(outermost for outermost in run.blocks if outermost.happened)
            self.wake_early(actor)
        return block is not None

    def _wake(self, run: BrainRun, tick: int) -> None:
        actor = run.actor
        if not actor.chunk.watchers and walking.settle_unseen(self._zone, actor):
            self.stop(actor)
            return
        if run.check_at <= tick and run.leaving is None and not run.stale:
            self._check_blocks(run, tick)
        if run.resume_at <= tick:
            if actor.staggered_until > tick:
                run.resume_at = actor.staggered_until
            elif (actor.blocks or actor.placement) and self._is_held(actor):
                run.resume_at = tick + 1
            elif self._resume(run, tick):
                return
        wake_at = run.resume_at
        if run.check_at < wake_at and run.leaving is None and not run.stale:
            wake_at = run.check_at
        if wake_at > tick + MAX_WAIT_TICKS:
            wake_at = tick + MAX_WAIT_TICKS
        elif wake_at <= tick:
            wake_at = tick + 1
        if run.wake_at != wake_at:  # as `_schedule`, which is a tenth of an idle monster's cost
            run.wake_at = wake_at
            self.wheel[wake_at].append(run)

    def _check_blocks(self, run: BrainRun, tick: int) -> None:
        earliest = NEVER
        for block in run.blocks:
            if block.check_at <= tick:
                block.check_at = tick + block.every_ticks
                if block.holds():
                    block.happened, run.leaving = True, block
                    run.resume_at = max(tick, free_at(run.actor))
                    return
            if block.check_at < earliest:
                earliest = block.check_at
        run.check_at = earliest

    def _resume(self, run: BrainRun, tick: int) -> bool:
        """Runs the brain to its next wait. True if it needs no entry in the wheel."""
        if run.stale:
            self._unwind(run)
            actor = run.actor
            if self._zone.disabled and run.culprit in self._zone.disabled and not actor.return_by:
                run.resume_at = tick + TICKS_PER_SECOND
                return False
            run.stale = False
            run.coroutine = self._begin(run)
        assert run.coroutine
        run.unbroken_verbs, self._resuming = 0, run
        try:
            if run.leaving is not None:
                run.ahead = None
                ticks = run.coroutine.throw(LeaveBlock(run.leaving))
            # A brain has nothing to decide between the steps of a walk, and resuming it costs as much as the step.
            elif not (run.ahead and (ticks := pursuit.stride(self._zone, run))):
                ticks = run.coroutine.send(None)
        except StopIteration:  # a brain that returns simply starts again
            run.stale, ticks = True, 1
            run.before_verb()
        finally:
            self._resuming = None
        if type(ticks) is not int:
            raise run.refuse_foreign_wait()
        if run.stale:  # it returned, or its own action ended the fight
            self._unwind(run)
            self.wake_early(run.actor)
            return True
        run.resume_at = tick + (ticks or 1)
        if ticks == FIRST_NEXT_TICK:
            run.wake_at = tick + 1
            self._deferred.append(run)
        return ticks == FIRST_NEXT_TICK

    def _begin(self, run: BrainRun) -> Running:
        zone, actor = self._zone, run.actor
        strayed = actor.is_pet and not actor.target and actor.distance_to(*actor.home) > movement.HEEL_CELLS
        run.heeling = strayed and not run.heeling  # if it found no way, its own brain has a turn
        if actor.return_by:
            return pursuit.return_home(zone, actor, run)
        if run.heeling:
            return pursuit.heel(zone, actor, run)
        return run.brain(Monster(zone, actor, run), **actor.kind.params)

    def _is_held(self, actor: Actor) -> bool:
        """Stunned, or in a conversation."""
        return {"move", "attack"}.issubset(actor.blocks) or bool(actor.placement and self._zone.scripts.is_about(actor))

    def _schedule(self, run: BrainRun, tick: int) -> None:
        if run.wake_at != tick:
            run.wake_at = tick
            self.wheel[tick].append(run)

    def _unwind(self, run: BrainRun) -> None:
        outer, self._zone.running = self._zone.running, run  # its `finally` clauses are the user's code too
        try:
            run.close()
        finally:
            self._zone.running = outer
            run.blocks, run.check_at = (), NEVER
            run.leaving = run.path = run.ahead = run.destination = None

    def _fail_if(self, run: BrainRun, action: Callable[[], Any]) -> None:
        try:
            action()
        except (Exception, Hung, LeaveBlock, SystemExit) as error:
            self._report(run, error)

    def _fail(self, run: BrainRun, error: BaseException) -> None:
        self._report(run, error)
        self._fail_if(run, lambda: self._unwind(run))
        tick = self._zone.tick
        if tick - run.failed_at > FORGIVEN_AFTER_TICKS:
            run.failures = 0
        run.resume_at = tick + min(MAX_BACKOFF_TICKS, TICKS_PER_SECOND << min(run.failures, 8))
        run.stale, run.failed_at, run.failures = True, tick, run.failures + 1
        if self.runs.get(run.actor.id) is run:
            self._schedule(run, run.resume_at)

    def _report(self, run: BrainRun, error: BaseException) -> None:
        if isinstance(error, Mistake | AttributeError | TypeError):  # what comes of using a verb's result unawaited
            error = run.forgotten_await() or error
        fault = describe(run.culprit, run.brain.function, error)
        self._zone.out.faults.append(fault)
        self._zone.note(run.actor, f"line {fault.line} failed: {fault.message}")
        if isinstance(error, Hung):
            self._zone.disabled.add(run.culprit)
            self._zone.out.hung = True
            for other in self.runs.values():  # before they hang too, one after another
                if other.culprit == run.culprit:
                    other.stale = True


def free_at(actor: Actor) -> int:
    """The tick at which its step, stagger or wind-up is over."""
    return max(-(-actor.ready_ms // TICK_MS), actor.staggered_until, actor.cast.lands_at if actor.cast else 0)
