"""Where an account has logged in from, so that guessers elsewhere cannot lock its owner out.

An account keeps a random salt and then a mark for each of its latest addresses. A whole hash would give an IPv4
address away, since all of them can be tried. A mark is so short that about 4,000 of them fit it.
"""

import hashlib
from secrets import token_hex
from typing import Final

MAX_KEPT: Final = 8
_MARK_DIGITS: Final = 5


def includes(known: str, address: str) -> bool:
    salt, *marks = known.split(" ")
    return _mark(salt, address) in marks


def adding(known: str, address: str) -> str:
    if not address:
        return known
    salt, *marks = known.split() or [token_hex(8)]
    newest = _mark(salt, address)
    return " ".join([salt, newest, *(mark for mark in marks if mark != newest)][: 1 + MAX_KEPT])


def _mark(salt: str, address: str) -> str:
    return hashlib.sha256(f"{salt} {address}".encode()).hexdigest()[:_MARK_DIGITS]
