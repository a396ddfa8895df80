"""The usual mistakes. Each names its file and line, and the zone goes on."""

import asyncio
import gc
import linecache
import math
from itertools import pairwise

import pytest

from gridhold_server.host.process import watchdog
from tests.sim.kit import brawler, implant, thinking

pytestmark = pytest.mark.filterwarnings("error")


def faulty(function):
    return thinking(function, "a...@.b", b=brawler(), allow_faults=True)


def first_fault(scene):
    """Checks that it points to the line marked as wrong, and that the other monster fights on."""
    scene.run(3)
    gc.collect(0)
    fault = scene.faults[0]
    assert fault.file == __file__
    assert "# wrong" in linecache.getline(fault.file, fault.line), str(fault)
    assert scene.events("b", "attack")
    return fault


async def sleeps(me):
    await asyncio.sleep(1)  # wrong


async def yields_to_the_loop(me):
    await asyncio.sleep(0)  # wrong


@pytest.mark.parametrize("function", [sleeps, yields_to_the_loop])
def test_asyncio_without_a_running_loop(function):
    assert "use the verb wait" in first_fault(faulty(function)).message


@pytest.mark.parametrize("function", [sleeps, yields_to_the_loop])
async def test_asyncio_with_a_running_loop(function):
    assert "use the verb wait" in first_fault(faulty(function)).message


async def forgets_in_a_loop(me):
    while True:
        me.wait(1)  # wrong


async def forgets_at_the_end(me):
    me.wait(1)  # wrong


async def forgets_and_passes_the_result_on(me):
    target = me.search(within=5)  # wrong
    me.face(target)


async def forgets_and_reads_the_result(me):
    target = me.search(within=5)  # wrong
    me.say(target.name)


@pytest.mark.parametrize(
    "function", [forgets_in_a_loop, forgets_at_the_end, forgets_and_passes_the_result_on, forgets_and_reads_the_result]
)
def test_a_forgotten_await(function):
    assert "'await' is missing before" in first_fault(faulty(function)).message


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda me: me.wait("1"), "number of seconds, not '1'"),  # wrong
        (lambda me: me.wait(math.nan), "number of seconds, not nan"),  # wrong
        (lambda me: me.search(within=math.nan), "number of cells, 0 or more, not nan"),  # wrong
        (lambda me: me.search(within="far"), "not 'far'"),  # wrong
        (lambda me: me.search(5), "positional argument"),  # wrong
        (lambda me: me.search(within=5, meanwhile=3), "without brackets"),  # wrong
        (lambda me: me.look(None), "not None"),  # wrong
        (lambda me: me.is_within("2", (0, 0)), "not '2'"),  # wrong
        (lambda me: me.is_facing((0, 0), degrees=math.nan), "number of degrees"),  # wrong
        (lambda me: me.draw_circle("x", -1), "0 or more"),  # wrong
        (lambda me: me.step("north"), "Direction.N"),  # wrong
        (lambda me: me.step(2, speed=math.nan), "a speed is 0.1 to 20"),  # wrong
        (lambda me: me.walk_to((1.5, 2)), "a cell such as (3, 4)"),  # wrong
        (lambda me: me.use(at=(10**30, 0)), "a cell such as (3, 4)"),  # wrong
        (lambda me: me.attack(None), "expected a player, not None"),  # wrong
        (lambda me: me.chase(me.target), "expected a player, not None"),  # wrong
        (lambda me: me.approach(me.target), "expected a player, not None"),  # wrong
        (lambda me: me.use("pnuch"), "Did you mean 'punch'?"),  # wrong
        (lambda me: me.summon("wsip"), "Did you mean 'wisp'?"),  # wrong
        (lambda me: me.summon("wisp", 1.5), "whole number"),  # wrong
        (lambda me: me.serach(), "Did you mean 'search'?"),  # wrong
        (lambda me: me.until(me.hp < 5), "put 'lambda:' before"),  # wrong
        (lambda me: me.memory.update(seen=[]), "memory keeps numbers"),  # wrong
    ],
)
def test_a_wrong_argument(slip, advice):
    async def careless(me):
        await slip(me)  # wrong

    scene = faulty(careless)
    assert advice in first_fault(scene).message
    assert scene["a"].gizmo.model_dump_json()


