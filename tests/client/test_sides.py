import pytest

from gridhold_client import Stance, Thing, stance
from gridhold_client.navigation import blocks
from gridhold_shared.messages import KindInfo, Party, PartyMember, SideInfo
from tests.client.fakes import ME, mirror_of

FRIEND, FOE, NEUTRAL = Stance
SIDES = {"players": SideInfo(enemies=["monsters", "wolves"])}


def creature(category, side="", *, walks=False, **details):
    kind = KindInfo(name="it", title="It", category=category, sprite="", side=side, walks=walks)
    return Thing(9, kind, 1, 0, 0, 0, 10, 200, details)


@pytest.mark.parametrize(
    ("thing", "at_peace", "in_pvp"),
    [
        (creature("monster", "monsters"), (FOE, True), (FOE, True)),
        (creature("monster", "wolves"), (FOE, True), (FOE, True)),
        (creature("monster", "cattle"), (NEUTRAL, False), (NEUTRAL, False)),
        (creature("monster", "players"), (FRIEND, False), (FOE, True)),
        (creature("player", "players"), (FRIEND, False), (FOE, True)),
        (creature("monster", "monsters", owner=ME), (FRIEND, False), (FRIEND, False)),
        (creature("monster", "monsters", owner=5), (FRIEND, False), (FOE, False)),
        (creature("npc", "bystanders", walks=True), (NEUTRAL, False), (NEUTRAL, False)),
        (creature("npc", "bystanders"), (NEUTRAL, True), (NEUTRAL, True)),
        (creature("chest"), (NEUTRAL, True), (NEUTRAL, True)),
    ],
)
def test_who_is_a_foe_and_who_is_in_the_way(thing, at_peace, in_pvp):
    if "owner" in thing.details:
        thing.details["side"] = "players"
    for pvp, expected in ((False, at_peace), (True, in_pvp)):
        mirror = mirror_of("@.", sides=SIDES, pvp=pvp)
        assert (stance(mirror.scene, thing), blocks(mirror, thing)) == expected


def test_a_scene_that_names_no_sides_has_players_against_monsters():
    mirror = mirror_of("@pm")
    assert [stance(mirror.scene, thing) for thing in mirror.things.values()] == [FRIEND, FRIEND, FOE]


def test_a_member_of_the_party_is_not_in_the_way_in_pvp():
    mirror = mirror_of("@.", sides=SIDES, pvp=True)
    mirror.apply(Party(members=[PartyMember(name="bob", online=True, zone=mirror.scene.zone_id, id=9)]))
    assert not blocks(mirror, creature("player", "players"))
