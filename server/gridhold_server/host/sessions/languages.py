"""Which language each connection reads."""

from gridhold_server.host.sessions.journeys import Journeys
from gridhold_server.host.sessions.session import Presence, Session
from gridhold_server.host.zones.running import Zones
from gridhold_server.model.inputs import Remind


class Languages:
    def __init__(self, zones: Zones, journeys: Journeys) -> None:
        self._zones, self._journeys = zones, journeys

    def settle(self, session: Session) -> bool:
        """On the nearest to its wish that the world now has. Whether that is another than before."""
        before, session.link.language = session.link.language, self._zones.world.edition(session.wish).language
        return before.tag != session.link.language.tag

    def switch(self, session: Session, presence: Presence, wish: str) -> None:
        """Sends again all that stays on screen. An open dialogue goes on."""
        session.wish = wish
        if self.settle(session):
            self._journeys.welcome(presence)
            session.party = None
            if presence.zone:
                presence.zone.hide(presence.id)
                presence.zone.show(presence.id, session.link)
                presence.zone.inputs.append(Remind(presence.id))

    def world_changed(self, sessions: list[Session], *, offers_changed: bool) -> None:
        """The reload sends all else again by itself."""
        for session in sessions:
            if (self.settle(session) or offers_changed) and session.welcomed and session.presence:
                self._journeys.welcome(session.presence)
