"""The release's recording plays to its end, with no world and no server."""

from collections import defaultdict

from gridhold_client.window.replay.reel import Reel
from gridhold_shared import events as op
from gridhold_shared.events import State, Travel
from gridhold_shared.recording_reader import Recording
from tests.release.evidence import RELEASE, last_shown


def watch(path):
    """Gives, by name, where each thing was last seen and all that it was seen to do."""
    recording, cells, seen = Recording(path), {}, defaultdict(list)

    def note(code, thing, fields):
        cells[thing.name] = list(thing.cell)
        seen[thing.name] += [*thing.details.get("effects", ())]
        if code == op.SAY:
            seen[thing.name].append(fields[0])
        elif code == op.STATE:
            seen[thing.name].append(State(fields[0]).name.lower())
        elif code == op.PLACE:
            seen[thing.name].append(Travel(fields[2]).name.lower())
        else:
            seen[thing.name].append({op.ENTER: "enter", op.LEAVE: "leave", op.HURT: "hurt"}.get(code))

    reel = Reel(recording, recording.first_tick - 1)
    reel.whole.listeners.append(note)
    reel.advance(recording.last_tick)
    assert (recording.ending, reel.whole.tick) == ("whole", recording.last_tick)
    return cells, seen


def test_it_shows_all_that_happened():
    cells, seen = watch(RELEASE / "cave.ghrec")
    happened = {
        "Ada": {"swap", "hurt", "poison"},
        "홍길동": {"enter", "안녕하세요"},
        "Hermit": {"Take my key."},
        "Door": {"open"},
        "Spider": {"attack", "hurt", "slow", "dead"},
        "Stalker pelt": {"enter", "leave"},
    }
    assert {name: events & set(seen[name]) for name, events in happened.items()} == happened
    for name in ("Ada", "홍길동"):
        assert cells[name] == last_shown("sqlite")["players"][name]["cell"]
    assert (cells["Sword"], "leave" in seen["Sword"]) == ([4, 3], False)


def test_it_has_its_own_art():
    recording = Recording(RELEASE / "cave.ghrec")
    for sprite in ("player", "stalker", "mage", "door", "pelt"):
        assert recording.read_asset(recording.header.scene.sprites[sprite]).startswith(b"\x89PNG")
