from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Event, ZoneChecker
from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.outcome import Outcome
from gridhold_shared.events import CHUNK_SIZE


class Cells(ZoneChecker):
    """The indexes agree with the objects' positions: nothing stacked, no phantom blocker, nobody in a wall."""

    name = "cells"

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        objects, grid, expected = self.zone.objects, self.zone.grid, {}
        for body in objects.by_id.values():
            chunk = body.chunk
            in_its_chunk = (chunk.x, chunk.y) == (
                body.x // CHUNK_SIZE,
                body.y // CHUNK_SIZE,
            ) and body.id in chunk.bodies
            if isinstance(body, Actor):
                in_its_chunk &= body.id in chunk.sides.get(body.side, ())
            if body.spot != grid.spot(body.x, body.y) or not in_its_chunk:
                raise self.violation(f"{body!r} is indexed somewhere else")
            if body.hp or (body.placement and body.placement.category != "door"):
                if body.spot in expected or grid.cells[body.spot]:
                    raise self.violation(f"{body!r} is in a wall, or on another creature")
                expected[body.spot] = body
        if expected != objects.occupants:
            cells = [grid.cell(spot) for spot in expected.keys() ^ objects.occupants.keys()]
            raise self.violation(f"the index of taken cells is wrong at {cells}")
