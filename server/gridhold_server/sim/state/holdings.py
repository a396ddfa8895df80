from collections import Counter

from gridhold_server.model.ledger import Contents, Holder


class Holdings:
    """What a holder has, in the zone that writes it. Only a Transaction changes it."""

    __slots__ = ("capacity", "gold", "holder", "items", "prefixed", "variables")

    def __init__(self, holder: Holder, contents: Contents, capacity: int | None = None) -> None:
        self.holder = holder
        self.items = {item.uid: item for item in contents.items}
        self.gold = contents.gold
        self.variables = dict(contents.variables)
        # Of a character's, the engine's own once more, so that finding skills and goals does not walk an author's.
        self.prefixed = {name: value for name, value in self.variables.items() if ":" in name and holder.character}
        self.capacity = capacity

    @property
    def is_full(self) -> bool:
        return self.capacity is not None and len(self.items) >= self.capacity

    def count(self, kind: str) -> int:
        return sum(item.count for item in self.items.values() if item.kind == kind)

    def counts(self) -> Counter[str]:
        counts = Counter[str]()
        for item in self.items.values():
            counts[item.kind] += item.count
        return counts

    def contents(self) -> Contents:
        return Contents(tuple(self.items.values()), self.gold, dict(self.variables))
