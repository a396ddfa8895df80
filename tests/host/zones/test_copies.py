import gc
import weakref

import pytest

from gridhold_server.content.loader import load_world
from gridhold_server.content.problems import ContentError, Problems
from gridhold_server.host.zones import running
from gridhold_server.model.inputs import Act
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.net.limits import Limits
from gridhold_server.recording import Recorder
from gridhold_server.sim.state.outcome import Crossing
from gridhold_server.testing import Scenario
from gridhold_shared.directions import Direction
from gridhold_shared.messages import Scene
from gridhold_shared.requests import Press, Step
from tests.host.rig import FILES
from tests.recording.test_rerun import verify
from tests.trading import begin
from tests.worlds import write_world

LIFE = 10  # seconds
PORTAL, BESIDE_IT, EXIT = (1, 1), [(2, 1), (1, 2)], (6, 1)
SCRIPTS = """
    from gridhold_server import command, every

    @command
    async def pull(player):
        player.here["pulls"] += 1
        player.here.open("gate")

    @command
    async def ferry(player):
        if player.take_gold(7):
            player.travel("cellar")

    @every(seconds=2, zone="cellar")
    async def drip(here):
        here["drips"] += 1
        here.world["drips"] += 1
"""


def cellar(instance="player", more=""):
    settings = f'instance = "{instance}"\ncloses_after = {LIFE}\n' if instance else ""
    objects = '[{ monster = "critter", at = [4, 2], respawn = 999 }, { class = "door", name = "gate", at = [6, 2] }]'
    manifest = f"{FILES['world.toml']}\n[zones.cellar]\n{settings}objects = {objects}\n{more}"
    return {"world.toml": manifest, "scripts/cellar.py": SCRIPTS}


@pytest.fixture
def game(make_game):
    return make_game(cellar())


@pytest.fixture
def edit(tmp_path):
    return lambda files: write_world(tmp_path, FILES | files)


def go_in(*players):
    for player in players:
        assert player.walk_to(PORTAL) and player.zone == "cellar"
    return players[0]


def copies(game):
    return [name for name in game.scenes if "#" in name]


def test_each_copy_has_its_own_monsters_doors_variables_and_ground(game):
    ann, bob = game.join("ann"), game.join("bob")
    go_in(ann, bob)
    bob.scene["critter"].kill()
    bob.command("/pull")
    bob.give("potion")
    bob.drop("potion")
    game.run(3)  # past a renewal of the leases
    assert (ann.scene.players, bob.scene.players) == ([ann], [bob])
    assert [len(it.scene.monsters()) for it in (ann, bob)] == [1, 0]
    assert [(it.scene.here["pulls"], it.scene.object("gate").is_open) for it in (ann, bob)] == [(0, False), (1, True)]
    assert [len(it.scene.zone.ground.items) for it in (ann, bob)] == [0, 1]
    assert set(game.scenes) == {"room", "cellar#1", "cellar#2"}
    assert game.server.game.zones.populations() == {"room": 0, "cellar": 2}


def test_schedules_run_in_each_copy_and_only_there(game):
    game.run(5)
    assert game.world["drips"] == 0
    ann = go_in(game.join("ann"))
    game.run(4)
    bob = go_in(game.join("bob"))
    game.run(4)
    assert ann.scene.here["drips"] >= bob.scene.here["drips"] + 2 >= 4
    assert game.world["drips"] == ann.scene.here["drips"] + bob.scene.here["drips"]


def test_a_player_returns_to_their_copy_while_it_lives(game):
    ann = go_in(game.join("ann"))
    ann.command("/pull")
    ann.walk_to((3, 2))
    scene, cell = ann.scene, ann.cell
    ann.leave()
    game.run(LIFE - 2)
    game.reload()
    ann.rejoin()
    assert (ann.scene, ann.cell, ann.scene.here["pulls"]) == (scene, cell, 1)
    game.run(LIFE + 2)
    assert ann.walk_to(EXIT) and ann.zone == "room"
    game.run(LIFE - 3)
    assert go_in(ann).scene is scene


