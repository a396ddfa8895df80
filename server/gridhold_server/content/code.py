"""A world's Python files: its brains and scripts."""

import importlib
import re
import sys
import traceback
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.machinery import ModuleSpec
from itertools import count
from pathlib import Path
from types import CodeType, ModuleType

from gridhold_server.content.folder import Folder
from gridhold_server.content.problems import ContentError, Problems
from gridhold_server.content.slips import Mention, look_for_slips
from gridhold_server.content.syntax import tree_of
from gridhold_server.content.tables import read_text
from gridhold_server.content.time_limit import Overtime, time_limit
from gridhold_server.model.declarations import Brain, Formula, Script, scripts_made
from gridhold_shared.errors import did_you_mean

MAX_IMPORT_SECONDS = 6.0  # for each file, with the libraries that it imports
_package_numbers = count(1)


class _Importer:
    """Imports the files as one package that is new for each load, and never from bytecode, which can be stale."""

    def __init__(self, folder: Folder, paths: list[Path], problems: Problems) -> None:
        self.package = f"_gridhold_world_{next(_package_numbers)}"
        self.paths: dict[str, Path] = {}
        for path in paths:
            name = ".".join((self.package, *path.relative_to(folder.root).with_suffix("").parts))
            other = self.paths.setdefault(unicodedata.normalize("NFKC", name), path)  # as Python reads an import
            if other != path:
                problems.error(folder.shown(path), "", f"{folder.shown(other)} has the same name. Rename one of them.")

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        is_package = any(known.startswith(f"{name}.") for known in self.paths)
        return ModuleSpec(name, self, is_package=is_package) if is_package or name in self.paths else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if path := self.paths.get(module.__name__):
            module.__file__ = str(path.resolve())
            exec(_compiled(path.read_bytes(), module.__file__), vars(module))


@lru_cache(maxsize=512)
def _compiled(source: bytes, file: str) -> CodeType:
    """Each Scenario runs the files again."""
    return compile(source, file, "exec", dont_inherit=True)


def load_code(
    folder: Folder, subfolders: tuple[str, ...], problems: Problems, mentions: list[Mention] | None
) -> list[tuple[str, Brain | Script | Formula]]:
    """Each brain and script, with the file that defines it.

    Unless `mentions` is None, the files are read for slips, and the names that they use are added to it.
    """
    importer = _Importer(folder, [path for name in subfolders for path in folder.files(name, ".py")], problems)
    files = {str(path.resolve()): folder.shown(path) for path in importer.paths.values()}
    declared: list[tuple[str, Brain | Script | Formula]] = []
    made: list[Script] = []
    collecting, known_errors = scripts_made.set(made), len(problems.errors)
    sys.meta_path.insert(0, importer)
    try:
        for name, path in importer.paths.items():
            try:
                if mentions is not None and (tree := tree_of(read_text(path, folder.shown(path)).encode())):
                    mentions += look_for_slips(tree, folder.shown(path), problems)
                with time_limit(MAX_IMPORT_SECONDS):
                    values = vars(importlib.import_module(name)).values()
            except ContentError as error:
                problems.errors += error.problems
                continue
            except (Exception, SystemExit, Overtime) as error:
                _report(error, files, folder.shown(path), problems)
                continue
            own = (
                value
                for value in values
                if isinstance(value, Brain | Script | Formula) and value.function.__module__ == name
            )
            declared += ((folder.shown(path), value) for value in dict.fromkeys(own))
    finally:
        scripts_made.reset(collecting)
        sys.meta_path.remove(importer)
        for name in [name for name in list(sys.modules) if name.partition(".")[0] == importer.package]:
            del sys.modules[name]
    if len(problems.errors) == known_errors:
        _warn_of_lost_scripts(made, {value for _, value in declared}, files, problems)
    return declared


def _warn_of_lost_scripts(
    made: list[Script], found: set[Brain | Script | Formula], files: dict[str, str], problems: Problems
) -> None:
    for script in made:
        code = script.function.__code__
        if script not in found and code.co_filename in files:
            what = f"{script.trigger} script" + (f" for '{script.subject}'" if script.subject else "")
            cure = "Give each script a name of its own, at the top level of the file that defines it."
            problems.warn(files[code.co_filename], f"line {code.co_firstlineno}", f"The {what} never runs. {cure}")


def _report(error: BaseException, files: dict[str, str], importing: str, problems: Problems) -> None:
    """Names the innermost line that is the world's own. `files` gives the name to show for each of its paths."""
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 0))
    own = [(files[path], f"line {line}") for path, line in places if path in files]
    text = error.msg if isinstance(error, SyntaxError) else re.sub(r"_gridhold_world_\d+\.| \(.*\)$", "", str(error))
    file, line = own[-1] if own else (importing, "")
    problems.error(file, line, f"{type(error).__name__}: {text.rstrip('.')}.{_hint(error, file, files.values())}")


def _hint(error: BaseException, file: str, files: Iterable[str]) -> str:
    public = sys.modules["gridhold_server"].__all__
    if isinstance(error, NameError) and error.name in public:
        return f" Add: from gridhold_server import {error.name}"
    if isinstance(error, ModuleNotFoundError):
        here = Path(file).parent.parts
        for other in sorted(map(Path, files), key=lambda other: other.parent.parts != here):
            if unicodedata.normalize("NFKC", other.stem) == error.name:
                package = "." if other.parent.parts == here else "." * (len(here) + 1) + ".".join(other.parent.parts)
                module = f"{package.removesuffix('.')}.{error.name}"
                whole = f"from {package} import {error.name}"
                return f" For a file of this world, write '{whole}', or begin with 'from {module} import'."
    if isinstance(error, ImportError) and error.name == "gridhold_server":
        return did_you_mean(str(error).split("'")[1], public)
    return ""
