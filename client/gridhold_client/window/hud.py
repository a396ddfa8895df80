"""All the panels of the game screen: where they lie, and which of them gets a key."""

import math
from collections.abc import Callable
from typing import Final

import pygame
from pygame import Event, Rect

from gridhold_client.client import Client, checked
from gridhold_client.mirror import Thing
from gridhold_client.window.audio import Audio
from gridhold_client.window.hotbar import Hotbar
from gridhold_client.window.language_switch import LanguageSwitch
from gridhold_client.window.panels import hints, status
from gridhold_client.window.panels.account_form import RegisterPanel
from gridhold_client.window.panels.bag import BagPanel, bag_area
from gridhold_client.window.panels.banners import Banners
from gridhold_client.window.panels.chat import ChatPanel
from gridhold_client.window.panels.effect_icons import draw_effect_icons
from gridhold_client.window.panels.inspector import InspectorPanel
from gridhold_client.window.panels.minimap import draw_minimap
from gridhold_client.window.panels.settings import SettingsPanel
from gridhold_client.window.panels.sheet import Sheet
from gridhold_client.window.panels.skill_bar import SkillBar
from gridhold_client.window.panels.together import Together
from gridhold_client.window.pilot import VERBS
from gridhold_client.window.served.window import PanelWindow
from gridhold_client.window.skills import Skills
from gridhold_client.window.ui.canvas import Action, Canvas
from gridhold_client.window.world.view import WorldView
from gridhold_client.window.world.zone_art import ZoneArt
from gridhold_shared.codec import Frame
from gridhold_shared.errors import GridholdError
from gridhold_shared.language import Text, joined
from gridhold_shared.messages import AnyMessage, Belongings, ChatLine, Invitation, Notice, Scene, Welcome
from gridhold_shared.requests import HOTKEYS, Chat, Command, Inspect, Register

KEYS_SHOWN_S: Final = 25  # at first, unless the player hides them sooner
ANSWER_S: Final = 2  # for how long after a command a notice is taken to be its answer


