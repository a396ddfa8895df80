"""What players and admins do with guilds, by command or by button, and what they are told of them."""

import logging

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.bulletins import Bulletins, Fields
from gridhold_server.host.sessions.session import Presence
from gridhold_server.host.sessions.throttle import Throttle
from gridhold_server.host.social.groups import Groups
from gridhold_server.host.social.invitations import Invitations, Invite, Topic
from gridhold_server.store.memberships import Rank
from gridhold_server.store.society import Group
from gridhold_shared.errors import GridholdError
from gridhold_shared.language import Text

log = logging.getLogger("gridhold")


class Guilds:
    def __init__(self, clock: Clock, groups: Groups, invitations: Invitations, bulletins: Bulletins) -> None:
        self._groups, self._invitations, self._bulletins = groups, invitations, bulletins
        self._clock, self._store = clock, groups.store.groups
        self._notices = Throttle(burst=4, every_seconds=15)  # by guild, as each is told to all its members
        groups.listeners.append(self._report)
        bulletins.answer("guild_joined", self._hear_joined)
        invitations.topics["guild"] = Topic(
            question=lambda invite: Text(
                "{name} invites you to the guild {guild}.", name=invite.sender_name, guild=invite.about["name"]
            ),
            accepted=self._join,
            is_free=lambda presence: not presence.guild,
            not_free=lambda name: Text("{name} is in a guild already.", name=name),
        )

    def found(self, presence: Presence, name: str) -> None:
        _require_voice(presence)
        self._groups.change(presence, lambda: self._store.found_guild(presence.id, name))

    def invite(self, presence: Presence, name: str) -> None:
        guild = self._groups.require(presence, "guild", Rank.OFFICER)
        self._invitations.send(presence, name, "guild", {"id": guild.id, "name": guild.name})

    def leave(self, presence: Presence) -> None:
        self._groups.change(presence, lambda: self._store.leave(presence.id, "guild"))

    def kick(self, presence: Presence, name: str) -> None:
        self._groups.change(
            presence,
            lambda: self._store.kick(presence.id, "guild", name),
            lambda kicked: presence.inform(Text("{name} is no longer in the guild.", name=kicked)),
        )

    def appoint(self, presence: Presence, name: str, rank: Rank) -> None:
        self._groups.change(
            presence,
            lambda: self._store.appoint(presence.id, "guild", name, rank),
            lambda appointed: presence.inform(_appointment(appointed, rank)),
        )

    def set_notice(self, presence: Presence, notice: str) -> None:
        _require_voice(presence)
        if not self._notices.take(self._groups.require(presence, "guild", Rank.OFFICER).id, self._clock.seconds):
            raise GridholdError(Text("You are sending too fast. Wait a moment."))
        self._groups.change(presence, lambda: self._store.set_notice(presence.id, notice))

    def disband(self, presence: Presence, name: str) -> None:
        if presence.admin:
            log.info("Admin %s: /guild disband %s", presence.account.name, name)
        self._groups.change(
            presence,
            lambda: self._store.disband_guild(name, leader=None if presence.admin else presence.id),
            lambda guild: presence.inform(Text("The guild {guild} is disbanded.", guild=guild)),
        )

    def rename(self, presence: Presence, names: str) -> None:
        name, _, new_name = names.partition(" ")
        if not presence.admin:
            raise GridholdError(Text("Only an admin can rename a guild."))
        if not new_name:
            raise GridholdError(Text("Write {command}.", command="/guild rename NAME NEW_NAME"))
        log.info("Admin %s: /guild rename %s", presence.account.name, names)
        self._groups.change(
            presence,
            lambda: self._store.rename_guild(name, new_name),
            lambda guild: presence.inform(Text("That guild is now called {guild}.", guild=guild)),
        )

    def tell_notice(self, presence: Presence) -> None:
        if (guild := self._groups.of(presence, "guild")) and (notice := notice_for(presence, guild)):
            presence.inform(Text("Guild notice: {notice}", notice=notice))

    def _join(self, presence: Presence, invite: Invite) -> None:
        guild, size = invite.about["id"], self._groups.world.guild.size
        self._groups.change(
            presence,
            lambda: self._store.join_guild(presence.id, invite.sender, guild, size),
            lambda _: self._bulletins.tell_all(
                "guild_joined", {"guild": guild, "id": presence.id, "name": presence.account.name}
            ),
        )

    def _hear_joined(self, fields: Fields) -> None:
        guild = self._groups.by_id.get(fields["guild"])
        for presence in self._groups.here(guild) if guild else ():
            if presence.id != fields["id"]:
                presence.inform(Text("{name} has joined the guild.", name=fields["name"]))

    def _report(self, old: Group, new: Group) -> None:
        if new.kind != "guild" or not self._groups.world.features.guild:
            return
        for presence in self._groups.here(old):
            if presence.id not in new.members:
                presence.inform(Text("You are no longer in the guild {guild}.", guild=old.name))
        for presence in self._groups.here(new):
            before, now = old.members.get(presence.id), new.members[presence.id]
            if before is None:
                presence.inform(Text("You are now in the guild {guild}.", guild=new.name))
            elif before.rank != now.rank:
                presence.inform(_appointment(now.name, now.rank))
            if old.name != new.name:
                presence.inform(Text("Your guild is now called {guild}.", guild=new.name))
            if before is None or old.notice != new.notice:
                self.tell_notice(presence)


def notice_for(reader: Presence, guild: Group) -> str:
    return "" if guild.notice_by in reader.ignores else guild.notice


def _appointment(name: str, rank: Rank) -> Text:
    if rank is Rank.LEADER:
        return Text("{name} now leads the guild.", name=name)
    return Text("{name} is now an officer.", name=name) if rank else Text("{name} is now a plain member.", name=name)


def _require_voice(presence: Presence) -> None:
    if presence.account.muted:
        raise GridholdError(Text("You are muted."))
