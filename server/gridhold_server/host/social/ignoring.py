"""Changing whom a player ignores. Chat, invitations and a guild's notice each read `presence.ignores`."""

from gridhold_server.host.sessions.session import Presence
from gridhold_server.host.social.groups import Groups
from gridhold_server.host.social.invitations import Invitations
from gridhold_shared.language import Text


class Ignoring:
    def __init__(self, groups: Groups, invitations: Invitations) -> None:
        self._groups, self._invitations = groups, invitations

    def set(self, presence: Presence, name: str, *, ignored: bool) -> None:
        def done(result: tuple[str, frozenset[int]]) -> None:
            name, ignores = result
            self._groups.set_ignores(presence.id, ignores)
            self._invitations.drop_ignored(presence)
            presence.inform(
                Text("You are ignoring {name}.", name=name)
                if ignored
                else Text("You are not ignoring {name}.", name=name)
            )

        self._groups.change(presence, lambda: self._groups.store.society.set_ignored(presence.id, name, ignored), done)
