"""The folder of recordings: their names, the copies of worlds beside them, and the cap on their size."""

import re
import shutil
import tempfile
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import BinaryIO

from gridhold_shared.recording import FILE_NAME, SUFFIX

WORLDS = "worlds"
HASH_DIGITS = 12
_MARK = ".gridhold-copy"  # in each copy, so that no folder of the user's is ever taken for one


def world_copy(folder: Path, content_hash: str) -> Path:
    return folder / WORLDS / content_hash[:HASH_DIGITS]


def is_world_copy(path: Path) -> bool:
    return (path / _MARK).is_file()


def first_file_of(copy: Path) -> Path:
    """If the world is a bare map, that map; its tilesets come after it."""
    return copy / (copy / _MARK).read_text(encoding="utf-8")


class Shelf:
    """It deletes only what it could have written itself. To keep a recording, rename it or move it."""

    def __init__(self, folder: Path, limit_bytes: int) -> None:
        self.folder, self.limit_bytes = folder, limit_bytes
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # recordings hold what players said
        tempfile.TemporaryFile(dir=folder).close()
        self._named_at = datetime.fromtimestamp(0, UTC)
        self._used_bytes = self._measure()

    def create(self, zone: str, content_hash: str, unix_time: float) -> tuple[Path, BinaryIO]:
        """Names sort by age."""
        self._used_bytes = self._measure()  # the user, or another server, may have been here
        self._named_at = max(datetime.fromtimestamp(unix_time, UTC), self._named_at + timedelta(milliseconds=1))
        stamp, safe_zone = f"{self._named_at:%Y%m%d-%H%M%S.%f}"[:-3], re.sub(r"[^\w-]", "_", zone)[:40]
        path = self.folder / f"{stamp}Z-{safe_zone}-{content_hash[:HASH_DIGITS]}{SUFFIX}"
        return path, path.open("xb")

    def claim(self, size_bytes: int, keep: Collection[Path]) -> bool:
        """Makes room, from the oldest recording on. False if there is none without touching those to keep."""
        if self._used_bytes + size_bytes > self.limit_bytes:
            self._used_bytes = self._measure()
            self._delete_unused_copies()
            for path in self._recordings():
                if self._used_bytes + size_bytes <= self.limit_bytes:
                    break
                if path not in keep:
                    self.delete(path)
                    self._delete_unused_copies()
            if self._used_bytes + size_bytes > self.limit_bytes:
                return False
        self._used_bytes += size_bytes
        return True

    def delete(self, recording: Path) -> None:
        with suppress(FileNotFoundError, PermissionError):  # on Windows, somebody may be watching it
            size_bytes = _size(recording)
            recording.unlink()
            self._used_bytes -= size_bytes

    def copy_world(self, content_hash: str, files: Mapping[str, bytes], keep: Collection[Path]) -> bool:
        """False if there is no room for it."""
        copy = world_copy(self.folder, content_hash)
        if copy.exists():
            return True
        if not self.claim(sum(map(len, files.values())), keep):
            return False
        copy.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=copy.parent, prefix=".") as scratch:
            draft = Path(scratch) / "world"
            for name, data in {_MARK: next(iter(files)).encode(), **files}.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(data)
            try:
                draft.rename(copy)
            except OSError:
                if not copy.exists():  # else another server was quicker
                    raise
        return True

    def _recordings(self) -> list[Path]:
        return sorted(path for path in self.folder.iterdir() if FILE_NAME.fullmatch(path.name))

    def _copies(self) -> list[Path]:
        marked = (mark.parent for mark in self.folder.glob(f"{WORLDS}/{'[0-9a-f]' * HASH_DIGITS}/{_MARK}"))
        return [copy for copy in marked if not copy.is_symlink()]

    def _delete_unused_copies(self) -> None:
        wanted = {path.stem[-HASH_DIGITS:] for path in self._recordings()}
        for copy in self._copies():
            if copy.name not in wanted:
                self._used_bytes -= sum(map(_size, copy.rglob("*")))
                shutil.rmtree(copy, ignore_errors=True)

    def _measure(self) -> int:
        return sum(map(_size, (*self._recordings(), *(path for copy in self._copies() for path in copy.rglob("*")))))


def _size(path: Path) -> int:
    try:
        return path.stat().st_size if path.is_file() else 0
    except FileNotFoundError:
        return 0
