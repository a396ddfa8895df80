"""`player`: the API of world scripts."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import Any

from gridhold_server.model.ledger import MAX_GOLD, Item, Variable
from gridhold_server.model.specs import canonical
from gridhold_server.model.world import ItemKind
from gridhold_server.sim.api.coroutines import Mistake, pause, verb
from gridhold_server.sim.api.script_run import UNTIL_ANSWERED, ScriptRun
from gridhold_server.sim.rules import fixtures, inventory, life, movement, stats
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared import events as op
from gridhold_shared.clock import to_ticks
from gridhold_shared.errors import did_you_mean
from gridhold_shared.grid import Cell
from gridhold_shared.messages import Choice
from gridhold_shared.text import MAX_CHAT_LENGTH, printable, printable_lines

MAX_CHOICES = 20
MAX_TEXT_LENGTH = 600
MAX_PAGES = 50
MAX_VARIABLES = 1000
MAX_ITEMS = 400  # a reward may overfill the bag, so that it is never lost, but not without end
# Between two waits. They keep a runaway loop from flooding the ledger or a client.
MAX_ACTIONS = 1000
MAX_PUBLIC_ACTIONS = 20


class Hero:
    """Those methods that wait for the player or for time are awaited; the rest take effect at once."""

    __slots__ = ("_player", "_runner", "_world")
    __iter__ = None  # or Python would iterate through __getitem__, for ever

    def __init__(self, run: ScriptRun) -> None:
        self._runner, self._player, self._world = run, run.player, run.zone.world

    def __setattr__(self, name: str, value: object) -> None:
        if name not in self.__slots__:
            cures = {"gold": "give_gold() or take_gold()", "hp": "heal()", "level": "give_xp()", "zone": "travel()"}
            raise Mistake(f"player.{name} cannot be set; use {cures.get(name, f'a variable, as in player[{name!r}]')}")
        super().__setattr__(name, value)

    @property
    def name(self) -> str:
        return self._player.name

    @property
    def cell(self) -> Cell:
        return self._player.cell

    @property
    def zone(self) -> str:
        return self._runner.zone.plan.name

    @property
    def level(self) -> int:
        return self._player.level

    @property
    def hp(self) -> int:
        return self._player.hp

    @property
    def max_hp(self) -> int:
        return self._player.max_hp

    @property
    def gold(self) -> int:
        return self._player.gold

    @property
    def random(self) -> Random:
        return self._runner.acting_zone().random

    # Talking

    @verb
    async def tell(self, text: str) -> None:
        """Shows a page of dialogue. If the player walks away instead of reading on, the script ends here."""
        await self._converse(text, [Choice(text="Continue")])

    @verb
    async def ask(self, text: str, *choices: str) -> str:
        """Gives the choice that the player picks."""
        if not 1 <= len(choices) <= MAX_CHOICES or any(isinstance(it, list | tuple | dict) for it in choices):
            raise Mistake(f'ask() takes the question and 1 to {MAX_CHOICES} choices: ask("Ready?", "Yes", "No")')
        return choices[await self._converse(text, [Choice(text=self._line(choice)) for choice in choices])]

    @verb
    async def wait(self, seconds: float) -> None:
        if not isinstance(seconds, int | float) or not seconds <= 86_400:
            raise Mistake(f"wait() takes a number of seconds, up to a day's, not {seconds!r}")
        self._act()
        await pause(max(1, to_ticks(seconds)))

    @verb
    async def shop(self, *wares: str, greeting: str = "What will it be?") -> None:
        """Sells those items at their prices, and buys for half, until the player leaves."""
        kinds = [self._item_kind(ware) for ware in wares]
        if len(kinds) > MAX_CHOICES - 2:
            raise Mistake(f"a shop has at most {MAX_CHOICES - 2} wares; let ask() choose between several shops")
        if unpriced := [kind.name for kind in kinds if not kind.spec.price]:
            raise Mistake(f"'{unpriced[0]}' would be free; add a price to its file")
        menu = [*(self._offer(kind, kind.spec.price) for kind in kinds), Choice(text="Sell"), Choice(text="Goodbye")]
        text = greeting
        while (picked := await self._choose(text, menu)) <= len(kinds):
            if picked == len(kinds):
                await self._sell()
                text = greeting
            elif not inventory.has_room(self._player):
                text = "Your bag is full."
            elif self.take_gold(kinds[picked].spec.price):
                self.give(kinds[picked].name)
                text = "Anything else?"
            else:
                text = "You cannot afford that."

    def notify(self, text: str) -> None:
        """A line on the player's screen that needs no answer."""
        for page in _pages(text):
            self._act().out.notify(self._player.character, page)

    def bubble(self, text: str) -> None:
        """A speech bubble for all to see, over the NPC if there is one, or else over the player."""
        speaker, words = self._runner.fixture or self._player, self._text(text, MAX_CHAT_LENGTH)
        self._in_public(lambda zone: zone.objects.announce(speaker, op.SAY, words))

    # Variables

    def __getitem__(self, name: str) -> Any:
        """A saved variable. One that was never set is 0, so `player["kills"] += 1` just works."""
        return self._player.variables.get(name, 0)

    def __contains__(self, name: str) -> bool:
        return name in self._player.variables

    def __setitem__(self, name: str, value: Variable | None) -> None:
        if type(name) is not str or not 0 < len(name) <= 64 or ":" in name or not name.isprintable():
            raise Mistake(f"a variable's name is 1 to 64 characters without ':', not {name!r}")
        self._set(name, value)

    def once(self, name: str) -> bool:
        """True the first time for this character, and sets that variable."""
        first = not self[name]
        if first:
            self[name] = True
        return first

    def set_goal(self, quest: str, text: str | None) -> None:
        """Sets the quest's line in the player's quest log; None removes it."""
        self._set(inventory.GOAL_PREFIX + self._line(quest, 58), None if text is None else self._line(text))

    # Belongings

    def count(self, item: str) -> int:
        name = self._item_kind(item).name
        return sum(held.kind == name for held in self._player.bag.values())

    def has(self, item: str, count: int = 1) -> bool:
        return self.count(item) >= count

    def give(self, item: str, count: int = 1) -> None:
        """A full bag takes a gift all the same."""
        kind = self._item_kind(item)
        if len(self._player.bag) + _amount(count) > MAX_ITEMS:
            raise Mistake(f"a player cannot hold more than {MAX_ITEMS} items")
        zone = self._act()
        for _ in range(count):
            inventory.receive(zone, self._player, Item(inventory.new_uid(zone), kind.name), None)
        if count:
            self._reward(f"Received {kind.title}." if count == 1 else f"Received {kind.title} x{count}.")

    def take(self, item: str, count: int = 1) -> bool:
        """Takes them all, or with too few takes none and gives False."""
        name = self._item_kind(item).name
        held = sorted((held for held in self._player.bag.values() if held.kind == name), key=lambda it: it.equipped)
        if len(held) < _amount(count):
            return False
        zone = self._act()
        for taken in held[:count]:
            inventory.part_with(zone, self._player, taken, None)
        return True

    def give_gold(self, amount: int) -> None:
        if not inventory.change_gold(self._act(), self._player, _amount(amount)):
            raise Mistake(f"a player cannot hold more than {MAX_GOLD:,} gold")
        if amount:
            self._reward(f"Received {amount} gold.")

    def take_gold(self, amount: int) -> bool:
        return inventory.change_gold(self._act(), self._player, -_amount(amount))

    def give_xp(self, amount: int) -> None:
        self._reward(f"Gained {_amount(amount)} experience.")
        inventory.gain_xp(self._act(), self._player, amount)

    def knows(self, skill: str) -> bool:
        return _known("skill", skill, self._world.skills) in inventory.skill_bar(self._runner.zone, self._player)

    def learn(self, skill: str) -> None:
        """Adds a skill to the player's bar for good."""
        name, bar = _known("skill", skill, self._world.skills), inventory.skill_bar(self._runner.zone, self._player)
        if name not in bar:
            if len(bar) >= inventory.BAR_SLOTS:
                raise Mistake(f"the skill bar has only {inventory.BAR_SLOTS} slots")
            self._set(inventory.SKILL_PREFIX + name, len(bar))
            self._reward(f"Learned {self._world.skill_infos[self._world.skills[name].index].title}.")

    # The world

    def heal(self, amount: int | None = None) -> None:
        stats.heal(self._act(), self._player, self.max_hp if amount is None else _amount(amount))

    def open(self) -> None:
        """Opens the door or chest that the player is using, for a few seconds."""
        if self._runner.fixture is None:
            raise Mistake("open() is for the script of a door or a chest")
        if self._runner.fixture.placement.category == "npc":
            self._runner.warn(self._runner.zone.out.faults, "open() does nothing in the script of an NPC")
        self._in_public(partial(fixtures.swing_open, fixture=self._runner.fixture))

    def travel(self, zone: str, start: str = "start") -> None:
        """Sends the player to a start in a zone. Going to another zone ends the script at its next wait."""
        zone = _known("zone", zone, self._world.zones)
        start = _known("start", start, self._world.zones[zone].starts)
        regions = self._runner.script.trigger != "region"  # or two regions that lead to each other would never stop
        self._in_public(lambda here: movement.travel(here, self._player, zone, start, patient=True, regions=regions))

    def spawn(self, monster: str, count: int = 1) -> None:
        """Monsters beside the player, which do not respawn, and go when nobody sees them."""
        kind = self._world.monsters[_known("monster", monster, self._world.monsters)]
        if _amount(count) > life.MAX_SUMMONS:
            count = life.MAX_SUMMONS
            self._runner.warn(self._runner.zone.out.faults, f"spawn() makes at most {count} monsters at once")
        self._in_public(lambda zone: life.summon(zone, kind, count, self._player))

    def _act(self) -> ZoneState:
        """The zone, for one change to it."""
        zone = self._runner.acting_zone()
        self._runner.actions += 1
        if self._runner.actions > MAX_ACTIONS:
            raise Mistake(f"it did over {MAX_ACTIONS} things without waiting; every loop needs an await")
        return zone

    def _in_public(self, action: Callable[[ZoneState], object]) -> None:
        """What others see cannot be undone, so it is kept until the script waits or ends without a fault."""
        self._act()
        if len(self._runner.public_actions) >= MAX_PUBLIC_ACTIONS:
            raise Mistake(f"bubble, open, spawn and travel work at most {MAX_PUBLIC_ACTIONS} times between two waits")
        self._runner.public_actions.append(action)

    def _text(self, text: object, most: int = MAX_TEXT_LENGTH) -> str:
        return self._runner.fitted(self._runner.zone.out.faults, text, most)

    def _line(self, text: object, most: int = MAX_TEXT_LENGTH) -> str:
        return self._text(printable(str(text)), most)

    async def _converse(self, text: str, choices: list[Choice]) -> int:
        *earlier, last = _pages(text)
        for page in earlier:
            await self._choose(page, [Choice(text="Continue")])
        return await self._choose(last, choices)

    async def _choose(self, text: str, choices: list[Choice]) -> int:
        fixture = self._runner.fixture
        self._act()
        self._runner.asking = fixture.placement.title if fixture else "", self._text(text), choices
        picked: int = await pause(UNTIL_ANSWERED)
        return picked

    async def _sell(self) -> None:
        while True:
            spare = dict.fromkeys(item.kind for item in self._player.bag.values() if not item.equipped)
            known = (self._world.items.get(name) for name in spare)
            kinds = [kind for kind in known if kind and kind.spec.price // 2][: MAX_CHOICES - 1]
            offers = [self._offer(kind, kind.spec.price // 2) for kind in kinds]
            text = "What are you selling?" if kinds else "You have nothing that I would buy."
            picked = await self._choose(text, [*offers, Choice(text="Back")])
            if picked == len(kinds):
                return
            price = kinds[picked].spec.price // 2
            if self.gold + price <= MAX_GOLD and self.take(kinds[picked].name):
                self.give_gold(price)

    def _offer(self, kind: ItemKind, price: int) -> Choice:
        return Choice(text=kind.title, icon=self._world.looks[kind.look].sprite, price=price)

    def _item_kind(self, name: str) -> ItemKind:
        return self._world.items[_known("item", name, self._world.items)]

    def _reward(self, text: str) -> None:
        self._act().out.notify(self._player.character, text, "reward")

    def _set(self, name: str, value: Variable | None) -> None:
        is_number = type(value) in (bool, int) and abs(int(value or 0)) < 2**63
        is_text = type(value) is str and len(value) <= MAX_TEXT_LENGTH and value.isprintable()
        if not (value is None or is_number or is_text):
            raise Mistake(f"a variable holds True, False, a whole number or one short line of text, not {value!r}")
        if name not in self._player.variables and len(self._player.variables) >= MAX_VARIABLES:
            raise Mistake(f"a character has at most {MAX_VARIABLES} variables")
        inventory.set_variable(self._act(), self._player, name, value)


def _known(what: str, name: str, known: Mapping[str, object]) -> str:
    key = canonical(str(name))
    if key not in known:
        raise Mistake(f"there is no {what} {name!r}.{did_you_mean(key, known)}")
    return key


def _amount(amount: int) -> int:
    if type(amount) is not int or not 0 <= amount <= MAX_GOLD:
        raise Mistake(f"an amount is a whole number from 0 to {MAX_GOLD:,}, not {amount!r}")
    return amount


def _pages(text: object) -> list[str]:
    """A long text, broken between lines or else between words."""
    rest, pages = printable_lines(str(text)), []
    if len(rest) > MAX_PAGES * MAX_TEXT_LENGTH:
        raise Mistake(f"a text has at most {MAX_PAGES * MAX_TEXT_LENGTH:,} characters")
    while len(rest) > MAX_TEXT_LENGTH:
        breaks = (rest.rfind(gap, MAX_TEXT_LENGTH // 2, MAX_TEXT_LENGTH + 1) for gap in "\n ")
        end = next((at for at in breaks if at > 0), MAX_TEXT_LENGTH)
        pages.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return [*pages, rest]
