"""`me`: the verbs of the brain API. Those that take time are awaited, and wait at least a tick when they fail."""

import math
from collections.abc import Awaitable, Callable

from gridhold_server.model.specs import canonical
from gridhold_server.sim.api import pursuit
from gridhold_server.sim.api.arguments import ENDLESS, Place, cell_of, extent_of, ticks_of
from gridhold_server.sim.api.brain_run import NEVER, Until, UntilHit, UntilTrue
from gridhold_server.sim.api.coroutines import Mistake, pause, verb
from gridhold_server.sim.api.senses import Lookout, Senses
from gridhold_server.sim.api.views import Player, actor_of, view_of
from gridhold_server.sim.rules import combat, effects, spawning, threat, walking
from gridhold_server.sim.state.actors import Actor
from gridhold_shared.clock import TICK_MS, TICKS_PER_SECOND
from gridhold_shared.directions import ALL_DIRECTIONS, STRAIGHT, degrees_off, direction_of
from gridhold_shared.errors import did_you_mean
from gridhold_shared.events import State
from gridhold_shared.grid import Cell
from gridhold_shared.text import MAX_CHAT_LENGTH

MAX_UNBROKEN_VERBS = 8  # then a verb waits a tick even if it has nothing to do, so no loop of verbs can hang
RANDOM_CELL_TRIES = 40  # enough to find floor in a corridor, mostly
RANDOM_CELL_SEARCHES = 4
IDLE, PATROL, CHASE, ATTACK = State.IDLE, State.PATROL, State.CHASE, State.ATTACK  # slow to look up in Python 3.11


