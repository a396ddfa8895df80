"""Gets assets by their hash: from a cache on disk, or else from the server, piece by piece."""

import contextlib
import hashlib
import os
import secrets
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Final

import platformdirs

from gridhold_shared.language import Text
from gridhold_shared.messages import Piece
from gridhold_shared.requests import PIECE_BYTES, Fetch

MAX_OUTSTANDING: Final = 8
MAX_ASSET_BYTES: Final = 64 * 2**20
MAX_SCENE_BYTES: Final = 256 * 2**20
MAX_SCENE_ASSETS: Final = 10_000
MAX_CACHE_BYTES: Final = 1024 * 2**20
GONE: Final = Text("The server no longer has some of this map's art. If it is not reloading, join again.")


class Cache:
    """Files named by their SHA-256. It only saves time, so a folder that cannot be read or written is no error."""

    def __init__(self, folder: Path | None = None) -> None:
        root = folder or Path(os.environ.get("GRIDHOLD_CACHE") or platformdirs.user_cache_path("gridhold", False))
        self.folder = root / "assets"

    def load(self, digest: str, size: int) -> bytes | None:
        path = self.folder / digest
        try:
            data = path.read_bytes() if path.stat().st_size == size else None
        except OSError:
            return None
        return data if data is not None and hashlib.sha256(data).hexdigest() == digest else None

    def save(self, data: bytes) -> None:
        # The name comes from the bytes, never from the server. Two windows may save the same file at once.
        path = self.folder / hashlib.sha256(data).hexdigest()
        partial = path.with_suffix(f".{secrets.token_hex(4)}")
        with contextlib.suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            try:
                partial.write_bytes(data)
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)

    def trim(self, keep_bytes: int = MAX_CACHE_BYTES) -> None:
        """Deletes the oldest files past a total size."""
        with contextlib.suppress(OSError):
            files = [(path.stat(), path) for path in self.folder.glob("[0-9a-f]" * 64 + "*")]
            for stat, path in sorted(files, key=lambda file: -file[0].st_mtime):
                keep_bytes -= stat.st_size
                if keep_bytes < 0:
                    path.unlink()


class Fetcher:
    def __init__(self, send: Callable[[Fetch], object], cache: Cache | None, at_once: int = MAX_OUTSTANDING) -> None:
        self.error = ""  # why what is wanted cannot be had
        self.complete: dict[str, bytes] = {}  # verified
        self._send, self._cache, self._at_once = send, cache, at_once
        self._sizes: dict[str, int] = {}
        self._partial: dict[str, dict[int, bytes]] = {}  # pieces by offset
        self._wanted: deque[tuple[str, int]] = deque()
        self._outstanding: set[tuple[str, int]] = set()

    @property
    def done(self) -> bool:
        return not (self._partial or self.error)

    @property
    def total_bytes(self) -> int:
        return sum(self._sizes.values())

    @property
    def done_bytes(self) -> int:
        pieces = sum(len(piece) for pieces in self._partial.values() for piece in pieces.values())
        return pieces + sum(map(len, self.complete.values()))

    def reconnected(self) -> None:
        self._outstanding.clear()

    def want(self, sizes: dict[str, int]) -> None:
        """These, and no others. What it has of them is kept, so a reload or a resume goes on where it was."""
        self.error = _check_sizes(sizes)
        sizes = {} if self.error else sizes
        kept = {digest for digest, size in sizes.items() if self._sizes.get(digest) == size}
        self._sizes = sizes
        self.complete = {digest: data for digest, data in self.complete.items() if digest in kept}
        self._partial = {digest: pieces for digest, pieces in self._partial.items() if digest in kept}
        for digest, size in sizes.items():
            if digest not in self.complete and digest not in self._partial:
                data = b"" if not size else self._cache.load(digest, size) if self._cache else None
                if data is None:
                    self._partial[digest] = {}
                else:
                    self.complete[digest] = data
        self._wanted = deque((digest, at) for digest in self._partial for at in range(0, sizes[digest], PIECE_BYTES))
        self._ask()

    def take(self, piece: Piece) -> bool:
        """False if it did not ask for that one."""
        if (piece.hash, piece.offset) not in self._outstanding:
            return False
        self._outstanding.remove((piece.hash, piece.offset))
        if piece.hash in self._partial:
            self._add(piece)
        self._ask()
        return True

    def _ask(self) -> None:
        while self._wanted and len(self._outstanding) < self._at_once:
            digest, offset = piece = self._wanted.popleft()
            if digest in self._partial and offset not in self._partial[digest] and piece not in self._outstanding:
                self._outstanding.add(piece)
                self._send(Fetch(hash=digest, offset=offset))

    def _add(self, piece: Piece) -> None:
        pieces, size = self._partial[piece.hash], self._sizes[piece.hash]
        if len(piece.data) != min(PIECE_BYTES, size - piece.offset):
            self.error = GONE
            return
        pieces[piece.offset] = piece.data
        if len(pieces) * PIECE_BYTES < size:
            return
        del self._partial[piece.hash]
        data = b"".join(pieces[offset] for offset in sorted(pieces))
        if hashlib.sha256(data).hexdigest() != piece.hash:
            self.error = Text("Some of this map's art arrived damaged. Join again to fetch it anew.")
            return
        self.complete[piece.hash] = data
        if self._cache:
            self._cache.save(data)
            if not self._partial:
                self._cache.trim()


def _check_sizes(sizes: dict[str, int]) -> str:
    fits = len(sizes) <= MAX_SCENE_ASSETS and all(0 <= size <= MAX_ASSET_BYTES for size in sizes.values())
    if fits and sum(sizes.values()) <= MAX_SCENE_BYTES:
        return ""
    return Text(
        "This map's art is too large to fetch. Its author must keep it to {n:,} files, of {each} MiB each "
        "and {all} MiB in all.",
        n=MAX_SCENE_ASSETS,
        each=MAX_ASSET_BYTES >> 20,
        all=MAX_SCENE_BYTES >> 20,
    )
