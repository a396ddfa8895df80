import pytest

from gridhold_server.model.ledger import Opening
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.recording import Recorder
from tests.host.rig import FILES

WITH_A_RAT = {
    "world.toml": FILES["world.toml"] + '\n[[zones.cellar.objects]]\nmonster = "critter"\nat = [4, 2]',
}
SHARED, COPY = ZoneId("cellar"), ZoneId("cellar", 1)


def split(game):
    """Ann goes down to the cellar, and Bob to a copy of it."""
    host = game.server.game
    host.zones.open(COPY, seed=1, epoch=host.store.leases.next_epoch(), opening=Opening())
    host.journeys.destination = lambda who, name: (
        COPY if (who.account.name, name) == ("bob", "cellar") else ZoneId(name)
    )
    ann, bob = game.join("ann"), game.join("bob")
    assert ann.walk_to((1, 1)) and bob.walk_to((1, 1))
    return ann, bob


@pytest.fixture
def game(make_game):
    return make_game(WITH_A_RAT)


def test_two_copies_of_a_map_share_its_plan_and_nothing_that_changes(game):
    ann, bob = split(game)
    bob.scene["critter"].kill()
    game.run(3)  # past a renewal of the leases
    assert (ann.zone, bob.zone, ann.cell, bob.cell) == ("cellar", "cellar", (2, 1), (2, 1))
    assert (ann.scene.players, bob.scene.players) == ([ann], [bob])
    assert (len(ann.scene.monsters()), len(bob.scene.monsters())) == (1, 0)
    assert ann.scene.zone.plan is bob.scene.zone.plan
    assert game.server.game.zones.populations() == {"room": 0, "cellar": 2}


def test_what_is_gained_in_a_copy_is_saved_under_its_map(game):
    ann, bob = split(game)
    ann.command("/gift")
    bob.command("/gift")
    game.crash()
    assert (ann.bag, bob.bag, game.audit()) == ({"potion": 1}, {"potion": 1}, [])
    assert bob.scene is ann.scene


def test_a_reload_rebuilds_each_copy_and_its_portal_leads_out(game):
    ann, bob = split(game)
    game.reload()
    assert (ann.scene.zone.id, bob.scene.zone.id) == (SHARED, COPY)
    assert bob.walk_to((6, 1))
    assert (ann.zone, bob.zone) == ("cellar", "room")


def test_each_copy_is_recorded_in_files_of_its_own(game, tmp_path_factory):
    folder, host = tmp_path_factory.mktemp("recordings"), game.server.game
    host.instruments.observers.append(recorder := Recorder(folder, 10**8))
    game.reload()  # so that it sees the zones begin
    split(game)
    recorder.close()
    assert {path.name.split("-")[2] for path in folder.glob("*Z-*")} == {"room", "cellar", "cellar_1"}
