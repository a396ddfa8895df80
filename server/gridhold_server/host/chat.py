"""Nearby, world and whispered chat. Only nearby chat enters a zone, so only it can be in a recording."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridhold_server.host.bulletins import Fields
from gridhold_server.model.inputs import Say
from gridhold_server.net.limits import Bucket
from gridhold_server.net.link import pack
from gridhold_shared.events import CHUNK_SIZE
from gridhold_shared.messages import ChatLine, Notice
from gridhold_shared.requests import Chat as Request
from gridhold_shared.text import printable

if TYPE_CHECKING:
    from gridhold_server.host.avatars import Avatar
    from gridhold_server.host.game import Game
    from gridhold_server.host.session import Session

# Lines a second times their readers, for everyone together: a crowd that all talk at once must not slow the tick.
DELIVERIES_PER_SECOND = 10_000


class Chat:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._deliveries = Bucket(DELIVERIES_PER_SECOND, DELIVERIES_PER_SECOND / 2, game.seconds)
        game.bulletins.answer("world", self._hear_world)
        game.bulletins.answer("whisper", self._hear_whisper)
        game.bulletins.answer(
            "announce", lambda fields: game.broadcast(Notice(tone="announcement", text=fields["text"]))
        )

    def say(self, session: Session, avatar: Avatar, request: Request) -> None:
        text = printable(request.text)
        line = {"sender": avatar.account.name, "text": text}
        if not text:
            return
        if avatar.account.muted:
            session.complain("You are muted.")
        elif request.channel == "whisper":
            self._whisper(session, line | {"to": printable(request.to)})
        elif self._deliveries.refill(self._game.seconds) <= 0:
            session.complain("Chat is very busy. Try again in a moment.")
        elif request.channel == "world":
            self._game.bulletins.tell_all("world", line)
        elif avatar.zone and (speaker := avatar.zone.zone.players.get(avatar.id)):
            avatar.zone.inputs.append(Say(avatar.id, text))
            packed = pack(ChatLine(channel="nearby", sender=avatar.account.name, text=text))
            for viewer in avatar.zone.replicator.viewers.values():
                if max(abs(viewer.actor.x - speaker.actor.x), abs(viewer.actor.y - speaker.actor.y)) <= CHUNK_SIZE:
                    viewer.link.write(packed)
                    self._deliveries.tokens -= 1

    def _whisper(self, session: Session, line: Fields) -> None:
        def replied(reply: Fields | None) -> None:
            if reply is None:
                session.complain(f"{line['to'] or 'That player'} is not online.")
            elif reply["to"] != line["sender"]:
                session.send(ChatLine(channel="whisper", sender=line["sender"], to=reply["to"], text=line["text"]))

        self._game.bulletins.ask("whisper", line, replied)

    def _hear_world(self, fields: Fields) -> None:
        self._deliveries.tokens -= len(self._game.avatars.by_id)
        self._game.broadcast(ChatLine(channel="world", sender=fields["sender"], text=fields["text"]))

    def _hear_whisper(self, fields: Fields) -> Fields | None:
        avatar = self._game.avatars.named(fields["to"])
        if avatar is None or avatar.session is None or not avatar.session.welcomed:
            return None
        name = avatar.account.name
        avatar.session.send(ChatLine(channel="whisper", sender=fields["sender"], to=name, text=fields["text"]))
        return {"to": name}
