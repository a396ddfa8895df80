"""Runs a Game on real time, real sockets and a real database."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import replace
from functools import partial
from time import perf_counter, thread_time

from gridhold_server.content.loader import load_world
from gridhold_server.content.manifest import STARTER
from gridhold_server.content.problems import Problems
from gridhold_server.host.game import Game
from gridhold_server.host.process import memory, resting
from gridhold_server.host.process.endpoint import Endpoint, endpoint, is_relayed, page_link
from gridhold_server.host.process.frontage import Describer
from gridhold_server.host.process.pacing import Pacer, Strain
from gridhold_server.host.process.reloading import Reloader
from gridhold_server.host.process.slow_code import slow_code
from gridhold_server.host.process.threads import ThreadWorker
from gridhold_server.host.process.watchdog import Watchdog
from gridhold_server.host.settings import Settings
from gridhold_server.model.world import World
from gridhold_server.net.handshake import Reception
from gridhold_server.net.listener import Listener, bind
from gridhold_server.net.origins import Origins
from gridhold_server.net.site import Site
from gridhold_server.store import Store, default_url, open_store
from gridhold_shared.errors import GridholdError, did_you_mean

log = logging.getLogger("gridhold")

DEAD_AFTER_SECONDS = 5
STOOD_STILL_SECONDS = 2
SAVE_SECONDS = 5  # of the ten that a container is given to stop


class Server:
    def __init__(self, world: World, store: Store, settings: Settings, reached: Endpoint) -> None:
        self.url = url = reached.url
        self.link = page_link(url, settings) if settings.page else ""  # for browsers, with the invite
        self.metrics_url = ""
        self._ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._store_worker, self._hasher = ThreadWorker("store", self._crash), ThreadWorker("passwords", self._crash)
        self.game = Game(world, store, settings, self._store_worker, self._hasher, url)
        self.watchdog = Watchdog()
        self.game.instruments.step = self.watchdog.step
        limits = replace(settings.limits, relayed=is_relayed(settings))
        site = Site(settings.page, Describer(self.game)) if settings.page else None
        origins = Origins(limits, url, lambda: self.game.cluster.others)
        self.listener = Listener(
            limits, self.game.accept, Reception(origins, self.is_healthy, site, https_only=reached.has_authority)
        )
        self.pacer = Pacer(perf_counter())
        self._reloader = Reloader(self.game, settings.world or STARTER)
        self._tasks: list[asyncio.Task[None]] = []

    def is_healthy(self) -> bool:
        ticking = not self._ended.done() and perf_counter() - self.pacer.ticked_at < DEAD_AFTER_SECONDS
        return ticking and not self.game.store.fault

    def stop(self) -> None:
        if not self._ended.done():
            self._ended.set_result(None)

    async def wait(self) -> None:
        """Until `stop`. Raises what broke the tick loop, if anything does."""
        await asyncio.shield(self._ended)

    async def _start(self) -> None:
        settings, reloader = self.game.settings, self._reloader
        renewals: list[Callable[[], Coroutine[object, object, None]]] = []
        if settings.cert and self.listener.reception.https_only:  # a self-signed one is pinned, and so must stay
            from gridhold_server.host.process.renewal import follow_renewals  # only here, as it loads cryptography

            renewals.append(partial(follow_renewals, self.listener, settings.cert, settings.key))
        for job in (
            self._tick_for_ever,
            reloader.run,
            reloader.agreement.follow,
            *renewals,
            *([reloader.watch] if settings.watch else []),
        ):
            self._tasks.append(asyncio.create_task(job()))
            self._tasks[-1].add_done_callback(lambda task: None if task.cancelled() else self._crash(task.exception()))
        while not self.game.cluster.ready:
            if self._ended.done():
                return await self.wait()
            await asyncio.sleep(0.01)
        return None

    async def _finish(self) -> None:
        game, deadline = self.game, perf_counter() + SAVE_SECONDS
        self.stop()
        self._reloader.stopped.set()
        self.listener.stop_accepting()
        game.stop()
        while not game.is_saved and not self._tasks[0].done() and perf_counter() < deadline:
            await asyncio.sleep(0.01)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if not game.is_saved:
            log.error("The last changes could not be saved. No player had been shown them as theirs.")
        elif game.cluster.ready:
            released = asyncio.Event()
            game.queue.ask(game.store.leases.release, lambda _: released.set(), lambda _: released.set(), urgent=True)
            await asyncio.wait([asyncio.create_task(released.wait())], timeout=1)
        self.listener.close()
        self._hasher.stop(timeout=0)
        if self._store_worker.stop(timeout=1):
            game.store.close()

    async def _tick_for_ever(self) -> None:
        game, strain, sweeper = self.game, Strain(perf_counter(), thread_time()), memory.Sweeper()
        while True:
            began = perf_counter()
            if began - self.pacer.ticked_at > STOOD_STILL_SECONDS:
                game.cluster.doubt()
            sweeper.tick(len(game.presences.by_id), has_new_garbage=game.has_garbage)
            game.has_garbage = False
            game.tick()
            ended = perf_counter()
            game.stats.ticks.add(ended - began)
            rest = self.pacer.rest_after_tick(ended)
            strain.note_tick(rest, ended, thread_time(), game.outbox.spared_seconds)
            self._report_load(strain)
            await resting.rest(rest, self.listener.is_crowded_and_calm)

    def _report_load(self, strain: Strain) -> None:
        game = self.game
        if game.outbox.holding != strain.is_on:
            game.outbox.holding = strain.is_on
            log.info("Sending less often, so as not to fall behind" if strain.is_on else "Sending every tick again")
        if game.overloaded != self.pacer.overloaded:
            game.overloaded = self.pacer.overloaded
            if game.overloaded:
                rate = self.pacer.ticks_per_second
                log.warning("Overloaded: the game has slowed to %.0f ticks a second, and takes no new players", rate)
            else:
                log.info("No longer overloaded")
        for sentence in slow_code(self.watchdog, (hosted.zone for hosted in game.zones.hosted.values())):
            log.warning("%s", sentence)

    def _crash(self, error: BaseException | None) -> None:
        if error and not self._ended.done():
            self._ended.set_exception(error)


@asynccontextmanager
async def serving(settings: Settings) -> AsyncIterator[Server]:
    """A running server. Leaving the block sends the players away and saves."""
    world = _load(settings)
    async with AsyncExitStack() as stack:
        listening = stack.enter_context(closing(bind(settings.host, settings.port)))
        reached = endpoint(settings, listening, world.id)
        is_bare_map = bool(settings.world and settings.world.is_file() and settings.world.suffix.lower() != ".toml")
        recorder = None
        if settings.record:
            from gridhold_server.recording import Recorder  # only here, to save the memory otherwise

            recorder = Recorder(settings.record, settings.record_limit_mb * 10**6)
            stack.callback(recorder.close)
        store = open_store(
            settings.db or ("sqlite://" if is_bare_map else default_url(world.id)), world_id=world.id, serving=True
        )
        if settings.zones and not store.shared:
            store.close()
            raise GridholdError("--zones shares a game between servers, which needs --db postgresql://...")
        server = Server(world, store, settings, reached)
        del world  # which a reload must be able to free
        server.game.instruments.observers += [recorder] if recorder else []
        stack.enter_context(server.watchdog)
        stack.push_async_callback(server._finish)
        if settings.metrics_port is not None:
            from gridhold_server.host.process.metrics import serve_metrics  # only here, to save the memory otherwise

            server.metrics_url = stack.enter_context(
                serve_metrics(server.game, server.listener, settings.metrics_host, settings.metrics_port)
            )
        await server._start()
        await server.listener.start(listening, reached.tls)
        yield server


def _load(settings: Settings) -> World:
    problems = Problems()
    world = load_world(settings.world, problems)
    for problem in problems.warnings:
        log.warning("%s", problem)
    for name in settings.zones:
        if name not in world.zones and name not in world.renames.get("zone", {}):
            hint = did_you_mean(name, world.zones) or f" Its zones are {', '.join(world.zones)}."
            raise GridholdError(f"--zones names '{name}', which this world does not have.{hint}")
    return world
