"""From the number in a cell to the tile that it stands for."""

from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path
from typing import Final, NamedTuple

from gridhold_server.content.tiled import schema
from gridhold_server.content.tiled.files import ImageFile, MapFiles
from gridhold_server.model.layout import PropertyValue

_FLIP_X: Final = 1 << 31
_FLIP_Y: Final = 1 << 30
_TRANSPOSE: Final = 1 << 29
_NUMBER: Final = (1 << 28) - 1  # bit 28 turns hexagons, and can linger on a map that was once hexagonal
EMPTY_GIDS: Final = frozenset(range(0, 1 << 32, _NUMBER + 1))  # flipping an empty cell leaves it empty

_PLAIN_TILE: Final = schema.Tile(id=0)


class Cutout(NamedTuple):
    image: ImageFile
    rect: tuple[int, int, int, int]


class Tileset:
    def __init__(self, settings: schema.Tileset, path: Path, files: MapFiles) -> None:
        """`path` is the file that holds the settings."""
        self.settings = settings
        self.tiles = {tile.id: tile for tile in settings.tiles}
        self._files = files
        place = f"tileset '{settings.name}'"
        if settings.image and not (settings.tilewidth and settings.tileheight):
            raise files.error(path, place, "It has no tile size. Set tilewidth and tileheight.")
        if not settings.image and not any(tile.image for tile in settings.tiles):
            files.warn(path, place, "It names no image file, so its tiles are not drawn. Give it one in Tiled.")
        self._sheet = files.find_image(path, place, settings.image)
        self._pictures = {tile.id: files.find_image(path, place, tile.image) for tile in settings.tiles}

    def cutout(self, tile_id: int) -> Cutout | None:
        if tile_id in self._pictures and (image := self._files.image(self._pictures[tile_id])):
            tile = self.tiles[tile_id]
            return Cutout(image, (tile.x, tile.y, tile.width or image.width, tile.height or image.height))
        if not (image := self._files.image(self._sheet)):
            return None
        # Tiled counts columns in the image as it is now, whatever the tileset remembers.
        sheet = self.settings
        step_x, step_y = sheet.tilewidth + sheet.spacing, sheet.tileheight + sheet.spacing
        columns = (image.width - sheet.margin + sheet.spacing) // step_x
        rows = (image.height - sheet.margin + sheet.spacing) // step_y
        if columns <= 0 or tile_id >= columns * rows:
            return None
        row, column = divmod(tile_id, columns)
        corner = sheet.margin + column * step_x, sheet.margin + row * step_y
        return Cutout(image, (*corner, sheet.tilewidth, sheet.tileheight))

    def lacks(self, tile_id: int) -> bool:
        """Whether the tile is known not to exist. Without the sheet, that cannot be told."""
        if self.settings.image:
            return self._files.image(self._sheet) is not None and self.cutout(tile_id) is None
        return tile_id not in self.tiles


@dataclass(frozen=True, slots=True)
class Tile:
    """A tile of a tileset, the way round that it was placed."""

    tileset: Tileset
    id: int
    flip_x: bool
    flip_y: bool
    transpose: bool

    @property
    def settings(self) -> schema.Tile:
        return self.tileset.tiles.get(self.id, _PLAIN_TILE)

    @property
    def properties(self) -> dict[str, PropertyValue]:
        """Its own, over its tileset's."""
        return self.tileset.settings.properties | self.settings.properties

    @property
    def shapes(self) -> list[schema.MapObject]:
        return self.settings.objectgroup.objects if self.settings.objectgroup else []

    @property
    def size(self) -> tuple[int, int]:
        own, shared = self.settings, self.tileset.settings
        if own.image and (cutout := self.tileset.cutout(self.id)):
            return cutout.rect[2:]
        width = own.width or own.imagewidth or shared.tilewidth
        height = own.height or own.imageheight or shared.tileheight
        return width or 1, height or 1


class TileNumbers:
    """The numbering of tiles in one map or template."""

    def __init__(self, by_first_gid: dict[int, Tileset]) -> None:
        self._tilesets = by_first_gid
        self._firsts = sorted(by_first_gid)

    def tile(self, gid: int) -> Tile | None:
        number = gid & _NUMBER
        if not (after := bisect_right(self._firsts, number)):
            return None
        first = self._firsts[after - 1]
        flips = bool(gid & _FLIP_X), bool(gid & _FLIP_Y), bool(gid & _TRANSPOSE)
        return Tile(self._tilesets[first], number - first, *flips)


class TilesetShelf:
    """Loads each tileset file once, however many templates name it."""

    def __init__(self, files: MapFiles) -> None:
        self._files = files
        self._loaded: dict[Path, Tileset] = {}

    def numbers(self, entries: list[schema.Tileset], referrer: Path) -> TileNumbers:
        return TileNumbers({entry.firstgid: self._load(entry, referrer) for entry in entries})

    def _load(self, entry: schema.Tileset, referrer: Path) -> Tileset:
        if not entry.source:
            return Tileset(entry, referrer, self._files)
        if entry.source.startswith(":/"):  # built into the editor, such as the tiles of its automapping rules
            return Tileset(schema.Tileset(name=entry.source), referrer, self._files)
        path = self._files.require(referrer, "tileset", entry.source)
        if path not in self._loaded:
            self._loaded[path] = Tileset(self._files.parse(path, "tileset", schema.Tileset), path, self._files)
        return self._loaded[path]
