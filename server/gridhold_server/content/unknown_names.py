"""Names that a game has saved but its world no longer has, and the line that would make each follow."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from typing import Final, NamedTuple

from gridhold_server.content.manifest import MANIFEST
from gridhold_server.content.renames import former_names
from gridhold_server.content.tables import toml_key, toml_text
from gridhold_server.model.renames import Renames, Sort
from gridhold_server.model.world import World
from gridhold_shared.text import printable

MAX_REPORTED: Final = 200  # of each sort
_GAP: Final = re.compile(r"\{[^{}]*\}|%[sd]")


class UnknownName(NamedTuple):
    sort: Sort
    name: str
    counts: Mapping[str, int]  # by what bears it, such as "item" or "hotkey"
    line: str  # to add; empty if the world has it already
    advice: str

    def __str__(self) -> str:
        counts = ", ".join(f"{n:,} {unit}{'s' * (n != 1 and unit != 'gold')}" for unit, n in self.counts.items())
        # The line is safe as it is, and must stay so to be pasted.
        return f"{printable(f'The {self.sort} {self.name!r} is saved ({counts}), {self.advice}')} {self.line}".rstrip()


def unknown_names(
    world: World, saved: Mapping[tuple[Sort, str], Mapping[str, int]], followed: Renames
) -> list[UnknownName]:
    """`followed` are the renames that have been made in what is saved. The commonest of each sort come first."""
    things: dict[Sort, Collection[str]] = {
        "item": world.items, "skill": world.skills, "class": world.classes, "effect": world.rules.effects,
        "monster": world.monsters, "zone": world.zones,
    }  # fmt: skip
    words = _Words(world, [name for names in things.values() for name in names])
    found: dict[Sort, list[UnknownName]] = {sort: [] for sort in (*things, "variable", "goal")}
    for (sort, name), counts in sorted(saved.items(), key=lambda it: (-sum(it[1].values()), it[0])):
        present = world.renames.get(sort, {}).get(name)
        if len(found[sort]) >= MAX_REPORTED:
            continue
        if present and followed.get(sort, {}).get(name) == present:
            advice = f"though it is now {present!r}. Where that has a value too, both are kept."
            found[sort].append(UnknownName(sort, name, counts, "", advice))
        elif not present and name not in things.get(sort, words):
            unsaved = [it for it in things.get(sort, words.literals) if (sort, it) not in saved]
            guess = next(iter(get_close_matches(name, unsaved, n=1)), "")
            found[sort].append(UnknownName(sort, name, counts, *_cure(world, sort, name, guess)))
    return [each for names in found.values() for each in names]


def _cure(world: World, sort: Sort, name: str, guess: str) -> tuple[str, str]:
    if sort in ("variable", "goal"):
        advice = f"but no script names it. If it was renamed, add under [renamed] in {MANIFEST}, with its new name:"
        return f"{toml_key(name)} = {toml_text(guess or 'NEW_NAME')}", advice
    earlier = former_names(world.renames, sort, guess)
    place = f"under [zones.{toml_key(guess or 'NEW_NAME')}] in {MANIFEST}" if sort == "zone" else "atop its file"
    action = f"change the 'was' {place} to" if earlier else f"add {place}"
    advice = f"but no longer exists. If it {f'is now {guess!r}' if guess else 'was renamed'}, {action}:"
    return f"was = [{', '.join(map(toml_text, [*earlier, name]))}]", advice


class _Words:
    """What the world's scripts may call a variable or goal. Nothing declares those, so this errs towards yes."""

    def __init__(self, world: World, things: list[str]) -> None:
        self.literals: set[str] = set()
        self._names = {*things, *(subject for _, subject in world.scripts)}
        self._names |= {it.name for plan in world.zones.values() for it in plan.placements}
        self._data = [data for file, data in world.files.items() if _is_in_code(file) and not _is_python(file)]
        shapes: set[str] = set()
        for file, source in world.files.items():
            for node in _nodes(source) if _is_python(file) else ():
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    self.literals.add(node.value)
                if len(pieces := _pieces(node)) > 1 and "".join(pieces).strip():
                    shapes.add("*".join(pieces))
        self._shapes = [shape.split("*") for shape in shapes]

    def __contains__(self, name: object) -> bool:
        assert isinstance(name, str)
        if name in self.literals or name in self._names or any(name.encode() in data for data in self._data):
            return True
        return any(
            name.startswith(first) and name.endswith(last) and all(piece in name for piece in middle)
            for first, *middle, last in self._shapes
        )


def _is_in_code(file: str) -> bool:
    return file.lower().startswith(("scripts/", "brains/"))


def _is_python(file: str) -> bool:
    return _is_in_code(file) and file.lower().endswith(".py")


def _nodes(source: bytes) -> Iterator[ast.AST]:
    try:
        return ast.walk(ast.parse(source))
    except (SyntaxError, ValueError):  # a file that nothing imports
        return iter(())


def _pieces(node: ast.AST) -> list[str]:
    """The fixed parts of a text that is put together, with a gap between each two."""
    match node:
        case ast.Constant(str(text)):
            return _GAP.split(text)
        case ast.JoinedStr(parts):
            return _joined(parts)
        case ast.BinOp(left, ast.Add(), right):
            return _joined([left, right])
    return ["", ""]


def _joined(parts: list[ast.expr]) -> list[str]:
    pieces = [""]
    for first, *rest in map(_pieces, parts):
        pieces[-1:] = [pieces[-1] + first, *rest]
    return pieces
