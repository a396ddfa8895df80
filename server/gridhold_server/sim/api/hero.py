"""`player`: the API of world scripts."""

import math
from collections.abc import Mapping
from functools import partial
from random import Random
from types import MappingProxyType
from typing import Any

from gridhold_server.model.calendar import Moment
from gridhold_server.model.ledger import GOAL_PREFIX, MAX_GOLD, fare_in
from gridhold_server.model.rules import Stats
from gridhold_server.model.specs import Dose
from gridhold_server.sim.api.arguments import amount_of, known
from gridhold_server.sim.api.coroutines import Mistake
from gridhold_server.sim.api.everywhere import Everywhere
from gridhold_server.sim.api.here import Site, Thing, thing_of
from gridhold_server.sim.api.talking import Talker
from gridhold_server.sim.api.views import StatsView
from gridhold_server.sim.rules import (
    belongings,
    classes,
    combat,
    effects,
    fixtures,
    inventory,
    looks,
    movement,
    parties,
    pets,
    spawning,
    stats,
)
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.grid import Cell
from gridhold_shared.language import Text, verbatim


class Hero(Talker):
    """Those methods that wait for the player or for time are awaited; the rest take effect at once."""

    __slots__ = ()

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_"):
            cures = {
                "gold": "give_gold() or take_gold()",
                "hp": "heal() or hurt()",
                "class_name": "set_class()",
                "look": "set_look()",
                "level": "give_xp()",
                "zone": "travel()",
            }
            raise Mistake(f"player.{name} cannot be set; use {cures.get(name, f'a variable, as in player[{name!r}]')}")
        super().__setattr__(name, value)

    @property
    def name(self) -> str:
        return verbatim(self._player.actor.name)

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
    def look(self) -> str:
        return looks.look_of(self._player)

    @property
    def class_name(self) -> str | None:
        return self._player.hero_class.name or None

    @property
    def party(self) -> list["Hero"]:
        """The members who are in this zone, themselves too. Without a party it is empty."""
        return [Hero(self._runner, member) for member in parties.members(self._runner.zone, self._player)]

    @property
    def guild(self) -> str | None:
        return verbatim(self._player.guild) or None

    @property
    def pets(self) -> list[str]:
        """The kind of each."""
        return [*pets.saved(self._runner.zone, self._player).elements()]

    @property
    def random(self) -> Random:
        return self._runner.acting_zone().random

    @property
    def here(self) -> "Here":
        return Here(self._runner)

    @property
    def world(self) -> Everywhere:
        return Everywhere(self._runner, self._player.character)

    @property
    def now(self) -> Moment:
        """In the world's time zone."""
        return self.here.now

    @property
    def object(self) -> Thing:
        """The NPC, chest or door whose script this is."""
        if self._runner.placement is None:
            raise Mistake("player.object is for the script of an NPC, a chest or a door; use player.here.object(name)")
        return thing_of(self._runner.zone, self._runner.placement)

    def set_goal(self, quest: str, text: str | None) -> None:
        """Sets the quest's line in the player's quest log; None removes it."""
        self._set(GOAL_PREFIX + self._line(quest, 58), None if text is None else self._line(text))

    # Belongings

    def count(self, item: str) -> int:
        return self._player.bag.count(self._item_kind(item).name)

    def title_of(self, item: str) -> str:
        """What players see it called."""
        return Text(self._item_kind(item).title)

    def has(self, item: str, count: int = 1) -> bool:
        return self.count(item) >= count

    def give(self, item: str, count: int = 1) -> None:
        """A full bag takes a gift all the same."""
        kind, count = self._item_kind(item), amount_of(count)
        if len(self._player.bag.items) + math.ceil(count / kind.spec.stack) > inventory.MAX_ITEMS:
            raise Mistake(f"a player cannot hold more than {inventory.MAX_ITEMS} items or stacks")
        inventory.give(self._act(), self._player, kind.name, count, overfill=True)
        if count:
            item = Text(kind.title)
            self._reward(
                Text("Received {item}.", item=item) if count == 1 else Text("Received {item} x{n}.", item=item, n=count)
            )

    def take(self, item: str, count: int = 1) -> bool:
        """Takes them all, or with too few takes none and gives False."""
        name, count = self._item_kind(item).name, amount_of(count)
        return self.count(name) >= count and inventory.take(self._act(), self._player, name, count)

    def give_gold(self, amount: int) -> None:
        if self.gold + (amount := amount_of(amount)) > MAX_GOLD:
            raise Mistake(f"a player cannot hold more than {MAX_GOLD:,} gold")
        self._act().move_gold(amount, None, self._player.bag)
        if amount:
            self._reward(Text("Received {n} gold.", n=amount))

    def take_gold(self, amount: int) -> bool:
        can_pay = self.gold >= (amount := amount_of(amount))
        self._act().move_gold(amount if can_pay else 0, self._player.bag, None)
        return can_pay

    def give_xp(self, amount: int) -> None:
        self._reward(Text("Gained {n} experience.", n=amount_of(amount)))
        inventory.gain_xp(self._act(), self._player, int(amount))

    # Class and skills

    def set_class(self, name: str) -> None:
        """They keep their items, experience and learned skills. What the class cannot wear goes back in the bag."""
        classes.change_to(self._act(), self._player, known("class", name, self._world.classes))

    def set_look(self, name: str) -> None:
        """One of the `looks` of their class, or its own sprite."""
        looks.change_to(self._act(), self._player, known("look", name, looks.offered_to(self._player)))

    def knows(self, skill: str) -> bool:
        return known("skill", skill, self._world.skills) in belongings.skills_of(self._runner.zone, self._player)

    def learn(self, skill: str) -> None:
        """Adds a skill to the player's bar for good."""
        name, bar = known("skill", skill, self._world.skills), belongings.skills_of(self._runner.zone, self._player)
        if name not in bar:
            if len(bar) >= belongings.MAX_SKILLS:
                raise Mistake(f"the skill bar has only {belongings.MAX_SKILLS} slots")
            belongings.learn(self._act(), self._player, name)
            title = self._world.skill_infos[self._world.skills[name].index].title
            self._reward(Text("Learned {skill}.", skill=Text(title)))

    def forget(self, skill: str) -> None:
        """Takes a skill off the bar, also one of their class."""
        belongings.forget(self._act(), self._player, known("skill", skill, self._world.skills))

    # Health and effects

    def heal(self, amount: int | None = None) -> None:
        stats.heal(self._affect(), self._player.actor, self.max_hp if amount is None else amount_of(amount))

    def hurt(self, amount: int) -> None:
        """Whatever their defence, and in a safe zone too. It can kill."""
        actor, amount = self._player.actor, amount_of(amount)
        self._in_public(lambda zone: combat.strike(zone, actor, amount, None) if actor.hp else None)

    def apply(self, effect: str, *, seconds: float | None = None) -> bool:
        """False if they are immune to it, or dead."""
        if seconds is not None and not (isinstance(seconds, int | float) and 0 < seconds <= 86_400):
            raise Mistake(f"an effect lasts a number of seconds, up to a day's, not {seconds!r}")
        dose = Dose(known("effect", effect, self._world.rules.effects), seconds)
        return combat.afflict(self._affect(), self._player.actor, [dose], source=0)

    def cure(self, effect: str) -> bool:
        """Whether they had it."""
        return effects.cure(self._affect(), self._player.actor, known("effect", effect, self._world.rules.effects))

    # Pets

    def summon(self, monster: str) -> bool:
        """A pet, which is theirs until it dies or is dismissed. False if they have as many as they may."""
        came = pets.adopt(self._act(), self._player, known("monster", monster, self._world.monsters))
        if not came:
            self._act().notify(self._player, Text("You cannot have more pets."), "error")
        return came

    def dismiss(self, monster: str | None = None) -> None:
        """All their pets, or those of one kind."""
        for kind in self.pets:
            if monster is None or kind == known("monster", monster, self._world.monsters):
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
        zone = known("zone", zone, self._world.zones)
        start = known("start", start, self._world.zones[zone].starts)
        regions = self._runner.script.trigger != "region"  # or two regions that lead to each other would never stop
        player, change = self._player, self._act()
        paid = [] if self._runner.journeys.get(player.character) is change else change.changes
        self._runner.journeys[player.character] = change
        fare = partial(fare_in, paid, player.character)  # also what they pay later, before the next wait
        self._in_public(lambda here: movement.travel(here, player, zone, start, fare(), regions=regions))

    def spawn(self, monster: str, count: int = 1) -> None:
        """Monsters beside the player, which do not respawn, and go when nobody sees them."""
        kind = self._world.monsters[known("monster", monster, self._world.monsters)]
        if amount_of(count) > spawning.MAX_SUMMONS:
            count = spawning.MAX_SUMMONS
            self._runner.warn(self._runner.zone.out.faults, f"spawn() makes at most {count} monsters at once")
        self._in_public(lambda zone: spawning.conjure(zone, kind, count, self._player.actor))

    def _affect(self) -> ZoneState:
        """For one change to their health or effects."""
        self._act().involve(self._player)
        return self._runner.zone

    def _reward(self, text: str) -> None:
        self._act().notify(self._player, text, "reward")


class Here(Site):
    """A zone, as its scripts see it."""

    __slots__ = ()

    @property
    def players(self) -> list[Hero]:
        """Read it again after a wait, as some may have left."""
        return [Hero(self._runner, player) for player in self._zone.players.values()]
