import errno
import shutil
import threading
from types import SimpleNamespace

import pytest

from gridhold_server.content.loader import load_world
from gridhold_server.model.inputs import Act, Checkpoint, Idle, Join, Leave, RunCommand
from gridhold_server.model.ledger import Character, Contents
from gridhold_server.recording import Recorder, ticks, writer
from gridhold_server.recording.rerun import Rerun
from gridhold_server.recording.shelf import Shelf
from gridhold_server.recording.worlds import TrustedWorlds
from gridhold_shared.errors import GridholdError
from gridhold_shared.recording import MAX_TICKS
from gridhold_shared.recording_reader import Recording
from gridhold_shared.requests import Press
from tests.recording.crowd import Studio
from tests.recording.editing import blocks_of
from tests.worlds import write_world

ADA = Join(Character(1, "Ada"))
SCRIPTS = """
    from gridhold_server import command

    @command
    async def wave(player):
        player.bubble("waves")

    @command
    async def say(player, text):
        await player.tell(text)

    @command
    async def forge(player):
        player.take_gold(10)
        await player.wait(310)
        player.give("potion")
"""


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    folder = write_world(tmp_path_factory.mktemp("room"), {"scripts/commands.py": SCRIPTS})
    return SimpleNamespace(world=load_world(folder), trusted=TrustedWorlds([folder]))


@pytest.fixture
def studio(tmp_path, room):
    studio = Studio(tmp_path / "recordings", room.world, "room")
    yield studio
    studio.close()


def rerun_ticks(path, room):
    rerun = Rerun(Recording(path), room.trusted)
    while rerun.step():
        pass
    return rerun.tick_count


def wait(studio, ticks):
    for _ in range(ticks):
        studio.step()


def test_a_zone_that_nobody_visits_leaves_nothing_even_through_a_reload(studio, room):
    studio.reload(room.world)
    studio.step(Idle(50))
    assert studio.close() == []
    assert list(studio.folder.iterdir()) == []


def test_a_file_begins_with_the_first_visitor(studio, room):
    studio.step(Idle(100_000), ADA)
    wait(studio, 30)
    (path,) = studio.close()
    assert (Recording(path).first_tick, Recording(path).ending) == (100_001, "whole")
    assert rerun_ticks(path, room) == 31


def test_a_calm_zone_begins_a_new_file_after_four_minutes_and_loses_no_tick(studio, room):
    studio.step(ADA)
    wait(studio, 4900)
    assert [rerun_ticks(path, room) for path in studio.close()] == [4800, 101]


def test_a_file_waits_for_a_conversation_to_end(studio):
    studio.step(ADA, RunCommand(1, "say", "Hello"))
    wait(studio, 5000)
    assert studio.step(Act(1, Press(seq=1, panel=1, action="0"))).checkpointed


def test_no_conversation_makes_a_file_longer_than_five_minutes(studio):
    studio.step(ADA, RunCommand(1, "say", "Hello"))
    wait(studio, MAX_TICKS)
    assert [(it.first_tick, it.last_tick) for it in map(Recording, studio.close())] == [(1, 6000), (6001, 6001)]


@pytest.mark.parametrize("begins_at", [2, 4800], ids=["early", "in the tick that would end the file"])
def test_recording_never_ends_a_script(studio, room, begins_at):
    studio.step(Join(Character(1, "Ada", bag=Contents(gold=10))))
    wait(studio, begins_at - 2)
    studio.step(RunCommand(1, "forge", ""))
    wait(studio, 6210)
    player = studio.zone.players[1]
    assert (player.bag.gold, [item.kind for item in player.bag.items.values()]) == (0, ["potion"])
    assert sum(rerun_ticks(path, room) for path in studio.close()) == studio.zone.tick


