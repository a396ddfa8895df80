"""The asset that says how to draw a map.

    zlib(a Scenery without cells, in msgpack; then for each layer the byte 0, or the byte 1 and its cells)

The server works out everything that is particular to a map editor, so a client only copies rectangles of images.
Lengths are in the map's own pixels, from the top left corner of cell (0, 0). Everything is bounded, because a client
must survive a hostile server.
"""

import io
import math
import struct
import sys
import zlib
from array import array
from collections.abc import Sized
from typing import Annotated, Final, Self

import msgpack
from pydantic import BaseModel, ConfigDict, Field, model_validator

from gridhold_shared.errors import GridholdError
from gridhold_shared.grid import MAX_SIDE
from gridhold_shared.requests import AssetHash

MAX_LAYERS: Final = 256
MAX_LAYER_CELLS: Final = 2**25  # over all layers: eight of the largest size
MAX_CELL_PX: Final = 1024
MAX_TILES: Final = 2**16 - 1
MAX_FRAMES: Final = 2**17  # over all tiles
MAX_STAMPS: Final = 2**16  # over all layers
MAX_IMAGES: Final = 4096
MAX_IMAGE_PIXELS: Final = 2**26  # over all images
MAX_TILE_PIXELS: Final = 2**25
MAX_LENGTH_PX: Final = 2**15
MAX_OFFSET_PX: Final = 2**24
MAX_FRAME_MS: Final = 2**31
_MAX_HEADER_BYTES: Final = 2**24
MAX_UNPACKED_BYTES: Final = _MAX_HEADER_BYTES + 2 * MAX_LAYER_CELLS
_MAX_VALUES: Final = 2**22

Channel = Annotated[int, Field(ge=0, le=255)]
Rgb = tuple[Channel, Channel, Channel]
Rgba = tuple[Channel, Channel, Channel, Channel]
Index = Annotated[int, Field(ge=0, le=MAX_TILES)]
Length = Annotated[int, Field(ge=1, le=MAX_LENGTH_PX)]
Offset = Annotated[int, Field(ge=-MAX_OFFSET_PX, le=MAX_OFFSET_PX)]


class SceneryError(GridholdError):
    pass


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="ignore", allow_inf_nan=False)


class Image(_Part):
    hash: AssetHash
    transparent: Rgb | None = None  # a colour that is not drawn


class Frame(_Part):
    image: Index
    rect: tuple[Offset, Offset, Length, Length]
    duration_ms: int = Field(default=1, ge=1, le=MAX_FRAME_MS)


class Tile(_Part):
    """A frame is scaled to `size`, transposed, mirrored and then turned clockwise, in that order."""

    frames: tuple[Frame, ...] = Field(min_length=1)
    size: tuple[Length, Length]
    transpose: bool = False
    flip_x: bool = False
    flip_y: bool = False
    degrees: float = Field(default=0.0, ge=0, le=360)
    offset: tuple[Offset, Offset] = (0, 0)  # of the result's top left corner from that of its cell or stamp

    @property
    def extent(self) -> tuple[int, int]:
        """The size of the upright box around the result."""
        width, height = self.size[::-1] if self.transpose else self.size
        return turned_size(width, height, self.degrees)

    @model_validator(mode="after")
    def _fits_in_memory(self) -> Self:
        if max(math.prod(self.extent), math.prod(self.size)) > MAX_TILE_PIXELS:
            raise ValueError("a tile is too large")
        return self


class Layer(_Part):
    above: bool = False  # drawn over creatures
    sorted: bool = False  # drawn among creatures, each tile by the row that it stands on
    tint: Rgba = (255, 255, 255, 255)  # multiplies every pixel, so its alpha is the layer's opacity
    offset: tuple[Offset, Offset] = (0, 0)
    cells: bytes = b""  # nothing, or a little-endian 16-bit number per cell: 0 if empty, else 1 + a tile's index
    stamps: tuple[tuple[Index, Offset, Offset], ...] = ()  # tiles placed freely, in drawing order
    repeat_x: bool = False  # the first stamp repeats across the map
    repeat_y: bool = False


