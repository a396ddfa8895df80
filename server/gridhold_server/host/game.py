"""The whole server without its I/O. Give it links, call `tick`, and run the jobs that it hands to its two workers."""

import logging
from collections.abc import Callable
from random import Random
from typing import TypeVar

from gridhold_server.host.avatars import Avatars
from gridhold_server.host.bulletins import Bulletins, Fields
from gridhold_server.host.chat import Chat
from gridhold_server.host.cluster import Cluster
from gridhold_server.host.downloads import Downloads
from gridhold_server.host.entrance import Entrance
from gridhold_server.host.moderation import Moderation
from gridhold_server.host.observer import Observer
from gridhold_server.host.saver import Saver
from gridhold_server.host.session import Session
from gridhold_server.host.settings import Settings
from gridhold_server.host.stats import Stats
from gridhold_server.host.throttle import Throttle
from gridhold_server.host.watchdog import Watchdog
from gridhold_server.host.workers import Worker
from gridhold_server.host.zones import Zones
from gridhold_server.model.world import World
from gridhold_server.net.link import Link, pack
from gridhold_server.sim.gizmos import gizmos
from gridhold_server.store import Store
from gridhold_shared.clock import TICKS_PER_SECOND, to_ticks
from gridhold_shared.messages import AnyMessage, GoodbyeCode, Notice
from gridhold_shared.text import printable

log = logging.getLogger("gridhold")

Result = TypeVar("Result")

GIZMO_TICKS = 2


class Game:
    def __init__(
        self, world: World, store: Store, settings: Settings, store_worker: Worker, hasher: Worker, address: str = ""
    ) -> None:
        """`address` is the URL to which other processes send this one's players."""
        self.world, self.store, self.settings, self._address = world, store, settings, address
        self.store_worker, self.hasher = store_worker, hasher
        self.random = Random(settings.seed)
        self.ticks = 0
        self.stats = Stats()
        self.watchdog = Watchdog()  # it guards only once whoever runs the game has entered it
        self.sessions: dict[Session, None] = {}
        self.inspectors: set[Session] = set()
        self.observers: list[Observer] = []
        self.overloaded = False
        self.stopping = False
        self.has_garbage = False  # it has dropped a zone or a world, which only a full collection frees
        self.reload_wanted: Callable[[], None] = lambda: None  # reading files is for whoever runs the game
        self.hear_of_reload: Callable[[Fields], None] = lambda _: None
        self._next_world: World | None = None
        self._later: dict[int, list[Callable[[], None]]] = {}
        self._life = 0
        self.lines = Throttle(burst=6, every_seconds=1)  # of chat and commands, by account
        self.entrance = Entrance(self)
        self.downloads = Downloads(self)
        self._begin_life()

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND

    @property
    def coming_world(self) -> World:
        return self._next_world or self.world

    def accept(self, link: Link) -> Session:
        session = Session(self, link)
        self.sessions[session] = None
        return session

    def forget(self, session: Session) -> None:
        """A connection's end touches the body only if that connection still has it."""
        self.sessions.pop(session, None)
        self.inspectors.discard(session)
        self.downloads.forget(session)
        avatar, session.avatar = session.avatar, None
        if avatar and avatar.session is session:
            self.avatars.abandon(avatar)

    def tick(self) -> None:
        self.ticks += 1
        for action in self._later.pop(self.ticks, ()):
            action()
        self.avatars.tick()
        if self._next_world:
            self._swap_world(self._next_world)
        else:
            self.zones.step()
        self.saver.tick()
        self.cluster.tick()
        self.bulletins.tick()
        self.downloads.tick()
        if self.ticks % GIZMO_TICKS == 0:
            self._send_gizmos()

    def reload(self, world: World) -> None:
        """Swaps it in with the next tick."""
        self._next_world = world

    def stop(self) -> None:
        """Sends everyone away. Go on ticking until `is_saved`."""
        self.stopping = True
        for session in list(self.sessions):
            session.dismiss("shutdown", "The server is stopping.")
        for avatar in list(self.avatars.by_id.values()):
            self.avatars.withdraw(avatar)

    @property
    def is_saved(self) -> bool:
        return self.saver.is_idle and not self.avatars.by_id

    def start_over(self, why: str) -> None:
        """As after a crash, but in place. What was not committed was not shown, so it can all be dropped."""
        log.error("Starting again from the database, because %s", why)
        for session in list(self.sessions):
            session.dismiss("shutdown", "The server is restarting its zones.")
        for avatar in self.avatars.by_id.values():
            avatar.crossing = None
        for name in list(self.zones.hosted):
            self.zones.remove(name)
        self.stats.fresh_starts += 1
        self._begin_life()

    def refusal(self) -> tuple[GoodbyeCode, str] | None:
        """Why no more players can join, if so."""
        limit = self.settings.limits.max_players
        if len(self.avatars.by_id) >= limit and self.avatars.playing >= limit:  # the first test saves counting
            return "full", f"The server is full, with {limit} players."
        return ("busy", "The server is overloaded. Try again later.") if self.overloaded else None

    def ask_store(
        self,
        job: Callable[[], Result],
        done: Callable[[Result], object] = lambda _: None,
        failed: Callable[[Exception], object] = lambda error: log.warning("The store failed: %s", error),
        *,
        urgent: bool = False,
    ) -> None:
        """Urgent jobs go before logins. An answer from before `start_over` is dropped."""
        life = self._life
        self.store_worker.submit(
            job,
            lambda result: life == self._life and done(result),
            lambda error: life == self._life and failed(error),
            urgent=urgent,
        )

    def later(self, seconds: float, action: Callable[[], None]) -> None:
        self._later.setdefault(self.ticks + max(1, to_ticks(seconds)), []).append(action)

    def broadcast(self, message: AnyMessage) -> None:
        packed = pack(message)
        for _, session in self.avatars.online():
            session.link.write(packed)

    def tell_admins(self, text: str, *, failed: bool = False) -> None:
        for avatar, session in self.avatars.online():
            if avatar.admin:
                session.send(Notice(tone="error" if failed else "info", text=printable(text)[:400]))

    def _begin_life(self) -> None:
        self._life += 1
        self.zones = Zones(self)
        self.avatars = Avatars(self)
        self.saver = Saver(self)
        self.bulletins = Bulletins(self)
        self.cluster = Cluster(self, self._address)
        self.chat = Chat(self)
        self.moderation = Moderation(self)
        self.bulletins.answer("reloading", lambda fields: self.hear_of_reload(fields))

    def _swap_world(self, world: World) -> None:
        self.zones.reload(world)
        self.world, self._next_world, self.has_garbage = world, None, True
        self.downloads.world_changed()
        self.cluster.renew_soon()
        log.info("Reloaded the world")
        self.tell_admins("Reloaded the world.")

    def _send_gizmos(self) -> None:
        for hosted in self.zones.hosted.values():
            hosted.zone.tracing = False
        for session in self.inspectors:
            avatar = session.avatar
            if avatar and avatar.zone and (viewer := avatar.zone.replicator.viewers.get(avatar.id)):
                zone, player = avatar.zone.zone, viewer.actor
                zone.tracing = True
                if not session.link.backlog_bytes:
                    session.send(gizmos(zone, player.chunk.around, player.x, player.y, session.selected))
