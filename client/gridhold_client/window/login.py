"""The first screen: go on with a guest, join as a new one, log in, or register."""

from collections.abc import Callable
from functools import partial
from typing import Final, Literal

import pygame
from pygame import Event, Rect

from gridhold_client.window.guests import Guest
from gridhold_client.window.panels.account_form import AGAIN, INVITE, NAME, PASSWORD, ROW, WIDTH, AccountForm
from gridhold_client.window.ui.canvas import BUTTON_HEIGHT, Canvas
from gridhold_client.window.ui.palette import DIM, RAISED
from gridhold_shared.language import Text
from gridhold_shared.requests import Hello

Mode = Literal["guest", "login", "register"]

MAX_OFFERED: Final = 3  # an older guest is reached by typing its name

# The tab, the button, and the fields
MODES: Final[dict[Mode, tuple[str, str, tuple[str, ...]]]] = {
    "guest": (Text("Guest"), Text("Play as a guest"), (NAME, INVITE)),
    "login": (Text("Log in"), Text("Enter the world"), (NAME, PASSWORD)),
    "register": (Text("Register"), Text("Create account"), (NAME, PASSWORD, AGAIN, INVITE)),
}


class LoginScreen:
    def __init__(self, join: Callable[[Hello], None], name: str, invite: str) -> None:
        self.form = AccountForm(self._submit, name, invite)
        self.guests: list[Guest] = []  # to go on with
        self._join = join
        self._switch("guest")

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_TAB and event.mod & pygame.KMOD_CTRL:
            modes = list(MODES)
            self._switch(modes[(modes.index(self._mode) + 1) % len(modes)])
        else:
            self.form.handle(event)

    def _switch(self, mode: Mode) -> None:
        self._mode, self.form.error = mode, ""
        self.form.show(*MODES[mode][2])
        self.form.fields[NAME].hint = Text("or leave it to us") if mode == "guest" else ""

    def _submit(self) -> None:
        form, mode = self.form, self._mode
        form.error = form.problem_with_new_account() if mode == "register" else ""
        if mode == "login" and not (form[NAME] and form[PASSWORD]):
            form.error = Text("Type your name and your password.")
        if not form.error:
            password, invite = "" if mode == "guest" else form[PASSWORD], form[INVITE].strip()
            self._join(Hello(mode=mode, name=form[NAME].strip(), password=password, invite=invite))

    def draw(self, canvas: Canvas) -> None:
        offered = self.guests[:MAX_OFFERED] if self._mode == "guest" else []
        offers_height = len(offered) * ROW + 16 if offered else 0
        area = Rect(0, max(canvas.area.centery - 68, 70), WIDTH, self.form.height(canvas) + offers_height + 36)
        area.centerx = canvas.area.centerx
        canvas.panel(area)
        for place, (mode, (tab, _, _)) in enumerate(MODES.items()):
            button = Rect(area.x + 8 + place * 72, area.y + 8, 70, BUTTON_HEIGHT)
            canvas.button(button, tab, partial(self._switch, mode), lit=mode == self._mode)
        if offered:
            self._draw_offers(canvas, offered, Rect(area.x + 8, area.y + 29, area.width - 16, BUTTON_HEIGHT))
        self.form.draw(canvas, area, area.y + 29 + offers_height, MODES[self._mode][1], lit=not offered)

    def _draw_offers(self, canvas: Canvas, guests: list[Guest], row: Rect) -> None:
        for guest in guests:
            canvas.button(
                row, Text("Go on as {name}", name=guest.name), partial(self._join, guest.hello), lit=guest is guests[0]
            )
            row = row.move(0, ROW)
        words = Text("or start anew")
        rule = (row.width - canvas.width(words)) // 2 - 6
        canvas.text(words, row.centerx, row.y + 2, DIM, "centre")
        for x in (row.left, row.right - rule):
            canvas.fill(Rect(x, row.y + 7, rule, 1), RAISED)