async def awaits_a_sense(me):
    await me.say("hello")  # wrong


async def awaits_a_block(me):
    await me.until_hit()  # wrong


async def has_a_faulty_condition(me):
    with me.until(lambda: me.now > 0.5 and next(iter(()))):  # wrong
        await me.wait(9)


async def sets_an_attribute(me):
    me.angry = True  # wrong


@pytest.mark.parametrize(
    ("function", "advice"),
    [
        (awaits_a_sense, "remove 'await'"),
        (awaits_a_block, "with me.until_hit():"),
        (has_a_faulty_condition, "StopIteration"),
        (sets_an_attribute, "me.memory"),
    ],
)
def test_other_slips(function, advice):
    assert advice in first_fault(faulty(function)).message


async def divides_by_zero(me):
    if me.hp == me.max_hp:
        me.say(1 / 0)  # wrong


def test_an_exception_names_the_brain_and_shows_among_its_decisions():
    scene = faulty(divides_by_zero)
    assert str(first_fault(scene)).endswith("brain 'divides_by_zero': ZeroDivisionError: division by zero")
    assert "ZeroDivisionError" in scene["a"].decisions[-1]


def test_a_brain_that_keeps_failing_is_restarted_ever_later_until_it_has_run_well_for_a_minute():
    scene = thinking(divides_by_zero, allow_faults=True)

    def until_the_next_fault():
        known = len(scene.faults)
        scene.run_until(lambda: len(scene.faults) > known, within=31)
        return scene.time

    failures = [until_the_next_fault() for _ in range(7)]
    assert [round(later - earlier) for earlier, later in pairwise(failures)] == [1, 2, 4, 8, 16, 30]
    scene["a"].hp -= 1
    scene.run(61)
    scene["a"].hp += 1
    assert round(-until_the_next_fault() + until_the_next_fault()) == 1


def test_a_loop_that_never_waits_is_stopped_and_its_brain_switched_off(monkeypatch):
    monkeypatch.setattr(watchdog, "HUNG_SECONDS", 0.2)

    async def spins(me):
        while me.hp:  # wrong
            pass  # wrong

    scene = faulty(spins)
    assert "every loop needs an await" in first_fault(scene).message
    assert (len(scene.faults), scene.zone.disabled) == (1, {"brain 'spins'"})


async def swallows_everything(me):
    while True:
        try:  # noqa: SIM105
            await me.walk(me.facing + 2, seconds=0.5)  # wrong
        except:  # noqa: E722
            pass


async def swallows_in_a_helper(me):
    await swallows_everything(me)


async def waits_in_finally(me):
    try:
        await me.wait(9)
    finally:
        await me.step(2)  # wrong


async def swallows_in_a_block(me):
    with me.for_at_most(0.2):
        await swallows_everything(me)


@pytest.mark.parametrize("function", [swallows_everything, swallows_in_a_helper, waits_in_finally, swallows_in_a_block])
def test_a_bare_except_cannot_keep_a_brain_running_after_its_monsters_death(function):
    scene = faulty(function)
    scene.run(0.5)
    scene.player.hit(scene["a"], 10**6)
    died = scene.time
    assert "except Exception:" in first_fault(scene).message
    assert len(scene.faults) == 1
    assert not scene.events("a", "step", since=died)


def test_a_summoned_monster_cannot_summon():
    async def breeds(me):
        me.summon("brawler")  # wrong
        await me.wait(9)

    scene = faulty(breeds)
    scene.run(ticks=1)
    implant(scene.monsters()[-1], breeds)
    assert "cannot summon" in first_fault(scene).message
