"""Text. Words that glyphs.txt can spell are drawn in that pixel font, and all others in a system font.

Any string may be given: this is the only module that calls a font, and it draws only what is safe.
"""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Final

import pygame
from pygame import Surface

from gridhold_client.window.ui.palette import INK, Colour

LINE: Final = 11  # the height of a line, in font pixels: 9 for a glyph, and room for its outline
SPACE: Final = 3
MAX_DRAWN_CHARS: Final = 300  # of one line; SDL cannot make a surface of any width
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
_AROUND: Final = ((0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2))


@lru_cache(maxsize=2048)
def render(text: str, colour: Colour, scale: int, outline: bool = False) -> Surface:
    """One line, with a margin of one font pixel at each side. The result is shared, so copy it to change it."""
    words = _words(text, scale)
    size = (sum(width for _, width in words) + scale, LINE * scale)
    picture = Surface(size, pygame.SRCALPHA)
    layers = [(INK, _AROUND)] if outline else []
    for ink, offsets in [*layers, (colour, ((1, 1),))]:
        left = 0
        for word, advance in words:
            shape, top = _draw_word(word, ink, scale)
            picture.fblits([(shape, (left + x * scale, top + y * scale)) for x, y in offsets])
            left += advance
    return picture


@lru_cache(maxsize=4096)
def width(text: str, scale: int) -> int:
    """In font pixels, rounded up."""
    return -(-sum(advance for _, advance in _words(text, scale)) // scale)


@lru_cache(maxsize=512)
def wrap(text: str, limit: int, scale: int) -> tuple[str, ...]:
    """Lines no wider than `limit` font pixels. A word that is wider than that is split."""
    lines: list[str] = []
    for paragraph in text.splitlines() or [""]:
        line = ""
        for word in paragraph.split():
            if line and width(f"{line} {word}", scale) <= limit:
                line += f" {word}"
                continue
            if line:
                lines.append(line)
            while (count := fitting(word, limit, scale)) < len(word):
                lines.append(word[:count])
                word = word[count:]
            line = word
        lines.append(line)
    return tuple(lines)


def shorten(text: str, limit: int, scale: int) -> str:
    return text if width(text, scale) <= limit else text[: fitting(text, limit - 6, scale)] + "…"


@lru_cache(maxsize=1024)
def fitting(text: str, limit: int, scale: int) -> int:
    """How many of the first characters fit: at least one."""
    low, high = 1, min(len(text), MAX_DRAWN_CHARS)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if width(text[:middle], scale) <= limit else (low, middle - 1)
    return low


def _words(text: str, scale: int) -> list[tuple[str, int]]:
    """The words and the gaps between them, each with its width in screen pixels."""
    # Marks that did not compose are left out: a font raises on text of no width, and piles of them cover the screen.
    composed = unicodedata.normalize("NFC", text[:MAX_DRAWN_CHARS])
    safe = "".join(char for char in composed if char.isprintable() and unicodedata.category(char) not in ("Mn", "Me"))
    return [(word, advance) for word in re.findall(r" +|[^ ]+", safe) if (advance := _word_width(word, scale))]


def _word_width(word: str, scale: int) -> int:
    glyphs = _glyphs()
    if all(char in glyphs for char in word):
        return sum(glyphs[char].width + 1 for char in word) * scale
    return _system_font_for(word, scale).size(word)[0]


def _draw_word(word: str, colour: Colour, scale: int) -> tuple[Surface, int]:
    """The word, and how far below the top of a capital letter its picture begins."""
    glyphs = _glyphs()
    if not all(char in glyphs for char in word):
        font = _system_font_for(word, scale)
        return font.render(word, True, colour), 7 * scale - font.get_ascent()
    picture = Surface((_word_width(word, 1), 9), pygame.SRCALPHA)
    left = 0
    for char in word:
        picture.blit(glyphs[char], (left, 0))
        left += glyphs[char].width + 1
    picture.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return pygame.transform.scale_by(picture, scale), 0


def _system_font_for(word: str, scale: int) -> pygame.Font:
    return _system_font(any(unicodedata.east_asian_width(char) in "WFH" for char in word), scale)


@cache
def _system_font(east_asian: bool, scale: int) -> pygame.Font:
    """pygame's own font has accented Latin, Greek and Cyrillic letters, but no Hangul."""
    pygame.font.init()
    path = pygame.font.match_font(KOREAN_FONTS, bold=True) if east_asian else None
    return pygame.Font(path, round(8.5 * scale) if path else 12 * scale)


@cache
def _glyphs() -> dict[str, Surface]:
    """Each block of glyphs.txt is a line of characters, over the nine rows of their pictures."""
    glyphs = {" ": Surface((SPACE - 1, 9), pygame.SRCALPHA)}
    for block in (files(__package__) / "glyphs.txt").read_text(encoding="utf-8").split("\n\n"):
        chars, *rows = (line.split() for line in block.splitlines())
        for char, *art in zip(chars, *rows, strict=True):
            pixels = b"".join(b"\xff\xff\xff\xff" if mark == "#" else bytes(4) for mark in "".join(art))
            glyphs[char] = pygame.image.frombytes(pixels, (len(art[0]), 9), "RGBA")
    return glyphs
