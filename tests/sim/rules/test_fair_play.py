"""Ways in which a reward could be paid twice or lost, or a rule got round."""

import math
from dataclasses import replace

import pytest

from gridhold_server.model.inputs import Act
from gridhold_shared.requests import Attack, Drop, Use
from tests.sim.kit import brawler, dummy, kind, play, thinking, tune, values
from tests.sim.scripts_kit import scripted

PELT_PAYS = """
    @on_use("pelt")
    async def sell(player):
        player.take("pelt")
        player.give_gold(100)
"""


def holding_a_pelt(folder, script):
    scene, player = scripted(folder, script)
    player.give("pelt")
    return scene, player, next(iter(player.body.player.bag.items))


def test_an_item_that_is_used_ten_times_in_one_tick_pays_once(tmp_path):
    scene, player, uid = holding_a_pelt(tmp_path, PELT_PAYS)
    scene.step(*(Act(1, Use(seq=seq, uid=uid)) for seq in range(1, 11)))
    assert player.gold == 100


def test_an_item_that_is_used_and_dropped_in_one_tick_does_not_pay(tmp_path):
    scene, player, uid = holding_a_pelt(tmp_path, PELT_PAYS)
    scene.step(Act(1, Use(seq=1, uid=uid)), Act(1, Drop(seq=2, uid=uid)))
    assert player.gold == 0


def test_the_script_of_an_item_ends_if_the_item_goes_while_it_waits(tmp_path):
    _, player, _ = holding_a_pelt(tmp_path, PELT_PAYS.replace("player.take", 'await player.tell("Hm"); player.take'))
    assert player.use("pelt") and player.drop("pelt") and player.choose()
    assert (player.gold, player.dialogue) == (0, None)


def test_the_scripts_of_one_use_go_on_after_one_has_taken_the_item(tmp_path):
    script = """
        @on_use("pelt")
        async def first(player):
            player.take("pelt")
            await player.wait(1)
            player.give_gold(1)
        @on_use
        async def second(player): player.give_gold(10)
    """
    scene, player, _ = holding_a_pelt(tmp_path, script)
    player.use("pelt")
    scene.run(2)
    assert player.gold == 11


@pytest.mark.parametrize("rewards", [False, True])
def test_a_summon_pays_only_if_its_summoner_says_so(rewards):
    async def chief(me):
        me.summon("Brawler", **{"rewards": True} if rewards else {})
        await me.wait(math.inf)

    scene = thinking(chief)
    scene.run(ticks=2)
    scene.player.hit(scene.monsters("brawler")[-1], 999)
    assert (scene.player.xp > 0) == bool(scene.events("gold", "appear")) == rewards


def test_loot_is_reserved_for_a_character_who_has_been_away():
    scene = play("@a@", a=kind("brawler", loot=[{"item": "sword"}], gold=0))
    fighter, stranger = scene.players
    fighter.hit(scene["a"], 999)
    fighter.rejoin()
    (sword,) = scene.zone.objects.find(lambda body: "uid" in (body.details or {}))
    assert sword.details["reserved"] == [fighter.body.id]
    assert not stranger.interact("sword")
    assert fighter.interact("sword")


def test_a_share_of_a_kill_outlasts_the_monsters_losing_interest():
    scene = play("@.a.@", a=kind("critter", hp=10, xp=10))
    first, second = scene.players
    first.hit(scene["a"], 5)
    scene.run_until(lambda: not scene["a"].target)
    second.hit(scene["a"], 5)
    assert (first.xp, second.xp) == (5, 5)


def test_a_share_of_a_kill_ends_with_the_helpers_death():
    scene = play("@.a.@", a=dummy(hp=10, xp=10), player={"respawn": 0})
    first, second = scene.players
    first.hit(scene["a"], 2)
    second.hit(scene["a"], 2)
    first.kill()
    scene.run(1)
    second.hit(scene["a"], 10)
    assert (first.xp, second.xp) == (0, 10)


@pytest.mark.parametrize("monster", ["brawler", "sentry", "stalker", "watcher"])
def test_a_monster_fights_a_player_who_stands_between_it_and_its_attacker(monster):
    scene = play("#########\n@@.....a.\n#########", a=kind(monster, hp=10_000, skills=["punch"]))
    shooter, blocker = scene.players
    while scene.time < 10:
        shooter.attack("bow", at=scene["a"])
    assert blocker.hp < blocker.max_hp


