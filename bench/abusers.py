"""Clients that misbehave, for abuse.py. Each takes the port of the loopback server that it started.

Each returns a tally of how its connections ended, in which anything in EXPECTED is as it should be.
"""

import asyncio
import re
import socket
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, suppress
from itertools import cycle
from random import Random
from typing import TypeVar

import msgpack
from websockets.frames import Frame, Opcode

from bench.nonsense import TYPES, Nonsense
from bench.outings import Player, PlayerWire, join
from gridhold_cli.bench.crowd import Bot, playing
from gridhold_cli.bench.wire import Wire, masked, upgrade_request
from gridhold_shared.codec import encode
from gridhold_shared.requests import MAX_REQUEST_BYTES, Arrange, Command, Hello, Open, Press, Request, SetLanguage

PATIENCE_SECONDS = 120
AT_ONCE = 16
PAGE_SOCKETS, PAGE_ADDRESSES = 500, 8
FLOOD_MESSAGES = 5000
PESTER_SECONDS, PESTER_RATE = 15, 20  # requests a second from each
EXPECTED = {"bad_message", "version", "flood", "closed", "busy", "in", "served", "told to wait", "played on"}

W = TypeVar("W", bound=Wire)

# No text is among them: an unknown type, key or word may be a newer client's, which is answered and not dropped.
_WRONG_EVERYWHERE = [-1.5, float("nan"), b"bytes", [1], {"a": {}}, msgpack.ExtType(1, b"x")]


def bad_frames(random: Random) -> Iterator[bytes]:
    """Without end: a request of each type in turn, spoilt in any of these ways."""
    nonsense = Nonsense(Player(print), random, [])
    for model in cycle(TYPES):
        fields = nonsense.make(model).model_dump()
        packed, key = msgpack.packb(fields), random.choice(list(fields))
        yield random.choice(
            [
                masked(msgpack.packb(fields | {key: random.choice(_WRONG_EVERYWHERE)})),
                masked(msgpack.packb(fields | {random.choice([b"key", 7]): 1})),
                masked(packed[: random.randrange(len(packed))]),
                masked(packed + random.randbytes(random.randint(1, 9))),
                masked(random.randbytes(random.randrange(200))),
                masked(random.choice([b"\x91", b"\x81\xa1a"]) * 600 + packed),  # deeply nested
                masked(packed.ljust(MAX_REQUEST_BYTES + random.randint(1, 5000))),
                masked(packed, random.choice([Opcode.TEXT, Opcode.CONT])),
                bytes([random.choice([0x83, 0x8B, 0xC2, 0x09])]) + masked(packed)[1:],  # reserved bits and opcodes
                Frame(Opcode.BINARY, packed).serialize(mask=False),
            ]
        )


async def bad_messages(port: int, count: int) -> Counter[str]:
    """Each ends its connection. A tenth come during a login, a tenth in play, and the rest before the hello."""
    frames, numbers, endings = bad_frames(Random(1)), iter(range(count)), Counter[str]()

    async def send_in_turn() -> None:
        hello = Hello()
        for number in numbers:
            wire = await Wire().open(port)
            if number % 10 == 0 and await wire.enter(hello) and wire.welcome:
                hello = Hello(mode="resume", token=wire.welcome.token)
            wire.send((masked(encode(Hello())) if number % 10 == 1 else b"") + next(frames))
            endings[await _ending(wire, silent="not told why")] += 1

    await asyncio.gather(*(send_in_turn() for _ in range(AT_ONCE)))
    return endings


async def never_read(port: int, count: int) -> Counter[str]:
    """They go on playing, so that it is not their silence that gives them away."""
    async with playing(port) as crowd:

        async def join_and_stop_reading() -> Wire:
            bot = await Bot().open(port)
            bot.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            await bot.enter(Hello())
            bot.transport.pause_reading()
            crowd.add(bot)
            return bot

        return await _endings(await _in_batches(join_and_stop_reading, count))


async def unfinished_handshakes(port: int, count: int) -> Counter[str]:
    """All at once. Each sends some beginning of a handshake, or nothing."""
    random, loop = Random(2), asyncio.get_running_loop()

    async def begin() -> Wire:
        _, wire = await loop.create_connection(Wire, "127.0.0.1", port)
        wire.send(upgrade_request()[: random.choice([0, random.randrange(100)])])
        return wire

    return await _endings(await asyncio.gather(*(begin() for _ in range(count))))


