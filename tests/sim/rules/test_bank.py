from random import Random

import pytest

from gridhold_server.model.inputs import StorePaused
from gridhold_server.model.ledger import MAX_GOLD
from gridhold_server.testing import Playtest, Scenario
from tests.worlds import write_world

FILES = {
    "scripts/bank.py": """
        from gridhold_server import command

        @command
        async def bank(player):
            await player.bank()

        @command
        async def go(player):
            player.travel("cellar")
    """,
    "maps/cellar.txt": "@..",
    "items/nail.toml": 'sprite = "key"\nstack = 10',
    "classes/monk.toml": "",
}


def world(folder, bank_size=3):
    manifest = f'id = "test"\nstart = "room"\n[player]\nbag_size = 4\nbank_size = {bank_size}'
    return write_world(folder, FILES | {"world.toml": manifest})


def at_bank(player, gold=0, **items):
    for item, count in items.items():
        player.give(item, count)
    player.give_gold(gold)
    player.command("bank")
    player.scene.run(ticks=5)
    return player


@pytest.fixture
def player(tmp_path):
    return Scenario(world=world(tmp_path)).player


def test_items_parts_of_stacks_and_gold_go_in_and_come_out(player):
    at_bank(player, 50, nail=25, sword=1)
    assert player.deposit("nail", 13) and player.deposit("sword") and player.deposit_gold(20)
    assert (player.bag, player.gold) == ({"nail": 12}, 30)
    assert (player.bank, player.bank_gold) == ({"nail": 13, "sword": 1}, 20)
    assert [(it.title, it.gold) for it in player.panel.parts[1:3]] == [("Bag 2/4", 30), ("Bank 3/3", 20)]
    assert not player.withdraw("nail", 14) and not player.withdraw_gold(21) and not player.deposit_gold(0)
    assert player.withdraw("nail", None) and player.withdraw_gold() and player.press("Goodbye")
    assert (player.bag, player.gold, player.panel) == ({"nail": 25}, 50, None)


def test_a_count_moves_whole_or_not_at_all_and_all_means_what_fits(player):
    at_bank(player, nail=35, sword=1)
    assert not player.deposit("nail", 31) and "room for only 30" in player.dialogue.text and not player.bank
    assert player.deposit("nail", None) and player.bank == {"nail": 30}
    assert not player.deposit("sword") and player.dialogue.text == "Your bank is full."
    player.give("pelt", 2)
    assert player.withdraw("nail", None) and player.bag["nail"] == 10 and "Your bag is full." in player.dialogue.text


def test_neither_purse_overflows(player):
    at_bank(player, MAX_GOLD).deposit_gold()
    player.give_gold(5)
    assert not player.deposit_gold() and not player.withdraw_gold(MAX_GOLD)
    assert player.withdraw_gold() and (player.gold, player.bank_gold) == (MAX_GOLD, 5)


def test_what_is_worn_stays_on(player):
    at_bank(player, sword=2).use("sword")
    assert player.deposit("sword", None) and not player.deposit("sword")
    assert (player.equipped, player.bank, player.dialogue.text) == (["sword"], {"sword": 1}, "Take that off first.")


def test_nothing_moves_while_saving_is_paused(player):
    at_bank(player, 5, nail=1).scene.step(StorePaused(True))
    assert not player.deposit("nail") and not player.deposit_gold()
    player.scene.step(StorePaused(False))
    assert player.deposit("nail")


def test_a_bank_outlasts_portals_logins_crashes_a_lower_size_and_a_lost_kind(tmp_path):
    game = Playtest(world(tmp_path))
    ann = at_bank(game.join("ann"), 9, nail=12, sword=1)
    assert ann.deposit("nail", 11) and ann.deposit("sword") and ann.deposit_gold(4)
    (world(tmp_path, bank_size=1) / "items/nail.toml").unlink()
    for event in lambda: ann.command("go"), game.reload, ann.rejoin, game.crash:
        event()
        game.run(1)
        assert (ann.zone, ann.bank, ann.bank_gold) == ("cellar", {"nail": 11, "sword": 1}, 4)
    assert at_bank(ann).withdraw("sword") and not ann.deposit("sword") and ann.withdraw("nail", 3)
    game.run(1)
    assert ann.bag == {"nail": 4, "sword": 1} and not game.audit()


def test_at_random_the_database_agrees_with_the_zone_and_nothing_is_made_or_lost(tmp_path):
    game, random = Playtest(world(tmp_path)), Random(1)
    ann = at_bank(game.join("ann"), nail=27, pelt=2)
    for turn in range(120):
        move, held = random.choice([(ann.deposit, ann.bag), (ann.withdraw, ann.bank)])
        if held:
            move(random.choice(sorted(held)), random.choice([None, 1, 3, 9, 14]))
            game.run(ticks=3)
        if turn % 30 == 29:
            before = ann.bank
            game.crash()
            assert at_bank(ann).bank == before and not game.audit()
        assert ann.bag + ann.bank == {"nail": 27, "pelt": 2}
