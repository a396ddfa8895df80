"""Moves the player: by the held keys, or else on the errand that a click gave."""

import math
from typing import Final

from gridhold_client.client import Client
from gridhold_client.mirror import Thing
from gridhold_client.navigation import Route, steps_between
from gridhold_client.prediction import Predictor
from gridhold_client.sides import Stance, stance
from gridhold_client.window.skills import Skills
from gridhold_shared.events import State
from gridhold_shared.grid import Cell
from gridhold_shared.language import Text
from gridhold_shared.sight import can_see

VERBS: Final = {"item": Text("Pick up"), "npc": Text("Talk"), "chest": Text("Use"), "door": Text("Open")}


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

    @property
    def foe(self) -> Thing | None:
        """Whom the player clicked on to fight."""
        mirror = self._client.mirror
        target = mirror.things.get(self.target) if self.target is not None else None
        return (
            target
            if target and mirror.scene and stance(mirror.scene, target, mirror.party_here()) is Stance.FOE
            else None
        )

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
            and (thing.solid or thing.kind.category == "item")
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
        foe, slot = self.foe, self._skills.weapon_slot
        if foe and slot is not None and self._can_shoot(slot, foe):
            self.predictor.update(now)
            self._strike(slot, foe)
            return
        self.predictor.follow(now, self.route)
        # One who walks would be off again by the time that our step is over.
        is_there = self.route.arrived(self.predictor.cell) and (
            not self.predictor.moving or (target and target.kind.walks)
        )
        if self.route.failed:
            self.stop()
        elif is_there and foe and slot is not None:
            self._strike(slot, foe)
        elif is_there:
            if target and target.kind.category in VERBS:
                self._client.interact(target.id)
            self.stop()

    def _strike(self, slot: int, foe: Thing) -> None:
        if self._skills.affordable(slot):  # it waits for mana, as a held key does
            self._skills.use(slot, foe.cell)

    def _can_shoot(self, slot: int, foe: Thing) -> bool:
        skill, cell = self._skills.in_slot(slot), self.predictor.cell
        in_range = skill is not None and skill.shape == "shot" and math.dist(cell, foe.cell) <= skill.range - 1
        return in_range and can_see(self._client.mirror.grid, cell, foe.cell)

    def _track_target(self) -> Thing | None:
        if self.target is None or self.route is None:
            return None
        target = self._client.mirror.things.get(self.target)
        if not target or target.state == State.DEAD or (target.state == State.RETURN and self.foe):
            self.stop()
            return None
        if target.cell != self.route.goal:
            self.approach(target)
        return target
