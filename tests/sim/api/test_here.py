import pytest

from gridhold_server.model.inputs import Act, RunCommand
from gridhold_server.model.ledger import WORLD, VariableAdded, VariableSet
from gridhold_server.testing import Scenario
from gridhold_shared.requests import Interact
from tests.lasting import as_command, lasting_world

GATE, HOARD = (5, 2), (4, 3)


@pytest.fixture
def play(tmp_path):
    return lambda scripts, **options: Scenario(world=lasting_world(tmp_path, scripts), **options)


@pytest.fixture
def do(play):
    def run(body, **options):
        scene = play(as_command(body), **options)
        scene.player.command("do")
        scene.run(ticks=3)
        return scene

    return run


def test_a_locked_door_opens_only_for_a_script_and_stays_open_until_closed(play):
    scene = play("""
        @chest
        async def lever(player: Hero):
            gate = player.object.data["opens"]
            player.here.close(gate) if player.here.object(gate).is_open else player.here.open(gate)
    """)
    scene.player.interact("gate")
    assert scene.player.notices == ["It is locked."]
    assert not scene.object("gate").is_open
    scene.player.interact("lever")
    scene.run(20)
    scene.reload()
    assert scene.player.walk_to((7, 2))
    scene.player.interact("lever")
    assert scene.zone.grid.is_blocked(*GATE)


def test_a_door_opened_for_some_seconds_closes_on_whoever_stands_in_it(do):
    scene = do('player.here.open("gate", seconds=3)')
    assert scene.player.walk_to(GATE)
    scene.run(3)
    assert scene.zone.grid.is_blocked(*GATE)
    assert scene.player.cell != GATE
    assert "open:gate" not in scene.here


def test_a_chest_that_is_shown_moves_aside_whoever_stands_there(play):
    scene = play(as_command('player.here.show(text)\nplayer.here.hide("sage")'))
    assert scene.player.walk_to(HOARD)
    scene.player.command("do hoard")
    scene.reload()
    assert scene.player.cell != HOARD
    assert (scene.object("hoard").is_shown, scene.object("sage").is_shown) == (True, False)
    assert not scene.player.walk_to(HOARD)
    assert scene.player.walk_to((2, 3))


def test_an_npc_can_hide_itself_and_finish_its_talk(play):
    scene = play("""
        @npc
        async def sage(player: Hero):
            player.here.hide("sage")
            player.bubble("Farewell")
            await player.tell(player.object.data["mood"])
    """)
    scene.player.interact("sage")
    assert scene.player.dialogue.text == "grim"
    assert "s" not in str(scene)


def test_a_fault_undoes_the_zones_and_the_worlds_share_too(do):
    scene = do(
        """
        player["mine"] = player.here["pulls"] = player.world["flag"] = 1
        player.world["count"] += 1
        player.here.open("gate")
        player.here.spawn("statue", at="altar")
        player.world.announce("Too soon")
        1 / 0
        """,
        allow_faults=True,
    )
    assert "ZeroDivisionError" in str(scene.faults[0])
    assert not any(("mine" in scene.player, "pulls" in scene.here, "flag" in scene.world, "count" in scene.world))
    assert scene.zone.grid.is_blocked(*GATE)
    assert not any(isinstance(change, VariableSet | VariableAdded) for change in scene.ledger)
    assert not (scene.monsters() or "Too soon" in scene.player.notices)


def test_a_spawned_monster_waits_in_an_empty_zone_and_its_death_runs_one_script(play):
    scene = play(
        as_command('player.here.spawn("statue", at="altar")')
        + """
@on_monster_death("statue")
async def freed(here: Here, monster):
    here["deaths"] += 1
    for player in here.players:
        player.give_xp(monster.data["worth"])
    here.announce(f"{len(here.monsters('statue'))} left")
"""
    )
    ann, bob = scene.player, scene.add_player()
    ann.command("do")
    ann.leave()
    bob.leave()
    scene.run(30)
    scene.reload()
    ann.rejoin()
    bob.rejoin()
    scene.run(1)
    statue = scene["statue"]
    assert (statue.cell, statue.memory) == ((8, 2), {"worth": 7})
    bob.hit(statue)
    ann.hit(statue, 99)
    scene.run(60)
    assert (scene.here["deaths"], ann.xp, bob.xp, bob.notices[-1]) == (1, 7, 7, "0 left")
    assert not scene.monsters()