def test_a_visit_between_two_reviews_keeps_a_copy_open(game, monkeypatch):
    monkeypatch.setattr("gridhold_server.host.zones.copies.REVIEW_TICKS", 40)
    ann = go_in(game.join("ann"))
    ann.leave()
    game.run(LIFE - 3)
    game.run_until(lambda: game.server.game.clock.ticks % 40 == 0)
    ann.rejoin()
    ann.leave()
    game.run(LIFE - 0.5)
    assert copies(game) == ["cellar#1"]


@pytest.mark.parametrize("end", ["closing", "crash", "close command"])
def test_whoever_has_no_copy_arrives_where_they_went_in(game, end):
    ann, boss = game.join("ann"), game.join("boss", admin=True)
    ann.give_gold(7)
    ann.teleport((30, 2))
    ann.command("/ferry")
    ann.command("/pull")
    ann.command("/gift")
    assert ann.zone == "cellar"
    if end == "closing":
        ann.leave()
        game.run(LIFE + 1)
        ann.rejoin()
    elif end == "crash":
        game.crash()
    else:
        boss.command("/copies close ann")
        game.run(0.5)
    assert (ann.zone, ann.cell, ann.bag, copies(game)) == ("room", (30, 2), {"potion": 1}, [])
    assert "You are no longer in Cellar." in ann.notices
    assert go_in(ann).scene.here["pulls"] == 0 and not ann.scene.object("gate").is_open
    assert game.audit() == []


@pytest.mark.parametrize("end", ["closing", "closing while offline", "crash", "crash after closing"])
def test_what_was_dropped_in_a_copy_comes_back(game, end):
    ann = go_in(game.join("ann"))
    ann.give("keen_stone", 5)
    ann.give("sword")
    assert ann.drop("keen_stone", 3) and ann.drop("sword") and ann.walk_to(EXIT)
    if end.endswith(("offline", "after closing")):
        ann.leave()
    if "closing" in end:
        game.run(LIFE + 1)
    if "crash" in end:
        game.crash()
    if not ann.body.present:
        ann.rejoin()
    game.run(3)
    assert ann.bag == {"keen_stone": 5, "sword": 1}
    assert "Sword, which you left behind, is back in your bag." in ann.notices
    game.crash()
    game.run(3)
    assert (ann.bag, game.audit()) == ({"keen_stone": 5, "sword": 1}, [])


def test_what_a_full_bag_has_no_room_for_waits(game):
    ann = go_in(game.join("ann"))
    ann.give("sword", 2)
    assert ann.drop("sword") and ann.drop("sword") and ann.walk_to(EXIT)
    ann.give("dagger", game.server.game.world.player.bag_size)
    game.run(LIFE + 8)
    assert not ann.bag["sword"] and ann.notices.count("Make room in your bag for what you left behind.") == 1
    ann.drop("dagger")
    game.run(3)
    assert ann.bag["sword"] == 1
    game.crash()
    ann.drop("dagger")
    game.run(3)
    assert (ann.bag["sword"], game.audit()) == (2, [])


def test_an_outage_as_things_come_back_doubles_nothing(game):
    ann = go_in(game.join("ann"))
    ann.give("sword")
    assert ann.drop("sword") and ann.walk_to(EXIT)
    game.run_until(lambda: ann.bag["sword"], within=LIFE + 3)
    game.server.flaky.failing = True
    game.server.game.bulletins.tell_all("lost_property", {"of": [1]})
    game.run(8)
    game.server.flaky.failing = False
    game.run(5)
    assert (ann.bag, game.audit(), game.server.game.stats.fresh_starts) == ({"sword": 1}, [], 0)


def test_items_made_in_copies_have_uids_of_their_own(make_game):
    game = make_game(cellar(), max_copies=2)
    players = [game.join("ann"), game.join("bob")]
    for round_number in range(3):
        for player in players:
            go_in(player).give("sword")
            player.walk_to(EXIT)
        game.crash() if round_number else game.run(LIFE + 1)
    uids = {uid for player in game.scenes["room"].zone.players.values() for uid in player.bag.items}
    assert (len(uids), game.audit()) == (6, [])


