"""The process behind a SentryFuse. It ends with its parent, and needs only the standard library."""

import os
import signal
import sys
import threading


def _watch(parent: int, fatal_dumps: int) -> None:
    dumps, stacks = 0, list[bytes]()
    for line in sys.stdin.buffer:
        if b"\0" in line:  # the fuse was renewed
            dumps, stacks = 0, []
        elif line.startswith(b"Timeout"):
            dumps += 1
            if dumps == fatal_dumps:
                ending = threading.Timer(1, os.kill, (parent, getattr(signal, "SIGKILL", signal.SIGTERM)))
                ending.start()  # first, as a console in which text is selected holds up a write
                os.write(2, b"This code cannot be stopped, so the process ends:\n" + b"".join(stacks))
                return
            stacks = []
        else:
            stacks.append(line)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _watch(*map(int, sys.argv[1:]))