class Hud:
    def __init__(
        self,
        client: Client,
        skills: Skills,
        hotbar: Hotbar,
        audio: Audio,
        language: LanguageSwitch,
        clock: Callable[[], float],
        use: Callable[[int], None],
    ) -> None:
        self.chat = ChatPanel(self._say)
        self.bag = BagPanel(client.use, client.drop)
        self.sheet = Sheet(client)
        self.bar = SkillBar(client.mirror, hotbar, skills, use)
        self.served = PanelWindow(client, lambda: self.chat.stop_typing() if self.chat.typing else None)
        self.served.begin_chat = self.chat.start_typing
        self.together = Together(client, clock)
        self.register = RegisterPanel(self._register)
        self.settings = SettingsPanel(audio, language)
        self.inspecting = False
        self._selected: int | None = None
        self._client, self._skills, self._audio, self._clock, self._hotbar = client, skills, audio, clock, hotbar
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
        elif not self._is_served_hidden and self.served.type(event):
            return True
        elif event.type != pygame.KEYDOWN:
            return False
        elif event.scancode == pygame.KSCAN_TAB and event.mod & (pygame.KMOD_ALT | pygame.KMOD_GUI):
            return True  # it switches windows, and must not give the next Enter to a panel
        elif not (self.bar.key(event.scancode) or self._served_key(event.scancode) or self.sheet.key(event.scancode)):
            return self._press(event)
        return True

    def _served_key(self, scancode: int) -> bool:
        return not self._is_served_hidden and self.served.key(scancode)

    @property
    def _is_served_hidden(self) -> bool:
        """An optional panel waits behind the sheet, whose place it shares."""
        return self.sheet.open and not self.served.is_in_the_way

    def _press(self, event: Event) -> bool:
        actions: dict[int, Action] = {
            **dict.fromkeys((pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER), self.chat.start_typing),
            **dict.fromkeys((pygame.KSCAN_I, pygame.KSCAN_B), self.bag.toggle),
            **dict.fromkeys((pygame.KSCAN_H, pygame.KSCAN_F1), self._toggle_keys),
            **self.together.keys(),
            pygame.KSCAN_SLASH: lambda: self.chat.start_typing("/"),
            pygame.KSCAN_C: self.sheet.toggle,
            pygame.KSCAN_R: self.bar.toggle_arranging,
            pygame.KSCAN_M: self._audio.toggle_mute,
            pygame.KSCAN_O: self.settings.toggle,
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
        self._banners.drop_outdated_by(notice)
        if notice.tone != "info" or not answers:  # /help's list is for the log
            self._banners.add(notice, self._clock() * 1000)

    def _on_message(self, message: AnyMessage | Frame) -> None:
        if self._client.mirror.panel is not self.served.panel:
            self.served.show(self._client.mirror.panel)
        match message:
            case ChatLine():
                self.chat.add(message, self._clock() * 1000)
                self._audio.play("chat")
            case Invitation() if message.choices:
                self._audio.play("chat")
            case Notice(tone="error") if self.register.form:
                self.register.form.error = message.text
            case Notice():
                self.notify(message)
            case Welcome():
                self.inspecting &= message.admin
                if self.register.form and not message.guest:
                    self.register.close()
                    self.notify(
                        Notice(
                            tone="reward", text=Text("Registered. From now on, log in as {name}.", name=message.name)
                        )
                    )
            case Scene() if self.inspecting:  # it may come from a new connection, which knows nothing of that
                self.select(self._selected)

    def _say(self, request: Chat | Command) -> None:
        if not self._client.send(request):
            raise GridholdError(Text("That was not sent, because you are not connected."))
        if isinstance(request, Command):
            self._commanded_at = self._clock()

    def _register(self, name: str, password: str) -> None:
        if not self._client.send(checked(Register, name=name, password=password)):
            raise GridholdError(Text("You are not connected. Register once the game is back."))

    def _open_register(self) -> None:
        if (welcome := self._client.mirror.welcome) and welcome.guest:
            self.chat.stop_typing()
            self.register.open(welcome.name)

    def _toggle_keys(self) -> None:
        self._keys_until = 0 if self._clock() < self._keys_until else math.inf
        self.bag.open = False

    def _toggle_gizmos(self) -> None:
        if not ((welcome := self._client.mirror.welcome) and welcome.admin):
            self.notify(Notice(tone="error", text=Text("Only an admin can see gizmos.")))
            return
        self.inspecting = not self.inspecting
        self._client.mirror.gizmos = None
        self.select(None)

    def _close_a_panel(self) -> None:
        if self.settings.open:
            self.settings.toggle()
        elif self.bag.open:
            self.bag.toggle()
        elif self.sheet.open:
            self.sheet.toggle()
        elif self.served.panel:
            self.served.close()
        elif self.inspecting:
            self.select(None)

    def draw(self, canvas: Canvas, view: WorldView, art: ZoneArt, me: Thing, usable: Thing | None, fps: float) -> None:
        mirror, sprites = self._client.mirror, art.sprites
        owned, gizmos = mirror.belongings, mirror.gizmos if self.inspecting else None
        status.draw_status(canvas, mirror, me)
        self.served.frames_bottom = self.together.draw(canvas)
        room = status.draw_boss_bar(canvas, (actor.thing for actor in view.playback.actors.values()), me)
        draw_effect_icons(canvas, art, me, view.playback.tick, room)
        minimap = draw_minimap(canvas, art, view, mirror.party_here().values())
        status.draw_speed(canvas, minimap, self._client.ping_ms or 0, fps)
        bar = self.bar.draw(canvas, art)
        menu_top = self._draw_menu(canvas, minimap.inflate(0, 26))
        bag_left = bag_area(canvas).left - 2
        right = bag_left if self.bag.open else canvas.area.right
        sheet = self.sheet.draw(canvas, art, owned, me, view.playback.tick) if self.sheet.open and owned else None
        x, y = view.camera.to_screen(*view.centre)
        hero = x // canvas.scale, y // canvas.scale
        self.served.keep_typing(may=not (self.chat.typing or self.register.form))
        served = None if self._is_served_hidden else self.served.draw(canvas, art, owned or Belongings(), right, hero)
        if owned and not self.bag.open:
            bottom = served.top if served and served.right > bag_left else menu_top
            status.draw_goals(canvas, owned.goals, minimap.bottom + 15, bottom)
        self.chat.draw(canvas, status.STATUS_AREA.bottom + 3, bar, served or sheet)
        if self.bar.arranging:
            self.bar.draw_prompt(canvas)
        elif usable and not self.served.is_in_the_way:
            panels = [area for area in (served, sheet, bag_area(canvas) if self.bag.open else None) if area]
            hints.draw_prompt(canvas, "E", joined([VERBS[usable.kind.category], usable.name], ": "), panels)
        elif gizmos:
            hints.draw_gizmo_legend(canvas, gizmos.selected is not None)
        if gizmos and gizmos.selected and not sheet:
            self._inspector.draw(canvas, mirror, gizmos.selected, lambda: self.select(None))
        if self.bag.open and owned:
            self.bag.draw(canvas, owned, art.scene, sprites)
        self.together.draw_invitations(canvas, minimap.bottom + 14, right - 4)
        self.settings.draw(canvas)
        self.register.draw(canvas)
        self._banners.draw(canvas, art.scene)

    def _draw_menu(self, canvas: Canvas, minimap: Rect) -> int:
        """And the list of keys over it. Returns their top."""
        welcome = self._client.mirror.welcome
        buttons: dict[str, Action] = {
            Text("Keys"): self._toggle_keys,
            Text("Bag"): self.bag.toggle,
            Text("Hero"): self.sheet.toggle,
            Text("Settings"): self.settings.toggle,
        }
        if welcome and welcome.guest:
            buttons[Text("Register")] = self._open_register
        hints.draw_menu(canvas, buttons)
        is_covered = self.bag.open or self.served.covers_the_right or self._client.mirror.invitations
        if self._clock() < self._keys_until and not is_covered:
            skills = (self._skills.in_slot(self._hotbar.skill_slot(place)) for place in range(HOTKEYS))
            keys = hints.keys_of(
                [skill.title if skill else "" for skill in skills], admin=bool(welcome and welcome.admin)
            )
            return hints.draw_key_list(canvas, keys, minimap).top
        return hints.menu_top(canvas)
