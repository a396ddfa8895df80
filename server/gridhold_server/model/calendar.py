"""Dates in a world's time zone, and when a schedule is next due. It reads no clock: time is seconds since 1970."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta, tzinfo
from typing import Final, Literal, NamedTuple

Moment = datetime
TimeZone = tzinfo
Period = Literal["hour", "day", "week", "month"]

HOUR, DAY = 3600, 86_400
WEEKDAYS: Final = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def moment_at(seconds: float, zone: TimeZone) -> Moment:
    return datetime.fromtimestamp(seconds, zone)


def period_of(seconds: int, period: Period, zone: TimeZone) -> int:
    """A number that rises with each new one. A week begins on Monday."""
    local = moment_at(seconds, zone)
    match period:
        case "hour":
            return seconds - local.minute * 60 - local.second
        case "day":
            return local.toordinal()
        case "week":
            return local.toordinal() - local.weekday()
    return local.year * 12 + local.month


class Schedule(NamedTuple):
    """Every `interval` seconds from midnight; or else at those seconds of the day, on those days of the week."""

    interval: int = 0
    times: tuple[int, ...] = ()
    weekdays: tuple[int, ...] = (0, 1, 2, 3, 4, 5, 6)

    def after(self, seconds: int, zone: TimeZone) -> int:
        """When the clocks change, a time of day that is skipped comes that much later, and one that repeats comes once.

        An interval of an hour or less simply keeps its pace.
        """
        local = moment_at(seconds, zone)
        if 0 < self.interval <= HOUR:
            passed = local.hour * HOUR + local.minute * 60 + local.second
            return seconds + min(self.interval - passed % self.interval, DAY - passed)
        midnights = (datetime.combine(local.date() + timedelta(days), time(), zone) for days in range(9))
        return min(
            due
            for midnight in midnights
            if midnight.weekday() in self.weekdays
            for passed in self.times or range(0, DAY, self.interval)
            if (due := int((midnight + timedelta(seconds=passed)).timestamp())) > seconds
        )


def schedule_of(interval: float, day: str | Sequence[str], on: str | Sequence[str]) -> Schedule:
    """Raises ValueError, in words for the author."""
    times, weekdays = ([*map(str, given)] if isinstance(given, list | tuple) else [str(given)] for given in (day, on))
    if bool(interval) == bool(times) or (weekdays and not times):
        raise ValueError('write @every(minutes=10), @every(day="20:00") or @every(day="20:00", on="saturday")')
    if interval and not (interval % 1 == 0 and 1 <= interval <= DAY):
        raise ValueError("an interval is a whole number of seconds, from one to a day's")
    if not times:
        return Schedule(int(interval))
    return Schedule(0, tuple(map(_seconds_of, times)), tuple(map(_weekday_of, weekdays or WEEKDAYS)))


def _seconds_of(text: str) -> int:
    hours, _, minutes = text.strip().partition(":")
    if not (hours.isdecimal() and minutes.isdecimal() and len(minutes) == 2 and int(hours) < 24 and int(minutes) < 60):
        raise ValueError(f'a time of day is from "0:00" to "23:59", not {text!r}')
    return int(hours) * HOUR + int(minutes) * 60


def _weekday_of(text: str) -> int:
    for number, name in enumerate(WEEKDAYS):
        if text.strip().lower() in (name, name[:3]):
            return number
    raise ValueError(f"a day of the week is one of {', '.join(WEEKDAYS)}, not {text!r}")
