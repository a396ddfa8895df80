"""Making sure that the file which a server commits to is still the one that its next start will open.

SQLite goes on committing to a file that was deleted, and reads a file that was overwritten from its cache.
"""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from gridhold_server.store import sqlite
from gridhold_server.store.errors import HOW_TO_RESTORE, StoreBroken
from gridhold_shared.errors import GridholdError


class GameFile:
    """Holds the lock on a SQLite game.

    A file that is overwritten in place keeps its inode, and SQLite's own checkpoints change it too. So a random stamp
    is committed to its header, and a new one whenever a checkpoint has carried that from the log into the file. A file
    that then changes to any other stamp was written by someone else.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock, self._lock_path = sqlite.lock(path), Path(f"{path}.lock")
        self._identities = {self._lock_path: _identity(self._lock_path)}
        self._stamps: list[int] = []  # the one in the file, and the one that may still be only in the log
        self._last_change: tuple[int, int] | None = None

    def watch(self, connection: sqlite3.Connection) -> None:
        """Begins. The connection must stay open, or SQLite would remove the log."""
        self._stamps = [self._stamp_in_file(), _stamp(connection)]
        self._add_stamp(connection)
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
        parts = [self.path, Path(f"{self.path}-wal"), Path(f"{self.path}-shm")]
        self._identities |= {part: _identity(part) for part in parts}

    def check(self, connection: sqlite3.Connection) -> None:
        """Between transactions. Raises StoreBroken for as long as a commit might not last."""
        moved = [part for part, identity in self._identities.items() if _identity(part) != identity]
        if self.path in moved:
            raise self._lost("was deleted, moved or replaced", f"Move it back, or stop the server. {HOW_TO_RESTORE}")
        if moved == [self._lock_path]:
            self._lock_again()
        elif moved:
            raise self._lost(f"lost {moved[-1].name}", "Stop the server without killing it, then start it again.")
        status = self.path.stat()
        if (change := (status.st_size, status.st_mtime_ns)) != self._last_change:
            self._check_stamp(connection)
            self._last_change = change

    def close(self) -> None:
        self._lock.close()

    def _check_stamp(self, connection: sqlite3.Connection) -> None:
        try:
            stamp = self._stamp_in_file()
        except sqlite3.DatabaseError:
            stamp = None
        if stamp is None or stamp not in self._stamps:
            raise self._lost("was cut short or overwritten", f"Stop the server. {HOW_TO_RESTORE}")
        if stamp == self._stamps[0]:  # it may not have been a checkpoint, and cached pages would hide damage
            connection.execute("PRAGMA shrink_memory")
        del self._stamps[: self._stamps.index(stamp)]
        if len(self._stamps) == 1:
            self._add_stamp(connection)

    def _add_stamp(self, connection: sqlite3.Connection) -> None:
        stamp = 1 + secrets.randbelow(2**31 - 1)
        connection.execute(f"PRAGMA user_version = {stamp}")
        self._stamps.append(stamp)

    def _stamp_in_file(self) -> int:
        # Through SQLite, because closing a file that was opened any other way drops this process's locks on it.
        with closing(sqlite3.connect(sqlite.uri(self.path, "mode=ro&immutable=1"), uri=True)) as without_log:
            return _stamp(without_log)

    def _lock_again(self) -> None:
        try:
            lock = sqlite.lock(self.path)
        except GridholdError as error:
            raise self._lost("lost its lock", str(error)) from None
        self._lock.close()
        self._lock, self._identities[self._lock_path] = lock, _identity(self._lock_path)

    def _lost(self, what: str, cure: str) -> StoreBroken:
        return StoreBroken(f"The database at {self.path} {what} while in use, so nothing can be saved. {cure}")


def _stamp(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
