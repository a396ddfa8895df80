import asyncio
import socket
import time
from contextlib import AsyncExitStack

import pytest

from gridhold_client.client import Client
from gridhold_server.host.process import resting
from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings
from gridhold_server.net import listener
from gridhold_server.net.event_loop import run_loop
from gridhold_shared.directions import Direction
from tests.waiting import until
from tests.worlds import write_world

LOOPS = {"the fastest": lambda main: run_loop(main, sockets=2), "asyncio's": asyncio.run}


def rest_beside_a_sender(monkeypatch, run, seconds, may_doze):
    """On a clock that moves only in a doze, in each of which a byte arrives. Gives the dozes, and the reads."""
    dozes, reads = [], []
    ours, theirs = socket.socketpair()

    class Reader(asyncio.Protocol):
        data_received = reads.append

    class Clock:
        def perf_counter():
            return sum(dozes)

        def sleep(seconds):
            dozes.append(seconds)
            theirs.send(b"x")

    async def main():
        transport, _ = await asyncio.get_running_loop().create_connection(Reader, sock=ours)
        await resting.rest(seconds, lambda: may_doze(dozes))
        read_in_time = [*reads]
        transport.close()
        return dozes, read_in_time

    monkeypatch.setattr(resting, "time", Clock)
    with theirs:
        return run(main())


@pytest.mark.parametrize("loop", LOOPS)
def test_all_that_arrives_in_a_doze_is_read_before_the_tick(monkeypatch, loop):
    dozes, reads = rest_beside_a_sender(monkeypatch, LOOPS[loop], 0.045, lambda _: True)
    assert (dozes, reads) == (pytest.approx([0.015] * 3), [b"x"] * 3)


def test_it_listens_for_the_rest_of_the_tick_once_something_needs_attention(monkeypatch):
    dozes, _ = rest_beside_a_sender(monkeypatch, asyncio.run, 0.045, lambda dozes: not dozes)
    assert len(dozes) == 1


def test_a_busy_server_does_not_doze(monkeypatch):
    assert rest_beside_a_sender(monkeypatch, asyncio.run, 0.01, lambda _: True) == ([], [])


async def test_a_crowd_is_answered_by_a_dozing_server_which_stays_awake_for_a_newcomer(tmp_path, monkeypatch):
    monkeypatch.setattr(listener, "CROWD", 2)
    dozes, sleep = [], time.sleep
    monkeypatch.setattr(time, "sleep", lambda seconds: (dozes.append(seconds), sleep(seconds)))
    async with serving(Settings(write_world(tmp_path, {}), port=0)) as server, AsyncExitStack() as stack:
        for name in ("ann", "bob"):
            assert not server.listener.is_crowded_and_calm()
            client = await stack.enter_async_context(Client(server.url))
            await client.join_as_guest(name)
        dozes.clear()
        await until(lambda: dozes)
        assert await client.step(Direction.E) or await client.step(Direction.W)
        with socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2]))):
            await until(lambda: not server.listener.is_crowded_and_calm())
        await until(server.listener.is_crowded_and_calm)
