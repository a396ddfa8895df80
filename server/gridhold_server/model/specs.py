"""The numbers that a world's TOML files set, with their limits and defaults. Times are seconds, distances cells."""

import unicodedata
from bisect import bisect_right
from itertools import pairwise
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.messages import Shape


def canonical(name: str) -> str:
    """A name as a world keeps it: neither letter case nor Unicode form tells two names apart."""
    return unicodedata.normalize("NFC", name.strip().lower())


Seconds = Annotated[float, Field(ge=0, le=86_400)]
Cells = Annotated[float, Field(ge=0, le=10_000)]
Chance = Annotated[float, Field(ge=0, le=1)]
Speed = Annotated[float, Field(ge=0.1, le=TICKS_PER_SECOND)]  # cells per second: at most one step a tick

AnyCase = BeforeValidator(lambda value: canonical(value) if isinstance(value, str) else value)
Name = Annotated[str, AnyCase, Field(max_length=64)]
Title = Annotated[str, Field(max_length=60)]
Description = Annotated[str, Field(max_length=200)]
Amount = Annotated[int, Field(ge=0, le=1_000_000_000)]
Health = Annotated[int, Field(ge=1, le=1_000_000_000)]
Number = Annotated[float, Field(ge=-1_000_000_000, le=1_000_000_000)]
Action = Literal["move", "attack", "cast", "use"]  # to cast is to use a skill that has a cost

MAX_STACK = 9999


