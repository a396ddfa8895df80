import pytest

from gridhold_server.model.inputs import Act, Reconnect, RunCommand, StorePaused
from gridhold_shared.requests import Drop, Press
from tests.sim.scripts_kit import ledger_of, scripted

QUEST = """
    @npc
    async def sage(player):
        if player["paid"]:
            await player.tell("Go in peace.")
        elif await player.ask("Gold?", "Yes", "No") == "Yes":
            player.give_gold(10)
            player.give("potion")
            player["paid"] = True
            await player.tell("Spend it well.")
"""
SHOP = """
    @npc
    async def sage(player):
        await player.shop("potion", "sword")
"""


def test_a_conversation_follows_the_players_choices(tmp_path):
    _, player = scripted(tmp_path, QUEST)
    player.interact("sage")
    assert (player.dialogue.speaker, player.dialogue.text) == ("Sage", "Gold?")
    player.choose("No")
    assert (player.dialogue, player.gold) == (None, 0)


def test_a_reward_and_its_variable_are_one_entry(tmp_path):
    scene, player = scripted(tmp_path, QUEST)
    player.interact("sage")
    [changes] = ledger_of(scene, lambda: player.choose("Yes"))
    assert [type(change).__name__ for change in changes] == ["GoldMoved", "ItemMoved", "VariableSet"]


INTERRUPTIONS = {
    "closing the page": lambda scene: scene.player.choose(None),
    "walking away": lambda scene: scene.player.walk_to((7, 2)),
    "reconnecting": lambda scene: scene.step(Reconnect(1)),
    "logging in again": lambda scene: scene.player.rejoin(),
    "a reload": lambda scene: scene.reload(),
    "talking again": lambda scene: scene.player.interact("sage"),
}


@pytest.mark.parametrize("how", INTERRUPTIONS)
def test_an_interruption_on_any_page_neither_loses_nor_doubles_a_reward(tmp_path, how):
    scene, player = scripted(tmp_path, QUEST)
    player.interact("sage")
    stale = player.dialogue.number
    INTERRUPTIONS[how](scene)
    assert not player.send(Press, panel=stale, action="0")
    player.interact("sage")
    player.choose("Yes")
    INTERRUPTIONS[how](scene)
    player.interact("sage")
    assert (player.dialogue.text, player.gold, player.bag) == ("Go in peace.", 10, {"potion": 1})


def test_a_command_sent_twice_cannot_pass_its_check_twice(tmp_path):
    script = """
        @command
        async def daily(player):
            if not player["paid"]:
                await player.wait(1)
                player.give_gold(5)
                player["paid"] = True
    """
    scene, player = scripted(tmp_path, script)
    scene.step(RunCommand(1, "daily", ""), RunCommand(1, "daily", ""))
    player.command("/daily")
    scene.run(seconds=2)
    assert player.gold == 5


def test_a_choice_that_was_not_offered_is_refused(tmp_path):
    _, player = scripted(tmp_path, QUEST)
    player.interact("sage")
    assert not player.send(Press, panel=player.dialogue.number, action="2")


def test_nothing_is_paid_while_the_store_is_paused(tmp_path):
    scene, player = scripted(tmp_path, QUEST)
    player.interact("sage")
    scene.step(StorePaused(True))
    assert not player.choose("Yes")
    scene.step(StorePaused(False))
    assert player.choose("Yes") and player.gold == 10


def test_each_player_has_a_conversation_of_their_own(tmp_path):
    scene, first = scripted(tmp_path, QUEST)
    second = scene.add_player((3, 1))
    first.interact("sage")
    second.interact("sage")
    first.choose("Yes")
    assert (first.gold, second.gold, second.dialogue.text) == (10, 0, "Gold?")


def test_a_shop_sells_at_the_price_and_buys_at_half(tmp_path):
    _, player = scripted(tmp_path, SHOP)
    player.give_gold(20)
    player.interact("sage")
    player.choose("Health potion")
    player.choose("Health potion")
    assert (player.dialogue.text, player.gold, player.bag) == ("You cannot afford that.", 8, {"potion": 1})
    for choice in ("Sell", "Health potion", "Back", "Goodbye"):
        player.choose(choice)
    assert (player.dialogue, player.gold, player.bag) == (None, 14, {})


def test_an_item_dropped_while_the_shop_offers_for_it_is_not_paid_for(tmp_path):
    _, player = scripted(tmp_path, SHOP)
    player.give("sword")
    player.interact("sage")
    player.choose("Sell")
    (uid,), number = player.body.player.bag.items, player.panel.number
    player.scene.step(Act(1, Drop(seq=90, uid=uid)), Act(1, Press(seq=91, panel=number, action="sell sword")))
    assert (player.gold, player.dialogue.text) == (0, "That is no longer there.")


