"""The parts of Tiled's JSON format that Gridhold reads, under Tiled's own names. XML is brought to the same shape."""

import re
from typing import Annotated, Any, Final, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from gridhold_server.content.tiled.properties import Property, as_list, by_name
from gridhold_server.content.tiled.rules import fold
from gridhold_server.model.layout import PropertyValue
from gridhold_shared.scenery import MAX_CELL_PX, MAX_FRAME_MS, MAX_LENGTH_PX

MAX_POSITION_PX: Final = 10**9


def _colour(text: object) -> tuple[int, ...] | None:
    """From #RRGGBB or #AARRGGBB to red, green, blue and alpha."""
    if text == "":
        return None
    if not isinstance(text, str) or not re.fullmatch(r"#?([0-9a-fA-F]{2}){3,4}", text):
        raise ValueError("a colour is written #RRGGBB or #AARRGGBB")
    alpha, *rgb = bytes.fromhex(text.removeprefix("#").rjust(8, "f"))
    return (*rgb, alpha)


Colour = Annotated[tuple[int, int, int, int] | None, BeforeValidator(_colour)]
Name = Annotated[str, AfterValidator(fold)]
Pixels = Annotated[float, Field(ge=-MAX_POSITION_PX, le=MAX_POSITION_PX)]
Whole = Annotated[int, Field(ge=-MAX_POSITION_PX, le=MAX_POSITION_PX)]
Count = Annotated[int, Field(ge=0, le=MAX_POSITION_PX)]
Side = Annotated[int, Field(ge=0, le=MAX_LENGTH_PX)]


class Node(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True)


class Described(Node):
    name: str = ""
    listed: Annotated[list[Property], BeforeValidator(as_list)] = Field(
        default_factory=list, alias="properties", fail_fast=True
    )
    properties: dict[str, PropertyValue] = Field(default_factory=dict, alias="<computed>")

    @model_validator(mode="after")
    def _by_name(self) -> "Described":
        self.properties = by_name(self.listed)
        return self


class Classed(Described):
    """Tiled 1.9 wrote `class` where every other version writes `type`."""

    class_name: str = Field(default="", alias="class")
    type: str = ""

    @property
    def cls(self) -> str:
        return fold(self.class_name or self.type)


class Point(Node):
    x: Pixels = 0
    y: Pixels = 0


class MapObject(Classed):
    id: int = 0
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    visible: bool = True
    gid: int = Field(default=0, ge=0, lt=2**32)
    template: str = ""
    ellipse: bool = False
    capsule: bool = False
    polygon: list[Point] = Field(default_factory=list, fail_fast=True)
    polyline: list[Point] = Field(default_factory=list, fail_fast=True)


class Chunk(Node):
    x: Whole = 0
    y: Whole = 0
    width: Count
    height: Count
    data: str | list[Any]


class Layer(Described):
    type: Literal["tilelayer", "objectgroup", "imagelayer", "group"] = "objectgroup"
    class_name: str = Field(default="", alias="class")
    visible: bool = True
    opacity: float = 1
    tintcolor: Colour = None
    offsetx: Pixels = 0
    offsety: Pixels = 0
    layers: list["Layer"] = Field(default_factory=list, fail_fast=True)

    width: Count = 0
    height: Count = 0
    encoding: Name = "csv"
    compression: Name = ""
    data: str | list[Any] | None = None
    chunks: list[Chunk] = Field(default_factory=list, fail_fast=True)

    draworder: Name = "topdown"
    objects: list[MapObject] = Field(default_factory=list, fail_fast=True)

    image: str = ""
    transparentcolor: Colour = None
    repeatx: bool = False
    repeaty: bool = False


class Frame(Node):
    tileid: Count
    duration: int = Field(ge=0, le=MAX_FRAME_MS)


class Tile(Classed):
    id: Count
    image: str = ""
    imagewidth: Count = 0
    imageheight: Count = 0
    x: Side = 0
    y: Side = 0
    width: Side = 0
    height: Side = 0
    animation: list[Frame] = Field(default_factory=list, fail_fast=True)
    objectgroup: Layer | None = None


class Tileset(Described):
    firstgid: int = Field(default=1, ge=1)
    source: str = ""
    tilewidth: Side = 0
    tileheight: Side = 0
    margin: Side = 0
    spacing: Side = 0
    image: str = ""
    transparentcolor: Colour = None
    tileoffset: Point = Point()
    objectalignment: Name = "unspecified"
    tilerendersize: Name = "tile"
    fillmode: Name = "stretch"
    tiles: list[Tile] = Field(default_factory=list, fail_fast=True)

    @model_validator(mode="before")
    @classmethod
    def _list_tiles(cls, fields: Any) -> Any:
        """Before Tiled 1.2, tiles and their properties were two JSON objects keyed by tile."""
        if not isinstance(fields, dict):
            return fields
        tiles, properties = fields.get("tiles", {}), fields.get("tileproperties", {})
        if not (isinstance(tiles, dict) and isinstance(properties, dict)):
            return fields
        keyed: dict[str, object] = {key: {} for key in properties} | tiles
        listed = [
            {**tile, "id": key, "properties": properties.get(key, {})} if isinstance(tile, dict) else tile
            for key, tile in keyed.items()
        ]
        return {**fields, "tiles": listed}


class Template(Node):
    object: MapObject
    tileset: Tileset | None = None


class Map(Node):
    orientation: Name = "orthogonal"
    renderorder: Name = "right-down"
    infinite: bool = False
    width: Count
    height: Count
    tilewidth: int = Field(ge=1, le=MAX_CELL_PX)
    tileheight: int = Field(ge=1, le=MAX_CELL_PX)
    backgroundcolor: Colour = None
    tilesets: list[Tileset] = Field(default_factory=list, fail_fast=True)
    layers: list[Layer] = Field(fail_fast=True)