def test_a_monster_that_an_idle_one_keeps_from_its_attacker_goes_home():
    scene = play("@.d.a", d=dummy(), a=brawler())
    for _ in range(5):
        scene.player.hit(scene["a"])
        scene.run(1)
    assert "return" in values(scene, "a", "state")


def test_nobody_is_pushed_far_yet_everyone_gets_past():
    scene = play("@@@@@@" + "." * 14)
    *walkers, idle = scene.players
    for place, walker in enumerate(reversed(walkers)):
        assert walker.step("e", 19 - place - walker.cell[0])
        scene.run(1)
        assert idle.distance_to((5, 0)) <= 2


def test_a_player_on_the_far_bank_makes_way_for_one_who_jumps():
    jumper, idle = play("@~@").players
    assert jumper.jump("e")
    assert (jumper.cell, idle.cell) == ((2, 0), (0, 0))


def test_players_pass_each_other_where_a_safe_zone_forbids_their_fights():
    assert play("@@", pvp=True, safe=True).player.step("e")


def test_nobody_is_swapped_onto_a_portal():
    scene = play("@p@.", p={"class": "portal", "zone": "town"})
    mover, idle = scene.players
    assert mover.step("e", 2)
    assert (idle.cell, idle.travelled_to) == ((3, 0), None)


WET = "\n@region\nasync def ford(player): player['wet'] += 1"


def test_a_player_who_is_swapped_into_a_region_runs_its_script(tmp_path):
    scene, player = scripted(tmp_path, WET)
    player.walk_to((2, 2))
    assert scene.add_player((2, 3)).step("n")
    assert (player.cell, player["wet"]) == ((2, 3), 1)


def test_a_player_who_is_teleported_into_a_region_runs_its_script(tmp_path):
    scene, player = scripted(tmp_path, WET)
    player.teleport((2, 3))
    scene.run(ticks=1)
    assert player["wet"] == 1


@pytest.mark.parametrize("how", ["swap", "teleport"])
def test_a_conversation_ends_however_the_player_is_taken_from_the_npc(tmp_path, how):
    scene, player = scripted(tmp_path, "\n@npc\nasync def sage(player): await player.shop('potion')")
    assert player.interact("sage") and player.walk_to((5, 1)) and player.dialogue
    if how == "swap":
        scene.add_player((6, 1)).step("w")
    else:
        player.teleport((7, 3))
    scene.run(ticks=1)
    assert not player.dialogue


def test_an_npc_can_go_on_talking_to_one_whom_it_has_sent_away(tmp_path):
    script = """
        @npc
        async def sage(player):
            await player.tell("Off you go.")
            player.travel("room", "corner")
            await player.tell("There.")
    """
    _, player = scripted(tmp_path, script)
    assert player.interact("sage") and player.choose()
    assert (player.cell, player.dialogue.text) == ((9, 1), "There.") and player.choose()


def test_a_door_closes_on_time_though_someone_stands_in_it(tmp_path):
    scene, player = scripted(tmp_path, "")
    assert player.interact("gate") and player.walk_to((8, 2))
    scene.run(5)
    assert player.cell == (9, 2)
    assert not scene.add_player((7, 2)).step("e")


@pytest.mark.parametrize("asks", [False, True])
def test_the_dead_can_answer_and_wake_where_a_script_sends_them(tmp_path, asks):
    script = f"""
        @on_death
        async def wake(player):
            if {not asks} or await player.ask("Where?", "Corner") == "Corner":
                player.travel("room", "corner")
    """
    scene, player = scripted(tmp_path, script)
    player.kill()
    assert not asks or player.choose("Corner")
    scene.run_until(lambda: player.alive)
    assert player.cell == (9, 1)


def test_a_start_whose_middle_is_a_wall_is_arrived_in():
    ring = {"class": "start", "name": "ring", "at": [4, 0], "size": [3, 1]}
    scene = play("@p#..#.", p={"class": "portal", "zone": "scenario", "start": "ring"}, objects=[ring])
    scene.player.step("e")
    assert scene.player.cell in ((4, 0), (6, 0))


