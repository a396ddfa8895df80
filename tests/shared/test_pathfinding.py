import math
from heapq import heappop, heappush
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridhold_server import find_path, load_map
from gridhold_shared.grid import Grid
from gridhold_shared.pathfinding import Failure, search

# Paths on the large maps take a quarter of a second each, so those get the smallest samples.
SAMPLES = {"arena": 40, "den312d": 40, "Berlin_0_256": 8, "AR0011SR": 3, "16room_000": 3}


def length(path):
    return sum(math.dist(*step) for step in pairwise(path))


def neighbours(grid, x, y, diagonals):
    for dx in -1, 0, 1:
        for dy in -1, 0, 1:
            passed = (x + dx, y + dy), (x + dx, y), (x, y + dy)
            if (dx or dy) and (diagonals or not (dx and dy)) and not any(grid.is_blocked(*cell) for cell in passed):
                yield x + dx, y + dy


def dijkstra(grid, start, diagonals):
    distances, frontier = {}, [(0, start)]
    while frontier:
        distance, cell = heappop(frontier)
        if cell not in distances:
            distances[cell] = distance
            for onward in neighbours(grid, *cell, diagonals):
                heappush(frontier, (distance + math.dist(cell, onward), onward))
    return distances


@pytest.mark.parametrize("name", SAMPLES)
def test_paths_have_the_lengths_published_with_the_moving_ai_maps(shared_dir, name):
    folder = shared_dir / "data" / "movingai"
    grid = load_map(folder / f"{name}.map")
    problems = [line.split() for line in (folder / f"{name}.map.scen").read_text().splitlines()[1:] if line.strip()]
    for *_, x, y, goal_x, goal_y, published in Random(1).sample(problems, SAMPLES[name]):
        path = find_path(grid, (int(x), int(y)), (int(goal_x), int(goal_y)), diagonals=True)
        assert length(path) == pytest.approx(float(published), abs=0.006)  # some are given to two decimals


@pytest.mark.parametrize("diagonals", [False, True])
@given(random=st.randoms(use_true_random=True), openness=st.integers(3, 30))
def test_paths_are_walkable_and_as_short_as_dijkstras(diagonals, random, openness):
    grid = Grid.from_rows(["".join(random.choices("#~" + "." * openness, k=11)) for _ in range(8)])
    floor = [(x, y) for x in range(11) for y in range(8) if not grid.is_blocked(x, y)]
    start = random.choice(floor)
    distances = dijkstra(grid, start, diagonals)
    for goal in random.sample(floor, 12):
        path = find_path(grid, start, goal, diagonals=diagonals)
        assert (path is None) == (goal not in distances)
        if path:
            assert (path[0], path[-1], length(path)) == (start, goal, pytest.approx(distances[goal]))
            assert all(after in neighbours(grid, *before, diagonals) for before, after in pairwise(path))


@pytest.mark.parametrize("end", [(1, 0), (2, 0), (-1, 0), (99, 99)])
def test_there_is_no_path_to_or_from_a_cell_that_is_not_floor(end):
    grid = Grid.from_rows([".#~", "..."])
    assert find_path(grid, (0, 0), end) is find_path(grid, end, (0, 0)) is None


def test_the_path_to_where_it_starts_is_that_cell():
    assert find_path(Grid.from_rows(["."]), (0, 0), (0, 0)) == [(0, 0)]


@pytest.mark.parametrize(
    ("last_row", "limits", "failure"),
    [
        (".....", {"max_length": 8}, None),
        (".....", {"max_length": 7}, Failure.TOO_LONG),
        (".....", {"budget": 3}, Failure.OUT_OF_BUDGET),
        ("..#..", {"budget": 100}, Failure.NO_PATH),
    ],
)
def test_a_search_says_why_it_failed_and_how_near_it_came(last_row, limits, failure):
    grid = Grid.from_rows(["..#..", "..#..", last_row])
    found = search(grid, grid.spot(0, 0), grid.spot(4, 0), diagonals=False, **limits)
    assert (found.failure, grid.cell(found.spots[-1])) == (failure, (1, 0) if failure else (4, 0))
    assert found.work <= limits.get("budget", 100)


@pytest.mark.parametrize("diagonals", [False, True])
def test_a_search_keeps_off_taken_cells_but_the_goal_counts_as_free(diagonals):
    grid = Grid.from_rows(["...", "..."])
    found = search(
        grid, grid.spot(0, 0), grid.spot(2, 0), diagonals=diagonals, avoid={grid.spot(1, 0), grid.spot(2, 0)}
    )
    assert found.failure is None
    assert grid.spot(1, 0) not in found.spots
