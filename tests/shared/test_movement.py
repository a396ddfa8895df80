import pytest

from gridhold_shared.directions import Direction
from gridhold_shared.grid import Grid
from gridhold_shared.movement import jump_to, step_to


def allowed(move, rows, cell):
    grid = Grid.from_rows(rows)
    return {direction.name for direction in Direction if move(grid, grid.spot(*cell), direction)}


@pytest.mark.parametrize("blocker", "#~")
def test_a_blocked_side_rules_out_both_diagonals_beside_it(blocker):
    assert allowed(step_to, [f".{blocker}.", "...", "..."], (1, 1)) == {"E", "SE", "S", "SW", "W"}


def test_a_jump_is_straight_and_never_leaves_the_map():
    assert allowed(jump_to, ["~~~.", "~.~.", "~~~.", "...."], (1, 1)) == {"E", "S"}
