"""The ObjectManager: it owns every object in a zone, indexes them, and records each change that clients can see."""

from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.bodies import Body, Chunk
from gridhold_shared import events as op
from gridhold_shared.directions import DX, DY, STRAIGHT, direction_of
from gridhold_shared.events import CHUNK_SIZE, Details, State, Travel
from gridhold_shared.grid import Grid

HALF_CHUNK = CHUNK_SIZE // 2


class Arrival(NamedTuple):
    """An object that ended the tick in another chunk than it began in, for those who see only the new one."""

    chunk: Chunk
    origin: Chunk
    entrance: tuple[Any, ...]


class ObjectManager:
    """The order of a chunk's objects depends on history that a checkpoint does not keep, so queries sort by id."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.next_id = 1
        self.by_id: dict[int, Body] = {}
        self.occupants: dict[int, Body] = {}  # by spot: the one actor or fixture that takes up that cell
        self.newly_watched: list[Chunk] = []
        self.columns, self.rows = -(-grid.width // CHUNK_SIZE), -(-grid.height // CHUNK_SIZE)
        self.chunks = [Chunk(x, y) for y in range(self.rows) for x in range(self.columns)]
        for chunk in self.chunks:
            chunk.around = tuple(self._chunks_near(chunk.x * CHUNK_SIZE, chunk.y * CHUNK_SIZE, CHUNK_SIZE))
        self._corners = [  # by row and column: the chunks, at most four, that meet at each corner of one
            [(*self._chunks_near(x * CHUNK_SIZE, y * CHUNK_SIZE, 1),) for x in range(self.columns + 1)]
            for y in range(self.rows + 1)
        ]
        self._nowhere = Chunk(-2, -2)  # the origin of new objects: nobody sees it
        self._crossed: dict[int, Body] = {}
        self._details_at: dict[int, tuple[list[Any], int]] = {}  # by body: where in this tick's events they stand

    # Look-up

    def at(self, x: int, y: int) -> Body | None:
        """The actor or fixture on a cell."""
        return self.occupants.get(self.grid.spot(x, y)) if self.grid.contains(x, y) else None

    def chunk_at(self, x: int, y: int) -> Chunk:
        return self.chunks[y // CHUNK_SIZE * self.columns + x // CHUNK_SIZE]

    def is_free(self, spot: int) -> bool:
        return not self.grid.cells[spot] and spot not in self.occupants

    def actor(self, body_id: int) -> Actor | None:
        body = self.by_id.get(body_id)
        return body if isinstance(body, Actor) else None

    def actor_on(self, spot: int) -> Actor | None:
        body = self.occupants.get(spot)
        return body if isinstance(body, Actor) else None

    def actors(self) -> list[Actor]:
        return [body for body in self.by_id.values() if isinstance(body, Actor)]

    def summons_of(self, owner: Actor) -> list[Actor]:
        return [it for summon_id in owner.summons if (it := self.actor(summon_id))] if owner.summons else []

    def actors_within(self, x: int, y: int, radius: float) -> list[Actor]:
        """The living ones of all sides."""
        near = (
            it for chunk in self._chunks_near(x, y, radius) for side in chunk.sides.values() for it in side.values()
        )
        return sorted((it for it in near if it.hp and it.distance_to(x, y) <= radius), key=lambda it: it.id)

    def nearest(self, sides: Iterable[str], x: int, y: int, radius: float) -> list[Actor]:
        """The living actors of those sides within a radius of a cell on the map, nearest first."""
        found, limit, west, east = [], radius * radius, x - int(radius), x + int(radius)
        # Every idle monster asks this, and mostly finds nobody, so choosing the chunks would be most of the work.
        chunks: Sequence[Chunk] = (
            self._corners[(y + HALF_CHUNK) // CHUNK_SIZE][(x + HALF_CHUNK) // CHUNK_SIZE]
            if radius <= HALF_CHUNK
            else self._chunks_near(x, y, radius)
        )
        for side in sides:
            for chunk in chunks:
                if side in chunk.sides:
                    for actor in chunk.sides[side].values():
                        if west <= actor.x <= east:
                            across, down = actor.x - x, actor.y - y
                            if (squared := across * across + down * down) <= limit and actor.hp:
                                found.append((squared, actor.id, actor))
        return [actor for _, _, actor in sorted(found)] if found else []

    def find(self, predicate: Callable[[Body], bool]) -> Iterator[Body]:
        return (body for body in self.by_id.values() if predicate(body))

    def nearest_free(self, spot: int, *, avoid: Container[int] = ()) -> int | None:
        """The free spot that is the shortest walk from `spot`, so never one behind a wall."""
        cells, frontier, seen = self.grid.cells, deque([spot]), {spot}
        offsets = [self.grid.offsets[direction] for direction in STRAIGHT]
        while frontier:
            spot = frontier.popleft()
            if self.is_free(spot) and spot not in avoid:
                return spot
            onward = [near for offset in offsets if not cells[near := spot + offset] and near not in seen]
            seen.update(onward)
            frontier.extend(onward)
        return None

    def _chunks_near(self, x: int, y: int, radius: float) -> list[Chunk]:
        reach, columns = int(radius), self.columns
        left, right = (x - reach) // CHUNK_SIZE if x > reach else 0, min(columns, (x + reach) // CHUNK_SIZE + 1)
        top, bottom = (y - reach) // CHUNK_SIZE if y > reach else 0, min(self.rows, (y + reach) // CHUNK_SIZE + 1)
        chunks: list[Chunk] = []
        for row in range(top * columns, bottom * columns, columns):
            chunks += self.chunks[row + left : row + right]
        return chunks

    # Changes

    def add(self, body: Body, spot: int, *, solid: bool, restored_id: int = 0) -> None:
        body.id = restored_id or self.next_id
        self.next_id += not restored_id
        body.spot = spot
        body.x, body.y = self.grid.cell(spot)
        self.by_id[body.id] = body
        if solid:
            self.occupy(body)
        self._link(body)
        body.origin = body.chunk if restored_id else self._nowhere
        if not restored_id:
            self._crossed[body.id] = body

    def remove(self, body: Body) -> None:
        body.origin.events += (op.LEAVE, body.id)
        self.vacate(body)
        self._unlink(body, body.chunk)
        del self.by_id[body.id]
        self._crossed.pop(body.id, None)

    def occupy(self, body: Body) -> None:
        assert body.spot not in self.occupants, "one actor per cell"
        self.occupants[body.spot] = body

    def vacate(self, body: Body) -> None:
        if self.occupants.get(body.spot) is body:
            del self.occupants[body.spot]

    def step(self, body: Body, direction: int, landing: int) -> None:
        """Moves an actor to the free neighbouring spot `landing`."""
        del self.occupants[body.spot]
        self.occupants[landing] = body
        body.spot, body.facing = landing, direction
        x = body.x = body.x + DX[direction]
        y = body.y = body.y + DY[direction]
        body.origin.events += (direction, body.id)
        if x // CHUNK_SIZE != body.chunk.x or y // CHUNK_SIZE != body.chunk.y:
            self._cross(body)

    def place(self, body: Body, spot: int, travel: Travel) -> None:
        solid = self.occupants.get(body.spot) is body
        self.vacate(body)
        self._put(body, spot, solid=solid)
        body.origin.events += (op.PLACE, body.id, body.x, body.y, travel)

    def shove(self, body: Body, spot: int) -> None:
        """Moves an actor that makes way, without turning it."""
        x, y = self.grid.cell(spot)
        across, down = x - body.x, y - body.y
        self.vacate(body)
        self._put(body, spot, solid=True)
        is_beside = abs(across) <= 1 and abs(down) <= 1
        event = (op.SWAP, body.id, direction_of(across, down)) if is_beside else (op.PLACE, body.id, x, y, Travel.SWAP)
        body.origin.events += event

    def face(self, body: Body, direction: int) -> None:
        if body.facing != direction:
            body.facing = direction
            body.origin.events += (op.FACE, body.id, direction)

    def set_look(self, body: Body, look: int) -> None:
        if body.look != look:
            body.look = look
            self.announce(body, op.BECOME, look)

    def set_state(self, body: Body, state: State) -> None:
        if body.state is not state:
            body.state = state
            body.origin.events += (op.STATE, body.id, state)

    def set_pace(self, body: Body, pace_ms: int) -> None:
        if body.pace_ms != pace_ms:
            body.pace_ms = pace_ms
            body.origin.events += (op.PACE, body.id, pace_ms)

    def set_hp(self, body: Body, hp: int) -> None:
        if body.hp != hp:
            body.origin.events += (op.HEAL if hp > body.hp else op.HURT, body.id, abs(hp - body.hp))
            body.hp = hp

    def set_details(self, body: Body, details: Details | None) -> None:
        """They are sent whole, so however often they change in a tick, only the last are."""
        if body.details != details:
            body.details, events = details, body.origin.events
            if (earlier := self._details_at.get(body.id)) and earlier[0] is events:
                events[earlier[1]] = details
            else:
                events += (op.DETAILS, body.id, details)
                self._details_at[body.id] = events, len(events) - 1

    def announce(self, body: Body, code: int, *fields: object) -> None:
        """An event that changes none of the object's fields."""
        body.origin.events += op.event(code, body.id, *fields)

    def end_tick(self) -> tuple[dict[Chunk, list[Any]], list[Arrival]]:
        events = {chunk: chunk.events for chunk in self.chunks if chunk.events}
        for chunk in (*events, self._nowhere):
            chunk.events = []
        arrivals = []
        for body in self._crossed.values():
            if body.chunk is not body.origin:
                arrivals.append(Arrival(body.chunk, body.origin, body.entrance()))
                body.origin = body.chunk
        self._crossed.clear()
        self._details_at.clear()
        return events, arrivals

    def dismantle(self) -> None:
        for chunk in self.chunks:
            chunk.around, chunk.bodies, chunk.sides = (), {}, {}
        for actor in self.actors():
            actor.view, actor.target, actor.onlookers = None, None, ()

    def _put(self, body: Body, spot: int, *, solid: bool) -> None:
        body.spot = spot
        body.x, body.y = self.grid.cell(spot)
        if solid:
            self.occupy(body)
        if body.x // CHUNK_SIZE != body.chunk.x or body.y // CHUNK_SIZE != body.chunk.y:
            self._cross(body)

    def _cross(self, body: Body) -> None:
        left = body.chunk
        self._link(body)  # first, so that the chunks in both views never count as unwatched
        self._unlink(body, left)
        self._crossed[body.id] = body

    def _link(self, body: Body) -> None:
        chunk = body.chunk = self.chunk_at(body.x, body.y)
        chunk.bodies[body.id] = body
        if isinstance(body, Actor):
            chunk.sides.setdefault(body.side, {})[body.id] = body
            for seen in chunk.around if body.player else ():
                seen.watchers += 1
                if seen.watchers == 1:
                    self.newly_watched.append(seen)

    def _unlink(self, body: Body, chunk: Chunk) -> None:
        del chunk.bodies[body.id]
        if isinstance(body, Actor):
            del chunk.sides[body.side][body.id]
            if not chunk.sides[body.side]:
                del chunk.sides[body.side]
            for seen in chunk.around if body.player else ():
                seen.watchers -= 1
