from collections.abc import Iterator, Sequence
from typing import Any

from gridhold_server.model.inputs import Input
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared.events import read_events

Event = tuple[int, int, list[Any]]  # op, object id, the other fields


class Violation(Exception):
    def __init__(self, checker: str, what: str) -> None:
        super().__init__(f"{checker}: {what}")
        self.checker = checker


class ZoneChecker:
    """Holds one invariant of one zone. A new one is made whenever the zone is created or rebuilt."""

    name = ""

    def __init__(self, zone: Zone) -> None:
        self.zone = zone

    def note(self, inputs: Sequence[Input]) -> None:
        """Before each check."""

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        """After each tick."""
        raise NotImplementedError

    def violation(self, what: str) -> Violation:
        return Violation(self.name, f"in {self.zone.plan.name}, {what}")


def events_of(outcome: Outcome) -> Iterator[Event]:
    for values in outcome.events.values():
        for code, fields in read_events(values):
            yield code, fields[0], fields[1:]
