"""Gridhold's own catalogues. `python -m catalogues` brings them up to date with the source."""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path

from gridhold_server.content.loader import WorldLoader
from gridhold_server.content.manifest import STARTER
from gridhold_server.content.po_files import Updated, updated
from gridhold_server.content.problems import Problems
from gridhold_server.content.sentences import Sentence, help_of, marked
from gridhold_server.content.translations import STARTER_TEXT
from gridhold_server.content.wording import Wording, wording_of
from gridhold_server.model.specs import HeroSpec
from gridhold_shared.phrasebooks import ENGINE_TEXT

ROOT = Path(__file__).parent.parent
LITERAL = r'"(?:[^"\\\n]|\\.)*"'
CALL = re.compile(rf"(?<![\w.$])(?:t\(\s*({LITERAL})|plural\(\s*({LITERAL}),\s*({LITERAL}))\s*[,)]")


def sources() -> Iterator[tuple[str, str]]:
    """The path and text of each file of the engine, the window and the page."""
    for folder in ("shared", "server", "client"):
        for path in sorted((ROOT / folder).rglob("*.*"), key=Path.as_posix):
            if path.suffix in (".py", ".js") and not path.is_relative_to(ROOT / "server/gridhold_server/starter"):
                yield path.relative_to(ROOT).as_posix(), path.read_text(encoding="utf-8")


def engine_wording() -> Wording:
    wording: Wording = {Sentence(slot): ["server/gridhold_server/model/specs.py"] for slot in HeroSpec().slots}
    for file, text in sources():
        for sentence in _in_script(text) if file.endswith(".js") else _in_python(text, "/host/social/" in file):
            if re.search(r"\w", sentence.source):
                wording.setdefault(sentence, []).append(file)
    return wording


def all_updated() -> dict[Path, Updated]:
    starter = wording_of(WorldLoader(STARTER, Problems(), translated=False).world)
    return {
        path: updated(path, path.stem, wording, "gridhold")
        for folder, wording in ((ENGINE_TEXT, engine_wording()), (STARTER_TEXT, starter))
        for path in (folder / it.name for it in sorted(ENGINE_TEXT.glob("*.po")))
    }


def _in_script(text: str) -> Iterator[Sentence]:
    for call in CALL.finditer(text):
        yield Sentence(*map(json.loads, filter(None, call.groups())))


def _in_python(text: str, has_commands: bool) -> Iterator[Sentence]:
    nodes = ast.walk(ast.parse(text)) if "Text" in text or has_commands else ()
    for node in sorted((it for it in nodes if isinstance(it, ast.Call | ast.FunctionDef)), key=lambda it: it.lineno):
        if isinstance(node, ast.FunctionDef) and has_commands and _is_command(node):
            yield from filter(None, [help_of(node)])
        elif sentence := marked(node):
            yield sentence


def _is_command(function: ast.FunctionDef) -> bool:
    """Its docstring is its help."""
    types = [ast.unparse(it.annotation) for it in function.args.args if it.annotation]
    return types == ["Session", "Presence", "str"]
