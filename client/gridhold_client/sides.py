"""Who is the player's friend, and who their foe, by the server's rule."""

from collections.abc import Container
from enum import Enum
from typing import Final

from gridhold_client.mirror import Thing
from gridhold_shared.messages import Scene

PLAYERS: Final = "players"
MONSTERS: Final = "monsters"
_USUAL_SIDES: Final = {"player": PLAYERS, "monster": MONSTERS}  # a recording of format 1 names none


class Stance(Enum):
    FRIEND = "friend"  # on the player's side
    FOE = "foe"  # the player's blows can harm it
    NEUTRAL = "neutral"  # anyone else, and all that is not a creature


def side_of(thing: Thing) -> str:
    return thing.details.get("side") or thing.kind.side or _USUAL_SIDES.get(thing.kind.category, "")


def stance(scene: Scene, thing: Thing, party: Container[int] = ()) -> Stance:
    """Where players can hurt each other, their side is its own enemy, but for the player, `party` and their pets."""
    side = side_of(thing)
    if side == PLAYERS:
        principal = thing.details.get("owner", thing.id)
        is_own = principal == scene.you or principal in party
        return Stance.FOE if scene.pvp and not is_own else Stance.FRIEND
    enemies = scene.sides[PLAYERS].enemies if PLAYERS in scene.sides else [MONSTERS]
    return Stance.FOE if side in enemies else Stance.NEUTRAL
