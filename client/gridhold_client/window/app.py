"""Which screen is showing, from the login to the end of a connection."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import Final

import pygame
from pygame import Event, Rect, Surface

from gridhold_client.address import Address
from gridhold_client.client import Client, Status
from gridhold_client.window.audio import Audio
from gridhold_client.window.game import Game
from gridhold_client.window.guests import GuestBook
from gridhold_client.window.language_switch import LanguageSwitch
from gridhold_client.window.login import LoginScreen
from gridhold_client.window.panels.banners import draw_message_box
from gridhold_client.window.title import TitleScreen
from gridhold_client.window.ui.canvas import BUTTON_HEIGHT, Action, Canvas
from gridhold_client.window.ui.text_field import InputMethod, set_typing
from gridhold_shared.codec import Frame
from gridhold_shared.language import Text, joined
from gridhold_shared.messages import AnyMessage, Notice, Welcome
from gridhold_shared.requests import Hello

TITLES: Final = {
    "banned": Text("Banned"),
    "kicked": Text("Removed from the game"),
    "replaced": Text("Logged in elsewhere"),
}
REFUSALS: Final = ("expired", "denied", "banned")  # as against a server that is busy, full or down


class App:
    def __init__(
        self,
        new_client: Callable[[], Client],
        address: Address,
        name: str = "",
        invite: str = "",
        clock: Callable[[], float] = time.perf_counter,
        language: str = "",
    ) -> None:
        self.running = True
        self.language = LanguageSwitch(language)
        self.game: Game | None = None
        self._guests = GuestBook(address)
        self.login = LoginScreen(self._join_from_form, name, invite)
        self.login.guests = self._guests.waiting()
        self.title_screen = TitleScreen(address.place)
        self._input_method = InputMethod()
        self.canvas = Canvas(Surface((0, 0)))
        self._new_client, self._address, self._clock = new_client, address, clock
        self.audio = Audio()
        self._hello = Hello()
        self._if_expired: Hello | None = None
        self._from_form = False
        self._closing: list[asyncio.Task[None]] = []
        set_typing(True)

    @property
    def title(self) -> str:
        welcome = self.game.client.mirror.welcome if self.game else None
        return f"{welcome.name} - {welcome.world}" if welcome else self.title_screen.title or self._address.place

    def join(self, hello: Hello, *, guest: bool = False) -> None:
        """A guest's name that is remembered goes on with that character, if the server still has it."""
        self._leave()
        self._if_expired = None
        if hello.mode == "guest" and (known := self._guests.named(hello.name)):
            hello, guest, self._if_expired = known.hello, True, hello
        self._hello, self._from_form = hello, False
        self._guests.joining(hello)
        self.game = Game(self._new_client(), self.audio, self._clock, self.language)
        self.language.client = self.game.client
        self.game.client.set_language(self.language.wanted)
        self.game.client.hooks.append(partial(self._remember_guest, self.game))
        self.game.client.start(hello, guest=guest)
        set_typing(False)

    async def close(self) -> None:
        self._leave()
        await asyncio.gather(*self._closing)
        self.audio.close()

    def handle(self, event: Event) -> None:
        for each in self._input_method.translate(event):
            self._handle(each)

    def _handle(self, event: Event) -> None:
        canvas = self.canvas
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            canvas.pointer_px = event.pos
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            canvas.release()
        elif event.type == pygame.WINDOWFOCUSLOST:
            canvas.held = None
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.running = False
        elif event.type == pygame.WINDOWLEAVE:
            canvas.pointer_px = (-1, -1)
        elif event.type == pygame.MOUSEWHEEL:
            canvas.wheel(-event.y)
        elif event.type == pygame.MOUSEBUTTONDOWN and canvas.click(event.button):
            self.audio.play("click")
        elif not self.game and event.type == pygame.WINDOWFOCUSGAINED:  # another window may have opened or closed
            self.login.guests = self._guests.waiting()
        elif not self.game:
            self.login.handle(event)
        elif not self._problem():
            self.game.handle(event)
        elif event.type == pygame.KEYDOWN and event.scancode == pygame.KSCAN_RETURN:
            self._try_again()

    def draw(self, surface: Surface, fps: float) -> None:
        """Also moves everything on to the present."""
        if self.game and self.game.client.status is Status.CLOSED and self.game.client.code in REFUSALS:
            self._forget_guest(self.game.client)
        if self.game and self._from_form and self._problem() and not self.game.client.mirror.welcome:
            self.login.form.error = self._problem()
            self._show_login()
        canvas, game = self.canvas, self.game
        canvas.begin(surface, self._clock() * 1000)
        if game and game.client.mirror.scene:
            game.update()
            game.draw(canvas, fps)
        else:
            self.title_screen.draw(canvas)
        if not game:
            self.login.draw(canvas)
            self.language.draw(canvas, Rect(canvas.area.right - 68, 4, 64, BUTTON_HEIGHT))
        elif self._problem():
            self._draw_problem(game.client)
        elif not game.client.mirror.scene:
            waiting = game.client.reason or Text("Joining the game at {place}.", place=self._address.place)
            draw_message_box(canvas, Text("Connecting"), waiting, {Text("Cancel"): self._show_login})
        canvas.finish()
        self.audio.update(game.view.music if game else "", self._clock())

    def _remember_guest(self, game: Game, message: AnyMessage | Frame) -> None:
        if isinstance(message, Welcome) and game is self.game:
            self._if_expired = None
            try:
                self._guests.welcomed(message)
            except OSError as error:
                why = Text(
                    "This guest cannot be remembered in {folder}: {error}.",
                    folder=self._guests.folder.parent,
                    error=error.strerror,
                )
                game.hud.notify(
                    Notice(tone="error", text=joined([why, Text("Press F2 to register, or it ends with this window.")]))
                )

    def _forget_guest(self, client: Client) -> None:
        self._guests.forget()
        if client.code != "expired" or client.mirror.welcome or self._hello.mode != "resume":
            return
        client.reason = Text("The server no longer has that guest. One that is not played for a while is deleted.")
        if self._if_expired:
            from_form = self._from_form
            self.join(self._if_expired)
            self._from_form = from_form

    def _problem(self) -> str:
        """Why play cannot go on."""
        if not self.game:
            return ""
        return self.game.client.reason if self.game.client.status is Status.CLOSED else self.game.assets.error

    def _draw_problem(self, client: Client) -> None:
        title = TITLES.get(client.code or "", Text("Disconnected") if client.mirror.welcome else Text("Could not join"))
        buttons: dict[str, Action] = {
            Text("Try again"): self._try_again,
            Text("Log in"): self._show_login,
            Text("Quit"): self._quit,
        }
        draw_message_box(self.canvas, title, self._problem(), buttons)

    def _try_again(self) -> None:
        assert self.game
        client = self.game.client
        if (welcome := client.mirror.welcome) and welcome.guest and client.code != "expired":
            self.join(Hello(mode="resume", token=welcome.token), guest=True)  # a guest has no other way back
        elif self._hello.mode == "register" and welcome:
            self.join(self._hello.model_copy(update={"mode": "login"}))
        elif client.code == "expired" or (welcome and self._hello.mode in ("guest", "resume")):
            self._show_login()
        else:
            self.join(self._hello, guest=self._hello.mode == "resume")

    def _join_from_form(self, hello: Hello) -> None:
        self.join(hello, guest=hello.mode == "resume")
        self._from_form = True

    def _show_login(self) -> None:
        self._leave()
        self.login.guests = self._guests.waiting()
        set_typing(True)

    def _quit(self) -> None:
        self.running = False

    def _leave(self) -> None:
        if self.game:
            self._closing.append(asyncio.create_task(self.game.client.close()))
            self.game = self.language.client = None
            self._guests.left()
