"""What a creature is in the middle of, and so which animation of its sheet to show."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final

from gridhold_client.interpolation import Actor
from gridhold_client.window.ui.palette import Colour
from gridhold_client.window.world.marks import Style
from gridhold_client.window.world.sprites import Moment, Outfit, Sprite, Sprites
from gridhold_shared.events import Details, State
from gridhold_shared.messages import KindInfo, SkillInfo
from gridhold_shared.sheets import ATTACKS, WALK_PACE_MS

STRIKE_MS: Final = 180
READIED_MS: Final = 500
FLASH_MS: Final = 90
FLINCH_MS: Final = 200
MIN_WALK_PACE_MS: Final = 170
# Looking up a member of an enum is slow, and these are asked of every creature in every frame.
DEAD, HIT, RETURN = State.DEAD, State.HIT, State.RETURN
CALM: Final = (State.IDLE, State.PATROL)


@dataclass(frozen=True, slots=True)
class Guise:
    """How a creature is drawn for as long as it has that kind and those details, and the view those sprites."""

    kind: KindInfo
    details: Details
    sprites: Sprites
    outfit: Outfit
    shadow: Sprite
    is_player: bool


@dataclass(slots=True)
class Animation:
    """The times are those of the view's clock."""

    state: int
    style: Style  # of its role
    skill: SkillInfo | None = None  # of the attack under way
    attack_facing: int = 0
    attacked_ms: float = -math.inf
    struck: bool = False  # whether that attack's wind-up is over
    readied_ms: float = -math.inf  # the player's own weapon is raised at the press, before the server answers
    hurt_ms: float = -math.inf
    blows: int = 0  # taken, so that even the numbers of one tick drift apart
    died_ms: float = -math.inf
    guise: Guise | None = None  # as it was last drawn
    grounded_ms: float = 0  # when it was last not in a jump
    alerted_ms: float = -math.inf
    speech: str = ""
    speech_ends_ms: float = -math.inf
    level: int = 1
    said_until: dict[str, float] = field(default_factory=dict)  # by outcome, such as a miss
    critical: bool = False  # the hit that is about to be heard of

    def wind_up(self, now_ms: float) -> float | None:
        """How far along it is, from 0 to 1."""
        if not self.skill or self.struck:
            return None
        return min((now_ms - self.attacked_ms) / max(self.skill.windup_ms, 1), 1)

    def moment(self, actor: Actor, now_ms: float) -> Moment:
        thing = actor.thing
        if thing.state == DEAD:
            return "death", now_ms - self.died_ms, math.inf
        if actor.height:
            return "jump", now_ms - self.grounded_ms, 2 * thing.pace_ms + 1
        self.grounded_ms = now_ms
        if skill := self.skill:
            wind_up, strike = ATTACKS.get(skill.shape, ATTACKS["shot"])
            if (since_ms := now_ms - self.attacked_ms) < skill.windup_ms:
                return wind_up, since_ms, skill.windup_ms
            return strike, since_ms - skill.windup_ms, STRIKE_MS
        if self.attacked_ms < self.readied_ms > now_ms - READIED_MS:
            return "wind_up", 0, 0
        if thing.state == HIT or now_ms - self.hurt_ms < FLINCH_MS:
            return "hit", now_ms - self.hurt_ms, FLINCH_MS
        if actor.moving:
            pace_ms = thing.pace_ms
            return "walk", now_ms * WALK_PACE_MS / (pace_ms if pace_ms > MIN_WALK_PACE_MS else MIN_WALK_PACE_MS), 0
        return "idle", now_ms + thing.id * 167, 0

    def tint(self, actor: Actor, now_ms: float, of_effect: Mapping[str, Colour]) -> Colour | None:
        if now_ms - self.hurt_ms < FLASH_MS:
            return 170, 170, 170
        if actor.thing.state == RETURN:  # it cannot be hurt on its way home
            return 70, 70, 90
        effects = actor.thing.details.get("effects")
        return of_effect.get(effects[int(now_ms / 400) % len(effects)]) if effects else None
