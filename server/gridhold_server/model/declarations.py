"""The decorators that mark a world's functions as brains and scripts."""

import inspect
from collections.abc import Callable, Coroutine, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Literal, overload

from gridhold_server.model.calendar import Schedule, schedule_of
from gridhold_server.model.specs import canonical

AsyncFunction = Callable[..., Coroutine[Any, Any, None]]
Trigger = Literal[
    "npc", "chest", "door", "region", "command", "join", "kill", "death", "use", "level", "every", "monster_death"
]
WITHOUT_PLAYER = ("every", "monster_death")


@dataclass(frozen=True, slots=True)
class Brain:
    function: AsyncFunction
    directions: int

    @property
    def name(self) -> str:
        return canonical(self.function.__name__)

    def __call__(self, *args: Any, **params: Any) -> Coroutine[Any, Any, None]:
        """So that one brain can hand over to another: `await hunter(me, search_radius=8)`."""
        return self.function(*args, **params)


@dataclass(frozen=True, slots=True)
class Script:
    function: AsyncFunction
    trigger: Trigger
    subject: str  # the NPC, monster kind, item and so on; empty for any
    schedule: Schedule | None = None

    @property
    def name(self) -> str:
        return self.function.__name__

    def __call__(self, *args: Any) -> Coroutine[Any, Any, None]:
        return self.function(*args)


@dataclass(frozen=True, slots=True)
class Formula:
    function: Callable[[Any], float]

    @property
    def name(self) -> str:
        return self.function.__name__

    def __call__(self, hit: Any) -> float:
        return self.function(hit)


# The loader collects every script here, to report those that it does not find in their files afterwards.
scripts_made: ContextVar[list[Script]] = ContextVar("scripts_made")


def _checked(function: AsyncFunction) -> AsyncFunction:
    if not inspect.iscoroutinefunction(function):
        name = getattr(function, "__name__", "it")
        raise TypeError(f"write 'async def {name}', with one decorator: brains and scripts are async functions")
    return function


@overload
def brain(function: AsyncFunction, /) -> Brain: ...
@overload
def brain(*, directions: Literal[4, 8]) -> Callable[[AsyncFunction], Brain]: ...
def brain(
    function: AsyncFunction | None = None, /, *, directions: Literal[4, 8] = 8
) -> Brain | Callable[[AsyncFunction], Brain]:
    """Makes `async def coward(me)` the brain of monsters whose file says `brain = "coward"`.

    Its other parameters are set, and checked against their annotations, by the file's `[params]` table.
    """
    if function is None:
        return lambda function: Brain(_checked(function), directions)
    return Brain(_checked(function), directions)


def damage(function: Callable[[Any], float], /) -> Formula:
    """Makes `def formula(hit)` give the damage of every skill that does any."""
    if not inspect.isfunction(function) or inspect.iscoroutinefunction(function) or function.__code__.co_argcount != 1:
        raise TypeError("write '@damage' above 'def formula(hit):', with no 'async': it must answer at once")
    return Formula(function)


class ScriptDecorator:
    """Used bare or with a subject: `@npc` above `async def elder`, or `@npc("elder")` above any name."""

    def __init__(self, trigger: Trigger, *, named_by_function: bool) -> None:
        self._trigger = trigger
        self._named_by_function = named_by_function

    @overload
    def __call__(self, subject: str | int, /) -> Callable[[AsyncFunction], Script]: ...
    @overload
    def __call__(self, subject: AsyncFunction, /) -> Script: ...
    def __call__(self, subject: str | int | AsyncFunction, /) -> Script | Callable[[AsyncFunction], Script]:
        if isinstance(subject, str | int):
            return lambda function: self._script(_checked(function), str(subject))
        function = _checked(subject)
        return self._script(function, function.__name__ if self._named_by_function else "")

    def _script(self, function: AsyncFunction, subject: str) -> Script:
        return _noted(Script(function, self._trigger, canonical(subject)))


def every(
    *misplaced: object,
    seconds: float = 0,
    minutes: float = 0,
    hours: float = 0,
    day: str | Sequence[str] = (),
    on: str | Sequence[str] = (),
    zone: str = "",
) -> Callable[[AsyncFunction], Script]:
    """Runs `async def abyss(here)` by the world's clock, in that zone or else in the one where new players begin."""
    if misplaced or not all(isinstance(amount, int | float) for amount in (seconds, minutes, hours)):
        raise TypeError('say how often, as in @every(minutes=10) or @every(day="20:00")')
    schedule = schedule_of(round(seconds + 60 * minutes + 3600 * hours, 6), day, on)
    return lambda function: _noted(Script(_checked(function), "every", canonical(zone), schedule))


def _noted(script: Script) -> Script:
    scripts_made.get([]).append(script)
    return script


npc = ScriptDecorator("npc", named_by_function=True)
chest = ScriptDecorator("chest", named_by_function=True)
door = ScriptDecorator("door", named_by_function=True)
region = ScriptDecorator("region", named_by_function=True)
command = ScriptDecorator("command", named_by_function=True)
on_join = ScriptDecorator("join", named_by_function=False)
on_kill = ScriptDecorator("kill", named_by_function=False)
on_death = ScriptDecorator("death", named_by_function=False)
on_monster_death = ScriptDecorator("monster_death", named_by_function=False)
on_level = ScriptDecorator("level", named_by_function=False)
on_use = ScriptDecorator("use", named_by_function=False)
