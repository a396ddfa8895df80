"""Where a world's files are. The starter world lies under every other, so its kinds and art are always at hand."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gridhold_server.content.manifest import MANIFEST, STARTER, find_entry
from gridhold_server.content.problems import Problems
from gridhold_server.model.specs import canonical
from gridhold_shared.errors import did_you_mean

INHERITED_FOLDERS = ("monsters", "skills", "items", "brains", "art")
CONTENT_FOLDERS = (*INHERITED_FOLDERS, "maps", "tilesets", "scripts")
_SUFFIXES = {"monsters": ".toml", "skills": ".toml", "items": ".toml", "brains": ".py", "scripts": ".py", "art": ".png"}


@dataclass(frozen=True, slots=True)
class Folder:
    root: Path
    label: str = ""  # before its files' names in messages

    def files(self, subfolder: str, suffix: str = "") -> list[Path]:
        """At any depth, without hidden files and editors' leftovers."""
        top = find_entry(self.root, subfolder)
        found = sorted(top.rglob("*"), key=lambda path: path.as_posix().lower()) if top else []
        return [
            path
            for path in found
            if path.name.lower().endswith(suffix)
            and not any(part.startswith((".", "#", "__pycache__")) for part in path.relative_to(self.root).parts)
            and not path.name.endswith("~")
            and path.is_file()
        ]

    def by_name(self, paths: list[Path], problems: Problems) -> dict[str, Path]:
        """A file's name, in lower case and without its ending, is the name of what it defines."""
        named: dict[str, Path] = {}
        for path in paths:
            other = named.setdefault(canonical(path.stem), path)
            if other != path:
                problems.error(self.shown(path), "", f"{self.shown(other)} has the same name. Rename one of them.")
        return named

    def shown(self, path: Path) -> str:
        return self.label + path.relative_to(self.root).as_posix()

    def contents(self, subfolders: tuple[str, ...], others: Iterable[Path] = ()) -> dict[str, bytes]:
        """By relative path. Of art only the pictures, as a painter's working files can be large."""
        paths = [path for name in subfolders for path in self.files(name, ".png" if name == "art" else "")]
        paths += [path for path in others if path.is_relative_to(self.root)]
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in paths}

    def warn_of_strays(self, problems: Problems) -> None:
        """Files that seem meant for the game, but that it does not read."""
        for entry in sorted(self.root.iterdir()):
            name = entry.name.lower()
            if entry.is_dir() and name not in CONTENT_FOLDERS and name[:3] in {it[:3] for it in _SUFFIXES} | {"map"}:
                if len(name) < 10 and (hint := did_you_mean(name, CONTENT_FOLDERS)):
                    problems.warn(entry.name, "", f"This folder is not read.{hint}")
            elif name.endswith(".toml") and name not in (MANIFEST, "pyproject.toml", "ruff.toml") and name[0] != ".":
                problems.warn(entry.name, "", "This file is not read. Move it into monsters/, skills/ or items/.")
        for subfolder, suffix in _SUFFIXES.items():
            for path in self.files(subfolder):
                ending = "".join(path.suffixes).lower()
                if not ending.endswith(suffix) and ending.endswith((".txt", ".toml", ".py", ".tml", ".jpg", ".gif")):
                    problems.warn(self.shown(path), "", f"This file is not read, as its name does not end in {suffix}.")


def versions(world: Path) -> tuple[tuple[Path, int, int], ...]:
    """Differs once any content file of a world folder, or a bare map, has been saved."""
    root = world.parent if world.name.lower() == MANIFEST else world
    paths = [root]
    if root.is_dir():
        paths = [path for name in CONTENT_FOLDERS for path in Folder(root).files(name)]
        paths += filter(None, [find_entry(root, MANIFEST)])
    stamps = []
    for path in paths:
        with suppress(OSError):  # editors save by replacing
            status = path.stat()
            stamps.append((path, status.st_mtime_ns, status.st_size))
    return tuple(stamps)


def layers(root: Path | None) -> list[Folder]:
    """The lowest first."""
    own = [] if root is None or root.resolve() == STARTER.resolve() else [Folder(root.resolve())]
    return [Folder(STARTER.resolve(), "the starter's " if own else ""), *own]
