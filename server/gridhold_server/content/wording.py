"""All the text of a world that a translator must see, and the text that cannot be translated."""

import html
import json
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from gridhold_server.content.manifest import MANIFEST
from gridhold_server.content.problems import Problems
from gridhold_server.content.sentences import Scan, Sentence, looks_like_words
from gridhold_server.content.syntax import tree_of
from gridhold_server.model.specs import BrainedSpec, canonical
from gridhold_server.model.world import World
from gridhold_shared.language import Text
from gridhold_shared.translation import key_of

Wording = dict[Sentence, list[str]]  # with the files that each is in


def warn_of_untranslatable(world: World, problems: Problems) -> None:
    for file, scan in _scans(world):
        for line, message in scan.flaws:
            problems.warn(file, f"line {line}", message)


def wording_of(world: World) -> Wording:
    """Without what it inherits, which is in none of its files."""
    tables = {
        file: key_of(html.unescape(data.decode(errors="replace")))
        for file, data in sorted(world.files.items(), key=lambda it: it[0].lower() != MANIFEST)
        if file.lower().endswith((".toml", ".tmx", ".tmj", ".tx", ".tj", ".tsx", ".tsj", ".json"))
        and not file.lower().startswith("art/")
    }
    wording: Wording = {}
    for text, name in dict.fromkeys(_described(world)):
        if files := _files_with(text, name, tables):
            wording.setdefault(Sentence(text), files)
    for file, scan in _scans(world):
        for sentence in scan.sentences:
            wording.setdefault(sentence, []).append(file)
    return dict(sorted(wording.items(), key=lambda it: (it[1][0].lower() != MANIFEST, it[1][0])))


def _files_with(text: str, name: str, tables: Mapping[str, str]) -> list[str]:
    """A title that is not written anywhere is made from the name of a file, an object or a table."""
    key = key_of(text)
    spellings = {key, json.dumps(text, ensure_ascii=False)[1:-1], json.dumps(text)[1:-1]}
    own = [file for file in tables if canonical(PurePosixPath(file).stem) == name]
    quoted = [f"{quote}{it}{end}" for it in spellings for quote, end in ('""', "''", "><")]
    written = [file for file, content in tables.items() if any(it in content for it in quoted)]
    return written or own or ([MANIFEST] if name == "" else [])


def _described(world: World) -> Iterator[tuple[str, str]]:
    """Each with the name of its file, or with "" if it is surely the world's own."""
    yield world.title, ""
    for plan in world.zones.values():
        yield plan.title, ""
        for placed in plan.placements:
            if not isinstance(placed.title, Text):
                yield placed.title, ""
            yield from ((text, "") for text in _words_in(placed.data))
        for kind in (*(it.kind for it in plan.spawns.values()), *(it.kind for it in plan.placements if it.kind)):
            if isinstance(kind.spec, BrainedSpec):
                yield from ((text, kind.name) for text in _words_in([kind.spec.data, kind.spec.params]))
    for name, kind in world.monsters.items():
        if isinstance(kind.spec, BrainedSpec):
            yield from ((text, name) for text in _words_in([kind.spec.data, kind.spec.params]))
    for name, hero in world.classes.items():
        yield from ((text, name) for text in (hero.title, hero.description) if text)
    yield from ((stat.title, "") for stat in world.rules.stats.values() if not isinstance(stat.title, Text))
    yield from ((slot, "?") for slot in world.rules.slots)
    titles = [(it.title, it.name) for it in world.looks if it.category != "projectile"]
    titles += [(it.title, it.name) for it in world.skill_infos]
    titles += [(it.title, name) for name, it in world.rules.effects.items()]
    yield from ((title, name) for title, name in titles if title and not isinstance(title, Text))
    yield from ((it.spec.description, name) for name, it in world.items.items() if it.spec.description)
    yield from ((it.spec.description, name) for name, it in world.skills.items() if it.spec.description)
    for name, effect in world.rules.effects.items():
        if isinstance(effect.description, Text) and effect.description and not effect.description.arguments:
            yield effect.description.source, name


def _words_in(data: object) -> Iterator[str]:
    """Such as a sign's text, which a script reads from its object."""
    if isinstance(data, str):
        yield from [data] if looks_like_words(data) else []
    elif isinstance(data, Mapping | list | tuple):
        for value in data.values() if isinstance(data, Mapping) else data:
            yield from _words_in(value)


def _scans(world: World) -> Iterator[tuple[str, Scan]]:
    for file, data in world.files.items():
        if file.lower().endswith(".py") and (tree := tree_of(data)):
            yield file, Scan(tree)
