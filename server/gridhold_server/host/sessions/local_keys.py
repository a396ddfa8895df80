"""Passes into a game of `gridhold play` that work once. A browser gets its link on a command line, which others see."""

import hmac
import secrets


def new_pass(key: str) -> str:
    return pass_like(secrets.token_hex(8), key)


def pass_like(given: str, key: str) -> str:
    """What `given` must be, if it is a pass that was made from `key`."""
    nonce = given.partition(".")[0]
    return f"{nonce}.{hmac.new(key.encode(), nonce.encode(), 'sha256').hexdigest()[:32]}"
