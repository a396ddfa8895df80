from collections import Counter

from gridhold_cli.simulation.checkers.base import Violation
from gridhold_server.host.game import Game
from gridhold_server.host.sessions.journeys import MAX_LINGER_TICKS


class Bodies:
    """One body per character, and one whose player has gone does not stay for ever."""

    def __init__(self) -> None:
        self._alone_ticks: dict[int, int] = {}

    def check(self, game: Game) -> None:
        bodies = Counter(character for hosted in game.zones.hosted.values() for character in hosted.zone.players)
        connected = {session.presence.id for session in game.sessions if session.presence}
        self._alone_ticks = {it: self._alone_ticks.get(it, 0) + 1 for it in bodies if it not in connected}
        for character, count in bodies.items():
            if count > 1:
                raise Violation("bodies", f"character {character} has {count} bodies")
            if self._alone_ticks.get(character, 0) > MAX_LINGER_TICKS + 2:
                raise Violation("bodies", f"the body of character {character} stays though its player has gone")