def test_a_shop_is_a_grid_of_prices_and_counts_that_follows_the_bag(tmp_path):
    _, player = scripted(tmp_path, SHOP)
    player.give("pelt", 3)
    player.interact("sage")
    assert all(tile.dimmed and tile.price and tile.item for tile in player.panel.parts[1].choices)
    player.press("Sell")
    number = player.panel.number
    player.drop("pelt")
    assert ([(tile.item, tile.count) for tile in player.panel.parts[1].choices], player.panel.number) == (
        [("pelt", 2)],
        number,
    )


def test_every_kind_in_a_full_bag_can_be_sold(tmp_path):
    _, player = scripted(tmp_path, SHOP, {f"items/gem{number}.toml": "price = 10" for number in range(30)})
    for number in range(30):
        player.give(f"gem{number}")
    assert player.interact("sage") and player.choose("Sell")
    assert all(player.choose(f"Gem{number}") for number in range(30))
    assert (player.bag, player.gold) == ({}, 150)


def test_a_full_bag_stops_a_purchase_but_not_a_gift(tmp_path):
    script = SHOP + "    @chest\n    async def box(player): player.give('key')"
    _, player = scripted(tmp_path, script, player={"bag_size": 1})
    player.give("pelt")
    player.give_gold(100)
    player.interact("sage")
    player.choose("Sword")
    player.interact("box")
    assert (player.gold, player.bag) == (100, {"pelt": 1, "key": 1})


def test_a_door_opens_when_its_script_says_so_and_closes_by_itself(tmp_path):
    script = """
        @door
        async def gate(player):
            if player.take("key"):
                player.open()
    """
    scene, player = scripted(tmp_path, script)
    player.interact("gate")
    assert not player.walk_to((9, 2))
    player.give("key")
    player.interact("gate")
    assert player.walk_to((9, 2))
    scene.run(seconds=6)
    assert not player.step("w")


def test_a_door_with_no_script_opens_for_anyone(tmp_path):
    _, player = scripted(tmp_path, "")
    assert player.interact("gate") and player.walk_to((9, 2))


def test_a_region_runs_on_entering_and_not_on_each_step(tmp_path):
    _, player = scripted(tmp_path, "\n@region\nasync def ford(player): player['wet'] += 1")
    for cell in ((3, 3), (1, 3), (1, 4), (1, 3)):
        player.walk_to(cell)
    assert player["wet"] == 2


def test_events_run_the_scripts_for_their_subject_and_those_for_any(tmp_path):
    script = """
        @on_join
        async def anywhere(player): player.notify("joined")
        @on_join("cellar")
        async def below(player): player.notify("cellar")
        @on_kill("Critter")
        async def critter(player): player.notify("critter")
        @on_kill
        async def anything(player, monster): player.notify(f"killed {monster}")
        @on_use
        async def used(player, item): player.notify(f"used {item}")
        @command("echo")
        async def repeat(player, text): player.notify(text)
    """
    scene, player = scripted(tmp_path, script)
    scene.run(ticks=1)
    player.hit(scene["critter"])
    player.give("key")
    player.use("key")
    player.command("/echo 안녕")
    assert player.notices == ["joined", "critter", "killed critter", "used key", "안녕"]


def test_kills_count_even_while_the_last_ones_script_waits(tmp_path):
    script = """
        @on_kill
        async def later(player):
            await player.wait(2)
            player["kills"] += 1
    """
    scene, player = scripted(tmp_path, script)
    for _ in range(3):
        player.hit(scene["critter"])
        scene.run(ticks=2)
    scene.run(seconds=2)
    assert player["kills"] == 3


def test_dying_ends_a_conversation_and_runs_the_death_script(tmp_path):
    script = """
        @npc
        async def sage(player):
            player.spawn("sentry")
            await player.tell("Guards!")
            player["pardoned"] = True
        @on_death
        async def fall(player): player.travel("cellar")
    """
    scene, player = scripted(tmp_path, script, player={"hp": 1})
    player.interact("sage")
    scene.run_until(lambda: not player.alive)
    assert (player.dialogue, player["pardoned"], player.travelled_to) == (None, 0, "cellar")


def test_variables_goals_and_skills_outlast_a_login(tmp_path):
    script = """
        @command
        async def begin(player):
            player["title"], player["gone"] = "기사", 1
            player["gone"] = None
            player.set_goal("quest", "Find it")
            player.learn("FireBall")
            player.learn("fireball")
            player.give_xp(30)
    """
    _, player = scripted(tmp_path, script)
    player.command("begin")
    player.rejoin()
    assert (player["title"], "gone" in player, player.goals) == ("기사", False, ["Find it"])
    assert (player.skills, player.level) == (["combo", "bow", "fireball"], 2)


def test_a_script_heals_speaks_and_moves_its_player(tmp_path):
    script = """
        @npc
        async def sage(player):
            player.heal(5)
            player.bubble("Begone!\\x1b")
            player.travel("room", "corner")
    """
    scene, player = scripted(tmp_path, script)
    player.hp = 1
    player.interact("sage")
    assert (player.hp, player.cell, scene.events("sage", "say")[0].value) == (6, (9, 1), "Begone!")
