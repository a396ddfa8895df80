"""Turns Tiled's XML into the shape of its JSON, so that one schema checks both."""

from typing import Any, Final
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

MAX_ELEMENTS: Final = 2_000_000

Fields = dict[str, Any]

_LAYER_TYPES: Final = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}


class RefusedXmlError(Exception):
    """Well-formed XML that is not safe to read. The text is a sentence for the user."""


def parse_xml(data: bytes) -> Fields:
    """`type` is the name of the root element: map, tileset or template."""
    root = _tree(data)
    return {**_fields(root), "type": root.tag}


def _tree(data: bytes) -> Element:
    def refuse_declaration(*_: object) -> None:
        raise RefusedXmlError("It declares XML entities or attributes, which Tiled never does. Remove its DOCTYPE.")

    if data.count(b"<") - data.count(b"</") > MAX_ELEMENTS:
        raise RefusedXmlError(f"It has over {MAX_ELEMENTS:,} XML elements. Set the Tile Layer Format to CSV or Base64.")
    builder = TreeBuilder()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse_declaration
    parser.Parse(data, True)
    return builder.close()


def _fields(element: Element) -> Fields:
    fields: Fields = dict(element.attrib)
    lists: dict[str, list[Fields]] = {"layers": [], "tilesets": [], "tiles": [], "objects": []}
    for child in element:
        match element.tag, child.tag:
            case ("template", "object" | "tileset") | ("tile", "objectgroup") | (_, "tileoffset"):
                fields[child.tag] = _fields(child)
            case _, "layer" | "objectgroup" | "imagelayer" | "group":
                lists["layers"].append({**_fields(child), "type": _LAYER_TYPES[child.tag]})
            case _, "tileset" | "tile" | "object":
                lists[child.tag + "s"].append(_fields(child))
            case _:
                fields.update(_detail(child))
    return fields | lists


def _detail(element: Element) -> Fields:
    match element.tag:
        case "properties":
            return {"properties": [_property(item) for item in element]}
        case "image":
            names = {"source": "image", "width": "imagewidth", "height": "imageheight", "trans": "transparentcolor"}
            return {names[key]: value for key, value in element.items() if key in names}
        case "animation":
            return {"animation": [frame.attrib for frame in element]}
        case "ellipse" | "capsule":
            return {element.tag: True}
        case "polygon" | "polyline":
            pairs = (pair.partition(",") for pair in element.get("points", "").split())
            return {element.tag: [{"x": x, "y": y} for x, _, y in pairs]}
        case "data":
            return _tile_data(element)
    return {}


def _property(element: Element) -> Fields:
    if parts := {"list": "item", "class": "properties/property"}.get(element.get("type", "")):
        return {**element.attrib, "value": [_property(part) for part in element.iterfind(parts)]}
    return {"value": element.text or "", **element.attrib}  # text of several lines is the element's content


def _tile_data(element: Element) -> Fields:
    def content(holder: Element) -> str:
        if element.get("encoding"):
            return holder.text or ""
        return ",".join(tile.get("gid", "0") for tile in holder.iterfind("tile"))

    if chunks := element.findall("chunk"):
        return {**element.attrib, "chunks": [{**chunk.attrib, "data": content(chunk)} for chunk in chunks]}
    return {**element.attrib, "data": content(element)}
