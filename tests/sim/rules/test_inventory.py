"""Loot, the bag and experience."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridhold_server.content.loader import load_world
from gridhold_server.model.inputs import Join, Leave, StorePaused
from gridhold_server.model.ledger import MAX_GOLD, GoldMoved, ItemMoved, bag_of
from gridhold_server.sim import checkpoint
from gridhold_server.sim.state.bodies import GroundItem
from gridhold_server.sim.zone import Zone
from gridhold_server.testing import Scenario
from gridhold_shared.requests import Drop, Interact, Use
from tests.sim.kit import dummy, play
from tests.worlds import write_world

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
    kinds = Counter(kind_of(item) for item in lying(scene))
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
    assert [kind_of(item) for item in lying(scene)] == ["potion"]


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
    assert (giver.bag, giver.body.stats["attack"], taker.bag, taker.equipped) == ({}, 0, {"sword": 1}, [])


def test_one_player_cannot_use_up_anothers_right_to_drop():
    litterer, other = play("@@").players
    litterer.give("pelt", 201)
    other.give("pelt", 31)
    assert [litterer.drop("pelt") for _ in range(201)] == [True] * 200 + [False]
    assert [other.drop("pelt") for _ in range(31)] == [True] * 30 + [False]
    assert litterer.bag == other.bag == {"pelt": 1}


def kind_of(lying):
    return lying.item.kind if lying.item else ""


def test_a_slot_holds_one_item_and_using_it_again_takes_it_off():
    player = play("@").player
    for item in "dagger", "chain_mail", "sword":
        player.give(item)
        player.use(item)
    assert (player.equipped, player.body.stats["attack"], player.body.stats["defence"]) == (
        ["chain_mail", "sword"],
        4,
        4,
    )
    player.use("sword")
    assert (player.equipped, player.body.stats["attack"]) == (["chain_mail"], 0)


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
    [uid] = owner.body.player.bag.items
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
    assert (player.level, player.hp, player.max_hp, player.body.stats["attack"]) == (3, 124, 124, 2)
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
        uid = random.choice([0, *player.body.player.bag.items])
        match random.randrange(5):
            case 0:
                player.hit(scene["a"])
            case 1 | 2:
                player.send(Interact, id=random.choice([0, *(item.id for item in lying(scene))]))
            case _:
                player.send(random.choice([Use, Drop]), uid=uid)
    places = {}
    for move in (change for change in changes if isinstance(change, ItemMoved)):
        assert places.get(move.item.uid) == move.source
        places[move.item.uid] = move.destination
    holders = (zone.ground, *(player.bag for player in zone.players.values()))
    assert places == {uid: holdings.holder for holdings in holders for uid in holdings.items}
    assert {it.item for it in lying(scene) if it.item and it.item.cell} == set(zone.ground.items.values())
    gained = sum(change.amount for change in changes if isinstance(change, GoldMoved))
    assert gained == sum(player.gold for player in scene.players)


def test_a_level_shows_overhead_only_once_the_zone_hears_that_it_is_committed():
    scene = play("@")
    scene.player.give_xp(30)
    outcome = scene.zone.step()
    assert scene.player.level == 2 and "level" not in scene.player.body.details
    scene.zone.step(outcome.after_commit)
    assert scene.player.body.details["level"] == 2


@pytest.mark.parametrize("slot", ['slot = "armour"', ""])
@pytest.mark.parametrize("online", [True, False])
def test_a_worn_item_whose_slot_was_edited_goes_back_into_the_bag(tmp_path, slot, online):
    scene = Scenario(world=write_world(tmp_path, {"items/stick.toml": 'slot = "weapon"\nattack = 5'}))
    scene.player.give("stick")
    scene.player.use("stick")
    edited = load_world(write_world(tmp_path, {"items/stick.toml": slot}))
    if online:
        zone = checkpoint.restore(edited, checkpoint.save(scene.zone))
        outcome = zone.step()
    else:
        zone = Zone.create(edited, scene.zone.id, seed=1)
        outcome = zone.step([Join(*scene.step(Leave(1)).departures)])
    (item,) = zone.players[1].bag.items.values()
    assert (item.slot, zone.players[1].actor.stats["attack"]) == ("", 0)
    assert ItemMoved(item, bag_of(1), bag_of(1)) in outcome.changes


def test_a_variable_that_nobody_sees_sends_no_belongings():
    scene = play("@")
    scene.run(ticks=1)
    scene.player["kills"] = 3
    outcome = scene.step()
    assert outcome.waiting == {1} and not outcome.messages
