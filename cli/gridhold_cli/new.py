"""`gridhold new`."""

import os
import re
import secrets
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from gridhold_shared.errors import GridholdError

TEMPLATES = Path(__file__).parent / "templates"


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that is new or empty.")],
    source: Annotated[str, typer.Option("--from", metavar="starter", help="Copy the whole starter game.")] = "",
) -> None:
    """Write a world of your own: a map, a monster with a custom brain, and its test."""
    from gridhold_server.content.manifest import MANIFEST, STARTER

    if source.lower() not in ("", "starter"):
        raise GridholdError(f"--from takes only 'starter', not '{source}'.")
    name = folder.resolve().name
    title = re.sub(r"[\W_]+", " ", name).strip().title()[:60] or "My World"
    # The id selects the database, so two worlds in folders of the same name must not share one.
    world_id = f"{re.sub(r'[^a-z0-9]+', '-', name.lower())[:40].strip('-') or 'world'}-{secrets.token_hex(3)}"
    try:
        if folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
            raise GridholdError(f"{folder} is not empty, so nothing was written. Name a new folder.")
        _copy(STARTER if source else TEMPLATES / "small", folder)
        _copy(TEMPLATES / "project", folder)
        _replace(folder / MANIFEST, r"^id = .*\ntitle = .*", f'id = "{world_id}"\ntitle = "{title}"')
        _replace(folder / "README.md", r"^# .*", f"# {title}")
        _replace(folder / "compose.yaml", r"^name: .*", f'name: "{world_id}"')
    except OSError as error:
        raise GridholdError(f"Cannot write {error.filename or folder}: {error.strerror}.") from None
    print(f"Wrote a world to {folder}. Its README.md says what is where. Next:\n")
    for command in _next_commands(str(folder)):
        print("   ", subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command))


def _copy(source: Path, target: Path) -> None:
    """Contents only, as an installed package's files may be read-only. 'dot-x' is written as '.x'."""
    for path in source.rglob("*"):
        relative = path.relative_to(source)
        copy = target / relative.with_name(re.sub("^dot-", ".", relative.name))
        if path.is_file() and not {"__pycache__", ".pytest_cache"} & set(relative.parts) and not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


def _replace(path: Path, pattern: str, text: str) -> None:
    changed = re.sub(pattern, text, path.read_text(encoding="utf-8"), count=1, flags=re.MULTILINE)
    path.write_text(changed, encoding="utf-8", newline="\n")


def _next_commands(folder: str) -> list[list[str]]:
    """In the form that works for this user, who has either a checkout or an installed Gridhold."""
    launcher = Path(sys.prefix).parent / "run.py"
    if launcher.is_file() and Path(sys.argv[0]).name == "__main__.py":
        here = launcher.parent == Path.cwd()
        run = ["py" if os.name == "nt" else "python3", launcher.name if here else str(launcher)]
        return [[*run, "play", folder], [*run, "test", folder]]
    python = "python" if shutil.which("python") == sys.executable else sys.executable
    install = [] if find_spec("pytest") else [[python, "-m", "pip", "install", "pytest"]]
    return [["gridhold", "play", folder], *install, [python, "-m", "pytest", folder]]
