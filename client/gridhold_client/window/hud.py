"""All the panels of the game screen: where they lie, and which of them gets a key."""

import math
from collections.abc import Callable
from typing import Final

import pygame
from pygame import Event, Rect

from gridhold_client.client import Client, checked
from gridhold_client.mirror import Thing
from gridhold_client.window.audio import Audio
from gridhold_client.window.panels import hints, status
from gridhold_client.window.panels.account_form import RegisterPanel
from gridhold_client.window.panels.bag import BagPanel, bag_area
from gridhold_client.window.panels.banners import Banners
from gridhold_client.window.panels.chat import ChatPanel
from gridhold_client.window.panels.inspector import InspectorPanel
from gridhold_client.window.panels.minimap import draw_minimap
from gridhold_client.window.panels.skill_bar import draw_skill_bar
from gridhold_client.window.pilot import VERBS
from gridhold_client.window.served.window import PanelWindow
from gridhold_client.window.skills import Skills
from gridhold_client.window.ui.canvas import Action, Canvas
from gridhold_client.window.world.view import WorldView
from gridhold_client.window.world.zone_art import ZoneArt
from gridhold_shared.codec import Frame
from gridhold_shared.errors import GridholdError
from gridhold_shared.messages import AnyMessage, ChatLine, Notice, Scene, Welcome
from gridhold_shared.requests import Chat, Command, Inspect, Register

KEYS_SHOWN_S: Final = 25  # at first, unless the player hides them sooner
ANSWER_S: Final = 2  # for how long after a command a notice is taken to be its answer


