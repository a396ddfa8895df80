"""Serving maps and art, a few pieces a tick, so that downloads never crowd out the game."""

from collections import deque
from dataclasses import dataclass, field

from gridhold_server.host.sessions.session import Session
from gridhold_server.model.world import World
from gridhold_shared.language import Text
from gridhold_shared.messages import Piece
from gridhold_shared.requests import PIECE_BYTES, Fetch

MAX_OUTSTANDING = 32
BYTES_PER_CLIENT_TICK = 8 * PIECE_BYTES  # not in pieces, as most sprites are one small piece
BYTES_PER_TICK = 2**20  # for all clients together
MIN_PIECE_COST = 4096  # so that tiny and empty pieces are limited too
MAX_BACKLOG_BYTES = 2 * PIECE_BYTES  # frames queue behind pieces, so a slow line must not be filled with them
TIMES_OVER = 3  # how often a connection may download the whole world


@dataclass(slots=True)
class _Download:
    queue: deque[Fetch] = field(default_factory=deque)
    spent_bytes: int = 0


class Downloads:
    def __init__(self, world: World) -> None:
        self._by_session: dict[Session, _Download] = {}
        self._waiting: dict[Session, None] = {}  # in turn
        self.world_changed(world)

    def world_changed(self, world: World) -> None:
        self._assets = world.assets
        self._allowance = TIMES_OVER * sum(len(data) + MIN_PIECE_COST for data in self._assets.values())
        for download in self._by_session.values():
            download.spent_bytes = 0

    def request(self, session: Session, fetch: Fetch) -> None:
        download = self._by_session.setdefault(session, _Download())
        if len(download.queue) >= MAX_OUTSTANDING:
            session.dismiss("flood", Text("Your client asked for more than {n} pieces at once.", n=MAX_OUTSTANDING))
        elif download.spent_bytes > self._allowance:
            session.dismiss("flood", Text("Your client downloaded the world more than {n} times over.", n=TIMES_OVER))
        else:
            download.queue.append(fetch)
            self._waiting[session] = None

    def forget(self, session: Session) -> None:
        self._by_session.pop(session, None)
        self._waiting.pop(session, None)

    def tick(self) -> None:
        budget, assets = BYTES_PER_TICK, self._assets
        for session in list(self._waiting):
            if budget <= 0:
                return
            download = self._by_session[session]
            budget_after_turn = budget - BYTES_PER_CLIENT_TICK
            while download.queue and budget > budget_after_turn:
                if session.link.backlog_bytes > MAX_BACKLOG_BYTES:
                    break
                fetch = download.queue.popleft()
                data = assets.get(fetch.hash, b"")[fetch.offset : fetch.offset + PIECE_BYTES]
                session.send(Piece(hash=fetch.hash, offset=fetch.offset, data=data))
                download.spent_bytes += max(len(data), MIN_PIECE_COST)
                budget -= max(len(data), MIN_PIECE_COST)
            del self._waiting[session]
            if download.queue:
                self._waiting[session] = None
