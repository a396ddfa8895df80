"""A window on virtual time, joined to a server that does only what a test tells it to."""

import asyncio
from functools import partial

import pygame
from pygame import Event, Surface

from gridhold_client import Address, Client
from gridhold_client.window.app import App
from gridhold_shared.messages import KindInfo, Pong, SkillInfo, Welcome
from gridhold_shared.requests import Hello, Intent, Ping
from tests.client import fakes


def skill(name, shape, **changes):
    numbers = {"range": 1, "radius": 0, "cost": 0, "windup_ms": 100, "cooldown_ms": 500, "bar_name": name}
    return SkillInfo(name=name, title=name.title(), shape=shape, icon=name, **numbers | changes)


SKILLS = [skill("combo", "melee"), skill("bow", "shot"), skill("slam", "area", radius=2, windup_ms=1000)]
BELONGINGS = fakes.BELONGINGS.model_copy(update={"skills": ["combo", "bow"]})
KINDS = [
    *fakes.scene().kinds,
    KindInfo(name="warning", title="", category="warning", sprite=""),
    KindInfo(name="sword", title="Sword", category="item", sprite="sword", slot="weapon"),
]


def scene(rows=("." * 30,) * 12, **changes):
    return fakes.scene(rows, **{"skills": SKILLS, "kinds": KINDS} | changes)


class Seat:
    def __init__(self, server):
        self.server = server
        self.now = 100.0
        self.surface = Surface((1280, 720))
        self.app = App(partial(Client, server.url), Address.parse(server.url), "mina", "open-sesame", lambda: self.now)
        self.frame()

    @property
    def game(self):
        return self.app.game

    async def join(self, *, admin=False, **scene_changes):
        self.app.join(Hello())
        self.peer = await self.server.accept()
        welcome = Welcome(world="test", name="mina", token="token-1", guest=True, admin=admin)
        await self.tell(welcome, scene(**scene_changes), fakes.first_frame(5, 5), BELONGINGS)

    async def tell(self, *messages):
        """Returns once the window has drawn them."""
        arrived = asyncio.Event()
        self.game.client.hooks.append(lambda message: message == Pong(nonce=0) and arrived.set())
        await self.peer.send(*messages, Pong(nonce=0))
        await asyncio.wait_for(arrived.wait(), 5)
        await self.until(lambda: not self.game.client.between_scenes)

    async def happen(self, *events):
        await self.tell([round((self.now - 100) * 20), *events])
        self.frame(0.05)

    async def requests(self):
        """All that the window has sent since the last call."""
        self.game.client.send(Ping(nonce=0))
        heard = []
        while (request := await self.peer.hear(pings=True)) != Ping(nonce=0):
            heard.append(request)
        assert {request.zone for request in heard if isinstance(request, Intent)} <= {self.game.client.scene.zone}
        plain = (it.model_copy(update={"zone": None}) if isinstance(it, Intent) else it for it in heard)
        return [request for request in plain if request.type != "ping"]

    async def until(self, condition):
        async with asyncio.timeout(5):
            while not condition():
                await asyncio.sleep(0.005)
        self.frame()

    def frame(self, after_s=0.0):
        self.now += after_s
        self.app.draw(self.surface, 60)

    def run(self, seconds):
        for _ in range(round(seconds * 20)):
            self.frame(0.05)

    def hold(self, name, event=pygame.KEYDOWN, key=None):
        key = key or getattr(pygame, f"K_{name}", None) or getattr(pygame, f"K_{name.lower()}")
        self.app.handle(Event(event, scancode=getattr(pygame, f"KSCAN_{name}"), key=key, mod=0))

    def press(self, *names, key=None):
        for name in names:
            self.hold(name, key=key)
            self.hold(name, pygame.KEYUP, key)
            self.frame()

    def type(self, text):
        self.app.handle(Event(pygame.TEXTINPUT, text=text))
        self.frame()

    def compose(self, text):
        self.app.handle(Event(pygame.TEXTEDITING, text=text))
        self.frame()

    def click(self, what, button=pygame.BUTTON_LEFT):
        """A widget by its label, or a cell."""
        canvas = self.app.canvas
        if isinstance(what, str):
            pixel = canvas.to_screen(next(spot.area for spot in reversed(canvas.hotspots) if spot.label == what)).center
        else:
            pixel = self.game.view.camera.to_screen(*what)
        self.app.handle(Event(pygame.MOUSEMOTION, pos=pixel))
        self.frame()
        for event in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.app.handle(Event(event, pos=pixel, button=button))
        self.frame()

    def colour_of(self, cell):
        return self.surface.get_at(self.game.view.camera.to_screen(*cell))
