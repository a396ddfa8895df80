"""TOML files as tables, and tables as validated models."""

import copy
import tomllib
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from gridhold_server.content.problems import ContentError, Problem, Problems
from gridhold_shared.errors import did_you_mean

MAX_TEXT_BYTES = 8 * 2**20

Table = dict[str, Any]
Model = TypeVar("Model", bound=BaseModel)

_PLAIN_WORDS = {
    "missing": "This key is required.",
    "int_type": "This must be a whole number, without quotes.",
    "float_type": "This must be a number, without quotes.",
    "bool_type": "This must be true or false, without quotes.",
    "string_type": "This must be text in quotes.",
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


def read_table(path: Path, shown_as: str) -> Table:
    """With every key in lower case."""
    try:
        table: Table = _lower_keys(tomllib.loads(read_text(path, shown_as)))
    except (ValueError, RecursionError) as error:
        raise ContentError(Problem(shown_as, "", f"This is not valid TOML: {error}.")) from None
    return table


def merge(base: Table, changes: Table) -> Table:
    """Tables are merged key by key; anything else, a list too, is replaced."""
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = merge(base[key], value) if both_tables else value
    return merged


def validate(model: type[Model], table: Table, problems: Problems, file: str, prefix: str = "") -> Model | None:
    try:
        return model.model_validate(table)
    except ValidationError as failure:
        for error in failure.errors(include_url=False):
            path = error["loc"]
            key = prefix + "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path)
            if error["type"] == "extra_forbidden":
                known = _keys_at(model, path[:-1])
                hint = did_you_mean(str(path[-1]), known) or f" The keys are: {', '.join(known) or 'none'}."
                message = f"There is no such key.{hint}"
            else:
                said = error["msg"].removeprefix("Value error, ").replace("Input should", "This must")
                message = _PLAIN_WORDS.get(error["type"], f"{said[0].upper()}{said[1:]}.")
            problems.error(file, key.lstrip("."), message)
        return None


def without_faulty_keys(model: type[BaseModel], table: Table) -> Table:
    """What is left can be checked further, so that one mistake does not hide the next."""
    table = copy.deepcopy(table)
    while True:
        try:
            model.model_validate(table)
        except ValidationError as failure:
            paths = (error["loc"] for error in failure.errors())
            if any(_remove(table, path) for path in paths):
                continue
        return table


def _remove(table: Table, path: tuple[int | str, ...]) -> bool:
    """Removes the innermost key on the path that is there."""
    if not path or not isinstance(table, dict) or path[0] not in table:
        return False
    if not _remove(table[str(path[0])], path[1:]):
        del table[str(path[0])]
    return True


def _keys_at(model: type[BaseModel], path: tuple[int | str, ...]) -> list[str]:
    for part in path:
        if part in model.model_fields:
            model = _model_inside(model.model_fields[str(part)].annotation) or model
    return [field.alias or name for name, field in model.model_fields.items()]


def _model_inside(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_inside, get_args(annotation))), None)


def _lower_keys(value: Any) -> Any:
    if isinstance(value, list):
        return [_lower_keys(item) for item in value]
    if not isinstance(value, dict):
        return value
    lowered = {key.lower(): _lower_keys(item) for key, item in value.items()}
    if len(lowered) < len(value):
        twice = next(key for key in lowered if sum(other.lower() == key for other in value) > 1)
        raise ValueError(f"'{twice}' is there twice, in different letter case")
    return lowered
