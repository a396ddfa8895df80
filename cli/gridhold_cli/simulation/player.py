"""A player who does whatever the seed says, knowing only what their mirror shows."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from random import Random
from typing import Any

from gridhold_cli.simulation import speech
from gridhold_cli.simulation.answering import random_press, trading_press
from gridhold_cli.simulation.errands import ERRAND_COMMAND, SHOP_COMMAND
from gridhold_cli.simulation.gifts import BANK_COMMAND, GIFT_COMMAND
from gridhold_cli.simulation.lasting import LASTING_COMMAND
from gridhold_client.mirror import Mirror, Thing
from gridhold_server.model.world import World
from gridhold_shared import requests
from gridhold_shared.directions import direction_of
from gridhold_shared.grid import LOW, Cell
from gridhold_shared.messages import Invitation
from gridhold_shared.pathfinding import search
from gridhold_shared.trading import trade_in

Plan = Iterator[int]  # each value is the ticks to wait

PATH_BUDGET = 400
STEP_TICKS = 3
CRAZES = 3
ANSWERS = ("accept",) * 8 + ("decline", "something else")


class RandomPlayer:
    """It is an admin, so that it can teleport to where the monsters are instead of walking for most of a run."""

    def __init__(self, world: World, random: Random, mirror: Mirror, send: Callable[[requests.Request], None]) -> None:
        self._world, self._random, self._mirror, self._send = world, random, mirror, send
        self._seq = self._wait = 0
        self._plan: Plan = iter(())
        self._errand: Callable[[], Plan] | None = None  # for the next scene
        self.friends: Callable[[], list[Mirror]] = list
        self._pastimes: dict[Callable[[], Plan], int] = {
            self._fight: 10, self._loot: 8, self._visit_monsters: 4, self._wander: 3, self._rummage: 4, self._talk: 3,
            self._take_portal: 2, self._stand: 2, self._taunt: 2, self._mash: 1, self._try_a_command: 1,
            self._change_zone: 1, self._ask_for_gifts: 5, self._choose_class: 2, self._arrange: 1, self._tend_pets: 2,
            self._help: 3, self._bank: 2, self._leave_a_mark: 5, self._switch_language: 1, self._ask_to_trade: 8,
            self._mingle: 6, self._browse: 2, self._speak: 2, self._shop: 1, self._run_errand: 2, self._join_friend: 2,
        }  # fmt: skip

    def take_up(self, craze: int) -> None:
        """Players who share a craze favour the same few pastimes, and so get further in them."""
        for pastime in Random(craze).sample([*self._pastimes], CRAZES):
            self._pastimes[pastime] *= 5

    def forget_plan(self) -> None:
        self._plan, self._errand = self._errand() if self._errand else iter(()), None

    def invited(self, invitation: Invitation) -> None:
        if invitation.topic == "trade" and self._random.random() < 0.9:
            self._intend(requests.Press, panel=invitation.number, action="accept")
            self._plan, self._wait = self._haggle(), 0
        elif invitation.topic != "trade" and self._random.random() < 0.9:
            self._intend(requests.Press, panel=invitation.number, action=self._random.choice(ANSWERS))

    def tick(self) -> None:
        self._wait -= 1
        if self._wait <= 0 and self._mirror.me and self._mirror.belongings:
            self._wait = next(self._plan, 0)
            if not self._wait:
                self._plan = self._random.choices([*self._pastimes], [*self._pastimes.values()])[0]()

    @property
    def _me(self) -> Thing:
        assert self._mirror.me
        return self._mirror.me

    def _intend(self, intent: type[requests.AnyIntent], **fields: Any) -> None:
        self._seq += 1
        self._send(intent(seq=self._seq, **fields))

    def _switch_language(self) -> Plan:
        """After which a client may lack an asset."""
        self._send(requests.SetLanguage(language=self._random.choice([*self._world.editions])))
        self._send(requests.Fetch(hash=self._random.choice([*self._world.sprites.values()])))
        yield 5

    def _nearest(self, *categories: str) -> Thing | None:
        things = (it for it in self._mirror.things.values() if it.kind.category in categories)
        living = (it for it in things if it.kind.category != "monster" or (it.hp and "owner" not in it.details))
        return min(living, key=lambda it: self._distance(it.cell), default=None)

    def _distance(self, cell: Cell) -> int:
        return max(abs(cell[0] - self._me.x), abs(cell[1] - self._me.y))

    def _walk(self, cell: Cell, *, near: int, steps: int = 20) -> Plan:
        grid = self._mirror.grid
        found = search(grid, grid.spot(*self._me.cell), grid.spot(*cell), diagonals=True, budget=PATH_BUDGET)
        spots = found.spots[: min(steps + 1, len(found.spots) - near)]
        for here, onward in pairwise(spots):
            self._intend(requests.Step, direction=grid.offsets.index(onward - here))
            yield STEP_TICKS + (onward - here not in (1, -1, grid.stride, -grid.stride))
        yield 1

    def _attack(self, cell: Cell) -> None:
        assert self._mirror.belongings
        skills = len(self._mirror.belongings.skills)
        slot = (
            0 if self._distance(cell) <= 1 and self._random.random() < 0.8 else self._random.randint(0, min(skills, 8))
        )
        self._intend(requests.Attack, slot=slot, x=cell[0], y=cell[1])

    def _fight(self) -> Plan:
        for _ in range(14):
            if not (monster := self._nearest("monster")) or not self._me.hp:
                return
            if self._distance(monster.cell) > 1 and self._random.random() < 0.8:
                yield from self._walk(monster.cell, near=1, steps=4)
            else:
                self._attack(monster.cell)
                yield 6

    def _taunt(self) -> Plan:
        """Shoots and runs, which is how leashes get pulled."""
        if monster := self._nearest("monster"):
            self._attack(monster.cell)
            yield 8
            away = direction_of(self._me.x - monster.x, self._me.y - monster.y)
            for _ in range(self._random.randint(4, 20)):
                self._intend(requests.Step, direction=(away + self._random.randint(-1, 1)) % 8)
                yield 5

    def _loot(self) -> Plan:
        for _ in range(3):
            if item := self._nearest("item"):
                yield from self._walk(item.cell, near=1)
                self._intend(requests.Interact, id=item.id)
                yield 4

    def _rummage(self) -> Plan:
        assert self._mirror.belongings
        for item in self._random.sample(self._mirror.belongings.bag, min(2, len(self._mirror.belongings.bag))):
            if self._random.random() < 0.5:
                self._intend(requests.Use, uid=item.uid)
            else:
                self._intend(requests.Drop, uid=item.uid, count=self._random.randint(1, item.count + 1))
            yield self._random.randint(1, 4)

    def _ask_for_gifts(self) -> Plan:
        self._send(requests.Command(text=GIFT_COMMAND))
        yield 6
        yield from self._rummage()

    def _leave_a_mark(self) -> Plan:
        self._send(requests.Command(text=LASTING_COMMAND))
        yield 6

    def _choose_class(self) -> Plan:
        """Or a look."""
        owned = self._mirror.belongings
        is_look = owned and owned.may_choose_look and not (owned.may_choose_class and self._random.random() < 0.7)
        self._intend(requests.Open, screen="look" if is_look else "class")
        yield 8
        if panel := self._mirror.panel:
            self._intend(requests.Press, panel=panel.number, action=self._random.choice(panel.choices).action)

    def _arrange(self) -> Plan:
        assert self._mirror.belongings
        entries = [*self._mirror.belongings.hotkeys, *(f"item:{item.kind}" for item in self._mirror.belongings.bag)]
        self._intend(
            requests.Arrange, hotkeys=self._random.choices(entries, k=self._random.randint(0, requests.HOTKEYS))
        )
        yield 2

    def _tend_pets(self) -> Plan:
        """Walks into anyone's, and may try to dismiss it."""
        if pets := [it for it in self._mirror.things.values() if "owner" in it.details]:
            pet = self._random.choice(pets)
            yield from self._walk(pet.cell, near=0)
            if self._random.random() < 0.4:
                self._intend(requests.Dismiss, id=pet.id)

    def _help(self) -> Plan:
        assert self._mirror.belongings
        skills = enumerate(map(self._world.skills.get, self._mirror.belongings.skills))
        if slots := [slot for slot, skill in skills if skill and skill.spec.is_friendly]:
            near = [it.cell for it in self._mirror.things.values() if it.hp and self._distance(it.cell) < 6]
            x, y = self._random.choice(near or [self._me.cell])
            self._intend(requests.Attack, slot=self._random.choice(slots), x=x, y=y)
            yield 8

    def _talk(self) -> Plan:
        assert self._mirror.scene
        plan = self._world.zones.get(self._mirror.scene.zone)
        if plan and plan.placements:
            x, y = self._random.choice(plan.placements).cell
            yield from self._teleport((x + self._random.choice((-1, 0, 1)), y + self._random.choice((-1, 1))))
        if fixture := self._nearest("npc", "chest", "door"):
            yield from self._walk(fixture.cell, near=1)  # it may have walked off
            self._intend(requests.Interact, id=fixture.id)
            yield from self._answer(self._random.randint(1, 5))

    def _bank(self) -> Plan:
        self._send(requests.Command(text=BANK_COMMAND))
        yield from self._answer(self._random.randint(3, 9))

    def _shop(self) -> Plan:
        self._send(requests.Command(text=SHOP_COMMAND))
        yield from self._answer(self._random.randint(3, 9))

    def _run_errand(self) -> Plan:
        self._send(requests.Command(text=ERRAND_COMMAND))
        yield from self._answer(3)

    def _ask_to_trade(self) -> Plan:
        def ask(name: str) -> Plan:
            self._send(requests.Command(text=GIFT_COMMAND))
            self._send(requests.Command(text=f"trade {name}"))
            yield from self._haggle()

        return self._visit(self._random.choice(self.friends() or [Mirror()]), ask)

    def _join_friend(self) -> Plan:
        """To fight beside them, as a party or not."""

        def join(name: str) -> Plan:
            self._send(self._random.choice((requests.Command(text=f"/party invite {name}"), self._remark())))
            yield from self._fight()
            yield from self._loot()

        return self._visit(self._random.choice(self.friends() or [Mirror()]), join)

    def _visit(self, friend: Mirror, there: Callable[[str], Plan]) -> Plan:
        """The friend has told it where they are."""
        assert self._mirror.scene
        if not (friend.scene and friend.me):
            return
        if friend.scene.zone != self._mirror.scene.zone:
            self._send(requests.Command(text=f"teleport {friend.scene.zone}"))
            self._errand = lambda: self._visit(friend, there)
            yield 6
            return
        name = friend.me.name
        yield from self._teleport(friend.me.cell)
        yield from there(name)

    def _someone(self) -> str:
        return self._random.choice([it.welcome.name for it in self.friends() if it.welcome] or ["nobody"])

    def _remark(self) -> requests.Request:
        return speech.chat(self._random, self._someone())

    def _mingle(self) -> Plan:
        for _ in range(2):
            self._send(speech.command(self._random, self._mirror, self._someone()))
            yield 3

    def _speak(self) -> Plan:
        for _ in range(3):
            self._send(self._remark())
            self._intend(requests.Turn, direction=self._random.randrange(8))
            yield 1

    def _browse(self) -> Plan:
        screen = self._random.choice(("party", "guild", "players", "player"))
        self._intend(requests.Open, screen=screen, about=(self._nearest("player") or self._me).name)
        yield from self._answer(4, optional_too=True)
        if panel := self._mirror.panel:
            self._intend(requests.Press, panel=panel.number)

    def _haggle(self) -> Plan:
        """It may use or drop what it offers, and may go on to other things with the trade still open."""
        yield 6
        for turn in range(14):
            panel = self._mirror.panel
            if not (panel and (trade := trade_in(panel))):
                if turn > 3:
                    return
            elif self._random.random() < 0.1:
                yield from self._rummage()
            elif not trade.mine.accepted:
                gold = self._mirror.belongings.gold if self._mirror.belongings else 0
                self._intend(requests.Press, **trading_press(self._random, panel, trade, gold))
            yield self._random.randint(2, 8)

    def _answer(self, times: int, *, optional_too: bool = False) -> Plan:
        for _ in range(times):
            yield 6
            if (panel := self._mirror.panel) and (optional_too or not panel.optional):
                self._intend(requests.Press, **random_press(self._random, panel))

    def _wander(self) -> Plan:
        way = self._random.randrange(8)
        for _ in range(self._random.randint(2, 12)):
            grid = self._mirror.grid
            is_low = grid.cells[grid.spot(*self._me.cell) + grid.offsets[way]] == LOW
            self._intend(requests.Jump if is_low else requests.Step, direction=way)
            yield STEP_TICKS

    def _take_portal(self) -> Plan:
        assert self._mirror.scene
        if self._mirror.scene.portals:
            portal = self._random.choice(self._mirror.scene.portals)
            yield from self._teleport((portal.x, portal.y))  # which ends beside it
            yield from self._walk((portal.x, portal.y), near=0)

    def _visit_monsters(self) -> Plan:
        assert self._mirror.scene
        plan = self._world.zones.get(self._mirror.scene.zone)
        if plan and plan.spawns:
            spawn = self._random.choice([*plan.spawns.values()])
            area, spread = spawn.area, self._random.randint
            yield from self._teleport((area.x + spread(-3, area.width + 2), area.y + spread(-3, area.height + 2)))
            if not spawn.route and self._random.random() < 0.1:
                self._send(requests.Command(text=f"spawn {spawn.kind.name}"))
        else:
            yield from self._change_zone()

    def _change_zone(self) -> Plan:
        self._send(requests.Command(text=f"teleport {self._random.choice([*self._world.zones])}"))
        yield 6

    def _teleport(self, cell: Cell) -> Plan:
        if not self._mirror.grid.is_blocked(*cell):
            self._send(requests.Command(text=f"teleport {cell[0]} {cell[1]}"))
            yield 6

    def _stand(self) -> Plan:
        yield self._random.choice((10, 40, 400))  # a still target is what shows a stuck monster

    def _mash(self) -> Plan:
        """Sends as fast as the limits allow, which must gain nothing."""
        way = self._random.randrange(8)
        for _ in range(25):
            self._intend(requests.Step, direction=way)
            self._intend(requests.Attack)
            yield 1

    def _try_a_command(self) -> Plan:
        commands = [name for trigger, name in self._world.scripts if trigger == "command"]
        choices = [requests.Ping(nonce=1), requests.Inspect(on=self._random.random() < 0.3)]
        self._send(self._random.choice([*choices, *(requests.Command(text=name) for name in commands)]))
        yield from self._answer(2)
