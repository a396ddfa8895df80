"""Renames reach what zones and the world remember."""

import shutil

import pytest

from gridhold_server.model.ledger import CLAIMS, WORLD, VariableAdded, VariableSet, variables_of
from gridhold_server.store import renaming
from gridhold_server.testing import Playtest
from tests.lasting import HALL, MANIFEST, lasting_world

SCRIPTS = """
@command
async def pull(player: Hero):
    player.here["{name}"] += 1
    player.world["{name}"] += 1
    player.here.open("gate")
    player.here.hide("sage")
    player.notify(str(await player.world.claim("{name}")))

@every(minutes=1)
async def bell(here: Here):
    here["rung"] += 1
"""


@pytest.mark.parametrize("upset", ["reload", "crash"])
def test_a_renamed_zone_keeps_its_variables_and_renamed_variables_and_claims_their_values(tmp_path, upset):
    game = Playtest(lasting_world(tmp_path / "w", SCRIPTS.format(name="old")), now="2030-01-01T12:00:59")
    ann, bob = game.join("Ann"), game.join("Bob")
    ann.command("pull")
    game.run(2)
    shutil.rmtree(tmp_path / "w")
    manifest = MANIFEST.replace("hall", "court") + '[zones.court]\nwas = ["hall"]\n[renamed]\nold = "new"'
    files = {"world.toml": manifest, "maps/hall.txt": None, "maps/court.txt": HALL}
    lasting_world(tmp_path / "w", SCRIPTS.format(name="new"), **files)
    game.now = "2030-01-01T12:00:58"
    getattr(game, upset)()
    game.run(4)
    court = game.scenes["court"]
    assert (court.object("gate").is_open, court.object("sage").is_shown, court.here["rung"]) == (True, False, 1)
    for player in bob, ann:
        player.command("pull")
        game.run(1)
    assert (ann.notices[-1], bob.notices[-1]) == ("True", "False")
    assert (court.here["new"], game.world["new"], court.here["old"], game.world["old"]) == (3, 3, 0, 0)


def test_both_databases_rewrite_them(store, commit, ann):
    commit(VariableSet(variables_of("town"), "old", "a"), VariableAdded(WORLD, "old", 2))
    store.lasting.claim("old", ann)
    assert renaming.follow(store.database, store.leases, {"zone": {"town": "city"}, "variable": {"old": "new"}})
    holders = variables_of("town"), variables_of("city"), WORLD, CLAIMS
    assert [store.ledger.contents(it).variables for it in holders] == [{}, {"new": "a"}, {"new": 2}, {"new": ann}]
