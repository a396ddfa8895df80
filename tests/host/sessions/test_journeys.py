import unicodedata

from gridhold_server.host.sessions.journeys import MAX_LINGER_TICKS
from gridhold_shared.messages import Scene
from gridhold_shared.requests import Attack, Step
from tests.host.rig import KEY

TOUGH_BRAWLER = {"monsters/brute.toml": 'extends = "brawler"\nhp = 9000\n[skill.punch]\ndamage = 1'}


def test_a_second_login_takes_over_the_body(rig):
    first = rig.join("mina")
    first.step("E")
    second = rig.join(mode="resume", token=first.token)
    assert first.goodbye.code == "replaced"
    assert (second.mirror.me.id, second.mirror.me.cell) == (first.mirror.me.id, (3, 1))


def test_the_old_connections_end_does_not_touch_its_successor(rig):
    first = rig.join("mina")
    second = rig.join(mode="resume", token=first.token)
    first.wire.session.closed()
    second.step("E")
    rig.run(20)
    assert second.mirror.me.cell == (3, 1)
    assert len(rig.zone().players) == 1


def test_fifty_logins_at_once_under_variants_of_a_name_make_one_body(rig):
    owner = rig.join("Mína민", "local", token=KEY)
    owner.command("gift")
    names = ["mína민", "MÍNA민", unicodedata.normalize("NFD", "Mína민"), "Ｍína민"]
    rivals = []
    for number in range(50):
        rivals.append(rig.connect(mode="local", name=names[number % 4], token=KEY))
        rig.run(0.05 * (number % 3 == 0))
    rig.run(1)
    (winner,) = [rival for rival in rivals if not rival.goodbye]
    assert (len(rig.zone().players), winner.bag) == (1, ["potion"])


def test_logging_in_again_before_the_last_save_is_committed_loses_nothing(rig):
    first = rig.admin()
    first.command("gift", seconds=0.1)
    first.wire.hang_up()
    rig.run(0.05)
    assert rig.admin().bag == ["potion"]


def test_a_player_who_quits_in_peace_is_gone_at_once_and_returns_where_they_were(rig):
    client, witness = rig.join("mina"), rig.join("jun")
    client.step("S")
    cell = client.mirror.me.cell
    client.wire.hang_up()
    rig.run(0.25)
    assert not witness.sees("mina")
    assert rig.join(mode="resume", token=client.token).mirror.me.cell == cell


def test_quitting_a_fight_leaves_the_body_in_it_for_a_bounded_time(make_rig):
    rig = make_rig(TOUGH_BRAWLER)
    client = rig.admin()
    client.command("spawn brute", seconds=3)
    (body,) = rig.zone().players.values()
    hp = body.actor.hp
    client.wire.hang_up()
    rig.run(MAX_LINGER_TICKS / 20 - 1)
    assert body.actor.present
    assert body.actor.hp < hp
    rig.run(2)
    assert not body.actor.present


def test_taking_over_a_body_that_is_still_fighting_resets_neither_health_nor_cooldowns(make_rig):
    rig = make_rig(TOUGH_BRAWLER | {"skills/bow.toml": 'extends = "bow"\ncooldown = 10'})
    client = rig.admin()
    client.command("spawn brute", seconds=3)
    client.do(Attack, slot=1)
    client.wire.hang_up()
    rig.run(1)
    again = rig.admin()
    (body,) = rig.zone().players.values()
    assert again.mirror.me.hp < 100
    assert body.actor.cooldowns["bow"] > rig.zone().tick


def test_a_portal_takes_the_player_and_their_bag_to_the_other_zone(rig):
    client, witness = rig.join("mina"), rig.join("jun")
    client.command("gift")
    client.step("W")
    assert [scene.zone for scene in client.of(Scene)] == ["room", "cellar"]
    assert (client.mirror.me.cell, client.bag, witness.sees("mina")) == ((2, 1), ["potion"], [])
    assert rig.saved(client).whereabouts.zone == "cellar"


def test_players_idle_on_the_arrival_point_and_at_the_portal_block_nobody(rig):
    clients = [rig.admin(f"player{number}") for number in range(4)]
    for client in clients:
        client.command("teleport 2 1")
        client.step("W")
    cells = {client.mirror.me.cell for client in clients if client.mirror.scene.zone == "cellar"}
    assert len(cells) == 4
    assert (6, 1) not in cells


def test_a_monster_goes_home_when_its_target_takes_a_portal_with_an_arrow_in_flight(rig):
    client, witness = rig.admin(), rig.admin("witness")
    witness.command("teleport 20 3")
    client.command("teleport 6 1")
    client.command("spawn archer", seconds=0.1)
    client.command("teleport 2 1", seconds=0.05)
    rig.run_until(lambda: rig.zone().projectiles)
    client.step("W")
    rig.run(5)
    assert client.mirror.me.hp == 100
    assert not rig.zone().engaged
    assert witness.sees("archer")


def test_steps_sent_past_a_portal_never_leave_two_bodies_or_none(rig):
    client = rig.join()
    for _ in range(4):
        client.do(Step, seconds=0, direction=6)
    rig.run(1)
    assert (len(rig.zone().players), len(rig.zone("cellar").players)) == (0, 1)


def test_an_empty_zone_is_not_stepped_but_its_time_passes(rig):
    client = rig.join()
    rig.run(10)
    assert rig.zone("cellar").tick == 0
    client.step("W")
    assert rig.zone("cellar").tick > 200


def test_a_saved_place_that_is_gone_falls_back_to_the_start(rig):
    client = rig.join()
    client.step("W")
    rig.world.zones.pop("cellar")
    object.__setattr__(rig.world.zones["room"], "portals", ())
    rig.start()
    again = rig.join(mode="resume", token=client.token)
    assert (again.mirror.scene.zone, again.mirror.me.cell) == ("room", (2, 1))


CLOSET = {"maps/cellar.txt": "####\n#@p#\n####"}


def test_a_portal_to_a_zone_with_no_free_cell_leaves_the_player_where_they_are(make_game):
    game = make_game(CLOSET)
    game.join("boss", admin=True).command("/teleport cellar")
    ann = game.join("ann")
    ann.step("w")
    assert ann.zone == "room"
    assert "Cellar is full" in ann.notices[-1]


def test_a_player_saved_in_a_zone_that_has_filled_up_wakes_at_the_start(make_game):
    game = make_game(CLOSET)
    ann = game.join("ann")
    ann.step("w")
    ann.leave()
    game.join("boss", admin=True).command("/teleport cellar")
    ann.rejoin()
    assert ann.zone == "room"


def test_a_journey_to_a_zone_that_is_down_is_explained_and_given_up(make_rig):
    ferry = "from gridhold_server import command\n@command\nasync def ferry(player):\n    player.travel('cellar')"
    rig = make_rig({"scripts/ferry.py": ferry}, zones=("room",))
    client = rig.join()
    client.command("ferry", seconds=3)
    assert client.notices == ["Cellar cannot be reached just now. You will go if it opens in the next few seconds."]
    rig.run(20)
    assert client.notices[1:] == ["Cellar cannot be reached just now. The journey is called off."]
    assert [presence.crossing for presence in rig.game.presences.by_id.values()] == [None]


def test_an_intent_that_was_meant_for_the_last_zone_is_void(rig):
    client = rig.join()
    client.step("W")
    client.do(Step, direction=4, zone="room")
    assert client.mirror.me.cell == (2, 1)
    client.do(Step, direction=4, zone="cellar")
    assert client.mirror.me.cell == (2, 2)
