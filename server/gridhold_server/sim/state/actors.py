"""Anything alive. Players, monsters and NPCs differ in their kind's numbers and in what controls them."""

from __future__ import annotations

from collections import deque
from typing import Any, NamedTuple

from gridhold_server.model.inputs import ZoneIntent
from gridhold_server.model.ledger import LOOK, Character, Fare, Outfit, bag_of, bank_of
from gridhold_server.model.specs import HeroSpec
from gridhold_server.model.world import ActorKind, HeroClass, Skill, Spawn
from gridhold_server.sim.state.bodies import Body, Fighter
from gridhold_server.sim.state.holdings import Holdings
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.directions import Direction
from gridhold_shared.events import State
from gridhold_shared.grid import Cell

LONG_AGO = -1_000_000
PET_LEASH = 8


class Cast(NamedTuple):
    """An attack that is winding up."""

    skill: Skill
    direction: int
    aim: Cell
    lands_at: int
    warning: int  # the id of the object that marks its area, or 0


class Effect(NamedTuple):
    changes: dict[str, Any]  # its dose's, to the world's numbers for it
    ends_at: int
    pulses_at: int
    source: int
    stacks: int = 1
    absorbed: int = 0


class Actor(Body):
    """It is controlled by its `player`, by its kind's brain, or by nothing. Authors see it only through views."""

    __slots__ = (
        "asleep", "blocks", "cast", "cooldowns", "decisions", "effects", "helpers", "home", "hunted", "kind", "memory",
        "name", "onlookers", "owner", "placement", "player", "present", "ready_ms", "resume_state", "return_by",
        "rewards", "shunned", "side", "spawn", "staggered_until", "stats", "stays", "steady_until", "stuck_since",
        "summons", "target", "threat", "view",
    )  # fmt: skip

    def __init__(self, kind: ActorKind, home: Cell, spawn: Spawn | None = None) -> None:
        super().__init__(kind.look)
        self.kind, self.name, self.side = kind, kind.name, kind.side
        self.stats = kind.stats  # its own only while something modifies them
        self.hp, self.pace_ms = self.max_hp, self.pace_at(kind.stats["speed"])
        self.effects: dict[str, Effect] = {}
        self.blocks: tuple[str, ...] = ()  # what its effects keep it from doing
        self.present = True  # False once it has left the zone
        self.owner: Actor | None = None  # who summoned it
        self.summons: tuple[int, ...] = ()
        self.player: PlayerState | None = None
        self.placement = None
        self.view: Any = None  # what brains are given in its place

        self.ready_ms = 0  # the zone time at which its last step ends
        self.cast: Cast | None = None
        self.cooldowns: dict[str, int] = {}  # the tick at which each skill is ready
        self.staggered_until = 0
        self.steady_until = 0  # it cannot be staggered again before this tick
        self.hunted = 0  # the id of the only one whose target it may be, or in whose threat; else threat.ANYONE
        self.onlookers: tuple[Actor, ...] = ()  # those that wait for it to move

        # What outlasts a restart of its brain
        self.home, self.spawn = home, spawn
        self.facing = spawn.facing if spawn else 4
        self.asleep = kind.brain is not None
        self.target: Actor | None = None
        self.threat: dict[int, int] = {}  # by id; empty while there is no target
        self.helpers: dict[int, int] | None = None  # by id, the tick at which each last helped to bring it down
        self.stays = False  # when nobody sees it, though it has no spawn
        self.rewards = True  # whether its death pays
        self.memory: dict[str, Any] | None = None
        self.resume_state = State.IDLE  # after a stagger
        self.stuck_since: int | None = None
        self.return_by = 0  # while it returns, the tick by which it is home whatever is in the way
        self.shunned: tuple[int, int, int] | None = None  # whom it could not get to, on which spot, until when
        self.decisions: deque[tuple[int, str]] | None = None  # only for gizmos, so not saved

    @property
    def alive(self) -> bool:
        return self.hp > 0 and self.present

    @property
    def max_hp(self) -> int:
        return int(self.stats["hp"])

    @property
    def principal(self) -> Actor:
        """Who answers for what it does."""
        return self.owner or self

    @property
    def is_pet(self) -> bool:
        return self.owner is not None and self.owner.player is not None

    @property
    def leash(self) -> float:
        """A pet keeps closer to its owner than a monster does to its home, unless its file says otherwise."""
        kind = self.kind
        return (
            PET_LEASH if self.owner and self.owner.player and "leash" not in kind.spec.model_fields_set else kind.leash
        )

    @property
    def level(self) -> int:
        return self.player.level if self.player else 1

    def as_fighter(self) -> Fighter:
        class_name = (self.player.hero_class.name or None) if self.player else None
        return Fighter(
            self.name, "player" if self.player else self.kind.name, class_name, self.side, self.level, self.hp,
            self.max_hp, self.cell, Direction(self.facing), self.stats, tuple(sorted(self.effects)),
            {name: effect.stacks for name, effect in self.effects.items()},
        )  # fmt: skip

    def pace_at(self, speed: float) -> int:
        """For a gait of that speed, which is hastened or slowed as its own speed is."""
        return round(1000 / min(speed * self.stats["speed"] / self.kind.stats["speed"], TICKS_PER_SECOND))

    def __repr__(self) -> str:
        if self.player:
            return f"<player {self.name} at {self.cell}, {self.hp}/{self.max_hp} hp>"
        return f"<{self.name} {self.id} at {self.cell}, {self.hp}/{self.max_hp} hp, {self.state.name.lower()}>"


