"""The brain API."""

import math
from dataclasses import replace

import pytest

from gridhold_server import Direction
from gridhold_server.brains import hunter
from tests.sim.kit import brawler, dummy, implant, play, room, thinking, times, trail, values


def said(scene):
    return values(scene, "a", "say")


def test_a_brain_that_returns_starts_again():
    async def parrot(me):
        me.say(me.now)
        await me.wait(1)

    scene = thinking(parrot)
    scene.run(2.5)
    assert said(scene) == ["0.05", "1.1", "2.15"]


def test_it_tells_the_enemies_near_it_from_its_friends():
    async def scout(me):
        me.say([[it.cell for it in near] for near in (me.enemies_within(5), me.friends_within(5))])
        await me.wait(9)

    scene = thinking(scout, "a.k@.@.k.@", k=dummy())
    scene.run(0.1)
    assert said(scene) == ["[[(3, 0), (5, 0)], [(2, 0)]]"]


def test_until_leaves_its_block_in_the_tick_that_the_condition_holds():
    async def napper(me):
        with me.until(lambda: me.now >= 1) as woken:
            await me.wait(math.inf)
        me.say(bool(woken))
        await me.wait(9)

    scene = thinking(napper)
    scene.run(2)
    assert (said(scene), times(scene, "a", "say")) == (["True"], [1])


def test_a_block_that_runs_to_its_end_is_false():
    async def napper(me):
        with me.until_hit() as hit, me.for_at_most(5) as late, me.until(lambda: False) as never:
            await me.wait(0.5)
        me.say((bool(hit), bool(late), bool(never)))

    scene = thinking(napper)
    scene.run(1)
    assert said(scene) == ["(False, False, False)"]


def test_a_condition_that_already_holds_skips_the_block_and_cannot_hang_a_loop():
    async def restless(me):
        while True:
            with me.until(lambda: True):
                await me.step(Direction.E)
                me.say("stepped")

    scene = thinking(restless, "a#@")
    scene.run(1)
    assert said(scene) == []


def test_an_outer_block_leaves_those_inside_it_and_runs_their_finally():
    async def nested(me):
        with me.for_at_most(1) as outer:
            try:
                with me.for_at_most(2) as inner:
                    await me.wait(3)
            except Exception:
                me.say("swallowed")
            finally:
                me.say("finally")
        me.say((bool(outer), bool(inner)))

    scene = thinking(nested)
    scene.run(1.5)
    assert said(scene) == ["finally", "(True, False)"]


def test_until_hit_carries_on_after_the_block_when_the_stagger_ends():
    async def sleeper(me):
        me.say("start")
        with me.until_hit():
            await me.wait(math.inf)
        me.say(me.attacker.name)
        await me.wait(9)

    scene = thinking(sleeper)
    scene.run(12)
    scene.player.hit(scene["a"])
    scene.run(1)
    assert (said(scene), times(scene, "a", "say")[-1]) == (["start", "player"], 12.25)


def test_a_new_target_restarts_the_brain_but_a_further_hit_does_not():
    async def announcer(me):
        me.say(me.target and me.target.name)
        await me.wait(60)

    scene = thinking(announcer, "a@@")
    scene.run(0.1)
    for player, damage in (scene.players[0], 1), (scene.players[0], 1), (scene.players[1], 9):
        player.hit(scene["a"], damage)
        scene.run(0.5)
    assert said(scene) == ["None", "player", "player2"]


def test_memory_survives_restarts_and_reloads_and_is_emptied_by_a_return():
    async def counter(me):
        memory = me.memory
        me.memory["other"] = (1, "two")
        memory["starts"] = memory.get("starts", 0) + 1
        await me.wait(60)

    scene = thinking(counter, "a@@")
    scene.run(0.1)
    scene.player.hit(scene["a"])
    scene.run(0.5)
    scene.reload()
    assert scene["a"].memory == {"starts": 2, "other": (1, "two")}
    scene.player.leave()
    scene.run(0.1)
    assert scene["a"].memory == {}


@pytest.mark.parametrize("ending", ["death", "logout"])
def test_verbs_fail_and_wait_for_a_player_who_is_gone(ending):
    async def dweller(me):
        ghost = me.players_within(9)[0]
        while ghost.alive:
            await me.wait(0.1)
        began = me.now
        results = [await me.chase(ghost), await me.approach(ghost), await me.attack(ghost)]
        me.say((any(results), me.can_hit(ghost), me.tracks(ghost, within=9), me.target, me.now - began > 0.14))
        await me.flee(ghost, seconds=60)

    scene = thinking(dweller, "a@k........@", k=brawler(attack=10**6))
    if ending == "logout":
        scene.run(0.1)
        scene.player.leave()
    scene.run(2.5)
    assert said(scene) == ["(False, False, False, None, True)"]


