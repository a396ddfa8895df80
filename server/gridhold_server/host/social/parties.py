"""What players do with parties, by command or by button, and what they are told of them."""

from gridhold_server.host.sessions.session import Presence
from gridhold_server.host.social.groups import Groups, leader_of
from gridhold_server.host.social.invitations import Invitations, Invite, Topic
from gridhold_server.host.social.party_status import PartyStatus
from gridhold_server.store.groups import already_in, is_full
from gridhold_server.store.memberships import Rank
from gridhold_server.store.society import Group
from gridhold_shared.language import Text

LEAD_IS_FREE_AFTER_SECONDS = 60  # of the leader's absence


class Parties:
    def __init__(self, groups: Groups, invitations: Invitations, status: PartyStatus) -> None:
        self.status, self._groups, self._invitations, self._store = status, groups, invitations, groups.store.groups
        groups.listeners.append(self._report)
        invitations.topics["party"] = Topic(
            question=lambda invite: Text("{name} invites you to a party.", name=invite.sender_name),
            accepted=self._join,
            is_free=lambda presence: not presence.party,
            not_free=lambda name: Text("{name} is in a party already.", name=name),
        )

    def may_invite(self, presence: Presence) -> bool:
        party = self._groups.of(presence, "party")
        return self._groups.world.features.party and (party is None or leader_of(party) == presence.id)

    def may_take_lead(self, party: Group) -> bool:
        return self.status.leader_away_seconds(party) >= LEAD_IS_FREE_AFTER_SECONDS

    def invite(self, presence: Presence, name: str) -> None:
        if presence.party:
            party = self._groups.require(presence, "party", Rank.LEADER)
            if len(party.members) >= self._groups.world.party.size:
                raise is_full("party")
        self._invitations.send(presence, name, "party")

    def leave(self, presence: Presence) -> None:
        self._groups.change(presence, lambda: self._store.leave(presence.id, "party"))

    def kick(self, presence: Presence, name: str) -> None:
        self._groups.change(presence, lambda: self._store.kick(presence.id, "party", name))

    def pass_lead(self, presence: Presence, name: str) -> None:
        self._groups.change(presence, lambda: self._store.appoint(presence.id, "party", name, Rank.LEADER))

    def take_lead(self, presence: Presence) -> None:
        party = self._groups.require(presence, "party")
        if not self.may_take_lead(party):
            presence.complain(Text("You can take the lead once the leader has been away for a minute."))
        else:
            self._groups.change(presence, lambda: self._store.take_lead(presence.id, leader_of(party)))

    def _join(self, presence: Presence, invite: Invite) -> None:
        size = self._groups.world.party.size
        if presence.party:
            raise already_in("party")
        self._groups.change(presence, lambda: self._store.join_party(presence.id, invite.sender, size))

    def _report(self, old: Group, new: Group) -> None:
        if new.kind != "party" or not self._groups.world.features.party:
            return
        for presence in self._groups.here(old):
            if presence.id not in new.members and not presence.party:
                presence.inform(
                    Text("You are no longer in the party.") if new.members else Text("Your party has ended.")
                )
                self.status.tell_of_none(presence)
        if new.members:
            self.status.look(new)
        for presence in self._groups.here(new):
            for sentence in _news(old, new, presence.id):
                presence.inform(sentence)


def _news(old: Group, new: Group, reader: int) -> list[Text]:
    leader = new.members[leader_of(new)].name
    if reader not in old.members and reader != leader_of(new):
        return [Text("You have joined the party of {name}.", name=leader)]
    come = [it.name for key, it in new.members.items() if key not in old.members and key != reader]
    gone = [it.name for key, it in old.members.items() if key not in new.members]
    return [
        *(Text("{name} has joined the party.", name=name) for name in come),
        *(Text("{name} has left the party.", name=name) for name in gone),
        *([Text("{name} now leads the party.", name=leader)] if leader_of(old) not in (0, leader_of(new)) else []),
    ]
