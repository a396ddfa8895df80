import json
import os
from pathlib import Path

import pytest

from bench import compare
from gridhold_cli.bench.measuring import bottleneck, server_figures
from gridhold_cli.bench.server_process import Reading, server_process
from gridhold_cli.bench.workloads import WORLDS, prepare
from gridhold_server.content.loader import load_world
from gridhold_server.content.problems import Problems
from gridhold_server.store import open_store
from gridhold_shared.errors import GridholdError
from tests.processes import gridhold
from tests.worlds import ROOM, write_world

TWO_ZONES = {"world.toml": 'id = "two"\nstart = "room"', "maps/cellar.txt": ROOM}


async def test_bench_measures_real_play_and_leaves_nothing_behind():
    options = "--players", 60, "--monsters", 300, "--seconds", 1.5, "--warm-up", 0, "--json"
    done = await gridhold("bench", "plaza", *options, env={"GRIDHOLD_INVITE": "not for the benchmark"})
    figures = json.loads(done.stdout)
    assert (done.returncode, figures["players"], figures["monsters"], figures["dropped"]) == (0, 60, 300, 0)
    work = "player_steps_s", "monster_steps_s", "monster_attacks_s", "kills_s", "bytes_per_client_s", "input_p99_ms"
    assert all(figures[key] > 0 for key in (*work, "cpu_cores", "ticks_per_s", "cpu_ms_per_tick", "rss_mb"))
    assert not Path(os.environ["GRIDHOLD_DATA"]).exists()


async def test_every_ingredient_of_live_happens():
    options = "--players", 12, "--monsters", 10_000, "--seconds", 2, "--warm-up", 0, "--json"
    figures = json.loads((await gridhold("bench", "live", *options)).stdout)
    assert (figures["dropped"], figures["bots_in_parties"], figures["bots_with_pets"]) == (0, 12, 2)
    assert all(figures[key] > 0 for key in ("commits_s", "saved_xp", "saved_gold", "saved_script_runs"))
    assert figures["bots_shown_effects"] > 0


def test_live_has_the_map_of_field():
    assert (WORLDS / "live/maps/live.map").read_bytes() == (WORLDS / "field/maps/field.map").read_bytes()


async def test_bench_reports_on_a_world_of_your_own(tmp_path):
    done = await gridhold("bench", write_world(tmp_path, TWO_ZONES), "--players", 4, "--seconds", 1, "--warm-up", 0)
    assert done.returncode == 0 and "4 players, 0 monsters" in done.stdout


def test_bots_are_spread_over_the_zones(tmp_path):
    workload = prepare(str(write_world(tmp_path / "world", TWO_ZONES)), 5, None, tmp_path)
    with open_store(workload.db, world_id="two", serving=False) as store:
        characters = [store.ledger.load(store.accounts.resume(hello.token)[0].id) for hello in workload.hellos]
    assert sorted(it.whereabouts.zone for it in characters) == ["cellar"] * 3 + ["room"] * 2


@pytest.mark.parametrize("name", ["field", "plaza", "live"])
def test_a_workload_is_an_ordinary_world_with_no_warnings(name):
    problems = Problems()
    assert list(load_world(WORLDS / name, problems).zones) == [name] and not problems.warnings


def test_mistakes_are_explained(tmp_path):
    with pytest.raises(GridholdError, match="is not field, plaza, live, a world folder or a map"):
        prepare("feild", None, None, tmp_path)
    with pytest.raises(GridholdError, match="--monsters is for field, plaza and live"):
        prepare(str(write_world(tmp_path)), None, 5, tmp_path)


def test_a_server_that_does_not_start_says_why(tmp_path):
    with pytest.raises(GridholdError, match="not a world folder"), server_process(tmp_path, "sqlite://", tmp_path):
        pass


def test_figures_cover_only_the_time_between_two_readings():
    def reading(seconds, cpu_seconds, fast_ticks, ticks):
        totals = {"gridhold_uptime_seconds": seconds, "process_cpu_seconds_total": cpu_seconds}
        return Reading(
            {name: {"": value} for name, value in (totals | {"gridhold_tick_seconds_count": ticks}).items()},
            gridhold_tick_seconds_bucket={"0.01": fast_ticks, "0.02": ticks, "+Inf": ticks},
            gridhold_phase_seconds_total={},
        )

    figures = server_figures(reading(5, 4, 0, 100), reading(15, 6, 199, 300))
    assert [figures[key] for key in ("ticks_per_s", "cpu_cores", "cpu_ms_per_tick", "tick_p99_ms")] == [20, 0.2, 10, 10]


def test_a_comparison_leaves_out_runs_that_sent_less_often():
    case, usual = compare.CASES["live"], dict.fromkeys(compare.TITLES, 10)
    held = usual | {"cpu_ms_per_tick": 1, "held_ticks": 1}
    count, cpu, *_ = compare.rows("live", {case.ours: [held, usual, held], case.theirs: [usual] * 3})
    assert (count[2], count[-1], cpu[2]) == (1, False, 10)


def test_busy_or_late_bots_are_called_the_bottleneck():
    cases = [(0.3, 5), (0.95, 5), (0.3, 80)]
    assert [len(bottleneck({"bots_cpu_cores": cores, "bots_late_ms": ms})) for cores, ms in cases] == [0, 1, 1]
