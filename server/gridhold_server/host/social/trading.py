"""How two players agree to trade. The trade itself is their zone's."""

from gridhold_server.host.sessions.presences import Presences
from gridhold_server.host.sessions.session import Presence, Session
from gridhold_server.host.social.commands import zone_of
from gridhold_server.host.social.invitations import Invitations, Invite, Topic
from gridhold_server.model.inputs import BeginTrade
from gridhold_shared.errors import GridholdError
from gridhold_shared.language import Text

TOPIC = "trade"


class Trading:
    def __init__(self, presences: Presences, invitations: Invitations) -> None:
        self._presences, self._invitations = presences, invitations
        self.commands = {"trade": self._trade}
        invitations.topics[TOPIC] = Topic(
            question=lambda invite: Text("{name} would like to trade.", name=invite.sender_name),
            accepted=self._begin,
        )

    def _trade(self, session: Session, presence: Presence, name: str) -> None:
        """NAME: asks a player near you to trade, or agrees if they have asked."""
        if not name:
            raise GridholdError(Text("Say with whom: /trade NAME"))
        if (other := self._presences.named(name)) is None:
            raise GridholdError(Text("Nobody called {name} is near you.", name=name[:30]))
        _require_no_obstacle(presence, other.id)
        if not self._invitations.accept(presence, TOPIC, name):
            self._invitations.send(presence, name, TOPIC)

    def _begin(self, presence: Presence, invite: Invite) -> None:
        _require_no_obstacle(presence, invite.sender)
        sender = self._presences.by_id.get(invite.sender)
        if not (sender and sender.session):  # their body may linger
            raise GridholdError(Text("{name} is not online.", name=invite.sender_name))
        zone_of(presence).inputs.append(BeginTrade(presence.id, sender.id))


def _require_no_obstacle(presence: Presence, partner: int) -> None:
    if obstacle := zone_of(presence).zone.trade_obstacle(presence.id, partner):
        raise GridholdError(obstacle)
