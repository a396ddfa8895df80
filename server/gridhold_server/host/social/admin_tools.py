"""The commands with which an admin tries a world out."""

from collections.abc import Callable

from gridhold_server.host.sessions.journeys import Journeys
from gridhold_server.host.sessions.session import Presence, Session
from gridhold_server.host.social.commands import hinted, listed, zone_of
from gridhold_server.model.inputs import Summon, Teleport
from gridhold_server.sim.state.outcome import Crossing
from gridhold_shared.errors import GridholdError, did_you_mean
from gridhold_shared.language import Text

MAX_SPAWNED = 50


class AdminTools:
    def __init__(self, journeys: Journeys, reload_wanted: Callable[[], None]) -> None:
        self._journeys, self._reload_wanted = journeys, reload_wanted
        self.commands = {"teleport": self._teleport, "spawn": self._spawn, "reload": self._reload}

    def _teleport(self, session: Session, presence: Presence, text: str) -> None:
        """X Y, or ZONE [START]: takes you there."""
        here = zone_of(presence)
        zones = here.zone.world.zones
        match text.lower().split():
            case [x, y] if x.isdecimal() and y.isdecimal():
                if here.zone.grid.is_blocked(int(x), int(y)):
                    raise GridholdError(Text("The cell {x}, {y} is not floor.", x=x[:8], y=y[:8]))
                here.inputs.append(Teleport(presence.id, int(x), int(y)))
            case [zone, *rest] if zone in zones:
                start, starts = " ".join(rest) or "start", zones[zone].starts
                if start not in starts:
                    hint = did_you_mean(start, starts) or Text("Its starts: {names}.", names=listed(starts))
                    raise GridholdError(
                        hinted(Text("The zone {zone} has no start '{start}'.", zone=zone, start=start[:30]), hint)
                    )
                if zone == here.id.map:
                    here.inputs.append(Teleport(presence.id, *zones[zone].start_cell(start)))
                else:
                    self._journeys.cross(Crossing(presence.id, zone, start))
            case _:
                raise GridholdError(
                    Text("Write /teleport X Y, or /teleport ZONE with one of: {names}.", names=listed(zones))
                )

    def _spawn(self, session: Session, presence: Presence, text: str) -> None:
        """KIND [COUNT]: monsters beside you."""
        kind, _, count = text.lower().partition(" ")
        kinds = zone_of(presence).zone.world.monsters
        if kind not in kinds:
            hint = did_you_mean(kind, kinds) or Text("The kinds: {names}", names=listed(kinds))
            raise GridholdError(hinted(Text("Write /spawn KIND."), hint))
        count = count.strip()
        if count and not (count.isdecimal() and 1 <= int(count) <= MAX_SPAWNED):
            raise GridholdError(Text("The count is 1 to {n}.", n=MAX_SPAWNED))
        zone_of(presence).inputs.append(Summon(presence.id, kind, int(count or 1)))

    def _reload(self, session: Session, presence: Presence, text: str) -> None:
        """Reads the world's files again."""
        if text:
            raise GridholdError(Text("Write /reload alone: it reads the whole world."))
        self._reload_wanted()