def test_past_the_limit_a_journey_is_refused_and_its_fare_given_back(make_game):
    game = make_game(cellar(), max_copies=1)
    ann, bob = go_in(game.join("ann")), game.join("bob")
    bob.give_gold(7)
    bob.command("/ferry")
    game.run(0.5)
    assert (bob.zone, bob.gold, game.server.game.stats.copies_refused) == ("room", 7, 1)
    assert "There is no room for another copy of Cellar. Try again in a few minutes." in bob.notices
    ann.leave()
    game.run(LIFE + 1)
    go_in(bob)


def test_a_reload_turns_copies_on_and_off_and_loses_nothing(make_game, edit):
    game = make_game(cellar(None))
    ann = go_in(game.join("ann"))
    ann.give("sword")
    ann.drop("sword")
    ann.command("/pull")
    edit(cellar("player"))
    game.reload()
    game.run(3)
    assert (ann.zone, ann.bag) == ("room", {"sword": 1})
    assert go_in(ann).scene.here["pulls"] == 0 and ann.drop("sword")
    edit(cellar(None))
    game.reload()
    game.run(3)
    assert (ann.zone, ann.cell in BESIDE_IT, ann.bag, copies(game)) == ("room", True, {"sword": 1}, [])
    assert go_in(ann).scene is game.scenes["cellar"] and ann.scene.here["pulls"] == 1
    assert game.audit() == []


def test_the_way_back_follows_a_rename(game, edit, tmp_path):
    ann = game.join("ann")
    ann.give_gold(7)
    ann.teleport((30, 2))
    ann.command("/ferry")
    ann.give("sword")
    ann.drop("sword")
    manifest = cellar(more='[zones.hall]\nwas = ["room"]')["world.toml"]
    manifest = manifest.replace('= "room"', '= "hall"').replace("zones.room", "zones.hall")
    edit({"world.toml": manifest, "maps/hall.txt": FILES["maps/room.txt"]})
    (tmp_path / "maps/room.txt").unlink()
    game.reload()
    game.run(3)
    assert (ann.zone, ann.cell, ann.bag) == ("hall", (30, 2), {"sword": 1})


def test_a_first_floor_stays_while_its_owner_is_on_the_second(make_game):
    stairs = '[zones.pit]\ninstance = "player"\nmarks.p = { class = "portal", zone = "cellar" }'
    game = make_game(cellar(more=stairs) | {"maps/pit.txt": FILES["maps/cellar.txt"]})
    ann = go_in(game.join("ann", admin=True))
    first = ann.scene
    ann.command("/teleport pit")
    game.run(LIFE + 2)
    assert ann.walk_to(EXIT) and ann.scene is first
    ann.command("/teleport pit")
    game.crash()
    assert ann.zone == "room" and ann.cell in BESIDE_IT


def test_an_admin_lists_and_visits_copies(game):
    ann, boss = go_in(game.join("ann")), go_in(game.join("boss", admin=True))
    boss.command("/copies visit 1")
    game.run(1)
    boss.command("/copies")
    assert boss.scene is ann.scene
    assert boss.notices[-3:-1] == ["Open copies: 2 of at most 500.", "cellar#1: ann, boss"]
    assert boss.notices[-1].startswith("cellar#2: empty, closes in")
    boss.command("/copies close 9")
    assert boss.notices[-1].startswith("There is no copy '9'")


def test_a_worlds_own_copies_command_wins(make_game):
    script = "from gridhold_server import command\n@command\nasync def copies(player):\n    player.notify('Mine')"
    boss = make_game({"scripts/own.py": script}).join("boss", admin=True)
    boss.command("/copies")
    assert boss.notices[-1] == "Mine"


def test_a_script_that_hung_in_one_copy_does_not_hang_the_next(make_game):
    script = "from gridhold_server import on_join\n@on_join('cellar')\nasync def spin(player):\n    while True: pass"
    game = make_game(cellar() | {"scripts/spin.py": script}, allow_faults=True)
    go_in(game.join("ann"), game.join("bob"))
    game.run(1)
    assert len(game.faults) == 1


