"""Talk between the processes of one game, and from `gridhold admin`, through the database."""

from collections.abc import Callable
from typing import Any

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.saver import Saver
from gridhold_server.host.saving.store_queue import StoreQueue
from gridhold_server.store import Bulletin
from gridhold_shared.clock import to_ticks

Fields = dict[str, Any]

POLL_TICKS_SHARED = 2  # a portal to another process waits for two polls
POLL_TICKS_ALONE = 10
REPLY_TICKS = to_ticks(2)
MAX_WAITING_POSTS = 100


class Bulletins:
    def __init__(self, clock: Clock, queue: StoreQueue, saver: Saver) -> None:
        self._clock, self._queue, self._store, self._saver = clock, queue, queue.store, saver
        self._handlers: dict[str, Callable[[Fields], Fields | None]] = {"reply": self._take_reply}
        self._questions: dict[int, tuple[int, Callable[[Fields | None], None]]] = {}  # each with its deadline
        self._asked = self._waiting_posts = 0
        self._polling = False

    @property
    def _me(self) -> int:
        return self._store.leases.process_id

    def answer(self, kind: str, handler: Callable[[Fields], Fields | None]) -> None:
        """What the handler returns for a question is the reply; None leaves it to another process."""
        self._handlers[kind] = handler

    def tell_all(self, kind: str, fields: Fields) -> None:
        self._handlers[kind](fields)
        self._post(kind, fields)

    def ask(self, kind: str, fields: Fields, replied: Callable[[Fields | None], None]) -> None:
        """This process first, then the others. The reply is None if none of them gives one in time."""
        reply = self._handlers[kind](fields)
        if reply is not None or not self._store.shared:
            replied(reply)
        else:
            self._asked += 1
            self._questions[self._asked] = self._clock.ticks + REPLY_TICKS, replied
            self._post(kind, fields | {"question": self._asked})

    def tick(self) -> None:
        for number, (deadline, _) in list(self._questions.items()):
            if self._clock.ticks >= deadline:
                self._questions.pop(number)[1](None)
        if (
            not self._polling
            and self._clock.ticks % (POLL_TICKS_SHARED if self._store.shared else POLL_TICKS_ALONE) == 0
        ):
            self._polling = True
            self._queue.ask(self._store.bulletins.poll, self._read, lambda _: self._read([]))

    def _read(self, bulletins: list[Bulletin]) -> None:
        self._polling = False
        for bulletin in bulletins:
            fields, handler = bulletin.fields, self._handlers.get(bulletin.kind)
            if handler and fields.get("from") != self._me:
                reply = handler(fields)
                if reply is not None and "question" in fields:
                    self._post("reply", {"to": fields["from"], "answers": fields["question"], "reply": reply})

    def _take_reply(self, fields: Fields) -> None:
        if fields["to"] == self._me and (question := self._questions.pop(fields["answers"], None)):
            question[1](fields["reply"])

    def _post(self, kind: str, fields: Fields) -> None:
        if self._store.shared and self._waiting_posts < MAX_WAITING_POSTS and not self._saver.paused:
            self._waiting_posts += 1
            self._queue.ask(
                lambda: self._store.bulletins.post(kind, fields | {"from": self._me}), self._posted, self._posted
            )

    def _posted(self, _: object) -> None:
        self._waiting_posts -= 1
