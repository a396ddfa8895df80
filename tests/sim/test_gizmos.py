from gridhold_server.sim import gizmos
from gridhold_server.sim.checkpoint import state_hash
from tests.sim.kit import brawler, dummy, play
from tests.sim.own_rules import doing, playing


def test_a_selected_monster_shows_its_threat_its_line_and_its_decisions():
    scene = play("a.....@@", a=brawler())
    scene.players[0].hit(scene["a"], 3)
    scene.players[1].hit(scene["a"], 9)
    scene.run(0.5)
    seen = gizmos.inspect(scene.zone, scene["a"].body)
    assert (seen.kind, seen.brain, seen.threat) == ("brawler", "hunter", [("player2", 9), ("player", 3)])
    assert seen.waiting_at.startswith("hunter.py:")
    assert "await me.chase(" in seen.waiting_on
    assert [text for _, text in seen.decisions] == ["turned on player: threat 3", "turned on player2: threat 9"]


def test_a_returning_monster_shows_its_way_home():
    scene = play("a......@", a=brawler(leash=3))
    scene.player.hit(scene["a"])
    scene.run_until(lambda: scene["a"].facing.name == "W")
    gizmo = scene["a"].gizmo
    assert (gizmo.state, gizmo.target, gizmo.path) == ("return", None, [(2, 0), (1, 0), (0, 0)])
    assert gizmos.inspect(scene.zone, scene["a"].body).waiting_on == "returning home"


def test_only_the_nearest_living_monsters_are_sent(monkeypatch):
    monkeypatch.setattr(gizmos, "MAX_GIZMOS", 2)
    scene = play("abcd@", **dict.fromkeys("abcd", dummy()))
    scene["d"].kill()
    sent = gizmos.gizmos(scene.zone, scene.zone.objects.chunks, 4, 0, selected=scene.player.body.id)
    assert ([gizmo.home for gizmo in sent.monsters], sent.selected.brain) == ([(2, 0), (1, 0)], "")


def test_gizmos_do_not_change_the_game_and_keep_nothing_while_off():
    def fight(tracing):
        scene = play("a#..@.s\n.#.....\n.#.....\n.....w.", a="brawler", s="skirmisher", w="watcher")
        scene.zone.tracing = tracing
        for _ in range(100):
            scene.step()
            if tracing:
                gizmos.gizmos(scene.zone, scene.zone.objects.chunks, 0, 0, scene["a"].body.id)
        return state_hash(scene.zone), any(monster.decisions for monster in scene.monsters())

    (watched, noted), (unwatched, noted_while_off) = fight(True), fight(False)
    assert (watched, noted, noted_while_off) == (unwatched, True, False)


def test_sides_stats_and_effects_are_shown_of_monsters_and_players(tmp_path):
    scene, player = playing(
        tmp_path, "w.........@", doing("player.apply('might'); player.apply('might')"), w={"monster": "wolf"}
    )
    player.command("do")
    scene.run(1)
    seen = gizmos.inspect(scene.zone, player.body)
    [(name, ticks, stacks)] = seen.effects
    assert (seen.side, seen.stats["strength"], name, stacks) == ("players", 11, "might", 2) and 70 < ticks <= 81
    assert scene["w"].gizmo.side == "wolves"
