"""`gridhold check --saves` and `gridhold admin show`."""

import json
from pathlib import Path

import pytest

from gridhold_server.model.ledger import (
    GoldMoved,
    Holder,
    Item,
    ItemMoved,
    Located,
    VariableSet,
    Whereabouts,
    XpGained,
    bag_of,
)
from tests.release.evidence import copy_postgres_game, copy_sqlite_game, copy_world, last_shown
from tests.renames.kit import write
from tests.store.marks import on_sqlite


@pytest.fixture
def world(tmp_path):
    def world(age, was=(), **options):
        folder = write(tmp_path / "world", age, was, **options)
        manifest = folder / "world.toml"
        manifest.write_text(manifest.read_text().replace('"test"', '"w"'))
        return folder

    return world


@pytest.fixture
def saved(commit, ann):
    values = {"class:": "mage1", "skill:zap1": 5, "pet:dog1": 2, "goal:errand1": "Go", "Score1": "\x1b[2J[red]\u202e"}
    commit(
        ItemMoved(Item(1, "hat1", "head"), None, bag_of(ann)),
        ItemMoved(Item(2, "coin1", count=7), None, Holder("bank", ann)),
        GoldMoved(12, None, bag_of(ann)),
        XpGained(ann, 150),
        Located(ann, Whereabouts("room1", 3, 2, 50, 10)),
        *(VariableSet(bag_of(ann), name, value) for name, value in values.items()),
    )


def saves(run, folder, **options):
    result = run("check", folder, "--saves", "--json", **options)
    assert result.exit_code == 0, result.output
    return {it["name"]: it for it in json.loads(result.stdout)["saves"]}


def test_each_line_to_add_works_when_pasted(run, world, saved):
    assert saves(run, world(1)) == saves(run, world(2, [1])) == {}
    folder = world(2)
    found = saves(run, folder)
    assert {name: it["count"] for name, it in found.items()} == {
        "hat1": 1, "coin1": 7, "zap1": 1, "mage1": 1, "dog1": 2, "room1": 1, "Score1": 1, "errand1": 1,
    }  # fmt: skip
    printed, manifest = run("check", folder, "--saves").stdout, folder / "world.toml"
    for name, it in found.items():
        assert f": {it['line']}\n" in printed
        if it["sort"] in ("variable", "goal"):
            manifest.write_text(f"{manifest.read_text()}\n{it['line']}")
        else:
            (file,) = [manifest] if it["sort"] == "zone" else folder.glob(f"*/{name[:-1]}2.toml")
            file.write_text(file.read_text().replace("was = []", it["line"]))
    assert saves(run, folder) == {}


@on_sqlite
def test_the_line_keeps_the_former_names_that_are_there(run, world, saved):
    assert saves(run, world(3, [2]))["hat1"]["line"] == 'was = ["hat2", "hat1"]'


@on_sqlite
def test_a_variable_whose_name_a_script_puts_together_is_not_reported(run, world, commit, ann):
    names = "slew_rat", "rat", "day3", "seen-ann", "gone"
    commit(*(VariableSet(bag_of(ann), name, 1) for name in names))
    script = 'def names(it):\n    return f"slew_{it}", "day" + str(it), "seen-{}".format(it), f"{it} {it}"'
    assert [*saves(run, world(1, files={"scripts/names.py": script}))] == ["gone"]


@on_sqlite
def test_no_saved_game_is_an_error(run, world):
    result = run("check", world(1), "--saves", "--json")
    assert result.exit_code == 1
    assert "There is no saved game" in json.loads(result.stdout)["errors"][0]


def test_show_has_the_whole_character(run, world, saved):
    shown = json.loads(run("admin", "show", "ANN", world(1), "--json").stdout)
    assert (shown["name"], shown["class"], shown["xp"], shown["gold"]) == ("Ann", "mage1", 150, 12)
    assert shown["level"] > 1
    assert shown["position"] == {"zone": "room1", "x": 3, "y": 2}
    assert shown["bag"] == [{"kind": "hat1", "count": 1, "worn": True, "uid": 1}]
    assert shown["holders"]["bank"]["items"][0]["count"] == 7
    assert (shown["skills"][-1], shown["pets"], shown["goals"]) == ("zap1", {"dog1": 2}, {"errand1": "Go"})
    assert shown["variables"] == {"Score1": "\x1b[2J[red]\u202e"}
    text = run("admin", "show", "ann", world(1)).stdout
    assert all(it in text for it in ("room1 (3, 2)", "1 hat1 (worn)", "7 coin1", "[red]"))
    assert all(line.isprintable() for line in text.split("\n"))


@on_sqlite
def test_show_needs_no_world_and_no_first_login(run, ann):
    result = run("admin", "show", "ann", "--json")
    assert (json.loads(result.stdout)["level"], json.loads(result.stdout)["position"]) == (None, None)
    assert "Name the world's folder" in result.stderr
    assert "no account named 'nobody'" in str(run("admin", "show", "nobody", catch=True).exception)


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
@on_sqlite
def test_both_read_the_first_format_and_leave_it_as_it_is(run, tmp_path, request, kind):
    db = copy_sqlite_game(tmp_path) if kind == "sqlite" else copy_postgres_game(request.getfixturevalue("postgres"))
    folder, file = copy_world("saved-game", tmp_path), Path(tmp_path / "game.db")
    before = file.exists() and file.read_bytes()
    assert saves(run, folder, db=db) == {}
    for name, player in last_shown(kind)["players"].items():
        shown = json.loads(run("admin", "show", name, folder, "--json", db=db).stdout)
        assert [shown[key] for key in ("gold", "level", "skills")] == [player[it] for it in ("gold", "level", "skills")]
        assert [[it["uid"], it["kind"], it["worn"]] for it in shown["bag"]] == player["bag"]
    (folder / "scripts/story.py").unlink()
    assert {it["sort"] for it in saves(run, folder, db=db).values()} >= {"variable", "goal"}
    assert (file.exists() and file.read_bytes()) == before
