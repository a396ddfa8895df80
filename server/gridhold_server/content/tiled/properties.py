"""Tiled's custom properties, as plain values."""

from collections.abc import Iterator
from typing import Any, Final

from pydantic import BaseModel

from gridhold_server.content.tiled.rules import fold
from gridhold_server.model.layout import PropertyValue

MAX_DEPTH: Final = 16


class Property(BaseModel):
    name: str
    type: str = "string"
    value: Any = ""


def as_list(properties: object) -> object:
    """Before Tiled 1.2, properties were one JSON object."""
    if isinstance(properties, dict):
        return [{"name": name, "value": value} for name, value in properties.items()]
    return properties


def by_name(properties: list[Property]) -> dict[str, PropertyValue]:
    """A class's members are named as in `params.search_radius`, so that each is inherited by itself."""
    return dict(_flat({fold(it.name): _plain(it.name, it.type, it.value, 0) for it in properties}, ""))


def count_values(value: object) -> int:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    return 1 if parts is None else sum(map(count_values, parts))


def _flat(members: dict[str, Any], prefix: str) -> Iterator[tuple[str, PropertyValue]]:
    for name, value in members.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        elif value is not None:
            yield prefix + name, value


def _plain(name: str, kind: object, value: Any, depth: int) -> Any:
    """A list's items have their types beside them. So have a class's members in XML, but not in JSON."""
    if depth > MAX_DEPTH:
        raise ValueError(f"the property '{name[:40]}' is nested more than {MAX_DEPTH} deep")
    if isinstance(value, dict):
        return {fold(key): _plain(name, "", member, depth + 1) for key, member in value.items()}
    if isinstance(value, list):
        items = [item if isinstance(item, dict) and "value" in item else {"value": item} for item in value]
        values = [_plain(name, item.get("type"), item["value"], depth + 1) for item in items]
        names = (fold(str(item.get("name"))) for item in items)
        return dict(zip(names, values, strict=True)) if kind == "class" else values
    try:
        if kind == "bool" and isinstance(value, str):
            return fold(value) in ("true", "1")
        if value is not None and kind in ("int", "object", "float"):
            return float(value) if kind == "float" else int(value)
    except (ValueError, OverflowError):
        raise ValueError(f"the property '{name[:40]}' does not hold a number of type {kind}") from None
    return value
