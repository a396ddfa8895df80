"""Playing together: builds its parts, and gives them their chat commands and screens."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import count

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.bulletins import Bulletins
from gridhold_server.host.saving.store_queue import StoreQueue
from gridhold_server.host.sessions.presences import Presences
from gridhold_server.host.sessions.session import FIRST_HOST_PANEL, Presence, Session
from gridhold_server.host.social.chat import Chat
from gridhold_server.host.social.commands import Commands
from gridhold_server.host.social.groups import Groups
from gridhold_server.host.social.guilds import Guilds
from gridhold_server.host.social.ignoring import Ignoring
from gridhold_server.host.social.invitations import Invitations
from gridhold_server.host.social.menus import Menus
from gridhold_server.host.social.online import Online
from gridhold_server.host.social.parties import Parties
from gridhold_server.host.social.party_status import PartyStatus
from gridhold_server.host.social.screens import Screens
from gridhold_server.host.social.trading import Trading
from gridhold_server.host.zones.running import Zones
from gridhold_server.store.memberships import Rank
from gridhold_server.store.society import Group, Ties
from gridhold_shared import requests
from gridhold_shared.errors import GridholdError
from gridhold_shared.language import Text

# By usage, such as "kick NAME". Each is given what was typed after its first word.
Verbs = Mapping[str, Callable[[str], object]]


class Together:
    def __init__(
        self, clock: Clock, queue: StoreQueue, presences: Presences, zones: Zones, bulletins: Bulletins
    ) -> None:
        self._clock, numbers = clock, count(FIRST_HOST_PANEL)
        self._zones = zones
        groups = self.groups = Groups(clock, queue, presences, zones, bulletins)
        self.commands, self.chat = Commands(zones), Chat(clock, groups, bulletins)
        invitations = self.invitations = Invitations(clock, presences, bulletins, numbers)
        screens = self.screens = Screens(clock, queue, groups.rations, zones, invitations, numbers)
        self._status, self._online = PartyStatus(clock, groups, bulletins), Online(clock, queue, groups)
        self._parties = Parties(groups, invitations, self._status)
        self._guilds = Guilds(clock, groups, invitations, bulletins)
        self._ignoring = Ignoring(groups, invitations)
        menus = self._menus = Menus(groups, self._parties, self._guilds, self._online, self._ignoring, self.commands)
        screens.openers = {
            "party": lambda presence, _: menus.party(presence),
            "guild": lambda presence, _: menus.guild(presence),
            "players": lambda presence, _: menus.players(presence),
            "player": menus.player,
        }
        self._status.told = partial(screens.refresh, name="party")
        groups.listeners.append(self._redraw)
        self.commands.offer({"party": self._party, "p": self._say_to_party}, feature="party")
        self.commands.offer({"guild": self._guild, "g": self._say_to_guild}, feature="guild")
        self.commands.offer({"ignore": self._ignore, "unignore": self._unignore}, feature="ignore")
        self.commands.offer({"who": self._online.who}, feature="who")
        self.commands.offer(Trading(presences, invitations).commands, feature="trade")

    def tick(self) -> None:
        self.groups.tick()
        self._status.tick(strained=self._zones.is_strained)
        self._online.tick()
        self.screens.tick()

    def loaded(self, presence: Presence, ties: Ties) -> None:
        self.groups.take_ties(presence, ties)
        session = presence.session
        if presence.guild and session and not (session.welcomed or session.handed_over):
            self._clock.later(0, partial(self._guilds.tell_notice, presence))

    def follow_world(self) -> None:
        """A reload may have switched something on or off."""
        self.groups.follow_world()
        self.invitations.end_topics(lambda topic: not getattr(self.groups.world.features, topic))
        for presence in self.groups.presences.by_id.values():
            self._status.tell_of_none(presence)

    def _redraw(self, old: Group, new: Group) -> None:
        for presence in dict.fromkeys(self.groups.here(old) + self.groups.here(new)) if new.kind == "guild" else ():
            self.screens.refresh(presence, "guild")

    def _party(self, session: Session, presence: Presence, text: str) -> None:
        """[invite|accept|decline|leave|kick|lead] [NAME]: your party."""
        parties = self._parties
        verbs: Verbs = {
            "invite NAME": partial(parties.invite, presence),
            **self._answers(presence, "party"),
            "leave": lambda _: parties.leave(presence),
            "kick NAME": partial(parties.kick, presence),
            "lead [NAME]": lambda name: parties.pass_lead(presence, name) if name else parties.take_lead(presence),
        }
        if text:
            _obey("party", verbs, text)
        else:
            self.screens.show(session, presence, self._menus.party(presence))

    def _guild(self, session: Session, presence: Presence, text: str) -> None:
        """[create|invite|accept|leave|kick|promote|...] [NAME]: your guild."""
        guilds = self._guilds
        verbs: Verbs = {
            "create NAME": partial(guilds.found, presence),
            "invite NAME": partial(guilds.invite, presence),
            **self._answers(presence, "guild"),
            "leave": lambda _: guilds.leave(presence),
            "kick NAME": partial(guilds.kick, presence),
            "promote NAME": partial(guilds.appoint, presence, rank=Rank.OFFICER),
            "demote NAME": partial(guilds.appoint, presence, rank=Rank.MEMBER),
            "lead NAME": partial(guilds.appoint, presence, rank=Rank.LEADER),
            "notice [TEXT]": partial(guilds.set_notice, presence),
            "disband GUILD": partial(guilds.disband, presence),
            "rename GUILD NAME": partial(guilds.rename, presence),
        }
        if text:
            _obey("guild", verbs, text)
        else:
            self.screens.show(session, presence, self._menus.guild(presence))

    def _answers(self, presence: Presence, topic: str) -> Verbs:
        def answer(how: Callable[[Presence, str, str], bool], name: str) -> None:
            if not how(presence, topic, name):
                raise GridholdError(Text("No such invitation is waiting."))

        return {
            "accept [NAME]": partial(answer, self.invitations.accept),
            "decline [NAME]": partial(answer, self.invitations.decline),
        }

    def _say_to_party(self, session: Session, presence: Presence, text: str) -> None:
        """TEXT: says it to your party."""
        self.chat.say(session, presence, requests.Chat(channel="party", text=text))

    def _say_to_guild(self, session: Session, presence: Presence, text: str) -> None:
        """TEXT: says it to your guild."""
        self.chat.say(session, presence, requests.Chat(channel="guild", text=text))

    def _ignore(self, session: Session, presence: Presence, text: str) -> None:
        """[NAME]: no chat, invitation or trade from them."""
        if text:
            self._ignoring.set(presence, text, ignored=True)
        else:
            self.screens.show(session, presence, self._menus.ignored(presence))

    def _unignore(self, session: Session, presence: Presence, text: str) -> None:
        """NAME: hear from them again."""
        if not text:
            raise GridholdError(Text("Write {command}.", command="/unignore NAME"))
        self._ignoring.set(presence, text, ignored=False)


def _obey(command: str, verbs: Verbs, text: str) -> None:
    word, _, rest = text.partition(" ")
    for usage, verb in verbs.items():
        if usage.split()[0] == word.lower():
            if not rest and usage[-1].isupper():
                raise GridholdError(Text("Write {command}.", command=f"/{command} {usage}"))
            verb(rest)
            return
    raise GridholdError(Text("After {command}, write one of: {words}.", command=f"/{command}", words=", ".join(verbs)))
