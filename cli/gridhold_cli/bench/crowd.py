"""The workloads' bots. Each sends an input every 200 ms: two steps and a swing, with a change of direction at times."""

import asyncio
import random
import ssl
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import lru_cache

import msgpack

from gridhold_cli.bench.wire import Wire, masked
from gridhold_client.bots.tally import Histogram
from gridhold_shared import events as op
from gridhold_shared.codec import encode
from gridhold_shared.directions import STRAIGHT
from gridhold_shared.errors import GridholdError
from gridhold_shared.messages import SceneHead
from gridhold_shared.requests import Attack, Hello, Step

INPUT_MS = 200
TURN_CHANCE = 0.3
TIMING_BOTS = 40
JOINS_AT_ONCE = 16


@lru_cache(maxsize=8192)
def intent(seq: int, direction: int | None) -> bytes:
    """A step, or with no direction a swing. All bots count alike, so most find theirs ready."""
    return masked(encode(Attack(seq=seq) if direction is None else Step(seq=seq, direction=direction)))


class Bot(Wire):
    def __init__(self, timer: "Crowd | None" = None) -> None:
        """For a `timer` it decodes its frames, to time each input until it is applied or refused."""
        super().__init__()
        self.seq, self.phase_ms = 0, random.randrange(INPUT_MS)
        self._direction, self._beat = random.choice(STRAIGHT), random.randrange(3)
        self._timer, self._sent_at = timer, dict[int, float]()

    def act(self) -> None:
        if random.random() < TURN_CHANCE:
            self._direction = random.choice(STRAIGHT)
        self._beat += 1
        self.ask(intent(self.seq + 1, self._direction if self._beat % 3 else None))

    def ask(self, next_intent: bytes) -> None:
        self.seq += 1
        if self._timer:
            self._sent_at[self.seq] = time.perf_counter()
        self.send(next_intent)

    def take_scene(self, scene: SceneHead) -> None:
        super().take_scene(scene)
        self._sent_at.clear()  # a new scene voids them

    def take_frame(self, payload: bytes) -> None:
        if not self._timer:
            return
        for code, fields in op.read_events(msgpack.unpackb(payload), 1):
            if not op.OPS[code].private:  # those come first
                break
            if code in (op.APPLIED, op.REFUSED) and (sent_at := self._sent_at.pop(fields[0], None)):
                self._timer.input_delay.add(time.perf_counter() - sent_at)


class Crowd:
    def __init__(self, port: int) -> None:
        self.port = port
        self.bots: list[Bot] = []
        self.input_delay, self.lateness = Histogram(), Histogram()
        self._by_phase: list[list[Bot]] = [[] for _ in range(INPUT_MS)]

    @property
    def drops(self) -> Counter[str]:
        """By reason."""
        return Counter(bot.why_ended for bot in self.bots if bot.ended.is_set())

    async def join(self, hellos: Iterable[Hello], sort: type[Bot] = Bot, tls: ssl.SSLContext | None = None) -> None:
        """Stops at the first refusal, and raises it."""
        waiting, refusals = iter(hellos), list[str]()

        async def join_in_turn() -> None:
            while not refusals and (hello := next(waiting, None)):
                bot = sort(self if len(self.bots) < TIMING_BOTS else None)
                try:
                    if await (await bot.open(self.port, tls)).enter(hello):
                        self.add(bot)
                    else:
                        refusals.append(bot.why_ended)
                except OSError as error:
                    refusals.append(error.strerror or "The server did not answer.")

        await asyncio.gather(*(join_in_turn() for _ in range(JOINS_AT_ONCE)))
        if refusals:
            raise GridholdError(f"Only {len(self.bots)} bots could join, so try fewer --players: {refusals[0]}")

    def add(self, bot: Bot) -> None:
        self.bots.append(bot)
        self._by_phase[bot.phase_ms].append(bot)

    def remove(self, bot: Bot) -> None:
        self.bots.remove(bot)
        self._by_phase[bot.phase_ms].remove(bot)
        bot.transport.close()

    async def _act_for_ever(self) -> None:
        began, done_ms = time.perf_counter(), 0
        while True:
            await asyncio.sleep(0.001)
            now_ms = int((time.perf_counter() - began) * 1000)
            for due_ms in range(max(done_ms, now_ms - INPUT_MS), now_ms):
                for bot in self._by_phase[due_ms % INPUT_MS]:
                    bot.act()
                if due_ms % 10 == 0:
                    self.lateness.add((now_ms - due_ms) / 1000)
            done_ms = now_ms


@asynccontextmanager
async def playing(port: int) -> AsyncIterator[Crowd]:
    """An empty crowd, whose bots play from when they join until the block ends."""
    crowd = Crowd(port)
    acting = asyncio.create_task(crowd._act_for_ever())
    try:
        yield crowd
    finally:
        acting.cancel()
        for bot in crowd.bots:
            bot.transport.abort()
        await asyncio.wait([acting])
