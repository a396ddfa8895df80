"""The server's sprites, cut into frames as their sheets say and scaled once, on first use."""

import math
import zlib
from bisect import bisect_right
from collections.abc import Mapping
from itertools import accumulate, groupby
from typing import Final, NamedTuple

import pygame
from pygame import Rect, Surface

from gridhold_client.window.scenery.tiles import ReadAsset, enlarged, load_image
from gridhold_client.window.ui.blitting import quick_to_blit
from gridhold_client.window.ui.palette import INK, WHITE, Colour
from gridhold_client.window.world.camera import ART_PX
from gridhold_shared.scenery import Image
from gridhold_shared.sheets import CLIP_OF_FACING, MAX_SHEET_PIXELS, Clip, Frame, Sheet

MAX_FRAME_CELLS: Final = 12  # more than any server sends, so that a hostile one cannot fill the memory
MAX_CACHED_PIXELS: Final = 2**25
_PLACEHOLDER: Final = Frame(0, 0, ART_PX, ART_PX, -ART_PX // 2, -ART_PX // 2)


class Sprite(NamedTuple):
    picture: Surface
    dx: int  # from the centre of the cell to the picture's top left corner, in screen pixels
    dy: int


# An animation, the time since it began, and how long it is stretched to last before it stays on its last frame.
# With 0 it loops, and with infinity it keeps its own time. A plain tuple, as each creature makes one in each frame.
Moment = tuple[str, float, float]
AT_REST: Final[Moment] = "idle", 0, 0


class _Reel(NamedTuple):
    """Layers whose frames change together."""

    ends_ms: tuple[int, ...]
    frames: list[tuple[Frame, ...]]
    names: tuple[str, ...]
    pictures: dict[tuple[int, Colour | None], tuple[Sprite, ...]]  # by frame and tint


class Sprites:
    def __init__(self, hashes: Mapping[str, str], sheets: Mapping[str, Sheet], read_asset: ReadAsset) -> None:
        self.sheets, self._hashes, self._read_asset = sheets, hashes, read_asset
        self._images: dict[str, Surface | None] = {}
        self._reels: dict[tuple[object, ...], list[_Reel]] = {}
        self._cut: dict[tuple[object, ...], Sprite] = {}
        self._icons: dict[tuple[str, int, int], Surface] = {}
        self._pixels = 0

    def figure(
        self,
        layers: tuple[str, ...],
        moment: Moment,
        facing: int,
        cell_px: int,
        of_player: bool = False,
        tint: Colour | None = None,
    ) -> tuple[Sprite, ...]:
        """A creature and what it wears, the lowest first. `tint` is added to their colours."""
        animation, ms, over_ms = moment
        key = layers, animation, CLIP_OF_FACING[facing], cell_px, of_player
        reels = self._reels.get(key)
        if reels is None:
            reels = self._reels[key] = self._wind(layers, animation, facing, of_player)
            self._pixels += 256
        found: tuple[Sprite, ...] = ()
        for ends_ms, frames, names, pictures in reels:
            whole_ms = ends_ms[-1]
            at_ms = ms % whole_ms if not over_ms else ms if over_ms == math.inf else ms * whole_ms / over_ms
            index = bisect_right(ends_ms, at_ms) if at_ms < whole_ms else len(ends_ms) - 1
            drawn = pictures.get((index, tint))
            if drawn is None:
                layered = list(zip(names, frames[index], strict=True))
                # What loops is seen often enough to be worth a picture for each outfit.
                whole = None if over_ms or tint else self._flattened(layered, cell_px)
                drawn = (whole,) if whole else tuple(self.frame(name, frame, cell_px, tint) for name, frame in layered)
                pictures[index, tint] = drawn
            found += drawn
        return found

    def prop(self, name: str, animation: str, ms: float, cell_px: int, degrees: int = 0) -> Sprite:
        """Anything but a creature. `degrees` turns it clockwise."""
        clip = self.clip(name, animation)
        ends_ms = tuple(accumulate(frame.ms for frame in clip))
        frame = clip[bisect_right(ends_ms, ms % ends_ms[-1]) % len(clip)]
        return self.frame(name, frame._replace(degrees=frame.degrees + degrees) if degrees else frame, cell_px)

    def icon(self, name: str, scale: int) -> Surface:
        """No larger than a cell of the interface."""
        return self._fitted(name, ART_PX * scale, scale)

    def portrait(self, name: str, side: int, scale: int) -> Surface:
        """To fit a square of `side` interface pixels."""
        return self._fitted(name, side * scale, 2 * scale)

    def clip(self, name: str, animation: str, facing: int = 4, of_player: bool = False) -> Clip:
        sheet = self.sheets.get(name)
        clip = sheet.clip(animation, facing, of_player=of_player) if sheet and self._image(name) else None
        return clip or (_PLACEHOLDER,)

    def frame(self, name: str, frame: Frame, cell_px: int, tint: Colour | None = None) -> Sprite:
        key = name, frame, cell_px, tint
        if key not in self._cut:
            scale = self._scale(name, frame, cell_px)
            self._cut[key] = self._counted(_prepare(self._rectangle(name, frame), frame, scale, tint))
        return self._cut[key]

    def _scale(self, name: str, frame: Frame, cell_px: int) -> float:
        cell_pixels = self.sheets[name].cell_pixels if self._image(name) else ART_PX
        return cell_px / max(cell_pixels, max(frame.width, frame.height) / MAX_FRAME_CELLS)

    def _flattened(self, layered: list[tuple[str, Frame]], cell_px: int) -> Sprite | None:
        """Several frames as one picture, if they are plain ones that lie together at one scale."""
        scale, *others = {self._scale(name, frame, cell_px) for name, frame in layered}
        boxes = [Rect(frame.left, frame.top, frame.width, frame.height) for _, frame in layered]
        box = boxes[0].unionall(boxes)
        is_plain = not any(frame.degrees or frame.glow for _, frame in layered)
        if len(layered) < 2 or others or not is_plain or max(box.size) * scale > MAX_FRAME_CELLS * cell_px:
            return None
        whole = Surface(box.size, pygame.SRCALPHA)
        for name, frame in layered:
            whole.blit(self._rectangle(name, frame), (frame.left - box.x, frame.top - box.y))
        return self._counted(_prepare(whole, Frame(0, 0, box.width, box.height, box.x, box.y), scale, None))

    def _counted(self, sprite: Sprite) -> Sprite:
        if self._pixels > MAX_CACHED_PIXELS:
            self._cut.clear()
            self._reels.clear()
            self._pixels = 0
        self._pixels += sprite.picture.width * sprite.picture.height + 256
        return sprite

    def _wind(self, layers: tuple[str, ...], animation: str, facing: int, of_player: bool) -> list[_Reel]:
        clips = [(name, self.clip(name, animation, facing, of_player)) for name in layers]
        reels = []
        for ends_ms, run in groupby(clips, lambda pair: tuple(accumulate(frame.ms for frame in pair[1]))):
            names, alike = zip(*run, strict=True)
            reels.append(_Reel(ends_ms, list(zip(*alike, strict=True)), names, {}))
        return reels

    def _fitted(self, name: str, room_px: int, most_zoom: int) -> Surface:
        """By whole pixels, unless that would leave fine art much smaller than its room."""
        key = name, room_px, most_zoom
        if key not in self._icons:
            picture = self._rectangle(name, self.clip(name, "icon")[0])
            if max(picture.size) > ART_PX:
                picture = picture.subsurface(picture.get_bounding_rect() or picture.get_rect())
            zoom = min(room_px / max(picture.size), most_zoom)
            zoom = int(zoom) if zoom >= 2 or int(zoom) > 0.8 * zoom else zoom
            self._icons[key] = quick_to_blit(enlarged(picture, [max(round(side * zoom), 1) for side in picture.size]))
        return self._icons[key]

    def _rectangle(self, name: str, frame: Frame) -> Surface:
        image = self._image(name)
        if not (image and (area := image.get_rect().clip(frame[:4]))):
            return _placeholder(name)
        picture = image.subsurface(area)
        return pygame.transform.flip(picture, True, False) if frame.mirrored else picture

    def _image(self, name: str) -> Surface | None:
        digest = self._hashes.get(name, "") if name in self.sheets else ""
        if digest and digest not in self._images:
            self._images[digest] = load_image(Image(hash=digest), self._read_asset, MAX_SHEET_PIXELS)
        return self._images.get(digest)


def _prepare(source: Surface, frame: Frame, scale: float, tint: Colour | None) -> Sprite:
    # Most of a frame is empty room for weapons, and trimming it makes a crowd several times cheaper to draw.
    if not (used := source.get_bounding_rect()):
        return Sprite(Surface((0, 0), pygame.SRCALPHA), 0, 0)
    edges = used.move(frame.left, frame.top)
    left, top, right, bottom = (math.floor(edge * scale + 0.5) for edge in (*edges.topleft, *edges.bottomright))
    picture = enlarged(source.subsurface(used), (max(right - left, 1), max(bottom - top, 1)))
    for glow in filter(None, (tint, frame.glow and tuple(frame.glow.to_bytes(3)))):
        picture.fill(glow, special_flags=pygame.BLEND_RGB_ADD)
    if frame.degrees:
        middle = pygame.Vector2(left + right, top + bottom).rotate(frame.degrees) / 2
        picture = pygame.transform.rotate(picture, -frame.degrees)
        left, top = round(middle.x - picture.width / 2), round(middle.y - picture.height / 2)
    return Sprite(quick_to_blit(picture), left, top)


def _placeholder(name: str) -> Surface:
    """A plain tile, in a colour of the name's own."""
    picture = Surface((ART_PX, ART_PX), pygame.SRCALPHA)
    colour = pygame.Color.from_hsva(zlib.crc32(name.encode(errors="replace")) % 360, 55, 85, 100)
    pygame.draw.rect(picture, INK, (2, 2, 12, 12), border_radius=3)
    pygame.draw.rect(picture, colour, (3, 3, 10, 10), border_radius=2)
    picture.fill(WHITE, (5, 5, 2, 2))
    return picture