def test_files_go_on_ending_under_a_dialogue_that_never_does(studio, room):
    studio.step(ADA, RunCommand(1, "say", "Hello"))
    wait(studio, 2 * MAX_TICKS)
    assert studio.zone.scripts.runs
    paths, rerun = studio.close(), None
    assert rerun_ticks(paths[2], room) == 1
    for path, length in zip(paths, (6000, 6000, 1), strict=True):
        rerun = Rerun(Recording(path), room.trusted, rerun)
        assert sum(iter(rerun.step, False)) == length
    paths[0].unlink()  # as the limit on the folder does
    assert Recording(paths[1]).snapshot(7000)[1]
    with pytest.raises(GridholdError, match="began while a script was running"):
        Rerun(Recording(paths[2]), room.trusted)


@pytest.mark.parametrize(("away_ticks", "lengths"), [(100, [4]), (MAX_TICKS, [2, 2])])
def test_a_visitor_who_returns_is_in_the_same_file_unless_its_time_is_up(studio, room, away_ticks, lengths):
    for given in ([ADA], [Leave(1)], [Idle(away_ticks), ADA], []):
        studio.step(*given)
    assert [rerun_ticks(path, room) for path in studio.close()] == lengths


def test_a_hung_tick_is_the_last_of_its_file_and_is_not_rerun(studio, room):
    studio.step(ADA)
    outcome = studio.zone.step([Checkpoint()])
    outcome.hung = True
    studio.recorder.record(studio.zone, [], outcome)
    studio.recorder.begin(studio.zone)
    studio.step()
    first, second = studio.close()
    assert (Recording(first).last_tick, rerun_ticks(first, room), rerun_ticks(second, room)) == (2, 1, 1)


def test_words_after_a_command_are_kept_only_if_its_script_reads_them(studio, room):
    studio.step(ADA, RunCommand(1, "wave", "my secret"), RunCommand(1, "say", "good morning"))
    (path,) = studio.close()
    contents = b"".join(block.data for block in blocks_of(path))
    assert b"good morning" in contents and b"my secret" not in contents
    assert rerun_ticks(path, room) == 1


def test_a_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(GridholdError, match="Give --record another folder"):
        Recorder(tmp_path / "taken", 10**6)


def test_a_full_disk_stops_the_recording_and_not_the_game(studio, room, monkeypatch, caplog):
    claim, claims = Shelf.claim, iter(range(3))

    def fill_up(*arguments):
        if next(claims, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        return claim(*arguments)

    monkeypatch.setattr(Shelf, "claim", fill_up)
    studio.step(ADA)
    wait(studio, 100)
    (path,) = studio.close()
    studio.play(5)
    assert not studio.recorder.is_running and caplog.text.count("No space left on device") == 1
    assert (Recording(path).ending, rerun_ticks(path, room)) == ("cut", 20)


def test_the_last_of_a_disk_is_left_to_the_database(studio, monkeypatch, caplog):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**6))
    studio.step(ADA)
    assert studio.close() == []
    assert "nearly full" in caplog.text


def test_a_stalled_disk_costs_the_rest_of_a_file_and_no_waiting(studio, room, monkeypatch, caplog):
    stalled, disk_usage = threading.Event(), shutil.disk_usage
    monkeypatch.setattr(shutil, "disk_usage", lambda path: stalled.wait(30) and disk_usage(path))
    studio.step(ADA)
    wait(studio, 30)
    with monkeypatch.context() as patch:
        patch.setattr(writer, "MAX_BACKLOG_BYTES", 1)
        wait(studio, 100)
    stalled.set()
    studio.step(Checkpoint())
    studio.step()
    assert [(Recording(path).ending, rerun_ticks(path, room)) for path in studio.close()] == [("cut", 20), ("whole", 1)]
    assert caplog.text.count("too slow") == 1


def test_a_fault_in_the_recorder_does_not_reach_the_game(studio, monkeypatch, caplog):
    monkeypatch.setattr(ticks, "pack_events", None)
    studio.step(ADA)
    studio.step()
    assert caplog.text.count("Recording has stopped") == 1