def test_a_script_can_do_something_to_each_of_a_crowd(tmp_path):
    world = lasting_world(tmp_path, as_command('for it in player.here.players:\n    it.hurt(1)\n    it.bubble("Ouch")'))
    scene = Scenario("#" * 32 + "\n#" + "@" * 30 + "#\n" + "#" * 32, world=world)
    scene.player.command("do")
    assert {player.max_hp - player.hp for player in scene.players} == {1}


def test_a_player_who_has_left_can_be_given_nothing(play):
    body = "others = player.here.players[1:]\nawait player.wait(1)\nothers[0].give_gold(5)"
    scene = play(as_command(body), allow_faults=True)
    bob = scene.add_player()
    scene.player.command("do")
    bob.leave()
    scene.run(1)
    assert "has left the zone" in str(scene.faults[0])
    bob.rejoin()
    assert bob.gold == 0


def test_only_a_scripts_own_player_can_be_asked(play):
    scene = play(as_command('await player.here.players[1].tell("Psst")'), allow_faults=True)
    bob = scene.add_player()
    scene.player.command("do")
    assert "only a script's own player" in str(scene.faults[0])
    assert bob.dialogue is None


def test_once_a_day_is_by_the_worlds_midnight_and_a_clock_set_back_pays_nothing(play):
    scene = play(as_command('if player.once("daily", every="day"):\n    player.give_gold(1)'), now="2030-01-01T23:59")
    paid = []
    for now in ("2030-01-01T23:59", "2030-01-01T23:59:30", "2030-01-02T00:00", "2030-01-01T23:00", "2030-01-02T08:00"):
        scene.now = now
        scene.player.command("do")
        paid.append(scene.player.gold)
    assert paid == [1, 1, 2, 2, 2]


def test_now_is_in_the_worlds_time_zone(do):
    scene = do('player.notify(f"{player.now:%H:%M %Z} {player.here.name}")', now="2030-01-01T12:00Z")
    assert scene.player.notices == ["21:00 KST hall"]


def test_rankings_and_claims_count_those_who_have_left(play):
    scene = play(
        as_command("""
        player["score"] = int(text)
        player.notify(str((await player.world.claim("first"), await player.world.top("score", 2))))
        """)
    )
    ann, bob = scene.player, scene.add_player()
    for player, score in (ann, 3), (bob, 5), (ann, 9):
        player.command(f"do {score}")
        scene.run(ticks=3)
    ann.leave()
    bob.command("do 4")
    scene.run(ticks=3)
    assert ann.notices == ["(True, [('player', 3)])", "(True, [('player', 9), ('player2', 5)])"]
    assert bob.notices[-1] == "(False, [('player', 9), ('player2', 4)])"


def test_a_worlds_count_serves_as_any_number(do):
    scene = do("""
        player.world["pot"] += 5
        player.world["pot"] -= 2
        player.give_gold(player.world["pot"])
        player["seen"] = player.world["copy"] = player.world["pot"] + 1
        player.world["pot"] = player.world["pot"] * 2
    """)
    assert (scene.player.gold, scene.player["seen"], scene.world["copy"], scene.world["pot"]) == (3, 4, 4, 6)
    assert {type(scene.player["seen"]), type(scene.world["copy"])} == {int}


def test_a_worlds_number_that_is_kept_and_assigned_again_is_not_added_again(do):
    scene = do("""
        world = player.world
        world["a"] = world["b"] = 10
        following, before = world["a"] + 1, world["b"]
        world["a"] = following
        world["a"] = following
        world["b"] = 0
        world["b"] = before + 1
    """)
    assert (scene.world["a"], scene.world["b"]) == (11, 11)