class Spec(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


def _short_for(key: str) -> BeforeValidator:
    """Lets one value stand for a table with only that key."""
    return BeforeValidator(lambda value: value if isinstance(value, dict | Spec) else {key: value})


class StatSpec(Spec):
    title: Title = ""
    default: Number = 0
    min: Number | None = None
    max: Number | None = None
    percent: bool = False  # shows 0.05 as 5%
    hidden: bool = False  # from the character sheet and the choice of class

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError("'min' is over 'max'")
        return self


class SideSpec(Spec):
    enemies: list[Name] = []


StatsTable = dict[Name, Annotated[StatSpec, _short_for("default")]]


class EffectSpec(Spec):
    """Its amounts and factors count once for each stack."""

    title: Title = ""
    description: Description = ""
    icon: Name = ""
    tint: Annotated[str, Field(pattern="^(#[0-9a-fA-F]{6})?$")] = ""
    seconds: Annotated[float, Field(gt=0, le=86_400)] = 5  # unless its dose says
    damage: Amount = 0  # each second
    heal: Amount = 0
    absorb: Amount = 0  # damage, after which it ends
    blocks: list[Annotated[Action, AnyCase]] = []
    stats: dict[Name, Number] = {}  # added
    times: dict[Name, Annotated[float, Field(ge=0, le=100)]] = {}
    stacks: Annotated[int, Field(ge=1, le=99)] = 1
    harmful: bool | None = None  # by default, as its numbers say
    tags: list[Name] = []  # with any, its damage goes through the world's formula

    @property
    def is_harmful(self) -> bool:
        return self._harms_and_helps == (True, False) if self.harmful is None else self.harmful

    @property
    def is_ambiguous(self) -> bool:
        harms, helps = self._harms_and_helps
        return self.harmful is None and harms == helps

    @property
    def _harms_and_helps(self) -> tuple[bool, bool]:
        weakens = any(amount < 0 for amount in self.stats.values()) or any(by < 1 for by in self.times.values())
        strengthens = any(amount > 0 for amount in self.stats.values()) or any(by > 1 for by in self.times.values())
        return bool(self.damage or self.blocks or weakens), bool(self.heal or self.absorb or strengthens)

    def changed(self, changes: dict[str, Any]) -> Self:
        return self.model_copy(update=changes) if changes else self


class Dose(NamedTuple):
    """An effect as a skill, an item or a script gives it."""

    effect: str
    seconds: float | None = None
    chance: float = 1
    changes: dict[str, Any] = {}  # to the effect's own numbers


class DoseSpec(Spec):
    name: Name
    seconds: Seconds | None = None
    chance: Chance = 1


class Slow(Spec):
    factor: Annotated[float, Field(ge=0.1, lt=1)] = 0.5
    seconds: Seconds = 3


class Poison(Spec):
    damage: Health = 1  # each second
    seconds: Seconds = 4


class Dosing(Spec):
    effects: Annotated[list[Annotated[DoseSpec, _short_for("name")]], Field(max_length=16)] = []

    @property
    def doses(self) -> tuple[Dose, ...]:
        return tuple(Dose(dose.name, dose.seconds, dose.chance) for dose in self.effects)


class SkillSpec(Dosing):
    title: Title = ""
    description: Description = ""
    icon: Name = "skill"
    shape: Annotated[Shape, AnyCase] = "melee"
    meets: Annotated[Literal["friends", "enemies"], AnyCase] | None = None
    range: Annotated[float, Field(ge=0, le=16)] = 1  # no farther than a client is sure to see
    radius: Annotated[float, Field(ge=0, le=16)] = 1.5
    diagonals: bool = True
    cost: Amount = 0
    windup: Seconds = 0
    recovery: Seconds = 0.2
    cooldown: Seconds = 1
    damage: Amount = 0
    heal: Amount = 0
    slow: Slow | None = None
    poison: Poison | None = None
    tags: list[Name] = []  # for the damage formula
    interruptible: bool = True
    sound: Name = ""
    projectile: Name = "arrow"
    speed: Annotated[float, Field(ge=1, le=400)] = 12
    next: Name = ""
    combo_window: Seconds = 0.6

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.heal and (self.damage or self.slow or self.poison):
            raise ValueError("a skill either heals its own side or harms the other; remove 'heal' or the harm")
        if self.meets == "enemies" and self.is_friendly:
            raise ValueError("a skill that heals, or whose shape is 'self', cannot meet enemies; remove 'meets'")
        if self.damage and self.is_friendly:
            raise ValueError("a skill for oneself or for friends does no 'damage'; an effect can")
        if self.range < 1 and self.shape not in ("area", "self"):
            raise ValueError("only an area skill can have a range below 1")
        return self

    @property
    def is_friendly(self) -> bool:
        return self.meets == "friends" or self.shape == "self" or self.heal > 0

    @property
    def doses(self) -> tuple[Dose, ...]:
        doses = super().doses if self.effects else ()
        if self.slow:
            doses += (Dose("slow", self.slow.seconds, changes={"times": {"speed": self.slow.factor}}),)
        if self.poison:
            doses += (Dose("poison", self.poison.seconds, changes={"damage": self.poison.damage}),)
        return doses


class ActorSpec(Spec):
    hp: Health = 1
    speed: Speed = 3
    attack: Amount = 0  # added to the damage of each skill
    defence: Amount = 0  # taken off each hit, which still does at least 1
    stats: dict[Name, Number] = {}
    immune: list[Name] = []  # to these effects
    stagger: Seconds = 0.25
    stagger_immunity: Seconds = 1.5

    @property
    def base(self) -> dict[str, float]:
        """The stats that it sets."""
        return {"hp": self.hp, "speed": self.speed, "attack": self.attack, "defence": self.defence} | self.stats


class BrainedSpec(ActorSpec):
    """What monsters and NPCs share."""

    title: Title = ""
    sprite: Name = ""
    brain: Name
    params: dict[str, Any] = {}
    directions: Literal[4, 8] | None = None  # by default, as the brain says
    leash: Cells = 14
    data: dict[str, Any] = {}  # the author's own, for brains and scripts to read


class Loot(Spec):
    item: Name
    chance: Chance = 1
    count: Annotated[int, Field(ge=1, le=MAX_STACK)] = 1


def _as_range(value: object) -> object:
    return [value, value] if isinstance(value, int) else value


class MonsterSpec(BrainedSpec):
    boss: bool = False
    music: Name = ""
    side: Name = "monsters"
    hp: Health = 30
    help_radius: Annotated[float, Field(ge=0, le=32)] = 0
    allies: list[Name] = []
    skills: list[Name] = []
    skill: dict[str, dict[str, Any]] = {}  # this kind's changes to its skills
    xp: Amount = 0
    gold: Annotated[list[Amount], BeforeValidator(_as_range), Field(min_length=2, max_length=2)] = [0, 0]
    loot: list[Loot] = []


class HeroSpec(ActorSpec):
    """What `[player]` and a class share."""

    sprite: Name = "player"
    looks: Annotated[list[Name], Field(max_length=48)] = []  # sprites to choose from
    hp: Health = 100
    mana: Amount = 30
    speed: Speed = 6
    skills: Annotated[list[Name], Field(max_length=9)] = ["combo", "bow"]
    slots: Annotated[list[Name], Field(max_length=16)] = ["weapon", "armour"]  # one that stands twice takes two items
    respawn: Seconds = 4
    hp_regen: Amount = 3  # each second, out of a fight
    mana_regen: Amount = 1
    bag_size: Annotated[int, Field(ge=1, le=200)] = 30
    max_pets: Annotated[int, Field(ge=0, le=10)] = 3
    levels: list[Health] = [30, 80, 160, 280, 450, 700, 1050, 1500, 2100]  # the experience for level 2, 3, ...
    hp_per_level: Amount = 12
    mana_per_level: Amount = 3
    attack_per_level: Amount = 1
    per_level: dict[Name, Number] = {}

    @model_validator(mode="after")
    def _levels_rise(self) -> Self:
        if any(later <= earlier for earlier, later in pairwise(self.levels)):
            raise ValueError("each number in 'levels' must be greater than the one before")
        return self

    @property
    def base(self) -> dict[str, float]:
        return {"mana": self.mana} | super().base

    @property
    def growth(self) -> dict[str, float]:
        """What each level adds."""
        return {"hp": self.hp_per_level, "mana": self.mana_per_level, "attack": self.attack_per_level} | self.per_level

    @property
    def offers_looks(self) -> bool:
        return any(look != self.sprite for look in self.looks)

    def level_at(self, xp: int) -> int:
        return bisect_right(self.levels, xp) + 1


class PlayerSpec(HeroSpec):
    classes: Annotated[list[Name], Field(max_length=24)] = []  # those to choose from
    bank_size: Annotated[int, Field(ge=1, le=200)] = 60


class Features(Spec):
    """The ways of playing together that a world has."""

    party: bool = True
    guild: bool = True
    trade: bool = True
    ignore: bool = True
    who: bool = True
    player_menu: bool = True

    @property
    def screens(self) -> list[str]:
        """Those that a client may open."""
        on = {"party": self.party, "guild": self.guild, "players": self.who or self.ignore, "player": self.player_menu}
        return [name for name in on if on[name]]


class PartySpec(Spec):
    size: Annotated[int, Field(ge=2, le=20)] = 5
    share_within: Cells = 20


class GuildSpec(Spec):
    size: Annotated[int, Field(ge=1, le=10_000)] = 1000


class ClassSpec(HeroSpec):
    title: Title = ""
    description: Description = ""


class Requirements(Spec):
    level: Annotated[int, Field(ge=1)] = 1
    classes: list[Name] = []  # any of them
    stats: dict[Name, Number] = {}


class ItemSpec(Dosing):
    title: Title = ""
    description: Description = ""
    sprite: Name = ""
    slot: Name | None = None
    worn: Name = ""  # a sprite, drawn over its wearer
    worn_order: Annotated[int, Field(ge=-100, le=100)] = 0  # a higher one is drawn later; equals go by their slots
    attack: Amount = 0
    defence: Amount = 0
    stats: dict[Name, Number] = {}
    heal: Amount = 0
    mana: Amount = 0
    price: Amount = 0  # shops ask this and pay half; they do not buy what has no price
    stack: Annotated[int, Field(ge=1, le=MAX_STACK)] = 1
    requires: Requirements = Requirements()
    tradeable: bool = True

    @property
    def bonuses(self) -> dict[str, float]:
        """What it adds to the stats of its wearer."""
        short = {"attack": self.attack, "defence": self.defence}
        return {name: amount for name, amount in (short | self.stats).items() if amount}
