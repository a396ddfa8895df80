"""Running users' coroutines, brains and scripts alike, so that their mistakes are reported and go no further."""

import sys
import traceback
import types
from collections.abc import Callable, Coroutine, Generator
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast

from gridhold_server.sim.state.outcome import Fault
from gridhold_shared.errors import did_you_mean
from gridhold_shared.language import Text, reshaped
from gridhold_shared.text import printable_lines

ENGINE_FOLDER = str(Path(__file__).parents[1])
_LIBRARY_FOLDER = str(Path(traceback.__file__).parent)
_ASYNCIO_FOLDER = str(Path(_LIBRARY_FOLDER) / "asyncio")

Running = Coroutine[Any, Any, Any]


class Mistake(Exception):
    """A misuse of the API, in words for the author. It may name a place other than where it was noticed."""

    def __init__(self, message: str, place: tuple[str, int] | None = None) -> None:
        super().__init__(message)
        self.place = place


class Hung(BaseException):
    """Raised inside a brain or script by the host's watchdog."""


@types.coroutine
def pause(ticks: int) -> Generator[int, Any, Any]:
    """The one way that a brain or script waits."""
    return (yield ticks)


@types.coroutine
def _stall() -> Generator[None, Any, None]:
    yield


class Runner:
    """One coroutine of a user's, and what is needed to explain its mistakes."""

    __slots__ = ("call", "call_offset", "caller", "coroutine", "stopping")

    def __init__(self) -> None:
        self.coroutine: Running | None = None
        self.call: Any = None  # the verb that was called last, to notice if it is never awaited
        self.caller: types.CodeType | None = None  # the code that called it
        self.call_offset = 0  # in that code. To find its line takes a search, which is left until it is wanted
        self.stopping = False  # while it is true, verbs do nothing

    @property
    def culprit(self) -> str:
        """What a fault names."""
        raise NotImplementedError

    @property
    def call_place(self) -> tuple[str, int]:
        """The file and line that called the last verb."""
        if self.caller is None:
            return "", 0
        lines = (line for start, end, line in self.caller.co_lines() if start <= self.call_offset < end)
        return self.caller.co_filename, next(lines, 0) or 0

    def before_verb(self) -> None:
        if mistake := self.forgotten_await():
            raise mistake

    def forgotten_await(self) -> Mistake | None:
        call = self.call
        if call is None or call.cr_suspended or call.cr_running or call.cr_frame is None:
            return None
        call.close()
        return Mistake(f"'await' is missing before {call.__name__}(...)", self.call_place)

    def warn(self, faults: list[Fault], message: str) -> None:
        """Reports a mistake at the author's present line, and lets their code go on."""
        frames = ((frame.f_code.co_filename, line) for frame, line in traceback.walk_stack(sys._getframe()))
        faults.append(Fault(self.culprit, *next(it for it in frames if is_users(it[0])), message))

    def fitted(self, faults: list[Fault], text: object, most: int) -> str:
        """The author's text as players may be shown it."""
        shown = reshaped(str(text), printable_lines)
        if len(shown) > most:
            self.warn(faults, f"a text of {len(shown)} characters was cut to {most}, the most that fit there")
            return reshaped(Text(shown), lambda whole: whole[:most])
        return shown

    def refuse_foreign_wait(self) -> Mistake:
        return Mistake(_WENT_ON if self.stopping else _NO_ASYNCIO, self.waiting_at())

    def waiting_at(self) -> tuple[str, int] | None:
        """The innermost line of the user's own code."""
        place, link = None, self.coroutine
        while frame := getattr(link, "cr_frame", None):
            if is_users(frame.f_code.co_filename):
                place = frame.f_code.co_filename, frame.f_lineno
            link = getattr(link, "cr_await", None)
        return place

    def close(self) -> None:
        """Python tries again, and complains, as it frees a coroutine that will not stop. So that is done here too."""
        reported, self.stopping = self.stopping, True
        hook, sys.unraisablehook = sys.unraisablehook, _ignore
        try:
            if self.coroutine:
                self.coroutine.close()
        except RuntimeError as error:
            if "ignored GeneratorExit" not in str(error):
                raise
            if not reported:
                raise Mistake(_WENT_ON, self.call_place) from None
        finally:
            if self.call:
                self.call.close()
            self.coroutine = self.call = None
            sys.unraisablehook, self.stopping = hook, False


def _ignore(_: object) -> None:
    pass


class _HasRunner(Protocol):
    @property
    def _runner(self) -> Runner: ...


_Api = TypeVar("_Api", bound=_HasRunner)
_Params = ParamSpec("_Params")
_Result = TypeVar("_Result", bound=Running)


def verb(method: Callable[Concatenate[_Api, _Params], _Result]) -> Callable[Concatenate[_Api, _Params], _Result]:
    """Marks an API method that waits, so that calling it without `await` is reported with the caller's line."""

    @wraps(method)
    def start(api: _Api, /, *args: _Params.args, **kwargs: _Params.kwargs) -> _Result:
        runner, caller = api._runner, sys._getframe(1)
        if runner.stopping:
            runner.caller, runner.call_offset = caller.f_code, caller.f_lasti
            return cast(_Result, _stall())
        runner.before_verb()
        runner.caller, runner.call_offset = caller.f_code, caller.f_lasti
        call = runner.call = method(api, *args, **kwargs)
        return call

    return start


_NO_ASYNCIO = "asyncio cannot be used here, as the zone keeps its own time; use the verb wait(seconds)"
_WENT_ON = (
    "it went on after being stopped; write 'except Exception:' for a bare 'except:', and do not await in 'finally'"
)


def is_users(file: str) -> bool:
    in_library = file.startswith(_LIBRARY_FOLDER) and "site-packages" not in file
    return not (in_library or file.startswith((ENGINE_FOLDER, "<")))


def describe(culprit: str, function: Callable[..., Any], error: BaseException) -> Fault:
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    definition = function.__code__.co_filename, function.__code__.co_firstlineno
    place = next((frame for frame in reversed(frames) if is_users(frame[0])), definition)
    if isinstance(error, Mistake):
        return Fault(culprit, *(error.place or place), str(error))
    if isinstance(error, Hung):
        return Fault(culprit, *place, "it ran on without waiting, and is off until a reload; every loop needs an await")
    if any(file.startswith(_ASYNCIO_FOLDER) for file, _ in frames):
        return Fault(culprit, *place, _NO_ASYNCIO)
    message = f"{type(error).__name__}: {error}"
    if isinstance(error, AttributeError):
        hint = did_you_mean(error.name or "", (name for name in dir(error.obj) if not name.startswith("_")))
        is_monster = "'Monster' object has no attr" in message
        message += "." + (hint or (" A monster keeps its own values in me.memory" if is_monster else ""))
    elif isinstance(error, TypeError) and "Until" in message:
        message = "this is for a block, with no 'await' or 'async': write it as in 'with me.until_hit():'"
    elif isinstance(error, TypeError) and "await" in message:
        message += ". This call does not wait, so remove 'await'"
    return Fault(culprit, *place, message)
