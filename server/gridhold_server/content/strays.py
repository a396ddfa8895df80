"""Files that seem meant for the game, but that it does not read or use."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from pathlib import Path

from gridhold_server.content.catalogue import Catalogue
from gridhold_server.content.cover import ICON, JPEG_ENDINGS, PICTURE
from gridhold_server.content.folder import CONTENT_FOLDERS, SOUND_ENDINGS, Folder, is_leftover, is_legible
from gridhold_server.content.kinds import Kinds
from gridhold_server.content.manifest import MANIFEST, STARTER, find_entry
from gridhold_server.content.maps import TEXT_SUFFIXES, TILED_SUFFIXES
from gridhold_server.content.problems import Problems
from gridhold_server.content.tables import toml_text
from gridhold_server.model.specs import canonical
from gridhold_shared.errors import did_you_mean
from gridhold_shared.translation import tidy_tag

ILLEGIBLE = "Its name is not UTF-8, as when a zip from Windows is unpacked on another system. Rename it."

_READ = {
    "monsters": (".toml",), "skills": (".toml",), "items": (".toml",), "effects": (".toml",), "classes": (".toml",),
    "brains": (".py",), "scripts": (".py",),
    "art": (".png",), "maps": TILED_SUFFIXES + TEXT_SUFFIXES, "tilesets": (),
    "sounds": SOUND_ENDINGS, "text": (".po",),
}  # fmt: skip
_PICTURES = (".png", ".jpg", ".jpeg", ".jfif", ".gif", ".bmp", ".webp", ".avif", ".heic", ".tga", ".tif", ".tiff")
_RECORDINGS = ("", ".flac", ".m4a", ".aac", ".opus", ".oga", ".wma", ".aif", ".aiff", ".mid", ".midi", ".mp4", ".webm")
_DOCUMENTS = ("", ".txt", ".rtf", ".doc", ".docx", ".odt", ".hwp", ".toml", ".tml", ".py", ".pyw", ".ipynb")
_NOTES = ("readme", "license", "licence", "copying", "credits", "authors", "notes", "todo")
_OTHER_FOLDER_NAMES = {"sprites": "art", "images": "art", "enemies": "monsters", "mobs": "monsters", "zones": "maps"}
_OTHER_FOLDER_NAMES |= dict.fromkeys(("music", "audio", "bgm", "sfx"), "sounds")
_OTHER_FOLDER_NAMES |= dict.fromkeys(("locale", "locales", "lang", "languages", "i18n", "translations"), "text")
_DECORATED = re.compile(rb"^@(brain|npc|chest|door|region|command|on_(join|kill|death|use))\b", re.MULTILINE)


def report_unread_files(folder: Folder, used_by_maps: Collection[Path], problems: Problems) -> None:
    used = {path.resolve() for path in used_by_maps}
    for entry in sorted(folder.root.iterdir()):
        holds_used = any(path.is_relative_to(entry) for path in used)
        if not (holds_used or is_leftover(entry.name)) and (why := _why_unread_at_top(entry)):
            problems.warn(entry.name, "", why)
    for subfolder, endings in _READ.items():
        paths = folder.entries(subfolder)
        read = {canonical(path.stem) for path in paths if path.suffix.lower() in endings}
        for path in paths:
            shown = folder.shown(path)
            if subfolder == "maps" and path.name.startswith("_"):
                continue
            if path.suffix.lower() in endings and not is_legible(shown):
                problems.error(shown, "", ILLEGIBLE)
            elif why := _why_unread(path, subfolder, read, used):
                problems.warn(shown, "", why)


def _why_unread_at_top(entry: Path) -> str:
    name = canonical(entry.name)
    if entry.is_dir():
        if name in CONTENT_FOLDERS and find_entry(entry.parent, name) != entry:
            return f"This folder is not read. Move its files into the one named {name}/."
        meant = _OTHER_FOLDER_NAMES.get(name) or _slip_for(name, CONTENT_FOLDERS, 0.8)
        return f"This folder is not read. Did you mean '{meant}'?" if meant else ""
    if name.endswith(".toml") and name not in (MANIFEST, "pyproject.toml", "ruff.toml", "uv.toml"):
        return "This file is not read. Move it into monsters/, skills/, items/, effects/ or classes/."
    if name.endswith(".po"):
        return "This file is not read. Move it into text/."
    if name.endswith((".tmx", ".tmj", ".map")):
        return "This file is not read. Move it into maps/."
    if name.endswith(".py") and entry.is_file() and _DECORATED.search(entry.read_bytes()):
        return "This file is not read. Move it into brains/ or scripts/."
    return ""


def _why_unread(path: Path, subfolder: str, read: Collection[str], used: Collection[Path]) -> str:
    """`read` has the names that this subfolder defines."""
    endings, ending, inner_ending = _READ[subfolder], path.suffix.lower(), Path(path.stem).suffix.lower()
    if path.is_symlink() and not path.is_file():
        return "This link is not followed. Put the files themselves here."
    if path.is_dir() or canonical(path.stem) in _NOTES:
        return ""
    if ending in endings:
        if inner_ending in endings and subfolder != "art":  # a picture may be in use under such a name
            return f"Its name has two endings, so it defines '{canonical(path.stem)}'. Remove one of them."
        return ""
    match subfolder:
        case "tilesets":
            is_map = ending in (".tmx", ".tmj") and path.resolve() not in used
            return "This file is not read. Move it into maps/." if is_map else ""
        case "art":  # painters keep their working files here
            is_meant = ending in (*_PICTURES, "", ".py", ".tmx") and canonical(path.stem) not in read
            if inner_ending in (".toml", ".json") and ending == ".txt":
                return f"This file is not read, as its name does not end in {inner_ending}."
            if ending in (".toml", ".json"):
                return ""
            is_meant |= canonical(path.stem) in {ICON, PICTURE} - set(read) and ending in (".ico", ".svg")
            is_meant &= not (canonical(path.stem) == PICTURE and ending in JPEG_ENDINGS)
        case "text":  # editors of catalogues leave compiled ones
            is_meant = ending not in (".mo", ".pot", ".md") and tidy_tag(path.name) != ""
        case "sounds":  # and musicians theirs
            is_meant = ending in _RECORDINGS and canonical(path.stem) not in read
        case "brains" | "scripts":  # code may read data that lies beside it
            is_meant = ending in _DOCUMENTS
        case "maps":
            is_meant = ending in (*_DOCUMENTS, ".xml", ".csv", ".ldtk", ".text") and canonical(path.stem) not in read
        case _:
            is_meant = ending != ".md"
    if (is_meant or inner_ending in endings) and path.resolve() not in used:
        return f"This file is not read, as its name does not end in {' or '.join(endings)}."
    return ""


def warn_of_unused_art(catalogue: Catalogue, kinds: Kinds, npcs: Collection[str], used: Collection[Path]) -> None:
    """A spare picture is no mistake, unless its name is nearly that of something with no picture of its own."""
    starter = STARTER.resolve()
    own = {name: it for name, it in catalogue.art.items() if it.folder.root != starter}
    wanting = defaultdict(list)  # by first letter, as a bought pack can leave thousands of spares to compare
    for name in {*kinds.monsters, *kinds.items, *npcs, *catalogue.sprites} - own.keys():
        wanting[name[:1]].append(name)
    of_maps = {path.resolve() for path in used}
    for name, source in own.items():
        folder, path = source.folder, source.path
        if name in catalogue.sprites or source.key or catalogue.art.is_described(path) or path.resolve() in of_maps:
            continue
        if name in kinds.skills and kinds.skills[name].spec.icon == "skill":
            hint = f" For the skill's icon, write icon = {toml_text(name)} in its file."
        else:
            hint = did_you_mean(name, wanting[name[:1]])
        if hint and not (STARTER / "art" / path.name).exists():
            catalogue.problems.warn(folder.shown(path), "", f"Nothing uses this picture.{hint}")


def warn_of_missed_replacements(kinds: Kinds, files: Mapping[str, bytes], problems: Problems) -> None:
    """`monsters/archr.toml` is a new kind, though if nothing names it, it was probably to replace the archer."""
    for definitions in (kinds.monster_files, kinds.skill_files, kinds.item_files):
        sources = definitions.sources
        inherited = [name for name, source in sources.items() if source.file not in files]
        for name, source in sources.items():
            first_word = re.split(r"[ .(]", name)[0]
            meant = first_word if first_word in inherited else _slip_for(name, inherited, 0.85)
            if meant and source.file in files and not name[-1:].isdigit() and not _is_named(name, files):
                message = f"Nothing uses '{name}'. To replace the starter's '{meant}', name the file {meant}.toml."
                problems.warn(source.file, "", message)


def _is_named(name: str, files: Mapping[str, bytes]) -> bool:
    quoted = re.compile(rb"[\"';]%s[\"'&]" % re.escape(name.encode()), re.IGNORECASE)
    return any(map(quoted.search, files.values()))


def _slip_for(name: str, known: Collection[str], likeness: float) -> str:
    return "" if name in known else next(iter(get_close_matches(name, known, n=1, cutoff=likeness)), "")
