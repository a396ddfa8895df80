"""Straight lines across the grid: what can be seen, and what a shot crosses."""

from collections.abc import Iterator

from gridhold_shared.grid import WALL, Cell, Grid


def ray(grid: Grid, start: Cell, through: Cell) -> Iterator[Cell]:
    """Each cell that the line from the centre of `start` through the centre of `through` crosses, up to a wall.

    Where the line meets a corner exactly, it passes unless both cells beside the corner are walls. All arithmetic is
    on integers, so the line from A to B is the line from B to A.
    """
    x, y = start
    run, rise = abs(through[0] - x), abs(through[1] - y)
    if not (run or rise):
        return
    east, south = (1 if through[0] > x else -1), (1 if through[1] > y else -1)
    cells, spot, down = grid.cells, grid.spot(x, y), south * grid.stride
    lean = run - rise  # positive: the line next leaves this cell sideways
    while True:
        sideways, upright = lean >= 0, lean <= 0
        if sideways and upright and cells[spot + east] == WALL and cells[spot + down] == WALL:
            return
        if sideways:
            x, spot, lean = x + east, spot + east, lean - 2 * rise
        if upright:
            y, spot, lean = y + south, spot + down, lean + 2 * run
        if cells[spot] == WALL:
            return
        yield x, y


def can_see(grid: Grid, start: Cell, end: Cell) -> bool:
    """Whether no wall stands between two cells."""
    return start == end or end in ray(grid, start, end)
