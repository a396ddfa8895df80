"""Small world folders for tests."""

import hashlib
import textwrap

from gridhold_server.content.loader import load_world
from gridhold_server.content.problems import Problems

ROOM = """
    ############
    #@.........#
    #..........#
    #..........#
    #..........#
    ############
"""


def write_world(folder, files=None):
    """A world of one empty room, with `files` (path: text) written over it."""
    for name, text in ({"world.toml": 'id = "test"', "maps/room.txt": ROOM} | (files or {})).items():
        if text is not None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(textwrap.dedent(text), encoding="utf-8")
    return folder


def warnings_in(world):
    load_world(world, problems := Problems())
    return [str(problem) for problem in problems.warnings]


def shared_world(tmp_path, files):
    """The same folder for each test that asks for the same files, so the test kits load it once. Never change it."""
    folder = tmp_path.with_name(f"world-{hashlib.sha256(repr(files).encode()).hexdigest()[:12]}")
    return folder if folder.exists() else write_world(folder, files)
