"""Decodes a tile layer's numbers, and lays them on the map."""

import base64
import sys
import zlib
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from gridhold_server.content.tiled import schema
from gridhold_server.model.layout import Area
from gridhold_shared.scenery import little_endian

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Gids: TypeAlias = "array[int]"


class TileDataError(Exception):
    """The text is a sentence for the user."""


@dataclass(frozen=True, slots=True)
class Patch:
    """A chunk of an infinite layer, or all of a finite one."""

    area: Area
    gids: Gids

    def rows(self) -> Iterator[tuple[int, Gids]]:
        width = self.area.width
        for row in range(self.area.height if width else 0):
            yield self.area.y + row, self.gids[row * width : (row + 1) * width]


def decode_patch(chunk: schema.Chunk, encoding: str, compression: str) -> Patch:
    count = chunk.width * chunk.height
    try:
        if isinstance(chunk.data, list):
            gids = array("I", chunk.data)
        elif encoding == "base64":
            packed = base64.b64decode("".join(chunk.data.split()), validate=True)
            gids = little_endian(array("I", _decompress(packed, compression, 4 * count + 4)))
        elif encoding in ("csv", ""):
            gids = array("I", map(int, chunk.data.replace(",", " ").split(maxsplit=count + 1)[: count + 1]))
        else:
            raise TileDataError(f"The encoding '{encoding[:20]}' is unknown.")
    except (ValueError, TypeError, OverflowError, zlib.error, zstd.ZstdError):
        raise TileDataError("Its tile data is damaged.") from None
    if len(gids) != count:
        found = "more" if len(gids) > count else f"only {len(gids):,}"
        raise TileDataError(f"Its size of {chunk.width}x{chunk.height} needs {count:,} tiles, but it has {found}.")
    return Patch(Area(chunk.x, chunk.y, chunk.width, chunk.height), gids)


def _decompress(packed: bytes, compression: str, most_bytes: int) -> bytes:
    match compression:
        case "":
            return packed
        case "zlib" | "gzip":
            return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most_bytes)  # 32: either header
        case "zstd":
            return zstd.ZstdDecompressor().decompress(packed, most_bytes)
    raise TileDataError(f"The compression '{compression[:20]}' is unknown.")


def painted_area(patches: Iterable[Patch]) -> Area | None:
    """The box around all cells that are not empty."""
    xs: set[int] = set()
    ys: set[int] = set()
    for patch in patches:
        for y, gids in patch.rows():
            row = gids.tobytes()
            if end := len(row.rstrip(b"\0")):
                start = len(row) - len(row.lstrip(b"\0"))
                xs.update((patch.area.x + start // gids.itemsize, patch.area.x + (end - 1) // gids.itemsize))
                ys.add(y)
    return Area(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1) if xs else None


def join_patches(patches: Iterable[Patch], bounds: Area) -> Gids:
    joined = array("I", [0]) * (bounds.width * bounds.height)
    for patch in patches:
        left = max(patch.area.x, bounds.x)
        right = min(patch.area.x + patch.area.width, bounds.x + bounds.width)
        for y, gids in patch.rows():
            if left < right and bounds.contains(left, y):
                start = (y - bounds.y) * bounds.width + left - bounds.x
                joined[start : start + right - left] = gids[left - patch.area.x : right - patch.area.x]
    return joined
