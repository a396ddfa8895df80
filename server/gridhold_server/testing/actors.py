"""Monsters and players, as a test sees and drives them."""

from __future__ import annotations

from collections import ChainMap, Counter
from collections.abc import Callable
from datetime import datetime
from typing import Any, Protocol

from pydantic import ValidationError

from gridhold_server.model.ledger import MAX_GOLD, Variable
from gridhold_server.model.specs import Dose
from gridhold_server.sim import gizmos
from gridhold_server.sim.rules import belongings, classes, combat, inventory, movement, pets
from gridhold_server.sim.rules.bank import AMOUNT, Bank
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.bodies import Blow, Body, GroundItem
from gridhold_server.sim.zone import Zone
from gridhold_server.testing.history import Event
from gridhold_server.testing.line import Line
from gridhold_shared import requests
from gridhold_shared.clock import TICK_MS
from gridhold_shared.directions import Direction
from gridhold_shared.errors import did_you_mean
from gridhold_shared.events import State
from gridhold_shared.grid import Cell
from gridhold_shared.messages import Gizmo
from gridhold_shared.panels import Dialogue, Panel, Values
from gridhold_shared.pathfinding import search

MAX_WALK_STEPS = 2000


class Scene(Protocol):
    """The zone that an actor is in: a Scenario, or a ZoneView of a Playtest."""

    zone: Zone
    history: list[Event]

    @property
    def time(self) -> float: ...
    @property
    def now(self) -> datetime: ...
    @property
    def players(self) -> list[ScriptedPlayer]: ...
    def __getitem__(self, name: str) -> WatchedMonster: ...
    def monsters(self, name: str | None = None) -> list[WatchedMonster]: ...
    def events(self, who: str | None = None, what: str | None = None, *, since: float = 0) -> list[Event]: ...
    def run(self, seconds: float = 0, *, ticks: int = 0) -> None: ...
    def run_until(self, condition: Callable[[], object], *, within: float = 10) -> float: ...
    def report(self) -> str: ...


class _Actor:
    name: str
    body: Actor
    _scene: Scene

    @property
    def scene(self) -> Scene:
        return self._scene

    @property
    def cell(self) -> Cell:
        return self.body.cell

    @property
    def facing(self) -> Direction:
        return Direction(self.body.facing)

    @property
    def hp(self) -> int:
        return self.body.hp

    @hp.setter
    def hp(self, hp: int) -> None:
        if not 0 < hp <= self.max_hp:
            raise ValueError(f"hp can be set from 1 to {self.max_hp}; kill() takes the rest")
        self._zone_to_change().objects.set_hp(self.body, hp)

    def kill(self) -> None:
        """By nobody's blow. One tick passes."""
        self._settle()
        if self.alive:
            combat.wound(self._scene.zone, self.body, self.hp, None)
        self._scene.run(ticks=1)

    @property
    def max_hp(self) -> int:
        return self.body.max_hp

    @property
    def alive(self) -> bool:
        return self.body.alive

    @property
    def effects(self) -> list[str]:
        return sorted(self.body.effects)

    @property
    def stats(self) -> dict[str, float]:
        return dict(self.body.stats)

    def apply(self, effect: str, *, seconds: float | None = None) -> bool:
        """Set-up, which takes no time. False if it is immune."""
        zone = self._zone_to_change()
        _check("effect", effect, zone.world.rules.effects)
        return combat.afflict(zone, self.body, [Dose(effect, seconds)], source=0)

    def distance_to(self, other: _Actor | Cell) -> float:
        return self.body.distance_to(*(other if isinstance(other, tuple) else other.cell))

    def __repr__(self) -> str:
        return repr(self.body)

    def _settle(self) -> None:
        """Only a player can be between zones."""

    def _zone_to_change(self) -> Zone:
        return self._scene.zone


