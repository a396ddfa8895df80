"""Telling users what went wrong."""

import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches

from gridhold_shared.language import Text, reshaped


class GridholdError(Exception):
    """A problem that the user can mend. Its text names the cause and the cure, and is shown without a traceback."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing if no known name is close."""
    by_letters = {_letters(other): other for other in sorted(known)}
    typed = _letters(name)
    likeliest = get_close_matches(typed, by_letters, n=10, cutoff=0.5)
    meant = next((by_letters[other] for other in likeliest if _is_slip(typed, other)), None)
    return reshaped(Text("Did you mean '{name}'?", name=meant), " {}".format) if meant else ""


def _letters(name: str) -> str:
    """A Hangul syllable is taken apart, since a slip changes only one of its letters."""
    return unicodedata.normalize("NFKD", name).lower()


def _is_slip(typed: str, meant: str) -> bool:
    """Sharing some letters is not enough: 'stack' is no slip for 'attack'."""
    short, long = sorted((typed, meant), key=len)
    if len(short) >= 3 and (long.startswith(short) or short in long.split("_")):
        return True
    if len(short) == len(long) >= 3 and sum(a != b for a, b in zip(typed, meant, strict=True)) == 1:
        return True
    likeness = SequenceMatcher(None, typed, meant).ratio()
    return likeness >= (0.75 if typed[:1] == meant[:1] else 0.8) or sorted(typed) == sorted(meant)
