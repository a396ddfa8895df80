"""Telling users what went wrong."""

from collections.abc import Iterable
from difflib import get_close_matches


class GridholdError(Exception):
    """A problem that the user can mend. Its text names the cause and the cure, and is shown without a traceback."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing if no known name is close."""
    close = get_close_matches(name.lower(), sorted(known), n=1)
    return f" Did you mean '{close[0]}'?" if close else ""
