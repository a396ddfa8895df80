"""A world's Python files: its brains and scripts."""

import ast
import importlib
import sys
import traceback
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec
from itertools import count
from pathlib import Path
from types import ModuleType

from gridhold_server.content.folder import Folder
from gridhold_server.content.problems import Problems
from gridhold_server.sim.declarations import Brain, Script
from gridhold_server.sim.hero import Hero
from gridhold_server.sim.monster import Monster

_VERBS = {name for api in (Monster, Hero) for name, member in vars(api).items() if hasattr(member, "__wrapped__")}
_package_numbers = count(1)


class _Importer:
    """Imports the files as one package that is new for each load, and never from bytecode, which can be stale."""

    def __init__(self, folder: Folder, paths: list[Path]) -> None:
        self.package = f"_gridhold_world_{next(_package_numbers)}"
        self.paths = {
            ".".join((self.package, *path.relative_to(folder.root).with_suffix("").parts)): path for path in paths
        }

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        is_package = any(known.startswith(f"{name}.") for known in self.paths)
        return ModuleSpec(name, self, is_package=is_package) if is_package or name in self.paths else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if path := self.paths.get(module.__name__):
            module.__file__ = str(path.resolve())
            exec(compile(path.read_bytes(), module.__file__, "exec", dont_inherit=True), vars(module))


def load_code(folder: Folder, subfolders: tuple[str, ...], problems: Problems) -> list[tuple[str, Brain | Script]]:
    """Each brain and script, with the file that defines it."""
    importer = _Importer(folder, [path for name in subfolders for path in folder.files(name, ".py")])
    files = {str(path.resolve()): folder.shown(path) for path in importer.paths.values()}
    declared: list[tuple[str, Brain | Script]] = []
    sys.meta_path.insert(0, importer)
    try:
        for name, path in importer.paths.items():
            try:
                _look_for_slips(ast.parse(path.read_bytes(), str(path.resolve())), folder.shown(path), problems)
                values = vars(importlib.import_module(name)).values()
            except (Exception, SystemExit) as error:
                _report(error, files, folder.shown(path), problems)
                continue
            own = (value for value in values if isinstance(value, Brain | Script) and value.function.__module__ == name)
            declared += ((folder.shown(path), value) for value in dict.fromkeys(own))
    finally:
        sys.meta_path.remove(importer)
        for name in [name for name in list(sys.modules) if name.partition(".")[0] == importer.package]:
            del sys.modules[name]
    return declared


def _report(error: BaseException, files: dict[str, str], importing: str, problems: Problems) -> None:
    """Names the innermost line that is the world's own. `files` gives the name to show for each of its paths."""
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 0))
    own = [(files[path], f"line {line}") for path, line in places if path in files]
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    problems.error(*(own[-1] if own else (importing, "")), f"{type(error).__name__}: {text}")


def _look_for_slips(tree: ast.Module, file: str, problems: Problems) -> None:
    """Finds at once what would otherwise show only when that line runs, or not at all."""
    for line, module, name in _imported_names(tree):
        if (module, name) == ("time", "sleep"):
            problems.error(file, f"line {line}", "time.sleep would stop the whole server. Use the verb wait(seconds).")
        elif module == "asyncio":
            problems.warn(
                file, f"line {line}", "asyncio cannot be used in a brain or script. Use the verb wait(seconds)."
            )
        elif module in ("random", "time"):
            instead = "me.random or player.random" if module == "random" else "me.now"
            problems.warn(file, f"line {line}", f"{module}.{name} makes tests and replays differ. Use {instead}.")
    for function in ast.walk(tree):
        if isinstance(function, ast.AsyncFunctionDef) and function.args.args:
            for node in ast.walk(function):
                match node:
                    case ast.Expr(ast.Call(ast.Attribute(ast.Name(api), verb))) if api == function.args.args[0].arg:
                        if verb in _VERBS:
                            problems.warn(file, f"line {node.lineno}", f"'await' is missing before {api}.{verb}(...).")


def _imported_names(tree: ast.Module) -> Iterator[tuple[int, str, str]]:
    nodes = list(ast.walk(tree))
    modules = {
        name.asname or name.name: name.name for node in nodes if isinstance(node, ast.Import) for name in node.names
    }
    for node in nodes:
        match node:
            case ast.ImportFrom(str(module), names, 0):
                yield from ((node.lineno, module, name.name) for name in names if name.name != "Random")
            case ast.Attribute(ast.Name(alias), name) if alias in modules and name != "Random":
                yield node.lineno, modules[alias], name
