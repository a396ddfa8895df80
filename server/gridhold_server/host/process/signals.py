"""What a server does to the process that it has to itself: the event loop, signals and garbage collection."""

import asyncio
import ctypes
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from gridhold_server.content.scratch import clear_scratch
from gridhold_server.host.process import memory
from gridhold_server.host.process.server import Server, serving
from gridhold_server.host.settings import Settings
from gridhold_server.net.event_loop import run_loop

_CTRL_CLOSE_EVENT = 2
_console_handlers: list[object] = []  # Windows may call one for as long as the process lives


def run_server(settings: Settings, started: Callable[[Server], None]) -> None:
    """Serves until it is asked to end or its terminal is closed, then saves."""
    saved = threading.Event()
    try:
        limits = settings.limits
        recordings = limits.max_copies if settings.record else 0  # each is an open file
        run_loop(_serve(settings, started, saved), sockets=limits.max_players + limits.max_handshakes + recordings)
    finally:
        saved.set()
        _drop_lost_output()


async def _serve(settings: Settings, started: Callable[[Server], None], saved: threading.Event) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    stop: Callable[[], object] = task.cancel  # until there is a server to stop

    def ask_to_stop(*_: object) -> None:
        with suppress(RuntimeError):  # the loop has closed; a terminal and its shell each send a SIGHUP
            loop.call_soon_threadsafe(lambda: stop())

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, ask_to_stop)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, ask_to_stop)
        _on_console_close(ask_to_stop, saved)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as nohup leaves it
        signal.signal(signal.SIGHUP, ask_to_stop)
    with suppress(asyncio.CancelledError):
        async with serving(settings) as server:
            stop = server.stop
            if not settings.watch:
                clear_scratch()
            memory.settle()
            started(server)
            await server.wait()


def _on_console_close(stop: Callable[[], None], saved: threading.Event) -> None:
    """Windows ends the process as soon as the handler returns, so a Python signal handler would come too late."""

    def handle(event: int) -> bool:
        if event == _CTRL_CLOSE_EVENT:
            stop()
            saved.wait()
        return event == _CTRL_CLOSE_EVENT

    if sys.platform == "win32":
        _console_handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_console_handlers[-1], True)


def _drop_lost_output() -> None:
    """With the terminal gone, Python's own last flush would fail, and turn a clean end into status 120."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