class Scenery(_Part):
    width: int = Field(ge=1, le=MAX_SIDE)
    height: int = Field(ge=1, le=MAX_SIDE)
    cell_width: int = Field(ge=1, le=MAX_CELL_PX)
    cell_height: int = Field(ge=1, le=MAX_CELL_PX)
    background: Rgb = (0, 0, 0)
    leftwards: bool = False  # the order in which cells are drawn, which shows where tiles overlap
    upwards: bool = False
    images: tuple[Image, ...] = Field(max_length=MAX_IMAGES, fail_fast=True)
    tiles: tuple[Tile, ...] = Field(max_length=MAX_TILES, fail_fast=True)
    layers: tuple[Layer, ...] = Field(max_length=MAX_LAYERS, fail_fast=True)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        frames = [frame for tile in self.tiles for frame in tile.frames]
        stamps = [stamp for layer in self.layers for stamp in layer.stamps]
        if len(frames) > MAX_FRAMES or len(stamps) > MAX_STAMPS:
            raise ValueError("too many frames or stamps")
        if any(frame.image >= len(self.images) for frame in frames):
            raise ValueError("a frame names an image that is not there")
        if any(tile >= len(self.tiles) for tile, _, _ in stamps):
            raise ValueError("a stamp names a tile that is not there")
        if any(len(layer.cells) not in (0, 2 * self.width * self.height) for layer in self.layers):
            raise ValueError("a layer is not the size of the map")
        return self


def turned_size(width: int, height: int, degrees: float) -> tuple[int, int]:
    cos, sin = abs(math.cos(math.radians(degrees))), abs(math.sin(math.radians(degrees)))
    return round(width * cos + height * sin), round(width * sin + height * cos)


def little_endian(numbers: "array[int]") -> "array[int]":
    """Swaps, in place, between this machine's byte order and that of files."""
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def encode_scenery(scenery: Scenery) -> bytes:
    header = scenery.model_dump(exclude_defaults=True, exclude={"layers": {"__all__": {"cells"}}})
    layers = (bytes([bool(layer.cells)]) + layer.cells for layer in scenery.layers)
    return zlib.compress(b"".join([msgpack.packb(header) or b"", *layers]))


def decode_scenery(data: bytes) -> Scenery:
    try:
        inflater = zlib.decompressobj()
        body = io.BytesIO(inflater.decompress(data, MAX_UNPACKED_BYTES))
        if not inflater.eof:
            raise ValueError("cut short or too large")
        header = _read_header(body)
        length = 2 * header.width * header.height
        layers = tuple(
            layer.model_copy(update={"cells": body.read(length) if body.read(1) == b"\1" else b""})
            for layer in header.layers
        )
        return Scenery(**{**dict(header), "layers": layers})
    except (zlib.error, msgpack.UnpackException, ValueError, TypeError, RecursionError) as error:
        raise SceneryError("The map's scenery is damaged or too large. Tell the server's operator.") from error


def _read_header(body: io.BytesIO) -> Scenery:
    # A byte of msgpack can become a hundred in memory, so values are counted as their containers close.
    values = 0

    def count(container: Sized) -> Sized:
        nonlocal values
        if (values := values + 1 + len(container)) > _MAX_VALUES:
            raise ValueError("too many values")
        return container

    unpacker = msgpack.Unpacker(
        use_list=False, list_hook=count, object_hook=count, max_array_len=MAX_FRAMES, max_map_len=64
    )
    unpacker.feed(body.read(_MAX_HEADER_BYTES))
    header = Scenery.model_validate(unpacker.unpack())
    body.seek(unpacker.tell())
    return header


def image_size(data: bytes) -> tuple[int, int] | None:
    """The size that a PNG, JPEG, GIF, BMP or WebP file declares, without decoding it. None for any other file."""
    try:
        width, height = _declared_size(data)
    except struct.error:
        return None
    return (width, height) if width > 0 and height > 0 else None


def _declared_size(data: bytes) -> tuple[int, ...]:
    if data.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"):
        return struct.unpack_from(">II", data, 16)
    if data.startswith((b"GIF87a", b"GIF89a")):
        return struct.unpack_from("<HH", data, 6)
    if data.startswith(b"BM") and struct.unpack_from("<I", data, 14)[0] in (40, 52, 56, 108, 124):
        return tuple(map(abs, struct.unpack_from("<ii", data, 18)))
    if data.startswith(b"\xff\xd8\xff"):
        return _jpeg_size(data)
    if data.startswith(b"RIFF") and data[8:15] == b"WEBPVP8":
        return _webp_size(data)
    return 0, 0


def _jpeg_size(data: bytes) -> tuple[int, ...]:
    at = 2
    while True:
        lead, segment, length = struct.unpack_from(">BBH", data, at)
        if lead != 0xFF or segment < 0xC0 or 0xD0 <= segment <= 0xDA or segment == 0xFF:
            return 0, 0
        if segment <= 0xC2:  # the start of a frame
            return struct.unpack_from(">HH", data, at + 5)[::-1]
        at += 2 + length


def _webp_size(data: bytes) -> tuple[int, ...]:
    if data[15:16] == b"X":
        return tuple(1 + int.from_bytes(data[at : at + 3], "little") for at in (24, 27))
    if data[15:16] == b"L":
        (bits,) = struct.unpack_from("<I", data, 21)
        return 1 + (bits & 0x3FFF), 1 + (bits >> 14 & 0x3FFF)
    return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", data, 26))
