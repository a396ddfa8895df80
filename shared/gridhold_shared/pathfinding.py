"""A* in four or eight directions."""

import math
from collections.abc import Container
from dataclasses import dataclass
from enum import Enum
from heapq import heappop, heappush

from gridhold_shared.grid import Cell, Grid
from gridhold_shared.movement import DIAGONAL_COST

# Integer costs make equal paths compare equal, so ties break the same way everywhere.
_STRAIGHT = 1_000_000
_DIAGONAL = round(DIAGONAL_COST * _STRAIGHT)


class Failure(Enum):
    NO_PATH = "no path"
    TOO_LONG = "path too long"
    OUT_OF_BUDGET = "out of search budget"


@dataclass(slots=True)
class Search:
    spots: list[int]  # from the start to the goal; after a failure, to the nearest spot that was reached
    failure: Failure | None
    work: int  # cells expanded


def find_path(grid: Grid, start: Cell, goal: Cell, *, diagonals: bool = True) -> list[Cell] | None:
    """The cells of a shortest walk, from `start` to `goal` inclusive, or None if there is none."""
    if grid.is_blocked(*start) or grid.is_blocked(*goal):
        return None
    found = search(grid, grid.spot(*start), grid.spot(*goal), diagonals=diagonals)
    return None if found.failure else [grid.cell(spot) for spot in found.spots]


def search(
    grid: Grid,
    start: int,
    goal: int,
    *,
    diagonals: bool,
    avoid: Container[int] = (),
    max_length: float = math.inf,
    budget: float = math.inf,
    short_axis_first: bool = False,
) -> Search:
    """A shortest walk between two spots that keeps off the spots in `avoid`; the goal always counts as free.

    It gives up on walks longer than `max_length` cells of distance, and after expanding `budget` cells.
    """
    limit = max_length * _STRAIGHT
    if _estimate(grid.stride, start, goal, diagonals) > limit:
        return Search([start], Failure.TOO_LONG, 0)
    if direct := direct_walk(grid, start, goal, diagonals, avoid, short_axis_first):
        return Search(direct, None, 1)
    return (_a_star_in_eight if diagonals else _a_star_in_four)(
        grid, start, goal, avoid, limit, budget, short_axis_first
    )


