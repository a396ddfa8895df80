import ast
import shutil
from pathlib import Path

import msgpack
import pytest
from typer.testing import CliRunner

import gridhold_server
from gridhold_cli.main import app
from gridhold_server.content.loader import load_world
from gridhold_server.model.inputs import Act, Join, RunCommand
from gridhold_server.model.ledger import Character, Contents
from gridhold_server.recording import engine
from gridhold_server.recording.rerun import Rerun
from gridhold_server.recording.thoughts import Thoughts
from gridhold_server.recording.worlds import TrustedWorlds
from gridhold_shared import recording as form
from gridhold_shared.recording_reader import Recording
from gridhold_shared.requests import Press
from tests.recording.crowd import OwnRulesCrowd, Studio
from tests.recording.editing import blocks_of, with_header, with_tick, write_blocks
from tests.sim import everything
from tests.worlds import ROOM, write_world

pytestmark = pytest.mark.usefixtures("starter_loaded_once")

# Its brain reads a file, which no recording can know about.
FICKLE = """
    from pathlib import Path
    from gridhold_server import brain

    Path({mark!r}).touch()

    @brain
    async def fickle(me):
        await me.wait(1)
        if Path({mood!r}).exists():
            {deed}
        await me.wait(100)
"""


def verify(*arguments):
    result = CliRunner().invoke(app, ["replay", "--verify", *map(str, arguments)], catch_exceptions=False)
    return result.exit_code, result.output


def record_fickle(folder, deed="pass"):
    code = FICKLE.format(mark=str(folder / "ran"), mood=str(folder / "mood"), deed=deed)
    files = {
        "brains/fickle.py": code,
        "monsters/imp.toml": 'brain = "fickle"',
        "maps/room.txt": ROOM.replace("@.", "@i"),
    }
    world = write_world(folder / "world", files | {"world.toml": 'id = "test"\nzones.room.marks.i = "imp"'})
    studio = Studio(folder / "recordings", load_world(world), "room")
    for tick in range(120):
        studio.step(*[Join(Character(1, "Ada"))] * (tick == 0))
    (folder / "ran").unlink()
    return world, studio.close()[0]


def test_a_fight_in_the_starter_world_verifies_with_no_world_named(fight):
    code, output = verify(fight)
    assert code == 0 and f"{len(list(Recording(fight).ticks()))} ticks and 2 state hashes agree" in output


def test_a_form_and_a_bank_verify(tmp_path):
    script = """
        from gridhold_server import NumberField, Panel, TextField, command

        @command
        async def bank(player):
            answer = await player.show(Panel(TextField("Name"), NumberField("Gold")))
            player["name"] = answer["Name"]
            player.give_gold(answer["Gold"])
            player.give("honey_cake", 9)
            await player.bank()
    """
    folder = write_world(tmp_path / "world", {"scripts/bank.py": script})
    studio = Studio(tmp_path / "recordings", load_world(folder), "room")
    studio.step(Join(Character(1, "Ada", bank=Contents(gold=3))), RunCommand(1, "bank", ""))
    presses = {"OK": {"0": "홍길동", "1": 40}, "deposit honey_cake": {"amount": 4}, "deposit": {"amount": ""}}
    for seq, (action, values) in enumerate(presses.items(), 1):
        studio.step(Act(1, Press(seq=seq, panel=studio.zone.panel_count, action=action, values=values)))
    studio.reload(studio.zone.world)
    studio.step()
    ada = studio.zone.players[1]
    assert (ada.bag.variables["name"], ada.bank.gold, ada.bank.counts()) == ("홍길동", 43, {"honey_cake": 4})
    assert {verify(file, "--world", folder)[0] for file in studio.close()} == {0}


def test_a_world_with_rules_of_its_own_verifies_from_the_middle_of_a_fight(tmp_path):
    folder = everything.world_in(tmp_path / "world")
    studio = Studio(tmp_path / "recordings", load_world(folder), "room")
    studio.crowd = OwnRulesCrowd(1, size=6)
    for _ in range(4):
        studio.play(150).reload(studio.zone.world)
    files = studio.play(150).close()
    assert files
    for file in files:
        code, output = verify(file, "--world", folder)
        assert code == 0 and "agree" in output, output


def test_a_file_cut_short_verifies_up_to_the_cut_but_a_damaged_one_fails(fight, tmp_path):
    data, file = fight.read_bytes(), tmp_path / "sent.ghrec"
    file.write_bytes(data[:-3000])
    code, output = verify(file)
    assert code == 0 and "cut short" in output
    file.write_bytes(data[:-3000] + b"oops" + data[-2996:])
    code, output = verify(file)
    assert code == 1 and "damaged" in output


