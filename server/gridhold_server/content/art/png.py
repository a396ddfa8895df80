"""The little that the server must know of a PNG's pixels: which are clear, and how to make a background so."""

import struct
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Final

from gridhold_shared.scenery import Rgb

SIGNATURE: Final = b"\x89PNG\r\n\x1a\n"
MAX_READ_PIXELS: Final = 2**21  # Python reads about two million values a second
DAMAGED: Final = "It is damaged. Save it again as a PNG."

_GREY, _RGB, _INDEXED, _GREY_ALPHA, _RGBA = 0, 2, 3, 4, 6
_CHANNELS: Final = {_GREY: 1, _RGB: 3, _INDEXED: 1, _GREY_ALPHA: 2, _RGBA: 4}
_INTERLACED: Final = (
    (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2),
)  # fmt: skip


class BadPicture(ValueError):
    pass


class Png:
    """Anything may raise BadPicture. A *plane* has a byte for each pixel of the first so many rows."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        parts: dict[bytes, list[bytes]] = {}
        try:
            for kind, body in _chunks(data):
                parts.setdefault(kind, []).append(body)
            self._chunks = {kind: b"".join(bodies) for kind, bodies in parts.items()}
            width, height, self._depth, self._type, _, _, laced = struct.unpack(">IIBBBBB", self._chunks[b"IHDR"])
            self._channels = _CHANNELS[self._type]
        except (struct.error, KeyError):
            raise BadPicture(DAMAGED) from None
        if not (width and height and self._depth in (1, 2, 4, 8, 16) and b"IEND" in parts):
            raise BadPicture(DAMAGED)
        self.width, self.height = self.size = int(width), int(height)
        self._passes = _INTERLACED if laced else ((0, 0, 1, 1),)

    @cached_property
    def solid(self) -> bytes:
        """A plane of 1 where it is drawn, and 0 where it is clear."""
        return self._alpha(self.height).translate(bytes(32) + b"\1" * 224)

    @cached_property
    def backdrop(self) -> bytes | None:
        """The value of most of its top row, if none of that is clear."""
        if min(self._alpha(1)) < 255:
            return None
        value, count = Counter(zip(*self._values(1), strict=True)).most_common(1)[0]
        return bytes(value) if count > self.width / 2 else None

    def without(self, colour: Rgb | None) -> "Png":
        """With a colour clear, or else its backdrop, which in a palette is one entry, whatever others are like it."""
        if colour is None and self.backdrop is None:
            return self
        if self.width * self.height > MAX_READ_PIXELS:
            raise BadPicture("It is too large to have its background removed. Erase that in a paint program.")
        values = self._values(self.height)
        colours = self._colours(values)
        kept = _differing(colours, bytes(colour)) if colour else _differing(values, self.backdrop or b"")
        alpha = int.from_bytes(self._alpha(self.height)) & int.from_bytes(kept)
        pixels, row = bytearray(4 * len(kept)), 4 * self.width
        for channel, plane in enumerate((*colours, alpha.to_bytes(len(kept)))):
            pixels[channel::4] = plane
        rows = b"".join(b"\0" + pixels[at : at + row] for at in range(0, len(pixels), row))
        header = struct.pack(">IIBBBBB", *self.size, 8, _RGBA, 0, 0, 0)
        return Png(SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", zlib.compress(rows)) + _chunk(b"IEND", b""))

    def _values(self, rows: int) -> list[bytes]:
        return [self._plane(channel, rows) for channel in range(3 if self._channels >= 3 else 1)]

    def _colours(self, values: list[bytes]) -> list[bytes]:
        if self._type == _INDEXED:
            palette = self._chunks.get(b"PLTE", b"")[:768].ljust(768, b"\0")
            return [values[0].translate(palette[channel::3]) for channel in range(3)]
        most = 2 ** min(self._depth, 8) - 1
        widened = bytes(min(value * 255 // most, 255) for value in range(256))
        return values if len(values) == 3 else [values[0].translate(widened)] * 3

    def _alpha(self, rows: int) -> bytes:
        if self._type in (_GREY_ALPHA, _RGBA):
            return self._plane(self._channels - 1, rows)
        if not (clear := self._chunks.get(b"tRNS")):
            return b"\xff" * (self.width * rows)
        if self._type == _INDEXED:
            return self._plane(0, rows).translate(clear[:256].ljust(256, b"\xff"))
        return _differing(self._values(rows), clear[self._depth < 16 :: 2])

    def _plane(self, channel: int, rows: int) -> bytes:
        """Filters work on each channel by itself, so the others need not be read. Of 16 bits, it takes the upper 8."""
        plane, at, bits = bytearray(self.width * rows), 0, self._channels * self._depth
        unpacked = [bytes(byte >> shift & 2**bits - 1 for shift in range(8 - bits, -1, -bits)) for byte in range(256)]
        try:
            data = zlib.decompressobj().decompress(self._chunks[b"IDAT"], (self.width * 8 + 8) * (self.height + 8))
            for left, top, across, down in self._passes:
                count = len(range(left, self.width, across))
                length, above = (count * bits + 7) // 8, b""
                for y in range(top, self.height if count else 0, down):
                    if y < rows:
                        line = data[at + 1 + channel * self._depth // 8 : at + 1 + length : max(bits // 8, 1)]
                        line = above = _unfiltered(data[at], line, above or bytes(len(line)))
                        line = b"".join([unpacked[byte] for byte in line])[:count] if bits < 8 else line
                        if len(line) != count:
                            raise ValueError
                        plane[y * self.width + left : (y + 1) * self.width : across] = line
                    at += 1 + length
        except (zlib.error, LookupError, ValueError):
            raise BadPicture(DAMAGED) from None
        return bytes(plane)


@lru_cache(maxsize=64)
def read_png(data: bytes, clear: Rgb | bool = True) -> Png:
    """Without that colour, or if True, its backdrop. Kept, so that a reload reads only what has changed."""
    picture = Png(data)
    return picture if clear is False else picture.without(None if clear is True else clear)


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    at, kind = len(SIGNATURE), b""
    while kind != b"IEND":
        length, kind = struct.unpack_from(">I4s", data, at)
        yield kind, data[at + 8 : at + 8 + length]
        at += 12 + length


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def _differing(planes: list[bytes], values: bytes) -> bytes:
    """255 where any plane differs from its value. Pixels are the bytes of one large integer, to spare a loop."""
    differs = 0
    for plane, value in zip(planes, values, strict=False):
        differs |= int.from_bytes(plane.translate(b"\xff" * value + b"\0" + b"\xff" * (255 - value)))
    return differs.to_bytes(len(planes[0]))


def _unfiltered(method: int, line: bytes, above: bytes) -> bytes:
    if method == 0:
        return line
    if method == 1:
        return bytes([total & 255 for total in accumulate(line)])
    if method == 2:
        return bytes([(value + up) & 255 for value, up in zip(line, above, strict=True)])
    found, left, corner = bytearray(), 0, 0
    for value, up in zip(line, above, strict=True):
        if method == 3:
            guess = (left + up) >> 1
        elif up == corner:
            guess = left
        else:
            off_left, off_up, off_corner = abs(up - corner), abs(left - corner), abs(left + up - 2 * corner)
            guess = left if off_left <= min(off_up, off_corner) else up if off_up <= off_corner else corner
        left, corner = (value + guess) & 255, up
        found.append(left)
    return bytes(found)
