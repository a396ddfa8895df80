import pytest

from tests.sim.own_rules import playing

TALK = '\n@npc\nasync def crier(player): await player.tell("Hear ye!")'
ROUND = {"class": "route", "name": "round", "points": [[1, 0], [12, 0]]}


def street(folder, **npc):
    crier = {"class": "npc", "name": "crier", **(npc or {"route": "round"})}
    return playing(folder, ".c...........\n@............", TALK, c=crier, objects=[] if npc else [ROUND])


@pytest.mark.parametrize("npc", [{}, {"brain": "wanderer"}, {"brain": "hunter", "params": {"stroll_chance": 1.0}}])
def test_an_npc_walks_but_stands_still_while_it_is_spoken_to(tmp_path, npc):
    scene, player = street(tmp_path, **npc)
    scene.run_until(lambda: len(scene.events("crier", "step")) > 2, within=60)
    assert player.interact("crier") and player.dialogue
    began = scene.time
    scene.run(10)
    assert not scene.events("crier", "step", since=began) and player.choose()
    scene.run_until(lambda: scene.events("crier", "step", since=began), within=60)


def test_it_walks_on_from_where_it_was_after_a_reload(tmp_path):
    scene, _ = street(tmp_path)
    scene.run(3)
    (crier,) = (actor for actor in scene.zone.objects.actors() if actor.placement)
    scene.reload()
    assert scene.zone.objects.by_id[crier.id].cell == crier.cell != (1, 0)
    scene.run_until(lambda: scene.zone.objects.by_id[crier.id].cell == (12, 0))


def test_it_cannot_be_hurt_and_makes_way(tmp_path):
    scene, player = playing(tmp_path, "@c.", TALK, c={"class": "npc", "name": "crier", "brain": "watcher"})
    assert player.attack(at=(1, 0)) and player.step("e", 2) and not scene.events(what="hurt")
