"""`was` and `[renamed]`: reading them, and refusing what could mean two things."""

from collections.abc import Mapping
from typing import Annotated, Any, Final

from pydantic import Field

from gridhold_server.content.problems import Problems
from gridhold_server.content.tables import MISPLACED, Table, toml_key, validate
from gridhold_server.model.renames import Renames, Sort
from gridhold_server.model.specs import AnyCase, Spec
from gridhold_shared.text import JOINERS, is_visible

MAX_FORMER_NAMES: Final = 100  # of one thing
MAX_RENAMED: Final = 1000
MAX_VARIABLE_LENGTH: Final = 64
MAX_GOAL_LENGTH: Final = 58
_GIVEN_BY_THE_ENGINE: Final = (("effect", "slow"), ("effect", "poison"))

Was = Annotated[list[Annotated[str, AnyCase, Field(min_length=1, max_length=255)]], Field(max_length=MAX_FORMER_NAMES)]


class _HasWas(Spec):
    was: Was = []


def take_was(table: Table, file: str, problems: Problems) -> list[str]:
    """Removes the key, so that no other file inherits it."""
    for key, value in table.items():
        for inner in value if isinstance(value, list) else [value]:
            if key != "params" and isinstance(inner, dict) and isinstance(inner.get("was"), list):
                problems.error(file, f"{key}.was", MISPLACED)
                del inner["was"]
    spec = validate(_HasWas, {"was": table.pop("was")}, problems, file) if "was" in table else None
    return spec.was if spec else []


class FormerNames:
    """Collects a world's renames while it loads."""

    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self.renames: dict[Sort, dict[str, str]] = {}

    def now(self, sort: Sort, name: str) -> str:
        return self.renames.get(sort, {}).get(name, name)

    def hint(self, what: str, name: str) -> str:
        present = next((names.get(name) for sort, names in self.renames.items() if sort == what), None)
        return f" It is now '{present}'." if present else ""

    def claim(self, sort: Sort, name: str, was: list[str], own: Mapping[str, str], file: str, key: str) -> None:
        """`own` has the file of each of the world's own things of that sort."""
        for former in reversed(was):
            if former == name:
                mistake = f"'{name}' is this {sort}'s present name. List only the names that it had before."
            elif former in own:
                mistake = (
                    f"The {sort} '{former}' still exists, in {own[former]}, so a saved '{former}' could be either. "
                    "Remove that file or this name. To use the name again, first serve the world once without it."
                )
            elif (sort, former) in _GIVEN_BY_THE_ENGINE:
                mistake = f"'{former}' cannot be renamed, as the key '{former}' of skills gives it. Change its title."
            elif (other := self.renames.setdefault(sort, {}).setdefault(former, name)) != name:
                mistake = f"The {sort} '{other}' also was '{former}'. Only one of them can take what is saved."
            else:
                continue
            self._problems.error(file, key, mistake)

    def add_renamed(self, table: Mapping[str, str], file: str) -> None:
        """An entry renames both the variable and the goal of that name, where each can have it."""
        chains = []
        for former in table:
            chain, key = [former], f"renamed.{toml_key(former)}"
            while (name := table.get(chain[-1])) is not None and name not in chain:
                chain.append(name)
            if name == former:
                circle = " to ".join(f"'{it}'" for it in (*chain, former))
                self._problems.error(file, key, f"This goes round in a circle, {circle}. Remove the older line.")
            elif not _sorts_named(former) or not _sorts_named(former) <= _sorts_named(table[former]):
                self._problems.error(file, key, _why_unfit(former, table[former]))
            else:
                chains.append(chain)
        chains.reverse()
        for former, *_, name in sorted(chains, key=len):  # the most recent first
            for sort in sorted(_sorts_named(former) & _sorts_named(name)):
                self.renames.setdefault(sort, {})[former] = name

    def follow(self, table: Table) -> Table:
        """One of the starter's files, naming the world's own things in place of those that they were."""
        keys: dict[str, tuple[Sort, str]] = {
            "loot": ("item", "item"), "effects": ("effect", "name"), "immune": ("effect", ""),
            "skills": ("skill", ""), "next": ("skill", ""), "allies": ("monster", ""),
        }  # fmt: skip
        followed = table | {key: self._follow(table[key], *keys[key]) for key in keys.keys() & table.keys()}
        if "skill" in table:
            followed["skill"] = {self.now("skill", name): tuning for name, tuning in table["skill"].items()}
        if "minion" in table.get("params", {}):
            followed["params"] = table["params"] | {"minion": self.now("monster", table["params"]["minion"])}
        return followed

    def _follow(self, value: Any, sort: Sort, inner_key: str) -> Any:
        if isinstance(value, list):
            return [self._follow(each, sort, inner_key) for each in value]
        return (
            value | {inner_key: self.now(sort, value[inner_key])} if isinstance(value, dict) else self.now(sort, value)
        )


def former_names(renames: Renames, sort: Sort, name: str) -> list[str]:
    """Oldest first, as `was` lists them."""
    return [former for former, present in renames.get(sort, {}).items() if present == name][::-1]


def _sorts_named(name: str) -> set[Sort]:
    if not name or not all(is_visible(char) or char in JOINERS for char in name):
        return set()
    fits: dict[Sort, bool] = {
        "variable": len(name) <= MAX_VARIABLE_LENGTH and ":" not in name,
        "goal": len(name) <= MAX_GOAL_LENGTH,
    }
    return {sort for sort, it_fits in fits.items() if it_fits}


def _why_unfit(*names: str) -> str:
    shown = [f"'{name[:70]}'" for name in names]
    return (
        f"{' cannot become '.join(shown)}. A variable's name is 1 to {MAX_VARIABLE_LENGTH} characters without ':', "
        f"and a goal's is 1 to {MAX_GOAL_LENGTH}."
    )
