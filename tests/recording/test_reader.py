import math
from pathlib import Path

import msgpack
import pytest

from gridhold_client.window.replay.reel import Reel
from gridhold_shared import events as op
from gridhold_shared import recording as form
from gridhold_shared.errors import GridholdError
from gridhold_shared.recording import Block
from gridhold_shared.recording_reader import Damaged, Recording, find_recordings
from tests.recording.editing import blocks_of, with_header, with_tick, write_blocks

GOLDEN = Path(__file__).with_name("format-1.ghrec")  # once released, it must be read for good
GOLDEN_2 = GOLDEN.with_name("format-2.ghrec")  # the same; until then, golden.py writes it again


def read_all(path):
    recording = Recording(path)
    return recording.snapshot(0), [recording.events(tick) for tick in recording.ticks()]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "sent.ghrec"


def test_a_file_of_the_first_format_still_plays():
    recording = Recording(GOLDEN)
    assert GOLDEN.read_bytes()[:10] == b"\x89GHREC\r\n\x01H"
    assert (recording.first_tick, recording.last_tick, recording.ending) == (1, 220, "whole")
    assert (recording.header.world_id, recording.header.scene.zone) == ("golden", "room")
    assert recording.read_asset(recording.header.scene.sprites["player"]).startswith(b"\x89PNG")
    things = Reel(recording, 220).whole.things.values()
    assert [(it.name, it.cell, it.hp) for it in things] == [
        ("Ada", (4, 3), 100),
        ("Bram", (4, 1), 100),
        ("Watcher", (4, 2), 20),
        ("Arrow", (8, 3), 0),
    ]


def test_a_file_of_the_first_format_has_the_effects_of_its_time():
    effects = Recording(GOLDEN).header.scene.effects
    assert {name: it.tint for name, it in effects.items()} == {"slow": "#8cbeff", "poison": "#96f078"}


def test_a_file_of_the_second_format_plays():
    recording = Recording(GOLDEN_2)
    scene = recording.header.scene
    assert GOLDEN_2.read_bytes()[:10] == b"\x89GHREC\r\n\x02H"
    assert (recording.first_tick, recording.last_tick, recording.ending) == (1, 220, "whole")
    assert (scene.zone_id, scene.width, scene.effects["poison"].title) == ("room#2", 12, "Poisoned")
    assert all(len(recording.read_asset(digest)) == size for digest, size in scene.assets.items())
    ada = next(it for it in Reel(recording, 220).whole.things.values() if it.name == "Ada")
    assert (ada.kind.side, ada.details["effects"]) == ("players", ["poison"]) and ada.hp < ada.max_hp


def test_a_file_without_its_catalogue_is_refused(file):
    header, _, *rest = blocks_of(GOLDEN_2)
    with pytest.raises(Damaged):
        Recording(write_blocks(GOLDEN_2, file, [header, *rest]))


def test_events_of_a_later_release_are_skipped(file):
    events = [200, [1, {"new": 1}], op.STATE, 1, 99, op.DETAILS, 1, {"new": [1]}, op.SAY, 1, "Still here"]
    reel, heard = Reel(Recording(with_tick(GOLDEN_2, file, 30, events=msgpack.packb(events))), 29), []
    reel.whole.listeners.append(lambda code, *_: heard.append(code))
    reel.advance(30)
    assert heard == [op.STATE, op.DETAILS, op.SAY]


def test_events_cannot_change_their_shape_without_a_new_format_version():
    shapes = [len(op.OPS[code].fields) for code in range(op.ENTER, op.SWAP + 1)]
    assert (form.FORMAT_VERSION, shapes) == (2, [9, 1, 4, 2, 2, 2, 2, 1, 2, 2, 2, 2, 2])


def test_a_file_is_written_in_the_order_of_the_first_format(fight):
    def outline(path):
        blocks = [block for block in blocks_of(path) if block.kind != form.ASSET]
        header, tick = msgpack.unpackb(blocks[0].data), next(Recording(path).ticks())
        return b"".join(block.kind for block in blocks[:15]), header.keys(), header["engine"].keys(), len(tick)

    assert outline(fight) == outline(GOLDEN)


