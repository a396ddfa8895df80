"""The last resort against one long call that holds the GIL, beside which no Python thread can run.

A lit fuse that is not renewed writes every thread's file and line to standard error, and ends the process. It does not
burn while the process is suspended.
"""

import ctypes
import faulthandler
import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

BURN_SECONDS = 3.0  # of CPU time, which on a busy machine takes twice as long or more


class CpuFuse:
    """The kernel counts the process's CPU time, and its signal is handled without Python."""

    def __init__(self) -> None:
        assert sys.platform != "win32"
        libc = ctypes.CDLL(None)
        # Not the signal's default action, which a container's first process is spared.
        libc.signal(signal.SIGPROF, libc.abort if faulthandler.is_enabled() else libc._exit)
        faulthandler.register(signal.SIGPROF, file=2, chain=True)

    def renew(self) -> None:
        assert sys.platform != "win32"
        signal.setitimer(signal.ITIMER_PROF, BURN_SECONDS)

    def put_out(self) -> None:
        assert sys.platform != "win32"
        signal.setitimer(signal.ITIMER_PROF, 0)


class SentryFuse:
    """For Windows, which has no such timer. A thread of C writes the stacks to a small process, which counts them."""

    DUMPS = 3  # in a row; a suspension of any length gives one

    def __init__(self) -> None:
        script = Path(__file__).with_name("sentry.py")
        command = [sys.executable, "-I", "-S", str(script), str(os.getpid()), str(self.DUMPS)]
        self._sentry = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, bufsize=0)

    def renew(self) -> None:
        pipe = self._sentry.stdin
        assert pipe
        faulthandler.dump_traceback_later(2 * BURN_SECONDS / self.DUMPS, repeat=True, file=pipe)
        with suppress(OSError):  # somebody has ended it
            pipe.write(b"\0\n")

    def put_out(self) -> None:
        faulthandler.cancel_dump_traceback_later()


Fuse = SentryFuse if sys.platform == "win32" else CpuFuse


@cache
def fuse_of(process: int) -> CpuFuse | SentryFuse:
    return Fuse()