@pytest.mark.parametrize(
    ("deed", "words"),
    [
        (
            "me.say('Boo')",
            "tick 21 (0:01.00): the recording has no more events, and the re-run has SAY 'Boo' for imp #1",
        ),
        ("me.chance(0.5)", "tick 21 (0:01.00): the events agree, but not the random numbers"),
        ("me.memory['grudge'] = 1", "tick 100 (0:04.95): the events agree, but not the zone's state"),
    ],
)
def test_the_first_tick_that_differs_is_named(tmp_path, deed, words):
    world, path = record_fickle(tmp_path, deed)
    assert verify(path, "--world", world)[0] == 0
    (tmp_path / "mood").touch()
    code, output = verify(path, "--world", world)
    assert code == 1 and words in output


def test_the_copy_of_the_world_is_run_only_when_it_is_named(tmp_path):
    _, path = record_fickle(tmp_path)
    code, output = verify(path)
    assert code == 1 and "If you trust" in output and not (tmp_path / "ran").exists()
    assert verify(path, "--world", output.split("--world ")[1].strip())[0] == 0


def test_a_world_that_has_changed_is_explained(tmp_path):
    world, path = record_fickle(tmp_path)
    shutil.rmtree(path.parent / "worlds")
    write_world(world)
    code, output = verify(path, "--world", world)
    assert code == 1 and "of the world 'test', but" in output and "Name that version" in output


def test_a_folder_verifies_across_a_reload_of_a_bare_map(tmp_path):
    bare = tmp_path / "arena.txt"
    bare.write_text("#####\n#@..#\n#...#\n#####")
    studio = Studio(tmp_path / "recordings", load_world(bare), "arena").play(30)
    bare.write_text("######\n#@.#.#\n#....#\n######")
    studio.reload(load_world(bare))
    studio.play(30).close()
    assert "1 of 2 recordings verified" in verify(studio.folder, "--world", bare)[1]
    assert verify(studio.folder, "--world", studio.folder / "worlds")[0] == 0


def test_other_simulation_code_is_explained_though_its_version_is_the_same(fight, tmp_path):
    file = with_header(fight, tmp_path / "sent.ghrec", lambda header: header["engine"].update(code_hash="0" * 64))
    code, output = verify(file)
    assert code == 1 and "(code 000000000000), and this is Gridhold" in output


def test_the_engines_hash_covers_the_shared_code_that_the_simulation_imports():
    server = Path(gridhold_server.__file__).parent
    trees = (ast.parse(path.read_bytes()) for path in (*server.glob("sim/*.py"), *server.glob("brains/*.py")))
    modules = {node.module for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    shared = {module.removeprefix("gridhold_shared.") for module in modules if module.startswith("gridhold_shared.")}
    assert shared - {"errors", "messages"} <= set(engine.SHARED_SOURCE)  # those two only word what is sent


@pytest.mark.parametrize("inputs", [7, [["Summon", 1]], [["os.system", "x"]], [[1, 1, "step", 99]], [[]]])
def test_impossible_inputs_are_refused(fight, tmp_path, inputs):
    code, output = verify(with_tick(fight, tmp_path / "sent.ghrec", 30, inputs=msgpack.packb(inputs)))
    assert code == 1 and "damaged at tick 30" in output


def test_an_impossible_checkpoint_is_refused(fight, tmp_path):
    blocks = [block._replace(data=b"\x80") if block.kind == form.CHECKPOINT else block for block in blocks_of(fight)]
    code, output = verify(write_blocks(fight, tmp_path / "sent.ghrec", blocks))
    assert code == 1 and "cannot be restored" in output


def test_thoughts_at_a_tick_are_the_same_however_it_was_reached(fight):
    def at(tick, selected=None):
        return next(filter(None, (thoughts.at(tick, (40, 30), selected, paused=True) for _ in range(1000))))

    thoughts = Thoughts(Rerun(Recording(fight), TrustedWorlds([])))
    monster = at(200).monsters[0].id
    early, late = at(60, monster), at(200, monster)
    assert at(199, monster) and thoughts.tick == 200  # a step back needs no new start
    thoughts.at(200, (0, 0), None, paused=True)
    assert at(60, monster) == early != late and late.selected.id == monster


def test_the_copy_of_the_starter_world_is_that_world(fight):
    (copy,) = (fight.parent / "worlds").iterdir()
    assert load_world(copy).content_hash == Recording(fight).header.content_hash
