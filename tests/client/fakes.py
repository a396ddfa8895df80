"""Scenes to feed a mirror, and a server that does only what a test tells it to."""

import asyncio
import hashlib
import zlib

import msgpack
from websockets.exceptions import ConnectionClosed

from gridhold_client.mirror import Mirror
from gridhold_shared import events as op
from gridhold_shared.codec import decode_request, encode
from gridhold_shared.grid import Grid
from gridhold_shared.messages import (
    AssetRef,
    Belongings,
    Catalogue,
    Chart,
    Goodbye,
    KindInfo,
    Piece,
    Pong,
    PortalInfo,
    Scene,
    SceneHead,
    Welcome,
)
from gridhold_shared.requests import PIECE_BYTES
from gridhold_shared.scenes import pack_part

ME, PACE_MS = 1, 160
CATEGORIES = ["player", "monster", "door", "projectile", "item"]
BELONGINGS = Belongings(
    gold=0, xp=0, level=1, level_xp=0, next_level_xp=9, stats={"attack": 1}, bag=[], bag_size=8, skills=[], goals=[]
)


def scene(rows=("." * 40,) * 3, **changes):
    """'P' marks a portal to the zone "cave"."""
    grid = Grid.from_rows(rows)
    marked = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "P"]
    return Scene(
        zone="field",
        title="Field",
        you=ME,
        width=grid.width,
        height=grid.height,
        terrain=zlib.compress(grid.to_bytes()),
        safe=False,
        pvp=False,
        portals=[PortalInfo(x=x, y=y, width=1, height=1, zone="cave", title="Cave") for x, y in marked],
        kinds=[KindInfo(name=name, title=name, category=name, sprite=name, max_hp=10) for name in CATEGORIES],
        skills=[],
        sprites={},
        scenery=None,
        assets={},
    ).model_copy(update=changes)


def split(whole, assets):
    """The head of a scene. Its catalogue and chart are put into `assets`."""
    refs = {}
    for sort in (Catalogue, Chart):
        data = pack_part(sort.model_construct(**{key: getattr(whole, key) for key in sort.model_fields}))
        ref = refs[sort.__name__.lower()] = AssetRef(hash=hashlib.sha256(data).hexdigest(), size=len(data))
        assets[ref.hash] = data
    return SceneHead(**dict(whole), **refs)


def enter(thing_id, category, x, y, details=None):
    return [op.ENTER, thing_id, CATEGORIES.index(category), x, y, 2, 0, 10, PACE_MS, details]


def first_frame(x=0, y=0):
    return [0, op.VIEW, x // 16, y // 16, *enter(ME, "player", x, y)]


def mirror_of(picture, **changes):
    """'@' is the player, 'p' another, 'm' a monster and 'd' a closed door; they get ids from 2 in reading order."""
    rows = picture.split()
    marks = [(mark, x, y) for y, row in enumerate(rows) for x, mark in enumerate(row)]
    others = [({"p": "player", "m": "monster", "d": "door"}[mark], x, y) for mark, x, y in marks if mark in "pmd"]
    frame = next(first_frame(x, y) for mark, x, y in marks if mark == "@")
    for thing_id, other in enumerate(others, start=2):
        frame += enter(thing_id, *other)
    mirror = Mirror()
    mirror.apply(scene(rows, **changes))
    mirror.apply(frame)
    return mirror


class Peer:
    """The server's end of one connection."""

    def __init__(self, websocket):
        self.websocket, self.assets, self._requests = websocket, {}, asyncio.Queue()
        self.answers_pings = False

    async def send(self, *messages):
        for message in messages:
            message = split(message, self.assets) if isinstance(message, Scene) else message
            await self.websocket.send(msgpack.packb(message) if isinstance(message, list) else encode(message))

    async def listen(self):
        """Serves the catalogues and charts of its scenes, and leaves every other request for `hear`."""
        try:
            while True:
                request = decode_request(await self.websocket.recv())
                if request.type == "fetch" and request.hash in self.assets:
                    data = self.assets[request.hash][request.offset :][:PIECE_BYTES]
                    await self.send(Piece(hash=request.hash, offset=request.offset, data=data))
                elif request.type == "ping" and self.answers_pings:
                    await self.send(Pong(nonce=request.nonce))
                else:
                    self._requests.put_nowait(request)
        except ConnectionClosed as closed:
            self._requests.put_nowait(closed)

    async def hear(self, pings=False):
        while True:
            request = await asyncio.wait_for(self._requests.get(), 30)
            if isinstance(request, ConnectionClosed):
                raise request
            if pings or request.type != "ping":
                return request

    async def welcome(self, token="token-1", guest=True, **scene_changes):
        welcome = Welcome(world="test", name="mina", token=token, guest=guest, admin=False)
        await self.send(welcome, scene(**scene_changes), first_frame(), BELONGINGS)

    async def goodbye(self, code, **fields):
        await self.send(Goodbye(code=code, reason=f"Because {code}.", **fields))


class FakeServer:
    def __init__(self):
        self.url = ""
        self.handshakes = 0
        self._peers = asyncio.Queue()

    def count_handshake(self, *_):
        self.handshakes += 1

    async def handle(self, websocket):
        peer = Peer(websocket)
        try:
            peer.hello = decode_request(await websocket.recv())
        except ConnectionClosed:
            return
        self._peers.put_nowait(peer)
        await peer.listen()

    async def accept(self):
        """The next connection, once it has said hello."""
        return await asyncio.wait_for(self._peers.get(), 30)

    async def admit(self, client, hello, **welcome):
        client.start(hello)
        peer = await self.accept()
        await peer.welcome(**welcome)
        await client.ready()
        return peer
