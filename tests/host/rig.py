"""A whole Game on virtual time, for what a Playtest hides: logins, raw requests, and what a client's mirror holds."""

from gridhold_client.mirror import Mirror
from gridhold_server.content.loader import load_world
from gridhold_server.host.settings import Settings
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.testing.stage import loader_for
from gridhold_server.testing.virtual.server import VirtualServer
from gridhold_shared import requests
from gridhold_shared.clock import to_ticks
from gridhold_shared.directions import Direction
from gridhold_shared.messages import ChatLine, Goodbye, Notice
from tests.worlds import shared_world, write_world

KEY = "the local key"
FILES = {
    "world.toml": """
        id = "test"
        start = "room"
        [zones.room.marks]
        p = { class = "portal", zone = "cellar" }
        [zones.cellar.marks]
        p = { class = "portal", zone = "room" }
    """,
    "maps/room.txt": """
        ########################################
        #p@....................................#
        #......................................#
        #......................................#
        ########################################
    """,
    "maps/cellar.txt": """
        ########
        #.@...p#
        #......#
        ########
    """,
    "scripts/gifts.py": """
        from gridhold_server import command

        @command
        async def gift(player):
            "Gives a potion."
            player.give("potion")
            player.give_gold(5)
    """,
}


class Rig(VirtualServer):
    def __init__(self, folder, files=None, **settings):
        self.folder = write_world(folder, FILES | (files or {}))
        loader = loader_for(shared_world(folder.parent, FILES | (files or {})))
        self.world = loader.with_fresh_code(loader.world)
        self.settings = Settings(seed=1, local_key=KEY, **settings)
        self.ticks = 0
        super().__init__("test", lambda: 1e9 + self.ticks / 20)
        self.start()

    def start(self):
        """Again, it is a crash and a restart."""
        self.boot(self.world, self.settings)

    def run(self, seconds=0.5):
        for _ in range(to_ticks(seconds)):
            self.ticks += 1
            self.tick()

    def run_until(self, condition, within=10):
        for _ in range(to_ticks(within)):
            if condition():
                return
            self.run(0.05)
        raise AssertionError(f"not within {within} s")

    def connect(self, address="", **hello):
        client = Client(self, address)
        if hello:
            client.wire.send(requests.Hello(**hello))
        return client

    def join(self, name="", mode="guest", **hello):
        """Returns once it is playing or refused."""
        client = self.connect(name=name, mode=mode, **hello)
        self.run_until(lambda: client.goodbye or (client.mirror.me and client.mirror.belongings))
        return client

    def admin(self, name="boss"):
        return self.join(name, "local", token=KEY)

    def reload(self, files):
        write_world(self.folder, FILES | files)
        self.world = load_world(self.folder)
        self.game.reload(self.world)
        self.run()

    def zone(self, name="room"):
        return self.game.zones.hosted[ZoneId(name)].zone

    def saved(self, client):
        return self.store.ledger.load(self.store.accounts.find(client.name).id)


class Client:
    def __init__(self, rig, address):
        self.rig, self.mirror, self.heard, self.seq = rig, Mirror(), [], 0
        self.wire = rig.plug_in(self._hear, address)

    def _hear(self, message):
        self.mirror.apply(message)
        self.heard.append(message)

    def of(self, kind):
        return [message for message in self.heard if isinstance(message, kind)]

    @property
    def goodbye(self):
        return next(iter(self.of(Goodbye)), None)

    @property
    def name(self):
        return self.mirror.welcome.name

    @property
    def token(self):
        return self.mirror.welcome.token

    @property
    def notices(self):
        return [notice.text for notice in self.of(Notice)]

    @property
    def lines(self):
        return [(line.channel, line.sender, line.text) for line in self.of(ChatLine)]

    @property
    def bag(self):
        return [item.kind for item in self.mirror.belongings.bag]

    def sees(self, name):
        return [thing for thing in self.mirror.things.values() if name in (thing.name, thing.kind.name)]

    def send(self, request, seconds=0.5):
        self.wire.send(request)
        self.rig.run(seconds)

    def do(self, intent, seconds=0.5, **fields):
        self.seq += 1
        self.send(intent(seq=self.seq, **fields), seconds)

    def step(self, direction):
        self.do(requests.Step, direction=int(Direction[direction]))

    def command(self, text, seconds=0.5):
        self.send(requests.Command(text=text), seconds)

    def chat(self, text, **fields):
        self.send(requests.Chat(text=text, **fields), 0.15)
