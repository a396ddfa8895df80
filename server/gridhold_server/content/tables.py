"""TOML files as tables, and tables as validated models."""

import copy
import json
import re
import tomllib
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from gridhold_server.content.problems import ContentError, Problem, Problems
from gridhold_server.content.scratch import scratch
from gridhold_server.model.specs import canonical
from gridhold_shared.errors import did_you_mean

MAX_TEXT_BYTES = 8 * 2**20
MISPLACED = "This key is in the table above it. Move it up, before the first [heading]."

Table = dict[str, Any]
KeyPath = tuple[int | str, ...]
Model = TypeVar("Model", bound=BaseModel)

_PLAIN_WORDS = {
    "missing": "This key is required.",
    "int_type": "This must be a whole number, without quotes.",
    "float_type": "This must be a number, without quotes.",
    "bool_type": "This must be true or false, without quotes.",
    "string_type": "This must be text in quotes.",
    "tuple_type": "This must be a list in [square brackets].",
    "list_type": "This must be a list in [square brackets].",
    "dict_type": "This must be a table.",
    "model_type": "This must be a table.",
}


def read_text(path: Path, shown_as: str) -> str:
    try:
        if path.stat().st_size > MAX_TEXT_BYTES:
            raise ContentError(Problem(shown_as, "", f"The file is over {MAX_TEXT_BYTES // 2**20} MiB."))
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ContentError(Problem(shown_as, "", "The file is not UTF-8. Save it again as UTF-8.")) from None
    except OSError as error:
        raise ContentError(Problem(shown_as, "", f"The file cannot be read: {error.strerror}.")) from None


def read_table(path: Path, shown_as: str, verbatim: str = "") -> Table:
    """With every key in its canonical form, but for those in the table `verbatim`."""
    text = read_text(path, shown_as)
    try:
        table: Table = _canonical_keys(tomllib.loads(text) if verbatim else _parsed(text), verbatim)
    except (ValueError, RecursionError) as error:
        raise ContentError(
            Problem(shown_as, "", f"This is not valid TOML: {error}.{_hint(str(error), text)}")
        ) from None
    return table


@scratch
@lru_cache(maxsize=256)
def _parsed(text: str) -> Table:
    """Shared, so only a copy is handed on. Every world has the starter's files, and a reload changes few."""
    return tomllib.loads(text)


def _hint(error: str, text: str) -> str:
    if place := re.search(r"line (\d+), column (\d+)", error):
        found = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
        if found == "`":
            return " Remove the ``` lines, which were pasted with it."
        if not (found.isascii() or found.isalpha()):  # pasted from a web page or a word processor
            return f" Replace the {unicodedata.name(found, 'character').lower()} there with a plain one."
        if not error.startswith("Invalid value") and (not found.isascii() or error.startswith("Expected ']")):
            return ' A key with a space, or letters beyond a to z, needs quotes, as in [zones."dark wood"].'
    if error.startswith("Invalid value"):
        return ' Text needs "quotes", and true and false are in lower case.'
    return " A key or a [heading] is there twice." if error.startswith("Cannot") else ""


def toml_text(text: str) -> str:
    """For advice. Whatever a message would not show as it is, is escaped."""
    quoted = json.dumps(text, ensure_ascii=False).replace("  ", " \\u0020")
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in quoted)


def toml_key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else toml_text(name)


def key_hint(key: str, known: Collection[str]) -> str:
    return did_you_mean(key, known) or (f" The keys are: {', '.join(known)}." if known else " It takes none.")


def merge(base: Table, changes: Table) -> Table:
    """Tables are merged key by key; anything else, a list too, is replaced."""
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = merge(base[key], value) if both_tables else value
    return merged


def validate(
    model: type[Model], table: Table, problems: Problems, file: str, prefix: str = "", *, as_json: bool = False
) -> Model | None:
    """`as_json` lets a list stand for a tuple, and a value for a member of an enum."""
    try:
        return model.model_validate_json(json.dumps(table, default=str)) if as_json else model.model_validate(table)
    except ValidationError as failure:
        # A union fails once for each of its types; the last is the widest.
        for path, error in {_path_in(table, error): error for error in failure.errors(include_url=False)}.items():
            key = prefix + "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path)
            if error["type"] != "missing" or not _is_misspelt(path, failure):
                problems.error(file, key.lstrip("."), _in_plain_words(model, path, error))
        return None


def _path_in(value: Any, error: ErrorDetails) -> KeyPath:
    """The error's place, without the names of types that pydantic adds to it."""
    path = error["loc"]
    for depth, part in enumerate(path):
        if not (part in value if isinstance(value, dict) else isinstance(value, list) and part in range(len(value))):
            return path if error["type"] == "missing" else path[:depth]
        value = value[part]
    return path


def _is_misspelt(missing: KeyPath, failure: ValidationError) -> bool:
    extra = (error["loc"] for error in failure.errors() if error["type"] == "extra_forbidden")
    return any(path[:-1] == missing[:-1] and did_you_mean(str(path[-1]), [str(missing[-1])]) for path in extra)


def _in_plain_words(model: type[BaseModel], path: KeyPath, error: ErrorDetails) -> str:
    if error["type"] == "extra_forbidden":
        key, known = str(path[-1]), _keys_at(model, path[:-1])
        if len(path) > 1 and key in _keys_at(model, ()):
            return MISPLACED
        return f"There is no such key.{key_hint(key, known)}"
    if error["type"] == "string_pattern_mismatch":
        if path[-1] == "tint":
            return 'This must be a colour as "#rrggbb", such as "#ff6020".'
        return "Use up to 64 letters from a to z, digits, '-' and '_', beginning with a letter or a digit."
    said = error["msg"].removeprefix("Value error, ").replace("Input should", "This must")
    return _PLAIN_WORDS.get(error["type"], f"{said[0].upper()}{said[1:]}.")


def without_faulty_keys(model: type[BaseModel], table: Table) -> Table:
    """What is left can be checked further, so that one mistake does not hide the next."""
    while True:
        try:
            model.model_validate(table)
        except ValidationError as failure:
            table = copy.deepcopy(table)
            paths = (error["loc"] for error in failure.errors())
            if any(_remove(table, path) for path in paths):
                continue
        return table


def _remove(table: Table, path: KeyPath) -> bool:
    """Removes the innermost key on the path that is there."""
    if not path or not isinstance(table, dict) or path[0] not in table:
        return False
    if not _remove(table[str(path[0])], path[1:]):
        del table[str(path[0])]
    return True


def _keys_at(model: type[BaseModel], path: KeyPath) -> list[str]:
    for part in path:
        if part in model.model_fields:
            model = _model_inside(model.model_fields[str(part)].annotation) or model
    return [field.alias or name for name, field in model.model_fields.items()]


def _model_inside(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_inside, get_args(annotation))), None)


def _canonical_keys(value: Any, verbatim: str = "") -> Any:
    if isinstance(value, list):
        return [_canonical_keys(item) for item in value]
    if not isinstance(value, dict):
        return value
    lowered = {
        canonical(key): item if verbatim and canonical(key) == verbatim else _canonical_keys(item)
        for key, item in value.items()
    }
    if len(lowered) < len(value):
        twice = next(key for key in lowered if sum(canonical(other) == key for other in value) > 1)
        raise ValueError(f"'{twice}' is there twice, in different letter case")
    return lowered