class WatchedMonster(_Actor):
    """After a respawn, it is the new monster."""

    def __init__(self, scene: Scene, name: str, body: Actor) -> None:
        self._scene, self.name, self.body = scene, name, body

    @property
    def kind(self) -> str:
        return self.body.kind.name

    @property
    def home(self) -> Cell:
        return self.body.home

    @property
    def state(self) -> str:
        return self.body.state.name.lower()

    @property
    def target(self) -> ScriptedPlayer | WatchedMonster | None:
        return self._as_watched(self.body.target)

    @property
    def owner(self) -> ScriptedPlayer | WatchedMonster | None:
        return self._as_watched(self.body.owner)

    @property
    def side(self) -> str:
        return self.body.side

    @property
    def threat(self) -> dict[str, int]:
        return dict(gizmos.inspect(self._scene.zone, self.body).threat)

    @property
    def memory(self) -> dict[str, Any]:
        return dict(self.body.memory or {})

    @property
    def decisions(self) -> list[str]:
        return [text for _, text in gizmos.inspect(self._scene.zone, self.body).decisions]

    @property
    def gizmo(self) -> Gizmo:
        return gizmos.gizmo(self._scene.zone, self.body)

    def _as_watched(self, body: Actor | None) -> ScriptedPlayer | WatchedMonster | None:
        others: list[ScriptedPlayer | WatchedMonster] = [*self._scene.players, *self._scene.monsters()]
        return next((other for other in others if other.body is body), None)


