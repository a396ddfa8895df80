"""How a call to the store fails. None of these ever carries a password, a token or a hash."""

from collections.abc import Iterable

from gridhold_shared.errors import GridholdError
from gridhold_shared.messages import GoodbyeCode


class StoreUnavailable(GridholdError):
    """The database is locked, full, down or slow. The call may or may not have taken effect; retry it later."""


class Denied(GridholdError):
    """A refusal, with a sentence for the player."""

    def __init__(self, code: GoodbyeCode, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason


class LeaseLost(Exception):
    """This process no longer owns these zones. Nothing in the batch was written."""

    def __init__(self, zones: Iterable[str]) -> None:
        self.zones = frozenset(zones)
        super().__init__(f"this process no longer owns {', '.join(sorted(self.zones))}")


class LedgerConflict(Exception):
    """A change does not match what is stored. That is a bug, so a retry cannot help. Nothing was written."""


class DatabaseInUse(GridholdError):
    """A server is running on a database that the caller needs to itself."""