def test_a_deleted_characters_lost_property_goes_with_them(game):
    ann, bob = go_in(game.join("ann")), go_in(game.join("bob"))
    for player, seconds in (ann, LIFE + 1), (bob, 1):  # so before their copy closes, and after
        player.give("sword")
        player.drop("sword")
        player.leave()
        game.run(seconds)
        accounts = game.server.store.accounts
        accounts.delete(accounts.find(player.name).id)
    game.run(LIFE + 1)
    swords = game.server.store.audit().items["sword"]
    assert (swords.destroyed, swords.surplus, game.server.game.stats.fresh_starts) == (2, 0, 0)


def test_a_closed_copy_is_freed_without_a_collection(make_rig):
    rig = make_rig(cellar())
    ann = rig.join("ann")
    ann.step("W")
    rig.run(3)
    zone = rig.game.zones.hosted[ZoneId("cellar", 1)].zone
    freed = weakref.ref(zone), weakref.ref(zone.objects)
    del zone
    gc.disable()
    try:
        ann.wire.hang_up()
        rig.run(LIFE + 3)
        assert [it() for it in freed] == [None, None] and not rig.game.has_garbage
    finally:
        gc.enable()


def test_a_copy_that_a_reload_replaces_is_freed_without_a_collection(make_rig, request):
    rig = make_rig(cellar())
    rig.join("ann").step("W")
    rig.run(3)
    zone = rig.game.zones.hosted[ZoneId("cellar", 1)].zone
    freed = weakref.ref(zone), weakref.ref(zone.objects)
    del zone
    gc.disable()
    request.addfinalizer(gc.enable)
    rig.game.reload(rig.game.world)
    rig.run(3)
    assert [it() for it in freed] == [None, None] and rig.game.zones.hosted[ZoneId("cellar", 1)].zone.players


def test_each_copy_is_recorded_in_files_of_its_own_and_runs_again(game, tmp_path, tmp_path_factory):
    folder = tmp_path_factory.mktemp("recordings")
    game.server.game.instruments.observers.append(recorder := Recorder(folder, 10**8))
    game.reload()  # so that it sees the zones begin
    ann, bob = game.join("ann"), game.join("bob")
    for player in ann, bob:
        while player.zone == "room":  # not by walk_to, which sets a pace without an input
            player.send(Step, direction=int(Direction.W) if player.cell[1] == 1 else int(Direction.N))
    ann.command("/gift")
    assert ann.drop("potion")
    while ann.zone == "cellar":
        ann.send(Step, direction=int(Direction.E))
    game.run(LIFE + 2)
    recorder.close()
    assert {path.name.split("-")[2] for path in folder.glob("*Z-*")} == {"room", "cellar_1", "cellar_2"}
    code, output = verify(folder, "--world", tmp_path)
    assert code == 0 and ann.bag == {"potion": 1}, output


def test_a_scenario_of_such_a_zone_is_one_copy(edit):
    scene = Scenario(world=edit(cellar()), zone="cellar")
    scene.run(4.5)
    assert scene.player.alive and scene.here["drips"] == 2


def test_check_refuses_a_start_zone_with_copies(edit):
    with pytest.raises(ContentError, match=r"zones\.room\.instance: The start zone cannot have copies"):
        load_world(edit(cellar(more='[zones.room]\ninstance = "party"')))


@pytest.mark.parametrize(
    ("settings", "warning"),
    [('instance = "Party"', "Give it a way out."), ("closes_after = 60", "This does nothing without instance")],
)
def test_check_warns_of_a_trap_and_of_an_idle_setting(edit, settings, warning):
    files = {"world.toml": f"{FILES['world.toml']}\n[zones.pit]\n{settings}", "maps/pit.txt": "@.."}
    load_world(edit(files), problems := Problems())
    assert [warning in str(it) for it in problems.warnings] == [True]


