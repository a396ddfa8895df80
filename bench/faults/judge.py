"""Judges a game by what its players were shown, without looking into the database."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from gridhold_shared.messages import Belongings

Verb = Literal["drop", "use"]


class Request(NamedTuple):
    verb: Verb
    connection: int


class Record:
    """One player's side of the story."""

    def __init__(self) -> None:
        self.gold = self.xp = 0
        self.bag: set[int] = set()
        self.asked: dict[int, Request] = {}  # items that may leave the bag, by uid


class Judge:
    def __init__(self) -> None:
        self.records: dict[str, Record] = {}
        self.violations: list[str] = []
        self.last_owners: dict[int, str] = {}  # of every item that anyone was shown as theirs
        self.used: set[int] = set()
        self.changed_hands = 0

    def record(self, name: str) -> Record:
        return self.records.setdefault(name, Record())

    def shown(self, name: str, belongings: Belongings, connection: int) -> None:
        """Each showing is judged against the one before, so the first after a crash is too."""
        record, bag = self.record(name), {item.uid for item in belongings.bag}
        for what, before, now in ("gold", record.gold, belongings.gold), ("experience", record.xp, belongings.xp):
            if now < before:
                self.violations.append(f"{name} was shown {before} {what}, and later {now}")
        for uid in record.bag - bag:
            request = record.asked.pop(uid, None)
            if request is None:
                self.violations.append(f"{name} lost item {uid}")
            elif request.verb == "use":
                self.used.add(uid)
        for uid in bag - record.bag:
            self._gained(name, uid)
        # What was asked on an earlier connection, and has not happened by now, must never happen.
        record.asked = {uid: request for uid, request in record.asked.items() if request.connection == connection}
        record.gold, record.xp, record.bag = belongings.gold, belongings.xp, bag

    def census(self, on_ground: Iterable[int]) -> list[str]:
        """What is wrong, once everyone stands still: each item must be in one place, or used and in none."""
        places = Counter(on_ground) + Counter(uid for record in self.records.values() for uid in record.bag)
        return [
            f"item {uid} is in {places[uid]} places, and should be in {expected}"
            for uid in sorted(self.last_owners.keys() | places.keys())
            if places[uid] != (expected := int(uid not in self.used))
        ]

    def _gained(self, name: str, uid: int) -> None:
        if uid in self.used:
            self.violations.append(f"{name} has item {uid}, which was used up")
        for other, record in self.records.items():
            if uid in record.bag and uid not in record.asked:
                self.violations.append(f"{name} and {other} both have item {uid}")
        self.changed_hands += self.last_owners.get(uid, name) != name
        self.last_owners[uid] = name
