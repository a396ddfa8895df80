"""The thread that compresses and writes, so that the tick never waits for a disk."""

import errno
import logging
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO, NamedTuple

from gridhold_server.recording.shelf import Shelf
from gridhold_shared.recording import END, PREAMBLE, Block, pack_block

log = logging.getLogger("gridhold")

MAX_BACKLOG_BYTES = 64 * 2**20
SPARE_DISK_BYTES = 64 * 2**20  # left for the database, which may be on the same disk
CLOSE_SECONDS = 2


class Opening(NamedTuple):
    content_hash: str
    world_files: Mapping[str, bytes]
    unix_time: float


class Job(NamedTuple):
    """Blocks for a zone's file: for a new one, if there is an opening."""

    zone: str
    blocks: list[Block]
    opening: Opening | None
    queued_bytes: int


class Writer:
    def __init__(self, shelf: Shelf) -> None:
        self.failed = False
        self._shelf = shelf
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._given_bytes = self._done_bytes = 0  # each is written by one thread only
        self._files: dict[str, tuple[Path, BinaryIO]] = {}
        self._thread = Thread(target=self._run, name="recording", daemon=True)
        self._thread.start()

    def submit(self, zone: str, blocks: list[Block], opening: Opening | None = None) -> bool:
        """False if the disk is too far behind to take them."""
        if self._given_bytes - self._done_bytes > MAX_BACKLOG_BYTES:
            return False
        size_bytes = sum(len(block.data) for block in blocks)
        self._given_bytes += size_bytes
        self._jobs.put(Job(zone, blocks, opening, size_bytes))
        return True

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(CLOSE_SECONDS)

    def _run(self) -> None:
        try:
            while job := self._jobs.get():
                self._write(job)
                self._done_bytes += job.queued_bytes
        except OSError as error:
            log.error(
                "Recording has stopped, and the game goes on. %s cannot be written: %s. Mend that, and restart.",
                self._shelf.folder,
                error.strerror,
            )
        finally:
            self.failed = True
            for zone in list(self._files):
                with suppress(OSError):
                    self._close_file(zone)

    def _write(self, job: Job) -> None:
        zone, opening, shelf = job.zone, job.opening, self._shelf
        if not opening and zone not in self._files:
            return
        data = b"".join([PREAMBLE if opening else b"", *map(pack_block, job.blocks)])
        if shutil.disk_usage(shelf.folder).free < SPARE_DISK_BYTES + len(data):
            raise OSError(errno.ENOSPC, "the disk is nearly full")
        if opening:
            self._close_file(zone)
            self._files[zone] = shelf.create(zone, opening.content_hash, opening.unix_time)
        path, file = self._files[zone]
        in_use = [path for path, _ in self._files.values()]
        has_world = not opening or shelf.copy_world(opening.content_hash, opening.world_files, in_use)
        if has_world and shelf.claim(len(data), in_use):
            file.write(data)
            file.flush()
            if job.blocks[-1].kind == END:
                self._close_file(zone)
            return
        log.warning("Some minutes of the zone %s go unrecorded for lack of room. Raise --record-limit.", zone)
        self._close_file(zone)
        if opening:
            shelf.delete(path)

    def _close_file(self, zone: str) -> None:
        if zone in self._files:
            self._files.pop(zone)[1].close()
