"""Finds and parses the files of one map, and words what is wrong with them."""

import json
import os
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Final, TypeVar, cast
from xml.parsers.expat import ErrorString, ExpatError

from pydantic import BaseModel, ValidationError

from gridhold_server.content.problems import ContentError, Problem, Problems
from gridhold_server.content.scratch import scratch
from gridhold_server.content.tiled.tmx import RefusedXmlError, parse_xml
from gridhold_shared.scenery import image_size

MAX_FILE_BYTES: Final = 64 * 2**20
MAX_TOTAL_BYTES: Final = 256 * 2**20
MAX_WARNINGS: Final = 100

_MAX_KEPT_BYTES: Final = 2**18
_JSON_SUFFIXES: Final = (".tmj", ".tsj", ".tj", ".json")
SAVE_AGAIN: Final = "Mend it, or save the file again from Tiled."

Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True, slots=True, eq=False)
class ImageFile:
    data: bytes
    width: int
    height: int


class MapFiles:
    def __init__(self, map_path: Path, root: Path | None, problems: Problems) -> None:
        self.found: list[Path] = []  # every file that the map refers to
        self._root = root.resolve() if root else None
        self._names_from = (root or map_path.parent).resolve()
        self._problems = problems
        self._bytes_read = 0
        self._warnings: set[tuple[Path, str, str]] = set()
        self._listings: dict[Path, list[str]] = {}
        self._images: dict[Path, ImageFile | None] = {}

    def error(self, path: Path, place: str, message: str) -> ContentError:
        return ContentError(Problem(self._name(path), place, message))

    def warn(self, path: Path, place: str, message: str) -> None:
        if len(self._warnings) < MAX_WARNINGS and (path, place, message) not in self._warnings:
            self._warnings.add((path, place, message))
            self._problems.warn(self._name(path), place, message)

    def parse(self, path: Path, kind: str, model: type[Model]) -> Model:
        """`kind` is what the file must be: map, tileset or template."""
        data = self._read(path)
        parse = _parse_once if kind != "map" and len(data) <= _MAX_KEPT_BYTES else _parse
        try:
            return cast(Model, parse(data, path.suffix.lower(), kind, model))
        except _Unusable as error:
            raise self.error(path, *error.args) from None

    def find(self, referrer: Path, place: str, reference: str) -> Path | None:
        """The file that `reference` leads to, whatever its letter case, as on Windows."""
        written = reference.replace("\\", "/")
        if written.startswith("//") or "\0" in written:  # only to look at a network share would sign in to it
            return None
        wanted = Path(os.path.normpath(referrer.parent.resolve() / written))
        found = self._as_spelt_on_disk(wanted, referrer.parent.resolve())
        if found is None:
            return None
        if _composed(str(found)) != _composed(str(wanted)):
            message = f"'{reference}' differs in letter case from the file '{self._name(found)}', so Tiled on Linux"
            self.warn(referrer, place, f"{message} will not find it. Rename one to match the other.")
        if self._root and not found.resolve().is_relative_to(self._root):
            message = f"'{reference}' is outside the world folder, so a copy of the world will lack it."
            self.warn(referrer, place, f"{message} Move it into the folder.")
        self.found.append(found)
        return found

    def require(self, referrer: Path, place: str, reference: str) -> Path:
        if found := self.find(referrer, place, reference):
            return found
        raise self.error(referrer, place, f"'{reference}' is missing. Put it there, or correct the path in Tiled.")

    def find_image(self, referrer: Path, place: str, reference: str) -> Path | None:
        if not reference:
            return None
        if not (found := self.find(referrer, place, reference)):
            message = f"The image '{reference}' is missing, so it is not drawn."
            self.warn(referrer, place, f"{message} Put it there, or correct the path in Tiled.")
        return found

    def image(self, path: Path | None) -> ImageFile | None:
        """Nothing but a picture is returned, because players can fetch whatever this returns."""
        if path is None:
            return None
        if path not in self._images:
            data = self._read(path)
            size = image_size(data)
            self._images[path] = ImageFile(data, *size) if size else None
            if not size:
                self.warn(path, "", "This is not a PNG, JPEG, GIF, BMP or WebP image, so it is not drawn. Use a PNG.")
        return self._images[path]

    def _name(self, path: Path) -> str:
        path = path.parent.resolve() / path.name
        if path.anchor != self._names_from.anchor:  # another drive
            return path.as_posix()
        return Path(os.path.relpath(path, self._names_from)).as_posix()

    def _read(self, path: Path) -> bytes:
        try:
            with path.open("rb") as file:
                data = file.read(min(path.stat().st_size, MAX_FILE_BYTES) + 1)
        except OSError as error:
            raise self.error(path, "", f"It cannot be read: {error.strerror}. Check its path and access.") from None
        self._bytes_read += len(data)
        if len(data) > MAX_FILE_BYTES or self._bytes_read > MAX_TOTAL_BYTES:
            limits = f"A file may have {MAX_FILE_BYTES >> 20} MiB, and all files of a map {MAX_TOTAL_BYTES >> 20} MiB."
            raise self.error(path, "", f"It is too large. {limits} Compress the layers, or split the map.")
        return data

    def _as_spelt_on_disk(self, wanted: Path, start: Path) -> Path | None:
        """Compares with listings, so that a system which ignores letter case gives the same warnings."""
        found = next((folder for folder in (start, *start.parents) if wanted.is_relative_to(folder)), None)
        found = found or Path(wanted.anchor)
        try:
            for part in wanted.relative_to(found).parts:
                if found not in self._listings:
                    self._listings[found] = sorted(entry.name for entry in found.iterdir())
                names = self._listings[found]
                alike = (name for name in names if _composed(name).lower() == _composed(part).lower())
                found /= part if part in names else next(alike, part)
            return found if found.is_file() else None
        except (OSError, ValueError):
            return None