class ScriptedPlayer(_Actor):
    """Each action goes through the same rules as a real player's, and runs the scene until it is done or refused."""

    def __init__(self, name: str, line: Line) -> None:
        """The view of the zone that they enter gives them their scene and body."""
        self.name, self._line = name, line
        self.travelled_to: str | None = None  # where a portal or script last sent them; in a Scenario they stay
        self.answers: dict[int, bool] = {}
        self._seq = 0

    def _follow(self, scene: Scene, player: PlayerState) -> None:
        """Their character has a new actor."""
        self._scene, self._player, self.body = scene, player, player.actor

    @property
    def zone(self) -> str:
        return self._scene.zone.id.map

    @property
    def panel(self) -> Panel | None:
        return self._line.panel

    @property
    def notices(self) -> list[str]:
        return self._line.notices

    @property
    def state(self) -> str:
        body, tick = self.body, self._scene.zone.tick
        moments = {"hit": body.staggered_until > tick, "attack": body.cast, "move": body.ready_ms > tick * TICK_MS}
        return "dead" if body.state is State.DEAD else next((name for name, now in moments.items() if now), "idle")

    @property
    def dialogue(self) -> Dialogue | None:
        return self.panel.as_dialogue() if self.panel and not self.panel.optional else None

    @property
    def mana(self) -> int:
        return self._player.mana

    @property
    def level(self) -> int:
        return self._player.level

    @property
    def xp(self) -> int:
        return self._player.xp

    @property
    def gold(self) -> int:
        return self._player.bag.gold

    @property
    def bag(self) -> Counter[str]:
        return self._player.bag.counts()

    @property
    def bank(self) -> Counter[str]:
        return self._player.bank.counts()

    @property
    def bank_gold(self) -> int:
        return self._player.bank.gold

    @property
    def class_name(self) -> str | None:
        return self._player.hero_class.name or None

    @property
    def pets(self) -> list[str]:
        return [*pets.saved(self._scene.zone, self._player).elements()]

    @property
    def equipped(self) -> list[str]:
        return sorted(item.kind for item in self._player.bag.items.values() if item.slot)

    @property
    def skills(self) -> list[str]:
        return list(belongings.skills_of(self._scene.zone, self._player))

    @property
    def goals(self) -> list[str]:
        return belongings.summary(self._scene.zone, self._player).goals

    def __getitem__(self, variable: str) -> Variable:
        return self._player.bag.variables.get(variable, 0)

    def __contains__(self, variable: str) -> bool:
        return variable in self._player.bag.variables

    # Set-up, which takes no time

    def __setitem__(self, variable: str, value: Variable) -> None:
        with Transaction(self._zone_to_change()) as change:
            change.set_variable(self._player.bag, variable, value)

    def give(self, item: str, count: int = 1) -> None:
        zone = self._zone_to_change()
        _check("item", item, zone.world.items)
        with Transaction(zone) as change:
            inventory.give(change, self._player, item, count, overfill=True)

    def give_gold(self, amount: int) -> None:
        if not 0 <= self.gold + amount <= MAX_GOLD:
            raise ValueError(f"a player holds 0 to {MAX_GOLD:,} gold")
        with Transaction(self._zone_to_change()) as change:
            change.move_gold(abs(amount), *((None, self._player.bag) if amount > 0 else (self._player.bag, None)))

    def give_xp(self, amount: int) -> None:
        with Transaction(self._zone_to_change()) as change:
            inventory.gain_xp(change, self._player, amount)

    def learn(self, skill: str) -> None:
        _check("skill", skill, self._scene.zone.world.skills)
        with Transaction(self._zone_to_change()) as change:
            belongings.learn(change, self._player, skill)

    def set_class(self, name: str) -> None:
        _check("class", name, self._scene.zone.world.classes)
        with Transaction(self._zone_to_change()) as change:
            classes.change_to(change, self._player, name)

    def summon(self, monster: str) -> bool:
        """A pet. One tick passes."""
        _check("monster", monster, self._scene.zone.world.monsters)
        with Transaction(self._zone_to_change()) as change:
            came = pets.adopt(change, self._player, monster)
        self._scene.run(ticks=1)
        return came

    def teleport(self, cell: Cell) -> None:
        movement.teleport(self._zone_to_change(), self._player, cell)

    def hit(self, monster: WatchedMonster, damage: int = 1) -> None:
        """A blow from wherever the player stands. One tick passes."""
        self._settle()
        assert monster.scene is self._scene, f"{monster.name} is not in the zone that {self.name} is in"
        if monster.alive and self.alive:
            combat.hit(self._scene.zone, Blow(self.body.id, self.body.id, self.body.side, damage), monster.body)
        self._scene.run(ticks=1)

    # Actions

    def step(self, direction: Direction | str, times: int = 1) -> bool:
        return all(self._move(requests.Step, direction) for _ in range(times))

    def jump(self, direction: Direction | str) -> bool:
        return self._move(requests.Jump, direction)

    def turn(self, direction: Direction | str) -> bool:
        return self.send(requests.Turn, direction=_heading(direction))

    def walk_to(self, cell: Cell) -> bool:
        return self._walk(lambda: cell, near=0)

    def attack(self, skill: str | None = None, *, at: _Actor | Cell | None = None) -> bool:
        """Waits for the cooldown, and returns as the wind-up ends. By default, the first skill on the bar."""
        self._settle()
        name, zone = skill or self.skills[0], self._scene.zone
        _check("skill on the bar named", name, self.skills)
        self._scene.run(ticks=max(0, self.body.cooldowns.get(name, 0) - zone.tick - 1))
        x, y = (at if isinstance(at, tuple) else at.cell) if at else (None, None)
        applied = self.send(requests.Attack, slot=self.skills.index(name), x=x, y=y)
        self._scene.run_until(lambda: not self.body.cast, within=3600)
        return applied

    def interact(self, name: str) -> bool:
        """Walks to the NPC, chest, door, item or "gold" of that name, and talks to it, opens it or picks it up."""
        self._settle()
        zone = self._scene.zone
        usable = sorted(
            zone.objects.find(lambda body: bool(body.placement) or isinstance(body, GroundItem)),
            key=lambda body: -self.body.distance_to(*body.cell),
        )
        nearest: dict[str, Body] = {zone.world.looks[body.look].name: body for body in usable}
        _check("NPC, chest, door or item here named", name, nearest)
        return self._walk(lambda: nearest[name].cell, near=1.5) and self.send(requests.Interact, id=nearest[name].id)

    def choose(self, choice: str | None = "Continue") -> bool:
        """Answers the open dialogue. None walks away."""
        return self.press(choice)

    def press(self, button: str | None, fields: Values | None = None) -> bool:
        """Whatever has that text or is that item, on the open panel; None closes it. `fields` are by their labels."""
        assert self.panel, "no dialogue or other panel is open"
        choices = sorted(self.panel.choices, key=lambda it: it.disabled)
        actions = [it.action for it in choices if it.text == button] + [
            it.action for it in choices if it.item == button
        ]
        assert button is None or actions, f"{button!r} is not among the choices {[it.text for it in choices]}"
        for label in fields or ():
            _check("field", label, [field.label for field in self.panel.fields])
        return self._press(None if button is None else actions[0], self.panel.by_name(fields or {}))

    def answer(self, value: str | int) -> bool:
        """For ask_text and ask_number, or any panel with one field. False if it is refused."""
        assert self.panel and len(self.panel.fields) == 1, "no question for a text or a number is open"
        action = next(choice.action for choice in self.panel.choices if not choice.disabled)
        return self._press(action, {self.panel.fields[0].name: value})

    def deposit(self, item: str, count: int | None = 1) -> bool:
        """At the open bank; None is as many as fit. Whether any moved."""
        _check("item in the bag named", item, self.bag)
        return self._at_bank(f"deposit {item}", count)

    def withdraw(self, item: str, count: int | None = 1) -> bool:
        _check("item in the bank named", item, self.bank)
        return self._at_bank(f"withdraw {item}", count)

    def deposit_gold(self, amount: int | None = None) -> bool:
        return self._at_bank("deposit", amount)

    def withdraw_gold(self, amount: int | None = None) -> bool:
        return self._at_bank("withdraw", amount)

    def use(self, item: str) -> bool:
        """Of several that can be worn, a spare while there is a slot for it, and else the one that is worn."""
        uid, held = self._uid(item), self._player.bag.items.values()
        slot = kind.spec.slot if (kind := self._scene.zone.world.items.get(item)) else None
        wants_spare = sum(it.slot == slot for it in held) < self._player.spec.slots.count(slot or "")
        fitting = (it.uid for it in held if it.kind == item and bool(it.slot) != wants_spare)
        return self.send(requests.Use, uid=next(fitting, uid))

    def drop(self, item: str, count: int = 1) -> bool:
        """Up to `count` of one stack."""
        return self.send(requests.Drop, uid=self._uid(item), count=count)

    def dismiss(self, pet: WatchedMonster) -> bool:
        return self.send(requests.Dismiss, id=pet.body.id)

    def command(self, line: str) -> None:
        self._line.command(line.removeprefix("/"))

    def leave(self) -> None:
        self._line.leave()

    def rejoin(self) -> None:
        """Logs out if need be, and in again with what the database has."""
        self._settle()
        if self.body.present:
            self.leave()
        self._line.join()

    def send(self, intent: type[requests.AnyIntent], **fields: Any) -> bool:
        self._zone_to_change()
        self._seq += 1
        body = self.body
        self._line.act(intent(seq=self._seq, **fields))
        self._scene.run_until(lambda: self._seq in self.answers or not body.present, within=60)
        self._settle()
        return self.answers.pop(self._seq, False)  # a journey voids what was still waiting

    def _press(self, action: str | None, values: Values) -> bool:
        assert self.panel
        try:
            press = requests.Press(seq=1, panel=self.panel.number, action=action, values=dict(values) or None)
        except ValidationError:
            return False  # no client could even send it
        return self.send(requests.Press, panel=press.panel, action=action, values=press.values)

    def _at_bank(self, action: str, amount: int | None) -> bool:
        assert self.panel and self.panel.name == Bank.name, "no bank is open"
        before = self.bank, self.bank_gold
        return self._press(action, {AMOUNT: "" if amount is None else amount}) and before != (self.bank, self.bank_gold)

    def _settle(self) -> None:
        self._line.settle()

    def _zone_to_change(self) -> Zone:
        self._settle()
        assert self.body.present, f"{self.name} has left"
        return self._scene.zone

    def _move(self, intent: type[requests.Step | requests.Jump], direction: Direction | str) -> bool:
        # As a client does, it keeps to its pace and leaves the bank alone.
        tick = self._zone_to_change().tick
        self.body.ready_ms = max(self.body.ready_ms, tick * TICK_MS + 1)
        return self.send(intent, direction=_heading(direction))

    def _walk(self, destination: Callable[[], Cell], *, near: float) -> bool:
        self._settle()
        scene = self._scene
        for _ in range(MAX_WALK_STEPS):
            if self.distance_to(cell := destination()) <= near:
                return True
            zone, goal = scene.zone, scene.zone.grid.spot(*cell)
            in_the_way: list[dict[int, Any]] = [
                {spot: it for spot, it in zone.objects.occupants.items() if not (isinstance(it, Actor) and it.is_pet)},
                zone.portals if self._line.crosses_portals else {},
            ]
            spots = search(zone.grid, self.body.spot, goal, diagonals=True, avoid=ChainMap(*in_the_way)).spots
            if len(spots) < 2 or not self.step(Direction(zone.grid.offsets.index(spots[1] - spots[0]))):
                break
            if self._scene is not scene:
                return spots[1] == goal and not near
        return False

    def _uid(self, item: str) -> int:
        _check("item in the bag named", item, self.bag)
        return next(held.uid for held in self._player.bag.items.values() if held.kind == item)


def _heading(direction: Direction | str) -> int:
    return int(Direction[direction.upper()] if isinstance(direction, str) else direction)


def _check(what: str, name: str, known: Any) -> None:
    assert name in known, f"There is no {what} '{name}'.{did_you_mean(name, known)}"
