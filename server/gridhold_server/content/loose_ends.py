"""Tags, classes and formulas that the files have and the Python never takes up, or the other way round."""

import ast
from collections.abc import Collection, Iterator, Mapping

from gridhold_server.content.folder import INHERITED
from gridhold_server.content.manifest import MANIFEST
from gridhold_server.content.problems import Problems
from gridhold_server.content.rulebook import Rulebook
from gridhold_server.content.tables import toml_text
from gridhold_server.content.words import Words
from gridhold_server.model.specs import BrainedSpec, canonical
from gridhold_server.model.world import World
from gridhold_shared.errors import did_you_mean


def warn_of_loose_ends(world: World, rulebook: Rulebook, problems: Problems) -> None:
    words = Words(world.files)
    spoken = {canonical(text) for text in (*words.literals, *_texts_in_data(world))}
    _check_tags(rulebook.tags, world, words, spoken, problems)
    _warn_of_unknown(words, "class_name", "class", world.classes, problems)
    for name, source in rulebook.class_files.sources.items():
        is_extended = source.file in rulebook.class_files.parents.values()
        if not (name in world.player.classes or name in spoken or name in words or is_extended):
            offer = ", ".join(map(toml_text, [*world.player.classes, name]))
            cure = f"Write classes = [{offer}] under [player] in {MANIFEST}, or give it with set_class() in a script."
            problems.warn(source.file, "", f"No player can take up this class. {cure}")
    if world.formula is None:
        _warn_of_idle_formulas(words, problems)


def _check_tags(
    tags: Mapping[str, tuple[str, str]], world: World, words: Words, spoken: set[str], problems: Problems
) -> None:
    _warn_of_unknown(words, r"(skill|effect|hit)\.tags", "tag", tags, problems)
    read = spoken.copy()
    if tags and any(isinstance(node, ast.Attribute) and node.attr == "tags" for node in words.nodes()):
        # A tag may be looked up without being written out, as in stats[tag + "_res"] or dict(fire=2)[tag].
        read |= {part for stat in world.rules.stats for part in (stat, *stat.split("_"))}
        read |= {node.arg for node in words.nodes() if isinstance(node, ast.keyword) and node.arg}
    for tag, (file, key) in tags.items():
        if not (tag in read or tag in words or file.startswith(INHERITED)):
            cure = did_you_mean(tag, read) or " Test for it in the damage formula, or remove it."
            problems.warn(file, key, f"No script mentions the tag '{tag}'.{cure}")


def _warn_of_unknown(words: Words, attribute: str, what: str, known: Collection[str], problems: Problems) -> None:
    """Letter case counts here, as it is Python that compares."""
    for file, line, name in words.compared_with(attribute):
        if name not in known:
            hint = f"{did_you_mean(name, known)} There are: {', '.join(sorted(known)) or 'none'}."
            problems.warn(file, f"line {line}", f"There is no {what} '{name}'.{hint}")


def _warn_of_idle_formulas(words: Words, problems: Problems) -> None:
    for file, tree in words.trees.items():
        for function in tree.body:
            if isinstance(function, ast.FunctionDef) and _looks_like_formula(function):
                uses = (node for node in words.nodes() if isinstance(node, ast.Name | ast.Attribute))
                if all(function.name != (it.id if isinstance(it, ast.Name) else it.attr) for it in uses):
                    message = f"'{function.name}' never runs. To make it the damage formula, write @damage above it."
                    problems.warn(file, f"line {function.lineno}", message)


def _looks_like_formula(function: ast.FunctionDef) -> bool:
    match function.args.args:
        case [ast.arg("hit") | ast.arg(_, ast.Name("Hit") | ast.Attribute(_, "Hit") | ast.Constant("Hit"))]:
            return not function.decorator_list
    return False


def _texts_in_data(world: World) -> Iterator[str]:
    """A script may take a name from the `data` of an object or a monster."""
    kinds = [*world.monsters.values(), *(it.kind for plan in world.zones.values() for it in plan.spawns.values())]
    waiting: list[object] = [it.data for plan in world.zones.values() for it in plan.placements]
    waiting += (kind.spec.data for kind in kinds if isinstance(kind.spec, BrainedSpec))
    while waiting:
        match waiting.pop():
            case str(text):
                yield text
            case {**table}:
                waiting += table.items()
            case [*values]:
                waiting += values
