"""Breaking into a user's code that does not end, and ending the process if that fails."""

import ctypes
import faulthandler
import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from types import FrameType, TracebackType
from typing import Any, NoReturn

from gridhold_server.content.fuse import fuse_of
from gridhold_server.sim.api.coroutines import is_users
from gridhold_shared.text import printable

log = logging.getLogger("gridhold")

SAMPLE_SECONDS = 0.05
GRACE_SECONDS = 2  # for a file to end once it has been broken into
STALL_SECONDS = 0.25  # of CPU time in which no other thread got to run
HUNG_EXIT_STATUS = 70

_lock = threading.RLock()
_active: list["Breaker"] = []


class Breaker:
    """Guards the thread that makes it, while it is entered. Another thread calls `renew` often, and decides."""

    def __init__(self, error: type[BaseException], stalls: int) -> None:
        """After that many stalls in a row it breaks in by itself, as a regular expression lets no other thread run."""
        self.broke_in_at: tuple[str, int] | None = None
        self._error, self._most_stalls, self._stalls, self._due = error, stalls, 0, False
        self._thread, self._fuse = threading.get_ident(), fuse_of(os.getpid())
        # A signal also gets into a blocking call or a regular expression, but only the main thread takes them.
        self._by_signal = sys.platform != "win32" and threading.current_thread() is threading.main_thread()
        if sys.platform != "win32" and self._by_signal:
            signal.signal(signal.SIGVTALRM, _on_signal)
        if _spare_full_collections not in gc.callbacks:
            gc.callbacks.append(_spare_full_collections)

    def __enter__(self) -> None:
        with _lock:
            self.broke_in_at, self._due = None, False
            _active.append(self)
            self.renew()

    def __exit__(self, *_: object) -> None:
        with _lock:
            _active.remove(self)
            self._set_stall_timer(0)
            if not _active:
                self._fuse.put_out()
            if sys.gettrace() is _trace_nothing:
                sys.settrace(None)

    def renew(self) -> None:
        if self not in _active:  # so that an idle watcher never holds the lock while the process forks
            return
        with _lock:
            if self in _active:
                self._stalls = 0
                self._fuse.renew()
                self._set_stall_timer(STALL_SECONDS)

    @property
    def frame(self) -> FrameType | None:
        return sys._current_frames().get(self._thread)

    @property
    def is_in_debugger(self) -> bool:
        modules = (str(frame.f_globals.get("__name__")) for frame in _outwards(self.frame))
        return any(name == "bdb" or "pydevd" in name for name in modules)

    def break_in(self) -> None:
        with _lock:
            if self not in _active or not _own_frames(self.frame):
                return
            self.broke_in_at = self.broke_in_at or _place(self.frame)
            if sys.platform != "win32" and self._by_signal:
                self._due = True
                signal.pthread_kill(self._thread, signal.SIGVTALRM)
            else:
                _raise_in_thread(self._thread, _uncatchable(self._error))

    def give_up(self, culprit: str) -> NoReturn:
        """As in a crash, which loses nothing that a player was shown."""
        threading.Timer(1, os._exit, (HUNG_EXIT_STATUS,)).start()  # the stuck thread may hold the log's lock
        file, line = _place(self.frame)
        log.critical("%s", printable(f"{file}:{line}: {culprit}: it cannot be stopped, so the process ends"))
        if faulthandler.is_enabled():  # as under pytest, which would never show that line
            os.abort()
        os._exit(HUNG_EXIT_STATUS)

    def _set_stall_timer(self, seconds: float) -> None:
        if sys.platform != "win32" and self._by_signal:
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)

    def _signalled(self, frame: FrameType | None) -> None:
        """One stall is no hang: a long garbage collection gives one, however long it takes."""
        due, self._due, self._stalls = self._due, False, self._stalls + 1
        if (due or self._stalls >= self._most_stalls) and (own := _own_frames(frame)):
            self.broke_in_at = self.broke_in_at or _place(frame)
            where = TracebackType(None, own[0], own[0].f_lasti, own[0].f_lineno or 0)
            raise _uncatchable(self._error)().with_traceback(where)


def _spare_full_collections(phase: str, info: dict[str, int]) -> None:
    """One holds the GIL too, and in a large world on a slow machine for seconds."""
    if _active and info["generation"] == 2:
        with _lock:
            for breaker in _active:
                (breaker._fuse.put_out if phase == "start" else breaker._fuse.renew)()


def _on_signal(_: int, frame: FrameType | None) -> None:
    if breaker := next((it for it in reversed(_active) if it._by_signal), None):
        breaker._signalled(frame)


def _raise_in_thread(thread: int, error: type[BaseException]) -> None:
    """It takes effect at that thread's next Python instruction, so not during a blocking call."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(error))


def _uncatchable(error: type[BaseException]) -> type[BaseException]:
    """Once made, in the guarded thread, it is raised again by the user's next line: that of a bare `except`."""

    def arm(self: BaseException) -> None:
        def raise_again(frame: FrameType, event: str, _: object) -> Any:
            if event == "line":
                raise self
            return raise_again

        for frame in _own_frames(sys._getframe()):
            frame.f_trace = raise_again
        sys.settrace(_trace_nothing)

    return type(error.__name__, (error,), {"__init__": arm})


def _trace_nothing(*_: object) -> None:
    return None


def _outwards(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def _own_frames(innermost: FrameType | None) -> list[FrameType]:
    """Those of the user's code that the engine called, and not of the program that called the engine."""
    found: list[FrameType] = []
    for frame in _outwards(innermost):
        module = str(frame.f_globals.get("__name__"))
        if not module.startswith("gridhold_server.") or ".brains." in module:
            found += [frame] if is_users(frame.f_code.co_filename) and "gridhold_shared" not in module else []
        elif found:
            return found if module.startswith(("gridhold_server.sim.", "gridhold_server.content.")) else []
    return []


def _place(innermost: FrameType | None) -> tuple[str, int]:
    frame = next(iter(_own_frames(innermost)), innermost)
    return (frame.f_code.co_filename, frame.f_lineno or 0) if frame else ("?", 0)


def samples(stopped: threading.Event) -> Iterator[float]:
    """The seconds since the last, until stopped. A gap counts for little, so that a paused process is no hang."""
    before = perf_counter()
    while not stopped.wait(SAMPLE_SECONDS):
        elapsed, before = perf_counter() - before, perf_counter()
        yield min(elapsed, 2 * SAMPLE_SECONDS)


class Overtime(BaseException):
    def __str__(self) -> str:
        return "this was still running long after the file began to load. Loops belong inside a brain or script"


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    breaker, ended = Breaker(Overtime, stalls=6), threading.Event()

    def watch() -> None:
        spent = 0.0
        for elapsed in samples(ended):
            breaker.renew()
            spent += 0 if breaker.is_in_debugger else elapsed
            if spent > seconds + GRACE_SECONDS:
                breaker.give_up("a file that never finishes loading")
            if spent > seconds:
                breaker.break_in()

    threading.Thread(target=watch, name="time limit", daemon=True).start()
    try:
        with breaker:
            yield
    finally:
        ended.set()
