"""The keys and mouse buttons that act on the world.

Keys are known by scancode, which is their place on the keyboard, so the layout and the input method do not matter.
"""

import math
from collections.abc import Callable
from typing import Final

import pygame
from pygame import Event

from gridhold_client.client import Client
from gridhold_client.mirror import Thing
from gridhold_client.sides import Stance, stance
from gridhold_client.window.aiming import aim, reaches
from gridhold_client.window.hotbar import Hotbar
from gridhold_client.window.pilot import VERBS, Pilot
from gridhold_client.window.skills import Skills
from gridhold_client.window.world.view import WorldView
from gridhold_shared.directions import direction_of
from gridhold_shared.grid import Cell
from gridhold_shared.language import Text
from gridhold_shared.requests import HOTKEYS

WALK_KEYS: Final = {
    **dict.fromkeys((pygame.KSCAN_W, pygame.KSCAN_UP), (0, -1)),
    **dict.fromkeys((pygame.KSCAN_A, pygame.KSCAN_LEFT), (-1, 0)),
    **dict.fromkeys((pygame.KSCAN_S, pygame.KSCAN_DOWN), (0, 1)),
    **dict.fromkeys((pygame.KSCAN_D, pygame.KSCAN_RIGHT), (1, 0)),
}
HOTKEY_PLACES: Final = {pygame.KSCAN_J: 0, pygame.KSCAN_K: 1} | {pygame.KSCAN_1 + at: at for at in range(HOTKEYS)}
FACING_KEYS: Final = (pygame.KSCAN_J, pygame.KSCAN_K)  # these never aim with the mouse
RIGHT_BUTTON_PLACE: Final = 1
REMEMBERED_S: Final = 0.4  # a press that comes this early is used when the skill is ready
MOUSE_AIMS_FOR_S: Final = 5  # after it last moved; someone who plays by keys alone aims by facing
DRAG_AFTER_S: Final = 0.25


class Controls:
    def __init__(self, client: Client, pilot: Pilot, skills: Skills, hotbar: Hotbar, view: WorldView) -> None:
        self.pointer: tuple[int, int] | None = None  # None while it is over a panel
        self._client, self._pilot, self._skills, self._view = client, pilot, skills, view
        self._hotbar = hotbar
        self.chosen_friend: Callable[[], Thing | None] = lambda: None
        self.complain: Callable[[str], object] = lambda _: None
        self._held: set[int] = set()
        self._pressed: set[int] = set()  # since the last frame, so that the quickest tap still counts
        self._wanted: tuple[int, bool, float] | None = None  # a hotkey, whether the mouse aims it, and until when
        self._mouse_used = -math.inf
        self._dragging_from = math.inf
        self._shooting = False

    def release(self, event: Event) -> None:
        """Is given every event, whatever else uses it, so that no key sticks."""
        if event.type == pygame.KEYUP:
            self._held.discard(event.scancode)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._dragging_from = math.inf
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_RIGHT:
            self._shooting = False
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
            self._dragging_from, self._shooting = math.inf, False

    def press(self, scancode: int, now: float) -> None:
        self._held.add(scancode)
        self._pressed.add(scancode)
        if scancode in HOTKEY_PLACES:
            self.want(HOTKEY_PLACES[scancode], now, by_mouse=scancode not in FACING_KEYS)
        elif scancode == pygame.KSCAN_E and (thing := self._pilot.within_reach()):
            self._client.interact(thing.id)

    def want(self, place: int, now: float, *, by_mouse: bool = False) -> None:
        """A hotkey. An item is used once for each press, however long that is held."""
        if items := self._hotbar.items(place):
            self._client.use(items[0].uid)
        else:
            self._wanted = place, by_mouse, now + REMEMBERED_S

    def point(self, now: float) -> None:
        self._mouse_used = now

    def click(self, button: int, pixel: tuple[int, int], now: float) -> None:
        self._mouse_used = now
        if button == pygame.BUTTON_RIGHT:
            self._shooting = True
            self.want(RIGHT_BUTTON_PLACE, now, by_mouse=True)
            return
        thing = self._view.thing_at(pixel)
        usable = thing and thing.kind.category in VERBS and (thing.solid or thing.kind.category == "item")
        if thing and (usable or stance(self._client.scene, thing, self._client.mirror.party_here()) is Stance.FOE):
            self._pilot.approach(thing)
        else:
            self._pilot.walk_to(self._view.camera.cell_at(pixel))
            self._dragging_from = now + DRAG_AFTER_S

    def update(self, now: float) -> None:
        if self.pointer and now >= self._dragging_from:
            self._pilot.walk_to(self._view.camera.cell_at(self.pointer))
            self._dragging_from = now + DRAG_AFTER_S / 2  # a path is not planned anew for each frame
        down = self._held | self._pressed
        ways = {WALK_KEYS[key] for key in down & WALK_KEYS.keys()}
        dx, dy = sum(way[0] for way in ways), sum(way[1] for way in ways)
        self._pilot.update(now, direction_of(dx, dy) if dx or dy else None, pygame.KSCAN_SPACE in self._pressed)
        self._pressed.clear()
        self._attack(now)

    def _attack(self, now: float) -> None:
        wishes = [(HOTKEY_PLACES[key], key not in FACING_KEYS) for key in sorted(self._held & HOTKEY_PLACES.keys())]
        if self._shooting:
            self._mouse_used = now
            wishes.append((RIGHT_BUTTON_PLACE, True))
        # A held key waits for mana. A fresh press is sent anyway, for the server to say what is lacking.
        wishes = [wish for wish in wishes if self._skills.affordable(self._hotbar.skill_slot(wish[0]))]
        if self._wanted and now < self._wanted[2]:
            wishes = [self._wanted[:2]]
        for place, by_mouse in wishes:
            slot = self._hotbar.skill_slot(place)
            if slot is None or not (skill := self._skills.in_slot(slot)):
                continue
            pointed = self._pointed(skill.friendly) if by_mouse and now - self._mouse_used < MOUSE_AIMS_FOR_S else None
            at = aim(self._client.mirror, skill, self._pilot.predictor.cell, pointed, self._pilot.foe)
            if skill.friendly and skill.shape != "self" and skill.range and (friend := self.chosen_friend()):
                at = friend.cell
                if not reaches(self._client.mirror, skill, self._pilot.predictor.cell, at):
                    if self._wanted:  # once for a press, while a held key waits for them to come nearer
                        self.complain(Text("{name} is out of reach.", name=friend.name))
                    self._wanted = None
                    continue
            if self._skills.use(slot, at):
                self._wanted = None
                return

    def _pointed(self, friendly: bool) -> Cell | None:
        if not self.pointer:
            return None
        thing, grid = self._view.thing_at(self.pointer, friends_first=friendly), self._client.mirror.grid
        x, y = thing.cell if thing else self._view.camera.cell_at(self.pointer)
        return min(max(x, 0), grid.width - 1), min(max(y, 0), grid.height - 1)
