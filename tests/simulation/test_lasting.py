"""The checkers of what a world remembers, each shown to fail by a fault planted in the engine."""

from dataclasses import replace

import pytest

from gridhold_server.content.loader import load_world
from gridhold_server.host.zones.surroundings import Surroundings
from gridhold_server.model.ledger import WORLD, VariableAdded
from gridhold_server.sim.api import variables
from gridhold_server.sim.rules import fixtures, schedules, spawning
from gridhold_server.store import batch
from gridhold_server.store.lasting import Lasting
from tests.lasting import FILES, MANIFEST
from tests.simulation.planting import after, favour, first_violation, play_cleanly
from tests.worlds import write_world


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    manifest = MANIFEST + '[[zones.yard.objects]]\nmonster = "critter"\nat = [4, 2]'
    return load_world(write_world(tmp_path_factory.mktemp("lasting"), FILES | {"world.toml": manifest}))


def test_the_simulations_scripts_use_it_all_in_a_world_whose_own_use_none(world, monkeypatch):
    used = set()
    deeds = [(Lasting, "top"), (Lasting, "claim"), (spawning, "station"), (fixtures, "open_for"), (fixtures, "_remove")]
    for owner, name in deeds:
        after(monkeypatch, owner, name, lambda *_, name=name: used.add(name))
    play_cleanly(world, until=lambda: len(used) == len(deeds))
    assert used == {name for _, name in deeds}


def additions_overwrite(patch):
    real = batch.value_after
    patch.setattr(batch, "value_after", lambda it, held: real(it, None if isinstance(it, VariableAdded) else held))


def uncertain_commits_count_twice(patch):
    def reread_in_an_outage(self):
        paused, self.saver.paused = self.saver.paused, False
        if paused:
            self.take(self._queue.store.ledger.contents(WORLD))
        self.saver.paused = paused

    after(patch, Surroundings, "tick", reread_in_an_outage)


def everyone_wins(patch):
    favour(patch, "leave_a_mark")
    real = Lasting.claim
    patch.setattr(Lasting, "claim", lambda *args: real(*args) or True)


def rankings_come_before_the_commit(patch):
    favour(patch, "leave_a_mark")
    real = Surroundings.follow_up

    def follow_up(self, hosted, outcome):
        for number, question in outcome.questions:
            self._ask(hosted, number, question)
        real(self, hosted, replace(outcome, questions=[]))

    patch.setattr(Surroundings, "follow_up", follow_up)


def schedules_follow_the_clock_back(patch):
    def due(zone, script, earliest=0):
        return script.schedule.after(min(zone.checked_until, zone.unix_time), zone.world.timezone)

    patch.setattr(schedules, "_due", due)
    after(patch, schedules, "set_clock", lambda zone, _: setattr(zone, "checked_until", zone.unix_time))


def empty_zones_sleep_on(patch):
    patch.setattr(Surroundings, "wakes", lambda *_: False)


def every_second_is_a_new_hour(patch):
    patch.setattr(variables, "period_of", lambda seconds, **_: seconds)


def the_hidden_stay(patch):
    favour(patch, "leave_a_mark")
    patch.setattr(fixtures, "_remove", lambda *_: None)


def held_doors_swing_shut(patch):
    favour(patch, "leave_a_mark")
    patch.setattr(fixtures, "is_held_open", lambda *_: False)


@pytest.mark.parametrize(
    ("plant", "checker"),
    [
        (additions_overwrite, "counts"),
        (uncertain_commits_count_twice, "counts"),
        (everyone_wins, "claims"),
        (rankings_come_before_the_commit, "rankings"),
        (schedules_follow_the_clock_back, "clock"),
        (empty_zones_sleep_on, "clock"),
        (every_second_is_a_new_hour, "clock"),
        (the_hidden_stay, "fixtures"),
        (held_doors_swing_shut, "fixtures"),
    ],
)
def test_a_planted_fault_is_found(world, monkeypatch, plant, checker):
    plant(monkeypatch)
    assert first_violation(world).checker == checker
