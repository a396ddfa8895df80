"""Packs pictures into a Tiled tileset, with their properties, animations and terrain brushes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from xml.etree import ElementTree

from pygame import Surface

from art.paint import CELL, blank, sheet

FRAME_MS = 180


def _child(parent: ElementTree.Element, tag: str, **attributes: object) -> ElementTree.Element:
    return ElementTree.SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


@dataclass
class Tileset:
    name: str
    columns: int
    tile_size: tuple[int, int] = (CELL, CELL)
    offset_px: tuple[int, int] = (0, 0)
    tiles: dict[int, Surface] = field(default_factory=dict)
    flags: dict[int, str] = field(default_factory=dict)
    animations: dict[int, list[int]] = field(default_factory=dict)
    brushes: dict[tuple[str, str], dict[int, list[int]]] = field(default_factory=dict)

    def add(self, *frames: Surface, flag: str = "", plan: str = "") -> list[list[int]]:
        """Cuts a picture into tiles that stay together in the sheet, and returns their ids by row.

        `flag` is a property to set true. `plan`, such as `"... #.#"`, limits it to the tiles marked `#`.
        """
        ids = self._place(frames[0])
        later = [self._place(frame) for frame in frames[1:]]
        for y, row in enumerate(ids):
            for x, tile in enumerate(row):
                if flag and (not plan or plan.split()[y][x] == "#"):
                    self.flags[tile] = flag
                if later:
                    self.animations[tile] = [tile, *(frame[y][x] for frame in later)]
        return ids

    def add_each(self, pictures: Sequence[Surface], flag: str = "") -> list[list[int]]:
        return [[self.add(picture, flag=flag)[0][0] for picture in pictures]]

    def _place(self, picture: Surface) -> list[list[int]]:
        width, height = self.tile_size
        across, down = picture.width // width, picture.height // height
        cells = {y * self.columns + x: (x * width, y * height) for y in range(down) for x in range(across)}
        first = 0
        while first % self.columns + across > self.columns or any(first + cell in self.tiles for cell in cells):
            first += 1
        self.tiles |= {first + cell: picture.subsurface(corner, self.tile_size) for cell, corner in cells.items()}
        return [[first + y * self.columns + x for x in range(across)] for y in range(down)]

    def image(self) -> Surface:
        empty, starts = blank(*self.tile_size), range(0, max(self.tiles) + 1, self.columns)
        return sheet([[self.tiles.get(start + x, empty) for x in range(self.columns)] for start in starts])

    def tsx(self) -> str:
        (width, height), rows = self.tile_size, max(self.tiles) // self.columns + 1
        shape = {"tilewidth": width, "tileheight": height, "tilecount": rows * self.columns, "columns": self.columns}
        root = _child(ElementTree.Element("file"), "tileset", version="1.8", name=self.name, **shape)
        if any(self.offset_px):
            _child(root, "tileoffset", x=self.offset_px[0], y=self.offset_px[1])
        _child(root, "image", source=f"{self.name}.png", width=width * self.columns, height=height * rows)
        for tile in sorted(self.flags.keys() | self.animations.keys()):
            element = _child(root, "tile", id=tile)
            if tile in self.flags:
                _child(_child(element, "properties"), "property", name=self.flags[tile], type="bool", value="true")
            if tile in self.animations:
                animation = _child(element, "animation")
                for frame in self.animations[tile]:
                    _child(animation, "frame", tileid=frame, duration=FRAME_MS)
        if self.brushes:
            self._describe_brushes(_child(root, "wangsets"))
        ElementTree.indent(root, " ")
        return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'

    def _describe_brushes(self, parent: ElementTree.Element) -> None:
        for (name, kind), tiles_by_mask in self.brushes.items():
            brush = _child(parent, "wangset", name=name, type=kind, tile=tiles_by_mask[max(tiles_by_mask)][0])
            _child(brush, "wangcolor", name=name, color="#ffcf55", tile=-1, probability=1)
            for mask, tiles in tiles_by_mask.items():
                for tile in tiles if mask else ():
                    _child(brush, "wangtile", tileid=tile, wangid=",".join(str(mask >> bit & 1) for bit in range(8)))
