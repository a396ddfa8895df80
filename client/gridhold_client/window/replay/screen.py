"""One recording on screen: the ordinary view of the world, with the replay's panels and controls."""

from collections.abc import Mapping
from functools import partial
from typing import Final

import pygame
from pygame import Event

from gridhold_client.window.audio import Audio
from gridhold_client.window.panels import hints
from gridhold_client.window.panels.banners import draw_message_box
from gridhold_client.window.panels.effect_icons import draw_effect_icons
from gridhold_client.window.panels.inspector import InspectorPanel
from gridhold_client.window.panels.minimap import draw_minimap
from gridhold_client.window.panels.status import draw_boss_bar
from gridhold_client.window.replay import cards, timeline
from gridhold_client.window.replay.highlights import Death, Highlights
from gridhold_client.window.replay.insight import Insight, Rerunner
from gridhold_client.window.replay.transport import MAX_FRAME_S, Transport
from gridhold_client.window.replay.viewpoint import PAN_CELLS_PER_S, Viewpoint
from gridhold_client.window.ui.canvas import Action, Canvas
from gridhold_client.window.ui.palette import GOLD
from gridhold_client.window.world.zone_art import ZoneArt
from gridhold_shared.clock import to_ticks
from gridhold_shared.language import Text
from gridhold_shared.recording_reader import Recording

PAN_KEYS: Final = {pygame.KSCAN_W: (0, -1), pygame.KSCAN_A: (-1, 0), pygame.KSCAN_S: (0, 1), pygame.KSCAN_D: (1, 0)}
SEEK_TICKS: Final = to_ticks(5)
LONG_SEEK_TICKS: Final = to_ticks(30)
DRAG_AFTER_PX: Final = 5
KEYS: Final = (
    ("Space", Text("Pause, play")),
    (Text(", and ."), Text("One tick")),
    (Text("Left, right"), Text("5 s; Shift: 30")),
    (Text("Up, down"), Text("Speed")),
    (Text("WASD, drag"), Text("Move camera")),
    ("Tab", Text("Next player")),
    (Text("Click"), Text("Follow, inspect")),
    ("F", Text("Follow monster")),
    ("G", Text("Gizmos")),
    ("H", Text("Hide this")),
)
ENDINGS: Final = {"cut": Text("The file is cut short here."), "damaged": Text("The rest of the file is damaged.")}


