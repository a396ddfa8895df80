"""The library against a real game whose world has effects, sides and pets."""

import asyncio
import itertools
import random
from types import SimpleNamespace

import pytest

from gridhold_client import Client, Mirror, walk_to
from gridhold_client.bots.bot import Bot
from gridhold_client.bots.tally import Tally
from gridhold_client.prediction import Predictor
from gridhold_server.content.loader import load_world
from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings
from gridhold_server.testing.virtual.server import VirtualServer
from gridhold_server.testing.virtual.wires import Delay
from gridhold_shared import events as op
from gridhold_shared.clock import TICK_MS
from gridhold_shared.directions import Direction
from gridhold_shared.requests import Command, Hello, Step, Turn
from tests.sim.own_rules import doing, world_in

CORRIDOR = {"maps/room.txt": "@" + "." * 90}
FRAMES_PER_TICK = 3


class Walker:
    """Holds the key for east, over a link that takes half of `lag_ms` each way."""

    def __init__(self, folder, lag_ms):
        world, self.now, self.mirror, self.seq = load_world(folder), 0.0, Mirror(), 0
        self.server = VirtualServer(world.id, lambda: 1e9)
        self.server.boot(world, Settings(seed=1))
        self.wire = self.server.plug_in(self.mirror.apply)
        self.wire.up, self.wire.down = (Delay(usual_ticks=lag_ms // 2 // TICK_MS) for _ in range(2))
        self.predictor, self.frames = Predictor(self.mirror, self), []
        self.wire.send(Hello())
        while not self.mirror.me:
            self.server.tick()

    def step(self, direction):
        assert not self.mirror.me.is_kept_from("move")
        return self._send(Step, direction)

    def turn(self, direction):
        return self._send(Turn, direction)

    jump = None

    def _send(self, intent, direction):
        self.seq += 1
        self.wire.send(intent(seq=self.seq, direction=int(direction)))
        return SimpleNamespace(seq=self.seq)

    def walk(self, seconds, direction=Direction.E):
        for _ in range(round(seconds * 1000 / TICK_MS)):
            self.server.tick()
            for _ in range(FRAMES_PER_TICK):
                self.now += TICK_MS / 1000 / FRAMES_PER_TICK
                self.predictor.update(self.now, direction)
                affected = "effects" in self.mirror.me.details
                self.frames.append(
                    SimpleNamespace(x=self.predictor.cell[0], shown=self.predictor.position[0], affected=affected)
                )


@pytest.mark.parametrize("lag_ms", [0, 100, 300, 500])
@pytest.mark.parametrize(("effect", "seconds"), [("stun", 1.5), ("stun", 0.2), ("root", 0.5), ("mire", 1.5)])
def test_an_effect_corrects_a_walk_at_most_once_and_nothing_snaps_back_afterwards(tmp_path, lag_ms, effect, seconds):
    walker = Walker(world_in(tmp_path, doing(f"player.apply('{effect}', seconds={seconds})"), **CORRIDOR), lag_ms)
    walker.walk(1)
    walker.wire.send(Command(text="do"))
    walker.walk(4)
    walker.walk(1.5, None)
    walker.server.store.close()

    frames = walker.frames
    during = [at for at, frame in enumerate(frames) if frame.affected]
    setbacks = [at for at in range(1, len(frames)) if frames[at].x < frames[at - 1].x]
    assert setbacks in ([], [] if effect == "mire" else during[:1])
    after = [frame.shown for frame in frames[during[-1] :]]
    assert all(later > earlier - 0.04 for earlier, later in itertools.pairwise(after))
    assert after[-1] == walker.mirror.me.x > after[0] + 8
    if effect != "mire":
        assert len({frames[at].x for at in during}) == 1


async def test_a_bot_passes_over_guards_and_pets_for_a_foe(tmp_path):
    script = doing("player.summon('hound'); player.spawn('watchman'); player.spawn('cow')")
    script += "\n@command\nasync def foe(player): player.spawn('wolf')"
    world = world_in(tmp_path, script, **{"monsters/cow.toml": 'extends = "critter"\nside = "cattle"'})
    async with serving(Settings(world=world, port=0, db="sqlite://", seed=1)) as server, Client(server.url) as client:
        await client.join_as_guest()
        client.command("do")
        await client.until(lambda: len(client.mirror.things) == 4, timeout_s=20)
        done = []
        client.mirror.listeners.append(lambda code, thing, _: thing is client.me and done.append(code))
        playing = asyncio.create_task(Bot(client, Tally(), random.Random(1)).play())
        await client.until(lambda: sum(code <= op.LAST_STEP for code in done) >= 3 or op.ATTACK in done, timeout_s=20)
        assert op.ATTACK not in done
        client.command("foe")
        await client.until(lambda: op.ATTACK in done, timeout_s=20)
        playing.cancel()


async def test_a_script_walks_up_to_an_npc_that_walks_and_speaks_to_it():
    async with serving(Settings(port=0, db="sqlite://", seed=1)) as server, Client(server.url) as client:
        await client.join_as_guest()
        baker = next(thing for thing in client.mirror.things.values() if thing.kind.walks)
        start = baker.cell
        await client.until(lambda: baker.cell != start, timeout_s=20)
        assert await walk_to(client, baker) and await client.interact(baker.id)
        await client.until(lambda: client.mirror.dialogue, timeout_s=20)
