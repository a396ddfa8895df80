"""A relay on loopback that behaves like a distant, slow network, for everything that crosses it."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

SEGMENT_BYTES = 1460
HEADER_BYTES = 40
FIRST_WINDOW_BYTES = 10 * SEGMENT_BYTES


class _Direction:
    """All connections share its bandwidth."""

    def __init__(self, megabits: float, round_trip_s: float) -> None:
        self._byte_s, self._round_trip_s, self._free_at = 8 / (megabits * 1e6), round_trip_s, 0.0

    async def carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, opens_at: float) -> None:
        """As in TCP's slow start, the window grows by what has been acknowledged. Nothing is lost."""
        loop, window, in_flight = asyncio.get_running_loop(), FIRST_WINDOW_BYTES, deque[tuple[float, int]]()
        arrivals, sent_at = asyncio.Queue[tuple[float, bytes]](), opens_at

        async def read() -> None:
            nonlocal window, sent_at
            with suppress(ConnectionError):
                while data := await reader.read(2 * SEGMENT_BYTES):
                    sent_at = max(sent_at, loop.time())
                    while in_flight and (in_flight[0][0] <= sent_at or sum(n for _, n in in_flight) >= window):
                        acknowledged_at, size = in_flight.popleft()
                        sent_at, window = max(sent_at, acknowledged_at), window + size
                    if sent_at > loop.time():
                        await asyncio.sleep(sent_at - loop.time())
                    size = len(data) + HEADER_BYTES * -(-len(data) // SEGMENT_BYTES)
                    self._free_at = max(self._free_at, sent_at) + size * self._byte_s
                    in_flight.append((self._free_at + self._round_trip_s, len(data)))
                    arrivals.put_nowait((self._free_at + self._round_trip_s / 2, data))
            arrivals.put_nowait((0, b""))

        async def write() -> None:
            while (arrival := await arrivals.get())[1] and not writer.is_closing():
                await asyncio.sleep(arrival[0] - loop.time())
                writer.write(arrival[1])
            writer.close()

        await asyncio.gather(read(), write())


@asynccontextmanager
async def slow_line(port: int, megabits: float, round_trip_s: float, near_port: int = 0) -> AsyncIterator[int]:
    """Gives the port that leads to `port`. A new connection costs a round trip before its first byte."""
    up, down = _Direction(megabits, round_trip_s), _Direction(megabits, round_trip_s)
    writers: list[asyncio.StreamWriter] = []

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        opens_at = asyncio.get_running_loop().time() + round_trip_s
        with suppress(asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            writers.extend([writer, far_writer])
            await asyncio.gather(up.carry(reader, far_writer, opens_at), down.carry(far_reader, writer, 0))

    server = await asyncio.start_server(relay, "127.0.0.1", near_port)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()
        for writer in writers:
            writer.close()
