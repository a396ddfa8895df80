"""A real Listener on an event loop of its own, with a stand-in for the game, and a blocking client for it."""

import asyncio
import socket
import ssl
import threading
import time
from contextlib import ExitStack, suppress

import msgpack

from gridhold_cli.bench.wire import masked, upgrade_request
from gridhold_server.net.handshake import Reception
from gridhold_server.net.limits import Limits
from gridhold_server.net.link import pack
from gridhold_server.net.listener import Listener, bind
from gridhold_server.net.origins import Origins
from gridhold_shared.codec import encode
from gridhold_shared.messages import Pong
from gridhold_shared.requests import Chat, Hello, Ping

PATIENCE_SECONDS = 20


def eventually(condition):
    deadline = time.perf_counter() + PATIENCE_SECONDS
    while not condition():
        assert time.perf_counter() < deadline, "it never happened"
        time.sleep(0.002)


class Echo:
    """Logs in a hello without a name, answers pings, and trips over chat."""

    def __init__(self, link):
        self.link, self.closings = link, 0

    def receive(self, request):
        if isinstance(request, Hello) and not request.name:
            self.link.logged_in()
        elif isinstance(request, Ping):
            self.link.write(pack(Pong(nonce=request.nonce)))
        elif isinstance(request, Chat):
            raise KeyError("a bug")

    def closed(self):
        self.closings += 1


class Rig:
    def __init__(self, loop, tls, site=None, url="", others=(), https_only=False, **limits):
        self.loop, self.tls, self.echoes, self.healthy, self.errors = loop, tls, [], True, []
        origins = Origins(Limits(**limits), url, lambda: others)
        reception = Reception(origins, lambda: self.healthy, site, https_only)
        self.listener = Listener(Limits(**limits), self._accept, reception)
        self._sockets = ExitStack()
        listening = bind("127.0.0.1", 0)
        self.port = listening.getsockname()[1]
        loop.set_exception_handler(lambda _, context: self.errors.append(context))
        loop.run_until_complete(self.listener.start(listening, tls))
        self._thread = threading.Thread(target=loop.run_forever, daemon=True)
        self._thread.start()

    def _accept(self, link):
        self.echoes.append(Echo(link))
        return self.echoes[-1]

    def call(self, function, *arguments):
        async def call():
            return function(*arguments)

        return asyncio.run_coroutine_threadsafe(call(), self.loop).result(PATIENCE_SECONDS)

    @property
    def drops(self):
        return self.call(dict, self.listener.drops)

    def skip(self, seconds):
        """Has every deadline checked as if that much time had passed."""
        self.call(lambda: [it.check_deadlines(time.perf_counter() + seconds) for it in list(self.listener.connections)])

    def tcp(self):
        raw = self._sockets.enter_context(socket.create_connection(("127.0.0.1", self.port), PATIENCE_SECONDS))
        raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return Peer(raw)

    def connect(self):
        peer = self.tcp()
        if not self.tls:
            return peer
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        return Peer(self._sockets.enter_context(context.wrap_socket(peer.socket)))

    def upgrade(self, *headers):
        peer = self.connect()
        peer.send(upgrade_request(*headers))
        peer.status = peer.read_status()
        return peer

    def join(self, *headers):
        peer = self.upgrade(*headers)
        peer.say(Hello())
        assert peer.is_served()
        return peer

    def close(self):
        self.call(self.listener.close)
        self._sockets.close()
        eventually(lambda: not self.listener.connections)
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()


class Peer:
    def __init__(self, raw):
        self.socket, self._unread = raw, b""

    def send(self, data):
        self.socket.sendall(data)

    def say(self, request):
        self.send(masked(encode(request)))

    def read(self, size):
        while len(self._unread) < size:
            data = self.socket.recv(65536)
            assert data, "the server closed the connection"
            self._unread += data
        data, self._unread = self._unread[:size], self._unread[size:]
        return data

    def read_status(self):
        head = b""
        while not head.endswith(b"\r\n\r\n"):
            head += self.read(1)
        return int(head.split()[1])

    def read_frame(self):
        first, length = self.read(2)
        if length >= 126:
            length = int.from_bytes(self.read(2 if length == 126 else 8))
        return first & 15, self.read(length)

    def hear(self):
        return msgpack.unpackb(self.read_frame()[1])

    def goodbye(self):
        """Its code and reason."""
        while (message := self.hear())["type"] != "goodbye":
            pass
        return message["code"], message["reason"]

    def read_to_end(self):
        with suppress(ConnectionError, ssl.SSLError):
            while data := self.socket.recv(65536):
                self._unread += data
        return self._unread

    def is_served(self):
        self.say(Ping(nonce=7))
        return self.hear() == {"type": "pong", "nonce": 7}
