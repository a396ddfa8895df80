"""Reads a recording. It treats the file as data from a stranger: bounded, checked, and never run."""

import hashlib
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final, Literal

import msgpack
from pydantic import TypeAdapter

from gridhold_shared import recording as form
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.errors import GridholdError
from gridhold_shared.messages import EffectInfo, Scene
from gridhold_shared.posing import Use, plain_sheet, use_of
from gridhold_shared.recording import BLOCK_HEAD, Block, Header, StoredHeader, Tick, unpack_block
from gridhold_shared.recording_checks import MAX_NUMBER, EventChecks, check_scene
from gridhold_shared.scenery import image_size
from gridhold_shared.scenes import read_scene
from gridhold_shared.sheets import CELL_PIXELS, Sheet

MAX_FILE_BYTES: Final = 512 * 2**20
MAX_UNPACKED_BYTES: Final = 2 * 2**30  # it is unpacked a block at a time
MAX_BLOCKS: Final = 20_000

_ticks = TypeAdapter(Tick)
_FORMAT_1_EFFECTS = {  # its scenes name none, as every world had these two
    "slow": EffectInfo(title="Slowed", tint="#8cbeff"),
    "poison": EffectInfo(title="Poisoned", tint="#96f078"),
}


class Damaged(GridholdError):
    def __init__(self, message: str, tick: int = 0) -> None:
        super().__init__(message)
        self.tick = tick  # the first that cannot be shown


def find_recordings(path: Path) -> list[Path]:
    """That file, or those in that folder from the oldest to the newest."""
    if not path.is_dir():
        return [path]
    try:
        found = sorted(file for file in path.iterdir() if file.suffix.lower() == form.SUFFIX and file.is_file())
    except OSError as error:
        raise GridholdError(f"{path} cannot be read: {error.strerror}.") from None
    if not found:
        raise GridholdError(f"{path} has no {form.SUFFIX} files. 'gridhold play --record {path}' writes some.")
    return found


