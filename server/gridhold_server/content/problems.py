"""Mistakes in a world's files, collected so that all of them are reported at once."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches

from gridhold_shared.errors import GridholdError
from gridhold_shared.text import printable


@dataclass(frozen=True, slots=True)
class Problem:
    file: str
    key: str  # a TOML key, a line or an object; may be empty
    message: str

    def __str__(self) -> str:
        return printable(": ".join(part for part in (self.file, self.key, self.message) if part))


@dataclass(slots=True)
class Problems:
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    def error(self, file: str, key: str, message: str) -> None:
        if (problem := Problem(file, key, message)) not in self.errors:
            self.errors.append(problem)

    def warn(self, file: str, key: str, message: str) -> None:
        if (problem := Problem(file, key, message)) not in self.warnings:
            self.warnings.append(problem)


class ContentError(GridholdError):
    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing if no known name is close."""
    close = get_close_matches(name.lower(), sorted(known), n=1)
    return f" Did you mean '{close[0]}'?" if close else ""
