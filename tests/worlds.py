"""Small world folders for tests."""

import textwrap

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
