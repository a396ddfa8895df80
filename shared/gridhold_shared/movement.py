"""The movement rule. The server and the client's prediction both call it, so they cannot disagree."""

from typing import Final

from gridhold_shared.grid import FLOOR, LOW, Grid

BANK_MS: Final = 500  # unused step time that a player may catch up on after a burst of delay
DIAGONAL_COST: Final = 2**0.5


def step_to(grid: Grid, spot: int, direction: int) -> int | None:
    """Where one step leads, if the terrain allows it. A diagonal needs floor on both sides."""
    cells, offsets = grid.cells, grid.offsets
    landing = spot + offsets[direction]
    if cells[landing]:
        return None
    if direction & 1 and (cells[spot + offsets[direction - 1]] or cells[spot + offsets[(direction + 1) & 7]]):
        return None
    return landing


def jump_to(grid: Grid, spot: int, direction: int) -> int | None:
    """Where a jump lands: on floor, straight across exactly one low cell."""
    offset = grid.offsets[direction]
    if direction & 1 or grid.cells[spot + offset] != LOW or grid.cells[spot + 2 * offset] != FLOOR:
        return None
    return spot + 2 * offset


def step_ms(pace_ms: int, direction: int) -> int:
    return round(pace_ms * DIAGONAL_COST) if direction & 1 else pace_ms


def jump_ms(pace_ms: int) -> int:
    return 2 * pace_ms


def longest_rest_ms(pace_ms: int) -> int:
    """Of the step under way, when its walker speeds up to that pace: a step begun at a crawl could take 20 seconds."""
    return max(1000, jump_ms(pace_ms))
