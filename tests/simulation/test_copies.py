"""The checker of copies finds each fault that is planted in them."""

import pytest

from gridhold_cli.simulation import edits
from gridhold_cli.simulation.run import Run
from gridhold_server.content.loader import load_world
from gridhold_server.host.zones import copies
from gridhold_server.sim.zone import Zone
from tests.host.rig import FILES
from tests.host.zones.test_copies import cellar
from tests.worlds import write_world


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    files = FILES | {"world.toml": cellar("party")["world.toml"]}
    return load_world(write_world(tmp_path_factory.mktemp("copies"), files))


def calm_run(world, seed):
    """A crash would close every copy before it could be seen to leak."""
    run = Run(world, seed, 3)
    run._faults.clear()
    return run.play(25)


def never_closed(patch):
    patch.setattr(copies, "_within_reach", lambda theirs: theirs)


def closed_at_once(patch):
    patch.setattr(copies, "to_ticks", lambda _: 1)


def dropped_things_left_lying(patch):
    patch.setattr(Zone, "needs_sweeping", False)


def test_play_in_copies_is_clean(world):
    result = Run(world, 1, 3).play(30)
    assert result.violation == "" and result.happened["copies"] > 0


@pytest.mark.parametrize(
    ("fault", "words"),
    [(never_closed, "has leaked"), (closed_at_once, "empty for only"), (dropped_things_left_lying, "the ground of")],
)
def test_a_planted_fault_is_found(world, monkeypatch, fault, words):
    fault(monkeypatch)
    monkeypatch.setattr(edits, "BRIEF_SECONDS", 2)
    assert words in next(filter(None, (calm_run(world, seed).violation for seed in range(12))), "")
