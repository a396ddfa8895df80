"""The examples of the page on panels make one world, whose tests pass."""

import runpy

import pytest

from gridhold_server.content.loader import load_world
from gridhold_server.content.problems import Problems
from tests.manual import examples, files_of
from tests.worlds import write_world

NPCS = ("smith", "board", "innkeeper", "banker")


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    placed = (f'[[zones.room.objects]]\nclass = "npc"\nname = "{it}"\nat = [{x}, 3]' for x, it in enumerate(NPCS, 2))
    manifest = "\n".join(['id = "test"', *placed])
    return write_world(tmp_path_factory.mktemp("town"), files_of("panels") | {"world.toml": manifest})


def test_every_example_is_a_file_and_they_load_without_a_warning(world):
    problems = Problems()
    load_world(world, problems)
    assert len(files_of("panels")) == len(examples("panels")) and problems.warnings == []


def test_the_pages_own_tests_pass(world):
    tests = [it for name, it in runpy.run_path(world / "tests/test_town.py").items() if name.startswith("test_")]
    assert len(tests) == 3
    for test in tests:
        test()
