"""Copies of a zone for parties, whose members come and go."""

import pytest

from gridhold_server.host.zones.copies import GRACE_SECONDS
from tests.host.zones.test_copies import BESIDE_IT, EXIT, LIFE, cellar, copies, go_in

WARNING = "You are not in the party that has this copy of Cellar, so you will be sent out in 30 seconds."


@pytest.fixture
def game(make_game):
    return make_game(cellar("party"))


def band(leader, *others):
    for other in others:
        leader.command(f"party invite {other.name}")
        other.command("party accept")
        leader.scene.run_until(lambda it=other: it.name in leader.party)
    return leader, *others


def test_a_party_shares_a_copy_and_a_member_returns_to_it(game):
    ann, bob = band(game.join("ann"), game.join("bob"))
    cho = game.join("cho")
    scene = go_in(ann, bob, cho).scene
    assert (scene.players, cho.scene.players) == ([ann, bob], [cho])
    ann.leave()
    game.run(LIFE * 2)  # for which Bob keeps it open
    ann.rejoin()
    game.run(1)
    assert ann.scene is scene and WARNING not in ann.notices


@pytest.mark.parametrize("how", ["leaves", "is kicked", "is kicked while offline"])
def test_one_who_is_no_longer_in_the_party_is_warned_and_sent_out(game, how):
    ann, bob, cho = band(*map(game.join, ("ann", "bob", "cho")))
    scene = go_in(cho, ann, bob).scene
    cho.give("sword")
    cho.drop("sword")
    if "offline" in how:
        cho.leave()
    cho.command("party leave") if how == "leaves" else ann.command("party kick cho")
    game.run(GRACE_SECONDS / 2 * ("offline" not in how))
    cho.rejoin()  # which wins no time
    game.run(GRACE_SECONDS / 2 - 3)
    assert cho.scene is scene and cho.notices.count(WARNING) == 1
    game.run(GRACE_SECONDS / 2 * ("offline" in how) + 5)
    assert (cho.zone, cho.cell in BESIDE_IT, scene.players) == ("room", True, [ann, bob])
    assert go_in(cho).scene is not scene
    ann.leave()
    bob.leave()
    game.run(LIFE + 4)
    assert cho.bag == {"sword": 1}


def test_one_who_is_invited_back_in_time_stays(game):
    ann, bob, cho = band(*map(game.join, ("ann", "bob", "cho")))
    go_in(ann, bob, cho)
    ann.command("party kick cho")
    game.run(GRACE_SECONDS - 10)
    band(ann, cho)
    game.run(15)
    assert cho.scene is ann.scene


def test_when_a_party_disbands_those_inside_stay_and_the_first_keeps_it(game):
    ann, bob = band(game.join("ann"), game.join("bob"))
    scene = go_in(ann, bob).scene
    bob.command("party leave")
    game.run(GRACE_SECONDS + 5)
    assert (scene.players, ann.party, WARNING in ann.notices + bob.notices) == ([ann, bob], [], False)
    cho = band(ann, game.join("cho"))[1]
    assert go_in(cho).scene is scene
    game.run(GRACE_SECONDS + 2)
    assert scene.players == [ann, cho]  # so a copy cannot be filled past the size of a party


def test_one_who_went_in_alone_can_call_friends_in(game):
    ann = go_in(game.join("ann"))
    _, bob = band(ann, game.join("bob"))
    assert go_in(bob).scene is ann.scene


def test_party_after_party_cannot_use_up_the_copies(make_game):
    game = make_game({"world.toml": cellar("party")["world.toml"].replace(f"= {LIFE}", "= 300")}, max_copies=8)
    ann, bob = game.join("ann"), game.join("bob")
    for _ in range(5):
        game.run(15)  # or the invitation is refused
        band(ann, bob)
        ann.walk_to((3, 2))
        ann.walk_to((1, 1))
        if ann.zone == "cellar":
            ann.walk_to(EXIT)
        ann.command("party leave")
    assert len(copies(game)) == 3
    assert "You cannot begin Cellar afresh so often. Try again in a few minutes." in ann.notices
    go_in(game.join("cho"))
