"""Loot, the bag and experience."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridhold_server.model.inputs import StorePaused
from gridhold_server.model.ledger import MAX_GOLD, Dropped, GoldChanged, Held, ItemMoved
from gridhold_server.sim.rules import ground
from gridhold_server.sim.state.bodies import GroundItem
from gridhold_shared.requests import Drop, Interact, Use
from tests.sim.kit import dummy, play

RICH = dummy(hp=10, xp=30, gold=7, loot=[{"item": "sword"}], respawn=3600)


def after_a_kill(text_map="@a@", **settings):
    scene = play(text_map, a=RICH, **settings)
    scene.player.hit(scene["a"], 10)
    return scene


def lying(scene):
    return list(scene.zone.objects.find(lambda body: isinstance(body, GroundItem)))


def test_loot_falls_where_the_monster_died_and_can_be_picked_up_once():
    scene = after_a_kill()
    assert {item.cell for item in lying(scene)} == {(1, 0)}
    for item in lying(scene):
        assert [scene.player.send(Interact, id=item.id) for _ in range(2)] == [True, False]
    assert (scene.player.gold, scene.player.bag, lying(scene)) == (7, {"sword": 1}, [])


def test_loot_follows_its_chances_and_counts():
    loot = [{"item": "potion", "chance": 0.25}, {"item": "pelt", "count": 2}, {"item": "key", "chance": 0}]
    scene = play("@a", a=dummy(hp=1, gold=[0, 0], loot=loot, respawn=0))
    for _ in range(200):
        scene.player.hit(scene["a"])
    kinds = Counter(item.kind for item in lying(scene))
    assert (kinds["pelt"], kinds["key"]) == (400, 0)
    assert 30 < kinds["potion"] < 70


def test_loot_is_reserved_for_20_seconds_for_those_who_fought():
    scene = after_a_kill()
    bystander = scene.players[1]
    scene.run(19)
    assert not bystander.interact("sword")
    assert bystander.notices == ["That is reserved for those who fought."]
    scene.run(1)
    assert bystander.interact("sword")


def test_loot_vanishes_after_two_minutes_but_a_dropped_item_stays():
    scene = after_a_kill()
    scene.player.give("potion")
    scene.player.drop("potion")
    scene.run(120)
    assert [item.kind for item in lying(scene)] == ["potion"]


@pytest.mark.parametrize("text_map", ["@.a", "@#\n#a"])
def test_an_item_must_be_adjacent_and_in_sight(text_map):
    scene = after_a_kill(text_map)
    assert not scene.player.send(Interact, id=lying(scene)[0].id)


def test_a_full_bag_leaves_the_item_on_the_ground():
    scene = after_a_kill(player={"bag_size": 1})
    scene.player.give("potion")
    assert not scene.player.interact("sword")
    assert (scene.player.notices[-1], len(lying(scene))) == ("Your bag is full.", 2)


@pytest.mark.parametrize(("room_for", "taken"), [(7, True), (6, False)])
def test_gold_that_would_pass_the_cap_stays_on_the_ground(room_for, taken):
    scene = after_a_kill()
    scene.player.give_gold(MAX_GOLD - room_for)
    assert scene.player.interact("gold") == taken
    assert scene.player.gold + sum(item.details.get("amount", 0) for item in lying(scene)) == MAX_GOLD - room_for + 7


def test_a_dropped_item_is_unequipped_and_anyone_can_take_it():
    giver, taker = play("@@").players
    giver.give("sword")
    giver.use("sword")
    assert giver.drop("sword")
    assert taker.interact("sword")
    assert (giver.bag, giver.body.attack, taker.bag, taker.equipped) == ({}, 0, {"sword": 1}, [])


def test_dropping_is_refused_where_too_much_is_lying(monkeypatch):
    monkeypatch.setattr(ground, "MAX_DROPPED_PER_CHUNK", 2)
    player = play("@").player
    player.give("pelt", 3)
    assert [player.drop("pelt") for _ in range(3)] == [True, True, False]
    assert player.bag == {"pelt": 1}


def test_a_slot_holds_one_item_and_using_it_again_takes_it_off():
    player = play("@").player
    for item in "dagger", "chain_mail", "sword":
        player.give(item)
        player.use(item)
    assert (player.equipped, player.body.attack, player.body.defence) == (["chain_mail", "sword"], 4, 4)
    player.use("sword")
    assert (player.equipped, player.body.attack) == (["chain_mail"], 0)


def test_a_potion_heals_and_is_used_up_but_is_kept_at_full_health():
    player = play("@", player={"hp": 100}).player
    player.give("potion", 3)
    player.hp = 20
    assert [(player.use("potion"), player.hp) for _ in range(3)] == [(True, 70), (True, 100), (False, 100)]
    assert player.bag == {"potion": 1}


def test_an_elixir_restores_mana():
    player = play("@.", player={"mana_regen": 0}).player
    player.give("elixir")
    player.learn("fireball")
    player.attack("fireball")
    assert player.use("elixir")
    assert player.mana == 30


def test_nobody_can_use_or_drop_anothers_item():
    owner, thief = play("@@").players
    owner.give("sword")
    [uid] = owner.body.bag
    assert not thief.send(Use, uid=uid)
    assert not thief.send(Drop, uid=uid)


def test_experience_is_shared_equally_by_everyone_who_helped():
    scene = play("@a@@", a=RICH)
    scene.players[0].hit(scene["a"], 1)
    scene.players[1].hit(scene["a"], 9)
    assert [player.xp for player in scene.players] == [15, 15, 0]
    assert scene.players[0].interact("sword")


def test_a_new_level_raises_and_restores_health_and_adds_attack():
    player = play("@", player={"hp": 100, "levels": [10, 20, 30]}).player
    player.hp = 1
    player.give_xp(9)
    assert (player.level, player.hp) == (1, 1)
    player.give_xp(11)
    assert (player.level, player.hp, player.max_hp, player.body.attack) == (3, 124, 124, 2)
    player.give_xp(10**12)
    assert (player.level, player.xp) == (4, 2_000_000_000)


def test_while_the_store_is_paused_nothing_changes_hands_but_play_goes_on():
    scene = after_a_kill()
    player = scene.player
    player.give("dagger")
    scene.step(StorePaused(True))
    assert not any([player.interact("sword"), player.interact("gold"), player.drop("dagger"), player.use("dagger")])
    assert "Saving is paused" in player.notices[-1]
    assert player.step("e")
    scene.step(StorePaused(False))
    assert player.interact("sword")


@given(st.randoms(use_true_random=True))
def test_the_ledger_accounts_for_every_item_and_coin_whatever_players_do(random):
    scene = play("@a\n@.", a=dummy(hp=1, gold=7, loot=[{"item": "sword"}], respawn=0), player={"bag_size": 2})
    zone, changes = scene.zone, scene.ledger
    for _ in range(25):
        player = random.choice(scene.players)
        uid = random.choice([0, *player.body.bag])
        match random.randrange(5):
            case 0:
                player.hit(scene["a"])
            case 1 | 2:
                player.send(Interact, id=random.choice([0, *(item.id for item in lying(scene))]))
            case _:
                player.send(random.choice([Use, Drop]), uid=uid)
    places = {}
    for move in (change for change in changes if isinstance(change, ItemMoved)):
        assert places.get(move.uid) == move.source
        places[move.uid] = move.destination
    held = {it.uid: Held(at.character, it.equipped) for at in zone.players.values() for it in at.bag.values()}
    assert places == held | {it.details["uid"]: Dropped("scenario", *it.stored) for it in lying(scene) if it.stored}
    gained = sum(change.amount for change in changes if isinstance(change, GoldChanged))
    assert gained == sum(player.gold for player in scene.players)
