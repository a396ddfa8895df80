"""Invitations to anything. One waits in the process of whoever is invited, and follows them, for a minute."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.bulletins import Bulletins, Fields
from gridhold_server.host.sessions.presences import Presences
from gridhold_server.host.sessions.session import Presence, Session
from gridhold_server.host.sessions.throttle import Throttle
from gridhold_shared.errors import GridholdError
from gridhold_shared.language import Text
from gridhold_shared.messages import Invitation, Notice
from gridhold_shared.panels import Choice
from gridhold_shared.text import name_key

SECONDS = 60
MAX_WAITING = 3  # for one player


class Invite(NamedTuple):
    topic: str
    sender: int  # an account
    sender_name: str
    about: Fields  # whatever its topic needs, as JSON


class Topic(NamedTuple):
    """Each is called in the process of whoever is invited."""

    question: Callable[[Invite], Text]
    accepted: Callable[[Presence, Invite], None]  # it refuses by raising GridholdError
    is_free: Callable[[Presence], bool] = lambda _: True  # whether they can be asked at all
    not_free: Callable[[str], Text] = lambda name: Text("{name} is busy.", name=name)  # for the sender


class _Waiting(NamedTuple):
    invite: Invite
    shown_to: Session
    until: float  # in the game's seconds


class Invitations:
    def __init__(self, clock: Clock, presences: Presences, bulletins: Bulletins, numbers: Iterator[int]) -> None:
        self._clock, self._presences, self._bulletins, self._numbers = clock, presences, bulletins, numbers
        self.topics: dict[str, Topic] = {}
        self._waiting: dict[int, dict[int, _Waiting]] = {}  # by the invited account, and then by number
        self._by_sender = Throttle(burst=8, every_seconds=5)
        self._by_pair = Throttle(burst=3, every_seconds=30)
        bulletins.answer("invite", self._hear)
        bulletins.answer("declined", self._hear_declined)

    def send(self, sender: Presence, name: str, topic: str, about: Fields | None = None) -> None:
        """To the player of that name, in any process. It tells the sender how that went, or raises GridholdError."""
        now, pair = self._clock.seconds, (sender.id, name_key(name))
        if not name:
            raise GridholdError(Text("Say whom you want to invite."))
        if pair[1] == name_key(sender.account.name):
            raise GridholdError(Text("You cannot invite yourself."))
        if not self.allows(sender, name):
            raise GridholdError(Text("You are inviting too often. Wait a moment."))
        self._by_pair.count(pair, now)
        self._by_sender.count(sender.id, now)

        def replied(reply: Fields | None) -> None:
            if reply is None:
                sender.complain(Text("{name} is not online.", name=name[:32]))
            elif not reply["free"]:
                sender.complain(self.topics[topic].not_free(reply["name"]))
            elif reply["swamped"]:
                sender.complain(Text("{name} has other invitations to answer first.", name=reply["name"]))
            else:
                sender.inform(Text("You have invited {name}.", name=reply["name"]))

        invite = Invite(topic, sender.id, sender.account.name, about or {})
        self._bulletins.ask("invite", {"to": name, "invite": list(invite), "seconds": SECONDS}, replied)

    def allows(self, sender: Presence, name: str) -> bool:
        now = self._clock.seconds
        return self._by_sender.allows(sender.id, now) and self._by_pair.allows((sender.id, name_key(name)), now)

    def accept(self, presence: Presence, topic: str, sender_name: str = "") -> bool:
        """The latest of that topic, from that player if one is named. False if none waits."""
        number = self._find(presence, topic, sender_name)
        return number is not None and self.answer(presence, number, "accept")

    def decline(self, presence: Presence, topic: str, sender_name: str = "") -> bool:
        number = self._find(presence, topic, sender_name)
        return number is not None and self.answer(presence, number, "decline")

    def answer(self, presence: Presence, number: int, action: str | None) -> bool:
        """False if no such invitation waits. What `accepted` raises is passed on, and it goes on waiting."""
        waiting = self._waiting.get(presence.id, {}).get(number)
        if waiting is None or action not in ("accept", "decline", None):
            return False
        invite = waiting.invite
        if action == "accept":
            self.topics[invite.topic].accepted(presence, invite)
            self._by_pair.forget((invite.sender, name_key(presence.account.name)))  # it was welcome, so it was no pest
        else:
            self._bulletins.tell_all("declined", {"sender": invite.sender, "name": presence.account.name})
        self._end(presence.id, number)
        return True

    def drop_ignored(self, presence: Presence) -> None:
        for number, waiting in list(self._waiting.get(presence.id, {}).items()):
            if waiting.invite.sender in presence.ignores:
                self._end(presence.id, number)

    def end_topics(self, is_over: Callable[[str], bool]) -> None:
        for account, waiting in list(self._waiting.items()):
            for number in [number for number, it in waiting.items() if is_over(it.invite.topic)]:
                self._end(account, number)

    def _find(self, presence: Presence, topic: str, sender_name: str) -> int | None:
        for number, (invite, _, _) in reversed(self._waiting.get(presence.id, {}).items()):
            if invite.topic == topic and name_key(sender_name) in ("", name_key(invite.sender_name)):
                return number
        return None

    def _hear(self, fields: Fields) -> Fields | None:
        to, invite, seconds = fields["to"], Invite(*fields["invite"]), fields["seconds"]
        presence = self._presences.named(to) if isinstance(to, str) else self._presences.by_id.get(to)
        if presence is None or presence.session is None or not presence.session.welcomed:
            return None
        topic = self.topics[invite.topic]
        if earlier := self._find(presence, invite.topic, invite.sender_name):
            self._end(presence.id, earlier)
        free, swamped = topic.is_free(presence), len(self._waiting.get(presence.id, ())) >= MAX_WAITING
        if free and not swamped and invite.sender not in presence.ignores:  # who is not told that they are ignored
            number = next(self._numbers)
            self._waiting.setdefault(presence.id, {})[number] = _Waiting(
                invite, presence.session, self._clock.seconds + seconds
            )
            self._watch(presence.id, number)
            choices = [Choice(action="accept", text=Text("Accept")), Choice(action="decline", text=Text("Decline"))]
            presence.session.send(
                Invitation(
                    number=number, topic=invite.topic, sender=invite.sender_name, text=topic.question(invite),
                    seconds=seconds, choices=choices,
                )
            )  # fmt: skip
        return {"name": presence.account.name, "free": free, "swamped": swamped}

    def _hear_declined(self, fields: Fields) -> None:
        self._presences.tell(fields["sender"], Notice(text=Text("{name} has declined.", name=fields["name"])))

    def _watch(self, account: int, number: int) -> None:
        self._clock.later(1, partial(self._review, account, number))

    def _review(self, account: int, number: int) -> None:
        """Once its connection has ended, it is offered to whichever process has their next."""
        if (waiting := self._waiting.get(account, {}).get(number)) is None:
            return
        if (seconds := round(waiting.until - self._clock.seconds)) <= 0:
            self._end(account, number)
        elif waiting.shown_to.open:
            self._watch(account, number)
        else:

            def replied(reply: Fields | None) -> None:
                (self._end if reply else self._watch)(account, number)

            self._bulletins.ask("invite", {"to": account, "invite": list(waiting.invite), "seconds": seconds}, replied)

    def _end(self, account: int, number: int) -> None:
        if self._waiting.get(account, {}).pop(number, None):
            self._presences.tell(account, Invitation(number=number))
            if not self._waiting[account]:
                del self._waiting[account]
