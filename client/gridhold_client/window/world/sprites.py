"""The server's sprite sheets, cut into frames and scaled once, on first use.

A creature's sheet is four times as wide as high: a row for each of down, left, right and up, and the columns of `Pose`.
Any other creature picture is a still that stands on its cell. Everything else is a strip of square frames.
"""

import zlib
from collections.abc import Mapping
from typing import Final, NamedTuple

import pygame
from pygame import Rect, Surface

from gridhold_client.window.scenery.tiles import ReadAsset, load_image
from gridhold_client.window.ui.blitting import quick_to_blit
from gridhold_client.window.ui.palette import INK, WHITE, Colour
from gridhold_client.window.world.camera import ART_PX
from gridhold_shared.scenery import Image

SHEET_COLUMNS: Final = 16
ROW_OF_FACING: Final = (3, 2, 2, 2, 0, 1, 1, 1)
FEET_PX: Final = 12  # a frame's point this far above its bottom edge is drawn at the centre of the cell
MAX_FRAME_PX: Final = 8 * ART_PX  # anything larger, such as a photograph, is shrunk to this
MAX_SHEET_PIXELS: Final = 2**24


class Pose:
    """The first column of each animation."""

    IDLE: Final = 0
    WALK: Final = 2
    WIND_UP: Final = 6
    STRIKE: Final = 8
    HIT: Final = 10
    JUMP: Final = 11
    DEATH: Final = 12


class Sprite(NamedTuple):
    picture: Surface
    dx: int  # from the centre of the cell to the picture's top left corner, in screen pixels
    dy: int


class Sprites:
    def __init__(self, hashes: Mapping[str, str], read_asset: ReadAsset) -> None:
        self._hashes, self._read_asset = hashes, read_asset
        self._sheets: dict[str, Surface] = {}
        self._cut: dict[tuple[object, ...], Sprite] = {}

    def creature(self, name: str, facing: int, column: int, zoom: int, tint: Colour | None = None) -> Sprite:
        """`tint` is added to its colours."""
        row = ROW_OF_FACING[facing]
        key = name, row, column, zoom, tint
        if sprite := self._cut.get(key):
            return sprite
        sheet = self._sheet(name)
        if sheet.width == 4 * sheet.height and sheet.width % SHEET_COLUMNS == 0:
            side = sheet.width // SHEET_COLUMNS
            frame, feet_px = sheet.subsurface(column * side, row * side, side, side), FEET_PX
        else:
            frame = pygame.transform.rotate(sheet, 90) if column >= Pose.DEATH else sheet
            feet_px = ART_PX // 2
        frame = _shrunk(frame, MAX_FRAME_PX)
        self._cut[key] = sprite = _prepare(frame, (frame.width // 2, frame.height - feet_px), zoom, tint)
        return sprite

    def strip(self, name: str, index: int, zoom: int, degrees: int = 0) -> Sprite:
        """Frames loop. `degrees` turns it clockwise."""
        sheet = self._sheet(name)
        count = max(sheet.width // sheet.height, 1)
        key = name, index % count, zoom, degrees
        if sprite := self._cut.get(key):
            return sprite
        frame = _shrunk(_frame_of_strip(sheet, index % count), MAX_FRAME_PX)
        frame = pygame.transform.rotate(frame, -degrees)
        self._cut[key] = sprite = _prepare(frame, (frame.width // 2, frame.height // 2), zoom, None)
        return sprite

    def icon(self, name: str, scale: int) -> Surface:
        """No larger than a cell."""
        key = name, scale
        if key not in self._cut:
            frame = _shrunk(_still(self._sheet(name)), ART_PX)
            self._cut[key] = Sprite(quick_to_blit(pygame.transform.scale_by(frame, scale)), 0, 0)
        return self._cut[key].picture

    def portrait(self, name: str, side: int, scale: int) -> Surface:
        """Enlarged by whole screen pixels, to fit a square of `side` interface pixels."""
        key = "portrait", name, side, scale
        if key not in self._cut:
            frame = _shrunk(_still(self._sheet(name)), side * scale)
            zoom = min(side * scale // max(frame.size), 2 * scale)
            self._cut[key] = Sprite(quick_to_blit(pygame.transform.scale_by(frame, zoom)), 0, 0)
        return self._cut[key].picture

    def _sheet(self, name: str) -> Surface:
        if name not in self._sheets:
            digest = self._hashes.get(name)
            sheet = load_image(Image(hash=digest), self._read_asset, MAX_SHEET_PIXELS) if digest else None
            self._sheets[name] = sheet or _placeholder(name)
        return self._sheets[name]


def _still(sheet: Surface) -> Surface:
    """A creature as it stands facing down, or a strip's first frame. Four small frames have a creature's shape too."""
    side = sheet.width // SHEET_COLUMNS
    if sheet.size != (SHEET_COLUMNS * side, 4 * side) or side < ART_PX:
        return _frame_of_strip(sheet, 0)
    frame = sheet.subsurface(Pose.IDLE * side, 0, side, side)
    return frame.subsurface(frame.get_bounding_rect() or frame.get_rect())


def _frame_of_strip(sheet: Surface, index: int) -> Surface:
    return sheet.subsurface(Rect(index * sheet.height, 0, min(sheet.size), sheet.height))


def _shrunk(frame: Surface, limit_px: int) -> Surface:
    longest = max(frame.size)
    if longest <= limit_px:
        return frame
    return pygame.transform.smoothscale(frame, [max(side * limit_px // longest, 1) for side in frame.size])


def _prepare(frame: Surface, anchor: tuple[int, int], zoom: int, tint: Colour | None) -> Sprite:
    # Most of a frame is empty room for weapons, and trimming it makes a crowd several times cheaper to draw.
    used = frame.get_bounding_rect()
    picture = pygame.transform.scale_by(frame.subsurface(used), zoom)
    if tint:
        picture.fill(tint, special_flags=pygame.BLEND_RGB_ADD)
    return Sprite(quick_to_blit(picture), (used.x - anchor[0]) * zoom, (used.y - anchor[1]) * zoom)


def _placeholder(name: str) -> Surface:
    """A plain tile, in a colour of the name's own."""
    picture = Surface((ART_PX, ART_PX), pygame.SRCALPHA)
    colour = pygame.Color.from_hsva(zlib.crc32(name.encode(errors="replace")) % 360, 55, 85, 100)
    pygame.draw.rect(picture, INK, (2, 2, 12, 12), border_radius=3)
    pygame.draw.rect(picture, colour, (3, 3, 10, 10), border_radius=2)
    picture.fill(WHITE, (5, 5, 2, 2))
    return picture
