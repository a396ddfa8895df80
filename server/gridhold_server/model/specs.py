"""The numbers that a world's TOML files set, with their limits and defaults. Times are seconds, distances cells."""

import unicodedata
from bisect import bisect_right
from itertools import pairwise
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from gridhold_shared.clock import TICKS_PER_SECOND, to_ticks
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
Composed = BeforeValidator(lambda value: unicodedata.normalize("NFC", value) if isinstance(value, str) else value)
Title = Annotated[str, Composed, Field(max_length=60)]
Amount = Annotated[int, Field(ge=0, le=1_000_000_000)]
Health = Annotated[int, Field(ge=1, le=1_000_000_000)]


class Spec(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)


class Slow(Spec):
    factor: Annotated[float, Field(ge=0.1, lt=1)] = 0.5
    seconds: Seconds = 3


class Poison(Spec):
    damage: Health = 1  # each second
    seconds: Seconds = 4


class EffectSpec(Spec):
    title: Title = ""
    tint: Annotated[str, Field(pattern="^(#[0-9a-fA-F]{6})?$")] = ""
    damage: Amount = 0  # each second
    stats: dict[Name, float] = {}  # added
    times: dict[Name, float] = {}

    def changed(self, changes: dict[str, Any]) -> Self:
        return self.model_copy(update=changes) if changes else self


class Dose(NamedTuple):
    """An effect as a skill gives it."""

    effect: str
    ticks: int
    changes: dict[str, Any]  # to the effect's own numbers


class SkillSpec(Spec):
    title: Title = ""
    icon: Name = "skill"
    shape: Annotated[Shape, AnyCase] = "melee"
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
    interruptible: bool = True
    projectile: Name = "arrow"
    speed: Annotated[float, Field(ge=1, le=400)] = 12
    next: Name = ""
    combo_window: Seconds = 0.6

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.heal and (self.damage or self.slow or self.poison):
            raise ValueError("a skill either heals its own side or harms the other; remove 'heal' or the harm")
        if self.range < 1 and self.shape != "area":
            raise ValueError("only an area skill can have a range below 1")
        return self

    @property
    def doses(self) -> tuple[Dose, ...]:
        slow = self.slow and Dose("slow", to_ticks(self.slow.seconds), {"times": {"speed": self.slow.factor}})
        poison = self.poison and Dose("poison", to_ticks(self.poison.seconds), {"damage": self.poison.damage})
        return tuple(dose for dose in (slow, poison) if dose)


class ActorSpec(Spec):
    hp: Health = 1
    speed: Speed = 3
    attack: Amount = 0  # added to the damage of each skill
    defence: Amount = 0  # taken off each hit, which still does at least 1
    stagger: Seconds = 0.25
    stagger_immunity: Seconds = 1.5

    @property
    def base(self) -> dict[str, float]:
        """The stats that it sets."""
        return {"hp": self.hp, "speed": self.speed, "attack": self.attack, "defence": self.defence}


class Loot(Spec):
    item: Name
    chance: Chance = 1
    count: Annotated[int, Field(ge=1, le=20)] = 1


def _as_range(value: object) -> object:
    return [value, value] if isinstance(value, int) else value


class MonsterSpec(ActorSpec):
    title: Title = ""
    sprite: Name = ""
    boss: bool = False
    brain: Name
    params: dict[str, Any] = {}
    hp: Health = 30
    directions: Literal[4, 8] | None = None  # by default, as the brain says
    leash: Cells = 14
    help_radius: Annotated[float, Field(ge=0, le=32)] = 0
    allies: list[Name] = []
    skills: list[Name] = []
    skill: dict[str, dict[str, Any]] = {}  # this kind's changes to its skills
    xp: Amount = 0
    gold: Annotated[list[Amount], BeforeValidator(_as_range), Field(min_length=2, max_length=2)] = [0, 0]
    loot: list[Loot] = []


class PlayerSpec(ActorSpec):
    sprite: Name = "player"
    hp: Health = 100
    mana: Amount = 30
    speed: Speed = 6
    skills: Annotated[list[Name], Field(max_length=9)] = ["combo", "bow"]
    respawn: Seconds = 4
    hp_regen: Amount = 3  # each second, out of a fight
    mana_regen: Amount = 1
    bag_size: Annotated[int, Field(ge=1, le=200)] = 30
    levels: list[Health] = [30, 80, 160, 280, 450, 700, 1050, 1500, 2100]  # the experience for level 2, 3, ...
    hp_per_level: Amount = 12
    mana_per_level: Amount = 3
    attack_per_level: Amount = 1

    @model_validator(mode="after")
    def _levels_rise(self) -> Self:
        if any(later <= earlier for earlier, later in pairwise(self.levels)):
            raise ValueError("each number in 'levels' must be greater than the one before")
        return self

    @property
    def base(self) -> dict[str, float]:
        return super().base | {"mana": self.mana}

    @property
    def growth(self) -> dict[str, float]:
        """What each level adds."""
        return {"hp": self.hp_per_level, "mana": self.mana_per_level, "attack": self.attack_per_level}

    def level_at(self, xp: int) -> int:
        return bisect_right(self.levels, xp) + 1


class ItemSpec(Spec):
    title: Title = ""
    description: Annotated[str, Composed, Field(max_length=200)] = ""
    sprite: Name = ""
    slot: Name | None = None
    attack: Amount = 0
    defence: Amount = 0
    heal: Amount = 0
    mana: Amount = 0
    price: Amount = 0  # shops ask this and pay half; they do not buy what has no price

    @property
    def bonuses(self) -> dict[str, float]:
        """What it adds to the stats of its wearer."""
        return {"attack": self.attack, "defence": self.defence}
