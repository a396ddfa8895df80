"""Describes how a map looks, as scenery that a client can draw without knowing Tiled."""

import hashlib
import math
import re
from array import array
from typing import Final

from pydantic import ValidationError

from gridhold_server.content.tiled import schema
from gridhold_server.content.tiled.document import Document, Layer
from gridhold_server.content.tiled.files import ImageFile
from gridhold_server.content.tiled.geometry import Placement, place_in_cell, place_object
from gridhold_server.content.tiled.rules import COLLISION_LAYERS, is_true
from gridhold_server.content.tiled.tilesets import EMPTY_GIDS, Tile
from gridhold_shared import scenery

_ABOVE_WORDS: Final = {"above", "over", "overhead", "roof", "roofs", "rooftops", "canopy", "treetops", "foreground"}

Colour = tuple[int, int, int, int] | None
Stamp = tuple[int, int, int]


def build_scenery(document: Document, sorted_layers: tuple[str, ...] = ()) -> tuple[str | None, dict[str, bytes]]:
    """The scenery's hash, and the assets that drawing needs. A map with nothing to draw has neither."""
    palette = _Palette(document)
    layers: list[scenery.Layer] = []
    for layer in document.layers:
        if _is_drawn(layer) and (drawn := _draw_layer(document, layer, palette)):
            if _is_sorted(layer, sorted_layers):
                drawn = drawn.model_copy(update={"sorted": True, "above": False})
            elif "above" not in layer.properties and any(lower.sorted for lower in layers):
                drawn = drawn.model_copy(update={"above": True})  # or it would change places with the sorted one
            layers.append(drawn)
    if not layers:
        return None, {}
    settings = document.settings
    red, green, blue, alpha = settings.backgroundcolor or (0, 0, 0, 0)
    data = scenery.encode_scenery(
        scenery.Scenery(
            width=document.bounds.width,
            height=document.bounds.height,
            cell_width=settings.tilewidth,
            cell_height=settings.tileheight,
            background=(red * alpha // 255, green * alpha // 255, blue * alpha // 255),
            leftwards=settings.renderorder.startswith("left"),
            upwards=settings.renderorder.endswith("up"),
            images=tuple(palette.images),
            tiles=tuple(palette.tiles),
            layers=tuple(layers),
        )
    )
    digest = hashlib.sha256(data).hexdigest()
    return digest, {digest: data, **palette.assets}


def _is_drawn(layer: Layer) -> bool:
    if not layer.visible:
        return False
    if "draw" in layer.properties:
        return is_true(layer.properties["draw"])
    return not _is_only_markings(layer)


def _is_only_markings(layer: Layer) -> bool:
    """A collision layer may hold the walls' real art, or coloured squares that are meant for the map's author."""
    if layer.names.isdisjoint((*COLLISION_LAYERS, "low")):
        return False
    tilesets = {tile.tileset for tile in layer.tiles.values() if tile}
    names = [f"{each.settings.name} {each.settings.image.rpartition('/')[2]}".lower() for each in tilesets]
    return _tint(layer)[3] < 255 or (bool(names) and all("collision" in name for name in names))


def _is_sorted(layer: Layer, names: tuple[str, ...]) -> bool:
    if "sorted" in layer.properties:
        return is_true(layer.properties["sorted"])
    return not layer.names.isdisjoint(names)


def _is_above(layer: Layer) -> bool:
    if "above" in layer.properties:
        return is_true(layer.properties["above"])
    # The first word of "Over2", "Above Player" or "abovePlayer".
    words = (re.match(r"[A-Z]?[a-z]+|[A-Z]+|", each.name.strip()) for each in layer.lineage)
    return any(word and word[0].lower() in _ABOVE_WORDS for word in words)


def _tint(layer: Layer) -> tuple[int, int, int, int]:
    tints = [each.tintcolor for each in layer.lineage if each.tintcolor]
    red, green, blue, alpha = (255 * math.prod(tint[channel] / 255 for tint in tints) for channel in range(4))
    opacity = math.prod(min(max(each.opacity, 0), 1) for each in layer.lineage)
    return round(red), round(green), round(blue), round(alpha * opacity)


def _pixel(position: float) -> int:
    return math.floor(position + 0.5)


def _draw_layer(document: Document, layer: Layer, palette: "_Palette") -> scenery.Layer | None:
    try:
        cells = _cells(document, layer, palette)
        stamps = _image_stamps(document, layer, palette) + _object_stamps(layer, palette)
        if not (cells or stamps):
            return None
        return scenery.Layer(
            above=_is_above(layer),
            tint=_tint(layer),
            offset=(_pixel(layer.offset[0]), _pixel(layer.offset[1])) if cells else (0, 0),
            cells=cells,
            stamps=tuple(stamps),
            repeat_x=layer.settings.repeatx,
            repeat_y=layer.settings.repeaty,
        )
    except ValidationError:
        limits = f"{scenery.MAX_LENGTH_PX:,} pixels a side and {scenery.MAX_TILE_PIXELS:,} in all"
        message = f"A picture on it is too large or too far from the map. The limit is {limits}. Shrink or move it."
        raise document.error(layer.label, message) from None


def _cells(document: Document, layer: Layer, palette: "_Palette") -> bytes:
    numbers = dict.fromkeys((*EMPTY_GIDS, *layer.tiles), 0)
    for gid, tile in layer.tiles.items():
        if tile is None or tile.tileset.lacks(tile.id):
            document.warn(layer.label, "It uses tiles that no tileset has, which are not drawn. Paint over them.")
        elif (index := palette.add_tile(place_in_cell(tile, document.cell_size), in_cell=True)) is not None:
            numbers[gid] = index + 1
    if not any(numbers.values()):
        return b""
    return scenery.little_endian(array("H", map(numbers.__getitem__, layer.gids))).tobytes()


def _image_stamps(document: Document, layer: Layer, palette: "_Palette") -> list[Stamp]:
    files = document.files
    if not (image := files.image(files.find_image(document.path, layer.label, layer.settings.image))):
        return []
    x, y = layer.origin
    return [(palette.add_picture(image, layer.settings.transparentcolor), _pixel(x), _pixel(y))]


def _object_stamps(layer: Layer, palette: "_Palette") -> list[Stamp]:
    things = layer.objects
    if layer.settings.draworder == "topdown":
        things = sorted(things, key=lambda thing: thing.shape.y)
    stamps = []
    for thing in things:
        if thing.tile and thing.shape.visible and not thing.is_stand_in:
            placement = place_object(thing.shape, thing.tile, layer.origin)
            if (index := palette.add_tile(placement, in_cell=False)) is not None:
                stamps.append((index, *_corner(placement)))
    return stamps


def _size(placement: Placement) -> tuple[int, int]:
    return max(1, _pixel(placement.size[0])), max(1, _pixel(placement.size[1]))


def _corner(placement: Placement) -> tuple[int, int]:
    size = _size(placement)[::-1] if placement.tile.transpose else _size(placement)
    width, height = scenery.turned_size(*size, placement.degrees)
    return _pixel(placement.centre[0] - width / 2), _pixel(placement.centre[1] - height / 2)


class _Palette:
    """Numbers the tiles and images that are drawn. Only those images become assets."""

    def __init__(self, document: Document) -> None:
        self.tiles: dict[scenery.Tile, int] = {}
        self.images: dict[scenery.Image, int] = {}
        self.assets: dict[str, bytes] = {}
        self._document = document
        self._hashes: dict[ImageFile, str] = {}
        self._frames: dict[Tile, tuple[scenery.Frame, ...]] = {}
        self._frame_count = 0
        self._pixel_count = 0

    def add_tile(self, placement: Placement, *, in_cell: bool) -> int | None:
        tile = placement.tile
        if tile not in self._frames:
            self._frames[tile] = self._animation(tile)
        if not self._frames[tile]:
            return None
        return self._add(
            scenery.Tile(
                frames=self._frames[tile],
                size=_size(placement),
                transpose=tile.transpose,
                flip_x=tile.flip_x,
                flip_y=tile.flip_y,
                degrees=placement.degrees,
                offset=_corner(placement) if in_cell else (0, 0),
            )
        )

    def add_picture(self, image: ImageFile, transparent: Colour) -> int:
        frame = scenery.Frame(image=self._image(image, transparent), rect=(0, 0, image.width, image.height))
        return self._add(scenery.Tile(frames=(frame,), size=(image.width, image.height)))

    def _add(self, tile: scenery.Tile) -> int:
        if tile not in self.tiles:
            self.tiles[tile] = len(self.tiles)
            self._frame_count += len(tile.frames)
            self._limit(len(self.tiles), scenery.MAX_TILES, "different tiles")
            self._limit(self._frame_count, scenery.MAX_FRAMES, "frames of tiles")
        return self.tiles[tile]

    def _animation(self, tile: Tile) -> tuple[scenery.Frame, ...]:
        steps = [step for step in tile.settings.animation if step.duration]
        frames = []
        for step in steps or [schema.Frame(tileid=tile.id, duration=1)]:
            if cutout := tile.tileset.cutout(step.tileid):
                image = self._image(cutout.image, tile.tileset.settings.transparentcolor)
                frames.append(scenery.Frame(image=image, rect=cutout.rect, duration_ms=step.duration))
        return tuple(frames)

    def _image(self, file: ImageFile, transparent: Colour) -> int:
        if file not in self._hashes:
            self._hashes[file] = hashlib.sha256(file.data).hexdigest()
            self.assets[self._hashes[file]] = file.data
        image = scenery.Image(hash=self._hashes[file], transparent=transparent[:3] if transparent else None)
        if image not in self.images:
            self.images[image] = len(self.images)
            self._pixel_count += file.width * file.height
            self._limit(len(self.images), scenery.MAX_IMAGES, "images")
            self._limit(self._pixel_count, scenery.MAX_IMAGE_PIXELS, "pixels of images")
        return self.images[image]

    def _limit(self, count: int, most: int, what: str) -> None:
        if count > most:
            raise self._document.error("", f"It draws over {most:,} {what}. Use fewer, or split it into zones.")
