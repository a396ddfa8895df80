import pytest

from gridhold_cli.simulation.checkers import Violation
from gridhold_cli.simulation.checkers.groups import Fellows
from gridhold_server.testing import Scenario
from tests.worlds import write_world

FILES = {
    "world.toml": 'id = "t"\n[party]\nshare_within = 6',
    "maps/room.txt": "@.",
    "monsters/post.toml": 'extends = "brawler"\nhp = 10\nxp = 60\ngold = [5, 5]\nloot = []',
    "skills/mend.toml": 'shape = "shot"\nmeets = "friends"\nheal = 9\nrange = 8\nspeed = 20',
    "skills/rain.toml": 'shape = "area"\nmeets = "friends"\nheal = 9\nradius = 9\nrange = 3',
    "skills/blast.toml": 'shape = "area"\ndamage = 5\nradius = 9\nrange = 3',
    "scripts/kills.py": """
        from gridhold_server import on_kill

        @on_kill("post")
        async def count(player):
            player["posts"] += 1
    """,
}


@pytest.fixture
def world(tmp_path):
    return write_world(tmp_path, FILES)


def test_living_members_near_a_kill_share_it_and_take_nothing_from_a_stranger(world):
    scene = Scenario("@@@@p........@", world=world, p="post")
    ann, near, dead, stranger, far = scene.players
    ann.form_party(near, dead, far)
    dead.kill()
    scene.reload()
    stranger.hit(scene["p"], 1)
    ann.hit(scene["p"], 99)
    assert [(it.xp, it["posts"]) for it in scene.players] == [(15, 1), (15, 1), (0, 0), (30, 1), (0, 0)]
    (gold,) = scene.zone.reserved.values()
    assert sorted(gold.reserved_for) == [1, 2, 4]


def test_members_and_their_pets_are_spared_in_pvp_and_can_be_healed(world):
    scene = Scenario("@.@...\n......\n..@...", world=world, pvp=True, player={"skills": ["blast", "mend"]})
    ann, bob, stranger = scene.players
    ann.form_party(bob)
    bob.summon("post")
    bob.hp = 20
    ann.attack("mend", at=bob)
    ann.attack("blast", at=bob)
    scene.run(seconds=0.5)
    pet = scene.monsters("post")[0]
    assert (bob.hp, pet.hp) == (29, pet.max_hp) and stranger.hp < stranger.max_hp
    bob.command("/party leave")
    ann.attack("blast", at=bob)
    assert bob.hp < 29 and ann.party == []


def test_a_pet_stops_fighting_one_who_joins_its_owners_party(world):
    scene = Scenario("@.......@\n.........", world=world, pvp=True)
    ann, bob = scene.players
    ann.summon("post")
    ann.hit(bob)
    assert scene.monsters("post")[0].target is bob
    ann.form_party(bob)
    assert scene.monsters("post")[0].target is None


def test_the_simulations_checker_sees_a_member_being_hurt(world):
    scene = Scenario("@@", world=world, pvp=True)
    ann, bob = scene.players
    ann.form_party(bob)
    checker = Fellows(scene.zone)
    ann.hit(bob)  # which is outside the rules
    with pytest.raises(Violation, match="of their party"):
        checker.check([], scene.step())


@pytest.mark.parametrize(("pvp", "in_party", "healed"), [(True, True, 2), (True, False, 3), (False, True, 3)])
def test_in_pvp_a_partys_healing_reaches_no_stranger(world, pvp, in_party, healed):
    ann, bob, stranger = Scenario("@@@", world=world, pvp=pvp, player={"skills": ["rain"], "hp_regen": 0}).players
    if in_party:
        ann.form_party(bob)
    ann.hp = bob.hp = stranger.hp = 20
    ann.attack("rain", at=bob)
    assert [ann.hp, bob.hp, stranger.hp] == [29] * healed + [20] * (3 - healed)


def test_in_pvp_members_make_way_for_each_other_and_strangers_do_not(world):
    ann, bob, _ = Scenario("@@@", world=world, pvp=True).players
    ann.form_party(bob)
    assert ann.step("e") and bob.cell == (0, 0) and not ann.step("e")
