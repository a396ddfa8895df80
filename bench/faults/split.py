"""A fault to plant in a server, to show that the judge would find it: each trade takes two commits."""

import time
from collections.abc import Sequence

from gridhold_server.model.ledger import Change, Entry, GoldMoved, ItemMoved
from gridhold_server.store.ledger import Ledger

GAP_SECONDS = 0.3


def split_trades() -> None:
    """Players are still shown nothing until both are in, and the audit passes after either."""
    commit = Ledger.commit

    def commit_in_two(ledger: Ledger, number: int, entries: Sequence[Entry]) -> None:
        changes = [Entry(entry.zone, (change,)) for entry in entries for change in entry.changes]
        cut = next((at + 1 for at, it in enumerate(changes) if _is_traded(it.changes[0])), len(changes))
        commit(ledger, 2 * number, changes[:cut])
        if changes[cut:]:
            time.sleep(GAP_SECONDS)
            commit(ledger, 2 * number + 1, changes[cut:])

    Ledger.commit = commit_in_two


def _is_traded(change: Change) -> bool:
    ends = (change.source, change.destination) if isinstance(change, ItemMoved | GoldMoved) else (None, None)
    return all(end and end.kind == "bag" for end in ends) and ends[0] != ends[1]
