import pytest

from gridhold_server.model.inputs import Checkpoint
from gridhold_server.recording.shelf import Shelf, world_copy
from gridhold_shared.recording_reader import Recording
from tests.recording.crowd import Studio, starter

OLD, NEW = "a" * 64, "b" * 64


def put(shelf, content_hash, size_bytes, zone="field"):
    path, file = shelf.create(zone, content_hash, unix_time=1_800_000_000)
    with file:
        assert shelf.copy_world(content_hash, {"maps/room.txt": bytes(100)}, [path])
        assert shelf.claim(size_bytes, [path])
        file.write(bytes(size_bytes))
    return path


def test_the_oldest_recordings_go_first_and_a_world_goes_with_its_last(tmp_path):
    shelf = Shelf(tmp_path, 1000)
    paths = [put(shelf, world, 300) for world in (OLD, OLD, NEW)]
    assert [path.exists() for path in paths] == [False, True, True] and world_copy(tmp_path, OLD).exists()
    put(shelf, NEW, 300)
    assert not paths[1].exists() and not world_copy(tmp_path, OLD).exists()
    assert (world_copy(tmp_path, NEW) / "maps/room.txt").read_bytes() == bytes(100)


def test_the_files_of_an_earlier_run_count(tmp_path):
    earlier = put(Shelf(tmp_path, 1000), OLD, 800)
    put(Shelf(tmp_path, 1000), OLD, 800, zone="town")
    assert not earlier.exists()


def test_nothing_of_the_users_is_deleted_or_counted(tmp_path):
    shelf = Shelf(tmp_path, 1000)
    recording = put(shelf, OLD, 800)
    kept = [recording.rename(tmp_path / f"bug-{recording.name}"), tmp_path / "notes.txt"]
    kept += [tmp_path / "worlds/mine/world.toml", tmp_path / "worlds/cccccccccccc/world.toml"]
    for path in kept[1:]:
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(bytes(5000))
    put(shelf, NEW, 800)
    put(shelf, NEW, 800)
    assert all(path.exists() for path in kept)


def test_a_file_in_use_is_not_deleted_to_make_room(tmp_path):
    shelf = Shelf(tmp_path, 1000)
    in_use = put(shelf, OLD, 800)
    assert not shelf.claim(200, [in_use]) and in_use.exists()


@pytest.mark.parametrize("zone", ["../up", "마을", "a:b*c"])
def test_any_zone_name_makes_a_file_in_the_folder_that_is_known_again(tmp_path, zone):
    shelf = Shelf(tmp_path, 1000)
    first = put(shelf, OLD, 800, zone)
    assert first.parent == tmp_path and first.exists()
    put(shelf, OLD, 800, zone)
    assert not first.exists()


def test_a_recorder_stays_under_its_cap_and_keeps_the_newest(tmp_path, tmp_path_factory):
    [sample] = Studio(tmp_path_factory.mktemp("sample"), zone="town").play(30).close()
    limit_bytes = sum(map(len, starter().files.values())) + int(3.5 * sample.stat().st_size)
    studio = Studio(tmp_path, zone="town", limit_bytes=limit_bytes)
    for _ in range(6):
        studio.play(30).step(Checkpoint())
    paths = studio.close()
    assert sum(path.stat().st_size for path in tmp_path.rglob("*") if path.is_file()) <= limit_bytes
    assert 1 < len(paths) < 6 and Recording(paths[-1]).last_tick == studio.zone.tick


def test_a_cap_too_small_for_one_file_says_so_and_leaves_none(tmp_path, caplog):
    assert Studio(tmp_path, zone="town", limit_bytes=1000).play(30).close() == []
    assert "Raise --record-limit" in caplog.text