def test_adding_an_answer_keeps_what_others_added_meanwhile(do):
    scene = do('player.world["pot"] += await player.ask_number("How much?")')
    scene.world["pot"] = 100
    scene.player.answer(5)
    assert scene.world["pot"] == 105


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("player.here.open(text or 'gat')", "no door or chest here named 'gat'. Did you mean 'gate'?"),
        ("player.here.hide(text or 'gate')", "no npc or chest here named 'gate'"),
        ("player.here.spawn('statue', at=text or 'alter')", "no place 'alter'. Did you mean 'altar'?"),
        ("player.here.spawn('statue', at=(0, 0))", "(0, 0) is not floor"),
        ("player.here.spawn('statue', 300)\nplayer.here.spawn('statue', 300)", "at most 500 monsters"),
        ("player.here['open:gate'] = True", "without ':'"),
        ("player.object.data", "player.object is for the script of"),
        ("player.world['x'] = [1]", "a variable holds"),
        ("player.world['x'] = 'a'\nplayer.world.add('x')", "only a number can be added to"),
        ("player.world.add('x', 0.5)", "whole number"),
        ("await player.world.top('x', 101)", "1 to 100"),
        ("player.once('x', every='year')", "'every' is one of"),
        ("player.here.object('lever').data['tags'].append(1)", "'tuple' object has no attribute"),
        ("for n in range(21):\n    player.world.announce('Hear ye')", "at most 20 times"),
        (
            "for n in range(1001):\n    player.here[str(n)] = 1\n    n % 500 or await player.wait(0)",
            "a zone has at most 1000",
        ),
        (
            "for n in range(1001):\n    player.world.add(str(n))\n    n % 500 or await player.wait(0)",
            "a world has at most 1000",
        ),
    ],
)
def test_a_mistake_is_named(do, body, words):
    (fault,) = do(body, allow_faults=True).faults
    assert words in str(fault)
    assert fault.file.endswith("it.py")


def test_a_sum_that_is_put_back_is_what_it_says(do):
    scene = do("""
        n = player.world["n"]
        for _ in range(3):
            n += 1
            player.world["n"] = n
        player.world["pot"] = 100
        player.give_gold(player.world["pot"])
        player.world["pot"] = 0
        player.give_gold(5)
        player.world["pot"] = player.gold
        player.world["same"] += 0
        await player.ask_number("How much?", most=player.world["pot"])
    """)
    assert (scene.world["n"], scene.world["pot"], type(scene.player.gold)) == (3, 105, int)
    assert VariableAdded(WORLD, "same", 0) in scene.ledger


@pytest.mark.parametrize("talk", ['await player.tell("Take it")', "pass"])
def test_a_treasure_that_hides_itself_pays_once(play, talk):
    scene = play(f"""
        @npc
        async def sage(player: Hero):
            {talk}
            player.give_gold(100)
            player.here.hide("sage")
    """)
    players = scene.player, scene.add_player()
    for player, cell in zip(players, [(1, 3), (3, 3)], strict=True):
        player.teleport(cell)
    sage = scene.zone.placed[2, 3].id
    scene.step(*(Act(number, Interact(seq=1, id=sage)) for number in (1, 2)))
    for player in players:
        if player.dialogue:
            player.choose()
    assert [player.gold for player in players] == [100, 0]


def test_a_schedule_that_outlasts_its_interval_finishes(play):
    scene = play('@every(seconds=2)\nasync def slow(here):\n    await here.wait(3)\n    here["done"] += 1')
    scene.run(9.5)
    assert scene.here["done"] == 2


def test_a_script_that_hangs_does_not_switch_off_its_namesake(tmp_path):
    healthy = 'from gridhold_server import every\n@every(seconds=1)\nasync def tick(here):\n    here["n"] += 1'
    stuck = "@every(seconds=1)\nasync def tick(here):\n    while True: pass"
    scene = Scenario(world=lasting_world(tmp_path, stuck, **{"scripts/a.py": healthy}), allow_faults=True)
    scene.run(3.5)
    assert (scene.here["n"], len(scene.faults)) == (3, 1)


def test_each_traveller_has_a_fare_of_their_own(play):
    body = """
        player.world["toll"] = 10
        for it in player.here.players:
            it.take_gold(it.world["toll"])
            it.travel("yard")
    """
    scene = play(as_command(body))
    for player in scene.player, scene.add_player():
        player.give_gold(10)
    fares = [crossing.fare for crossing in scene.step(RunCommand(1, "do", "")).crossings]
    assert [(fare.gold, type(fare.gold)) for fare in fares] == [(10, int)] * 2
