"""art/NAME.toml, which names a sheet's layout, describes it frame by frame, or cuts sprites from an atlas."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from gridhold_server.content.art import layouts
from gridhold_server.content.art.layouts import LAYOUTS, Misfit, shown
from gridhold_server.content.art.names import ANIMATIONS, DIRECTIONS, WORDS, gather, understand, words_of
from gridhold_server.content.art.png import Png
from gridhold_server.content.manifest import CellPixels
from gridhold_server.model.specs import AnyCase, Name, Spec
from gridhold_shared.errors import did_you_mean
from gridhold_shared.posing import ANY_WAY, Drawing
from gridhold_shared.scenery import Rgb
from gridhold_shared.sheets import CELL_PIXELS, MAX_CLIP_FRAMES, MAX_MS, Clip, Frame

_Count = Annotated[int, Field(ge=0, le=2**16)]
_Side = Annotated[int, Field(ge=1, le=2**14)]
_Ms = Annotated[int, Field(ge=1, le=MAX_MS)]
_SAME_LAYOUT = {"rpgmaker2003": "rpgmaker2000", "rpgmaker2k": "rpgmaker2000"} | {
    f"rpgmaker{version}": "rpgmaker" for version in ("mv", "mz", "vx", "vxace")
}


def _layout(written: str) -> str:
    name = re.sub(r"[ _-]", "", written.lower())
    if (name := _SAME_LAYOUT.get(name, name)) not in LAYOUTS:
        known = ", ".join(f'"{each}"' for each in LAYOUTS)
        raise ValueError(f"There is no layout '{written}'.{did_you_mean(name, LAYOUTS)} The layouts are {known}")
    return name


def _direction(written: str) -> str:
    if written and written not in DIRECTIONS:
        raise ValueError('This must be "down", "left", "right" or "up", or "" for a row to pass over')
    return written


def _colour(written: bool | str) -> bool | str:
    if isinstance(written, str) and not re.fullmatch("#[0-9a-fA-F]{6}", written):
        raise ValueError('This must be a colour as "#rrggbb", such as "#ff00ff", or false')
    return written


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _place(numbers: list[int]) -> list[int]:
    if len(numbers) not in (1, 2, 4) or 0 in numbers[2:]:
        raise ValueError("This must be a number, [column, row] or [x, y, width, height]")
    return numbers


_Directions = list[Annotated[str, AnyCase, AfterValidator(_direction)]]
Place = Annotated[list[_Count], BeforeValidator(_listed), AfterValidator(_place)]


class AnimationSpec(Spec):
    row: _Count | None = None
    column: _Count | None = None
    frames: Annotated[list[_Count], Field(min_length=1, max_length=MAX_CLIP_FRAMES)] | None = None
    directions: _Directions | None = None
    ms: Annotated[list[_Ms], BeforeValidator(_listed), Field(min_length=1)] = [120]
    tag: str = ""  # of an Aseprite export


def _animation(value: Any) -> Any:
    """A list is short for its frames, and text for its tag. A number of frames is so many from the first."""
    table = {"frames": value} if isinstance(value, list) else {"tag": value} if isinstance(value, str) else value
    if isinstance(table, dict) and type(count := table.get("frames")) is int:
        return table | {"frames": list(range(min(count, MAX_CLIP_FRAMES + 1)))}
    return table


class SpriteSpec(Spec):
    image: str = ""
    layout: Annotated[str, AfterValidator(_layout)] = ""
    index: Place = [0]
    sprites: Annotated[dict[Name, Place], Field(max_length=5000)] = {}  # several, each with its own index
    characters: Literal[1, 8] | None = None
    attack: Annotated[Literal["slash", "thrust"], AnyCase] = "slash"
    frame: Annotated[list[_Side], BeforeValidator(lambda it: [it, it] if type(it) is int else it)] = Field(
        default=[], min_length=2, max_length=2
    )
    margin: _Count = 0
    spacing: _Count = 0
    directions: _Directions = []
    animations: dict[str, Annotated[AnimationSpec, BeforeValidator(_animation)]] = {}
    cell_pixels: CellPixels | None = None
    feet: Annotated[int, Field(ge=-1024, le=1024)] | None = None
    transparent: Annotated[bool | str, AfterValidator(_colour)] = True

    @property
    def clear(self) -> Rgb | bool:
        if isinstance(self.transparent, bool):
            return self.transparent
        red, green, blue = bytes.fromhex(self.transparent[1:])
        return red, green, blue

    @property
    def cuts(self) -> bool:
        """Whether it says where the frames are. If not, an export does, or the picture is a plain one."""
        return bool(self.layout or self.frame or self.sprites or len(self.index) == 4)

    def allow_only(self, where: str, *keys: str) -> None:
        for key in sorted(self.model_fields_set - {"image", "cell_pixels", "transparent", *keys}):
            raise Misfit(key, f"This key means nothing {where}.")

    def check_animation_names(self) -> None:
        for name in self.animations:
            if not understand(name) or not all(word in WORDS or word in DIRECTIONS for word in words_of(name)):
                hint = did_you_mean(name, ANIMATIONS) or f" There are: {', '.join(ANIMATIONS)}."
                raise Misfit(f"animations.{name}", f"There is no such animation.{hint}")


def draw(spec: SpriteSpec, place: list[int], picture: Png, file: str) -> Drawing:
    if spec.layout:
        return _of_layout(spec, place, picture, file)
    if not spec.animations:
        spec.allow_only("without a layout or [animations]", "index", "sprites", "frame", "margin", "spacing", "feet")
        cut = _cut(spec, place, picture, file)
        size = cut.width, cut.height
        return Drawing(size, max(min(size), CELL_PIXELS), {"loop": dict.fromkeys(range(4), (cut,))})
    spec.allow_only("beside [animations]", "frame", "margin", "spacing", "directions", "animations", "feet")
    spec.check_animation_names()
    clips = {
        name: clip
        for written, animation in spec.animations.items()
        for name, clip in _clips(written, animation, _Grid(spec, picture, file, f"animations.{written}")).items()
    }
    if not clips:
        raise Misfit("directions", "This must name at least one direction.")
    return Drawing((spec.frame[0], spec.frame[1]), CELL_PIXELS, gather(clips))


def _of_layout(spec: SpriteSpec, place: list[int], picture: Png, file: str) -> Drawing:
    own = {"lpc": ["attack"], "rpgmakerxp": []}.get(spec.layout, ["characters"])
    spec.allow_only(f'with layout = "{spec.layout}"', "layout", "index", "sprites", "feet", *own)
    if len(place) > 1:
        raise Misfit("index", "With a layout, this must be one number: which character of the sheet, from 0.")
    if "characters" in own:
        return layouts.rpg_maker(picture, file, spec.layout, place[0], spec.characters)
    if place[0]:
        raise Misfit("index", "A sheet of this layout holds one character, whose index is 0.")
    return layouts.lpc(picture, file, spec.attack) if spec.layout == "lpc" else layouts.rpg_maker_xp(picture, file)


class _Grid:
    def __init__(self, spec: SpriteSpec, picture: Png, file: str, key: str) -> None:
        if not spec.frame:
            raise Misfit("frame", "Say how large a frame is, such as frame = [32, 32].")
        self.spec, self.key, self._is = spec, key, f"{file} is {shown(picture.size)}"
        self._steps = [side + spec.spacing for side in spec.frame]
        room = [side - spec.margin + spec.spacing for side in picture.size]
        self.columns, self.rows = room[0] // self._steps[0], room[1] // self._steps[1]
        spare = max(room[0] % self._steps[0], room[1] % self._steps[1])
        if min(self.columns, self.rows) < 1 or spare > spec.margin + spec.spacing:
            fitting = self._size(max(self.columns, 1), max(self.rows, 1))
            message = f"{self._is}, which is no whole number of frames of {shown(spec.frame)}, as {fitting} would be."
            raise Misfit("frame", f"{message} Correct this, or give the sheet's margin and spacing.")

    def at(self, column: int, row: int) -> Frame:
        if column >= self.columns or row >= self.rows:
            needed = self._size(max(column + 1, self.columns), max(row + 1, self.rows))
            message = f"{self._is}, but column {column} of row {row} needs {needed}. Both count from 0."
            raise Misfit(self.key, message)
        (width, height), margin = self.spec.frame, self.spec.margin
        return Frame(margin + column * self._steps[0], margin + row * self._steps[1], width, height, 0, 0)

    def numbered(self, number: int) -> Frame:
        return self.at(number % self.columns, number // self.columns)

    def _size(self, columns: int, rows: int) -> str:
        extra = self.spec.margin - self.spec.spacing
        return shown((columns * self._steps[0] + extra, rows * self._steps[1] + extra))


def _cut(spec: SpriteSpec, place: list[int], picture: Png, file: str) -> Frame:
    if len(place) < 4:
        grid = _Grid(spec, picture, file, "index")
        return grid.numbered(place[0]) if len(place) == 1 else grid.at(*place)
    x, y, width, height = place
    if x + width > picture.width or y + height > picture.height:
        needed = shown((max(x + width, picture.width), max(y + height, picture.height)))
        raise Misfit("index", f"{file} is {shown(picture.size)}, but this rectangle needs {needed}.")
    return Frame(x, y, width, height, 0, 0)


def _clips(name: str, animation: AnimationSpec, grid: _Grid) -> dict[str, Clip]:
    """With a row or a column, there is one for each direction from that one on."""
    row, column, numbers = animation.row, animation.column, animation.frames
    if animation.tag or None not in (row, column) or (row is None and column is None and not numbers):
        raise Misfit(grid.key, "Give a row or a column, or a list of frames, such as { row = 0, frames = [0, 1, 2] }.")
    faces_one_way = (understand(name) or ("", ANY_WAY))[1] != ANY_WAY
    directions = grid.spec.directions if animation.directions is None else animation.directions
    if faces_one_way or (row is None and column is None):
        if animation.directions:
            raise Misfit(f"{grid.key}.directions", "This needs a row or a column, and a name without a direction.")
        directions = []
    clips = {}
    for step, way in [(step, f" {way}") for step, way in enumerate(directions) if way] if directions else [(0, "")]:
        if row is not None:
            frames = [grid.at(at, row + step) for at in numbers or range(grid.columns)[:MAX_CLIP_FRAMES]]
        elif column is not None:
            frames = [grid.at(column + step, at) for at in numbers or range(grid.rows)[:MAX_CLIP_FRAMES]]
        else:
            frames = [grid.numbered(number) for number in numbers or ()]
        times = animation.ms * len(frames) if len(animation.ms) == 1 else animation.ms
        if len(times) != len(frames):
            raise Misfit(f"{grid.key}.ms", f"Give one time, or one for each of its {len(frames)} frames.")
        clips[name + way] = tuple(frame._replace(ms=ms) for frame, ms in zip(frames, times, strict=True))
    return clips