class PlayerState:
    """A character in a zone: what they own, and what they have asked their actor to do."""

    __slots__ = (
        "actor", "bag", "bank", "character", "combo", "died_at", "fares", "fought_at", "guild", "hero_class", "intents",
        "level", "mana", "outfit", "party", "pet_wounds", "recovering", "saved", "screens", "shown_outfit", "stood_at",
        "unshown_levels", "wakes_at", "way_back", "xp",
    )  # fmt: skip

    def __init__(self, character: Character, hero_class: HeroClass, actor: Actor) -> None:
        self.character, self.hero_class, self.actor = character.id, hero_class, actor
        actor.player, actor.name = self, character.name
        self.bag = Holdings(bag_of(character.id), character.bag, hero_class.spec.bag_size)
        self.bank = Holdings(bank_of(character.id), character.bank)
        self.xp, self.level, self.unshown_levels = character.xp, 1, character.unshown_levels
        self.outfit = self.present_outfit()  # as of the last transaction
        self.shown_outfit = character.shown_outfit or self.outfit
        self.mana = 0
        self.party, self.guild = 0, ""
        self.saved = character.whereabouts
        self.intents: list[ZoneIntent] = []  # the next first
        self.combo: tuple[str, str, int] | None = None  # the bar's skill, the next hit, and the last tick for it
        self.fought_at = self.died_at = LONG_AGO
        self.wakes_at = "start"  # after its death
        self.stood_at: Cell | None = None  # where it chose to be, while others have moved it from there
        self.recovering = False
        self.fares: tuple[Fare, ...] = ()  # paid for journeys that are neither made nor called off
        self.way_back = character.whereabouts.condition.way_back if character.whereabouts else None
        self.pet_wounds: tuple[tuple[str, int], ...] = ()  # the kind and health of hurt pets that are away
        self.screens: dict[str, int] = {}  # the panel's number, for each of the engine's screens that is open

    def present_outfit(self) -> Outfit:
        worn = tuple(sorted(item.kind for item in self.bag.items.values() if item.slot))
        return Outfit(str(self.bag.variables.get(LOOK, "")), worn)

    @property
    def spec(self) -> HeroSpec:
        return self.hero_class.spec

    @property
    def max_mana(self) -> int:
        return int(self.actor.stats["mana"])
