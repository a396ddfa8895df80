"""Two players who do all that is done together, and what a workload's world needs for that.

An outing is a generator of what to wait for, so the same one runs on sockets and on virtual time.
"""

import asyncio
import re
import ssl
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from shutil import copytree
from typing import Any

from gridhold_cli.bench.wire import Wire, masked
from gridhold_server.content.manifest import MANIFEST
from gridhold_server.net.limits import Bucket
from gridhold_shared import trading
from gridhold_shared.codec import decode_message, encode
from gridhold_shared.messages import Invitation, Notice, Party, Scene, SceneHead, Welcome
from gridhold_shared.panels import Panel
from gridhold_shared.requests import Attack, Command, Hello, Intent, Open, Press, Request

PATIENCE_SECONDS = 30
INN = '{ class = "start", name = "inn", at = [0, 0], size = [3, 2] },'
CRYPT = """
[zones.crypt]
instance = "party"
closes_after = 10
marks.g = { monster = "ghoul", respawn = 1 }
"""

# What has happened once the condition holds. Waits that are not worth counting have no name.
Steps = Iterator[tuple[str, Callable[[], object]]]


def add_features(world: Path) -> None:
    """To a copy of a workload: a dungeon with copies, a schedule, a panel, a bank and a second language."""
    copytree(Path(__file__).parent / "features", world, dirs_exist_ok=True)
    manifest = world / MANIFEST
    with_inn = manifest.read_text().replace("objects = [", f"objects = [\n    {INN}")
    manifest.write_text(f'start = "{world.name}"\n{with_inn}{CRYPT}')
    script = world / "scripts/features.py"
    script.write_text(script.read_text().replace('"plaza"', f'"{world.name}"'))


class Player:
    """What a client knows from its messages alone, without frames."""

    def __init__(self, send: Callable[[Request], object], now: Callable[[], float] = time.perf_counter) -> None:
        self.send, self._now = send, now
        self.name = self.token = self.zone = ""
        self.panel: Panel | None = None
        self.party: set[str] = set()
        self.invitations: dict[int, str] = {}  # their topics
        self.notices: list[str] = []  # since their last command
        self.assets: list[str] = []
        self.seq = 0
        self.lines = Bucket(0.9, 5, now())  # a little under the server's limit, which is by account

    def hear(self, message: object) -> None:
        match message:
            case Welcome():
                self.name, self.token = message.name, message.token
            case SceneHead():
                self.zone, self.panel, self.assets = message.zone_id, None, [message.catalogue.hash, message.chart.hash]
            case Scene():
                self.zone, self.panel, self.assets = message.zone_id, None, list(message.assets)
            case Panel():
                self.panel = message if message.parts else None
            case Party():
                self.party = {it.name for it in message.members}
            case Invitation() if message.choices:
                self.invitations[message.number] = message.topic
            case Invitation():
                self.invitations.pop(message.number, None)
            case Notice():
                self.notices = [*self.notices[-20:], message.text]

    def do(self, intent: type[Intent], **fields: Any) -> None:
        self.seq += 1
        self.send(intent(seq=self.seq, **fields))

    def press(self, action: str | None, **values: str | int) -> None:
        if self.panel:
            self.do(Press, panel=self.panel.number, action=action, values=values or None)

    def command(self, text: str, answer: str = "", event: str = "") -> Steps:
        """With an `answer`, it waits for a notice that has that pattern."""
        yield "", lambda: self.lines.take(self._now())
        self.notices = []
        self.send(Command(text=text))
        yield event, lambda: not answer or self.was_told(answer)

    def was_told(self, pattern: str) -> bool:
        return any(re.search(pattern, it) for it in self.notices)

    def accept(self, topic: str) -> Steps:
        yield f"invited to {topic}", lambda: topic in self.invitations.values()
        self.do(Press, panel=next(number for number, it in self.invitations.items() if it == topic), action="accept")


def form_party(ann: Player, bob: Player) -> Steps:
    yield from ann.command(f"party invite {bob.name}")
    yield from bob.accept("party")
    yield "party formed", lambda: ann.party == bob.party == {ann.name, bob.name}


