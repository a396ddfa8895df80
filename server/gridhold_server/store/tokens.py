"""Tokens and tickets: random secrets that stand in for a password, of which only hashes are stored."""

import hashlib
import secrets
from typing import Any, Final

from sqlalchemy import Row

from gridhold_server.store.errors import Denied
from gridhold_shared.language import Text

DAY_SECONDS: Final = 24 * 3600.0
GUEST_SECONDS: Final = 7 * DAY_SECONDS
TOKEN_SECONDS: Final = 30 * DAY_SECONDS
TICKET_SECONDS: Final = 60.0

REVOKED: Final = {"token_hash": None, "previous_token_hash": None, "ticket_hash": None}


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def digest(secret: str) -> str:
    """A fast hash is enough, since 256 random bits cannot be guessed."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def expired() -> Denied:
    return Denied("expired", Text("Your session has ended. Please log in again."))


def redeem(account: Row[Any], secret: str, now: float, shared_now: float) -> tuple[str, dict[str, str | None]]:
    """The token to use from now on, and the account's columns to change.

    A ticket is timed on the clock that processes share, since a machine's own may be a minute off.
    """
    if digest(secret) == account.ticket_hash:
        if shared_now > account.ticket_expires_at:
            raise expired()
        # The old token lasts until the new one is used. Otherwise one lost reply would cost a guest their character.
        token = new_secret()
        return token, {**REVOKED, "token_hash": digest(token), "previous_token_hash": account.token_hash}
    lifetime_seconds = GUEST_SECONDS if account.kind == "guest" else TOKEN_SECONDS
    if now - max(account.seen_at, account.located_at) > lifetime_seconds:
        raise expired()
    return secret, {**REVOKED, "token_hash": digest(secret)}
