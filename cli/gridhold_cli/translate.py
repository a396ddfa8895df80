"""`gridhold translate`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridhold_shared.errors import GridholdError
from gridhold_shared.text import printable
from gridhold_shared.translation import tidy_tag

if TYPE_CHECKING:
    from gridhold_server.content.wording import Wording

SHIPPED = "gridhold"  # in place of a file


def translate(
    world: Annotated[Path, typer.Argument(metavar="WORLD", help="A world folder.")],
    language: Annotated[str, typer.Argument(metavar="LANGUAGE", help="Such as ko or pt-BR.")],
    engine: Annotated[
        bool, typer.Option("--engine", help="Also list the server's own sentences, and the inherited content.")
    ] = False,
) -> None:
    """Write or update text/LANGUAGE.po with all of a world's text. Existing translations are kept."""
    from gridhold_server.content.folder import TEXT_FOLDER, Folder
    from gridhold_server.content.loader import WorldLoader
    from gridhold_server.content.manifest import find_entry
    from gridhold_server.content.po_files import updated
    from gridhold_server.content.problems import Problems
    from gridhold_server.content.translations import catalogue_files
    from gridhold_server.content.wording import warn_of_untranslatable, wording_of

    if not (tag := tidy_tag(language)):
        raise GridholdError(f"'{printable(language)[:40]}' is not a language's tag. Give one such as ko or pt-BR.")
    if world.is_file():
        raise GridholdError("Give a world's folder. 'gridhold new FOLDER' makes one.")
    with redirect_stdout(sys.stderr):  # the world's own Python may print
        loader = WorldLoader(world, Problems(), translated=False)
    if tag == loader.world.edition().language.tag and not engine:
        raise GridholdError(f"The world is written in '{tag}'. If it is not, set language = \"...\" in world.toml.")
    problems = Problems()
    usual = (find_entry(world, TEXT_FOLDER) or world / TEXT_FOLDER) / f"{tag.replace('-', '_')}.po"
    path, wording = catalogue_files(Folder(world), problems).get(tag, usual), wording_of(loader.world)
    for sentence, files in _shipped_wording(None if engine else path, tag).items():
        wording.setdefault(sentence, files)
    result = updated(path, tag, wording, loader.world.id)
    try:
        path.parent.mkdir(exist_ok=True)
        (draft := path.with_suffix(".tmp")).write_bytes(result.data)
        draft.replace(path)
    except OSError as error:
        raise GridholdError(f"Cannot write {path}: {error.strerror}.") from None
    warn_of_untranslatable(loader.world, problems)
    for problem in problems.warnings:
        print(f"warning: {problem}")
    aside = f" {result.set_aside} whose source has gone are kept at its end." if result.set_aside else ""
    print(f"{path}: {result.total} texts, {len(result.untranslated)} to translate.{aside}")


def _shipped_wording(only_those_in: Path | None, tag: str) -> "Wording":
    """The engine's and the inherited sentences, which a world's catalogue may hold too."""
    from gridhold_server.content.po_files import sentences_in
    from gridhold_server.content.translations import INHERITED_PLACES, STARTER_TEXT
    from gridhold_shared.phrasebooks import ENGINE_TEXT, SERVER_PLACES

    listed = sentences_in(only_those_in, tag) if only_those_in else {}
    held = {it.source for it, files in listed.items() if files in ([], [SHIPPED])}
    return {
        sentence: [SHIPPED]
        for folder, places in ((ENGINE_TEXT, SERVER_PLACES), (STARTER_TEXT, INHERITED_PLACES))
        for sentence, files in sentences_in(folder / "ko.po", "ko").items()  # which is kept complete
        if any(file.startswith(places) for file in files) and (only_those_in is None or sentence.source in held)
    }
