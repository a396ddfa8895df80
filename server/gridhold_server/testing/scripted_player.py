"""A player whom a test drives."""

from collections import ChainMap
from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from gridhold_server.model.ledger import MAX_GOLD, Variable
from gridhold_server.model.specs import canonical
from gridhold_server.sim.rules import belongings, classes, combat, inventory, looks, movement, pets
from gridhold_server.sim.rules.bank import AMOUNT, Bank
from gridhold_server.sim.rules.trade import WARY_TICKS
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.bodies import Blow, Body, GroundItem
from gridhold_server.testing.actors import WatchedActor, WatchedMonster, WatchedPlayer, require_known
from gridhold_shared import requests, trading
from gridhold_shared.clock import TICK_MS
from gridhold_shared.directions import Direction
from gridhold_shared.grid import Cell
from gridhold_shared.language import Text
from gridhold_shared.panels import Values
from gridhold_shared.pathfinding import search

MAX_WALK_STEPS = 2000


class ScriptedPlayer(WatchedPlayer):
    """Each action goes through the same rules as a real player's, and runs the scene until it is done or refused."""

    # Set-up, which takes no time

    def __setitem__(self, variable: str, value: Variable) -> None:
        with Transaction(self._zone_to_change()) as change:
            change.set_variable(self._player.bag, variable, value)

    def give(self, item: str, count: int = 1) -> None:
        zone = self._zone_to_change()
        require_known("item", item, zone.world.items)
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
        require_known("skill", skill, self._scene.zone.world.skills)
        with Transaction(self._zone_to_change()) as change:
            belongings.learn(change, self._player, skill)

    def set_class(self, name: str) -> None:
        require_known("class", name, self._scene.zone.world.classes)
        with Transaction(self._zone_to_change()) as change:
            classes.change_to(change, self._player, name)

    def set_look(self, name: str) -> None:
        """Others see it once it is committed, a tick or two later."""
        require_known("look", name, looks.offered_to(self._player))
        with Transaction(self._zone_to_change()) as change:
            looks.change_to(change, self._player, name)

    def summon(self, monster: str) -> bool:
        """A pet. One tick passes."""
        require_known("monster", monster, self._scene.zone.world.monsters)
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

    def attack(self, skill: str | None = None, *, at: WatchedActor | Cell | None = None) -> bool:
        """Waits for the cooldown, and returns as the wind-up ends. By default, the first skill on the bar."""
        self._settle()
        name, zone = skill or self.skills[0], self._scene.zone
        require_known("skill on the bar named", name, self.skills)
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
        require_known("NPC, chest, door or item here named", name, nearest)
        return self._walk(lambda: nearest[name].cell, near=1.5) and self.send(requests.Interact, id=nearest[name].id)

    def choose(self, choice: str | None = "Continue") -> bool:
        """Answers the open dialogue. None walks away."""
        return self.press(choice)

    def press(self, button: str | None, fields: Values | None = None) -> bool:
        """Whatever has that text or is that item, on the open panel; None closes it. `fields` are by their labels.

        A text or a label is given as this player reads it, or as the script wrote it.
        """
        assert self.panel, "no dialogue or other panel is open"
        shown = {it.text for it in self.panel.choices} | {it.item for it in self.panel.choices}
        shown |= {field.label for field in self.panel.fields}

        def as_read(text: str) -> str:
            return text if text in shown else self._line.language(Text(text))

        button, fields = button and as_read(button), {as_read(label): it for label, it in (fields or {}).items()}
        choices = sorted(self.panel.choices, key=lambda it: it.disabled)
        actions = [it.action for it in choices if it.text == button] + [
            it.action for it in choices if it.item == button
        ]
        assert button is None or actions, f"{button!r} is not among the choices {[it.text for it in choices]}"
        for label in fields:
            require_known("field", label, [field.label for field in self.panel.fields])
        return self._press(None if button is None else actions[0], self.panel.by_name(fields))

    def answer(self, value: str | int) -> bool:
        """For ask_text and ask_number, or any panel with one field. False if it is refused."""
        assert self.panel and len(self.panel.fields) == 1, "no question for a text or a number is open"
        action = next(choice.action for choice in self.panel.choices if not choice.disabled)
        return self._press(action, {self.panel.fields[0].name: value})

    def deposit(self, item: str, count: int | None = 1) -> bool:
        """At the open bank; None is as many as fit. Whether any moved."""
        require_known("item in the bag named", item, self.bag)
        return self._at_bank(f"deposit {item}", count)

    def withdraw(self, item: str, count: int | None = 1) -> bool:
        require_known("item in the bank named", item, self.bank)
        return self._at_bank(f"withdraw {item}", count)

    def deposit_gold(self, amount: int | None = None) -> bool:
        return self._at_bank("deposit", amount)

    def withdraw_gold(self, amount: int | None = None) -> bool:
        return self._at_bank("withdraw", amount)

    def offer(self, item: str, count: int = 1) -> bool:
        """So many more, in the open trade. False if that is refused."""
        require_known("item in the bag named", item, self.bag)
        return self._in_trade(f"{trading.OFFER} {item}", count)

    def offer_gold(self, amount: int) -> bool:
        """In place of the gold that they offered."""
        return self._in_trade(trading.OFFER, amount) if amount else self._in_trade(trading.TAKE_BACK)

    def take_back(self, item: str) -> bool:
        return self._in_trade(f"{trading.TAKE_BACK} {item}")

    def accept(self) -> bool:
        """The offers as they now stand. After one has shrunk, it first waits as a player must."""
        self._await_trade()
        for _ in range(WARY_TICKS):
            if self.trade and not (self.trade.acceptance or self.trade.mine.accepted):
                self._scene.run(ticks=1)
        return bool(self.trade and self.trade.acceptance and self._in_trade(self.trade.acceptance))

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

    def dismiss(self, pet: WatchedMonster | str) -> bool:
        """One pet, or all of a kind."""
        if isinstance(pet, str):
            kind, world = canonical(pet), self._zone_to_change().world
            require_known("monster", kind, world.monsters)
            own = [it for it in self._scene.monsters(kind) if it.kind == kind and it.owner is self]
            return bool(own) and all(map(self.dismiss, own))
        return self.send(requests.Dismiss, id=pet.body.id)

    def command(self, line: str) -> None:
        self._line.command(line.removeprefix("/"))

    def form_party(self, *others: "ScriptedPlayer") -> None:
        """They are invited, and accept."""
        for other in others:
            self._enlist("party", other)
            assert other.name in self.party, (self.notices[-1:], other.notices[-1:])

    def form_guild(self, name: str, *others: "ScriptedPlayer") -> None:
        self.command(f"//guild create {name}")
        assert self.guild, self.notices[-1:]
        for other in others:
            self._enlist("guild", other)
            assert other.guild == self.guild, (self.notices[-1:], other.notices[-1:])

    def open(self, screen: str, about: str | None = None) -> bool:
        """One of the engine's, such as "party", or "player" about a name."""
        return self.send(requests.Open, screen=screen, about=about)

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

    def _enlist(self, command: str, other: "ScriptedPlayer") -> None:
        self._line.await_turn_to_invite(other.name)
        self.command(f"//{command} invite {other.name}")
        other.command(f"//{command} accept {self.name}")

    def _press(self, action: str | None, values: Values) -> bool:
        assert self.panel
        try:
            press = requests.Press(seq=1, panel=self.panel.number, action=action, values=dict(values) or None)
        except ValidationError:
            return False  # no client could even send it
        return self.send(requests.Press, panel=press.panel, action=action, values=press.values)

    def _await_trade(self) -> None:
        self._line.catch_up()
        assert self.trade, "no trade is open"

    def _in_trade(self, action: str, amount: int | str = "") -> bool:
        self._await_trade()
        applied = self._press(action, {trading.AMOUNT: amount})
        self._line.catch_up()
        return applied

    def _at_bank(self, action: str, amount: int | None) -> bool:
        assert self.panel and self.panel.name == Bank.name, "no bank is open"
        before = self.bank, self.bank_gold
        return self._press(action, {AMOUNT: "" if amount is None else amount}) and before != (self.bank, self.bank_gold)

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
        require_known("item in the bag named", item, self.bag)
        return next(held.uid for held in self._player.bag.items.values() if held.kind == item)


def _heading(direction: Direction | str) -> int:
    return int(Direction[direction.upper()] if isinstance(direction, str) else direction)
