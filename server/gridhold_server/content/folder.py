"""Where a world's files are. The starter world lies under every other, so its kinds and art are always at hand."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import filterfalse
from pathlib import Path

from gridhold_server.content.manifest import MANIFEST, STARTER, find_entry
from gridhold_server.content.problems import Problems
from gridhold_server.model.specs import canonical

INHERITED = "the starter's "  # before the names of its files, in another world
INHERITED_FOLDERS = ("monsters", "skills", "items", "effects", "brains", "art", "sounds")
SOUND_ENDINGS = (".mp3", ".ogg", ".wav")
ART_ENDINGS = (".png", ".toml", ".json")
TEXT_FOLDER = "text"
OWN_FOLDERS = ("classes", "scripts", TEXT_FOLDER)
CONTENT_FOLDERS = (*INHERITED_FOLDERS, *OWN_FOLDERS, "maps", "tilesets")
# Hidden files, and what editors, merge tools, archivers and file managers leave behind.
_LEFTOVER = re.compile(
    r"[.#].*|~\$.*|__pycache__|__macosx|thumbs\.db|desktop\.ini|icon\r|4913|flycheck_.*|.*_flymake\.py"
    r"|.*(~|\.(bak\d*|orig|rej|old|te?mp|sw[a-p]|crswap|save|pyc|lock)|___jb_\w+___|zone\.identifier)"
    r"|.*_(backup|base|local|remote)_\d{3,}\.\w+|.*\.(tmx|tmj|tsx|tsj)\.[a-z\d]{6}",
    re.IGNORECASE,
)


def is_leftover(name: str) -> bool:
    return bool(_LEFTOVER.fullmatch(name))


def is_legible(name: str) -> bool:
    """Python keeps the bytes of a name that it cannot decode as surrogates, which no message or hash can hold."""
    return not re.search("[\ud800-\udfff]", name)


@dataclass(frozen=True, slots=True)
class Folder:
    root: Path
    label: str = ""  # before its files' names in messages

    def entries(self, subfolder: str) -> list[Path]:
        """At any depth, without hidden files and editors' leftovers."""
        top, found = find_entry(self.root, subfolder), list[Path]()
        for folder, folders, files in os.walk(top) if top else ():
            folders[:] = filterfalse(is_leftover, folders)
            found += map(Path(folder).joinpath, (*folders, *filterfalse(is_leftover, files)))
        return sorted(found, key=lambda path: canonical(path.as_posix()))

    def files(self, subfolder: str, suffix: str | tuple[str, ...] = "") -> list[Path]:
        return [*(_installed_files if self.label == INHERITED else Folder._list_files)(self, subfolder, suffix)]

    def _list_files(self, subfolder: str, suffix: str | tuple[str, ...]) -> list[Path]:
        named = (path for path in self.entries(subfolder) if path.name.lower().endswith(suffix))
        return [path for path in named if is_legible(self.shown(path)) and path.is_file()]

    def by_name(self, paths: list[Path], problems: Problems) -> dict[str, Path]:
        """A file's name, in lower case and without its ending, is the name of what it defines."""
        named: dict[str, Path] = {}
        for path in paths:
            other = named.setdefault(canonical(path.stem), path)
            if other != path:
                problems.error(self.shown(path), "", f"{self.shown(other)} has the same name. Rename one of them.")
        return named

    def shown(self, path: Path) -> str:
        return self.label + "/".join(path.parts[len(self.root.parts) :])

    def contents(self, subfolders: tuple[str, ...], others: Iterable[Path] = ()) -> dict[str, bytes]:
        """By relative path. Of art only pictures and their descriptions, as a painter's working files can be large."""
        paths = [path for name in subfolders for path in self.files(name, ART_ENDINGS if name == "art" else "")]
        paths += [path for path in others if path.is_relative_to(self.root)]
        return {"/".join(path.parts[len(self.root.parts) :]): path.read_bytes() for path in paths}


_installed_files = cache(Folder._list_files)  # what a world inherits changes only with the engine


def versions(world: Path) -> tuple[tuple[Path, int, int], ...]:
    """Differs once any content file of a world folder, or a bare map, has been saved."""
    root = world.parent if world.name.lower() == MANIFEST else world
    paths = [root]
    if root.is_dir():
        paths = [path for name in CONTENT_FOLDERS for path in Folder(root).entries(name) if path.is_file()]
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
    return [Folder(STARTER.resolve(), INHERITED if own else ""), *own]
