"""What a recording may show. It can come from a stranger, so each number has a range before anything draws it."""

import zlib
from collections.abc import Callable, Iterator
from typing import Annotated, Any

import msgpack
from pydantic import BaseModel, ConfigDict, Field

from gridhold_shared import events as op
from gridhold_shared.messages import Scene

MAX_NUMBER = 2**40
MAX_VALUES = 2**21  # in one tick or snapshot
MAX_TEXT_LENGTH = 600

Check = Callable[[Any], object]
_Count = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
_Small = Annotated[float, Field(ge=-4096, le=4096)]


class _Details(BaseModel):
    model_config = ConfigDict(strict=True)

    name: Annotated[str, Field(max_length=MAX_TEXT_LENGTH)] = ""
    level: _Count = 1
    max_hp: _Count = 1
    effects: Annotated[list[Annotated[str, Field(max_length=64)]], Field(max_length=16)] = []
    amount: _Count = 0
    flight: Annotated[tuple[_Count, _Small, _Small, _Small, _Small], Field(strict=False)] | None = None
    radius: Annotated[float, Field(ge=0, le=4096)] = 0
    ticks: Annotated[tuple[_Count, _Count], Field(strict=False)] = 0, 0


def split_events(values: list[Any]) -> Iterator[list[Any]]:
    """Each is [op, id, field, ...]."""
    at = 0
    while at < len(values):
        at, begins = at + 1 + op.FIELD_COUNTS[values[at]], at
        yield values[begins:at]


def check_scene(scene: Scene) -> None:
    """Raises ValueError."""
    cells = scene.width * scene.height
    try:
        whole_map = len(zlib.decompressobj().decompress(scene.terrain, cells + 1)) == cells
    except zlib.error:
        whole_map = False
    sizes = [
        *(size for skill in scene.skills for size in (skill.range, skill.radius)),
        *(size for portal in scene.portals for size in (portal.x, portal.y, portal.width, portal.height)),
    ]
    amounts = [*(kind.max_hp for kind in scene.kinds), *(skill.windup_ms for skill in scene.skills)]
    if not (whole_map and all(0 <= size <= 4096 for size in sizes) and all(map(_below(MAX_NUMBER), amounts))):
        raise ValueError("an impossible scene")


class EventChecks:
    def __init__(self, scene: Scene) -> None:
        x, y, heading, number = _below(scene.width), _below(scene.height), _below(8), _below(MAX_NUMBER)
        state = _below(len(op.State))
        self._fields: dict[int, tuple[Check, ...]] = {  # those after the id
            op.ENTER: (_below(len(scene.kinds)), x, y, heading, state, number, number, _is_details),
            op.LEAVE: (),
            op.PLACE: (x, y, _below(len(op.Travel))),
            op.FACE: (heading,),
            op.SWAP: (heading,),
            op.STATE: (state,),
            op.PACE: (number,),
            op.ATTACK: (_below(len(scene.skills)),),
            op.INTERRUPT: (),
            op.HURT: (number,),
            op.HEAL: (number,),
            op.DETAILS: (_is_details,),
            op.SAY: (lambda text: type(text) is str and 0 <= len(text) <= MAX_TEXT_LENGTH,),
        }

    def unpack(self, data: bytes) -> list[Any]:
        """The flat array of events. Raises ValueError or TypeError unless all of them are well formed."""
        values = msgpack.unpackb(data, max_array_len=MAX_VALUES, max_map_len=32, max_ext_len=0)
        if type(values) is not list:
            raise ValueError("no events")
        at, end = 0, len(values)
        while at + 1 < end and type(code := values[at]) is int and type(thing_id := values[at + 1]) is int:
            if not 0 < thing_id < MAX_NUMBER:
                break
            if 0 <= code <= op.LAST_STEP:
                at += 2
                continue
            checks = self._fields.get(code)
            if checks is None or not all(
                check(value) for check, value in zip(checks, values[at + 2 : at + 2 + len(checks)], strict=True)
            ):
                break
            at += 2 + len(checks)
        if at != end:
            raise ValueError("an impossible event")
        return values


def _below(limit: int) -> Check:
    return lambda value: type(value) is int and 0 <= value < limit


def _is_details(details: object) -> bool:
    return details is None or bool(_Details.model_validate(details))
