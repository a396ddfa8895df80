"""How a call to the store fails. None of these ever carries a password, a token or a hash."""

from collections.abc import Iterable
from typing import Final

from gridhold_shared.errors import GridholdError
from gridhold_shared.messages import GoodbyeCode

HOW_TO_RESTORE: Final = "To go back to a backup, run `gridhold restore BACKUP` with the same world folder and --db."


class StoreUnavailable(GridholdError):
    """The database is locked, down or slow. The call may or may not have taken effect; retry it later."""


class StoreBroken(StoreUnavailable):
    """No retry will succeed until the operator acts: the database is full, read-only, gone or damaged."""


class StoreDamaged(StoreBroken):
    def __init__(self, description: str, damage: str) -> None:
        super().__init__(f"The database at {description} is damaged: {damage}. {HOW_TO_RESTORE}")
        self.damage = damage


class Denied(GridholdError):
    """A refusal, with a sentence for the player."""

    def __init__(self, code: GoodbyeCode, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason


class Refusal(GridholdError):
    """Of a change to a party, a guild or whom a player ignores, with a sentence for them. Nothing was written."""


class LeaseLost(Exception):
    """This process no longer owns these zones. Nothing in the batch was written."""

    def __init__(self, zones: Iterable[str]) -> None:
        self.zones = frozenset(zones)
        super().__init__(f"this process no longer owns {', '.join(sorted(self.zones))}")


class LedgerConflict(Exception):
    """A change does not match what is stored. That is a bug, so a retry cannot help. Nothing was written."""


class DatabaseInUse(GridholdError):
    """A server is running on a database that the caller needs to itself."""
