"""A copy of a zone is for its own players, is there when they come back, and closes in time: no sooner, no later."""

from gridhold_cli.simulation.checkers.base import Violation
from gridhold_server.host.game import Game
from gridhold_server.host.zones.copies import GRACE_SECONDS
from gridhold_server.model.zone_id import ZoneId
from gridhold_shared.clock import to_ticks

SLACK_TICKS = to_ticks(1.5)
OUTAGE_TICKS = to_ticks(15)  # for which the database may hold up the news of a party


class Copies:
    """Of one game, between two crashes."""

    def __init__(self, game: Game) -> None:
        self._game, self._world = game, game.world
        self._occupied_at: dict[ZoneId, int] = {}
        self._wanted_at: dict[ZoneId, int] = {}  # also while its owner was in another, or was about to come
        self._last_copy: dict[int, ZoneId] = {}  # by character, until they are seen in another map
        self._intruding: dict[tuple[int, ZoneId], int] = {}  # for so many ticks
        self.may_end_early: set[ZoneId] = set()  # by a reload or an admin
        self.opened = 0

    def check(self) -> None:
        self._check_lifetimes()
        self._check_players()
        self._world = self._game.world

    def _check_lifetimes(self) -> None:
        game, now = self._game, self._game.clock.ticks
        running = {it.id: it for it in game.zones.hosted.values() if it.id.copy}
        if len(running) > game.copies.limit:
            raise Violation("copies", f"{len(running)} are open, and the limit is {game.copies.limit}")
        if unknown := running.keys() - game.copies.open.keys():
            raise Violation("copies", f"{min(unknown)} has leaked: it runs, and is nobody's")
        is_reload = game.world is not self._world or game.changeover.is_under_way
        busy = {game.copies.open[name].owner for name, it in running.items() if it.zone.players}
        for name, hosted in running.items():
            copy = game.copies.open[name]
            if hosted.zone.players or name not in self._occupied_at:
                self.opened += name not in self._occupied_at
                self._occupied_at[name] = now
            if self._occupied_at[name] == now or copy.owner in busy or hosted.is_expecting:
                self._wanted_at[name] = now
            if now - self._wanted_at[name] > 2 * to_ticks(hosted.zone.plan.closes_after) + SLACK_TICKS:
                raise Violation("copies", f"{name} has leaked: it is still open, long after it emptied")
            if hosted.closing and is_reload:
                self.may_end_early.add(name)
        for name in self._occupied_at.keys() - running.keys():
            empty_ticks, plan = now - self._occupied_at.pop(name), game.world.zones.get(name.map)
            del self._wanted_at[name]
            if (
                plan
                and not (is_reload or name in self.may_end_early)
                and empty_ticks < to_ticks(plan.closes_after) - SLACK_TICKS
            ):
                raise Violation("copies", f"{name} closed after it had been empty for only {empty_ticks} ticks")

    def _check_players(self) -> None:
        game, intruding = self._game, {}
        for name, visited in game.copies.open.items():  # an admin may go straight from one to another
            self._last_copy |= dict.fromkeys(visited.guests & self._last_copy.keys(), name)
        for hosted in game.zones.hosted.values():
            copy = game.copies.open.get(hosted.id)
            for character in hosted.zone.players:
                presence, last = game.presences.by_id[character], self._last_copy.pop(character, None)
                if presence.zone is not hosted:  # it is leaving
                    continue
                if hosted.zone.is_lobby:
                    raise Violation("copies", f"character {character} stays in {hosted.id}, and in no copy of it")
                if last and last != hosted.id and last.map == hosted.id.map and game.zones.serving(last):
                    raise Violation("copies", f"character {character} left {last}, and came back to {hosted.id}")
                if copy:
                    self._last_copy[character] = hosted.id
                    if character not in copy.guests and copy.owner not in (
                        ("party", presence.party),
                        ("player", character),
                    ):
                        ticks = intruding[character, hosted.id] = self._intruding.get((character, hosted.id), 0) + 1
                        if ticks > to_ticks(GRACE_SECONDS) + OUTAGE_TICKS:
                            raise Violation(
                                "copies", f"character {character} stays in {hosted.id}, which is not theirs"
                            )
        self._intruding = intruding
