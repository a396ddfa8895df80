"""Chat on every channel. Only nearby chat enters a zone, so only it can be in a recording."""

from collections.abc import Collection

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.bulletins import Bulletins, Fields
from gridhold_server.host.sessions.session import Presence, Session
from gridhold_server.host.social.groups import Groups
from gridhold_server.model.inputs import Say
from gridhold_server.net.limits import Bucket
from gridhold_server.net.link import pack
from gridhold_server.store.groups import not_in
from gridhold_shared.errors import GridholdError
from gridhold_shared.events import CHUNK_SIZE
from gridhold_shared.language import Text, verbatim
from gridhold_shared.messages import ChatLine, Notice
from gridhold_shared.requests import Chat as Request
from gridhold_shared.text import printable

# Lines a second times their readers, for everyone together: a crowd that all talk at once must not slow the tick.
DELIVERIES_PER_SECOND = 10_000


class Chat:
    def __init__(self, clock: Clock, groups: Groups, bulletins: Bulletins) -> None:
        self._clock, self._presences, self._bulletins = clock, groups.presences, bulletins
        self._groups = groups
        self.admin_commands = {"announce": self._announce}
        self._deliveries = Bucket(DELIVERIES_PER_SECOND, DELIVERIES_PER_SECOND / 2, self._clock.seconds)
        bulletins.answer("world", self._hear_world)
        bulletins.answer("group_chat", self._hear_group)
        bulletins.answer("whisper", self._hear_whisper)
        bulletins.answer(
            "announce", lambda fields: self._presences.broadcast(Notice(tone="announcement", text=fields["text"]))
        )

    def say(self, session: Session, presence: Presence, request: Request) -> None:
        text = printable(request.text)
        line: Fields = {"id": presence.id, "sender": presence.account.name, "text": text}
        if not text:
            return
        if presence.account.muted:
            session.complain(Text("You are muted."))
        elif request.channel == "whisper":
            self._whisper(session, line | {"to": printable(request.to)})
        elif self._deliveries.refill(self._clock.seconds) <= 0:
            session.complain(Text("Chat is very busy. Try again in a moment."))
        elif request.channel == "world":
            self._bulletins.tell_all("world", line)
        elif request.channel == "party" or request.channel == "guild":
            if group := self._groups.of(presence, request.channel):
                self._bulletins.tell_all("group_chat", line | {"group": group.id})
            else:
                session.complain(not_in(request.channel).args[0])
        elif presence.zone and (speaker := presence.zone.zone.players.get(presence.id)):
            presence.zone.inputs.append(Say(presence.id, text))
            packed = pack(ChatLine(channel="nearby", sender=presence.account.name, text=text))
            for character, viewer in presence.zone.replicator.viewers.items():
                if presence.id in self._presences.by_id[character].ignores:
                    presence.zone.hush(speaker.actor.id, viewer.link)
                elif max(abs(viewer.actor.x - speaker.actor.x), abs(viewer.actor.y - speaker.actor.y)) <= CHUNK_SIZE:
                    viewer.link.write(packed)
                    self._deliveries.tokens -= 1

    def _announce(self, session: Session, presence: Presence, text: str) -> None:
        """TEXT: shows it to every player."""
        if not text:
            raise GridholdError(Text("Write /announce TEXT."))
        self._bulletins.tell_all("announce", {"text": verbatim(text)})

    def _whisper(self, session: Session, line: Fields) -> None:
        def replied(reply: Fields | None) -> None:
            if reply is None:
                session.complain(Text("{name} is not online.", name=line["to"] or Text("That player")))
            elif reply["to"] != line["sender"]:
                session.send(ChatLine(channel="whisper", sender=line["sender"], to=reply["to"], text=line["text"]))

        self._bulletins.ask("whisper", line, replied)

    def _hear_world(self, fields: Fields) -> None:
        line = ChatLine(channel="world", sender=fields["sender"], text=fields["text"])
        self._deliver(line, fields["id"], self._presences.by_id.values())

    def _hear_group(self, fields: Fields) -> None:
        if group := self._groups.by_id.get(fields["group"]):
            line = ChatLine(channel=group.kind, sender=fields["sender"], text=fields["text"])
            self._deliver(line, fields["id"], self._groups.here(group))

    def _deliver(self, line: ChatLine, sender: int, readers: Collection[Presence]) -> None:
        packed = pack(line)
        self._deliveries.tokens -= len(readers)
        for reader in readers:
            if reader.session and reader.session.welcomed and sender not in reader.ignores:
                reader.session.link.write(packed)

    def _hear_whisper(self, fields: Fields) -> Fields | None:
        presence = self._presences.named(fields["to"])
        if presence is None or presence.session is None or not presence.session.welcomed:
            return None
        name = presence.account.name
        if fields["id"] not in presence.ignores:  # who is not told
            presence.session.send(ChatLine(channel="whisper", sender=fields["sender"], to=name, text=fields["text"]))
        return {"to": name}
