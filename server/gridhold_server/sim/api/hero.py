"""`player`: the API of world scripts."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from types import MappingProxyType
from typing import Any

from gridhold_server.model.ledger import GOAL_PREFIX, MAX_GOLD, Variable, fare_in
from gridhold_server.model.rules import Stats
from gridhold_server.model.specs import Dose, canonical
from gridhold_server.model.world import ItemKind
from gridhold_server.sim.api import forms
from gridhold_server.sim.api.coroutines import Mistake, pause, verb
from gridhold_server.sim.api.parts import Answer, Panel
from gridhold_server.sim.api.script_run import UNTIL_ANSWERED, ScriptRun
from gridhold_server.sim.api.views import StatsView
from gridhold_server.sim.rules import (
    belongings,
    classes,
    combat,
    effects,
    fixtures,
    inventory,
    movement,
    pets,
    spawning,
    stats,
)
from gridhold_server.sim.rules.bank import Bank
from gridhold_server.sim.rules.shop import Shop
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.state.screens import Question, Screen
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared import events as op
from gridhold_shared.clock import to_ticks
from gridhold_shared.errors import did_you_mean
from gridhold_shared.grid import Cell
from gridhold_shared.text import JOINERS, MAX_CHAT_LENGTH, is_visible, printable, printable_lines

MAX_CHOICES = 20
MAX_WARES = 200
MAX_TEXT_LENGTH = 600
MAX_PAGES = 50
MAX_VARIABLES = 1000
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
            cures = {
                "gold": "give_gold() or take_gold()",
                "hp": "heal() or hurt()",
                "class_name": "set_class()",
                "level": "give_xp()",
                "zone": "travel()",
            }
            raise Mistake(f"player.{name} cannot be set; use {cures.get(name, f'a variable, as in player[{name!r}]')}")
        super().__setattr__(name, value)

    @property
    def name(self) -> str:
        return self._player.actor.name

    @property
    def cell(self) -> Cell:
        return self._player.actor.cell

    @property
    def zone(self) -> str:
        return self._runner.zone.id.map

    @property
    def level(self) -> int:
        return self._player.level

    @property
    def hp(self) -> int:
        return self._player.actor.hp

    @property
    def max_hp(self) -> int:
        return self._player.actor.max_hp

    @property
    def gold(self) -> int:
        return self._player.bag.gold

    @property
    def mana(self) -> int:
        return self._player.mana

    @property
    def stats(self) -> Stats:
        return StatsView(self._player.actor.stats)

    @property
    def effects(self) -> list[str]:
        return sorted(stats.effects_on(self._runner.zone, self._player.actor))

    @property
    def bag(self) -> Mapping[str, int]:
        """How many they have of each kind of item; 0 of any other."""
        return MappingProxyType(self._player.bag.counts())

    @property
    def equipped(self) -> list[str]:
        return sorted(item.kind for item in self._player.bag.items.values() if item.slot)

    @property
    def class_name(self) -> str | None:
        return self._player.hero_class.name or None

    @property
    def pets(self) -> list[str]:
        """The kind of each."""
        return [*pets.saved(self._runner.zone, self._player).elements()]

    @property
    def random(self) -> Random:
        return self._runner.acting_zone().random

    # Talking

    @verb
    async def tell(self, text: str) -> None:
        """Shows a page of dialogue. If the player walks away instead of reading on, the script ends here."""
        await self._converse(text, ["Continue"])

    @verb
    async def ask(self, text: str, *choices: str) -> str:
        """Gives the choice that the player picks."""
        if not 1 <= len(choices) <= MAX_CHOICES or any(isinstance(it, list | tuple | dict) for it in choices):
            raise Mistake(f'ask() takes the question and 1 to {MAX_CHOICES} choices: ask("Ready?", "Yes", "No")')
        return choices[await self._converse(text, [self._line(choice) for choice in choices])]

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
        if len(kinds) > MAX_WARES:
            raise Mistake(f"a shop has at most {MAX_WARES} wares; let ask() choose between several shops")
        if unpriced := [kind.name for kind in kinds if not kind.spec.price]:
            raise Mistake(f"'{unpriced[0]}' would be free; add a price to its file")
        shop = Shop(self._world, self._player, kinds, self._text(greeting))
        while shop.is_open:
            action = await self._show(shop)
            shop.press(self._act(), action)

    @verb
    async def ask_text(self, text: str, *, most: int = MAX_CHAT_LENGTH) -> str:
        """Gives one printable line of up to `most` characters, which may be empty."""
        await self._put(text, forms.for_text(most))
        return str(self._runner.values["0"])

    @verb
    async def ask_number(self, text: str, *, least: int = 0, most: int = MAX_GOLD) -> int:
        await self._put(text, forms.for_number(least, most))
        return int(self._runner.values["0"])

    @verb
    async def show(self, panel: Panel) -> Answer:
        """Gives what the player pressed and entered. If they close the panel instead, the script ends here."""
        form = forms.Form(self._runner, panel)
        return form.answer(await self._show(form))

    @verb
    async def bank(self, *, greeting: str = "Choose an item to move it across.") -> None:
        """Moves items and gold between the player's bag and their bank, until they leave."""
        bank = Bank(self._world, self._player, self._text(greeting))
        while bank.is_open:
            action = await self._show(bank)
            bank.press(self._act(), action, self._runner.values)

    def notify(self, text: str) -> None:
        """A line on the player's screen that needs no answer."""
        for page in _pages(text):
            self._act().notify(self._player, page)

    def bubble(self, text: str) -> None:
        """A speech bubble for all to see, over the NPC if there is one, or else over the player."""
        speaker, words = self._runner.fixture or self._player.actor, self._text(text, MAX_CHAT_LENGTH)
        self._in_public(lambda zone: zone.objects.announce(speaker, op.SAY, words))

    # Variables

    def __getitem__(self, name: str) -> Any:
        """A saved variable. One that was never set is 0, so `player["kills"] += 1` just works."""
        return self._player.bag.variables.get(name, 0)

    def __contains__(self, name: str) -> bool:
        return name in self._player.bag.variables

    def __setitem__(self, name: str, value: Variable | None) -> None:
        if type(name) is not str or not 0 < len(name) <= 64 or ":" in name or not _is_one_line(name):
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
        self._set(GOAL_PREFIX + self._line(quest, 58), None if text is None else self._line(text))

    # Belongings

    def count(self, item: str) -> int:
        return self._player.bag.count(self._item_kind(item).name)

    def has(self, item: str, count: int = 1) -> bool:
        return self.count(item) >= count

    def give(self, item: str, count: int = 1) -> None:
        """A full bag takes a gift all the same."""
        kind = self._item_kind(item)
        if len(self._player.bag.items) + math.ceil(_amount(count) / kind.spec.stack) > inventory.MAX_ITEMS:
            raise Mistake(f"a player cannot hold more than {inventory.MAX_ITEMS} items or stacks")
        inventory.give(self._act(), self._player, kind.name, count, overfill=True)
        if count:
            self._reward(f"Received {kind.title}." if count == 1 else f"Received {kind.title} x{count}.")

    def take(self, item: str, count: int = 1) -> bool:
        """Takes them all, or with too few takes none and gives False."""
        name = self._item_kind(item).name
        return self.count(name) >= _amount(count) and inventory.take(self._act(), self._player, name, count)

    def give_gold(self, amount: int) -> None:
        if self.gold + _amount(amount) > MAX_GOLD:
            raise Mistake(f"a player cannot hold more than {MAX_GOLD:,} gold")
        self._act().move_gold(amount, None, self._player.bag)
        if amount:
            self._reward(f"Received {amount} gold.")

    def take_gold(self, amount: int) -> bool:
        can_pay = self.gold >= _amount(amount)
        self._act().move_gold(amount if can_pay else 0, self._player.bag, None)
        return can_pay

    def give_xp(self, amount: int) -> None:
        self._reward(f"Gained {_amount(amount)} experience.")
        inventory.gain_xp(self._act(), self._player, amount)

    # Class and skills

    def set_class(self, name: str) -> None:
        """They keep their items, experience and learned skills. What the class cannot wear goes back in the bag."""
        classes.change_to(self._act(), self._player, _known("class", name, self._world.classes))

    def knows(self, skill: str) -> bool:
        return _known("skill", skill, self._world.skills) in belongings.skills_of(self._runner.zone, self._player)

    def learn(self, skill: str) -> None:
        """Adds a skill to the player's bar for good."""
        name, known = _known("skill", skill, self._world.skills), belongings.skills_of(self._runner.zone, self._player)
        if name not in known:
            if len(known) >= belongings.MAX_SKILLS:
                raise Mistake(f"the skill bar has only {belongings.MAX_SKILLS} slots")
            belongings.learn(self._act(), self._player, name)
            self._reward(f"Learned {self._world.skill_infos[self._world.skills[name].index].title}.")

    def forget(self, skill: str) -> None:
        """Takes a skill off the bar, also one of their class."""
        belongings.forget(self._act(), self._player, _known("skill", skill, self._world.skills))

    # Health and effects

    def heal(self, amount: int | None = None) -> None:
        stats.heal(self._affect(), self._player.actor, self.max_hp if amount is None else _amount(amount))

    def hurt(self, amount: int) -> None:
        """Whatever their defence, and in a safe zone too. It can kill."""
        actor, amount = self._player.actor, _amount(amount)
        self._in_public(lambda zone: combat.strike(zone, actor, amount, None) if actor.hp else None)

    def apply(self, effect: str, *, seconds: float | None = None) -> bool:
        """False if they are immune to it, or dead."""
        if seconds is not None and not (isinstance(seconds, int | float) and 0 < seconds <= 86_400):
            raise Mistake(f"an effect lasts a number of seconds, up to a day's, not {seconds!r}")
        dose = Dose(_known("effect", effect, self._world.rules.effects), seconds)
        return combat.afflict(self._affect(), self._player.actor, [dose], source=0)

    def cure(self, effect: str) -> bool:
        """Whether they had it."""
        return effects.cure(self._affect(), self._player.actor, _known("effect", effect, self._world.rules.effects))

    # Pets

    def summon(self, monster: str) -> bool:
        """A pet, which is theirs until it dies or is dismissed. False if they have as many as they may."""
        came = pets.adopt(self._act(), self._player, _known("monster", monster, self._world.monsters))
        if not came:
            self._act().notify(self._player, "You cannot have more pets.", "error")
        return came

    def dismiss(self, monster: str | None = None) -> None:
        """All their pets, or those of one kind."""
        for kind in self.pets:
            if monster is None or kind == _known("monster", monster, self._world.monsters):
                pets.release(self._act(), self._player, kind)

    # The world

    def open(self) -> None:
        """Opens the door or chest that the player is using, for a few seconds."""
        placement = self._runner.placement
        if placement is None:
            raise Mistake("open() is for the script of a door or a chest")
        if placement.category == "npc":
            self._runner.warn(self._runner.zone.out.faults, "open() does nothing in the script of an NPC")
        self._in_public(partial(fixtures.swing_open, placement=placement))

    def travel(self, zone: str, start: str = "start") -> None:
        """Sends the player to a start in a zone. Going to another zone ends the script at its next wait."""
        zone = _known("zone", zone, self._world.zones)
        start = _known("start", start, self._world.zones[zone].starts)
        regions = self._runner.script.trigger != "region"  # or two regions that lead to each other would never stop
        player, change = self._player, self._act()
        paid, self._runner.travelled_in = [] if self._runner.travelled_in is change else change.changes, change
        self._in_public(lambda here: movement.travel(here, player, zone, start, fare_in(paid), regions=regions))

    def spawn(self, monster: str, count: int = 1) -> None:
        """Monsters beside the player, which do not respawn, and go when nobody sees them."""
        kind = self._world.monsters[_known("monster", monster, self._world.monsters)]
        if _amount(count) > spawning.MAX_SUMMONS:
            count = spawning.MAX_SUMMONS
            self._runner.warn(self._runner.zone.out.faults, f"spawn() makes at most {count} monsters at once")
        self._in_public(lambda zone: spawning.conjure(zone, kind, count, self._player.actor))

    def _act(self) -> Transaction:
        """For one change."""
        self._runner.acting_zone()
        self._runner.actions += 1
        if self._runner.actions > MAX_ACTIONS:
            raise Mistake(f"it did over {MAX_ACTIONS} things without waiting; every loop needs an await")
        return self._runner.change

    def _affect(self) -> ZoneState:
        """For one change to their health or effects."""
        self._act().involve(self._player)
        return self._runner.zone

    def _in_public(self, action: Callable[[ZoneState], object]) -> None:
        """What others see cannot be undone, so it is kept until the script waits or ends without a fault."""
        self._runner.public_actions += 1
        if self._runner.public_actions > MAX_PUBLIC_ACTIONS:
            raise Mistake(
                f"bubble, hurt, open, spawn and travel work at most {MAX_PUBLIC_ACTIONS} times between two waits"
            )
        self._act().then(partial(action, self._runner.zone))

    def _text(self, text: object, most: int = MAX_TEXT_LENGTH) -> str:
        return self._runner.fitted(self._runner.zone.out.faults, text, most)

    def _line(self, text: object, most: int = MAX_TEXT_LENGTH) -> str:
        return self._text(printable(str(text)), most)

    async def _converse(self, text: str, answers: list[str]) -> int:
        return int(await self._put(text, lambda page: Question(page, answers)))

    async def _put(self, text: str, question: Callable[[str], Screen]) -> str:
        *earlier, last = _pages(text)
        for page in earlier:
            await self._show(Question(page, ["Continue"]))
        return await self._show(question(last))

    async def _show(self, screen: Screen) -> str:
        """Gives the action that the player presses."""
        self._act()
        self._runner.screen = screen
        action: str = await pause(UNTIL_ANSWERED)
        return action

    def _item_kind(self, name: str) -> ItemKind:
        return self._world.items[_known("item", name, self._world.items)]

    def _reward(self, text: str) -> None:
        self._act().notify(self._player, text, "reward")

    def _set(self, name: str, value: Variable | None) -> None:
        is_number = type(value) in (bool, int) and abs(int(value or 0)) < 2**63
        is_text = type(value) is str and len(value) <= MAX_TEXT_LENGTH and _is_one_line(value)
        if not (value is None or is_number or is_text):
            raise Mistake(f"a variable holds True, False, a whole number or one short line of text, not {value!r}")
        if name not in self._player.bag.variables and len(self._player.bag.variables) >= MAX_VARIABLES:
            raise Mistake(f"a character has at most {MAX_VARIABLES} variables")
        self._act().set_variable(self._player.bag, name, value)


def _known(what: str, name: str, known: Mapping[str, object]) -> str:
    key = canonical(str(name))
    if key not in known:
        raise Mistake(f"there is no {what} {name!r}.{did_you_mean(key, known)}")
    return key


def _is_one_line(text: str) -> bool:
    return all(is_visible(char) or char in JOINERS for char in text)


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
