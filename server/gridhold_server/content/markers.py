"""The objects that world.toml puts on a map: the letters of a text map, and `[[zones.NAME.objects]]`."""

from typing import Annotated, Any

from pydantic import ConfigDict, Field

from gridhold_server.content.manifest import MANIFEST, ZoneSpec
from gridhold_server.content.maps import Marks
from gridhold_server.content.problems import Problems
from gridhold_server.content.tables import Table, toml_key, validate
from gridhold_server.model.layout import Area, Marker, MarkerClass
from gridhold_server.model.specs import AnyCase, Name, Spec

Pair = Annotated[list[int], Field(min_length=2, max_length=2)]


class ObjectSpec(Spec):
    model_config = ConfigDict(extra="allow")  # its properties, which are checked with those of Tiled's objects

    cls: Annotated[MarkerClass, AnyCase] = Field("spawn", alias="class")
    name: Name = ""
    at: Pair | None = None
    size: Annotated[list[Annotated[int, Field(ge=1)]], Field(min_length=2, max_length=2)] = [1, 1]
    points: list[Pair] = []


def markers_of(zone: str, spec: ZoneSpec, marks: Marks, map_file: str, problems: Problems) -> list[Marker]:
    place = f"zones.{toml_key(zone)}"
    tables: list[tuple[str, Table]] = [
        (f"{place}.objects[{number}]", table) for number, table in enumerate(spec.objects, 1)
    ]
    for mark, cells in marks.items():
        meaning = spec.marks.get(mark, {"class": "start"} if mark == "@" else None)
        if meaning is None:
            cure = f"""Say what it is under [{place}.marks] in {MANIFEST}, such as {toml_key(mark)} = "brawler"."""
            problems.error(map_file, f"row {cells[0][1] + 1}", f"The mark '{mark}' has no meaning. {cure}")
            continue
        if not isinstance(meaning, str | dict):
            problems.error(
                MANIFEST, f"{place}.marks.{toml_key(mark)}", "This must be a monster's name in quotes, or a table."
            )
            continue
        table: dict[str, Any] = {"monster": meaning} if isinstance(meaning, str) else meaning
        if "at" in table:
            problems.warn(
                MANIFEST, f"{place}.marks.{toml_key(mark)}.at", "This is ignored: the map says where a mark is."
            )
        tables += [(f"{place}.marks.{toml_key(mark)}", table | {"at": list(cell)}) for cell in cells]
    for mark in sorted(spec.marks.keys() - marks.keys()):
        why = f"{map_file} does not have it" if len(mark) == 1 else "a mark is one letter or digit of a text map"
        problems.warn(MANIFEST, f"{place}.marks.{toml_key(mark)}", f"This mark puts nothing on the map, as {why}.")
    return [marker for key, table in tables if (marker := _marker(key, table, problems))]


def _marker(key: str, table: Table, problems: Problems) -> Marker | None:
    spec = validate(ObjectSpec, table, problems, MANIFEST, key)
    if spec is None:
        return None
    corner = spec.at or next(iter(spec.points), None)
    if corner is None:
        problems.error(MANIFEST, key, "Say where it is, by column and row, such as at = [3, 1].")
        return None
    if spec.size != [1, 1] and spec.cls in ("npc", "chest", "route"):
        what = (
            "A route has points, not a size" if spec.cls == "route" else "It takes one cell, in the middle of this area"
        )
        problems.warn(MANIFEST, f"{key}.size", f"{what}. Remove 'size'.")
    if spec.points and spec.cls != "route":
        problems.warn(MANIFEST, f"{key}.points", 'Only an object with class = "route" has points.')
    points = tuple((x, y) for x, y in spec.points)
    return Marker(spec.cls, spec.name, Area(*corner, *spec.size), points, spec.model_extra or {}, key)
