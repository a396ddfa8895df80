"""A loaded world: every name resolved and every number checked. Nothing here changes while the game runs."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple

from gridhold_server.model.calendar import TimeZone
from gridhold_server.model.declarations import Brain, Formula, Script
from gridhold_server.model.edition import Edition
from gridhold_server.model.layout import Area, Layout
from gridhold_server.model.renames import Renames
from gridhold_server.model.rules import Rules, Stats
from gridhold_server.model.specs import (
    ActorSpec,
    Dose,
    Features,
    GuildSpec,
    HeroSpec,
    ItemSpec,
    Loot,
    PartySpec,
    PlayerSpec,
    SkillSpec,
)
from gridhold_server.model.zone_id import ZoneId
from gridhold_shared.grid import Cell
from gridhold_shared.messages import AssetRef, KindInfo, Shape, SkillInfo
from gridhold_shared.translation import nearest

# A `look` is an index into World.looks, which is how the protocol names an object's kind.
PLAYER_LOOK, WARNING_LOOK, GOLD_LOOK, UNKNOWN_ITEM_LOOK = range(4)
CLOSES_AFTER_SECONDS = 300

Instance = Literal["party", "player"]


@dataclass(frozen=True, slots=True)
class Skill:
    name: str
    index: int  # into World.skill_infos
    spec: SkillSpec
    windup_ticks: int
    cooldown_ticks: int
    projectile_look: int
    # Copies of the spec's. Every step of a chase and every swing reads them, and a pydantic field is slow to read.
    shape: Shape = field(init=False)
    range: float = field(init=False)
    diagonals: bool = field(init=False)
    is_friendly: bool = field(init=False)
    doses: tuple[Dose, ...] = field(init=False)

    def __post_init__(self) -> None:
        for name in ("shape", "range", "diagonals", "is_friendly", "doses"):
            object.__setattr__(self, name, getattr(self.spec, name))


class Reward(NamedTuple):
    """For a kill."""

    xp: int = 0
    gold: Sequence[int] = (0, 0)
    loot: Sequence[Loot] = ()


@dataclass(frozen=True, slots=True)
class ActorKind:
    """What all players, or all monsters or NPCs of one sort, have in common."""

    name: str
    look: int
    side: str
    base: Stats  # as written, so perhaps beyond a stat's limits
    stats: Stats
    spec: ActorSpec
    brain: Brain | None = None
    params: Mapping[str, Any] = field(default_factory=dict)
    diagonals: bool = True
    skills: Mapping[str, Skill] = field(default_factory=dict)  # its brain's; the first is its usual attack
    leash: float = 0
    help_radius: float = 0
    allies: Sequence[str] = ()
    reward: Reward = field(default_factory=Reward)


def actor_kind(name: str, look: int, side: str, spec: ActorSpec, rules: Rules, **rest: Any) -> ActorKind:
    base = rules.base_stats(spec.base)
    return ActorKind(name, look, side, base, rules.derive(base), spec, **rest)


class HeroClass(NamedTuple):
    """With no name, it is `[player]`."""

    name: str
    title: str
    description: str
    spec: HeroSpec
    kind: ActorKind


@dataclass(frozen=True, slots=True)
class ItemKind:
    name: str
    title: str
    look: int
    spec: ItemSpec


@dataclass(frozen=True, slots=True)
class Spawn:
    key: str  # the same after a reload, unless the spawn was moved or given another kind
    kind: ActorKind
    area: Area
    count: int
    respawn_ticks: int
    facing: int
    route: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Portal:
    area: Area
    zone: str
    start: str


@dataclass(frozen=True, slots=True)
class Placement:
    """Where an NPC, a chest or one leaf of a door stands."""

    category: Literal["npc", "chest", "door"]
    name: str
    title: str
    cell: Cell
    look: int
    area: Area  # the whole object on the map, so the same for all leaves of a door
    kind: ActorKind | None = None  # of an NPC
    route: tuple[Cell, ...] = ()
    hidden: bool = False  # until a script shows it
    locked: bool = False  # only scripts open it
    data: Mapping[str, Any] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class ZonePlan:
    name: str
    title: str
    layout: Layout
    safe: bool
    pvp: bool
    starts: Mapping[str, Area]  # always has "start"
    spawns: Mapping[str, Spawn]
    portals: tuple[Portal, ...]
    placements: tuple[Placement, ...]
    regions: tuple[tuple[str, Area], ...]
    instance: Instance | None = field(default=None, kw_only=True)  # who gets a copy of it
    closes_after: float = field(default=CLOSES_AFTER_SECONDS, kw_only=True)  # seconds for which a copy may be empty
    music: str = field(default="", kw_only=True)

    @property
    def places(self) -> dict[str, Area]:
        """By name, as a script's `at` gives it."""
        return {it.name: it.area for it in self.placements} | dict(self.regions) | dict(self.starts)

    @property
    def first_id(self) -> ZoneId:
        """Under which to run it by itself."""
        return ZoneId(self.name, 1 if self.instance else 0)

    def named(self, name: str) -> list[Placement]:
        return [placement for placement in self.placements if placement.name == name]

    def start_cell(self, start: str) -> Cell:
        """The floor of a start that is nearest to its middle."""
        area, is_blocked = self.starts.get(start, self.starts["start"]), self.layout.grid.is_blocked
        if not is_blocked(*area.centre):
            return area.centre
        return min((cell for cell in area.cells() if not is_blocked(*cell)), key=partial(math.dist, area.centre))


class Cover(NamedTuple):
    """What a player sees of a world before joining."""

    icon: bytes  # PNG
    picture: bytes
    picture_type: Literal["image/png", "image/jpeg"]


@dataclass(frozen=True, slots=True)
class World:
    id: str
    title: str
    start_zone: str
    zones: Mapping[str, ZonePlan]
    rules: Rules
    player: PlayerSpec
    monsters: Mapping[str, ActorKind]
    skills: Mapping[str, Skill]
    items: Mapping[str, ItemKind]
    scripts: Mapping[tuple[str, str], tuple[Script, ...]]  # by trigger and subject
    looks: tuple[KindInfo, ...]
    skill_infos: tuple[SkillInfo, ...]
    sprites: Mapping[str, str]  # asset hashes by name
    assets: Mapping[str, bytes]  # all that a client may fetch
    files: Mapping[str, bytes]  # every file of the world's own folder that was read, by relative path
    content_hash: str
    editions: Mapping[str, Edition]  # by language; the first is the one that it is written in
    classes: Mapping[str, HeroClass]
    formula: Formula | None
    renames: Renames = field(default_factory=dict, kw_only=True)
    features: Features = field(default_factory=Features, kw_only=True)
    party: PartySpec = field(default_factory=PartySpec, kw_only=True)
    guild: GuildSpec = field(default_factory=GuildSpec, kw_only=True)
    sounds: Collection[str] = field(kw_only=True)
    cover: Cover = field(kw_only=True, repr=False)
    timezone: TimeZone

    @property
    def catalogue(self) -> AssetRef:
        return self.edition().catalogue

    @property
    def charts(self) -> Mapping[str, AssetRef]:
        return self.edition().charts

    @property
    def languages(self) -> dict[str, str]:
        return {tag: edition.name for tag, edition in self.editions.items()}

    def edition(self, wanted: str = "") -> Edition:
        """In the nearest language that it has, or else in its own."""
        return self.editions.get(wanted) or self.editions[[*nearest(wanted, self.editions), *self.editions][0]]
