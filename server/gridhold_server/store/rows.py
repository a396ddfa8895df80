"""The ledger's types as rows, and back."""

import json
from collections.abc import Sequence
from typing import Any, Final

from pydantic import TypeAdapter

from gridhold_server.model.ledger import Condition, Holder, Item, Variable
from gridhold_shared.language import from_data, to_data

HOLDER: Final = ("character_id", "zone", "holder_kind")
_UNTROUBLED: Final = Condition()


_conditions = TypeAdapter(Condition)


def from_holder(holder: Holder) -> tuple[int, str, str]:
    return holder.character, holder.zone, holder.kind


def to_holder(character: int, zone: str, kind: str) -> Holder:
    return Holder(kind, character, zone)


def from_item(item: Item, holder: Holder) -> tuple[object, ...]:
    return (
        item.uid,
        item.kind,
        *from_holder(holder),
        item.slot,
        *(item.cell or (None, None)),
        item.dropped_by,
        item.count,
    )


def to_item(row: Sequence[Any]) -> tuple[Item, Holder]:
    uid, kind, *holder, slot, x, y, dropped_by, count = row
    return Item(uid, kind, slot, None if x is None else (x, y), dropped_by, count), to_holder(*holder)


def from_variable(value: Variable) -> tuple[int | None, str | None]:
    return (value, None) if type(value) is int and abs(value) < 2**63 else (None, json.dumps(to_data(value)))


def to_variable(number: int | None, other: str) -> Variable:
    return json.loads(other, object_hook=from_data) if number is None else number


def from_condition(condition: Condition) -> str | None:
    return None if condition == _UNTROUBLED else _conditions.dump_json(condition).decode()


def to_condition(text: str) -> Condition:
    return _conditions.validate_json(text)
