"""Clients that misbehave, for abuse.py. Each takes the port of the loopback server that it started.

Each returns a tally of how its connections ended, in which anything in EXPECTED is as it should be.
"""

import asyncio
import re
import socket
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, suppress
from random import Random
from typing import Any, get_args

import msgpack
from websockets.frames import Frame, Opcode

from gridhold_cli.bench.crowd import Bot, intent, playing
from gridhold_cli.bench.wire import Wire, masked, upgrade_request
from gridhold_shared.codec import encode
from gridhold_shared.requests import MAX_REQUEST_BYTES, AnyRequest, Chat, Hello, Ping

PATIENCE_SECONDS = 120
AT_ONCE = 16
PAGE_SOCKETS, PAGE_ADDRESSES = 500, 8
EXPECTED = {"bad_message", "version", "flood", "closed", "busy", "in", "served", "told to wait"}

_FITTING = {"seq": 1, "direction": 2, "id": 1, "uid": 1, "panel": 1, "nonce": 1, "on": True, "hash": "0" * 64}
_FITTING |= {"hotkeys": ["item:potion"]}
# No text is among them: an unknown type, key or word may be a newer client's, which is answered and not dropped.
_WRONG_EVERYWHERE = [-1.5, float("nan"), b"bytes", [1], {"a": {}}, msgpack.ExtType(1, b"x")]


def valid_requests() -> list[dict[str, Any]]:
    """One of every type."""
    return [
        model(
            **{name: _FITTING.get(name, "text") for name, it in model.model_fields.items() if it.is_required()}
        ).model_dump()
        for model in get_args(AnyRequest)
    ]


def bad_frames(random: Random) -> Iterator[bytes]:
    """Without end: a request of any type, spoilt in any of these ways."""
    requests = valid_requests()
    while True:
        fields = random.choice(requests)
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
    """Players who all at once send valid messages as fast as their sockets take them."""

    async def join() -> Wire:
        wire = await Wire().open(port)
        await wire.enter(Hello())
        return wire

    steps = b"".join(intent(seq, 2) for seq in range(1, 5000))
    floods = [steps, *(masked(encode(request)) * 5000 for request in (Ping(nonce=1), Chat(text="Buy gold! " * 5)))]
    wires = await _in_batches(join, count)
    for number, wire in enumerate(wires):
        wire.send(floods[number % len(floods)])
    return await _endings(wires, silent="not told why")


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


async def _in_batches(job: Callable[[], Awaitable[Wire]], count: int) -> list[Wire]:
    wires: list[Wire] = []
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
