"""What a creature is made of, and the poses of a sheet's columns."""

from dataclasses import dataclass
from typing import Literal

from art.weapons import Weapon


@dataclass(frozen=True)
class Figure:
    views: str  # the body without limbs, from the front, facing right, and from behind
    gait: Literal["walk", "trot", "hop", "hover"] = "walk"
    legs: str = "67"  # the inks of leg and foot
    arms: str = ""  # the inks of sleeve and hand
    weapon: Weapon = ()
    attack: Literal["swing", "thrust", "shoot", "lunge"] = "swing"
    shoulder_px: int = 5  # from the spine
    limb_px: int = 2  # thickness
    frame_px: int = 32
    gaze: bool = False  # whether a beam shows where it looks


@dataclass(frozen=True)
class Pose:
    action: Literal["rest", "raise", "poised", "strike", "follow", "hit"] = "rest"
    ahead: int = 0  # pixels towards its facing
    crouch: int = 0  # the body sinks on the legs
    lift: int = 0  # the whole creature leaves the ground
    stride: int = 0  # which foot leads


HIT = Pose("hit", ahead=-2, crouch=1)
LIVING_POSES = (
    Pose(),
    Pose(crouch=1),
    Pose(stride=1, crouch=1),
    Pose(),
    Pose(stride=-1, crouch=1),
    Pose(),
    Pose("raise", ahead=-1, crouch=1),
    Pose("poised", ahead=-2, crouch=2),
    Pose("strike", ahead=2, stride=1),
    Pose("follow", ahead=1, crouch=1, stride=1),
    HIT,
    Pose(lift=2, crouch=1, stride=-1),
)