class Screen:
    def __init__(self, recording: Recording, audio: Audio, rerunner: Rerunner) -> None:
        self.recording = recording
        self.transport = Transport(recording, audio)
        self.viewpoint = Viewpoint(recording.header.scene)
        self.insight = Insight(recording, rerunner)
        self._art = ZoneArt(recording.header.scene, self.transport.reel.seen.grid, recording.read_asset)
        self._highlights = Highlights(recording)
        self.timeline = timeline.Timeline(self.transport, self._highlights, self._show_death)
        self._inspector = InspectorPanel()
        self._explaining = False
        self._held: set[int] = set()
        self._pressed_at: tuple[int, int] | None = None  # on the world, by a button that is still down
        self._panning = False

    def handle(self, event: Event, canvas: Canvas) -> None:
        """Is given every event but the clicks that a widget took."""
        if event.type == pygame.KEYDOWN:
            self._held.add(event.scancode)
            self._press(event.scancode, shift=bool(event.mod & pygame.KMOD_SHIFT))
        elif event.type == pygame.KEYUP:
            self._held.discard(event.scancode)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._pressed_at = event.pos
        elif event.type == pygame.MOUSEMOTION:
            self._drag(event, canvas)
        elif event.type == pygame.MOUSEBUTTONUP:
            if self._pressed_at and not self._panning:
                self._click(self._pressed_at)
            self._pressed_at, self._panning, self.timeline.dragging = None, False, False

    def update(self, passed_s: float) -> None:
        transport, viewpoint = self.transport, self.viewpoint
        stride = min(passed_s, MAX_FRAME_S) * PAN_CELLS_PER_S
        for across, down in (PAN_KEYS[key] for key in self._held & PAN_KEYS.keys()):
            viewpoint.pan(across * stride, down * stride)
        transport.update(0 if self.timeline.dragging else passed_s, viewpoint.cell)
        viewpoint.update(transport.reel, transport.view)
        transport.update(0, viewpoint.cell)  # whom it follows may have jumped out of view
        self._highlights.advance()
        if self.timeline.dragging:
            self.insight.gizmos = None
        else:
            known = self.insight.problem
            self.insight.update(transport.reel.whole.tick, viewpoint.cell, paused=transport.paused)
            self._explaining |= self.insight.problem != known

    def draw(self, canvas: Canvas, menu: Mapping[str, tuple[Action, bool]], *, keys_shown: bool) -> None:
        transport, view, insight = self.transport, self.transport.view, self.insight
        tick, subject = int(transport.position), self.viewpoint.subject(transport.reel)
        view.draw(canvas.surface, self._art, self.viewpoint.centre, insight.gizmos)
        cards.draw_caption(canvas, self.recording, tick, subject, insight)
        draw_minimap(canvas, self._art, view)
        if subject:
            room = draw_boss_bar(canvas, (actor.thing for actor in view.playback.actors.values()), subject)
            draw_effect_icons(canvas, self._art, subject, transport.position, room)
        self._draw_above_timeline(canvas, keys_shown)
        self.timeline.draw(
            canvas, {**menu, Text("Gizmos"): (self._toggle_gizmos, insight.on and insight.is_possible(tick))}
        )
        if self._explaining:
            draw_message_box(canvas, Text("No gizmos here"), insight.problem, {Text("Close"): self._dismiss})
        hovered = None if canvas.hotspot_under_pointer() else view.thing_at(canvas.pointer_px)
        actor = view.playback.actors.get(hovered.id) if hovered else None
        view.hovered, view.cursors = (actor.thing.id, [(actor.position, GOLD)]) if actor else (None, [])

    def _draw_above_timeline(self, canvas: Canvas, keys_shown: bool) -> None:
        """The game's panels keep clear of its own bottom row, which is lower than the timeline."""
        transport, gizmos, whole_area = self.transport, self.insight.gizmos, canvas.area
        if transport.at_end and (ending := transport.damage or ENDINGS.get(self.recording.ending)):
            cards.draw_note(canvas, ending, whole_area.bottom - timeline.HEIGHT - 22)
        canvas.area = whole_area.inflate(0, -8).move(0, -4)
        if gizmos:
            hints.draw_gizmo_legend(canvas, gizmos.selected is not None)
        if gizmos and gizmos.selected:
            self._inspector.draw(canvas, transport.reel.whole, gizmos.selected, self._deselect)
        canvas.area.height -= 17
        if keys_shown:
            hints.draw_key_list(canvas, KEYS)
        canvas.area = whole_area

    def _press(self, key: int, *, shift: bool) -> None:
        transport, viewpoint, stride = self.transport, self.viewpoint, LONG_SEEK_TICKS if shift else SEEK_TICKS
        actions: dict[int, Action] = {
            pygame.KSCAN_SPACE: transport.toggle,
            pygame.KSCAN_COMMA: partial(transport.step, -1),
            pygame.KSCAN_PERIOD: partial(transport.step, 1),
            pygame.KSCAN_LEFT: partial(transport.seek, transport.position - stride),
            pygame.KSCAN_RIGHT: partial(transport.seek, transport.position + stride),
            pygame.KSCAN_HOME: partial(transport.seek, 0),
            pygame.KSCAN_END: partial(transport.seek, transport.last_tick),
            pygame.KSCAN_UP: partial(transport.change_speed, 1),
            pygame.KSCAN_DOWN: partial(transport.change_speed, -1),
            pygame.KSCAN_TAB: partial(viewpoint.follow_next_player, transport.reel, -1 if shift else 1),
            pygame.KSCAN_F: partial(viewpoint.follow, self.insight.selected or viewpoint.followed),
            pygame.KSCAN_RETURN: self._dismiss,
            pygame.KSCAN_ESCAPE: self._dismiss if self._explaining else self._deselect,
            **dict.fromkeys((pygame.KSCAN_G, pygame.KSCAN_F3), self._toggle_gizmos),
        }
        if action := actions.get(key):
            action()

    def _drag(self, event: Event, canvas: Canvas) -> None:
        if self.timeline.dragging:
            self.timeline.drag(canvas)
        elif self._pressed_at:
            across, down = self._pressed_at[0] - event.pos[0], self._pressed_at[1] - event.pos[1]
            if self._panning or abs(across) + abs(down) > DRAG_AFTER_PX:
                cell_px = self.transport.view.camera.cell_px
                self.viewpoint.pan(across / cell_px, down / cell_px)
                self._pressed_at, self._panning = event.pos, True

    def _click(self, pixel: tuple[int, int]) -> None:
        thing, insight = self.transport.view.thing_at(pixel), self.insight
        if thing and thing.kind.category == "monster" and insight.is_possible(int(self.transport.position)):
            insight.on, insight.selected = True, thing.id
        elif thing and thing.kind.category in ("player", "monster"):
            self.viewpoint.follow(thing.id)
            insight.selected = thing.id if insight.on else insight.selected

    def _show_death(self, death: Death) -> None:
        self.transport.seek(death.tick - SEEK_TICKS)
        self.transport.paused = False
        self.viewpoint.follow(death.thing_id)

    def _toggle_gizmos(self) -> None:
        if self.insight.is_possible(int(self.transport.position)):
            self.insight.on = not self.insight.on
        else:
            self._explaining = not self._explaining

    def _deselect(self) -> None:
        self.insight.selected = None

    def _dismiss(self) -> None:
        self._explaining = False
