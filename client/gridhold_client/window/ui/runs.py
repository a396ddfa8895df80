"""Cuts a line of text into runs, each of which one font can draw in one direction."""

import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import groupby
from typing import Final, NamedTuple

from gridhold_client.window.ui.typefaces import font_with
from gridhold_shared.text import JOINERS, printable

PIXELS: Final = "pixels"  # in place of a font's file

# The normal form of a name spells ㅠㅠ with the jamo that syllables are built from, which few fonts draw alone.
_LONE_JAMO: Final = {ord(unicodedata.normalize("NFKC", chr(code))): code for code in range(0x3131, 0x3164)}
_NEEDS_NO_GLYPH: Final = re.compile(f"[{JOINERS}\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_SKIN_TONES: Final = range(0x1F3FB, 0x1F400)
# Scripts whose letters join or change places, by the first word of a letter's name. SDL shapes them only when told.
_SHAPED: Final = {
    "ARABIC": "Arab", "BENGALI": "Beng", "DEVANAGARI": "Deva", "GUJARATI": "Gujr", "GURMUKHI": "Guru",
    "HEBREW": "Hebr", "KANNADA": "Knda", "KHMER": "Khmr", "LAO": "Laoo", "MALAYALAM": "Mlym", "MONGOLIAN": "Mong",
    "MYANMAR": "Mymr", "NKO": "Nkoo", "ORIYA": "Orya", "SINHALA": "Sinh", "SYRIAC": "Syrc", "TAMIL": "Taml",
    "TELUGU": "Telu", "THAANA": "Thaa", "THAI": "Thai", "TIBETAN": "Tibt",
}  # fmt: skip


class Run(NamedTuple):
    text: str
    font: str | None  # None if no font has it
    backwards: bool = False  # it is read from right to left

    @property
    def script(self) -> str:
        """Its ISO 15924 code, as far as that matters to drawing."""
        return _SHAPED.get(unicodedata.name(self.text[0], "?").split()[0], "Latn")


def runs_of(line: str, pixel_glyphs: Container[str]) -> list[Run]:
    """From left to right, and with only what is safe to draw."""
    runs: list[Run] = []
    for word in re.findall(r"\s+|\S+", unicodedata.normalize("NFC", line).translate(_LONE_JAMO)):
        if word.isspace():
            runs.append(Run(" " * len(word), PIXELS))
        elif all(char in pixel_glyphs for char in word):
            runs.append(Run(word, PIXELS))
        else:
            runs += _runs_of_word(printable(word), pixel_glyphs)
    return _as_seen(runs)


def _runs_of_word(word: str, pixel_glyphs: Container[str]) -> Iterator[Run]:
    """The letters of a word share a font if one has them all, so that an accent does not change its style midway."""
    for (lettered, backwards), group in groupby(_clusters(word), lambda it: (it[0].isalpha(), _is_backwards(it[0]))):
        clusters = list(group)
        if lettered and (font := _font_for("".join(clusters), pixel_glyphs)):
            yield Run("".join(clusters), font, backwards)
            continue
        for font, part in groupby(clusters, lambda it: _font_for(it, pixel_glyphs) or font_with(it[0])):
            yield Run("".join(part), font, backwards)


def _font_for(text: str, pixel_glyphs: Container[str]) -> str | None:
    if all(char in pixel_glyphs for char in text):
        return PIXELS
    return font_with("".join(sorted(set(_NEEDS_NO_GLYPH.sub("", text)))))


def _clusters(word: str) -> list[str]:
    """Each character with what is attached to it. A mark with nothing to stand on is left out."""
    clusters: list[str] = []
    for char in word:
        attached = unicodedata.category(char).startswith("M") or char in JOINERS
        if clusters and (attached or clusters[-1].endswith("\u200d") or ord(char) in _SKIN_TONES):
            clusters[-1] += char
        elif not attached:
            clusters.append(char)
    return clusters


def _is_backwards(char: str) -> bool:
    return unicodedata.bidirectional(char) in ("R", "AL")


def _as_seen(runs: list[Run]) -> list[Run]:
    """Reverses each stretch of right-to-left words, with the spaces, numbers and signs between them."""
    seen: list[Run] = []
    start = None  # of the stretch that is still open
    between: list[Run] = []
    for run in runs:
        if run.backwards:
            start = len(seen) if start is None else start
            seen[start:start], between = [run, *reversed(between)], []
        elif start is not None and not any(map(str.isalpha, run.text)):
            between.append(run)
        else:
            seen, start, between = [*seen, *between, run], None, []
    return seen + between
