from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridhold_shared.grid import Grid
from gridhold_shared.sight import can_see, ray


@given(st.randoms(use_true_random=True))
def test_sight_is_symmetric(random):
    grid = Grid.from_rows(["".join(random.choices("#~...", k=8)) for _ in range(6)])
    floor = [(x, y) for x in range(8) for y in range(6) if not grid.is_blocked(x, y)]
    assert all(can_see(grid, a, b) == can_see(grid, b, a) for a, b in combinations(floor, 2))


@pytest.mark.parametrize(
    ("rows", "seen"),
    [([".~."], True), ([".#."], False), ([".#", ".."], True), ([".#", "#."], False), ([".#.", "..."], False)],
)
def test_a_wall_or_two_that_touch_at_a_corner_stop_sight_and_low_ground_does_not(rows, seen):
    grid = Grid.from_rows(rows)
    assert can_see(grid, (0, 0), (grid.width - 1, grid.height - 1)) == seen


def test_a_ray_has_every_cell_it_crosses_and_goes_on_past_its_aim_to_the_edge():
    grid = Grid.from_rows(["....."] * 3)
    assert list(ray(grid, (0, 0), (2, 1))) == [(1, 0), (1, 1), (2, 1), (3, 1), (3, 2), (4, 2)]


def test_a_ray_aimed_at_its_start_is_empty():
    assert list(ray(Grid.from_rows([".."]), (0, 0), (0, 0))) == []
