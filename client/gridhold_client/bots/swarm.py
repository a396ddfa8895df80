"""Many bots on one event loop: joining them, keeping count, and noticing when this process is what is slow."""

import asyncio
import contextlib
import random
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Final

from gridhold_client.address import Address
from gridhold_client.bots.bot import Bot
from gridhold_client.bots.tally import Histogram, Tally
from gridhold_client.client import Client, Status, checked
from gridhold_client.connection import Disconnected
from gridhold_client.session import require_privacy
from gridhold_shared.errors import GridholdError
from gridhold_shared.requests import Hello
from gridhold_shared.text import MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH, clean_name

GUESTS_AT_ONCE: Final = 16
ACCOUNTS_AT_ONCE: Final = 4  # each costs the server a password hash
PATIENCE_S: Final = 60
WATCH_EVERY_S: Final = 0.05
BUSY_CORES: Final = 0.85
LATE_MS: Final = 50  # one tick


def random_prefix() -> str:
    """So that several swarms on one server do not clash."""
    return f"bot-{secrets.token_hex(3)}"


@dataclass(frozen=True)
class Plan:
    address: Address
    count: int
    seconds: float  # counted from the last join; 0 runs until `Swarm.stop`
    accounts: bool = False
    invite: str = field(default="", repr=False)
    lag_ms: float = 0
    jitter_ms: float = 0
    prefix: str = field(default_factory=random_prefix)
    password: str = field(default="", repr=False)  # of accounts to use again; else new ones get one that nobody knows

    def __post_init__(self) -> None:
        try:
            clean_name(self.name(self.count))
        except ValueError as error:
            raise GridholdError(f"The bots' names would not be allowed. {error} Choose another prefix.") from None
        if self.password and not MIN_PASSWORD_LENGTH <= len(self.password) <= MAX_PASSWORD_LENGTH:
            raise GridholdError(f"The bots' password needs {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH} characters.")
        checked(Hello, invite=self.invite)
        if self.accounts:
            require_privacy(self.address)

    def name(self, number: int) -> str:
        return f"{self.prefix}-{number}"


class Swarm:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.tally = Tally()
        self.cpu_cores = 0.0  # that this process has used since the last join
        self._clients: list[Client] = []
        self._door = asyncio.Semaphore(ACCOUNTS_AT_ONCE if plan.accounts else GUESTS_AT_ONCE)
        self._stopped = False
        self._lateness = Histogram()  # of this process's own timers
        self._counted_at = time.perf_counter()

    @property
    def playing(self) -> int:
        return sum(client.status in (Status.PLAYING, Status.MOVING) for client in self._clients)

    @property
    def bottleneck(self) -> str:
        """A warning if the figures say more about this process than about the server, or else empty."""
        late_ms = self._lateness.percentile_ms(95) or 0
        if self.cpu_cores < BUSY_CORES and late_ms < LATE_MS:
            return ""
        return (
            f"The bots, not the server, are the bottleneck: their process used {self.cpu_cores:.0%} of a core and ran "
            f"up to {late_ms:.0f} ms late, which the input times include. Spread them over more processes or machines."
        )

    def stop(self) -> None:
        """Ends the run shortly. Safe to call from a signal handler or another thread."""
        self._stopped = True

    async def run(self, on_progress: Callable[[], None] = lambda: None) -> Tally:
        """`on_progress` is called about once a second, with `tally` up to date."""
        async with asyncio.TaskGroup() as group:
            bots = [group.create_task(self._live(number + 1)) for number in range(self.plan.count)]
            await self._watch(bots, on_progress)
            self._count()
            for bot in bots:
                bot.cancel()
        return self.tally

    async def _watch(self, bots: list[asyncio.Task[None]], on_progress: Callable[[], None]) -> None:
        began = reported_at = time.perf_counter()
        cpu_before = time.process_time()
        while not self._stopped and not all(bot.done() for bot in bots):
            slept_at = time.perf_counter()
            await asyncio.sleep(WATCH_EVERY_S)
            now = time.perf_counter()
            if now - reported_at >= 1:
                reported_at = now
                self._count()
                on_progress()
            if self.tally.joined + self.tally.failed < self.plan.count:
                began, cpu_before = now, time.process_time()
                continue
            self._lateness.add(max(now - slept_at - WATCH_EVERY_S, 0))
            self.cpu_cores = (time.process_time() - cpu_before) / max(now - began, 1)
            if 0 < self.plan.seconds <= now - began:
                return

    def _count(self) -> None:
        """Moves the clients' own counts into the tally."""
        now, tally = time.perf_counter(), self.tally
        tally.bot_seconds += self.playing * (now - self._counted_at)
        self._counted_at = now
        for client in self._clients:
            tally.bytes_received += client.bytes_received
            tally.disconnects += client.drops.total()
            tally.problems.update(client.drops)
            client.bytes_received = 0
            client.drops.clear()

    async def _live(self, number: int) -> None:
        plan = self.plan
        async with Client(plan.address, lag_ms=plan.lag_ms, jitter_ms=plan.jitter_ms, patience_s=PATIENCE_S) as client:
            bot = Bot(client, self.tally, random.Random())
            try:
                async with self._door:
                    await self._join(client, plan.name(number))
            except GridholdError as refusal:
                self.tally.failed += 1
                self.tally.problems[str(refusal)] += 1
                return
            self.tally.joined += 1
            client.bytes_received = 0  # the first scene is not part of the steady rate
            self._clients.append(client)
            with contextlib.suppress(Disconnected):  # it is among the client's drops
                await bot.play()

    async def _join(self, client: Client, name: str) -> None:
        plan = self.plan
        if not plan.accounts:
            return await client.join_as_guest(name, invite=plan.invite)
        try:
            return await client.register(name, plan.password or secrets.token_urlsafe(), invite=plan.invite)
        except Disconnected as refusal:
            if refusal.code != "denied" or not plan.password:
                raise
        return await client.login(name, plan.password)
