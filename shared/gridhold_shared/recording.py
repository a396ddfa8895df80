"""The recording file: up to five minutes of one zone. docs/making/replay.md describes it for other readers.

    MAGIC, version, then blocks:  kind, tick, size, and one zstd frame with a checksum

    HEADER  ASSET...  CHECKPOINT  SNAPSHOT  TICKS...  SNAPSHOT  TICKS...  END

Each block is whole by itself, so a file that was cut short is good up to its last whole block. A viewer needs only the
header, assets, snapshots and events. The checkpoint and the inputs mean something only to the engine that wrote them.
"""

import re
import struct
import sys
from typing import Annotated, Final, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from gridhold_shared.clock import to_ticks
from gridhold_shared.messages import Scene, SceneHead

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

SUFFIX: Final = ".ghrec"
# As a recorder names its files, such as 20260314-150926.535Z-field-2e587c0d1a5e.ghrec
FILE_NAME: Final = re.compile(r"(?P<time>\d{8}-\d{6})\.\d{3}Z-(?P<zone>.+)-(?P<world>[0-9a-f]{12})\.ghrec")
MAGIC: Final = b"\x89GHREC\r\n"  # as in PNG, so that a transfer as text shows at once
FORMAT_VERSION: Final = 2
PREAMBLE: Final = MAGIC + bytes([FORMAT_VERSION])
MAX_TICKS: Final = to_ticks(5 * 60)
BLOCK_HEAD: Final = struct.Struct("!cQI")

# Kinds of block. A reader skips any that it does not know.
HEADER: Final = b"H"
ASSET: Final = b"A"  # its bytes; the scene names it by their SHA-256
CHECKPOINT: Final = b"C"
SNAPSHOT: Final = b"S"  # an ENTER event for each object of the zone, as it was after the block's tick
TICKS: Final = b"T"  # one Tick after another, up to the block's tick
END: Final = b"E"

_COMPRESSION: Final[dict[int, int]] = {
    zstd.CompressionParameter.compression_level: 1,
    zstd.CompressionParameter.checksum_flag: 1,
}

Hash = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Version = Annotated[str, Field(pattern=r"^[0-9A-Za-z.+!-]{1,40}$")]


class Engine(BaseModel):
    model_config = ConfigDict(frozen=True)

    version: Version
    code_hash: Hash  # of the source that decides what a zone does
    python: Version


class _Origin(BaseModel):
    model_config = ConfigDict(frozen=True)

    engine: Engine
    world_id: Annotated[str, Field(pattern=r"^[a-z0-9_-]{1,64}$")]
    content_hash: Hash
    unix_time: Annotated[int, Field(ge=0, lt=2**33)]  # of the first tick


class StoredHeader(_Origin):
    scene: SceneHead  # its catalogue and chart are among the file's assets


class Header(_Origin):
    """As a reader is given it, and as format 1 stored it."""

    scene: Scene


class Tick(NamedTuple):
    number: int
    events: bytes  # of the whole zone, as one flat msgpack array in the ops of gridhold_shared.events
    inputs: bytes | None  # None if the watchdog broke into the tick, which therefore cannot be re-run
    pulse: int  # a checksum of some of what the events do not show
    state_hash: str  # of the whole zone; empty in most ticks


class Block(NamedTuple):
    kind: bytes
    tick: int
    data: bytes


def pack_block(block: Block) -> bytes:
    packed = zstd.compress(block.data, options=_COMPRESSION)
    return BLOCK_HEAD.pack(block.kind, block.tick, len(packed)) + packed


def unpack_block(kind: bytes, packed: bytes) -> bytes:
    """What follows a block's head. Raises ValueError if it is damaged, or larger than its kind may be."""
    unpacker, most_bytes = zstd.ZstdDecompressor(), (64 if kind == ASSET else 16) * 2**20
    try:
        data = unpacker.decompress(packed, most_bytes + 1)
    except zstd.ZstdError as error:
        raise ValueError("its checksum is wrong") from error
    if not unpacker.eof or len(data) > most_bytes:
        raise ValueError("it is incomplete or too large")
    return data
