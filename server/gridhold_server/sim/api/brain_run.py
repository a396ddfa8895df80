"""One monster's running brain, and the blocks in which it does one thing until another happens."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import TracebackType

from gridhold_server.model.declarations import Brain
from gridhold_server.sim.api.coroutines import Runner
from gridhold_server.sim.state.actors import Actor
from gridhold_shared.events import State

NEVER = 2**62
FIRST_NEXT_TICK = 0  # as a pause: resume in the next tick, before the monsters that were due then
MAX_SWALLOWED = 16
_NO_CIRCLES: Mapping[str, float] = {}


class LeaveBlock(BaseException):
    """Not an Exception, so that a brain's `except Exception` does not swallow it."""


class Until:
    """A `with` block that is left as soon as something happens. Afterwards it is true if that is how it ended."""

    __slots__ = ("_run", "check_at", "every_ticks", "happened")

    def __init__(self, run: BrainRun, check_at: int, every_ticks: int) -> None:
        self._run = run
        self.check_at = check_at
        self.every_ticks = every_ticks
        self.happened = False

    def __bool__(self) -> bool:
        return self.happened

    def holds(self) -> object:
        """Asked at `check_at`, and then every so many ticks. By default the time is simply up."""
        return True

    def __enter__(self) -> Until:
        run = self._run
        run.blocks += (self,)
        if self.check_at < run.check_at:
            run.check_at = self.check_at
        if self.happened and run.leaving is None:
            run.leaving = self
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        run = self._run
        run.blocks = () if run.blocks == (self,) else tuple(block for block in run.blocks if block is not self)
        run.check_at = min([block.check_at for block in run.blocks]) if run.blocks else NEVER
        if run.leaving is self:
            run.leaving, run.swallowed = None, 0
        return type(error) is LeaveBlock and error.args[0] is self


class UntilTrue(Until):
    __slots__ = ("_condition",)

    def __init__(self, run: BrainRun, condition: Callable[[], object], check_at: int, every_ticks: int) -> None:
        super().__init__(run, check_at, every_ticks)
        self._condition = condition

    def holds(self) -> object:
        return self._condition()


class UntilHit(Until):
    __slots__ = ()


class BrainRun(Runner):
    __slots__ = (
        "actor", "ahead", "attacker", "blocks", "came_from", "check_at", "circles", "cone", "destination",
        "detects_within", "failed_at", "failures", "gait", "heeling", "leaving", "path", "ray_cells", "resume_at",
        "speed", "stale", "swallowed", "unbroken_verbs", "wake_at",
    )  # fmt: skip

    def __init__(self, actor: Actor) -> None:
        super().__init__()
        self.actor = actor
        self.wake_at = NEVER  # its one live entry in the wheel; any other is ignored
        self.resume_at = 0  # when the verb's wait ends; it wakes earlier to check its blocks
        self.stale = True  # the coroutine must start again
        self.heeling = False  # the engine runs it to its owner
        self.blocks: tuple[Until, ...] = ()
        self.check_at = NEVER  # the earliest of theirs
        self.leaving: Until | None = None
        self.attacker: Actor | None = None
        self.unbroken_verbs = 0  # verbs that have ended without waiting, since it last waited
        self.swallowed = 0  # verbs called instead of leaving a block
        self.failures = self.failed_at = 0
        self.came_from = 0  # the spot that it left with its last step of a pursuit
        self.path: list[int] | None = None
        self.ahead: list[int] | None = None  # the spots left of a walk, the last first
        self.speed, self.gait = 0.0, State.PATROL  # of that walk
        # For gizmos
        self.destination: int | None = None
        self.detects_within: float | None = None
        self.circles: Mapping[str, float] = _NO_CIRCLES
        self.ray_cells = 0.0
        self.cone: tuple[float, float] | None = None

    @property
    def brain(self) -> Brain:
        assert self.actor.kind.brain
        return self.actor.kind.brain

    @property
    def culprit(self) -> str:
        return f"brain '{self.brain.name}'"

    def before_verb(self) -> None:
        call = self.call
        if call is not None and not call.cr_running and call.cr_frame:  # seldom, so the usual verb saves a call
            Runner.before_verb(self)
        if self.leaving is not None:
            self.swallowed += 1
            self.stopping = self.swallowed > MAX_SWALLOWED
            raise LeaveBlock(self.leaving)
