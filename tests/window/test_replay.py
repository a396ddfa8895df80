import random
from pathlib import Path

import msgpack
import pygame
import pytest
from pygame import Event, Surface

from gridhold_client.window.replay.app import ReplayApp
from gridhold_client.window.replay.reel import Reel
from gridhold_server.recording.rerun import Rerun
from gridhold_server.recording.thoughts import Thoughts
from gridhold_server.recording.worlds import TrustedWorlds
from gridhold_shared import events as op
from gridhold_shared.errors import GridholdError
from gridhold_shared.events import in_view
from gridhold_shared.recording_reader import Recording
from tests.recording.conftest import fight
from tests.recording.editing import with_header, with_tick
from tests.recording.test_reader import GOLDEN

__all__ = ["fight"]

WORLDS = TrustedWorlds([])


class Viewer:
    """The replay window on a clock of its own."""

    def __init__(self, *paths):
        self.now, self.surface = 0.0, Surface((640, 360))
        self.app = ReplayApp(paths, lambda recording: Thoughts(Rerun(recording, WORLDS)), lambda: self.now)
        self.frame()

    @property
    def screen(self):
        return self.app.screen

    @property
    def tick(self):
        return self.screen.transport.reel.whole.tick

    def frame(self, seconds=0.0):
        self.now += seconds
        self.app.draw(self.surface)

    def send(self, kind, **fields):
        self.app.handle(Event(kind, fields))
        self.frame()

    def press(self, *names):
        for name in names:
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                self.send(kind, scancode=getattr(pygame, f"KSCAN_{name}"), mod=0)

    def drag(self, start, *onward):
        self.send(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        for pixel in onward:
            self.send(pygame.MOUSEMOTION, pos=pixel)
        self.send(pygame.MOUSEBUTTONUP, pos=(start, *onward)[-1], button=1)

    def click(self, label):
        self.drag(next(spot.area.center for spot in self.app.canvas.hotspots if spot.label == label))

    def until(self, condition):
        assert any(self.frame() or condition() for _ in range(2000))


@pytest.fixture
def viewer(fight):
    return Viewer(fight)


def test_it_plays_at_the_chosen_speed_pauses_and_steps(viewer):
    first = viewer.tick
    viewer.press("UP", "UP")
    viewer.frame(0.051)
    assert viewer.tick == first + 4
    viewer.press("SPACE")
    viewer.frame(0.1)
    viewer.press("PERIOD", "PERIOD")
    viewer.click("One tick back")
    assert viewer.tick == first + 5


def test_keys_and_the_mouse_seek_and_playing_at_the_end_starts_again(viewer):
    recording, track = viewer.screen.recording, viewer.screen.timeline.track
    viewer.press("RIGHT")
    assert viewer.tick == recording.first_tick + 100
    viewer.drag(track.center, (5000, 0))
    assert viewer.tick == recording.last_tick and viewer.screen.transport.paused
    viewer.press("SPACE")
    assert viewer.tick == recording.first_tick


def test_what_is_drawn_is_the_zone_around_the_camera_through_play_pans_and_seeks(viewer):
    chance, screen = random.Random(1), viewer.screen
    for _ in range(60):
        if chance.random() < 0.15:
            screen.transport.seek(chance.randrange(260))
        screen.viewpoint.pan(chance.uniform(-12, 12), chance.uniform(-12, 12))
        screen.update(0.1)
        reel, actors = screen.transport.reel, screen.transport.view.playback.actors
        near = {it.id: it for it in reel.whole.things.values() if in_view(reel.seen.view, *it.cell)}
        assert {thing_id: actor.thing for thing_id, actor in actors.items()} == near


def test_a_seek_shows_what_playing_there_shows(viewer, fight):
    played = Reel(Recording(fight), 0)
    played.advance(255)
    viewer.screen.transport.seek(255)
    viewer.frame()
    assert viewer.screen.transport.reel.whole.things == played.whole.things


def test_the_camera_follows_a_player_until_it_is_dragged(viewer):
    viewpoint = viewer.screen.viewpoint
    viewer.press("END")
    (x, y), cell_px = viewpoint.centre, viewer.screen.transport.view.camera.cell_px
    assert viewpoint.subject(viewer.screen.transport.reel).kind.category == "player"
    viewer.drag((300, 200), (300 + 2 * cell_px, 200))
    assert (viewpoint.followed, viewpoint.centre) == (None, (x - 2, y))
    viewer.press("TAB")
    assert viewpoint.followed == min(player.id for player in viewer.screen.transport.reel.players())


def test_clicking_a_monster_shows_what_it_was_thinking(viewer, words):
    viewer.press("SPACE", "RIGHT")
    screen = viewer.screen
    monster = next(it for it in screen.transport.reel.whole.things.values() if it.kind.name == "archer" and it.hp)
    screen.viewpoint.follow(monster.id)
    viewer.frame()
    viewer.drag(next(it.body.center for it in screen.transport.view.figures if it.actor.thing.id == monster.id))
    viewer.until(lambda: screen.insight.gizmos)
    shown = words(viewer)
    assert f"archer #{monster.id}" in shown and "hunter" in shown and "The re-run agrees" in shown


def test_a_mark_on_the_timeline_leads_to_a_death(tmp_path):
    file = with_tick(GOLDEN, tmp_path / "sent.ghrec", 220, events=msgpack.packb([op.STATE, 2, op.State.DEAD]))
    viewer = Viewer(file)
    viewer.until(lambda: any(spot.label == "death" for spot in viewer.app.canvas.hotspots))
    viewer.click("death")
    assert (viewer.tick, viewer.screen.viewpoint.followed) == (120, 2)


def test_another_engines_recording_plays_and_says_why_it_has_no_gizmos(fight, tmp_path, words):
    viewer = Viewer(with_header(fight, tmp_path / "old.ghrec", lambda it: it["engine"].update(code_hash="0" * 64)))
    viewer.press("END")
    assert "No gizmos; G says why" in words(viewer) and viewer.tick == 260
    viewer.press("G")
    assert "same simulation code" in words(viewer)


def test_a_rerun_that_goes_astray_has_gizmos_only_before_that(fight, tmp_path, words):
    viewer = Viewer(with_tick(fight, tmp_path / "sent.ghrec", 50, pulse=0))
    viewer.press("SPACE", "RIGHT", "G")
    viewer.until(lambda: viewer.screen.insight.problem)
    assert "first differs at tick 50" in words(viewer) and not viewer.screen.insight.gizmos
    viewer.press("ESCAPE", "HOME")
    viewer.until(lambda: viewer.screen.insight.gizmos)


@pytest.mark.parametrize("seek", [True, False])
def test_an_event_for_no_object_ends_the_picture_there(tmp_path, words, seek):
    viewer = Viewer(with_tick(GOLDEN, tmp_path / "sent.ghrec", 50, events=msgpack.packb([op.HURT, 999, 1])))
    viewer.press(*["END"] if seek else ["UP"] * 4)
    viewer.screen.transport.seek(180 if seek else 1)
    for _ in range(3):
        viewer.frame(0.1)
    assert "damaged at tick 50" in words(viewer) and viewer.tick == 49
    viewer.press("HOME")
    assert viewer.tick == 1


def test_a_folder_opens_at_its_newest_good_file_and_lists_the_others(fight, tmp_path, words):
    (empty := tmp_path / "empty.ghrec").touch()
    viewer = Viewer(GOLDEN, fight, empty)
    assert fight.name in viewer.app.title and "· field" in words(viewer)
    viewer.click(empty.name)
    assert "ends before its first" in words(viewer)
    viewer.press("ESCAPE")
    viewer.click(GOLDEN.name)
    assert viewer.screen.recording.path == GOLDEN
    with pytest.raises(GridholdError, match=r"empty\.ghrec"):
        Viewer(empty)


@pytest.mark.parametrize("path", ["recording/format-1.ghrec", "release/0.1.0/cave.ghrec"])
def test_a_recording_from_before_sides_plays_with_its_monsters_as_foes(path):
    viewer, seen = Viewer(Path(__file__).parents[1] / path), set()
    while not viewer.screen.transport.at_end:
        viewer.frame(0.25)
        seen |= {
            (it.actor.thing.kind.category, it.animation.style.hostile) for it in viewer.screen.transport.view.figures
        }
    assert {("player", False), ("monster", True)} <= seen and ("monster", False) not in seen
