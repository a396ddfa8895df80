import contextlib

import pytest
from websockets.asyncio.server import serve

from gridhold_client import Client, session
from tests.client.fakes import FakeServer


@pytest.fixture
async def listen(monkeypatch):
    monkeypatch.setattr(session, "FIRST_WAIT_S", 0.005)
    async with contextlib.AsyncExitStack() as stack:

        async def start(port=0, **options):
            fake = FakeServer()
            options.setdefault("process_request", fake.count_handshake)
            listening = serve(fake.handle, "127.0.0.1", port, close_timeout=0.1, **options)
            fake.listener = await stack.enter_async_context(listening)
            fake.port = fake.listener.sockets[0].getsockname()[1]
            fake.url = f"{'wss' if 'ssl' in options else 'ws'}://127.0.0.1:{fake.port}"
            return fake

        yield start


@pytest.fixture
async def server(listen):
    return await listen()


@pytest.fixture
async def client(server):
    async with Client(server.url) as client:
        yield client
