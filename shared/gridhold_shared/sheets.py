"""The one description of a sprite that clients are given, whatever layout its artist used.

The server fills in what a sheet lacks, so a client only picks a frame by the time, and copies a rectangle.
"""

from typing import Annotated, Final, NamedTuple

from pydantic import Field

from gridhold_shared.growth import Message

CELL_PIXELS: Final = 16  # of the starter's art
MAX_SHEET_PIXELS: Final = 2**24
MAX_CLIP_FRAMES: Final = 256
MAX_MS: Final = 65_535
WALK_PACE_MS: Final = 200  # the pace at which `walk` runs at its own speed
DOWN, LEFT, RIGHT, UP = range(4)  # the order of an animation's clips
CLIP_OF_FACING: Final = (UP, RIGHT, RIGHT, RIGHT, DOWN, LEFT, LEFT, LEFT)
# The animations of an attack's wind-up and of its strike, by the skill's shape. Any other is a shot.
ATTACKS: Final = {
    "melee": ("wind_up", "strike"),
    "shot": ("aim", "shoot"),
    "area": ("chant", "cast"),
    "self": ("chant", "cast"),
}

_Place = Annotated[int, Field(ge=-(2**16), le=2**16)]
_Length = Annotated[int, Field(ge=1, le=2**16)]
CellPixels = Annotated[int, Field(ge=1, le=2**16)]


class Frame(NamedTuple):
    """A rectangle of the picture, put at `left` and `top` from the cell's centre, and then turned about that."""

    x: _Place
    y: _Place
    width: _Length
    height: _Length
    left: _Place
    top: _Place
    ms: Annotated[int, Field(ge=1, le=MAX_MS)] = 100
    mirrored: bool = False  # left to right, within its own rectangle
    degrees: Annotated[int, Field(ge=-360, le=360)] = 0  # clockwise
    glow: Annotated[int, Field(ge=0, le=0xFFFFFF)] = 0  # 0xRRGGBB, added to its colours


Clip = Annotated[tuple[Frame, ...], Field(min_length=1, max_length=MAX_CLIP_FRAMES)]
Clips = tuple[Clip, Clip, Clip, Clip] | tuple[Clip]


class Sheet(Message):
    cell_pixels: CellPixels = CELL_PIXELS  # how many of its pixels span a cell
    frame: tuple[_Length, _Length]  # as its artist drew it
    animations: dict[str, Clips]
    shoots: bool = False  # it has frames of its own for shots and spells, so a player need not hold up an icon

    def clip(self, animation: str, facing: int = 4, *, of_player: bool = False) -> Clip | None:
        animations = self.animations
        clips = (of_player and animations.get(f"player_{animation}")) or animations.get(animation)
        clips = clips or animations.get("icon")
        return clips[CLIP_OF_FACING[facing] % len(clips)] if clips else None
