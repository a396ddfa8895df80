"""Rules for text that players write."""

import unicodedata
from typing import Final

MAX_NAME_LENGTH: Final = 16
MAX_CHAT_LENGTH: Final = 200
MIN_PASSWORD_LENGTH: Final = 8
MAX_PASSWORD_LENGTH: Final = 128


def printable(text: str) -> str:
    """Without control, invisible and direction-changing characters, so it is safe in a log, a terminal or a font."""
    return "".join(char for char in " ".join(text.split()) if char.isprintable()).strip()


def clean_name(name: str) -> str:
    """A name in its one normal form. Raises ValueError, with a sentence for the player, if it is not allowed."""
    name = unicodedata.normalize("NFKC", name).strip()
    if not 2 <= len(name) <= MAX_NAME_LENGTH:
        raise ValueError(f"A name has 2 to {MAX_NAME_LENGTH} characters.")
    # Hangul fillers count as letters but draw nothing, which would let one name pass for another.
    if not all((char.isalnum() or char in "_-") and char not in "\u115f\u1160" for char in name):
        raise ValueError("A name has only letters, digits, '_' and '-'.")
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).strip().casefold())
