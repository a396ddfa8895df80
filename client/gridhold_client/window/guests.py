"""The guests that this user has played on a server. A guest has no password, so its token is the only way back."""

import contextlib
import hashlib
import os
import secrets
import tempfile
from pathlib import Path

import psutil
from pydantic import BaseModel, Field

from gridhold_client.address import Address
from gridhold_client.window.preferences import data_folder
from gridhold_shared.messages import Welcome
from gridhold_shared.requests import Hello, Secret
from gridhold_shared.text import MAX_PASSWORD_LENGTH, name_key


class Guest(BaseModel, frozen=True):
    name: str
    asked_for: str  # the server gives another name if that one is taken
    token: Secret
    # The id and start time of the process that is playing it. Another window would throw that one out.
    window: tuple[int, float] | None = Field(default=None, repr=False)

    @property
    def hello(self) -> Hello:
        return Hello(mode="resume", token=self.token)


class GuestBook:
    """One window's view of them. Each guest is a file of its own, so windows never overwrite each other's."""

    def __init__(self, address: Address) -> None:
        # With its scheme and fingerprint, so that a token is never offered to a server that is checked less.
        self.folder = data_folder() / ".guests" / hashlib.sha256(str(address).encode()).hexdigest()[:32]
        self._path = self._new_path()
        self._mine: Guest | None = None
        self._asked_for = ""

    def waiting(self) -> list[Guest]:
        """Those that no window is playing, the last played first."""
        return [guest for guest in self._read_all().values() if not _is_open(guest.window)]

    def named(self, name: str) -> Guest | None:
        waiting, key = self.waiting() if name else [], name_key(name)
        called = [guest for guest in waiting if name_key(guest.name) == key]
        return next(iter(called + [guest for guest in waiting if name_key(guest.asked_for) == key]), None)

    def joining(self, hello: Hello) -> None:
        known = ((path, guest) for path, guest in self._read_all().items() if guest.hello == hello)
        self._path, self._mine = next(known, (self._new_path(), None))
        self._asked_for = self._mine.asked_for if self._mine else hello.name

    def welcomed(self, welcome: Welcome) -> None:
        """Raises OSError if the guest cannot be remembered. An account's token is never written."""
        if not welcome.guest:
            self.forget()
        elif len(welcome.token) <= MAX_PASSWORD_LENGTH:
            window = os.getpid(), psutil.Process().create_time()
            self._write(Guest(name=welcome.name, asked_for=self._asked_for, token=welcome.token, window=window))

    def left(self) -> None:
        with contextlib.suppress(OSError):  # it is free in any case once this process ends
            if self._mine and self._mine.window and self._mine.window[0] == os.getpid() and self._is_still_mine():
                self._write(self._mine.model_copy(update={"window": None}))
        self._mine = None

    def forget(self) -> None:
        with contextlib.suppress(OSError):
            if self._is_still_mine():
                self._path.unlink()
        self._mine = None

    def _is_still_mine(self) -> bool:
        """Not if another window has taken it over, and perhaps been given a newer token."""
        return self._mine is not None and _read(self._path) == self._mine

    def _new_path(self) -> Path:
        return self.folder / f"{secrets.token_hex(8)}.json"

    def _read_all(self) -> dict[Path, Guest]:
        dated = []
        with contextlib.suppress(OSError):
            for path in self.folder.glob("*.json"):
                with contextlib.suppress(OSError):  # another window may just have deleted it
                    dated.append((path.stat().st_mtime_ns, path))
        return {path: guest for _, path in sorted(dated, reverse=True) if (guest := _read(path))}

    def _write(self, guest: Guest) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, partial = tempfile.mkstemp(dir=self.folder)  # which only this user can read
        try:
            with os.fdopen(descriptor, "w", encoding="utf-8") as file:
                file.write(guest.model_dump_json())
            Path(partial).replace(self._path)
        finally:
            Path(partial).unlink(missing_ok=True)
        self._mine = guest


def _read(path: Path) -> Guest | None:
    try:
        return Guest.model_validate_json(path.read_bytes())
    except (OSError, ValueError):
        return None


def _is_open(window: tuple[int, float] | None) -> bool:
    try:
        return window is not None and psutil.Process(window[0]).create_time() == window[1]
    except (psutil.Error, ValueError):
        return False