class Hud:
    def __init__(
        self, client: Client, skills: Skills, audio: Audio, clock: Callable[[], float], use_skill: Callable[[int], None]
    ) -> None:
        self.chat = ChatPanel(self._say)
        self.bag = BagPanel(client.use, client.drop)
        self.served = PanelWindow(client)
        self.register = RegisterPanel(self._register)
        self.inspecting = False
        self._selected: int | None = None
        self._client, self._skills, self._audio, self._clock, self._use_skill = client, skills, audio, clock, use_skill
        self._banners, self._inspector = Banners(), InspectorPanel()
        self._keys_until = clock() + KEYS_SHOWN_S
        self._commanded_at = -math.inf
        client.hooks.append(self._on_message)

    def handle(self, event: Event) -> bool:
        """Whether a panel took this keyboard event."""
        if self.register.form:
            self.register.handle(event)
        elif self.chat.typing:
            self.chat.handle(event, self._clock() * 1000)
        elif event.type != pygame.KEYDOWN:
            return False
        elif not self.served.key(event.scancode):
            return self._press(event)
        return True

    def _press(self, event: Event) -> bool:
        actions: dict[int, Action] = {
            **dict.fromkeys((pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER), self.chat.start_typing),
            **dict.fromkeys((pygame.KSCAN_I, pygame.KSCAN_B), self.bag.toggle),
            **dict.fromkeys((pygame.KSCAN_H, pygame.KSCAN_F1), self._toggle_keys),
            pygame.KSCAN_SLASH: lambda: self.chat.start_typing("/"),
            pygame.KSCAN_M: self._toggle_sound,
            pygame.KSCAN_F2: self._open_register,
            pygame.KSCAN_F3: self._toggle_gizmos,
            pygame.KSCAN_ESCAPE: self._close_a_panel,
        }
        if action := actions.get(event.scancode):
            action()
        return action is not None

    def select(self, monster: int | None) -> None:
        self._selected = monster
        self._client.send(Inspect(on=self.inspecting, selected=monster))

    def notify(self, notice: Notice) -> None:
        answers = self._clock() <= self._commanded_at + ANSWER_S
        self.chat.add(notice, self._clock() * 1000, answers=answers)
        if notice.tone != "info" or not answers:  # /help's list is for the log
            self._banners.add(notice, self._clock() * 1000)

    def _on_message(self, message: AnyMessage | Frame) -> None:
        if self._client.mirror.panel is not self.served.panel:
            self.served.show(self._client.mirror.panel)
        match message:
            case ChatLine():
                self.chat.add(message, self._clock() * 1000)
                self._audio.play("chat")
            case Notice(tone="error") if self.register.form:
                self.register.form.error = message.text
            case Notice():
                self.notify(message)
            case Welcome():
                self.inspecting &= message.admin
                if self.register.form and not message.guest:
                    self.register.close()
                    self.notify(Notice(tone="reward", text=f"Registered. From now on, log in as {message.name}."))
            case Scene() if self.inspecting:  # it may come from a new connection, which knows nothing of that
                self.select(self._selected)

    def _say(self, request: Chat | Command) -> None:
        if not self._client.send(request):
            raise GridholdError("That was not sent, because you are not connected.")
        if isinstance(request, Command):
            self._commanded_at = self._clock()

    def _register(self, name: str, password: str) -> None:
        if not self._client.send(checked(Register, name=name, password=password)):
            raise GridholdError("You are not connected. Register once the game is back.")

    def _open_register(self) -> None:
        if (welcome := self._client.mirror.welcome) and welcome.guest:
            self.chat.stop_typing()
            self.register.open(welcome.name)

    def _toggle_keys(self) -> None:
        self._keys_until = 0 if self._clock() < self._keys_until else math.inf
        self.bag.open = False

    def _toggle_sound(self) -> None:
        self._audio.muted = not self._audio.muted

    def _toggle_gizmos(self) -> None:
        if not ((welcome := self._client.mirror.welcome) and welcome.admin):
            self.notify(Notice(tone="error", text="Only an admin can see gizmos."))
            return
        self.inspecting = not self.inspecting
        self._client.mirror.gizmos = None
        self.select(None)

    def _close_a_panel(self) -> None:
        if self.bag.open:
            self.bag.toggle()
        elif self.inspecting:
            self.select(None)

    def draw(self, canvas: Canvas, view: WorldView, art: ZoneArt, me: Thing, usable: Thing | None, fps: float) -> None:
        mirror, sprites = self._client.mirror, art.sprites
        owned, gizmos = mirror.belongings, mirror.gizmos if self.inspecting else None
        status.draw_status(canvas, mirror, me)
        status.draw_boss_bar(canvas, (actor.thing for actor in view.playback.actors.values()), me)
        minimap = draw_minimap(canvas, art, view.playback.actors.values(), view.centre)
        status.draw_speed(canvas, minimap, self._client.ping_ms or 0, fps)
        bar = draw_skill_bar(canvas, self._skills, mirror.mana, sprites, self._use_skill)
        menu_top = self._draw_menu(canvas, minimap.inflate(0, 26))
        bag_left = bag_area(canvas).left - 2
        right = bag_left if self.bag.open else canvas.area.right
        served = self.served.draw(canvas, sprites, owned.gold if owned else 0, right)
        if owned and not self.bag.open:
            bottom = served.top if served and served.right > bag_left else menu_top
            status.draw_goals(canvas, owned.goals, minimap.bottom + 15, bottom)
        self.chat.draw(canvas, status.STATUS_AREA.bottom + 3, bar, served)
        if usable and not mirror.panel:
            hints.draw_prompt(canvas, "E", f"{VERBS[usable.kind.category]}: {usable.name}")
        elif gizmos:
            hints.draw_gizmo_legend(canvas, gizmos.selected is not None)
        if gizmos and gizmos.selected:
            self._inspector.draw(canvas, mirror, gizmos.selected, lambda: self.select(None))
        if self.bag.open and owned:
            self.bag.draw(canvas, owned, art.scene, sprites)
        self.register.draw(canvas)
        self._banners.draw(canvas, art.scene)

    def _draw_menu(self, canvas: Canvas, minimap: Rect) -> int:
        """And the list of keys over it. Returns their top."""
        welcome = self._client.mirror.welcome
        buttons: dict[str, Action] = {
            "Keys": self._toggle_keys,
            "Unmute" if self._audio.muted else "Mute": self._toggle_sound,
            "Bag": self.bag.toggle,
        }
        if welcome and welcome.guest:
            buttons["Register"] = self._open_register
        hints.draw_menu(canvas, buttons)
        if self._clock() < self._keys_until and not self.bag.open and not self._client.mirror.panel:
            keys = hints.keys_of(self._skills.bar, admin=bool(welcome and welcome.admin))
            return hints.draw_key_list(canvas, keys, minimap).top
        return canvas.area.bottom - 22
