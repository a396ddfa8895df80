"""Mistakes in a world's files, collected so that all of them are reported at once."""

from dataclasses import dataclass, field

from gridhold_shared.errors import GridholdError
from gridhold_shared.text import printable


@dataclass(frozen=True, slots=True)
class Problem:
    file: str
    key: str  # a TOML key, a line or an object; may be empty
    message: str
    lines: tuple[str, ...] = ()  # to paste into a file

    def __str__(self) -> str:
        text = ": ".join(part for part in (self.file, self.key, self.message) if part)
        # '?' stands for each byte of a name that is not UTF-8.
        return "\n    ".join(printable(line.encode(errors="replace").decode()) for line in (text, *self.lines))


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

    def drop_inherited(self, parents: dict[str, str]) -> None:
        """Leaves a mistake only in the file that makes it. `parents` gives the file that each one extends."""
        for listed in (self.errors, self.warnings):
            found = set(listed)
            listed[:] = [it for it in listed if Problem(parents.get(it.file, ""), it.key, it.message) not in found]


class ContentError(GridholdError):
    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems
