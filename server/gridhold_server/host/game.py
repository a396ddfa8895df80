"""The whole server without its I/O. Give it links, call `tick`, and run the jobs that it hands to its two workers.

It builds the host's parts, gives each what it uses, and sets their order within a tick. None of them knows it.
"""

import logging
from collections import deque
from collections.abc import Callable
from random import Random

from gridhold_server.host.clock import Clock
from gridhold_server.host.routing import Router
from gridhold_server.host.saving.bulletins import Bulletins, Fields
from gridhold_server.host.saving.saver import Saver
from gridhold_server.host.saving.store_queue import StoreQueue
from gridhold_server.host.sessions.changeover import Changeover
from gridhold_server.host.sessions.downloads import Downloads
from gridhold_server.host.sessions.entrance import Entrance, EntranceHooks
from gridhold_server.host.sessions.inspectors import GIZMO_TICKS, Inspectors
from gridhold_server.host.sessions.journeys import JourneyHooks, Journeys
from gridhold_server.host.sessions.languages import Languages
from gridhold_server.host.sessions.lost_property import LostProperty
from gridhold_server.host.sessions.presences import Presences
from gridhold_server.host.sessions.session import Session
from gridhold_server.host.sessions.tenants import Tenants
from gridhold_server.host.sessions.throttle import Throttle
from gridhold_server.host.settings import Settings
from gridhold_server.host.social.admin_tools import AdminTools
from gridhold_server.host.social.copy_tools import CopyTools
from gridhold_server.host.social.moderation import Moderation
from gridhold_server.host.social.overrides import Overrides
from gridhold_server.host.social.together import Together
from gridhold_server.host.workers import Worker
from gridhold_server.host.zones.cluster import Cluster, ClusterHooks, Member
from gridhold_server.host.zones.copies import Copies
from gridhold_server.host.zones.observer import Instruments
from gridhold_server.host.zones.running import ZoneHooks, Zones
from gridhold_server.host.zones.surroundings import Surroundings
from gridhold_server.model.world import World
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.net.link import Link
from gridhold_server.net.outbox import Outbox
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.store import Store
from gridhold_shared.language import Text
from gridhold_shared.messages import GoodbyeCode

log = logging.getLogger("gridhold")


class Game:
    def __init__(
        self, world: World, store: Store, settings: Settings, store_worker: Worker, hasher: Worker, address: str = ""
    ) -> None:
        """`address` is the URL to which other processes send this one's players."""
        self.store, self.settings = store, settings
        self.clock, self.queue, self.instruments = Clock(), StoreQueue(store, store_worker), Instruments()
        self.stats = self.instruments.stats
        self.sessions: dict[Session, None] = {}
        self.outbox = Outbox()
        self.overloaded = False
        self.has_garbage = False  # it has dropped a zone or a world, which only a full collection frees
        self.reload_wanted: Callable[[], None] = lambda: None  # reading files is for whoever runs the game
        self.hear_of_reload: Callable[[Fields], None] = lambda _: None
        self._member = Member(address, settings.zones, Random(settings.seed))
        self._coming_worlds: deque[World] = deque()
        self.lines = Throttle(burst=6, every_seconds=1)  # of chat and commands, by account
        self._inspectors, self._downloads = Inspectors(), Downloads(world)
        hooks = EntranceHooks(
            admit=lambda session, account, token, local: self.journeys.admit(session, account, token, local=local),
            update=lambda presence, account: self.journeys.update(presence, account),
            refusal=self.refusal,
            can_save=lambda: not (self.saver.paused or self._member.stopping) and self.cluster.confirmed,
        )
        self._entrance = Entrance(settings, self.clock, self.queue, hasher, hooks)
        self._begin_life(world)

    @property
    def world(self) -> World:
        return self.zones.world

    @property
    def coming_world(self) -> World:
        return self._coming_worlds[-1] if self._coming_worlds else self.world

    def accept(self, link: Link) -> Session:
        session = Session(link, self.outbox, self._router.serve, self._forget)
        self.sessions[session] = None
        return session

    def tick(self) -> None:
        self.clock.tick()
        self.journeys.tick()
        if world := self.changeover.tick():
            self._swap_world(world)
        else:
            self.zones.step()
        self.copies.tick()
        self.saver.tick()
        self.cluster.tick()
        if self.cluster.ready:
            self._entrance.expire_guests(self.presences.by_id)
        self.bulletins.tick()
        self.together.tick()
        self._lost_property.tick()
        self._downloads.tick()
        if self.clock.ticks % GIZMO_TICKS == 0:
            self._inspectors.send_gizmos()

    def reload(self, world: World) -> None:
        """Swaps it in with the next tick, or if it renames something, once all is saved."""
        self.changeover.expect(world)

    def stop(self) -> None:
        """Sends everyone away. Go on ticking until `is_saved`."""
        self._member.stopping = True
        for session in list(self.sessions):
            session.dismiss("shutdown", Text("The server is stopping."))
        for presence in list(self.presences.by_id.values()):
            self.journeys.withdraw(presence)

    @property
    def is_saved(self) -> bool:
        return self.saver.is_idle and not self.presences.by_id

    def start_over(self, why: str) -> None:
        """As after a crash, but in place. What was not committed was not shown, so it can all be dropped."""
        log.error("Starting again from the database, because %s", why)
        for session in list(self.sessions):
            session.dismiss("shutdown", Text("The server is restarting its zones."))
        for presence in self.presences.by_id.values():
            presence.crossing = None
        self.zones.remove_all()
        self.queue.drop_answers()
        self.stats.fresh_starts += 1
        self._member.started_over = True
        self._begin_life(self.world)

    def refusal(self) -> tuple[GoodbyeCode, str] | None:
        """Why no more players can join, if so."""
        limit = self.settings.limits.max_players
        if len(self.presences.by_id) >= limit and self.presences.playing >= limit:  # the first test saves counting
            return "full", Text("The server is full, with {limit} players.", limit=limit)
        return ("busy", Text("The server is overloaded. Try again later.")) if self.overloaded else None

    def _begin_life(self, world: World) -> None:
        """Builds all that `start_over` drops, from the lowest layer up."""
        clock, queue = self.clock, self.queue
        presences = self.presences = Presences()
        saver = self.saver = Saver(clock, queue, presences, self.stats.commits, self.start_over)
        bulletins = self.bulletins = Bulletins(clock, queue, saver)
        bulletins.answer("reloading", lambda fields: self.hear_of_reload(fields))
        zone_hooks = ZoneHooks(
            stepped=self._follow_up,
            squeezed_out=lambda character: self.journeys.lose_body(character),
            faulted=lambda fault: presences.tell_admins(fault.brief(), failed=True),
            dropped=self._note_garbage,
        )
        zones = self.zones = Zones(
            world, clock, Surroundings(clock, queue, saver, bulletins), self.outbox, self.instruments, zone_hooks
        )
        bulletins.answer("variable", Overrides(clock, presences, zones).hear)
        copies = self.copies = Copies(
            clock, queue, zones, self._member.seeds, self.settings.limits.max_copies, self.stats
        )
        lost = self._lost_property = LostProperty(clock, queue, saver, bulletins, presences)
        cluster_hooks = ClusterHooks(is_full=lambda: self.refusal() is not None, start_over=self.start_over)
        self.cluster = Cluster(self._member, clock, queue, zones, copies, bulletins, cluster_hooks)
        together = self.together = Together(clock, queue, presences, zones, bulletins)
        journey_hooks = JourneyHooks(
            refusal=self.refusal, fail=self._entrance.fail, loaded=lambda it: lost.look(it.id), tied=together.loaded
        )
        self.journeys = Journeys(presences, clock, queue, zones, self.cluster, journey_hooks)
        copies.review_owners = Tenants(clock, queue, copies, self.journeys).review
        copies.members_of = together.groups.members_of
        self.changeover = Changeover(self._coming_worlds, queue, zones, self.cluster, self.journeys)
        commands, chat = together.commands, together.chat
        commands.offer(chat.admin_commands, to_admins=True)
        commands.offer(Moderation(clock, queue, self.journeys, bulletins).admin_commands, to_admins=True)
        commands.offer(AdminTools(self.journeys, lambda: self.reload_wanted()).commands, to_admins=True)
        commands.offer(CopyTools(clock, copies, self.journeys).commands, to_admins=True)
        self._languages = Languages(zones, self.journeys)
        self._router = Router(
            clock,
            self.lines,
            self._entrance,
            self._downloads,
            self._inspectors,
            chat,
            commands,
            self._languages,
            together.screens,
        )

    def _follow_up(self, zone_id: ZoneId, outcome: Outcome) -> None:
        self.journeys.follow_up(zone_id, outcome)
        if outcome.swept:
            self._lost_property.announce(outcome.swept)

    def _forget(self, session: Session) -> None:
        """A connection's end touches the body only if that connection still has it."""
        self.sessions.pop(session, None)
        self._downloads.forget(session)
        self.together.screens.forget(session)
        presence, session.presence = session.presence, None
        if presence and presence.session is session:
            self.journeys.abandon(presence)

    def _swap_world(self, world: World) -> None:
        offered = self.world.languages
        self.zones.reload(world)
        self._languages.world_changed(list(self.sessions), offers_changed=world.languages != offered)
        self.journeys.empty_closing_zones()
        self.together.follow_world()
        self.has_garbage |= not self.zones.is_reloading  # which says so itself when it has done
        self._downloads.world_changed(world)
        self.cluster.renew_soon()
        log.info("Reloaded the world")
        self.presences.tell_admins(Text("Reloaded the world."), topic="reload")

    def _note_garbage(self) -> None:
        self.has_garbage = True
