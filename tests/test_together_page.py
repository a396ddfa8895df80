import re
import runpy

import pytest

from gridhold_cli.new import new
from gridhold_server.content.loader import load_world
from gridhold_server.content.problems import ContentError, Problems
from tests.manual import files_of, page
from tests.worlds import write_world


def test_the_pages_party_example_loads_without_a_warning_and_passes_its_test(tmp_path):
    names = "world.toml", "scripts/rally.py", "tests/test_rally.py"
    world, problems = write_world(tmp_path, {name: files_of("together")[name] for name in names}), Problems()
    assert load_world(world, problems).party.size == 4 and problems.warnings == []
    runpy.run_path(world / names[2])["test_a_rally_heals_only_the_party"]()


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("[features]\nguilds = false", "Did you mean 'guild'"),
        ("[party]\nsize = 1", "party.size"),
        ("party = false", r"under \[features\]"),
        ("trade = false", r"under \[features\]"),
        ("[party]\nenabled = false", r"under \[features\]"),
    ],
)
def test_a_wrong_switch_is_reported(tmp_path, lines, said):
    with pytest.raises(ContentError, match=said):
        load_world(write_world(tmp_path, {"world.toml": f'id = "t"\n{lines}'}))


def test_the_pages_dungeon_works_in_a_new_world(tmp_path):
    section = page("together").partition("## Copies of a zone")[2]
    crypt, zones, test, *_ = re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)
    world, problems = tmp_path / "mygame", Problems()
    new(world)
    settings = (world / "world.toml").read_text(encoding="utf-8")
    write_world(
        world,
        {"world.toml": settings + zones, "maps/room.txt": None, "maps/crypt.txt": crypt, "tests/test_crypt.py": test},
    )
    assert "crypt" in load_world(world, problems).zones and problems.warnings == []
    runpy.run_path(world / "tests/test_crypt.py")["test_each_party_has_a_crypt"]()
