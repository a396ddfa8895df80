"""How one bot plays: it leaves town, hunts, picks up loot, and roams when there is nothing to do."""

import asyncio
import math
import random
import time
from typing import Any, Final

from gridhold_client.bots.parties import Mingler
from gridhold_client.bots.tally import Tally
from gridhold_client.bots.trading import Haggler
from gridhold_client.client import Client
from gridhold_client.intents import Answer
from gridhold_client.mirror import Thing
from gridhold_client.navigation import Route, entrances, portal_at, steps_between
from gridhold_client.sides import PLAYERS, Stance, side_of, stance
from gridhold_shared import events as op
from gridhold_shared.events import State
from gridhold_shared.movement import step_ms

NOTICE_CELLS: Final = 8
ROAM_CELLS: Final = 24
TRAVEL_CHANCE: Final = 0.05  # that a stroll outside town leads to another zone
NEARBY_BUDGET: Final = 400  # of A* work, as a swarm shares one core
PAUSE_S: Final = 0.2
SHUN_S: Final = 10  # a thing that could not be reached or taken
CHASE_S: Final = 20
CREDIT_S: Final = 1.5  # a monster that dies this soon after the bot's swing is its kill


class Bot:
    def __init__(self, client: Client, tally: Tally, rng: random.Random) -> None:
        self._client = client
        self._mirror = client.mirror
        self._tally = tally
        self._rng = rng
        self._shunned: dict[int, float] = {}  # until when, by id
        self._tried_on: set[str] = set()
        self._last_swing = (0, -math.inf)  # at whom, and when
        self._cooled_at = -math.inf
        self._haggler = Haggler(client, tally, rng)
        self._mingler = Mingler(client, tally, rng)
        client.mirror.listeners.append(self._on_event)

    async def play(self) -> None:
        """Until it is cancelled, or the client closes, which raises Disconnected."""
        while True:
            await asyncio.sleep(PAUSE_S * self._rng.uniform(0.5, 1.5))  # which also keeps bots out of phase
            me = await self._client.ready()
            if me.state == State.DEAD:
                continue
            self._mingler.take_turn(me)
            await self._haggler.take_turn(me)
            me = await self._client.ready()
            if chore := self._tend_bag(me):
                await self._timed(chore)
                me = await self._client.ready()
            target = self._choose_target(me)
            if target is None:
                await self._roam(me)
            elif target.kind.category == "item":
                await self._pick_up(target)
            else:
                await self._fight(target)

    def _choose_target(self, me: Thing) -> Thing | None:
        now = time.perf_counter()
        self._shunned = {thing_id: until for thing_id, until in self._shunned.items() if until > now}
        near = [
            thing
            for thing in self._mirror.things.values()
            if abs(thing.x - me.x) <= NOTICE_CELLS and abs(thing.y - me.y) <= NOTICE_CELLS and self._wants(thing, me)
        ]
        return min(near, key=lambda thing: steps_between(me.cell, thing.cell), default=None)

    def _wants(self, thing: Thing, me: Thing) -> bool:
        if thing.id in self._shunned:
            return False
        if thing.kind.category == "item":
            return me.id in (thing.details.get("reserved") or [me.id])
        in_reach = thing.state not in (State.DEAD, State.RETURN) and not self._client.scene.safe
        # Even where players may fight each other, bots leave them, their pets and their guards alone.
        return in_reach and stance(self._client.scene, thing) is Stance.FOE and side_of(thing) != PLAYERS

    async def _fight(self, monster: Thing) -> None:
        route = Route(self._mirror, monster.cell, beside=True, budget=NEARBY_BUDGET)
        give_up_at = time.perf_counter() + CHASE_S
        while self._sees(monster) and self._wants(monster, self._client.me):
            if route.goal != monster.cell:
                route = Route(self._mirror, monster.cell, beside=True, budget=NEARBY_BUDGET)
            if route.arrived(self._client.me.cell):
                self._last_swing = monster.id, time.perf_counter()
                await self._timed(self._client.attack(at=monster.cell), busy_s=PAUSE_S)
                await asyncio.sleep(self._cooled_at - time.perf_counter())
            elif not await self._step_along(route):
                give_up_at -= CHASE_S / 4
            if time.perf_counter() > give_up_at or self._client.trade:
                self._shun(monster)

    async def _pick_up(self, item: Thing) -> None:
        self._shun(item)  # one try is enough, whatever comes of it
        route = Route(self._mirror, item.cell, beside=True, budget=NEARBY_BUDGET)
        for _ in range(3 * NOTICE_CELLS):
            if self._sees(item) and route.arrived(self._client.me.cell):
                taken = await self._timed(self._client.interact(item.id))
                self._tally.pickups += taken
                return
            if not (self._sees(item) and await self._step_along(route)):
                return

    async def _roam(self, me: Thing) -> None:
        scene, rng = self._client.scene, self._rng
        leaving = scene.portals and (scene.safe or rng.random() < TRAVEL_CHANCE)
        exits = entrances(self._mirror, me.cell, rng.choice(scene.portals).zone) if leaving else []
        # A bot that cannot reach the portal, or was turned back in it, strolls a little before it tries again.
        if exits and await self._stroll(Route(self._mirror, exits[0]), max_steps=scene.width * scene.height):
            await asyncio.sleep(1)
            return
        for _ in range(10):
            x, y = me.x + rng.randint(-ROAM_CELLS, ROAM_CELLS), me.y + rng.randint(-ROAM_CELLS, ROAM_CELLS)
            goal = min(max(x, 0), scene.width - 1), min(max(y, 0), scene.height - 1)
            if not self._mirror.grid.is_blocked(*goal) and not portal_at(self._mirror, goal):
                await self._stroll(Route(self._mirror, goal, budget=NEARBY_BUDGET), max_steps=ROAM_CELLS)
                return

    async def _stroll(self, route: Route, max_steps: int) -> bool:
        """Walks on until something worth stopping for turns up. False if it could not take a step."""
        for steps in range(max_steps):
            if not await self._step_along(route):
                return steps > 0
            if not self._mirror.me or self._choose_target(self._mirror.me):
                break
        return True

    async def _step_along(self, route: Route) -> bool:
        me = self._mirror.me
        direction = route.next_direction(me.cell) if me else None
        if me is None or direction is None or self._client.trade:
            await asyncio.sleep(PAUSE_S)
            return False
        stepped = await self._timed(self._client.step(direction), busy_s=step_ms(me.pace_ms, direction) / 1000)
        self._tally.steps += stepped
        return stepped

    def _tend_bag(self, me: Thing) -> Answer | None:
        """Tries on new gear, drinks when hurt, and drops something from a full bag, for another bot to find."""
        belongings = self._mirror.belongings
        spare = [item for item in belongings.bag if not item.equipped] if belongings else []
        if not (belongings and spare):
            return None
        gear = {kind.name for kind in self._client.scene.kinds if kind.slot}
        for item in spare:
            if item.kind in gear and item.kind not in self._tried_on:
                self._tried_on.add(item.kind)
                return self._client.use(item.uid)
        if me.hp < me.max_hp / 2 and (supplies := [item for item in spare if item.kind not in gear]):
            return self._client.use(self._rng.choice(supplies).uid)
        if len(belongings.bag) >= belongings.bag_size:
            return self._client.drop(self._rng.choice(spare).uid)
        return None

    async def _timed(self, answer: Answer, busy_s: float = 0) -> bool:
        """Awaits an answer, then the rest of the action: an early intent would queue, and pass for a slow server."""
        sent_at = time.perf_counter()
        applied = await answer
        waited_s = time.perf_counter() - sent_at
        if answer.answered:
            self._tally.input_delay.add(waited_s)
        await asyncio.sleep(busy_s - waited_s)
        return applied

    def _sees(self, thing: Thing) -> bool:
        me = self._mirror.me
        return self._mirror.things.get(thing.id) is thing and me is not None and me.state != State.DEAD

    def _shun(self, thing: Thing) -> None:
        self._shunned[thing.id] = time.perf_counter() + SHUN_S

    def _on_event(self, code: int, thing: Thing | None, fields: list[Any]) -> None:
        if code == op.HURT and thing is self._mirror.me:
            self._tally.hits_taken += 1
        elif code == op.ATTACK and thing is self._mirror.me:
            skill = self._client.scene.skills[fields[0]]
            self._cooled_at = time.perf_counter() + max(skill.cooldown_ms, skill.windup_ms) / 1000
        elif code == op.STATE and fields[0] == State.DEAD and thing:
            victim, swung_at = self._last_swing
            if thing is self._mirror.me:
                self._tally.deaths += 1
            elif thing.id == victim and time.perf_counter() - swung_at < CREDIT_S:
                self._tally.count_kill(self._client.scene.zone, victim)
