"""What a creature is in the middle of, and so which frame of its sheet to show."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final

from gridhold_client.interpolation import Actor
from gridhold_client.window.ui.palette import Colour
from gridhold_client.window.world.marks import Style
from gridhold_client.window.world.sprites import Pose
from gridhold_shared.events import State
from gridhold_shared.messages import SkillInfo

STRIKE_MS: Final = 180
READIED_MS: Final = 500
FLASH_MS: Final = 90
FLINCH_MS: Final = 200
DEATH_FRAME_MS: Final = 130
IDLE_FRAME_MS: Final = 450
MIN_WALK_FRAME_MS: Final = 85
# Looking up a member of an enum is slow, and these are asked of every creature in every frame.
DEAD, HIT, RETURN = State.DEAD, State.HIT, State.RETURN
CALM: Final = (State.IDLE, State.PATROL)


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
    died_ms: float = -math.inf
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

    def column(self, actor: Actor, now_ms: float) -> int:
        thing = actor.thing
        if thing.state == DEAD:
            return Pose.DEATH + int(min((now_ms - self.died_ms) / DEATH_FRAME_MS, 3))
        if actor.height:
            return Pose.JUMP
        # A player's sheet shows a sword, so any other skill is shown by its icon in the hand.
        if self.skill and (self.skill.shape == "melee" or thing.kind.category != "player"):
            past_ms = now_ms - self.attacked_ms - self.skill.windup_ms
            if past_ms < 0:
                return Pose.WIND_UP + (-past_ms < self.skill.windup_ms * 0.4 and thing.kind.category != "player")
            return Pose.STRIKE + (past_ms > STRIKE_MS / 2)
        if self.attacked_ms < self.readied_ms > now_ms - READIED_MS:
            return Pose.WIND_UP
        if thing.state == HIT or now_ms - self.hurt_ms < FLINCH_MS:
            return Pose.HIT
        if actor.moving:
            return Pose.WALK + int(now_ms / max(thing.pace_ms / 2, MIN_WALK_FRAME_MS)) % 4
        return Pose.IDLE + int(now_ms / IDLE_FRAME_MS + thing.id * 0.37) % 2

    def tint(self, actor: Actor, now_ms: float, of_effect: Mapping[str, Colour]) -> Colour | None:
        if now_ms - self.hurt_ms < FLASH_MS:
            return 170, 170, 170
        if actor.thing.state == RETURN:  # it cannot be hurt on its way home
            return 70, 70, 90
        effects = actor.thing.details.get("effects")
        return of_effect.get(effects[int(now_ms / 400) % len(effects)]) if effects else None