async def flood(port: int, count: int) -> Counter[str]:
    """Players who all at once send well-formed requests as fast as their sockets take them, each those of one type."""
    wires, random = await _in_batches(lambda: join(port, Hello()), count), Random(4)
    names, floods = [wire.player.name for wire in wires], {}
    for model, wire in zip(TYPES, wires, strict=False):
        nonsense = Nonsense(wire.player, random, names)
        # It ends within the first few hundred, so the rest may repeat.
        floods[model] = b"".join(masked(encode(nonsense.make(model))) for _ in range(FLOOD_MESSAGES // 10)) * 10
        await asyncio.sleep(0)
    for model, wire in zip(cycle(TYPES), wires):
        wire.send(floods[model])
    return await _endings(wires, silent="not told why")


def pestering(nonsense: Nonsense, random: Random, number: int) -> Iterator[Request]:
    """Without end. Every second player sends anything, and the others keep to one of the requests that cost most."""
    anything = [it for it in TYPES if it is not Hello] + [Press] * 12
    dearest = [
        lambda: nonsense.make(Open, screen="players", zone=None),
        lambda: nonsense.make(Open, screen="guild", zone=None),
        lambda: nonsense.make(SetLanguage),
        lambda: nonsense.make(Arrange),
        lambda: nonsense.make(Command, text=random.choice([f"guild create Pests{number}", "guild leave"])),
        lambda: nonsense.make(Command, text=random.choice(["delve", "inn"])),
    ]
    while True:
        yield nonsense.make(Command)  # first, as chat would take its place in the limit that they share
        for _ in range(PESTER_RATE):
            yield dearest[number // 2 % len(dearest)]() if number % 2 else nonsense.make(random.choice(anything))


async def pester(port: int, count: int, seconds: float = PESTER_SECONDS) -> Counter[str]:
    """Players who stay under the limit on messages, and so are served for as long as they like."""
    wires, random = await _in_batches(lambda: join(port, Hello()), count), Random(5)
    names, ends_at = [wire.player.name for wire in wires], time.perf_counter() + seconds

    async def keep_on(number: int, wire: PlayerWire) -> str:
        await asyncio.sleep(random.random())
        for request in pestering(Nonsense(wire.player, random, names), random, number):
            if wire.ended.is_set() or time.perf_counter() > ends_at:
                break
            wire.player.send(request)
            await asyncio.sleep(1 / PESTER_RATE)
        ending = f"dropped: {wire.why_ended}" if wire.ended.is_set() else "played on"
        wire.transport.close()
        return ending

    return Counter(await asyncio.gather(*(keep_on(*it) for it in enumerate(wires))))


async def login_storm(port: int, count: int) -> Counter[str]:
    """All at once, with passwords, at the real cost of a hash. Those told that the server is busy try again."""
    random, endings = Random(3), Counter[str]()

    async def register(number: int) -> None:
        hello = Hello(mode="register", name=f"storm-{number}", password="a long password")
        while not await (wire := await Wire().open(port)).enter(hello):
            ending = await _ending(wire, silent="not told why")
            endings[ending] += 1
            if ending != "busy":
                return
            await asyncio.sleep(random.uniform(1, 5))
        endings["in"] += 1
        wire.transport.close()

    await asyncio.gather(*map(register, range(count)))
    return endings


async def page_flood(port: int, count: int) -> Counter[str]:
    """Asks for the page's files without a pause, on many sockets, as a few addresses behind a local proxy.

    A tenth as many more sockets ask and never read.
    """
    endings = Counter[str]()

    def request(path: str, number: int) -> bytes:
        behind = f"X-Forwarded-For: 198.51.100.{number % PAGE_ADDRESSES}"
        return f"GET /{path} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: identity\r\n{behind}\r\n\r\n".encode()

    async def ask(number: int, paths: list[str], times: int) -> bytes:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        body = b""
        with closing(writer), suppress(ConnectionError, asyncio.IncompleteReadError):
            for turn in range(times):
                writer.write(request(paths[turn % len(paths)], number))
                head = await reader.readuntil(b"\r\n\r\n")
                body = await reader.readexactly(int(head.partition(b"Content-Length: ")[2].split()[0]))
                status = head.split()[1].decode()
                endings[{"200": "served", "429": "told to wait"}.get(status, f"HTTP {status}")] += 1
        return body

    paths = ["", *re.findall(r'(?:href|src)="([^":]+)"', (await ask(0, [""], 1)).decode())]

    async def leave_unread(number: int) -> None:
        _, wire = await asyncio.get_running_loop().create_connection(Wire, "127.0.0.1", port)
        wire.transport.pause_reading()
        wire.send(b"".join(request(path, number) for path in paths[:40]))
        unread.append(wire)

    sockets, unread = min(PAGE_SOCKETS, max(1, count // 100)), list[Wire]()
    await asyncio.gather(*map(leave_unread, range(sockets // 10)))
    await asyncio.gather(*(ask(number, paths, count // sockets) for number in range(sockets)))
    for wire in unread:
        wire.transport.abort()
    return endings


async def _in_batches(job: Callable[[], Awaitable[W]], count: int) -> list[W]:
    wires: list[W] = []
    while len(wires) < count:
        wires += await asyncio.gather(*(job() for _ in range(min(AT_ONCE, count - len(wires)))))
    return wires


async def _endings(wires: list[Wire], silent: str = "closed") -> Counter[str]:
    return Counter(await asyncio.gather(*(_ending(wire, silent) for wire in wires)))


async def _ending(wire: Wire, silent: str) -> str:
    """The code of its goodbye, or `silent` if it was ended without one."""
    with suppress(TimeoutError):
        await asyncio.wait_for(wire.ended.wait(), PATIENCE_SECONDS)
        return wire.goodbye.code if wire.goodbye else silent
    wire.transport.abort()
    return "still open"
