"""Saved variables, which a player, a zone and the world all have."""

from functools import partial
from typing import Any, NamedTuple, Self, get_args

from gridhold_server.model.calendar import Period, period_of
from gridhold_server.model.ledger import MAX_NUMBER, Variable
from gridhold_server.sim.api.coroutines import Mistake
from gridhold_server.sim.api.script_run import ScriptRun
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.state.holdings import Holdings
from gridhold_shared.language import Text, from_data, plain, to_data, verbatim
from gridhold_shared.text import JOINERS, is_visible

MAX_VARIABLES = 1000
MAX_TEXT_LENGTH = 600
MAX_KEPT_LENGTH = 8000  # of a Text with its source and arguments, which may be Texts in turn
LATEST_TIME = 2**37  # in seconds since 1970; a larger number is no time


class Variables:
    __slots__ = ("_holdings", "_runner")
    __iter__ = None  # or Python would iterate through __getitem__, for ever
    _holdings: Holdings
    _runner: ScriptRun

    def __getitem__(self, name: str) -> Any:
        """One that was never set is 0, so `player["kills"] += 1` just works."""
        return self._holdings.variables.get(name, 0)

    def __contains__(self, name: str) -> bool:
        return name in self._holdings.variables

    def __setitem__(self, name: str, value: Variable | None) -> None:
        self._set(variable_name(name), value)

    def _act(self) -> Transaction:
        return self._runner.act()

    def _set(self, name: str, value: Variable | None) -> None:
        if value is not None:
            value = variable_value(value)
            self._make_room(name)
        self._act().set_variable(self._holdings, name, value)

    def _make_room(self, name: str) -> None:
        if name not in self._holdings.variables and len(self._holdings.variables) >= MAX_VARIABLES:
            owner = "character" if self._holdings.holder.character else self._holdings.holder.kind
            raise Mistake(f"a {owner} has at most {MAX_VARIABLES} variables")


class OwnVariables(Variables):
    """Those that only this zone writes."""

    __slots__ = ()

    def once(self, name: str, *, every: Period | None = None) -> bool:
        """True the first time, or the first in each hour, day, week or month. It sets that variable."""
        if every is None:
            first = not self[name]
        elif every in get_args(Period):
            zone, last = self._runner.zone, self[name]
            period = partial(period_of, period=every, zone=zone.world.timezone)
            is_time = type(last) is int and 0 < last < LATEST_TIME
            first = not is_time or period(zone.unix_time) > period(last)
        else:
            raise Mistake(f"'every' is one of {', '.join(map(repr, get_args(Period)))}, not {every!r}")
        if first:
            self[name] = self._runner.zone.unix_time if every else True
        return first


class Reading(NamedTuple):
    name: str
    value: int
    writes: int  # how often the script had itself written that variable by then


class Count(int):
    """The number in a world variable, or one made from it by + and -. Put back there, it is saved as a difference."""

    reading = Reading("", 0, 0)
    is_sum = False

    @classmethod
    def of(cls, value: int, reading: Reading, *, is_sum: bool = False) -> Self:
        count = cls(value)
        count.reading, count.is_sum = reading, is_sum
        return count

    def __add__(self, other: int) -> int:
        total = int(self) + (int(other) if isinstance(other, int) else other)
        return Count.of(total, self.reading, is_sum=True) if type(total) is int else total

    def __radd__(self, other: int) -> int:
        return self + other

    def __sub__(self, other: int) -> int:
        return self + -other


def variable_name(name: str) -> str:
    if type(name) not in (str, Text) or not 0 < len(name) <= 64 or ":" in name or not _is_one_line(name):
        raise Mistake(f"a variable's name is 1 to 64 characters without ':', not {name!r}")
    return plain(name)


def variable_value(value: Variable) -> Variable:
    value = int(value) if isinstance(value, Count) else value
    is_number = type(value) in (bool, int) and abs(int(value)) <= MAX_NUMBER
    is_text = (
        isinstance(value, str) and type(value) in (str, Text) and len(value) <= MAX_TEXT_LENGTH and _is_one_line(value)
    )
    if not (is_number or is_text):
        raise Mistake(f"a variable holds True, False, a whole number or one short line of text, not {value!r}")
    if not isinstance(value, Text):
        return value
    kept = to_data(value)  # so that it is the same before a restart as after
    return verbatim(value) if len(str(kept)) > MAX_KEPT_LENGTH else Text(from_data(kept))


def _is_one_line(text: str) -> bool:
    return all(is_visible(char) or char in JOINERS for char in text)
