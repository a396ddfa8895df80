"""A link as a QR code, in whatever a terminal can show."""

from itertools import zip_longest

import segno
from rich.console import Console

_HALVES = " ▄▀█"  # by whether the upper and the lower half are inked
BORDER = 2


def show_qr_code(link: str, console: Console | None = None) -> None:
    """Without colours it takes the background to be dark. Phones also read the negative."""
    console = console or Console(highlight=False, markup=False, soft_wrap=True)
    code = segno.make_qr(link, error="l")
    light = [[not dark for dark in row] for row in code.matrix_iter(border=BORDER)]
    has_colours = console.color_system is not None and not console.no_color
    if _has_halves(console):
        for upper, lower in zip_longest(light[::2], light[1::2], fillvalue=[True] * len(light)):
            line = "".join(_HALVES[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
            console.out(line, style="bright_white on black", highlight=False)
        return
    # An encoding that has the square but not the halves is East Asian, where the square is two columns wide.
    ink = "■" if _can_write("■", console) and not _can_write(_HALVES, console) else "MM"
    for row in light:
        for is_light in row:
            if has_colours:
                console.out("  ", style="on bright_white" if is_light else "on black", end="")
            else:
                console.out(ink if is_light else "  ", end="")
        console.out()


def _has_halves(console: Console) -> bool:
    """CP949 lacks them, and an old Korean console draws them twice as wide as a space."""
    is_old = console.legacy_windows or console.is_dumb_terminal
    return not is_old and _can_write(_HALVES, console)


def _can_write(text: str, console: Console) -> bool:
    return text.encode(console.encoding, "replace").decode(console.encoding) == text
