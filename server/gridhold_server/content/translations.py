"""A world's text/ folder, laid over the starter's and the engine's translations."""

from collections.abc import Mapping
from pathlib import Path

from gridhold_server.content.folder import INHERITED_FOLDERS, TEXT_FOLDER, Folder
from gridhold_server.content.manifest import STARTER
from gridhold_server.content.problems import ContentError, Problems
from gridhold_server.content.tables import read_text
from gridhold_shared.phrasebooks import ENGINE_TEXT, SERVER_PLACES, read_phrasebook, shipped
from gridhold_shared.translation import Entry, Language, Phrasebook, nearest, tidy_tag

STARTER_TEXT = STARTER / TEXT_FOLDER
INHERITED_PLACES = tuple(f"{name}/" for name in INHERITED_FOLDERS)


def catalogue_files(folder: Folder, problems: Problems) -> dict[str, Path]:
    """By language."""
    found: dict[str, Path] = {}
    for path in folder.files(TEXT_FOLDER, ".po"):
        if not (tag := tidy_tag(path.stem)):
            problems.error(folder.shown(path), "", "Name it after its language, such as ko.po or pt_BR.po.")
        elif (other := found.setdefault(tag, path)) != path:
            problems.error(folder.shown(path), "", f"{folder.shown(other)} is for the same language. Keep one of them.")
    return found


def read_languages(folder: Folder | None, own_tag: str, problems: Problems) -> dict[str, Language]:
    """All that a player can choose, the world's own first."""
    books: dict[str, Phrasebook] = {own_tag: {}}
    for tag, path in catalogue_files(folder, problems).items() if folder else ():
        assert folder
        books[tag] = _read(path, folder.shown(path), tag, problems)
    engine, inherited = shipped(ENGINE_TEXT, *SERVER_PLACES), shipped(STARTER_TEXT, *INHERITED_PLACES)
    tags = [*books, *(tag for tag in engine if not nearest(tag, books))]
    return {
        tag: Language(tag, _layered(tag, inherited) | _layered(tag, books, own_tag), _layered(tag, engine))
        for tag in tags
    }


def _layered(tag: str, books: Mapping[str, Phrasebook], own_tag: str = "") -> dict[str, Entry]:
    """What pt-BR lacks comes from pt. The source is complete, so nothing lies under it."""
    fitting = nearest(tag, books)
    fitting = fitting[: fitting.index(own_tag) + 1] if own_tag in fitting else fitting
    return {key: entry for other in reversed(fitting) for key, entry in books[other].items()}


def _read(path: Path, file: str, tag: str, problems: Problems) -> Phrasebook:
    try:
        book, mistakes = read_phrasebook(read_text(path, file), tag)
    except ContentError as error:
        problems.errors += error.problems
        return {}
    for mistake in mistakes:
        problems.error(file, f"line {mistake.line}", str(mistake))
    return book