class Recording:
    """The ticks from `first_tick` to `last_tick`, but for those in which the zone was empty."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._blocks: dict[bytes, list[Block]] = {}  # by kind, and still packed
        self._assets: dict[str, Block] = {}
        self.format, data = self._read()
        self.ending = self._index(data)
        if not all(kind in self._blocks for kind in (form.HEADER, form.CHECKPOINT, form.SNAPSHOT, form.TICKS)):
            how = "is damaged" if self.ending == "damaged" else "ends"
            raise Damaged(f"{path.name} {how} before its first tick, so there is nothing in it to replay.")
        opening = self._blocks[form.HEADER][0]
        self.first_tick, self.last_tick = opening.tick + 1, self._blocks[form.TICKS][-1].tick
        with self.checking(self.first_tick):
            self.header = self._header(msgpack.unpackb(_unpacked(opening), max_array_len=2**16))
            check_scene(self.header.scene)
            if not self._blocks[form.SNAPSHOT][0].tick < self.first_tick <= self.last_tick:
                raise ValueError("no first snapshot")
            if self.last_tick - self.first_tick >= form.MAX_TICKS or self.last_tick >= MAX_NUMBER:
                raise ValueError("too long")
        self._checks = EventChecks(self.header.scene)

    def read_asset(self, name: str) -> bytes:
        return _unpacked(self._assets[name])

    def checkpoint(self) -> bytes:
        return _unpacked(self._blocks[form.CHECKPOINT][0])

    def snapshot(self, at_or_before: int) -> tuple[int, list[Any]]:
        """The tick of the latest one, and its ENTER events."""
        blocks = self._blocks[form.SNAPSHOT]
        block = blocks[max(bisect_right(blocks, at_or_before, key=_tick_of) - 1, 0)]
        with self.checking(block.tick):
            return block.tick, self._checks.unpack(_unpacked(block))

    def ticks(self, after: int = -1) -> Iterator[Tick]:
        blocks = self._blocks[form.TICKS]
        first = bisect_right(blocks, after, key=_tick_of)
        previous = blocks[first - 1].tick if first else self.first_tick - 1
        for block in blocks[first:]:
            rows, unpacker = [], msgpack.Unpacker(max_array_len=len(Tick._fields), max_map_len=0, max_ext_len=0)
            with self.checking(previous + 1):
                unpacker.feed(_unpacked(block))
                for row in unpacker:
                    rows.append(_ticks.validate_python(row))
                    if not previous < (previous := rows[-1].number) <= block.tick:
                        raise ValueError("ticks out of order")
                if previous != block.tick:
                    raise ValueError("ticks missing")
            yield from (row for row in rows if row.number > after)

    def events(self, tick: Tick) -> list[Any]:
        with self.checking(tick.number):
            return self._checks.unpack(tick.events)

    def clock(self, tick: float) -> str:
        """Such as 4:07.35, from the file's beginning."""
        minutes, seconds = divmod(max(int(tick) - self.first_tick, 0) / TICKS_PER_SECOND, 60)
        return f"{minutes:.0f}:{seconds:05.2f}"

    @contextmanager
    def checking(self, tick: int) -> Iterator[None]:
        """Whatever proves impossible within is the file's fault. The error's own text may quote it, and is dropped."""
        try:
            yield
        except (ValueError, TypeError, LookupError):
            raise Damaged(f"{self.path.name} is damaged at tick {tick}. Ask for a new copy of it.", tick) from None

    def _header(self, fields: object) -> Header:
        if self.format == 1:
            header = Header.model_validate(fields)
            lacking = {"effects": _FORMAT_1_EFFECTS, "sheets": self._format_1_sheets(header.scene)}
            return header.model_copy(update={"scene": header.scene.model_copy(update=lacking)})
        stored = StoredHeader.model_validate(fields)
        return Header(**{**dict(stored), "scene": read_scene(stored.scene, self.read_asset)})

    def _format_1_sheets(self, scene: Scene) -> dict[str, Sheet]:
        """All its pictures are plain ones."""
        uses: dict[str, set[Use]] = {name: set() for name in scene.sprites}
        for kind in scene.kinds:
            uses.get(kind.sprite, set()).add(use_of(kind))
        sizes = {digest: image_size(self.read_asset(digest)) for digest in self._assets.keys() & scene.sprites.values()}
        return {
            name: plain_sheet(size, CELL_PIXELS, frozenset(uses[name]))
            for name, digest in scene.sprites.items()
            if (size := sizes.get(digest))
        }

    def _read(self) -> tuple[int, bytes]:
        """The format's version, and the blocks."""
        path = self.path
        try:
            with path.open("rb") as file:
                preamble = file.read(len(form.PREAMBLE))
                if not form.MAGIC.startswith(preamble[: len(form.MAGIC)]):
                    raise GridholdError(f"{path} is not a Gridhold recording. Those are written by --record FOLDER.")
                version = preamble[-1] if len(preamble) == len(form.PREAMBLE) else form.FORMAT_VERSION
                if not 1 <= version <= form.FORMAT_VERSION:
                    raise GridholdError(
                        f"{path.name} is in recording format {version}, and this Gridhold reads formats 1 to "
                        f"{form.FORMAT_VERSION}. Install a newer release."
                    )
                if (size_bytes := path.stat().st_size) > MAX_FILE_BYTES:
                    raise GridholdError(f"{path.name} is over {MAX_FILE_BYTES >> 20} MiB, the most that can be read.")
                return version, file.read(size_bytes)
        except OSError as error:
            raise GridholdError(f"{path} cannot be read: {error.strerror}.") from None

    def _index(self, data: bytes) -> Literal["whole", "cut", "damaged"]:
        """Keeps the blocks before the first that is incomplete or fails its checksum."""
        at = tick_before = unpacked_bytes = 0
        for _ in range(MAX_BLOCKS):
            if at + BLOCK_HEAD.size > len(data):
                return "cut"
            kind, tick, size = BLOCK_HEAD.unpack_from(data, at)
            at += BLOCK_HEAD.size + size
            block = Block(kind, tick, data[at - size : at])
            try:
                contents = _unpacked(block)
            except ValueError:
                return "damaged" if data[at:].strip(b"\0") else "cut"  # a power cut can leave zeros
            if (unpacked_bytes := unpacked_bytes + len(contents)) > MAX_UNPACKED_BYTES or tick < tick_before:
                break
            if kind == form.END:
                return "whole"
            if kind == form.ASSET:
                self._assets[hashlib.sha256(contents).hexdigest()] = block
            self._blocks.setdefault(kind, []).append(block)
            tick_before = tick
        return "damaged"


def _unpacked(block: Block) -> bytes:
    return unpack_block(block.kind, block.data)


def _tick_of(block: Block) -> int:
    return block.tick
