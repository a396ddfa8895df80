"""From what an artist drew to a Sheet, with whatever is missing made from what there is.

It is shared because a format 1 recording has pictures of the built-in layout, but no description of them.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Final, Literal

from gridhold_shared.messages import KindInfo
from gridhold_shared.sheets import CELL_PIXELS, DOWN, LEFT, RIGHT, UP, Clip, Clips, Frame, Sheet

Size = tuple[int, int]
Use = Literal["creature", "thing", "projectile", "fixture"]
Facings = Mapping[int, Clip]

ANY_WAY: Final = -1  # in place of a facing
MAX_FRAME_CELLS: Final = 8  # anything larger, such as a photograph, is shrunk to this
_USES: Final[dict[str, Use]] = {
    "player": "creature", "monster": "creature", "npc": "creature", "chest": "fixture", "door": "fixture",
    "projectile": "projectile",
}  # fmt: skip
_FACINGS: Final = (DOWN, LEFT, RIGHT, UP)
_AHEAD: Final = {DOWN: (0, 1), LEFT: (-1, 0), RIGHT: (1, 0), UP: (0, -1)}
_STAND_INS: Final = {DOWN: (RIGHT, LEFT, UP), UP: (RIGHT, LEFT, DOWN), LEFT: (RIGHT, DOWN, UP), RIGHT: (LEFT, DOWN, UP)}
_AMBER, _RED, _PALE = 0x604400, 0x980C00, 0x585858
# The columns of the built-in layout, and the time of each.
_COLUMNS: Final = {
    "idle": ((0, 1), 450), "walk": ((2, 3, 4, 5), 100), "wind_up": ((6, 6, 6, 7, 7), 100), "strike": ((8, 9), 90),
    "hit": ((10,), 200), "jump": ((11,), 100), "death": ((12, 13, 14, 15), 130), "player_wind_up": ((6,), 100),
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Drawing:
    """What an artist drew. Here a frame's `left` and `top` are from the corner of the untrimmed frame."""

    frame: Size
    cell_pixels: int
    animations: Mapping[str, Facings] = field(hash=False)  # at least one
    feet: int = 0  # clear rows under a creature's feet
    centred: bool = False  # as a chest or a door. Otherwise a tall one stands on its cell


def use_of(kind: KindInfo) -> Use:
    return _USES.get(kind.category, "thing")


