"""Argon2id. Each call takes tens of milliseconds and releases the GIL, so run it in a small pool of threads."""

import unicodedata
from typing import Final

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

# One lane, so that a hash takes one core and leaves the others to the tick.
_HASHER: Final = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def hash_password(password: str) -> str:
    return _HASHER.hash(_normal_form(password))


def verify_password(password_hash: str | None, password: str) -> bool:
    """With no hash it does the same work and says no, so that timing does not tell which names exist."""
    if password_hash is None:
        hash_password(password)
        return False
    try:
        return _HASHER.verify(password_hash, _normal_form(password))
    except (VerificationError, InvalidHashError):
        return False


def _normal_form(password: str) -> bytes:
    """Keyboards differ in whether they compose Hangul and accents."""
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
