"""Text. Words that glyphs.txt can spell are drawn in that pixel font, and all others in an installed font.

Any string may be given: this is the only module that calls a font, and it draws only what is safe.
"""

import contextlib
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Final

import pygame
from pygame import Surface

from gridhold_client.window.ui.palette import INK, Colour
from gridhold_client.window.ui.runs import PIXELS, Run, runs_of

LINE: Final = 11  # the height of a line, in font pixels: 9 for a glyph, and room for its outline
SPACE: Final = 3
MAX_DRAWN_CHARS: Final = 300  # of one line; SDL cannot make a surface of any width
_AROUND: Final = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))
_THIN_OUTLINE: Final = 3  # an installed font's strokes are thin, and copies any further off would stand apart


@lru_cache(maxsize=2048)
def render(text: str, colour: Colour, scale: int, outline: bool = False) -> Surface:
    """One line, with a margin of one font pixel at each side. The result is shared, so copy it to change it."""
    runs = _measured(text, scale)
    picture = Surface((sum(advance for _, advance in runs) + scale, LINE * scale), pygame.SRCALPHA)
    shapes, left = [], 0
    for run, advance in runs:
        shape, top = _draw_run(run, colour, scale)
        shapes.append((shape, left + scale, top + scale, scale if run.font == PIXELS else min(scale, _THIN_OUTLINE)))
        left += advance
    for shape, left, top, edge in shapes if outline else ():
        shadow = shape.copy()  # an emoji has colours of its own
        shadow.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)
        shadow.fill(INK, special_flags=pygame.BLEND_RGB_ADD)
        picture.fblits([(shadow, (left + x * edge, top + y * edge)) for x, y in _AROUND])
    picture.fblits([(shape, (left, top)) for shape, left, top, _ in shapes])
    return picture


def is_in_pixels(text: str) -> bool:
    return all(run.font == PIXELS for run, _ in _measured(text, 1))


@lru_cache(maxsize=4096)
def width(text: str, scale: int) -> int:
    """In font pixels, rounded up."""
    return -(-sum(advance for _, advance in _measured(text, scale)) // scale)


@lru_cache(maxsize=512)
def wrap(text: str, limit: int, scale: int) -> tuple[str, ...]:
    """Lines no wider than `limit` font pixels. A word that is wider than that is split."""
    lines: list[str] = []
    for paragraph in text.splitlines() or [""]:
        line = ""
        for word in _words(paragraph, limit, scale):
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


def _words(paragraph: str, limit: int, scale: int) -> Iterator[str]:
    """Those that no-break spaces join count as one, if they fit on a line."""
    for joined in re.findall(r"[\S\xa0]+", paragraph):
        words = joined.split()
        yield from [phrase] if len(words) > 1 and width(phrase := " ".join(words), scale) <= limit else words


def wrap_within(text: str, limit: int, most_lines: int, scale: int) -> tuple[str, ...]:
    """As `wrap`, ending in an ellipsis if there is more."""
    lines = wrap(text, limit, scale)
    if len(lines) <= most_lines:
        return lines
    return *lines[: most_lines - 1], shorten(f"{lines[most_lines - 1]}…", limit, scale)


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


def _measured(text: str, scale: int) -> list[tuple[Run, int]]:
    """The runs, each with its width in screen pixels. A font raises on text of no width, so that is left out."""
    return [(run, advance) for run in runs_of(text[:MAX_DRAWN_CHARS], _glyphs()) if (advance := _advance(run, scale))]


@lru_cache(maxsize=4096)
def _advance(run: Run, scale: int) -> int:
    if run.font == PIXELS:
        return sum(_glyphs()[char].width + 1 for char in run.text) * scale
    font, zoom = _font_for(run, scale)
    inked = round(font.size(run.text)[0] * zoom)
    return inked and inked + scale // 2  # a glyph of the pixel font leaves no gap before itself


def _draw_run(run: Run, colour: Colour, scale: int) -> tuple[Surface, int]:
    """The run, and how far below the top of a capital letter its picture begins."""
    if run.font != PIXELS:
        font, zoom = _font_for(run, scale)
        picture = font.render(run.text, True, colour)
        if zoom != 1:
            return pygame.transform.smoothscale_by(picture, zoom), -scale // 2
        # Tall letters, such as Thai ones with a tone over a vowel, sink a little rather than lose their top.
        top = 7 * scale - font.get_ascent()
        return picture, min(max(top, -scale - picture.get_bounding_rect(128).top), top + 2 * scale)
    picture, left = Surface((_advance(run, 1), 9), pygame.SRCALPHA), 0
    for glyph in map(_glyphs().__getitem__, run.text):
        picture.blit(glyph, (left, 0))
        left += glyph.width + 1
    picture.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return pygame.transform.scale_by(picture, scale), 0


def _font_for(run: Run, scale: int) -> tuple[pygame.Font, float]:
    """And how much to shrink what it draws: a font of coloured emoji has one size, which is large."""
    font = _open(run.font, scale)
    font.set_script(run.script)
    font.set_direction(pygame.DIRECTION_RTL if run.backwards else pygame.DIRECTION_LTR)
    return font, 9 * scale / font.get_height() if font.get_height() > 3 * LINE * scale else 1


@lru_cache(maxsize=48)  # each holds its file open
def _open(path: str | None, scale: int) -> pygame.Font:
    pygame.font.init()
    with contextlib.suppress(OSError, pygame.error):
        if path:
            return pygame.Font(path, round(8.5 * scale))
    return pygame.Font(None, 12 * scale)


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
