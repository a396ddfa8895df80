"""Which music belongs to the moment."""

import math
from collections.abc import Iterable
from typing import Final

from gridhold_client.mirror import Thing
from gridhold_shared.events import State
from gridhold_shared.messages import Scene

FIGHTING: Final = (State.CHASE, State.ATTACK, State.FLEE, State.HIT)
LINGER_S: Final = 4  # so that a pause in a fight does not change the music twice


class Score:
    def __init__(self) -> None:
        self._fight, self._fought_at = "", -math.inf

    def music(self, scene: Scene, things: Iterable[Thing], now: float) -> str:
        """That of a monster that fights in view, or else the zone's."""
        if fights := [thing.kind.music for thing in things if thing.kind.music and thing.state in FIGHTING]:
            self._fight, self._fought_at = self._fight if self._fight in fights else fights[0], now
        return self._fight if 0 <= now - self._fought_at < LINGER_S else scene.music