def form_guild(ann: Player, bob: Player) -> Steps:
    ann.do(Open, screen="guild")
    yield "", lambda: ann.panel and ann.panel.offers("found")
    ann.press("found", text=f"G{ann.name}"[:16])
    yield "guild founded", lambda: ann.panel and ann.panel.offers("notice")
    yield from ann.command(f"guild invite {bob.name}")
    yield from bob.accept("guild")
    yield "guild joined", lambda: ann.panel and ann.panel.offers(f"@{bob.name}")
    ann.press(None)
    yield "", lambda: not ann.panel


def use_panels(ann: Player, bob: Player) -> Steps:
    bob.do(Open, screen="party")
    yield from ann.command("form")
    yield "panel opened", lambda: ann.panel and ann.panel.fields and bob.panel
    bob.press(None)
    assert ann.panel
    ann.press(ann.panel.choices[0].action, **ann.panel.by_name({"Motto": "Onward", "Age": 30}))
    yield "panel answered", lambda: ann.was_told("Onward") and not bob.panel


def trade(ann: Player, bob: Player) -> Steps:
    """At the inn, or in the crypt, where no crowd can come between them."""

    def acceptable(player: Player) -> str:
        view = trading.trade_in(player.panel)
        return view.acceptance if view else ""

    yield from ann.command(f"trade {bob.name}")
    yield from bob.accept(trading.NAME)
    yield "trade begun", lambda: trading.trade_in(ann.panel) and trading.trade_in(bob.panel)
    ann.press(trading.OFFER, **{trading.AMOUNT: 3})
    yield "gold offered", lambda: acceptable(ann) and acceptable(bob)
    for player in ann, bob:
        player.press(acceptable(player))
    yield "trade done", lambda: ann.was_told("traded") and bob.was_told("traded")


def delve(ann: Player, bob: Player) -> Steps:
    def swing_until_a_kill() -> bool:
        ann.do(Attack)
        return ann.was_told("ghoul")

    for player in ann, bob:
        yield from player.command("delve")
    yield "copy entered", lambda: ann.zone == bob.zone and ann.zone.startswith("crypt#")
    yield "fought in a copy", swing_until_a_kill


def go_to_the_inn(ann: Player, bob: Player) -> Steps:
    was_in_a_copy = "#" in ann.zone
    for player in ann, bob:
        yield from player.command("inn", "inn")
    yield "copy left" if was_in_a_copy else "", lambda: "#" not in ann.zone + bob.zone


def part(ann: Player, bob: Player) -> Steps:
    """From whatever they are in."""
    for kind in "party", "guild":
        for player in ann, bob:
            yield from player.command(f"{kind} leave", f"not in a {kind}|no longer in the {kind}|{kind} has ended")
    yield "parted", lambda: not (ann.party or bob.party)


def outing(ann: Player, bob: Player) -> Steps:
    for activity in form_party, delve, trade, go_to_the_inn, form_guild, use_panels, part:
        yield from activity(ann, bob)


EVENTS = (
    *("invited to party", "party formed", "copy entered", "fought in a copy"),
    *("invited to trade", "trade begun", "gold offered", "trade done", "copy left"),
    *("guild founded", "invited to guild", "guild joined", "panel opened", "panel answered", "parted"),
)


class PlayerWire(Wire):
    def __init__(self) -> None:
        super().__init__()
        self.player = Player(lambda request: self.send(masked(encode(request))))

    def take_message(self, payload: bytes) -> None:
        super().take_message(payload)
        self.player.hear(decode_message(payload))


async def join(port: int, hello: Hello, tls: ssl.SSLContext | None = None) -> PlayerWire:
    """It asks again while the server is busy, as a real client does."""
    while not await (wire := await PlayerWire().open(port, tls)).enter(hello):
        if not (wire.goodbye and wire.goodbye.code == "busy"):
            raise ConnectionError(wire.why_ended)
        await asyncio.sleep(1)
    return wire


async def follow(steps: Steps, happened: Counter[str], until: str = "") -> bool:
    """In real time, to their end or to that event. False, and counted as stuck, if one of them does not come."""
    last = "joining"
    for event, has_come in steps:
        deadline = time.perf_counter() + PATIENCE_SECONDS
        while not has_come():
            if time.perf_counter() > deadline:
                happened[f"stuck after {last}"] += 1
                return False
            await asyncio.sleep(0.1)
        if event:
            happened[last := event] += 1
            if event == until:
                break
    return True
