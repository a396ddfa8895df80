from gridhold_server.host.process.watchdog import Watchdog
from gridhold_shared.messages import Scene
from tests.host.rig import FILES
from tests.worlds import write_world

WITH_BRUTES = {
    "world.toml": FILES["world.toml"]
    + '\n[[zones.room.objects]]\nmonster = "brute"\nat = [20, 1]\nsize = [8, 3]\ncount = 4',
    "monsters/brute.toml": 'extends = "brawler"',
}
SPINNER = {
    "scripts/spin.py": """
        from gridhold_server import command

        @command
        async def spin(player):
            while not player["calm"]:
                pass
            player.notify("Done.")
    """,
    "monsters/spinner.toml": 'brain = "spinner"',
    "brains/spinner.py": """
        from gridhold_server import brain

        @brain
        async def spinner(me):
            while True:
                pass
    """,
}


def test_a_reload_changes_monsters_with_players_still_connected(make_rig):
    rig = make_rig(WITH_BRUTES)
    client = rig.join()
    client.command("gift")
    ids = set(client.mirror.things)
    rig.reload(WITH_BRUTES | {"monsters/brute.toml": 'extends = "brawler"\nhp = 500'})
    assert {thing.hp for thing in client.sees("brute")} == {500}
    assert (set(client.mirror.things), client.goodbye, client.bag) == (ids, None, ["potion"])


def test_a_hundred_reloads_leave_as_many_objects_coroutines_and_timers(make_rig):
    rig = make_rig(WITH_BRUTES)
    rig.join()

    def counts():
        zone = rig.zone()
        return len(zone.objects.by_id), zone.brains.awake, len(zone.timers)

    before = counts()
    for _ in range(100):
        rig.game.reload(rig.world)
        rig.run(0.1)
    assert counts() == before == (5, 4, 0)
    assert sum(map(len, rig.zone().brains.wheel.values())) <= 8


def test_a_player_in_a_zone_that_a_reload_removes_goes_to_the_start(rig):
    client = rig.join()
    client.command("gift")
    client.step("W")
    (rig.folder / "maps/cellar.txt").unlink()
    rig.reload({"world.toml": 'id = "test"', "maps/cellar.txt": None, "maps/room.txt": "####\n#@.#\n####"})
    assert (client.mirror.scene.zone, client.mirror.me.cell, client.bag) == ("room", (1, 1), ["potion"])
    rig.run(3)
    assert list(rig.game.zones.populations()) == list(rig.store.leases.epochs) == ["room"]


def test_a_zone_that_a_reload_adds_can_be_entered(make_game, tmp_path):
    game = make_game()
    boss = game.join("boss", admin=True)
    write_world(tmp_path, FILES | {"maps/attic.txt": "####\n#@.#\n####"})
    game.reload()
    boss.command("/teleport attic")
    assert boss.zone == "attic"


def test_an_item_whose_kind_a_reload_removes_is_kept(make_game, tmp_path):
    game = make_game({"items/relic.toml": ""})
    ann = game.join("ann")
    ann.give("relic")
    (tmp_path / "items/relic.toml").unlink()
    game.reload()
    game.crash()
    assert ann.bag == {"relic": 1}


def test_a_brain_that_never_waits_is_named_and_the_zone_goes_on(make_rig, caplog):
    rig = make_rig(SPINNER)
    client = rig.admin()
    with Watchdog() as watchdog:
        rig.game.instruments.step = watchdog.step
        client.command("spawn spinner 3")
    client.step("S")
    assert "spinner.py:" in caplog.text
    assert "spinner.py:" in client.notices[-1]
    assert (len(client.of(Scene)), len(client.sees("spinner"))) == (2, 3)


def test_a_reload_of_unchanged_files_switches_a_hung_brain_on_again(make_game):
    game = make_game(SPINNER, allow_faults=True)
    boss = game.join("boss", admin=True)
    boss.command("/spawn spinner")
    game.run(5)
    assert len(game.faults) == 1
    boss.command("/reload")
    game.run(1)
    assert len(game.faults) == 2


def test_a_reload_of_unchanged_files_switches_a_hung_script_on_again(make_game):
    game = make_game(SPINNER, allow_faults=True)
    boss = game.join("boss", admin=True)
    boss.command("/spin")
    boss["calm"] = True
    boss.command("/spin")
    assert "Done." not in boss.notices
    boss.command("/reload")
    game.run(0.1)
    boss.command("/spin")
    assert "Done." in boss.notices
