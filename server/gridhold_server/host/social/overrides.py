"""A variable that an operator has set in the database is set in the zone that holds it too."""

from functools import partial

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.bulletins import Fields
from gridhold_server.host.sessions.presences import Presences
from gridhold_server.host.zones.running import Zones
from gridhold_server.model.inputs import Leave, SetVariable
from gridhold_server.model.ledger import WORLD, Holder

RETRY_SECONDS = 0.1


class Overrides:
    def __init__(self, clock: Clock, presences: Presences, zones: Zones) -> None:
        self._clock, self._presences, self._zones = clock, presences, zones

    def hear(self, fields: Fields) -> None:
        self._apply(SetVariable(Holder(*fields["holder"]), fields["name"], fields["value"]))

    def _apply(self, given: SetVariable) -> None:
        holder = given.holder
        if holder == WORLD:
            self._zones.surroundings.doubt()
        elif presence := self._presences.by_id.get(holder.character):
            hosted = presence.zone
            if hosted and not any(isinstance(it, Leave) and it.character == presence.id for it in hosted.inputs):
                hosted.inputs.append(given)
            else:  # they are between two zones
                self._clock.later(RETRY_SECONDS, partial(self._apply, given))
        for hosted in self._zones.hosted.values():
            if hosted.id.map == holder.zone and not hosted.id.copy:
                hosted.inputs.append(given)
