"""A slip in a test fails it, rather than letting it pass for nothing."""

import pytest

from gridhold_server.content.problems import ContentError
from gridhold_server.testing import Scenario


@pytest.mark.parametrize(
    ("player", "report"),
    [
        ({"stats": {"atack": 3}}, "player.stats: There is no stat 'atack'. Did you mean 'attack'"),
        ({"per_level": {"luck": 3}}, "There is no stat 'luck'"),
        ({"immune": ["posion"]}, "Did you mean 'poison'"),
        ({"skills": ["pnuch"]}, "Did you mean 'punch'"),
        ({"classes": ["bard"]}, "There is no class 'bard'"),
    ],
)
def test_the_names_in_a_scenarios_player_are_checked(player, report):
    with pytest.raises(ContentError, match=report):
        Scenario("@", player=player)
    assert Scenario("@", player={"skills": ["punch"]}).player.skills == ["punch"]


@pytest.mark.parametrize(
    ("ask", "report"),
    [
        (lambda scene: scene.events("d", "hrt"), "no kind of event 'hrt'. Did you mean 'hurt'"),
        (lambda scene: scene.events("dd", "hurt"), "no mark, kind or player 'dd'"),
        (lambda scene: scene.events("playr"), "Did you mean 'player'"),
        (lambda scene: scene.monsters("brawlr"), "Did you mean 'brawler'"),
    ],
)
def test_asking_for_what_can_never_be_raises(ask, report):
    with pytest.raises(KeyError, match=report):
        ask(Scenario("@..d", d="brawler"))


def test_asking_for_what_has_not_come_yet_gives_nothing():
    scene = Scenario("@..d", d="brawler")
    assert scene.monsters("wisp") == scene.events("wisp") == scene.events("arrow", "appear") == []
    assert scene.events("player2") == scene.events("d", "outcome") == []


def test_a_kinds_name_dismisses_ones_own_pets_of_that_kind():
    scene = Scenario("@....@\n......\n......")
    first, second = scene.players
    for owner, kind in (first, "brawler"), (first, "brawler"), (first, "archer"), (second, "brawler"):
        assert owner.summon(kind)
    assert first.dismiss("brawler")
    assert (first.pets, second.pets) == (["archer"], ["brawler"])
    assert not first.dismiss("brawler")
    with pytest.raises(AssertionError, match="Did you mean 'archer'"):
        first.dismiss("archr")
