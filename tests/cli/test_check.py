import json

import pygame
from typer.testing import CliRunner

from gridhold_cli.main import app
from tests.worlds import write_world


def check(*arguments):
    return CliRunner().invoke(app, ["check", *map(str, arguments)])


def test_a_sound_world_gives_one_json_line_even_if_its_code_prints(tmp_path):
    result = check(write_world(tmp_path, {"scripts/a.py": "print('loaded')"}), "--json")
    maps = [{"name": "room", "width": 12, "height": 6, "blocked": 32}]
    report = json.loads(result.stdout)
    assert report.pop("sprites")["player"]["frame"] == [32, 32]
    assert (result.exit_code, report) == (0, {"errors": [], "warnings": [], "maps": maps})


def test_errors_are_listed_and_counted_and_fail_the_command(tmp_path):
    result = check(write_world(tmp_path, {"items/gem.toml": 'prise = 1\n"\\u001b[31m" = 1'}))
    assert result.exit_code == 1 and "\x1b" not in result.stdout
    assert "error: items/gem.toml: prise: There is no such key. Did you mean 'price'?" in result.stdout
    assert result.stdout.endswith("2 errors, 0 warnings.\n")


def test_a_folder_that_is_no_world_is_told_how_to_make_one(tmp_path):
    assert "gridhold new" in check(tmp_path).stdout


def test_the_picture_has_the_shape_of_the_map(tmp_path):
    assert check(write_world(tmp_path), "--png", tmp_path / "room.png").exit_code == 0
    width, height = pygame.image.load(tmp_path / "room.png").get_size()
    assert width == 2 * height


def test_other_projects_maps_have_the_expected_size_and_walls(shared_dir):
    folder = shared_dir / "data/tiled"
    for expected in json.loads((folder / "expected.json").read_bytes())["maps"]:
        result = check(folder / expected["path"], "--json")
        found = json.loads(result.stdout)
        if expected["expect"] != "load":
            assert result.exit_code == 1 and expected["orientation"] in found["errors"][0]
            continue
        assert found["errors"] == [], expected["path"]
        [size] = found["maps"]
        assert (size["width"], size["height"]) == (expected["width"], expected["height"]), expected["path"]
        assert expected["collision"]["blocked_cells"] in (None, size["blocked"]), expected["path"]
