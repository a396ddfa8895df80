"""The way to a cell, for click-to-move, scripts and bots: round solid things, and through no portal by accident."""

import math
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Final

from gridhold_client.mirror import Mirror, Thing
from gridhold_client.sides import Stance, stance
from gridhold_shared.directions import direction_of
from gridhold_shared.grid import Cell
from gridhold_shared.messages import PortalInfo
from gridhold_shared.pathfinding import Failure, search

SEARCH_BUDGET: Final = 20_000  # cells; a longer way is walked in stretches
SIDESTEP_CELLS: Final = 6


def blocks(mirror: Mirror, thing: Thing) -> bool:
    """Whether the player's step into its cell would be refused. Any pet makes way, as do all who walk but foes."""
    if not thing.solid or mirror.scene is None or thing.id == mirror.scene.you:
        return False
    if not (thing.kind.category in ("player", "monster") or thing.kind.walks):
        return True
    return "owner" not in thing.details and stance(mirror.scene, thing, mirror.party_here()) is Stance.FOE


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
        if len(self.cells) < 2 or self._grid is not mirror.grid or steps_between(cell, self.cells[0]) > 1:
            self._plan(cell)
        # Friends are walked round too, where there is room, as a swap would push them back.
        if self.cells and (self.cells[0] != cell or self._is_crowded(self.cells[1])):
            self._sidestep(cell)
            if self.cells[0] != cell or is_taken(mirror, self.cells[1]):
                self._plan(cell)
            if self.cells and is_taken(mirror, self.cells[1]):
                return None
        if self.failed:
            return None
        return direction_of(self.cells[1][0] - cell[0], self.cells[1][1] - cell[1])

    def _is_crowded(self, cell: Cell) -> bool:
        (x, y), me = cell, self._mirror.me
        return any(t.x == x and t.y == y and t.solid and t is not me for t in self._mirror.things.values())

    def _sidestep(self, start: Cell) -> None:
        """Rejoins the plan a few cells on, if it can. In a crowd that saves a whole search at nearly every step."""
        grid, mirror = self._grid, self._mirror
        avoid = {grid.spot(thing.x, thing.y) for thing in mirror.things.values() if thing.solid}
        avoid.update(grid.spot(*cell) for cell in self._portal_cells_to_avoid())
        last = min(len(self.cells) - 1, SIDESTEP_CELLS - 2)
        rejoin = next((at for at in range(2, last) if grid.spot(*self.cells[at]) not in avoid), last)
        ends = grid.spot(*start), grid.spot(*self.cells[rejoin])
        found = search(grid, *ends, diagonals=True, avoid=avoid, max_length=SIDESTEP_CELLS)
        if not found.failure and len(found.spots) > 1:
            self.cells = deque([*map(grid.cell, found.spots), *islice(self.cells, rejoin + 1, None)])

    def _portal_cells_to_avoid(self) -> set[Cell]:
        wanted = None if self._beside else portal_at(self._mirror, self.goal)
        portals = self._mirror.scene.portals if self._mirror.scene else []
        return {cell for portal in portals if portal is not wanted for cell in portal_cells(portal)}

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
        fixed = self._portal_cells_to_avoid() | set(self._fixtures.values())
        self.cells = deque()
        if grid.contains(*self.goal) and (self._beside or not (grid.is_blocked(*self.goal) or self.goal in fixed)):
            # Creatures move, so a way through them is worth waiting for.
            self.cells = self._search(start, fixed | creatures) or self._search(start, fixed)
        self.failed = not self.cells

    def _search(self, start: Cell, avoid: set[Cell]) -> deque[Cell]:
        grid = self._grid
        spots = {grid.spot(*cell) for cell in avoid}
        found = search(grid, grid.spot(*start), grid.spot(*self.goal), diagonals=True, avoid=spots, budget=self._budget)
        cells = deque(grid.cell(spot) for spot in found.spots)
        useful = found.failure is not Failure.NO_PATH or self.arrived(cells[-1])
        return cells if useful and len(cells) > 1 else deque()
