"""Moves the player: by the held keys, or else on the errand that a click gave."""

import math
from typing import Final

from gridhold_client.client import Client
from gridhold_client.mirror import Thing
from gridhold_client.navigation import Route, steps_between
from gridhold_client.prediction import Predictor
from gridhold_client.window.skills import Skills
from gridhold_shared.events import State
from gridhold_shared.grid import Cell

VERBS: Final = {"item": "Pick up", "npc": "Talk", "chest": "Open", "door": "Open"}


class Pilot:
    def __init__(self, client: Client, skills: Skills) -> None:
        self.predictor = Predictor(client.mirror, client)
        self.route: Route | None = None
        self.target: int | None = None  # the id of what to fight or use at the route's end
        self._client, self._skills = client, skills

    def walk_to(self, cell: Cell) -> None:
        mirror = self._client.mirror
        if self.target is not None or not self.route or self.route.goal != cell:
            self.route, self.target = Route(mirror, cell, beside=mirror.grid.is_blocked(*cell)), None

    def approach(self, thing: Thing) -> None:
        self.route, self.target = Route(self._client.mirror, thing.cell, beside=True), thing.id

    def stop(self) -> None:
        self.route = self.target = None

    def within_reach(self) -> Thing | None:
        """What the interact key would use: loot first, then whatever is nearest."""
        mirror, cell = self._client.mirror, self.predictor.cell
        you = mirror.scene.you if mirror.scene else None
        usable = [
            thing
            for thing in mirror.things.values()
            if thing.kind.category in VERBS
            and thing.state != State.OPEN
            and steps_between(cell, thing.cell) <= 1
            and you in thing.details.get("reserved", [you])
        ]
        return min(usable, key=lambda thing: (thing.kind.category != "item", math.dist(cell, thing.cell)), default=None)

    def update(self, now: float, direction: int | None, jump: bool) -> None:
        me = self._client.mirror.me
        if direction is not None or jump or not me or me.state == State.DEAD:
            self.stop()
        target = self._track_target()
        if not self.route:
            self.predictor.update(now, direction, jump=jump)
            return
        self.predictor.follow(now, self.route)
        if self.route.failed:
            self.stop()
        elif self.route.arrived(self.predictor.cell) and not self.predictor.moving:
            if target and target.kind.category not in VERBS:
                self._skills.use(0, target.cell)
                return
            if target:
                self._client.interact(target.id)
            self.stop()

    def _track_target(self) -> Thing | None:
        if self.target is None or self.route is None:
            return None
        target = self._client.mirror.things.get(self.target)
        if not target or target.state in (State.DEAD, State.RETURN):
            self.stop()
            return None
        if target.cell != self.route.goal:
            self.approach(target)
        return target
