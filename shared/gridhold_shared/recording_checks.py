"""What a recording may show. It can come from a stranger, so each number has a range before anything draws it."""

import zlib
from collections.abc import Callable
from typing import Annotated, Any

import msgpack
from pydantic import BaseModel, ConfigDict, Field

from gridhold_shared import events as op
from gridhold_shared.messages import Scene

MAX_NUMBER = 2**40
MAX_VALUES = 2**21  # in one tick or snapshot
MAX_TEXT_LENGTH = 600
MAX_EFFECTS = 10_000

Check = Callable[[Any], object]
_Count = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
_Small = Annotated[float, Field(ge=-4096, le=4096)]


class _Details(BaseModel):
    model_config = ConfigDict(strict=True)

    name: Annotated[str, Field(max_length=MAX_TEXT_LENGTH)] = ""
    level: _Count = 1
    max_hp: _Count = 1
    effects: Annotated[list[Annotated[str, Field(max_length=64)]], Field(max_length=MAX_EFFECTS)] = []
    doses: Annotated[list[Annotated[list[_Count], Field(min_length=2)]], Field(max_length=MAX_EFFECTS)] = []
    blocks: list[str] = []
    side: str = ""
    owner: _Count = 0
    look: str = ""
    worn: Annotated[list[str], Field(max_length=64)] = []
    amount: _Count = 0
    flight: Annotated[tuple[_Count, _Small, _Small, _Small, _Small], Field(strict=False)] | None = None
    radius: Annotated[float, Field(ge=0, le=4096)] = 0
    ticks: Annotated[tuple[_Count, _Count], Field(strict=False)] = 0, 0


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
        by_sort: dict[str, Check] = {
            "id": lambda value: type(value) is int and 0 < value < MAX_NUMBER,
            "kind": _below(len(scene.kinds)),
            "skill": _below(len(scene.skills)),
            "x": _below(scene.width),
            "y": _below(scene.height),
            "direction": _below(8),
            "state": _below(256),  # there may be newer ones
            "travel": _below(256),
            "number": _below(MAX_NUMBER),
            "text": lambda text: type(text) is str and len(text) <= MAX_TEXT_LENGTH,
            "details": _is_details,
        }
        self._checks = {code: [by_sort[sort] for sort in it.fields] for code, it in op.OPS.items() if not it.private}

    def unpack(self, data: bytes) -> list[Any]:
        """The flat array of events. Raises ValueError, TypeError or LookupError if a known one is malformed."""
        values = msgpack.unpackb(data, max_array_len=MAX_VALUES, max_map_len=32, max_ext_len=0)
        if type(values) is not list:
            raise ValueError("no events")
        for code, fields in op.read_events(values):
            if type(code) is not int:
                raise ValueError("an impossible op")
            for check, value in zip(self._checks[code], fields, strict=True):
                if not check(value):
                    raise ValueError("an impossible event")
        return values


def _below(limit: int) -> Check:
    return lambda value: type(value) is int and 0 <= value < limit


def _is_details(details: object) -> bool:
    return details is None or bool(_Details.model_validate(details))
