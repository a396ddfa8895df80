"""Names that a game has saved but its world no longer has, and the line that would make each follow."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Final, NamedTuple

from gridhold_server.content.manifest import MANIFEST
from gridhold_server.content.renames import former_names
from gridhold_server.content.tables import toml_key, toml_text
from gridhold_server.content.words import Words
from gridhold_server.model.renames import Renames, Sort
from gridhold_server.model.world import World
from gridhold_shared.text import printable

MAX_REPORTED: Final = 200  # of each sort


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
    # Nothing declares a variable or a goal, and scripts often name one after something else.
    namesakes = {name for names in things.values() for name in names} | {subject for _, subject in world.scripts}
    namesakes |= {it.name for plan in world.zones.values() for it in plan.placements}
    words = Words(world.files, namesakes)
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
