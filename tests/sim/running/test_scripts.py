from pathlib import Path

import pytest

from tests.sim.scripts_kit import ledger_of, scripted

# Each is tried after a reward, and its fault must hold those words.
MISTAKES = {
    "1 / 0": "ZeroDivisionError",
    "raise SystemExit": "SystemExit",
    "raise __import__('asyncio').CancelledError": "CancelledError",
    "await __import__('asyncio').sleep(0)": "asyncio cannot be used",
    "player.tell('Hello')": "'await' is missing before tell",
    "await player.give('potion')": "remove 'await'",
    "player.give('potoin')": "Did you mean 'potion'?",
    "player.give(['potion'])": "there is no item",
    "player.give('potion', 10**6)": "cannot hold more",
    "player.give('potion', -1)": "whole number",
    "player.give_gold(2.5)": "whole number",
    "player.give_gold(True)": "whole number",
    "player.give_gold(999_999_999)": "cannot hold more",
    "player.take_gold(-5)": "whole number",
    "player.give_xp(float('nan'))": "whole number",
    "player.gold += 5": "give_gold()",
    "player.stage = 1": "player['stage']",
    "player['x'] = [1]": "a variable holds",
    "player['x'] = 2**63": "a variable holds",
    "player['x'] = 'nul\\0'": "a variable holds",
    "player['x'] = '\\ud800'": "a variable holds",
    "player['skill:slam'] = 'x'": "without ':'",
    "player[7] = 1": "a variable's name",
    "list(player)": "not iterable",
    "player.notfy('x')": "Did you mean 'notify'?",
    "await player.wait('1')": "number of seconds",
    "await player.wait(float('nan'))": "number of seconds",
    "await player.ask('Which?', ['a', 'b'])": "ask() takes",
    "await player.shop('key')": "add a price",
    "player.travel('room', 'nowhere')": "there is no start",
    "while True: player.give_gold(1)": "every loop needs an await",
    "while True: player.spawn('wisp', 20)": "between two waits",
}


@pytest.fixture(scope="module")
def mistaken(tmp_path_factory):
    """Loaded once, with a command for each mistake."""
    commands = (
        f"\n@command\nasync def try{number}(player):\n    pay(player)\n    {line}"
        for number, line in enumerate(MISTAKES)
    )
    pay = """
def pay(player):
    player.give("sword"), player.take("pelt"), player.give_gold(5), player.give_xp(500), player.learn("mend")
    player.once("paid"), player.travel("cellar"), player.spawn("wisp"), player.bubble("Paid")"""
    scene, player = scripted(tmp_path_factory.mktemp("world"), "".join(commands) + pay, allow_faults=True)
    player.give("pelt")
    scene.run(ticks=1)
    return scene


@pytest.mark.parametrize("line", MISTAKES)
def test_a_mistake_is_reported_with_its_line_and_all_before_it_is_undone(mistaken, line):
    scene, player, number = mistaken, mistaken.player, list(MISTAKES).index(line)
    player.hp, scene.faults = 7, []
    assert ledger_of(scene, lambda: player.command(f"try{number}")) == []
    [fault] = scene.faults
    assert (Path(fault.file).name, fault.line) == ("play.py", 5 + 4 * number)
    assert MISTAKES[line] in fault.message
    assert (player.gold, player.level, player.bag, player["paid"], len(player.skills)) == (0, 1, {"pelt": 1}, 0, 2)
    assert player.hp <= 10 and not (player.travelled_to or scene.monsters("wisp") or scene.events(what="say"))
    assert set(player.notices) == {"That did not work: the world's script has a fault."}


def test_what_was_done_before_an_earlier_wait_stands(tmp_path):
    script = """
        @npc
        async def sage(player):
            player.give_gold(1)
            await player.tell("More?")
            player.give_gold(10)
            raise ValueError
    """
    _, player = scripted(tmp_path, script, allow_faults=True)
    player.interact("sage")
    player.choose()
    assert (player.gold, player.dialogue) == (1, None)


def test_a_reward_that_is_recorded_only_after_a_wait_is_reported(tmp_path):
    script = """
        @npc
        async def sage(player):
            player.give_gold(1)
            await player.tell("Here.")
            player["paid"] = True
    """
    _, player = scripted(tmp_path, script)
    player.interact("sage")
    with pytest.raises(AssertionError, match=r"play\.py:5: .*pay it twice"):
        player.choose()


def test_a_script_that_hangs_is_undone_and_switched_off(tmp_path):
    script = """
        @command
        async def spin(player):
            player.give_gold(1)
            while True: pass
    """
    scene, player = scripted(tmp_path, script, allow_faults=True)
    player.command("spin")
    player.command("spin")
    assert [fault.line for fault in scene.faults] == [5]
    assert player.gold == 0 and player.step("se")


@pytest.mark.parametrize("has_left", [False, True])
def test_a_player_kept_in_a_global_cannot_be_changed_later(tmp_path, has_left):
    script = """
        kept = []
        @command
        async def keep(player): kept.append(player)
        @command
        async def pay(player): kept[0].give_gold(5)
    """
    scene, first = scripted(tmp_path, script, allow_faults=True)
    second = scene.add_player((4, 2))
    first.command("keep")
    if has_left:
        first.leave()
    assert ledger_of(scene, lambda: second.command("pay")) == []
    assert "not in globals" in scene.faults[0].message and first.gold == 0


@pytest.mark.parametrize(
    "ending",
    [
        "finally: player.give_gold(5)",
        "finally: await player.tell('Wait!')",
        "except BaseException: await player.wait(1); player.give_gold(5)",
    ],
)
def test_a_script_that_is_cut_short_cannot_pay_or_talk_on(tmp_path, ending):
    script = f"""
        @npc
        async def sage(player):
            try: await player.tell("Stay.")
            {ending}
    """
    scene, player = scripted(tmp_path, script, allow_faults=True)
    player.interact("sage")
    assert ledger_of(scene, lambda: (player.choose(None), scene.run(seconds=2))) == []
    assert [fault.line for fault in scene.faults] == [5]
    assert player.dialogue is None
