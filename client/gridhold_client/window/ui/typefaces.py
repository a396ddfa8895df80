"""Which installed font has a character.

SDL cannot say: it draws a box. So each font's character map is read from its file, the first time that the fonts before
it fall short. That keeps no file open, and a character that no font has costs one search in each map.
"""

import struct
import sys
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import BinaryIO, Final

import pygame

# These come first, as they suit the pixel font. Any other installed font is tried after them.
KOREAN_FONTS: Final = (
    "malgungothic",
    "applesdgothicneo",
    "nanumgothic",
    "notosanscjkkr",
    "notosanskr",
    "notosanscjksc",
    "notosanscjkjp",
    "applegothic",
    "droidsansfallback",
)
WIDE_RANGING_FONTS: Final = ("dejavusans", "segoeui", "arial", "notosans")
EMOJI_FONTS: Final = ("notocoloremoji", "applecoloremoji", "segoeuiemoji")
# Platform and encoding: all of Unicode first, and then its first 65,536 characters.
_UNICODE_MAPS: Final = ((3, 10), (0, 4), (3, 1), (0, 3), (0, 1))


@lru_cache(maxsize=8192)
def font_with(chars: str) -> str | None:
    """The file of the first font that has them all."""
    codes = [ord(char) for char in chars]
    paths = _candidates(max(codes, default=0))
    return next((path for path in paths if all(map(_coverage(path), codes))), None)


def _candidates(highest_code: int) -> Iterator[str]:
    """pygame's own font is good for Latin, Greek and Cyrillic. It has letters of other scripts, but joins none."""
    own = str(Path(pygame.__file__).with_name(pygame.font.get_default_font()))
    if highest_code < 0x530:
        yield own
    yield from _installed(emoji=0x1F000 <= highest_code <= 0x1FAFF)
    yield own


@cache
def _installed(*, emoji: bool) -> list[str]:
    pygame.font.init()
    others = sorted(pygame.font.get_fonts(), key=lambda name: ("sans" not in name, name))
    names = [*(EMOJI_FONTS if emoji else ()), *KOREAN_FONTS, *WIDE_RANGING_FONTS]
    names = [name for name in names if name in others] + [name for name in others if "lastresort" not in name]
    return list(dict.fromkeys(filter(None, (pygame.font.match_font(name, bold=True) for name in names))))


@cache
def _coverage(path: str) -> Callable[[int], bool]:
    try:
        with Path(path).open("rb") as file:
            table = _character_map(file)
        count = int.from_bytes(table[2:4])
        maps = {(system, code): at for system, code, at in struct.iter_unpack(">HHI", table[4 : 4 + 8 * count])}
        for at in (maps[key] for key in _UNICODE_MAPS if key in maps):
            form, _, _, doubled, _, groups = struct.unpack_from(">4H2I", table, at)
            if form == 12:
                numbers = _numbers("I", table[at + 16 : at + 16 + 12 * groups])
                return partial(_in_groups, numbers[0::3], numbers[1::3])
            if form == 4 and len(numbers := _numbers("H", table[at + 14 : at + 2**16])) > 2 * doubled:
                return partial(_in_segments, numbers, doubled // 2)
    except (OSError, ValueError, struct.error):
        pass  # a damaged font, or one of another format, has nothing to offer
    return lambda _: False


def _character_map(file: BinaryIO) -> bytes:
    """The `cmap` table of an OpenType font, or of a collection's first, which is the one that SDL opens."""
    tag, first = struct.unpack(">4s8xI", file.read(16))
    file.seek(first if tag == b"ttcf" else 0)
    (count,) = struct.unpack(">4xH6x", file.read(12))
    for name, at, length in struct.iter_unpack(">4s4xII", file.read(16 * count)):
        if name == b"cmap":
            file.seek(at)
            return file.read(length)
    return b""


def _numbers(typecode: str, data: bytes) -> "array[int]":
    numbers = array(typecode, data[: len(data) & ~1])
    if sys.byteorder == "little":
        numbers.byteswap()
    return numbers


def _in_groups(firsts: "array[int]", lasts: "array[int]", code: int) -> bool:
    group = bisect_left(lasts, code)
    return group < len(lasts) and firsts[group] <= code


def _in_segments(numbers: "array[int]", count: int, code: int) -> bool:
    """`numbers` has each segment's last code, a gap, then their first codes, deltas and offsets, and then glyphs."""
    segment = bisect_left(numbers, code, hi=count)
    if segment == count:
        return False
    first, delta, offset = (numbers[part * count + 1 + segment] for part in (1, 2, 3))
    if code < first:
        return False
    if not offset:
        return (code + delta) % 2**16 != 0
    glyph = 3 * count + 1 + segment + offset // 2 + code - first
    return glyph < len(numbers) and numbers[glyph] != 0
