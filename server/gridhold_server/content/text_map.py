"""Maps as plain text: Gridhold's own, and those of the Moving AI benchmarks."""

import re
import textwrap
import unicodedata

from gridhold_server.content.problems import ContentError, Problem
from gridhold_server.model.specs import canonical
from gridhold_shared.grid import FLOOR, LOW, MAX_SIDE, WALL, Cell, Grid

_MOVING_AI_HEADER = re.compile(r"\s*type\s+\w+\s+height\s+(\d{1,9})\s+width\s+(\d{1,9})\s+map\s", re.IGNORECASE)
_MOVING_AI_TERRAIN = {".": FLOOR, "G": FLOOR, "S": FLOOR, "@": WALL, "O": WALL, "T": WALL, "W": LOW}


def parse_text_map(text: str, file: str) -> tuple[Grid, dict[str, list[Cell]]]:
    """The terrain, and the cells of each mark ('@', a letter or a digit), which stands on floor."""
    if header := _MOVING_AI_HEADER.match(text):
        return _parse_moving_ai(text, header, file), {}
    rows, first_line = _rows(textwrap.dedent(unicodedata.normalize("NFC", text)), file)
    marks: dict[str, list[Cell]] = {}
    for y, row in enumerate(rows):
        for found in re.finditer(r"[^#~.]", row):
            mark = canonical(found.group()) or found.group()
            if not (mark == "@" or mark.isalnum()):
                legend = "Use '#' for wall, '~' for low ground, '.' for floor, '@' for the start, or a letter."
                place = f"line {first_line + y}, column {found.start() + 1}"
                raise ContentError(Problem(file, place, f"{mark!a} means nothing in a map. {legend}"))
            marks.setdefault(mark, []).append((found.start(), y))
    return Grid.from_rows(rows), marks


def _parse_moving_ai(text: str, header: re.Match[str], file: str) -> Grid:
    height, width = map(int, header.groups())
    rows, _ = _rows("\n" * header.group().count("\n") + text[header.end() :].upper(), file)
    if (len(rows[0]), len(rows)) != (width, height):
        found = f"{len(rows[0])}x{len(rows)}"
        raise ContentError(Problem(file, "", f"The header says {width}x{height} cells, but the map has {found}."))
    cells = "".join(rows)
    if unknown := set(cells) - _MOVING_AI_TERRAIN.keys():
        raise ContentError(Problem(file, "", f"{min(unknown)!a} is not a terrain of the Moving AI format."))
    return Grid(width, height, cells.translate(str.maketrans(_MOVING_AI_TERRAIN)).encode("ascii"))


def _rows(text: str, file: str) -> tuple[list[str], int]:
    """Without blank lines at either end; and the number of the first row's line."""
    lines = [line.rstrip() for line in text.rstrip().split("\n")]
    skipped = next((number for number, line in enumerate(lines) if line), None)
    if skipped is None:
        raise ContentError(Problem(file, "", "The map is empty."))
    rows = lines[skipped:]
    if max(len(rows), len(rows[0])) > MAX_SIDE:
        raise ContentError(Problem(file, "", f"A map is at most {MAX_SIDE} cells on each side."))
    for number, row in enumerate(rows, skipped + 1):
        if len(row) != len(rows[0]):
            message = f"This row has {len(row)} cells and the first has {len(rows[0])}. Make all rows equally long."
            raise ContentError(Problem(file, f"line {number}", message))
    return rows, skipped + 1
