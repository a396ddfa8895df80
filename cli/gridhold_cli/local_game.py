"""The server behind `gridhold play`, in a process of its own so that dragging the window cannot stall the game.

Run as a module, this is that process. It leaves its URL and key in a file that only this user can read, by which a
second window finds it, and it ends once its standard input is closed and the last window has gone.
"""

import json
import os
import secrets
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import psutil

from gridhold_server.content.manifest import MANIFEST, STARTER, read_world_id
from gridhold_server.store import DatabaseInUse, data_dir
from gridhold_shared.errors import GridholdError

if TYPE_CHECKING:
    from gridhold_server.host.process.server import Server


class LocalGame(NamedTuple):
    url: str
    key: str
    pid: int
    started: float  # which tells its process from a later one with the same id


@contextmanager
def local_game(world: Path | None, record: Path | None) -> Iterator[LocalGame]:
    """The world's running game, or a new one."""
    if running := _find(world):
        if record:
            raise GridholdError("This world is being played already. Close its windows, then use --record.")
        yield running
        return
    # -P: a file of the user's, such as random.py, must not be imported in place of a library.
    command = [sys.executable, "-P", "-m", __name__, str(world or ""), str(record or "")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        if not (line := server.stdout.readline()):
            raise SystemExit(server.wait() or 1)  # it has said why
        yield LocalGame(*json.loads(line))
        server.stdin.close()
        try:
            server.wait(timeout=3)
        except subprocess.TimeoutExpired:
            print("Still serving the other windows. Close them, or press Ctrl-C.", file=sys.stderr)
            server.wait()


def _note_path(world: Path | None) -> Path:
    """By place as well as id, so that a copy of a folder does not join the original's game."""
    place = (world or STARTER).resolve()
    place = place.parent if place.name.lower() == MANIFEST else place
    world_id = "bare-map" if place.is_file() else read_world_id(place)
    return data_dir(world_id) / f"running-{sha256(os.fsencode(place)).hexdigest()[:16]}.json"


def _find(world: Path | None) -> LocalGame | None:
    path = _note_path(world)
    with suppress(FileNotFoundError, ValueError, TypeError, psutil.Error):
        game = LocalGame(*json.loads(path.read_bytes()))
        process = psutil.Process(game.pid)
        if process.create_time() == game.started and process.status() != psutil.STATUS_ZOMBIE:
            return game
    return None


def _serve(world: Path | None, record: Path | None) -> None:
    from gridhold_client.page_files import page_files
    from gridhold_server.host.process.logs import start_logging
    from gridhold_server.host.process.signals import run_server
    from gridhold_server.host.settings import Settings

    path, key, parent_gone = _note_path(world), secrets.token_urlsafe(24), threading.Event()

    def stop_when_unwanted(server: "Server") -> None:
        if parent_gone.is_set() and not any(presence.local for presence, _ in server.game.presences.online()):
            server.stop()
        else:
            server.game.clock.later(0.1, lambda: stop_when_unwanted(server))

    def started(server: "Server") -> None:
        note = json.dumps(LocalGame(server.url, key, os.getpid(), psutil.Process().create_time()))
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:  # readable by this user alone
            draft.write(note.encode())
        Path(draft.name).replace(path)
        print(f"Playing {server.game.world.title} at {server.url}\nSaved games: {server.game.store.description}")
        print(note, file=to_parent, flush=True)
        stop_when_unwanted(server)

    def wait_for_parent() -> None:
        os.read(from_parent, 1)
        parent_gone.set()

    from_parent = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # on Windows, a read that waits on standard input hangs DLL loads
    to_parent, sys.stdout = sys.stdout, sys.stderr  # so that a print() in a brain reaches the terminal
    threading.Thread(target=wait_for_parent, daemon=True).start()
    start_logging()
    run_server(Settings(world=world, port=0, watch=True, local_key=key, record=record, page=page_files()), started)
    path.unlink(missing_ok=True)


if __name__ == "__main__":
    try:
        _serve(*(Path(argument) if argument else None for argument in sys.argv[1:]))
    except DatabaseInUse as error:
        sys.exit(f"{error} Or join it: give 'gridhold play' the URL that it printed.")
    except GridholdError as error:
        sys.exit(str(error))
