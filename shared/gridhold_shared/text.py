"""Rules for text that players write."""

import re
import unicodedata
from typing import Final

from gridhold_shared.language import Text

MAX_NAME_LENGTH: Final = 16
MAX_CHAT_LENGTH: Final = 200
MIN_PASSWORD_LENGTH: Final = 8
MAX_PASSWORD_LENGTH: Final = 128
MAX_MARKS: Final = 5  # on one letter: Burmese and pointed Hebrew need that many, and a taller pile covers other lines
JOINERS: Final = "\u200c\u200d"  # invisible, but part of the spelling of Persian, Indic scripts and emoji

# Marks that draw nothing, and Hangul fillers, which count as letters: they would let one name pass for another.
_INVISIBLE: Final = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def printable(text: str) -> str:
    """One line without control, hidden and direction-changing characters, so it is safe in a log or a terminal.

    A joiner stays where it can have a meaning, which is singly and after a character beyond ASCII.
    """
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    kept, marks = [" "], 0
    for char in text:
        if char in JOINERS:
            if not kept[-1].isascii() and kept[-1] not in JOINERS:
                kept.append(char)
        elif is_visible(char):
            category = unicodedata.category(char)
            marks = marks + (category != "Mc") if category[0] == "M" else 0
            if marks <= MAX_MARKS:
                kept.append(char)
    return "".join(kept).strip()


def printable_lines(text: str) -> str:
    """As `printable`, but with its line breaks, each as a line feed. At most one line in a row is empty."""
    return re.sub("\n{3,}", "\n\n", "\n".join(map(printable, text.splitlines()))).strip("\n")


def is_visible(char: str) -> bool:
    """As `str.isprintable`, but also for emoji and ideographs that are newer than this Python."""
    return char.isprintable() or "\U0001f300" <= char <= "\U0001faff" or "\U00020000" <= char <= "\U0003347f"


def clean_name(name: str) -> str:
    """A name in its one normal form. Raises ValueError, with a sentence for the player, if it is not allowed."""
    name = unicodedata.normalize("NFKC", name).strip()
    if not 2 <= len(name) <= MAX_NAME_LENGTH:
        raise ValueError(Text("A name has 2 to {n} characters.", n=MAX_NAME_LENGTH))
    if _INVISIBLE.search(name) or not all(_spells(name[:at], char) for at, char in enumerate(name)):
        raise ValueError(Text("A name has only letters, digits, '_' and '-'."))
    if printable(name) != name:
        raise ValueError(Text("A name has at most {n} marks on a letter.", n=MAX_MARKS))
    return name


def _spells(before: str, char: str) -> bool:
    """Whether `char` may come next in a name. Many scripts write their vowels and tones as marks on a letter."""
    if unicodedata.category(char) not in ("Mn", "Mc"):
        return char.isalnum() or char in "_-"
    letter = next((it for it in reversed(before) if not unicodedata.category(it).startswith("M")), "")
    if not letter.isalpha() or before[-1] == char or (letter in "ij" and char == "\u0307"):  # these would not show
        return False
    script, own = (unicodedata.name(it, "?").split()[0] for it in (letter, char))
    return own == script or ("\u0300" <= char <= "\u0333" and script in ("LATIN", "GREEK", "CYRILLIC"))


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).strip().casefold())