def _estimate(stride: int, spot: int, goal: int, diagonals: bool) -> int:
    across, down = abs(spot % stride - goal % stride), abs(spot // stride - goal // stride)
    saving = (2 * _STRAIGHT - _DIAGONAL) * min(across, down) if diagonals else 0
    return _STRAIGHT * (across + down) - saving


def direct_walk(
    grid: Grid, spot: int, goal: int, diagonals: bool, avoid: Container[int], short_axis_first: bool
) -> list[int] | None:
    """A walk on which every step nears the goal. It is as short as any, and on open ground it saves the search."""
    cells, stride = grid.cells, grid.stride
    across, down = goal % stride - spot % stride, goal // stride - spot // stride
    step_x, step_y, spots = 1, stride, [spot]
    if across < 0:
        step_x, across = -1, -across
    if down < 0:
        step_y, down = -stride, -down
    while across and down:
        if diagonals:
            if cells[spot + step_x] or cells[spot + step_y]:
                return None
            spot, across, down = spot + step_x + step_y, across - 1, down - 1
            if cells[spot] or (spot in avoid and spot != goal):
                return None
        else:
            by_x, by_y = spot + step_x, spot + step_y
            y_is_open = not (cells[by_y] or by_y in avoid)
            if not (cells[by_x] or by_x in avoid) and ((across > down) != short_axis_first or not y_is_open):
                spot, across = by_x, across - 1
            elif y_is_open:
                spot, down = by_y, down - 1
            else:
                return None
        spots.append(spot)
    step = step_x if across else step_y
    while spot != goal:
        spot += step
        if cells[spot] or (spot in avoid and spot != goal):
            return None
        spots.append(spot)
    return spots


def _a_star_in_four(
    grid: Grid, start: int, goal: int, avoid: Container[int], limit: float, budget: float, short_axis_first: bool
) -> Search:
    """A step either nears the goal or makes the walk two longer, so this needs no heap, which makes it quicker.

    Each round follows all steps that near the goal. The next begins a step aside from what it reached, nearest first.
    """
    cells, stride = grid.cells, grid.stride
    goal_x, goal_y, ways = goal % stride, goal // stride, (-stride, stride, -1, 1)
    came_from: dict[int, int] = {}
    length = _estimate(stride, start, goal, False)
    nearest, beginnings = (length // _STRAIGHT, start), iter([(start, start)])
    while length <= limit:
        reached: list[tuple[int, int]] = []  # each spot after its distance from the goal
        for beginning in beginnings:
            stack = [beginning]
            while stack:
                spot, previous = stack.pop()
                if spot in came_from:
                    continue
                came_from[spot] = previous
                if spot == goal:
                    return Search(_trace(came_from, goal), None, len(came_from) - 1)
                across, down = goal_x - spot % stride, goal_y - spot // stride
                better, worse = across and spot + 1, down and spot + stride
                if across < 0:
                    better, across = spot - 1, -across
                if down < 0:
                    worse, down = spot - stride, -down
                reached.append((across + down, spot))
                if len(came_from) > budget:
                    nearest = min(nearest, *reached)
                    return Search(_trace(came_from, nearest[1]), Failure.OUT_OF_BUDGET, len(came_from) - 1)
                if (across > down) == short_axis_first:
                    better, worse = worse, better
                if worse and not cells[worse] and (worse not in avoid or worse == goal):
                    stack.append((worse, spot))
                if better and not cells[better] and (better not in avoid or better == goal):
                    stack.append((better, spot))
        if not reached:
            break
        reached.sort()
        nearest, length = min(nearest, reached[0]), length + 2 * _STRAIGHT
        beginnings = (  # lazily, as the first mostly leads to the goal
            (aside, spot)
            for _, spot in reached
            for way in ways
            if not ((aside := spot + way) in came_from or cells[aside] or aside in avoid)
        )
    failure = Failure.TOO_LONG if any(beginnings) else Failure.NO_PATH
    return Search(_trace(came_from, nearest[1]), failure, len(came_from))


def _a_star_in_eight(
    grid: Grid, start: int, goal: int, avoid: Container[int], limit: float, budget: float, short_axis_first: bool
) -> Search:
    cells, stride = grid.cells, grid.stride
    goal_y, goal_x = divmod(goal, stride)
    moves = [(offset, _STRAIGHT, 0, 0) for offset in (1, -1, stride, -stride)]
    moves += [(dx + dy, _DIAGONAL, dx, dy) for dx in (1, -1) for dy in (stride, -stride)]
    saving = 2 * _STRAIGHT - _DIAGONAL
    came_from, cost_to = {start: start}, {start: 0}
    nearest, nearest_left = start, _estimate(stride, start, goal, True)
    frontier = [(nearest_left, nearest_left, 0, start)]
    failure: Failure | None = Failure.NO_PATH
    work = 0
    while frontier:
        total, left, _, spot = heappop(frontier)
        cost = cost_to[spot]
        if cost + left < total:
            continue  # reached more cheaply since this entry was pushed
        if left < nearest_left:
            nearest, nearest_left = spot, left
        if spot == goal or work >= budget:
            failure = None if spot == goal else Failure.OUT_OF_BUDGET
            break
        work += 1
        for offset, step_cost, side_x, side_y in moves:
            onward, new_cost = spot + offset, cost + step_cost
            if onward in cost_to and cost_to[onward] <= new_cost:
                continue
            if cells[onward] or (onward in avoid and onward != goal):
                continue
            if side_x and (cells[spot + side_x] or cells[spot + side_y]):
                continue
            across, down = abs(onward % stride - goal_x), abs(onward // stride - goal_y)
            shorter = across if across < down else down
            left = _STRAIGHT * (across + down) - saving * shorter
            if (total := new_cost + left) > limit:
                failure = Failure.TOO_LONG
                continue
            came_from[onward], cost_to[onward] = spot, new_cost
            heappush(frontier, (total, left, shorter if short_axis_first else -shorter, onward))
    return Search(_trace(came_from, nearest), failure, work)


def _trace(came_from: dict[int, int], spot: int) -> list[int]:
    """The walk to it from the start, which came from itself."""
    spots = [spot]
    while came_from[spot] != spot:
        spots.append(spot := came_from[spot])
    return spots[::-1]