class Monster(Senses):
    __slots__ = ()

    # Waiting

    @verb
    async def wait(self, seconds: float) -> None:
        """Stands still."""
        actor = self._actor
        state = IDLE if actor.target is None else ATTACK if actor.state is ATTACK else CHASE
        if actor.state is not state:
            self._zone.objects.set_state(actor, state)
        await pause(ticks_of(seconds))

    def until(self, condition: Callable[[], object], *, every: float = 0) -> Until:
        """`with me.until(lambda: me.hp < 10):` leaves the block when the condition holds, checked each tick."""
        if not callable(condition):
            raise Mistake("until() needs a function to call again and again: put 'lambda:' before the condition")
        run, period = self._runner, ticks_of(every)
        block = UntilTrue(run, condition, self._zone.tick + period, period)
        run.unbroken_verbs += 1
        block.happened = run.unbroken_verbs <= MAX_UNBROKEN_VERBS and run.leaving is None and bool(condition())
        return block

    def until_hit(self) -> Until:
        """`with me.until_hit():` leaves the block when a player hits it."""
        return UntilHit(self._runner, NEVER, 0)

    def for_at_most(self, seconds: float) -> Until:
        """`with me.for_at_most(3):` leaves the block when the time is up."""
        return Until(self._runner, self._zone.tick + ticks_of(seconds), 1)

    @verb
    async def search(
        self,
        *,
        within: float,
        every: float = 1.0,
        after: float = 0,
        in_sight: bool = False,
        meanwhile: Callable[[], Awaitable[object]] | None = None,
    ) -> Player:
        """Its target; with none, it looks for one on its own beat, and between looks repeats `meanwhile`.

        The first look is no sooner than `after` seconds from now.
        """
        actor, run = self._actor, self._runner
        within = run.detects_within = extent_of(within)
        if meanwhile is not None and not callable(meanwhile):
            raise Mistake("'meanwhile' takes an async function, not its result: write its name without brackets")
        if actor.target:
            await self._breathe()
        period, earliest = ticks_of(every), self._zone.tick + ticks_of(after)
        first_look = earliest + (actor.id * 7 + 1 - earliest) % period  # the id staggers the beats
        while actor.target is None:
            with Lookout(self, within, in_sight, first_look, period):
                while actor.target is None:
                    began = self._zone.tick
                    await (meanwhile() if meanwhile else self.wait(1))
                    if self._zone.tick == began:
                        await pause(1)
        return view_of(actor.target)

    # Moving

    @verb
    async def step(self, direction: int, *, speed: float | None = None) -> bool:
        """One step, if the way is clear."""
        ticks = walking.step(self._zone, self._actor, self._allowed(direction), self._speed(speed), self._gait())
        await pause(ticks or 1)
        return ticks > 0

    @verb
    async def walk(self, direction: int, *, seconds: float, speed: float | None = None) -> None:
        """Walks straight on for that long, and stands where it is blocked or at the end of its leash."""
        zone, actor, direction = self._zone, self._actor, self._allowed(direction)
        ends_at = zone.tick + ticks_of(seconds)
        zone.objects.face(actor, direction)
        while zone.tick < ends_at:
            ticks = walking.step_in_leash(zone, actor, direction, self._speed(speed), self._gait())
            await pause(ticks or min(pursuit.RETRY_TICKS, ends_at - zone.tick))

    @verb
    async def walk_to(self, place: Place, *, speed: float | None = None) -> bool:
        """Walks to a cell by the shortest path. False if it cannot get there."""
        cell = cell_of(place)
        if self._zone.grid.is_blocked(*cell):
            self.note(f"cannot walk to {cell}: it is not floor")
            await pause(1)
            return False
        goal = self._zone.grid.spot(*cell)
        return await pursuit.walk(self._zone, self._actor, self._runner, goal, self._speed(speed), self._gait())

    @verb
    async def stroll(self, radius: float, *, around: Cell | None = None, speed: float | None = None) -> bool:
        """Walks to a random cell up to `radius` from `around` (by default, home) on each axis."""
        zone, actor = self._zone, self._actor
        centre_x, centre_y = actor.home if around is None or around is actor.home else cell_of(around)
        reach, random = int(extent_of(radius)), zone.random.random
        span = 2 * reach + 1
        x, y = centre_x - reach + int(random() * span), centre_y - reach + int(random() * span)
        goal = zone.grid.spot(x, y)
        if not (zone.grid.contains(x, y) and zone.objects.is_free(goal)):
            await pause(1)
            return False
        longest = 2 * actor.distance_to(x, y) + 4
        return await pursuit.walk(zone, actor, self._runner, goal, self._speed(speed), self._gait(), longest)

    @verb
    async def follow(self, someone: Player, *, within: float = 2, speed: float | None = None) -> bool:
        """Walks until it is that near, and stands there a moment. It keeps up with one who is faster."""
        leader, within = actor_of(someone), max(extent_of(within), 1.5)
        pace = max(self._speed(None), leader.stats["speed"]) if speed is None else self._speed(speed)
        return await pursuit.follow(self._zone, self._actor, self._runner, leader, within, pace)

    def reachable_cell(self, *, within: float, beyond: float = 0) -> Cell | None:
        """A random free cell that it can walk to, in its leash, between those distances from it."""
        zone, actor, reach = self._zone, self._actor, int(extent_of(within))
        searches = 0
        for _ in range(RANDOM_CELL_TRIES):
            x, y = actor.x + zone.random.randint(-reach, reach), actor.y + zone.random.randint(-reach, reach)
            suits = beyond < actor.distance_to(x, y) <= within and math.dist(actor.home, (x, y)) <= actor.leash
            if suits and not (zone.grid.is_blocked(x, y) or zone.objects.at(x, y)):
                if walking.plan(zone, actor, zone.grid.spot(x, y), 3 * within)[1] is None:
                    return x, y
                if (searches := searches + 1) == RANDOM_CELL_SEARCHES:
                    break
        return None

    @verb
    async def approach(self, target: Player, *, speed: float | None = None) -> bool:
        """One step of a chase, for a brain that decides again in each cell. False if it gave the target up."""
        enemy = actor_of(target)
        if not await self._take(enemy):
            return False
        return await pursuit.approach(self._zone, self._actor, self._runner, enemy, self._speed(speed), math.inf, False)

    @verb
    async def chase(
        self,
        target: Player,
        *,
        skill: str | None = None,
        within: float = math.inf,
        max_path: float = math.inf,
        speed: float | None = None,
    ) -> bool:
        """Pursues until the skill can hit (True), or gives the target up (False).

        It gives up on a target that is farther than `within`, or whose path has more than `max_path` cells, counting
        its own. Against an attacker only the leash applies.
        """
        zone, actor, chosen = self._zone, self._actor, self._skill(skill)
        line_up, pace = chosen.shape == "line", self._speed(speed)
        within, max_path, enemy = extent_of(within), extent_of(max_path), actor_of(target)
        while enemy is actor.target or await self._take(enemy):
            if combat.in_reach(zone, actor, chosen, enemy, diagonals=actor.kind.diagonals):
                actor.stuck_since = self._runner.path = self._runner.destination = None
                await self._breathe()
                return True
            if within < ENDLESS and not self.tracks(target, within=within):
                await pause(1)
                break
            if not await pursuit.approach(zone, actor, self._runner, enemy, pace, max_path, line_up):
                break
        return False

    @verb
    async def flee(self, threat: Place, *, seconds: float, speed: float | None = None) -> None:
        """Runs directly away, aiming again at each step and sliding along walls and the end of its leash."""
        zone, actor, pace = self._zone, self._actor, self._speed(speed)
        ends_at = zone.tick + ticks_of(seconds)
        self.note(f"fleeing for {seconds:g} s")
        self._runner.path = self._runner.destination = None
        zone.objects.set_state(actor, State.FLEE)
        while zone.tick < ends_at:
            x, y = cell_of(threat)
            angles = sorted((degrees_off(way, actor.x - x, actor.y - y), way) for way in self._directions())
            steps = (walking.step_in_leash(zone, actor, way, pace, State.FLEE) for off, way in angles if off <= 90)
            await pause(next(filter(None, steps), 2))

    def turn(self, direction: int) -> None:
        """Faces a direction. Adding 2 to one turns it a quarter clockwise."""
        self._zone.objects.face(self._actor, self._allowed(direction))

    def face(self, place: Place) -> None:
        x, y = cell_of(place)
        if (x, y) != self.cell:
            self.turn(direction_of(x - self._actor.x, y - self._actor.y, diagonals=self._actor.kind.diagonals))

    # Fighting

    @verb
    async def attack(self, target: Player, skill: str | None = None) -> bool:
        """Waits out the cooldown, winds up and strikes. False if the target is out of reach or a hit breaks it."""
        zone, actor, chosen = self._zone, self._actor, self._skill(skill)
        began, enemy = zone.tick, actor_of(target)
        while enemy.alive and combat.in_reach(zone, actor, chosen, enemy, diagonals=actor.kind.diagonals):
            zone.objects.set_state(actor, ATTACK)
            if (cooldown := actor.cooldowns.get(chosen.name, 0) - zone.tick) <= 0:
                return await self.use(chosen.name, at=target)
            await pursuit.watch(self._runner, enemy, cooldown)
        if zone.tick == began:
            if enemy is actor.target:
                walking.note_no_progress(zone, actor)
            await pause(1)
        return False

    @verb
    async def use(self, skill: str | None = None, *, at: Place | None = None) -> bool:
        """Uses a skill at a place or straight ahead, whether or not anyone is in reach. False if a hit breaks it."""
        zone, actor, chosen = self._zone, self._actor, self._skill(skill)
        if (cooldown := actor.cooldowns.get(chosen.name, 0) - zone.tick) > 0:
            await pause(cooldown)
        if actor.blocks and effects.forbids(actor, chosen):
            await pause(1)
            return False
        aim = None if at is None else cell_of(at)
        direction = combat.direction_towards(actor, aim, diagonals=actor.kind.diagonals and chosen.diagonals)
        if zone.tracing:
            self.note(f"{chosen.name} at {at.name if isinstance(at, Player) else aim or 'the cell ahead'}")
        actor.cooldowns[chosen.name], actor.stuck_since = zone.tick + chosen.cooldown_ticks, None
        # On the body, so that a brain which starts again in the meantime does not skip the recovery.
        recovery = ticks_of(chosen.spec.recovery)
        actor.ready_ms = (zone.tick + chosen.windup_ticks + recovery) * TICK_MS
        self._runner.path = self._runner.destination = None
        zone.counters.monster_attacks += 1
        zone.objects.set_state(actor, ATTACK)
        combat.begin(zone, actor, chosen, direction, aim)
        if chosen.windup_ticks:
            await pause(chosen.windup_ticks)
        if chosen.name not in actor.cooldowns:  # a broken wind-up gives the cooldown back
            self.note(f"{chosen.name} was broken by a hit")
            return False
        await pause(recovery)
        return True

    def tracks(self, target: Player, *, within: float) -> bool:
        """Whether that is still its target. It gives up one who is farther than `within`, unless it is provoked."""
        within = extent_of(within)
        if actor_of(target) is self._actor.target and self.distance_to(target) > within and not self.provoked:
            self.give_up(f"{target.name} is farther than {within:g}")
        return actor_of(target) is self._actor.target

    def give_up(self, why: str = "the brain said so") -> None:
        """Drops its target and forgets all threat."""
        if not self._runner.stopping:
            walking.give_up(self._zone, self._actor, why)
            self._runner.path = self._runner.destination = None

    @verb
    async def go_home(self, why: str = "the brain said so") -> None:
        """Returns and heals, as if pulled beyond the leash. The brain then starts again from the top."""
        threat.send_home(self._zone, self._actor, why)
        await pause(1)

    def call_for_help(self, radius: float) -> int:
        """Sets idle monsters of its kind, and its `allies`, on its target. Gives how many came."""
        target = self._actor.target
        return threat.call_for_help(self._zone, self._actor, target, extent_of(radius)) if target else 0

    def summon(self, kind: str, count: int = 1, *, rewards: bool = False) -> int:
        """Monsters that appear beside it, fight its target, and vanish when it dies or returns.

        Killing them pays nothing unless `rewards` is set, as a boss can be reset for ever more of them.
        """
        monsters, kind = self._zone.world.monsters, canonical(str(kind))
        if kind not in monsters:
            raise Mistake(f"there is no monster '{kind}' to summon.{did_you_mean(str(kind), monsters)}")
        if self._actor.owner:
            raise Mistake("a pet or a summoned monster cannot summon, as their number would have no limit")
        if type(count) is not int:
            raise Mistake(f"expected a whole number of monsters, not {count!r}")
        allowed = 0 if self._runner.stopping else min(count, spawning.MAX_SUMMONS - self.summons)
        self.note(f"summoned {allowed} {kind}")
        return len(spawning.summon(self._zone, self._actor, monsters[kind], allowed, rewards=bool(rewards)))

    def say(self, text: object) -> None:
        """Shows a speech bubble."""
        self._runner.unbroken_verbs += 1
        if self._runner.unbroken_verbs <= 4 * MAX_UNBROKEN_VERBS:  # a loop that only talks must not flood clients
            self._zone.say(self._actor, self._runner.fitted(self._zone.out.faults, text, MAX_CHAT_LENGTH))

    async def _breathe(self) -> None:
        self._runner.unbroken_verbs += 1
        if self._runner.unbroken_verbs > MAX_UNBROKEN_VERBS:
            await pause(1)

    async def _take(self, target: Actor) -> bool:
        """Makes someone its target, unless they are gone."""
        if target is self._actor.target:
            return True
        if not target.alive:
            await pause(1)
            return False
        self._engage(target, "went for")
        return True

    def _gait(self) -> State:
        return CHASE if self._actor.target else PATROL

    def _directions(self) -> tuple[int, ...]:
        return ALL_DIRECTIONS if self._actor.kind.diagonals else STRAIGHT

    def _allowed(self, direction: int) -> int:
        if not isinstance(direction, int):
            raise Mistake(f"expected a direction such as Direction.N or me.facing + 2, not {direction!r}")
        return direction % 8 if self._actor.kind.diagonals else direction % 8 & 6

    def _speed(self, speed: float | None) -> float:
        if speed is None:
            return self._actor.kind.stats["speed"]
        if not (isinstance(speed, int | float) and 0.1 <= speed <= TICKS_PER_SECOND):
            raise Mistake(f"a speed is 0.1 to {TICKS_PER_SECOND} cells a second, not {speed!r}")
        return speed