def as_sheet(drawing: Drawing, uses: Collection[Use]) -> Sheet:
    (width, height), drawn = drawing.frame, drawing.animations
    cell_pixels = max(drawing.cell_pixels, -(-max(width, height) // MAX_FRAME_CELLS))
    at_rest = next(drawn[name] for name in ("loop", "idle", "closed", "walk", *drawn) if name in drawn)
    still = _moved(_facing(at_rest, DOWN, width), -(width // 2), -(height // 2))
    animations: dict[str, Clips] = {"icon": (still[:1],)}
    if "thing" in uses or "projectile" in uses:
        animations["loop"] = (still,)
    if "fixture" in uses:
        top = -(height // 2) if drawing.centred else min(-(height // 2), cell_pixels // 2 - height)
        for name, usual in (("closed", 0), ("open", 1)):
            clip = _facing(drawn.get(name, at_rest), DOWN, width)
            shown = clip if name in drawn else (clip[usual % len(clip)],)
            animations[name] = (_moved(shown, -(width // 2), top),)
    if "creature" in uses:
        clips = [_Figure(drawing, facing, cell_pixels / CELL_PIXELS).clips() for facing in _FACINGS]
        for name, down in clips[DOWN].items():
            four = down, clips[LEFT][name], clips[RIGHT][name], clips[UP][name]
            animations[name] = (down,) if len(set(four)) == 1 else four
        animations["icon"] = (clips[DOWN]["idle"][:1],)
    shoots = "shoot" in drawn or "cast" in drawn
    return Sheet.model_construct(cell_pixels=cell_pixels, frame=drawing.frame, animations=animations, shoots=shoots)


def is_built_in_sheet(size: Size) -> bool:
    return size[0] == 4 * size[1] and size[0] % 16 == 0


@lru_cache(maxsize=256)
def plain_sheet(size: Size, cell_pixels: int, uses: frozenset[Use]) -> Sheet:
    """Of a picture with no description. A creature's is the built-in layout or a still, and any other is a strip."""
    width, height = size
    ms, side = 70 if "projectile" in uses else 120, min(size)
    strip = tuple(Frame(at * height, 0, side, height, 0, 0, ms) for at in range(min(max(width // height, 1), 256)))
    as_strip = as_sheet(
        Drawing((side, height), cell_pixels, {"loop": {ANY_WAY: strip}}, centred=True), uses - {"creature"}
    )
    is_figure = is_built_in_sheet(size) and height >= 4 * CELL_PIXELS  # four small frames have the same shape
    if "creature" not in uses and not is_figure:
        return as_strip
    if is_built_in_sheet(size):
        side = width // 16
        rows = {
            name: {row: tuple(Frame(at * side, row * side, side, side, 0, 0, ms) for at in columns) for row in _FACINGS}
            for name, (columns, ms) in _COLUMNS.items()
        }
        drawing = Drawing((side, side), cell_pixels, rows, feet=6 * cell_pixels // CELL_PIXELS)
    else:
        whole = dict.fromkeys(_FACINGS, (Frame(0, 0, width, height, 0, 0),))
        drawing = Drawing(size, cell_pixels, {"idle": whole}, feet=2 * cell_pixels // CELL_PIXELS)
    figure = as_sheet(drawing, uses & {"creature"})
    of_things = {name: clips for name, clips in as_strip.animations.items() if name != "icon"}
    return figure.model_copy(update={"animations": figure.animations | of_things})


def _moved(frames: Iterable[Frame], right: int, down: int) -> Clip:
    return tuple(frame._replace(left=frame.left + right, top=frame.top + down) for frame in frames)


def _facing(facings: Facings, facing: int, width: int) -> Clip:
    """One side is the other's mirror image, and what was drawn only once is taken to face right."""
    found = next(way for way in (facing, ANY_WAY, *_STAND_INS[facing]) if way in facings)
    if (facing, found) not in ((LEFT, RIGHT), (LEFT, ANY_WAY), (RIGHT, LEFT)):
        return facings[found]
    return tuple(it._replace(left=width - it.left - it.width, mirrored=not it.mirrored) for it in facings[found])


class _Figure:
    """A creature that faces one way. No move depends on its pixels, so that what it wears moves with it."""

    def __init__(self, drawing: Drawing, facing: int, unit: float) -> None:
        """`unit` is a sixteenth of a cell."""
        (width, height), self._unit, self._ahead = drawing.frame, unit, _AHEAD[facing]
        top = round(6 * unit) + drawing.feet - height
        self._middle = top + height // 2
        self._drawn = {
            name: _moved(_facing(facings, facing, width), -(width // 2), top)
            for name, facings in drawing.animations.items()
            # To stand facing the right way matters more than to breathe.
            if not (name == "idle" and facing not in facings and facing in drawing.animations.get("walk", ()))
        }

    def clips(self) -> dict[str, Clip]:
        drawn, pose = self._drawn, self._pose
        idle = drawn.get("idle") or drawn.get("loop") or (drawn.get("walk") or next(iter(drawn.values())))[:1]
        stand = idle[0]._replace(ms=100)
        walk = drawn.get("walk") or (idle if len(idle) > 1 else (stand, *_moved([stand], 0, -round(self._unit))))
        stride = next((frame for frame in walk if frame[:2] != stand[:2]), stand)._replace(ms=100)
        made = {
            "idle": idle,
            "walk": walk,
            "wind_up": (pose(stand, -1, -6, _AMBER, 150), pose(stand, -2, -12, _RED)),
            "strike": (pose(stride, 3, 18), pose(stride, 1, 8)),
            "hit": (pose(stand, -2, -14, _PALE), pose(stand, -1, -6, _PALE)),
            "jump": (stride,),
            "death": tuple(self._fallen(stand, degrees) for degrees in (20, 50, 80, 90)),
        }
        clips = {name: drawn.get(name, clip) for name, clip in made.items()}
        if "player_wind_up" in drawn or "wind_up" not in drawn:  # a glow warns of an enemy
            clips["player_wind_up"] = drawn.get("player_wind_up", (pose(stand, -1, -10),))
        for pair in (("aim", "chant"), ("shoot", "cast")):
            melee, gesture = ("wind_up", pose(stand, -1, 0)) if "aim" in pair else ("strike", pose(stride, 1, 0))
            for name, other in (pair, pair[::-1]):
                clips[name] = drawn.get(name) or drawn.get(other) or clips[melee]
                if name not in drawn and other not in drawn:  # or a bow would be shot with a sword
                    clips[f"player_{name}"] = (gesture,)
        return clips

    def _pose(self, frame: Frame, forwards: int, lean: int, glow: int = 0, ms: int = 100) -> Frame:
        x, y = (round(part * forwards * self._unit) for part in self._ahead)
        degrees = lean * self._ahead[0] or lean // 2
        return frame._replace(left=frame.left + x, top=frame.top + y, ms=ms, degrees=degrees, glow=glow)

    def _fallen(self, frame: Frame, degrees: int) -> Frame:
        """Backwards, to lie across its cell."""
        way, share = -self._ahead[0] or 1, degrees / 90
        left, top = frame.left + round(2 * way * share * self._unit), frame.top - round(self._middle * share)
        return frame._replace(left=left, top=top, ms=90, degrees=way * degrees)