class _Unusable(Exception):
    """With the place and the message."""


def _parse(data: bytes, suffix: str, kind: str, model: type[BaseModel]) -> BaseModel:
    fields = _fields(data, suffix)
    if not isinstance(fields, dict) or fields.get("type", kind) != kind:
        raise _Unusable("", f"This is not a Tiled {kind}. Name a file that Tiled saved as a {kind}.")
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
        cause = first["msg"].removeprefix("Value error, ")
        raise _Unusable(_place(fields, first["loc"]), f"{cause[0].upper()}{cause[1:]}. {SAVE_AGAIN}") from None


_parse_once = scratch(lru_cache(maxsize=16)(_parse))  # a world's maps share their tilesets


def _fields(data: bytes, suffix: str) -> object:
    try:
        return json.loads(data) if suffix in _JSON_SUFFIXES else parse_xml(data)
    except json.JSONDecodeError as error:
        place, message = f"line {error.lineno}", f"This is not valid JSON: {error.msg}. {SAVE_AGAIN}"
    except ExpatError as error:
        place, message = f"line {error.lineno}", f"This is not valid XML: {ErrorString(error.code)}. {SAVE_AGAIN}"
    except RefusedXmlError as error:
        place, message = "", str(error)
    except RecursionError:
        place, message = "", f"It is nested too deeply. {SAVE_AGAIN}"
    except (ValueError, LookupError):
        place, message = "", "Its text cannot be read. Save it as UTF-8, as Tiled does."
    raise _Unusable(place, message)


def _composed(name: str) -> str:
    """macOS may store a Korean or accented name as separate letters."""
    return unicodedata.normalize("NFC", name)


def _place(fields: Any, location: tuple[int | str, ...]) -> str:
    """Such as "layer 'Things', object 12, width"."""
    steps: list[str] = []
    for step in location[:12]:
        if isinstance(step, int) and isinstance(fields, list):
            fields = fields[step]
            known = fields if isinstance(fields, dict) else {}
            label = f"'{str(known['name'])[:40]}'" if known.get("name") else str(known.get("id", step + 1))[:40]
            steps[-1] = f"{steps[-1].replace('ies', 'y').removesuffix('s')} {label}"
        elif isinstance(fields, dict):
            fields = fields.get(step)
            steps.append(str(step))
    return ", ".join(steps)
