from functools import cache, partial

from gridhold_server.host.sessions.session import Presence, Session
from gridhold_server.net.link import pack
from gridhold_shared.language import reshaped
from gridhold_shared.messages import Notice, WireMessage
from gridhold_shared.text import name_key, printable


class Presences:
    """Who is in this process. It is the Audience; only Journeys adds and removes anyone."""

    def __init__(self) -> None:
        self.by_id: dict[int, Presence] = {}

    @property
    def playing(self) -> int:
        return sum(presence.zone is not None for presence in self.by_id.values())

    def online(self) -> list[tuple[Presence, Session]]:
        return [(it, it.session) for it in self.by_id.values() if it.session and it.session.welcomed]

    def named(self, name: str) -> Presence | None:
        key = name_key(name)
        return next((it for it in self.by_id.values() if it.session and name_key(it.account.name) == key), None)

    def tell(self, character: int, message: WireMessage, *, with_next_tick: bool = False) -> None:
        presence = self.by_id.get(character)
        if presence and presence.session and presence.session.welcomed:
            presence.session.send(message, with_next_tick=with_next_tick)

    def broadcast(self, message: WireMessage) -> None:
        packed = cache(partial(pack, message))
        for _, session in self.online():
            session.link.write(packed(session.link.language))

    def tell_admins(self, text: str, *, failed: bool = False, topic: str = "") -> None:
        for presence, session in self.online():
            if presence.admin:
                session.send(
                    Notice(
                        tone="error" if failed else "info",
                        topic=topic,
                        text=reshaped(text, lambda it: printable(it)[:400]),
                    )
                )
