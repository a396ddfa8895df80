import pytest

from gridhold_server.content.loader import load_world
from gridhold_server.content.problems import ContentError
from tests.lasting import MANIFEST, as_command, lasting_world
from tests.worlds import warnings_in


def warnings_of(folder, scripts, **files):
    return warnings_in(lasting_world(folder, scripts, **files))


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (as_command('player.here.open("gat")'), "no door or chest 'gat'. Did you mean 'gate'?"),
        (as_command('player.here.spawn("statue", at="alter")'), "no place 'alter'"),
        (as_command('player.here.monsters("statu")'), "no monster 'statu'"),
        (as_command('player.here.opn("gate")'), "player.here has no 'opn'. Did you mean 'open'?"),
        (as_command('if player.world.claim("x"):\n    pass'), "'await' is missing before player.world.claim(...)"),
        (as_command('await player.world.add("x")'), "player.world.add(...) does not wait"),
        ("@every(hours=1)\nasync def it(here):\n    here.give_xp(5)", "here has no 'give_xp'"),
        (as_command('here, n = player.here, 1\nhere.close("gat")'), "no door or chest 'gat'"),
        (as_command('world = player.world\nworld.top("x")'), "'await' is missing before world.top(...)"),
        (as_command('for other in player.here.players:\n    other.give("potoin")'), "no item 'potoin'"),
        ("import time\n" + as_command("time.time()"), "Use player.now"),
        ("from datetime import datetime\n" + as_command("datetime.now()"), "Use player.now"),
    ],
)
def test_a_slip_is_found_before_its_line_runs(tmp_path, script, words):
    (warning,) = warnings_of(tmp_path, script)
    assert words in warning


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("@every\nasync def it(here): ...", "say how often"),
        ("@every(10)\nasync def it(here): ...", "say how often"),
        ('@every(day="8pm")\nasync def it(here): ...', "a time of day is from"),
        ('@every(hours=1, zone="yrd")\nasync def it(here): ...', "no zone 'yrd'"),
        ("@every(hours=1)\nasync def it(): ...", r"must be \(here\)"),
        ('@on_monster_death("statu")\nasync def it(here): ...', "no monster 'statu'"),
    ],
)
def test_a_script_that_could_not_run_is_an_error(tmp_path, script, words):
    with pytest.raises(ContentError, match=words):
        warnings_of(tmp_path, script)


def test_a_name_that_stands_for_several_things_is_not_guessed_at(tmp_path):
    assert warnings_of(tmp_path, as_command("it = player.here\nit = text\nit.upper()")) == []


def test_a_region_that_a_script_names_as_a_place_has_a_use(tmp_path):
    files = {"world.toml": MANIFEST.replace('class = "start"', 'class = "region"')}
    assert warnings_of(tmp_path, as_command('player.here.spawn("statue", at="altar")'), **files) == []
    assert "has no script" in warnings_of(tmp_path, "", **files)[0]


def test_a_time_zone_is_read_in_any_case_and_a_city_is_completed(tmp_path):
    def zone_of(name):
        return load_world(lasting_world(tmp_path, "", **{"world.toml": MANIFEST.replace("Asia/Seoul", name)})).timezone

    assert zone_of("america/new york").key == "America/New_York"
    with pytest.raises(ContentError, match="Did you mean 'Asia/Seoul'"):
        zone_of("Seoul")
