from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from gridhold_server.model.calendar import period_of, schedule_of

NEW_YORK, KATHMANDU = ZoneInfo("America/New_York"), ZoneInfo("Asia/Kathmandu")


def seconds(text, zone=NEW_YORK):
    moment = datetime.fromisoformat(text)
    return int(moment.replace(tzinfo=moment.tzinfo or zone).timestamp())


def coming(schedule, after, count, zone=NEW_YORK):
    times, due = [], seconds(after, zone)
    for _ in range(count):
        due = schedule.after(due, zone)
        times.append(f"{datetime.fromtimestamp(due, zone):%a %d %H:%M%z}")
    return times


def test_an_interval_counts_from_the_worlds_midnight():
    assert coming(schedule_of(3600, (), ()), "2030-01-01T22:10", 2, KATHMANDU) == [
        "Tue 01 23:00+0545", "Wed 02 00:00+0545",
    ]  # fmt: skip
    assert coming(schedule_of(7 * 3600, (), ()), "2030-01-01T20:00", 3) == [
        "Tue 01 21:00-0500", "Wed 02 00:00-0500", "Wed 02 07:00-0500",
    ]  # fmt: skip


def test_a_time_that_the_clocks_skip_comes_an_hour_later():
    assert coming(schedule_of(0, "2:30", ()), "2030-03-09T12:00", 2) == ["Sun 10 03:30-0400", "Mon 11 02:30-0400"]


def test_a_time_that_the_clocks_repeat_comes_once():
    assert coming(schedule_of(0, "1:30", ()), "2030-11-02T12:00", 2) == ["Sun 03 01:30-0400", "Mon 04 01:30-0500"]


def test_a_short_interval_keeps_its_pace_through_the_repeated_hour():
    assert coming(schedule_of(1800, (), ()), "2030-11-03T01:10", 4) == [
        "Sun 03 01:30-0400", "Sun 03 01:00-0500", "Sun 03 01:30-0500", "Sun 03 02:00-0500",
    ]  # fmt: skip


def test_several_times_on_some_days():
    assert coming(schedule_of(0, ["20:00", "9:00"], ["Saturday", "sun"]), "2030-01-01T00:00", 5) == [
        "Sat 05 09:00-0500", "Sat 05 20:00-0500", "Sun 06 09:00-0500", "Sun 06 20:00-0500", "Sat 12 09:00-0500",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ((0, (), ()), "write @every"),
        ((60, "20:00", ()), "write @every"),
        ((60, (), "monday"), "write @every"),
        ((0.5, (), ()), "whole number of seconds"),
        ((-60, (), ()), "whole number of seconds"),
        ((0, "24:00", ()), "time of day"),
        ((0, 20, ()), "time of day"),
        ((0, "20:00", "someday"), "day of the week"),
    ],
)
def test_a_schedule_that_makes_no_sense_is_refused(given, words):
    with pytest.raises(ValueError, match=words):
        schedule_of(*given)


@pytest.mark.parametrize(
    ("period", "last", "first"),
    [
        ("hour", "2030-11-03T01:59:59-04:00", "2030-11-03T01:00-05:00"),
        ("day", "2030-01-01T23:59:59", "2030-01-02T00:00"),
        ("week", "2030-01-06T23:59:59", "2030-01-07T00:00"),
        ("month", "2029-12-31T23:59:59", "2030-01-01T00:00"),
    ],
)
def test_a_period_begins_by_the_worlds_clock(period, last, first):
    earlier, before, after = (
        period_of(it, period, NEW_YORK) for it in (seconds(last) - 3000, seconds(last), seconds(first))
    )
    assert earlier == before < after
