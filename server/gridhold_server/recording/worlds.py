"""Finds the world that a recording was made in. Loading a world runs its code, so only the user can name one."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from gridhold_server.content.folder import layers
from gridhold_server.content.loader import load_world
from gridhold_server.content.manifest import MANIFEST, find_entry
from gridhold_server.content.problems import Problems
from gridhold_server.content.sounds import read_sounds
from gridhold_server.model.world import World
from gridhold_server.recording.shelf import HASH_DIGITS, first_file_of, is_world_copy, world_copy
from gridhold_shared.errors import GridholdError
from gridhold_shared.recording_reader import Recording


class Mismatch(GridholdError):
    """The recording can be watched, but not re-run here."""


class TrustedWorlds:
    def __init__(self, named: Sequence[Path]) -> None:
        """Each is a world, a map, or the folder of world copies that a recorder made. The starter needs no naming."""
        self._shelves = [path for path in named if path.is_dir() and any(map(is_world_copy, path.iterdir()))]
        self._named = [(str(path), _load(path)) for path in named if path not in self._shelves]
        self._others: dict[Path | None, World] = {}

    def world_of(self, recording: Recording) -> World:
        wanted = recording.header.content_hash
        for world in self._candidates(wanted):
            if world.content_hash == wanted:
                return world
        raise Mismatch(self._explain(recording))

    def _candidates(self, content_hash: str) -> Iterator[World]:
        yield from (world for _, world in self._named)
        copies = [shelf / content_hash[:HASH_DIGITS] for shelf in self._shelves]
        for path in (*filter(is_world_copy, copies), None):
            if path not in self._others:
                self._others[path] = _load(path)
            yield self._others[path]

    def _explain(self, recording: Recording) -> str:
        header = recording.header
        copy = world_copy(recording.path.parent, header.content_hash)
        found = [
            f"{name} is {'' if world.id == header.world_id else f'the world {world.id!r}, '}"
            f"version {world.content_hash[:HASH_DIGITS]}"
            for name, world in self._named or [("the starter world", self._others[None])]
        ]
        if copy.parent in self._shelves and is_world_copy(copy):
            cure = "The copy was edited, or the kinds and art that it takes from the starter world have changed."
        elif is_world_copy(copy):
            cure = f"A copy lies beside it. If you trust the Python code in that, add --world {copy.parent}"
        else:
            cure = "Name that version with --world."
        made = f"It was recorded in version {copy.name} of the world '{header.world_id}'"
        return f"{made}, but {' and '.join(found)}. {cure}"


def sounds_of(recording: Recording) -> dict[str, bytes]:
    """By name. A recording holds none: they are the starter's, and those of the world's copy beside it."""
    copy = world_copy(recording.path.parent, recording.header.content_hash)
    files: dict[str, bytes] = {}
    sounds = read_sounds(layers(copy if is_world_copy(copy) else None), Problems(), files)
    return {name: files[sound.hash] for name, sound in sounds.items()}


def _load(path: Path | None) -> World:
    if path and is_world_copy(path) and not find_entry(path, MANIFEST):
        path = first_file_of(path)
    return load_world(path)