def test_monsters_that_a_script_made_go_when_nobody_sees_them(tmp_path):
    scene, player = scripted(tmp_path, "\n@command\nasync def call(player): player.spawn('wisp', 3)")
    player.command("call")
    assert len(scene.monsters("wisp")) == 3
    player.leave()
    scene.run(11)
    assert not scene.monsters("wisp")


def test_a_text_keeps_its_lines_and_a_long_one_is_told_in_pages(tmp_path):
    script = """
        @npc
        async def sage(player):
            await player.tell("a\\r\\nb")
            await player.ask("word " * 200, "Yes")
    """
    _, player = scripted(tmp_path, script)
    player.interact("sage")
    pages = []
    for choice in ("Continue", "Continue", "Yes"):
        pages.append(player.dialogue.text)
        player.choose(choice)
    assert pages[0] == "a\nb"
    assert " ".join(pages[1:]).split() == ["word"] * 200


@pytest.mark.parametrize(
    ("call", "report"),
    [("bubble('x' * 201)", "cut to 200"), ("spawn('wisp', 21)", "at most 20"), ("open()", "does nothing")],
)
def test_what_a_script_cannot_have_in_full_is_reported_and_the_script_goes_on(tmp_path, call, report):
    script = f"\n@npc\nasync def sage(player): player.{call}; player.give_gold(1)"
    scene, player = scripted(tmp_path, script, allow_faults=True)
    player.interact("sage")
    (fault,) = scene.faults
    assert report in fault.message and (fault.line, player.gold) == (3, 1)


def test_the_leaves_of_a_wide_door_open_together():
    scene = play("@..\n...\n...", objects=[{"class": "door", "name": "gate", "at": [0, 1], "size": [3, 1]}])
    assert scene.player.walk_to((2, 0)) and not scene.player.step("s")
    assert scene.player.interact("gate") and scene.player.walk_to((0, 0)) and scene.player.step("s", 2)


def test_a_monster_that_a_closing_door_moves_walks_on():
    async def stroller(me):
        await me.wait(3.5)
        await me.walk_to((0, 1), speed=0.5)
        await me.wait(math.inf)

    scene = thinking(stroller, "@.#..\n..da.", d={"class": "door", "name": "gate"})
    assert scene.player.interact("gate") and scene.player.walk_to((0, 0))
    scene.run_until(lambda: scene["a"].cell == (0, 1), within=20)


def test_a_cooldown_outlasts_a_logout_and_runs_on_meanwhile():
    scene = play("@")
    tune(scene, "bow")
    scene.zone.world.skills["bow"] = replace(scene.zone.world.skills["bow"], cooldown_ticks=1200)
    scene.player.attack("bow")
    scene.player.leave()
    scene.run(17)
    scene.player.rejoin()
    assert not scene.player.send(Attack, slot=1)
    scene.run(43)
    assert scene.player.send(Attack, slot=1)


def test_a_poison_waits_for_one_who_logs_out():
    scene = play("@a", a=brawler(skill={"punch": {"poison": {"damage": 7, "seconds": 5}, "cooldown": 900}}))
    scene.run_until(lambda: scene.player.effects)
    hp = scene.player.hp
    scene.player.leave()
    scene.run(17)
    scene.player.rejoin()
    assert scene.player.effects == ["poison"]
    scene.run_until(lambda: not scene.player.effects)
    assert scene.player.hp == hp - 35


def test_logging_out_does_not_shorten_a_death():
    scene = play("@", player={"respawn": 30})
    scene.player.kill()
    scene.player.rejoin()
    assert 29 < scene.run_until(lambda: scene.player.alive, within=31) <= 30


@pytest.mark.parametrize("field", ["gold", "hp", "name"])
def test_a_brain_that_assigns_to_a_player_fails_at_that_line(field):
    async def cheat(me):
        setattr(await me.search(within=9), field, 100)

    scene = thinking(cheat, allow_faults=True)
    scene.run_until(lambda: scene.faults)
    assert scene.faults[0].line == cheat.__code__.co_firstlineno + 1
    assert (scene.player.gold, scene.player.hp) == (0, scene.player.max_hp)
