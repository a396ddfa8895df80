import asyncio

import pytest

from gridhold_client import Address
from gridhold_client.bots import Plan, Swarm
from gridhold_client.bots.tally import Histogram
from gridhold_shared import events as op
from gridhold_shared.errors import GridholdError
from gridhold_shared.events import State
from tests.client.fakes import ME, enter


@pytest.fixture
def launch(server):
    def start(count=1, **plan):
        swarm = Swarm(Plan(Address.parse(server.url), count, 0, **plan))
        return swarm, asyncio.create_task(swarm.run())

    return start


async def test_a_bot_walks_to_a_monster_kills_it_and_takes_its_loot(server, launch):
    swarm, running = launch()
    peer = await server.accept()
    await peer.welcome()
    await peer.send([1, *enter(2, "monster", 2, 0), op.HURT, ME, 1])
    effects = {"step": [2, ME], "attack": [op.STATE, 2, State.DEAD, *enter(3, "item", 2, 0)], "interact": [op.LEAVE, 3]}
    for verb, effect in effects.items():
        intent = await peer.hear()
        assert intent.type == verb
        await peer.send([2, op.APPLIED, intent.seq, *effect])
    await peer.hear()
    swarm.stop()
    tally = await running
    assert (tally.steps, tally.hits_taken, tally.kills, tally.pickups, tally.disconnects) == (1, 1, 1, 1, 0)


async def test_refusals_and_drops_are_counted_with_their_reasons_but_busy_is_retried(server, launch):
    swarm, running = launch(count=2)
    await (await server.accept()).goodbye("full")
    await (await server.accept()).goodbye("busy")
    peer = await server.accept()
    await peer.welcome()
    await peer.hear()
    await peer.goodbye("kicked")
    tally = await running
    assert (tally.joined, tally.failed, tally.disconnects, swarm.playing) == (1, 1, 1, 0)
    assert tally.problems == {"Because full.": 1, "Because kicked.": 1}


async def test_two_swarms_share_no_name_and_no_password(server, launch):
    runs = [launch(count=2, accounts=True)[1] for _ in range(2)]
    peers = [await server.accept() for _ in range(4)]
    for peer in peers:
        await peer.goodbye("denied")
    await asyncio.gather(*runs)
    assert len({peer.hello.name for peer in peers}) == len({peer.hello.password for peer in peers}) == 4


async def test_with_a_password_a_bot_logs_in_to_the_account_that_exists(server, launch):
    swarm, running = launch(accounts=True, prefix="load", password="a password")
    await (await server.accept()).goodbye("denied")
    hello = (await server.accept()).hello
    swarm.stop()
    await running
    assert (hello.mode, hello.name, hello.password) == ("login", "load-1", "a password")


@pytest.mark.parametrize(
    "plan", [{"prefix": "a b"}, {"prefix": "x" * 14}, {"password": "short"}, {"accounts": True}, {"invite": "x" * 200}]
)
def test_a_plan_that_cannot_work_is_refused_before_any_bot_starts(plan):
    with pytest.raises(GridholdError):
        Plan(Address.parse("ws://game.invalid"), 10, 1, **plan)


def test_a_swarm_that_fills_its_core_says_so():
    swarm = Swarm(Plan(Address.parse("localhost"), 1, 1))
    assert not swarm.bottleneck
    swarm.cpu_cores = 0.95
    assert "bots, not the server" in swarm.bottleneck


def test_percentiles_are_of_what_was_added():
    times = Histogram()
    assert times.percentile_ms(50) is None
    for ms in range(200, 0, -1):
        times.add(ms / 1000)
    assert (times.percentile_ms(50), times.percentile_ms(99)) == (100, 198)