def test_each_snapshot_is_what_the_events_before_it_lead_to(fight):
    recording = Recording(fight)
    tick, _ = recording.snapshot(recording.last_tick)
    played = Reel(recording, recording.first_tick)
    played.advance(tick)
    assert tick > 100 and played.whole.things == Reel(recording, tick).whole.things


def test_a_file_cut_anywhere_plays_up_to_the_cut(file):
    data, (_, events) = GOLDEN.read_bytes(), read_all(GOLDEN)
    lengths = set()
    for size in [*range(30), *range(30, len(data), 41)]:
        file.write_bytes(data[:size] + bytes(100 if size % 2 and size > 9 else 0))  # a power cut may leave zeros
        try:
            _, kept = read_all(file)
        except Damaged as error:
            assert "before its first tick" in str(error) and not lengths
        else:
            assert kept == events[: len(kept)]
            lengths.add(len(kept))
    assert lengths >= set(range(20, 220, 20))


def test_a_changed_byte_ends_the_file_there(file):
    data = bytearray(GOLDEN.read_bytes())
    data[-400] ^= 1
    file.write_bytes(data)
    assert Recording(file).ending == "damaged" and 0 < len(read_all(file)[1]) < 220


def test_a_block_of_a_later_release_is_skipped(file):
    first, *rest = blocks_of(GOLDEN)
    assert read_all(write_blocks(GOLDEN, file, [first, Block(b"?", 0, b"new"), *rest])) == read_all(GOLDEN)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"PK\x03\x04 and so on", "not a Gridhold recording"),
        (form.MAGIC + b"\x09", "format 9"),
        (None, "cannot be read"),
    ],
)
def test_another_kind_of_file_is_explained(file, data, words):
    if data:
        file.write_bytes(data)
    with pytest.raises(GridholdError, match=words):
        Recording(file)


def test_a_folder_without_recordings_says_how_to_make_one(tmp_path):
    with pytest.raises(GridholdError, match="--record"):
        find_recordings(tmp_path)


def test_a_block_that_unpacks_to_too_much_is_not_unpacked(file):
    *blocks, end = blocks_of(GOLDEN)
    write_blocks(GOLDEN, file, [*blocks, Block(form.TICKS, 221, bytes(17 * 2**20)), end])
    assert (Recording(file).ending, Recording(file).last_tick) == ("damaged", 220)


def entrance(**details):
    return [op.ENTER, 99, 0, 1, 1, 0, 0, 1, 1, details]


@pytest.mark.parametrize(
    "events",
    [
        "text",
        [op.HURT, 1],
        [op.VIEW, 1, 1],
        [-1, 1],
        [200],
        [op.COOLDOWN, [0, 1]],
        [0, [1]],
        [op.PLACE, 1, 5000, 1, 0],
        [op.ATTACK, 1, 999],
        [op.FACE, 1, 1.0],
        [op.SAY, 1, "a" * 5000],
        entrance(name=7),
        entrance(radius=math.nan),
        entrance(flight=[1, 2]),
        entrance(flight=["1", "2", "3", "4", "5"]),
        entrance(ticks=["1", "2"]),
    ],
    ids=lambda events: str(events)[-30:],
)
def test_an_impossible_event_is_refused(file, events):
    with pytest.raises(Damaged, match="at tick 30"):
        read_all(with_tick(GOLDEN, file, 30, events=msgpack.packb(events)))


@pytest.mark.parametrize("number", [29, 5000, None])
def test_ticks_out_of_order_are_refused(file, number):
    with pytest.raises(Damaged):
        read_all(with_tick(GOLDEN, file, 30, number=number))


@pytest.mark.parametrize(
    "edit",
    [
        lambda header: header.update(content_hash="../../elsewhere"),
        lambda header: header["engine"].update(version="\x1b[2J"),
        lambda header: header["scene"].update(width=2000),
        lambda header: header["scene"].update(terrain=b"not zlib"),
        lambda header: header["scene"]["skills"][0].update(range=math.inf),
    ],
)
def test_an_impossible_header_is_refused(file, edit):
    with pytest.raises(Damaged):
        Recording(with_header(GOLDEN, file, edit))
