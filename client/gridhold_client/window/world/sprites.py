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
_OUTFIT_PIXELS: Final = 4096  # what one costs apart from its pictures
_PLACEHOLDER: Final = Frame(0, 0, ART_PX, ART_PX, -ART_PX // 2, -ART_PX // 2)


class Sprite(NamedTuple):
    picture: Surface
    dx: int  # from the centre of the cell to the picture's top left corner, in screen pixels
    dy: int


# An animation, the time since it began, and how long it is stretched to last before it stays on its last frame.
# With 0 it loops, and with infinity it keeps its own time. A plain tuple, as each creature makes one in each frame.
Moment = tuple[str, float, float]


class Sprites:
    def __init__(self, hashes: Mapping[str, str], sheets: Mapping[str, Sheet], read_asset: ReadAsset) -> None:
        self.sheets, self._hashes, self._read_asset = sheets, hashes, read_asset
        self._images: dict[str, Surface | None] = {}
        self._outfits: dict[tuple[object, ...], Outfit] = {}
        self._cut: dict[tuple[object, ...], Sprite] = {}
        self._icons: dict[tuple[str, int, int], Surface] = {}
        self._pixels = 0

    def outfit(self, layers: tuple[str, ...], cell_px: int, *, of_player: bool = False) -> "Outfit":
        """A creature and what it wears, the lowest first."""
        key = layers, cell_px, of_player
        if key not in self._outfits:
            outfit = Outfit(self, *key)
            self._outfits[key] = outfit
            self._pixels += _OUTFIT_PIXELS
        return self._outfits[key]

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

    def flattened(self, layered: list[tuple[str, Frame]], cell_px: int) -> Sprite | None:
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
            for outfit in self._outfits.values():
                outfit.is_stale = True
            self._outfits.clear()
            self._pixels = 0
        self._pixels += sprite.picture.width * sprite.picture.height + 256
        return sprite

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


class _Reel(NamedTuple):
    """Layers whose frames change together."""

    ends_ms: tuple[int, ...]
    frames: list[list[tuple[str, Frame]]]
    plain: list[tuple[Sprite, ...] | None]  # each frame without a tint, once it has been drawn


class Outfit:
    """One stack of sprites at one size. Each creature keeps its own at hand, so that a frame takes few look-ups."""

    __slots__ = ("_of_player", "_reels", "_sprites", "body", "box", "cell_px", "is_stale", "layers")

    def __init__(self, sprites: Sprites, layers: tuple[str, ...], cell_px: int, of_player: bool) -> None:
        self._sprites, self.layers, self.cell_px, self._of_player = sprites, layers, cell_px, of_player
        self._reels: dict[tuple[str, int], list[_Reel]] = {}
        self.is_stale = False  # ask for it again, so that its memory can be freed
        standing = (sprites.frame(name, sprites.clip(name, "idle")[0], cell_px) for name in layers)
        self.body, *worn = (picture.get_rect(topleft=(dx, dy)) for picture, dx, dy in standing)
        self.box = self.body.unionall([each for each in worn if each])

    def at(self, moment: Moment, facing: int, tint: Colour | None = None) -> tuple[Sprite, ...]:
        """What to draw, in order. `tint` is added to its colours."""
        animation, ms, over_ms = moment
        found: tuple[Sprite, ...] = ()
        for ends_ms, frames, plain in self._reels.get((animation, facing)) or self._wind(animation, facing):
            if not over_ms:
                index = bisect_right(ends_ms, ms % ends_ms[-1]) % len(plain)
            else:
                at_ms = ms if over_ms == math.inf else ms * ends_ms[-1] / over_ms
                index = min(bisect_right(ends_ms, at_ms), len(plain) - 1)
            if tint:
                found += self._separate(frames[index], tint)
            elif drawn := plain[index]:
                found += drawn
            else:  # what loops is seen often enough to be worth one picture of all its layers
                whole = None if over_ms else self._sprites.flattened(frames[index], self.cell_px)
                drawn = plain[index] = (whole,) if whole else self._separate(frames[index], None)
                found += drawn
        return found

    def _separate(self, layered: list[tuple[str, Frame]], tint: Colour | None) -> tuple[Sprite, ...]:
        return tuple([self._sprites.frame(name, frame, self.cell_px, tint) for name, frame in layered])

    def _wind(self, animation: str, facing: int) -> list[_Reel]:
        first = CLIP_OF_FACING.index(CLIP_OF_FACING[facing])  # a diagonal shares the pictures of a side
        if first != facing:
            reels = self._reels.get((animation, first)) or self._wind(animation, first)
        else:
            clips = [(name, self._sprites.clip(name, animation, facing, self._of_player)) for name in self.layers]
            reels = []
            for ends_ms, run in groupby(clips, lambda pair: tuple(accumulate([frame.ms for frame in pair[1]]))):
                alike = list(run)
                frames = [[(name, clip[index]) for name, clip in alike] for index in range(len(ends_ms))]
                reels.append(_Reel(ends_ms, frames, [None] * len(ends_ms)))
        self._reels[animation, facing] = reels
        return reels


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
