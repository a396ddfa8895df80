"""`gridhold new`."""

import re
import secrets
import shutil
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
    try:
        if folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
            raise GridholdError(f"{folder} is not empty, so nothing was written. Name a new folder.")
        name = re.sub(r"[^a-z0-9]+", "-", folder.resolve().name.lower()).strip("-")[:40] or "world"
        _copy(STARTER if source else TEMPLATES / "small", folder)
        _copy(TEMPLATES / "project", folder)
        # The id selects the database, so two worlds in folders of the same name must not share one.
        title = re.sub(r"[^\w]+|_", " ", folder.resolve().name).strip().title()[:60] or "My World"
        text = (folder / MANIFEST).read_text(encoding="utf-8")
        text = re.sub(r"(?m)^id = .*\ntitle = .*", f'id = "{name}-{secrets.token_hex(3)}"\ntitle = "{title}"', text)
        (folder / MANIFEST).write_text(text, encoding="utf-8")
    except OSError as error:
        raise GridholdError(f"Cannot write {error.filename or folder}: {error.strerror}.") from None
    print(f"Wrote a world to {folder}. Its README.md says what is where. Next:\n")
    print(f'    gridhold play "{folder}"\n    python -m pytest "{folder}"')


def _copy(source: Path, target: Path) -> None:
    """Contents only, as an installed package's files may be read-only. 'dot-x' is written as '.x'."""
    for path in source.rglob("*"):
        relative = path.relative_to(source)
        copy = target / relative.with_name(re.sub("^dot-", ".", relative.name))
        if path.is_file() and not {"__pycache__", ".pytest_cache"} & set(relative.parts) and not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
