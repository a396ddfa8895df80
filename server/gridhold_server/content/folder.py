"""Where a world's files are. The starter world lies under every other, so its kinds and art are always at hand."""

from dataclasses import dataclass
from pathlib import Path

from gridhold_server.content.manifest import MANIFEST, STARTER, find_entry
from gridhold_server.content.problems import Problems

INHERITED_FOLDERS = ("monsters", "skills", "items", "brains", "art")
CONTENT_FOLDERS = (*INHERITED_FOLDERS, "maps", "tilesets", "scripts")


@dataclass(frozen=True, slots=True)
class Folder:
    root: Path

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
            other = named.setdefault(path.stem.lower(), path)
            if other != path:
                problems.error(self.shown(path), "", f"{self.shown(other)} has the same name. Rename one of them.")
        return named

    def shown(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def contents(self, subfolders: tuple[str, ...]) -> dict[str, bytes]:
        paths = [find_entry(self.root, MANIFEST), *(path for name in subfolders for path in self.files(name))]
        return {self.shown(path): path.read_bytes() for path in paths if path}


def layers(root: Path | None) -> list[Folder]:
    """The lowest first."""
    own = [] if root is None or root.resolve() == STARTER.resolve() else [Folder(root)]
    return [Folder(STARTER), *own]
