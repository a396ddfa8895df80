from gridhold_server.host.sessions.session import Session
from gridhold_server.sim.gizmos import gizmos
from gridhold_server.sim.zone import Zone
from gridhold_shared.requests import Inspect

GIZMO_TICKS = 2


class Inspectors:
    """The admins who have gizmos switched on."""

    def __init__(self) -> None:
        self._selected: dict[Session, int | None] = {}  # the monster in each one's panel
        self._traced: list[Zone] = []

    def request(self, session: Session, request: Inspect) -> None:
        if request.on:
            self._selected[session] = request.selected
        else:
            self._selected.pop(session, None)

    def send_gizmos(self) -> None:
        while self._traced:
            self._traced.pop().tracing = False
        for session, selected in list(self._selected.items()):
            presence = session.presence
            if not (presence and presence.admin):
                del self._selected[session]
            elif presence.zone and (viewer := presence.zone.replicator.viewers.get(presence.id)):
                zone, player = presence.zone.zone, viewer.actor
                zone.tracing = True
                self._traced.append(zone)
                if not session.link.backlog_bytes:
                    session.send(gizmos(zone, player.chunk.around, player.x, player.y, selected))