def test_search_in_sight_passes_over_a_player_behind_a_wall():
    async def peeker(me):
        await me.search(within=9, in_sight=True)

    scene = thinking(peeker, "@#a....@")
    scene.run(1.1)
    assert scene["a"].target is scene.players[1]


def test_verbs_that_have_nothing_to_do_cannot_hang_a_loop():
    async def busy(me):
        while True:
            await me.chase(await me.search(within=2))

    scene = thinking(busy, "a@")
    scene.run(2)
    assert scene["a"].target is scene.player


@pytest.mark.parametrize(
    ("goal", "arrives"), [((2, 0), True), ((0, 0), True), ((3, 0), False), ((4, 0), False), ((-5, 99), False)]
)
def test_walk_to_says_whether_it_arrived(goal, arrives):
    async def walker(me):
        me.say((me.can_reach(goal), await me.walk_to(goal)))
        await me.wait(9)

    scene = thinking(walker, "a..#.@")
    scene.run(1)
    assert said(scene) == [str((arrives, arrives))]


def test_flee_slides_along_the_end_of_the_leash():
    async def coward(me):
        await me.flee((0, 4), seconds=9)

    scene = thinking(coward, room(12, 9, {(4, 4): "a", (0, 0): "@"}), a=brawler(leash=3))
    assert all(math.dist(cell, (4, 4)) <= 3 for cell in trail(scene["a"], 4))
    assert scene["a"].cell == (7, 4)


def test_use_keeps_a_skill_without_diagonals_on_a_row_or_column():
    async def shooter(me):
        await me.use(at=(4, 3))

    scene = thinking(shooter, room(5, 4, {(0, 0): "a", (4, 0): "@"}), a="archer")
    scene.run_until(lambda: scene.events("player", "hurt"), within=1.5)


def test_go_home_heals_and_starts_the_brain_again():
    async def quitter(me):
        me.say(me.hp)
        await me.walk_to((3, 0))
        await me.go_home("bored")
        me.say("never")

    scene = thinking(quitter, a=brawler(hp=9))
    scene["a"].hp = 1
    scene.run(2)
    assert (said(scene), scene["a"].decisions) == (["1", "9"], ["returning: bored"])


def test_call_for_help_counts_those_who_came():
    async def crier(me):
        await me.search(within=9)
        me.say(me.call_for_help(2))
        await me.wait(9)

    scene = thinking(crier, "dad.d...@", d=dummy())
    scene.run(1.1)
    assert said(scene) == ["2"]


def test_summons_are_limited_and_fight_the_summoners_target():
    async def summoner(me):
        await me.search(within=20)
        me.say((me.summon("wisp", 15), me.summon("wisp", 15), me.summons))
        await me.wait(9)

    scene = thinking(summoner, room(9, 9, {(0, 0): "a", (8, 8): "@"}))
    scene.run_until(lambda: said(scene))
    assert said(scene) == ["(15, 5, 20)"]
    assert {wisp.target for wisp in scene.monsters("wisp")} == {scene.player}


def test_a_summon_whose_own_blow_ends_the_fight_vanishes_cleanly():
    async def summoner(me):
        await me.search(within=9)
        me.summon("brawler")
        await me.wait(60)

    scene = thinking(summoner, "a.@", player={"hp": 1})
    scene.run_until(lambda: len(scene.monsters()) == 2)
    skills = scene.monsters("brawler")[1].body.kind.skills
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(skills, "punch", replace(skills["punch"], windup_ticks=0))
        scene.run_until(lambda: not scene.player.alive)
    assert (len(scene.monsters()), scene.zone.brains.awake) == (1, 1)


def test_a_finally_clause_cannot_bring_the_dead_back_into_the_fight():
    async def undead(me):
        try:
            await me.wait(60)
        finally:
            me.say("ouch")
            me.give_up()
            me.notice(within=9)
            me.summon("wisp")

    scene = thinking(undead, a=brawler(hp=1))
    scene.run(0.1)
    scene.player.hit(scene["a"])
    assert (said(scene), scene["a"].state, scene.zone.engaged, scene.monsters()) == (["ouch"], "dead", {}, [])


def test_one_brain_can_hand_over_to_another():
    async def keen(me):
        await hunter(me, search_radius=9)

    scene = implant(play("a.......@", a=brawler())["a"], keen)
    scene.run_until(lambda: scene.events("player", "hurt"), within=5)


def test_speech_is_printable_and_cannot_flood():
    async def chatterbox(me):
        for _ in range(1000):
            me.say("\x1b[2Jhello" * 100)
        await me.wait(9)

    scene = thinking(chatterbox, allow_faults=True)
    scene.run(1)
    assert len(said(scene)) == 32
    assert said(scene)[0].isprintable()
