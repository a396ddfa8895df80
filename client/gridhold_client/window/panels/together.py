"""Playing together: the buttons for the server's screens, the party's frames, invitations, and clicks on players."""

import math
from collections.abc import Callable
from functools import partial
from typing import Final

import pygame
from pygame import Rect

from gridhold_client.client import Client
from gridhold_client.mirror import Thing
from gridhold_client.sides import Stance, stance
from gridhold_client.window.panels.party import draw_party
from gridhold_client.window.panels.status import STATUS_AREA
from gridhold_client.window.ui.canvas import BUTTON_HEIGHT, Action, Canvas
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import BRASS
from gridhold_shared import events as op
from gridhold_shared.events import State
from gridhold_shared.language import Text, joined
from gridhold_shared.messages import Invitation

SCREEN_KEYS: Final = {pygame.KSCAN_P: "party", pygame.KSCAN_G: "guild", pygame.KSCAN_U: "players"}
ANSWER_KEYS: Final = {pygame.KSCAN_Y: "Y", pygame.KSCAN_N: "N"}  # for the first two choices of the oldest invitation
FIGHT_CELLS: Final = 8
TOAST_WIDTH: Final = 136
CHAT_ROOM: Final = 80


class Together:
    def __init__(self, client: Client, clock: Callable[[], float]) -> None:
        self._client, self._mirror, self._clock = client, client.mirror, clock
        self._chosen = ""  # the member at whom friendly skills go
        self._came_at: dict[int, float] = {}  # of each invitation
        self._opened_in_peace = False  # of a player's menu
        client.mirror.listeners.append(self._on_event)

    def chosen_friend(self) -> Thing | None:
        member = next((it for it in self._mirror.party_here().values() if it.name == self._chosen), None)
        thing = self._mirror.things.get(member.id) if member else None
        return thing if thing and thing.hp else None

    def click_player(self, thing: Thing) -> bool:
        """Whether it took the click. In a fight, and on a foe, only one with Shift opens the menu."""
        scene, party = self._client.scene, self._mirror.party_here()
        if thing.kind.category != "player" or thing.id == scene.you:
            return False
        is_calm = stance(scene, thing, party) is not Stance.FOE and not self._is_fighting()
        if "player" in scene.screens and (is_calm or pygame.key.get_mods() & pygame.KMOD_SHIFT):
            self._open_menu(thing.name)
            return True
        if thing.id in party:
            self._chosen = thing.name
        return thing.id in party

    def keys(self) -> dict[int, Action]:
        screens = self._mirror.scene.screens if self._mirror.scene else ()
        keys: dict[int, Action] = {
            key: partial(self._toggle, name) for key, name in SCREEN_KEYS.items() if name in screens
        }
        for invitation in self._waiting()[:1]:
            for key, choice in zip(ANSWER_KEYS, invitation.choices, strict=False):
                keys[key] = partial(self._client.press, invitation.number, choice.action)
        return keys

    def draw(self, canvas: Canvas) -> int:
        """Returns where the party's frames end, or 0 with none."""
        titles = {"party": Text("Party"), "guild": Text("Guild"), "players": Text("Players")}
        place = Rect(STATUS_AREA.x, STATUS_AREA.bottom + 1, STATUS_AREA.width // 3, 13)
        top = place.top
        for screen in [it for it in titles if it in self._client.scene.screens]:
            canvas.button(place, titles[screen], partial(self._toggle, screen))
            place, top = place.move(place.width, 0), place.bottom + 2
        room = Rect(STATUS_AREA.x, top, STATUS_AREA.width, canvas.area.bottom - CHAT_ROOM - top)
        return draw_party(canvas, self._mirror, room, self._chosen, self._choose, self._open_menu)

    def draw_invitations(self, canvas: Canvas, top: int, right: int) -> None:
        for order, invitation in enumerate(self._waiting()):
            lines = len(canvas.wrap(invitation.text, TOAST_WIDTH - 12))
            area = Rect(right - TOAST_WIDTH, top, TOAST_WIDTH, lines * LINE + BUTTON_HEIGHT + 16)
            canvas.panel(area)
            y = canvas.paragraph(invitation.text, area.x + 6, area.y + 5, area.width - 12) + 1
            width, keys = (area.width - 10) // len(invitation.choices), [*ANSWER_KEYS.values()] if not order else []
            for at, choice in enumerate(invitation.choices):
                label = joined([choice.text, *(f"({key})" for key in keys[at : at + 1])])
                answer = partial(self._client.press, invitation.number, choice.action)
                canvas.button(Rect(area.x + 6 + at * width, y, width - 2, BUTTON_HEIGHT), label, answer, lit=not at)
            left = round((area.width - 12) * self._seconds_left(invitation) / invitation.seconds)
            canvas.fill(Rect(area.x + 6, area.bottom - 7, left, 2), BRASS)
            top = area.bottom + 2

    def _on_event(self, code: int, *_: object) -> None:
        """A fight closes a player's menu, where the hotkeys would give answers such as Remove from the party."""
        panel = self._mirror.panel
        if code == op.STATE and self._opened_in_peace and panel and panel.name == "player" and self._is_fighting():
            self._opened_in_peace = False
            self._client.press(panel.number, None)

    def _waiting(self) -> list[Invitation]:
        invitations = self._mirror.invitations
        self._came_at = {number: self._came_at.get(number, self._clock()) for number in invitations}
        return [it for it in invitations.values() if self._seconds_left(it) > 0]

    def _seconds_left(self, invitation: Invitation) -> float:
        return min(self._came_at[invitation.number] + invitation.seconds - self._clock(), invitation.seconds)

    def _is_fighting(self) -> bool:
        me, scene = self._mirror.me, self._client.scene
        return (
            me is not None
            and not scene.safe
            and any(
                math.dist(it.cell, me.cell) <= FIGHT_CELLS
                and stance(scene, it, self._mirror.party_here()) is Stance.FOE
                for it in self._mirror.things.values()
                if it.state in (State.CHASE, State.ATTACK, State.HIT) or (scene.pvp and it.kind.category == "player")
            )
        )

    def _toggle(self, screen: str) -> None:
        if (panel := self._mirror.panel) and panel.name == screen:
            self._client.press(panel.number, None)
        else:
            self._client.open(screen)

    def _choose(self, name: str) -> None:
        self._chosen = "" if name == self._chosen else name

    def _open_menu(self, name: str) -> None:
        self._opened_in_peace = not self._is_fighting()
        self._client.open("player" if "player" in self._client.scene.screens else "party", name)
