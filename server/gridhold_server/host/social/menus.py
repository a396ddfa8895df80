"""The screens of playing together: the party, the guild, who is online, and what a click on a player offers."""

from dataclasses import dataclass
from functools import partial

from gridhold_server.host.sessions.session import Presence
from gridhold_server.host.social.commands import Commands
from gridhold_server.host.social.groups import Groups, leader_of
from gridhold_server.host.social.guilds import Guilds, notice_for
from gridhold_server.host.social.ignoring import Ignoring
from gridhold_server.host.social.online import Online
from gridhold_server.host.social.parties import Parties
from gridhold_server.host.social.screens import CLOSE, ROWS, Button, Page, Screen, confirmation, prompt
from gridhold_server.store.memberships import Rank
from gridhold_server.store.society import Group, Listed, Person, RosterPage
from gridhold_shared.errors import GridholdError
from gridhold_shared.language import Text, verbatim
from gridhold_shared.messages import PartyMember
from gridhold_shared.text import MAX_CHAT_LENGTH, MAX_NAME_LENGTH, printable


@dataclass(slots=True)
class Menus:
    groups: Groups
    parties: Parties
    guilds: Guilds
    online: Online
    ignoring: Ignoring
    commands: Commands

    def party(self, me: Presence) -> Screen:
        def draw(_: None) -> Page:
            page, party = Page(Text("Party")), self.groups.of(me, "party")
            asking = prompt(
                Text("Invite to the party"), Text("Name"), MAX_NAME_LENGTH, partial(self.parties.invite, me), screen
            )
            invite = Button("invite", Text("Invite"), then=asking) if self.parties.may_invite(me) else None
            if party is None:
                page.say(Text("You are not in a party. Its members share experience, quests and loot."))
                page.offer(invite)
                return page
            page.offer(*(self._row(me, it.name, _party_row(it), screen) for it in self.parties.status.members(party)))
            is_free = self.parties.may_take_lead(party)
            page.offer(
                Button("chat", Text("Chat"), then=CLOSE, chat=self.commands.typed("p")),
                invite,
                Button("lead", Text("Take the lead"), partial(self.parties.take_lead, me)) if is_free else None,
                Button("leave", Text("Leave"), partial(self.parties.leave, me), CLOSE),
            )
            return page

        screen = Screen("party", draw)
        return screen

    def guild(self, me: Presence, start: int = 0) -> Screen:
        tried = ""  # a refused name stays in its field, to be corrected

        def found(name: str) -> None:
            nonlocal tried
            tried = name
            self.guilds.found(me, name)

        def read() -> RosterPage | None:
            # Only its members, as a query that names every player is slow. One just founded is not known yet.
            guild, present = self.groups.of(me, "guild"), self.groups.presences.by_id
            here = [it for it in list(guild.members) if it in present] if guild else list(present)
            return self.groups.store.society.roster(me.id, here, start, ROWS)

        def draw(roster: RosterPage | None) -> Page:
            guild = self.groups.of(me, "guild")
            if not (guild and roster):
                page = Page(Text("Guild"))
                page.say(Text("You are not in a guild. Ask an officer of one to invite you, or found your own."))
                page.ask(Text("Name"), MAX_NAME_LENGTH, tried)
                page.offer(Button("found", Text("Found a guild"), lambda: found(page.entered)))
                return page
            page = Page(verbatim(guild.name))
            size = Text.plural("{n} member, {on} online", "{n} members, {on} online", n=roster.size, on=roster.online)
            notice = notice_for(me, guild)
            page.say(Text("{size}\nNotice: {notice}", size=size, notice=notice) if notice else size)
            page.offer(*(self._row(me, it.name, _guild_row(it), screen) for it in roster.members))
            page.offer(*self._guild_buttons(me, guild, screen))
            page.turn(roster.start, roster.size, partial(self.guild, me))
            return page

        screen = Screen("guild", draw, read)
        return screen

    def players(self, me: Presence, start: int = 0) -> Screen:
        def draw(others: list[str]) -> Page:
            page, names = Page(Text("Players")), self.online.names(others)
            first = _first(start, len(names))
            page.say(Text.plural("{n} player is online.", "{n} players are online.", n=len(names)))
            page.offer(*(self._row(me, name, verbatim(name), screen) for name in names[first : first + ROWS]))
            if self.groups.world.features.ignore:
                page.offer(Button("ignored", Text("Ignored players"), then=self.ignored(me)))
            page.turn(first, len(names), partial(self.players, me))
            return page

        screen = Screen("players", draw, self.online.read_others)
        return screen if self.groups.world.features.who else self.ignored(me)

    def ignored(self, me: Presence, start: int = 0) -> Screen:
        def draw(names: list[str]) -> Page:
            page, first = Page(Text("Ignored players")), _first(start, len(names))
            page.say(Text("Choose a name to stop ignoring them.") if names else Text("You are not ignoring anyone."))
            stop = partial(self.ignoring.set, me, ignored=False)
            page.offer(*(Button(f"@{it}", verbatim(it), partial(stop, it)) for it in names[first : first + ROWS]))
            asking = prompt(
                Text("Ignore"), Text("Name"), MAX_NAME_LENGTH, partial(self.ignoring.set, me, ignored=True), screen
            )
            page.offer(Button("add", Text("Ignore a player"), then=asking))
            page.turn(first, len(names), partial(self.ignored, me))
            return page

        screen = Screen("ignored", draw, lambda: self.groups.store.society.ignored_names(me.id))
        return screen

    def player(self, me: Presence, name: str, back: Screen = CLOSE) -> Screen:
        def draw(other: Person | None) -> Page:
            if other is None:
                raise GridholdError(Text("There is no player named {name}.", name=printable(name)))
            page, theirs = Page(verbatim(other.name)), other.id != me.id
            if not theirs:
                page.say(Text("This is you."))
            page.offer(
                *(self._offers(me, other, back) if theirs else ()),
                Button("back", Text("Back") if back is not CLOSE else Text("Close"), then=back),
            )
            return page

        return Screen("player", draw, lambda: self.groups.store.society.identify(name))

    def _row(self, me: Presence, name: str, text: Text, back: Screen) -> Button:
        return Button(f"@{name}", text, then=self.player(me, name, back))

    def _offers(self, me: Presence, other: Person, back: Screen) -> list[Button]:
        name, features = other.name, self.groups.world.features
        party, guild = self.groups.of(me, "party"), self.groups.of(me, "guild")
        offers = [Button("whisper", Text("Whisper"), then=CLOSE, chat=f"/w {name} ")]
        if party and party.id in other.ranks and leader_of(party) == me.id:
            offers.append(
                Button("party_lead", Text("Make party leader"), partial(self.parties.pass_lead, me, name), back)
            )
            offers.append(
                Button("party_kick", Text("Remove from the party"), partial(self.parties.kick, me, name), back)
            )
        elif self.parties.may_invite(me):
            offers.append(
                Button("party_invite", Text("Invite to the party"), partial(self.parties.invite, me, name), back)
            )
        present = self.groups.presences.by_id.get(other.id)
        if features.trade and present and present.zone is me.zone:
            offers.append(Button("trade", Text("Trade"), partial(self.commands.run_own, me, "trade", name), CLOSE))
        if guild:
            offers += self._guild_offers(me, guild, other, back)
        if features.ignore:
            ignored = other.id in me.ignores
            text = Text("Stop ignoring") if ignored else Text("Ignore")
            offers.append(Button("ignore", text, partial(self.ignoring.set, me, name, ignored=not ignored), back))
        return offers

    def _guild_offers(self, me: Presence, guild: Group, other: Person, back: Screen) -> list[Button]:
        name, own, theirs = other.name, guild.members[me.id].rank, other.ranks.get(guild.id)
        if theirs is None:
            invite = Button("guild_invite", Text("Invite to the guild"), partial(self.guilds.invite, me, name), back)
            return [invite] if own else []
        offers, appoint = [], partial(self.guilds.appoint, me, name)
        if own is Rank.LEADER:
            question = Text("Let {name} lead the guild in your place?", name=name)
            yes = Button("yes", Text("Pass on the lead"), partial(appoint, Rank.LEADER), back)
            offers += [
                Button("demote", Text("Demote to member"), partial(appoint, Rank.MEMBER), back)
                if theirs
                else Button("promote", Text("Promote to officer"), partial(appoint, Rank.OFFICER), back),
                Button("guild_lead", Text("Make guild leader"), then=confirmation(Text("Guild"), question, back, yes)),
            ]
        if own > theirs:
            remove = Button("yes", Text("Remove from the guild"), partial(self.guilds.kick, me, name), back)
            asking = confirmation(Text("Guild"), Text("Remove {name} from the guild?", name=name), back, remove)
            offers.append(Button("guild_kick", remove.text, then=asking))
        return offers

    def _guild_buttons(self, me: Presence, guild: Group, back: Screen) -> list[Button | None]:
        rank, guilds = guild.members[me.id].rank, self.guilds
        inviting = prompt(Text("Invite to the guild"), Text("Name"), MAX_NAME_LENGTH, partial(guilds.invite, me), back)
        writing = prompt(
            Text("Guild"), Text("Notice"), MAX_CHAT_LENGTH, partial(guilds.set_notice, me), back, notice_for(me, guild)
        )
        leave = Button("yes", Text("Leave"), partial(guilds.leave, me), CLOSE)
        disband = Button("disband", Text("Disband"), partial(guilds.disband, me, guild.name), CLOSE)
        if rank is Rank.LEADER:
            question = Text("If you leave, the next in rank leads the guild. If you disband it, it ends for everyone.")
            leaving = confirmation(verbatim(guild.name), question, back, leave, disband)
        else:
            leaving = confirmation(verbatim(guild.name), Text("Leave the guild?"), back, leave)
        return [
            Button("chat", Text("Chat"), then=CLOSE, chat=self.commands.typed("g")),
            Button("invite", Text("Invite"), then=inviting) if rank else None,
            Button("notice", Text("Notice"), then=writing) if rank else None,
            Button("leave", Text("Leave"), then=leaving),
        ]


def _first(start: int, total: int) -> int:
    return max(0, min(start, (total - 1) // ROWS * ROWS))


def _party_row(member: PartyMember) -> Text:
    where = Text(member.zone_title) if member.online else Text("offline")
    if member.leader:
        return Text("{name} (leader): {where}", name=member.name, where=where)
    return Text("{name}: {where}", name=member.name, where=where)


def _guild_row(member: Listed) -> Text:
    where = Text("online") if member.online else Text("offline")
    if member.rank is Rank.LEADER:
        return Text("{name} (leader): {where}", name=member.name, where=where)
    if member.rank is Rank.OFFICER:
        return Text("{name} (officer): {where}", name=member.name, where=where)
    return Text("{name}: {where}", name=member.name, where=where)
