"""The layouts that artists publish, and how to tell them by sight."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final

from gridhold_server.content.art.png import MAX_READ_PIXELS, Png
from gridhold_shared.posing import Drawing, Facings, Size
from gridhold_shared.sheets import DOWN, LEFT, RIGHT, UP, Frame

LAYOUTS: Final = {
    "rpgmaker": "RPG Maker MV, MZ or VX",
    "rpgmaker2000": "RPG Maker 2000",
    "rpgmakerxp": "RPG Maker XP",
    "lpc": "Liberated Pixel Cup",
}
_LPC_SIZE, _LPC_WALK_SIZE, _LPC_SIDE = (832, 1344), (576, 256), 64
_LPC_ROWS: Final = (UP, LEFT, DOWN, RIGHT)
_MOST_CROSSED: Final = 0.3  # of what a line through the figures would cross


class Misfit(ValueError):
    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def shown(size: Sequence[int]) -> str:
    return f"{size[0]}x{size[1]}"


def _rows(frame: Size, corner: Size, facings: Iterable[int], columns: Iterable[int], ms: int = 100) -> Facings:
    """A row for each facing. `corner` is in frames."""
    lefts = [(corner[0] + column) * frame[0] for column in columns]
    return {
        facing: tuple(Frame(left, row * frame[1], *frame, 0, 0, ms) for left in lefts)
        for row, facing in enumerate(facings, corner[1])
    }


def _frame_of(picture: Png, file: str, grid: Size, what: str, usual: str) -> Size:
    if picture.width % grid[0] or picture.height % grid[1]:
        nearest = [max(round(side / count), 1) * count for side, count in zip(picture.size, grid, strict=True)]
        sizes = f"{usual}; the nearest that divides is {shown(nearest)}"
        message = (
            f"{file} is {shown(picture.size)}, but {what} is {grid[0]} by {grid[1]} equal frames, such as {sizes}."
        )
        raise Misfit("layout", message + _advice(picture))
    return picture.width // grid[0], picture.height // grid[1]


def _advice(picture: Png) -> str:
    return f' It looks like layout = "{found[0]}".' if (found := recognise(picture)) else ""


def rpg_maker(picture: Png, file: str, layout: str, index: int, characters: int | None) -> Drawing:
    if layout == "rpgmaker2000":
        scale = max(picture.width // 288, 1)
        if not characters and picture.size not in ((288 * scale, 256 * scale), (72, 128)):
            sizes = f"{shown(picture.size)}, but an RPG Maker 2000 sheet is 288x256, or 72x128 for one character"
            other = " If its frames are of another size, say how many characters it has, as characters = 8."
            raise Misfit("layout", f"{file} is {sizes}.{_advice(picture) or other}")
        characters = characters or (1 if picture.size == (72, 128) else 8)
    characters = characters or _count_characters(picture, file, index)
    what, usual = ("a sheet of one character", "144x192 (a sheet of eight is 576x384)")
    if characters == 8:
        what, usual = "a sheet of eight characters", "288x256" if layout == "rpgmaker2000" else "576x384 or 384x256"
    frame = _frame_of(picture, file, (12, 8) if characters == 8 else (3, 4), what, usual)
    if index >= characters:
        holds = "eight characters, numbered from 0 to 7" if characters == 8 else "one character, whose index is 0"
        raise Misfit("index", f"{file} is {shown(picture.size)} and holds {holds}.")
    corner = index % 4 * 3, index // 4 * 4
    facings = (UP, RIGHT, DOWN, LEFT) if layout == "rpgmaker2000" else (DOWN, LEFT, RIGHT, UP)
    animations = {"idle": _rows(frame, corner, facings, [1]), "walk": _rows(frame, corner, facings, (0, 1, 2, 1), 110)}
    if "!" in file[:2]:  # an object, which opens down its column, or flickers along its row
        rows = _rows(frame, corner, range(4), [1])
        animations |= {"closed": {DOWN: rows[0]}, "open": {DOWN: rows[3]}}
    if layout == "rpgmaker2000":
        return Drawing(frame, max(frame[0] * 2 // 3, 16), animations)
    return Drawing(frame, min(max(frame[0] // 16, 1), 3) * 16, animations)


def _count_characters(picture: Png, file: str, index: int) -> int:
    if "$" in file[:2]:
        return 1
    if picture.width * picture.height <= MAX_READ_PIXELS:
        for characters, grid in ((8, (12, 8)), (1, (3, 4))):
            if _has_gutters(picture, grid):
                return characters
    return 8 if index or picture.width > picture.height else 1


def rpg_maker_xp(picture: Png, file: str) -> Drawing:
    frame, facings = _frame_of(picture, file, (4, 4), "an RPG Maker XP sheet", "128x192"), (DOWN, LEFT, RIGHT, UP)
    animations = {"idle": _rows(frame, (0, 0), facings, [0]), "walk": _rows(frame, (0, 0), facings, (1, 2, 3, 0), 110)}
    return Drawing(frame, 32 if frame[0] >= 32 else 16, animations)


def lpc(picture: Png, file: str, attack: str) -> Drawing:
    """Only the 21 rows that every sheet has, as clothes often leave the newer ones empty."""
    scale = max(picture.width // _LPC_SIZE[0], 1)
    side = _LPC_SIDE * (scale if picture.size == (_LPC_SIZE[0] * scale, _LPC_SIZE[1] * scale) else 1)

    def rows(first: int, columns: Iterable[int], ms: int = 100) -> Facings:
        return _rows((side, side), (0, first), _LPC_ROWS, columns, ms)

    if picture.size == _LPC_WALK_SIZE:
        animations = {"idle": rows(0, [0]), "walk": rows(0, range(1, 9), 70)}
    elif _is_lpc_size(picture.size):
        first, blow, count = (4, 4, 8) if attack == "thrust" else (12, 3, 6)
        falling = _rows((side, side), (0, 20), [DOWN], range(6), 90)[DOWN]
        animations = {
            "idle": rows(8, [0]), "walk": rows(8, range(1, 9), 70), "death": dict.fromkeys(_LPC_ROWS, falling),
            "wind_up": rows(first, range(1, blow)), "strike": rows(first, range(blow, count)),
            "aim": rows(16, range(1, 9)), "shoot": rows(16, range(9, 12)),
            "chant": rows(0, range(1, 4)), "cast": rows(0, range(4, 7)),
        }  # fmt: skip
    else:
        sizes = f"{shown(_LPC_SIZE)}, or larger by whole frames of 64, or {shown(_LPC_WALK_SIZE)} if it only walks"
        raise Misfit("layout", f"{file} is {shown(picture.size)}, but an LPC sheet is {sizes}.{_advice(picture)}")
    return Drawing((side, side), side // 2, animations, feet=side // 32)


def _is_lpc_size(size: Size) -> bool:
    return all(side >= least and side % _LPC_SIDE == 0 for side, least in zip(size, _LPC_SIZE, strict=True))


def may_be_sheet(size: Size) -> bool:
    """By its size alone, which is quick."""
    width, height = size
    has_grid = width >= 48 and height >= 64 and height % 4 == 0 and not (width % 3 and width % 4)
    return _is_lpc_size(size) or (has_grid and width <= 3 * height <= 9 * width and width * height <= 2**20)


@lru_cache(maxsize=64)
def recognise(picture: Png) -> tuple[str, int] | None:
    """The layout that it seems to have, and how many characters."""
    size = picture.size
    if not may_be_sheet(size):
        return None
    if _is_lpc_size(size):
        return ("lpc", 1) if size[0] in (832, 1152, 1536) else None
    if size == _LPC_WALK_SIZE and _has_gutters(picture, (9, 4)):
        return "lpc", 1
    for layout, characters, grid in (("rpgmaker", 8, (12, 8)), ("rpgmakerxp", 1, (4, 4)), ("rpgmaker", 1, (3, 4))):
        if _has_gutters(picture, grid) and _begins_with_a_walk(picture, grid):
            if _has_gutters(picture, (2 * grid[0], grid[1])):  # an atlas, with several things in each such frame
                return None
            return "rpgmaker2000" if size in ((288, 256), (72, 128)) and grid != (4, 4) else layout, characters
    return None


def _has_gutters(picture: Png, grid: Size) -> bool:
    """Whether the lines between so many frames pass between the figures."""
    (width, height), solid = picture.size, picture.solid
    if width % grid[0] or height % grid[1] or not (density := solid.count(1) / len(solid)):
        return False
    across = [(solid[x - 1 :: width], solid[x::width]) for x in range(0, width, width // grid[0])[1:]]
    lines = range(0, len(solid), width * (height // grid[1]))[1:]
    down = [(solid[at - width : at], solid[at : at + width]) for at in lines]
    return all(
        sum((int.from_bytes(before) & int.from_bytes(after)).bit_count() for before, after in seams)
        <= _MOST_CROSSED * density * len(seams) * len(seams[0][0])
        for seams in (across, down)
    )


def _begins_with_a_walk(picture: Png, grid: Size) -> bool:
    """Whether its first three frames have much the same outline, as icons side by side do not."""
    width, height = picture.width // grid[0], picture.height // grid[1]
    rows = [picture.solid[y * picture.width : (y + 1) * picture.width] for y in range(height)]
    first, second, third = (int.from_bytes(b"".join(row[x : x + width] for row in rows)) for x in (0, width, 2 * width))
    return all((second & other).bit_count() > 0.4 * (second | other).bit_count() for other in (first, third))