def test_guests_from_a_few_addresses_cannot_take_every_copy(make_rig):
    rig = make_rig(cellar(), limits=Limits(max_copies=10))
    guests = [rig.join(address=f"203.0.113.{number}") for number in [1] * 5 + [2] * 5 + [3]]
    for guest in guests:
        rig.game.journeys.cross(Crossing(rig.store.accounts.find(guest.name).id, "cellar", "start"))
        rig.run(0.2)
    assert [guest.mirror.scene.zone == "cellar" for guest in guests] == [1, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1]


def test_a_reload_rebuilds_a_few_copies_in_each_tick(game, edit, monkeypatch):
    monkeypatch.setattr(running, "COPIES_REBUILT_PER_TICK", 1)
    players = [go_in(game.join(name)) for name in ("ann", "bob", "cat", "dan")]
    players[3].command("/pull")
    edit(cellar(more='title = "Vault"'))
    host = game.server.game
    host.reload_wanted()
    for rebuilt in 1, 2:
        game.run(ticks=1)
        assert sum(it.scene.zone.world is host.world for it in players) == rebuilt
    edit(cellar(more='title = "Crypt"'))
    game.reload()  # while two have yet to follow the last
    assert [it.scene.zone.plan.title for it in players] == ["Crypt"] * 4
    assert players[3].scene.here["pulls"] == 1 and players[3].walk_to(EXIT) and game.audit() == []


def test_whoever_comes_to_a_copy_that_has_yet_to_reload_sees_only_the_new_world(make_rig, monkeypatch):
    monkeypatch.setattr(running, "COPIES_REBUILT_PER_TICK", 0)
    rig = make_rig(cellar())
    ann = rig.join()
    rig.game.journeys.cross(Crossing(1, "cellar", "start"))
    rig.run()
    ann.command("gift")
    rig.reload(cellar(more='title = "Vault"'))
    again = rig.join(mode="resume", token=ann.token)
    assert ann.mirror.scene.title == "Cellar" and [it.title for it in again.of(Scene)] == ["Vault"]
    rig.run()
    assert again.bag == ["potion"] and not rig.game.zones.is_reloading


def test_lost_property_does_not_depend_on_bulletins(game, monkeypatch):
    monkeypatch.setattr(game.server.game.bulletins, "tell_all", lambda *_: None)
    ann = go_in(game.join("ann"))
    ann.give("sword")
    assert ann.drop("sword") and ann.walk_to(EXIT)
    game.run_until(lambda: ann.bag["sword"], within=LIFE + 25)


def test_what_lies_in_a_copy_comes_back_under_its_new_name(make_game, edit, tmp_path):
    game = make_game(cellar() | {"items/cap.toml": 'title = "Cap"'})
    ann = go_in(game.join("ann"))
    ann.give("cap")
    assert ann.drop("cap")
    (tmp_path / "items/cap.toml").unlink()
    edit(cellar() | {"items/hat.toml": 'was = ["cap"]'})
    game.reload()
    game.run(3)
    assert (ann.zone, ann.bag, game.audit()) == ("room", {"hat": 1}, [])


@pytest.mark.parametrize("ticks", [0, 1])
def test_a_copy_that_closes_on_a_trade_swaps_all_or_nothing(make_game, ticks):
    game = make_game(cellar("party"))
    ann, bob = game.join("ann"), game.join("bob")
    ann.form_party(bob)
    go_in(ann, bob).give("sword")
    bob.give_gold(5)
    begin(ann, bob)
    assert ann.offer("sword") and bob.offer_gold(5) and ann.accept()
    accept = next(it.action for it in bob.panel.choices if it.action.startswith("accept"))
    host = game.server.game
    hosted = host.presences.by_id[2].zone
    hosted.inputs.append(Act(2, Press(seq=999, panel=bob.panel.number, action=accept)))
    game.run(ticks=ticks)
    hosted.closing = True
    host.journeys.empty_closing_zones()
    game.run(1)
    assert (ann.zone, ann.gold, bob.bag["sword"], game.audit()) == ("room", 5 * ticks, ticks, [])
