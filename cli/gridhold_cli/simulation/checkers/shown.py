from collections import Counter, defaultdict
from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Violation
from gridhold_server.model.ledger import Entry, GoldMoved, ItemMoved, XpGained, bag_of
from gridhold_shared.messages import Belongings

Wealth = tuple[int, int, Counter[int]]  # gold, experience, and the size of each stack by its uid


class Shown:
    """What a player is shown is already committed, and is never older than what they were shown before."""

    def __init__(self) -> None:
        # Each character's committed states, from the one that they were last shown on.
        self._histories: dict[int, list[Wealth]] = defaultdict(lambda: [(0, 0, Counter())])

    def committed(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            for change in entry.changes:
                match change:
                    case GoldMoved(amount, source, destination):
                        for holder, gain in ((source, -amount), (destination, amount)):
                            if holder and holder == bag_of(holder.character):
                                self._add(holder.character, gold=gain)
                    case XpGained(character, amount):
                        self._add(character, xp=amount)
                    case ItemMoved(item, source, destination):
                        for holder, uid, gain in (
                            (source, change.source_uid, -item.count),
                            (destination, item.uid, item.count),
                        ):
                            if holder and holder == bag_of(holder.character):
                                self._add(holder.character, uid=uid, count=gain)

    def sent(self, character: int, message: Belongings) -> None:
        history, wealth = (
            self._histories[character],
            (message.gold, message.xp, Counter({it.uid: it.count for it in message.bag})),
        )
        if wealth not in history:
            raise Violation("shown", f"character {character} was shown {wealth}, but the database has {history[-1]}")
        del history[: history.index(wealth)]

    def _add(self, character: int, gold: int = 0, xp: int = 0, uid: int = 0, count: int = 0) -> None:
        history = self._histories[character]
        history.append((history[-1][0] + gold, history[-1][1] + xp, history[-1][2] + Counter({uid: count})))
