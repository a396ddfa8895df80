"""Judges a game by what its players were shown, without looking into the database."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from bench.faults.wealth import BANKED_SUM, ENDOWMENT, Wealth
from gridhold_shared.messages import Belongings
from gridhold_shared.panels import Panel, Tiles

Verb = Literal["drop", "use"]


class Request(NamedTuple):
    verb: Verb
    connection: int


class Deal(NamedTuple):
    """A trade that was accepted, or a deposit or withdrawal that was asked for. All of it may happen, or none."""

    change: Wealth
    connection: int


class Record:
    """One player's side of the story."""

    def __init__(self) -> None:
        self.gold = self.xp = 0  # that mice gave
        self.bag: set[int] = set()  # of potions
        self.in_party = False
        self.party_asked: set[bool] = set()  # what `in_party` may become, as they or their mate asked for it
        self.wealth = Wealth()
        self.deals: deque[Deal] = deque(maxlen=2)  # a panel comes just before the belongings of the deal before
        self.asked: dict[int, Request] = {}  # items that may leave the bag, by uid


class Judge:
    def __init__(self) -> None:
        self.records: dict[str, Record] = {}
        self.violations: list[str] = []
        self.last_owners: dict[int, str] = {}  # of every item that anyone was shown as theirs
        self.used: set[int] = set()
        self.astray: set[int] = set()  # dropped in a copy, where no bot may be left to see it. The audit counts these
        self.changed_hands = self.trades = self.bank_moves = self.party_changes = 0

    def record(self, name: str) -> Record:
        return self.records.setdefault(name, Record())

    def shown(self, name: str, belongings: Belongings, connection: int) -> None:
        """Each showing is judged against the one before, so the first after a crash is too."""
        record, bag = self.record(name), {item.uid for item in belongings.bag if item.kind == "potion"}
        gold = belongings.gold % BANKED_SUM
        self._judge_wealth(name, Wealth.of(belongings), connection)
        for what, before, now in ("gold", record.gold, gold), ("experience", record.xp, belongings.xp):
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
        record.gold, record.xp, record.bag = gold, belongings.xp, bag

    def shown_bank(self, name: str, panel: Panel) -> None:
        grids = [part for part in panel.parts if isinstance(part, Tiles)]
        pearls = sum(tile.count for grid in grids for tile in grid.choices if tile.item == "pearl")
        sums = sum(grid.gold // BANKED_SUM % 10 for grid in grids)
        if (pearls, sums) != (ENDOWMENT.pearls, ENDOWMENT.sums):
            self.violations.append(f"{name} has {pearls} pearls and {sums} sums of gold in bag and bank together")

    def shown_party(self, name: str, in_party: bool) -> None:
        record = self.record(name)
        if in_party != record.in_party:
            if in_party not in record.party_asked:
                self.violations.append(f"{name} is {'in' if in_party else 'out of'} a party, and nobody asked for that")
            record.party_asked.discard(in_party)
            record.in_party, self.party_changes = in_party, self.party_changes + 1

    def party_census(self, parties: Mapping[str, list[str]]) -> list[str]:
        """`parties` has the members that each player now sees. A new connection is told nothing of a lost party."""
        return [
            f"{name} sees the party {members}, which another member does not, or which was lost unasked"
            for name, members in parties.items()
            if any(parties[member] != members for member in members)
            or bool(members) not in {self.record(name).in_party, *self.record(name).party_asked}
        ]

    def census(self, on_ground: Iterable[int]) -> list[str]:
        """What is wrong, once everyone stands still: each item must be in one place, or used and in none."""
        places = Counter(on_ground) + Counter(uid for record in self.records.values() for uid in record.bag)
        findings = [
            f"item {uid} is in {places[uid]} places, and should be in {expected}"
            for uid in sorted(self.last_owners.keys() | places.keys())
            if places[uid] != (expected := int(uid not in self.used)) and (places[uid] or uid not in self.astray)
        ]
        endowed = [record.wealth for record in self.records.values() if any(record.wealth)]
        if (rubies := sum(wealth.rubies for wealth in endowed)) != ENDOWMENT.rubies * len(endowed):
            findings.append(f"{len(endowed)} players have {rubies} rubies: a trade was made for only one side")
        return findings

    def _judge_wealth(self, name: str, now: Wealth, connection: int) -> None:
        record = self.record(name)
        change = now.less(record.wealth)
        if deal := next((it for it in record.deals if it.change == change), None):
            record.deals.remove(deal)
            self.trades += change.rubies > 0 > change.prices
            self.bank_moves += not change.rubies
        elif any(change):
            self.violations.append(f"{name} had {record.wealth}, and then {now}, which is no whole deal of theirs")
        record.deals = deque((it for it in record.deals if it.connection == connection), maxlen=2)
        record.wealth = now

    def _gained(self, name: str, uid: int) -> None:
        if uid in self.used:
            self.violations.append(f"{name} has item {uid}, which was used up")
        for other, record in self.records.items():
            if uid in record.bag and uid not in record.asked:
                self.violations.append(f"{name} and {other} both have item {uid}")
        self.astray.discard(uid)
        self.changed_hands += self.last_owners.get(uid, name) != name
        self.last_owners[uid] = name
