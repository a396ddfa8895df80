"""The way to a cell, for click-to-move, scripts and bots: round solid things, and through no portal by accident."""

import math
from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import Final

from gridhold_client.mirror import Mirror, Thing
from gridhold_shared.directions import direction_of
from gridhold_shared.grid import Cell
from gridhold_shared.messages import PortalInfo
from gridhold_shared.pathfinding import Failure, search

SEARCH_BUDGET: Final = 20_000  # cells; a longer way is walked in stretches
POLITE_STEPS: Final = 2


def blocks(mirror: Mirror, thing: Thing) -> bool:
    """Whether the player's step into its cell would be refused. Friendly players swap cells."""
    if not thing.solid or mirror.scene is None or thing.id == mirror.scene.you:
        return False
    return thing.kind.category != "player" or mirror.scene.pvp


def is_taken(mirror: Mirror, cell: Cell) -> bool:
    x, y = cell
    return any(thing.x == x and thing.y == y and blocks(mirror, thing) for thing in mirror.things.values())


def portal_cells(portal: PortalInfo) -> Iterator[Cell]:
    return ((portal.x + dx, portal.y + dy) for dy in range(portal.height) for dx in range(portal.width))


def portal_at(mirror: Mirror, cell: Cell) -> PortalInfo | None:
    x, y = cell
    portals = mirror.scene.portals if mirror.scene else []
    return next((p for p in portals if 0 <= x - p.x < p.width and 0 <= y - p.y < p.height), None)


def entrances(mirror: Mirror, near: Cell, zone: str) -> list[Cell]:
    """A cell to walk to for each portal that leads to a zone, the nearest first."""
    distance = partial(math.dist, near)
    portals = [portal for portal in mirror.scene.portals if portal.zone == zone] if mirror.scene else []
    floors = [[cell for cell in portal_cells(portal) if not mirror.grid.is_blocked(*cell)] for portal in portals]
    return sorted((min(cells, key=distance) for cells in floors if cells), key=distance)


def steps_between(a: Cell, b: Cell) -> int:
    """On open ground, in eight directions."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


class Route:
    """The way to a cell of the present scene, planned again whenever the player strays or something gets in the way.

    With `beside`, it ends next to the cell: for a monster, an NPC, a chest or a door.
    """

    def __init__(self, mirror: Mirror, goal: Cell, *, beside: bool = False, budget: int = SEARCH_BUDGET) -> None:
        self.goal = goal
        self.cells: deque[Cell] = deque()  # the plan, from the player's cell on
        self.failed = False  # there is no way, or the player has left the zone
        self._mirror = mirror
        self._zone = mirror.scene.zone if mirror.scene else None
        self._grid = mirror.grid
        self._beside = beside
        self._budget = budget
        self._fixtures: dict[int, Cell] = {}  # remembered, or a closed door would lure us back once out of view

    def arrived(self, cell: Cell) -> bool:
        """With `beside`, not across the corner of a wall, which nothing reaches past."""
        if not self._beside or steps_between(cell, self.goal) != 1:
            return cell == self.goal
        grid = self._mirror.grid
        diagonal = cell[0] != self.goal[0] and cell[1] != self.goal[1]
        return not (diagonal and (grid.is_blocked(cell[0], self.goal[1]) or grid.is_blocked(self.goal[0], cell[1])))

    def next_direction(self, cell: Cell) -> int | None:
        """The step to take from `cell`. None if it has arrived or `failed`, or must wait for a creature to move."""
        mirror = self._mirror
        self.failed |= mirror.scene is None or mirror.scene.zone != self._zone
        if self.failed or self.arrived(cell):
            return None
        if len(self.cells) > 1 and self.cells[1] == cell:
            self.cells.popleft()
        on_course = len(self.cells) > 1 and self.cells[0] == cell and self._grid is mirror.grid
        if not on_course or self._is_crowded(self.cells[1]):
            self._plan(cell)
            if self.failed or is_taken(mirror, self.cells[1]):
                return None
        return direction_of(self.cells[1][0] - cell[0], self.cells[1][1] - cell[1])

    def _is_crowded(self, cell: Cell) -> bool:
        (x, y), me = cell, self._mirror.me
        return any(t.x == x and t.y == y and t.solid and t is not me for t in self._mirror.things.values())

    def _plan(self, start: Cell) -> None:
        mirror = self._mirror
        grid = self._grid = mirror.grid
        creatures: set[Cell] = set()
        for thing in mirror.things.values():
            self._fixtures.pop(thing.id, None)
            if blocks(mirror, thing):
                if thing.kind.category in ("monster", "player"):
                    creatures.add(thing.cell)
                else:
                    self._fixtures[thing.id] = thing.cell
        wanted = None if self._beside else portal_at(mirror, self.goal)
        portals = mirror.scene.portals if mirror.scene else []
        fixed = {cell for portal in portals if portal is not wanted for cell in portal_cells(portal)}
        fixed.update(self._fixtures.values())
        self.cells = deque()
        if grid.contains(*self.goal) and (self._beside or not (grid.is_blocked(*self.goal) or self.goal in fixed)):
            # Creatures move, so a way through them is worth waiting for.
            self.cells = self._search(start, fixed | creatures) or self._search(start, fixed)
        if self.cells and self._is_crowded(self.cells[1]):
            # A swap would push a friend back, so go round one where that is not much further.
            detour = self._search(start, fixed | creatures | {self.cells[1]})
            if 0 < len(detour) <= len(self.cells) + POLITE_STEPS:
                self.cells = detour
        self.failed = not self.cells

    def _search(self, start: Cell, avoid: set[Cell]) -> deque[Cell]:
        grid = self._grid
        spots = {grid.spot(*cell) for cell in avoid}
        found = search(grid, grid.spot(*start), grid.spot(*self.goal), diagonals=True, avoid=spots, budget=self._budget)
        cells = deque(grid.cell(spot) for spot in found.spots)
        useful = found.failure is not Failure.NO_PATH or self.arrived(cells[-1])
        return cells if useful and len(cells) > 1 else deque()
