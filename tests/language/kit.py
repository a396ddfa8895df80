import json
from textwrap import dedent, indent

from tests.worlds import write_world


def po(entries, header=""):
    """A catalogue from {source: translation}; a pair of sources takes a list of forms."""

    def quoted(text):
        return json.dumps(text, ensure_ascii=False)

    lines = [f'msgid ""\nmsgstr {quoted(header)}\n'] if header else []
    for source, translation in entries.items():
        if isinstance(source, str):
            lines.append(f"msgid {quoted(source)}\nmsgstr {quoted(translation)}\n")
        else:
            forms = "".join(f"msgstr[{at}] {quoted(form)}\n" for at, form in enumerate(translation))
            lines.append(f"msgid {quoted(source[0])}\nmsgid_plural {quoted(source[1])}\n{forms}")
    return "\n".join(lines)


def hermitage(folder, script, files=None, manifest=""):
    """A room with the NPC `hermit`, whose script has that body."""
    imports = "from gridhold_server import *\n\n"
    return write_world(
        folder,
        {
            "world.toml": f'id = "test"\n{manifest}\n[zones.room.marks]\nH = {{ class = "npc", name = "hermit" }}\n',
            "maps/room.txt": "######\n#@.H.#\n#....#\n######\n",
            "scripts/hermit.py": f"{imports}@npc\nasync def hermit(player):\n{indent(dedent(script), '    ')}\n",
        }
        | (files or {}),
    )
