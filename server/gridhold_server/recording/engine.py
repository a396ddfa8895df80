"""Which engine this is. A version number is not enough: a checkout that was edited keeps its number."""

import hashlib
import platform
from functools import cache
from importlib.metadata import version
from pathlib import Path

import gridhold_server
import gridhold_shared
from gridhold_shared.recording import Engine

# All the source that can change what a zone does with its inputs, or how they are written down.
_SERVER_SOURCE = ("model/**/*.py", "sim/**/*.py", "brains/**/*.py", "content/**/*.py", "recording/ticks.py")
SHARED_SOURCE = (
    "clock",
    "directions",
    "events",
    "grid",
    "language",
    "movement",
    "panels",
    "particles",
    "pathfinding",
    "requests",
    "sight",
    "text",
)


@cache
def this_engine() -> Engine:
    server, shared = Path(gridhold_server.__file__).parent, Path(gridhold_shared.__file__).parent
    paths = [path for pattern in _SERVER_SOURCE for path in sorted(server.glob(pattern), key=Path.as_posix)]
    digest = hashlib.sha256()
    for path in (*paths, *(shared / f"{module}.py" for module in SHARED_SOURCE)):
        digest.update(hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).digest())
    return Engine(version=version("gridhold"), code_hash=digest.hexdigest(), python=platform.python_version())
