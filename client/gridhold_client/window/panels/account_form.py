"""Labelled fields with Tab between them and Enter to submit: the login screen's, and a guest's for registering."""

from collections.abc import Callable
from functools import partial
from typing import Final

import pygame
from pygame import Event, Rect

from gridhold_client.window.ui.canvas import BUTTON_HEIGHT, Action, Canvas, Hotspot
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import DIM, SALMON
from gridhold_client.window.ui.text_field import TextField, set_typing
from gridhold_shared.errors import GridholdError
from gridhold_shared.language import Text
from gridhold_shared.text import MAX_NAME_LENGTH, MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH, clean_name

ROW: Final = 18
WIDTH: Final = 230
NAME, PASSWORD, AGAIN, INVITE = Text("Name"), Text("Password"), Text("Again"), Text("Invite")


class AccountForm:
    def __init__(self, submit: Action, name: str = "", invite: str = "") -> None:
        self.fields: dict[str, TextField] = {
            NAME: TextField(MAX_NAME_LENGTH, text=name),
            PASSWORD: TextField(MAX_PASSWORD_LENGTH, secret=True),
            AGAIN: TextField(MAX_PASSWORD_LENGTH, hint=Text("the same password"), secret=True),
            INVITE: TextField(MAX_PASSWORD_LENGTH, hint=Text("if the server needs one"), text=invite),
        }
        self.error = ""
        self._submit = submit
        self.show(NAME)

    def __getitem__(self, label: str) -> str:
        return self.fields[label].text

    def show(self, *labels: str) -> None:
        self._shown, self._focus = labels, labels[0]

    def problem_with_new_account(self) -> str:
        try:
            clean_name(self[NAME])
        except ValueError as error:
            return str(error)
        if len(self[PASSWORD]) < MIN_PASSWORD_LENGTH:
            return Text("A password has at least {n} characters.", n=MIN_PASSWORD_LENGTH)
        return "" if self[PASSWORD] == self[AGAIN] else Text("The two passwords differ.")

    def handle(self, event: Event) -> bool:
        if self.fields[self._focus].handle(event):
            return True
        if event.type != pygame.KEYDOWN:
            return False
        if event.key in (pygame.K_TAB, pygame.K_DOWN, pygame.K_UP):
            step = -1 if event.key == pygame.K_UP or event.mod & pygame.KMOD_SHIFT else 1
            self._move_to(self._shown[(self._shown.index(self._focus) + step) % len(self._shown)])
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._submit()
        else:
            return False
        return True

    def _move_to(self, label: str) -> None:
        self._focus = label

    def height(self, canvas: Canvas) -> int:
        error_lines = len(canvas.wrap(self.error, WIDTH - 16)) if self.error else 0
        return len(self._shown) * ROW + error_lines * LINE + BUTTON_HEIGHT + 4

    def draw(self, canvas: Canvas, panel: Rect, y: int, verb: str, *, lit: bool = True) -> None:
        for label in self._shown:
            area = Rect(panel.x + 58, y, panel.width - 66, 15)
            canvas.text(label, panel.x + 8, y + 3, DIM)
            canvas.hotspots.append(Hotspot(area, label, partial(self._move_to, label)))
            self.fields[label].draw(canvas, area, label == self._focus)
            y += ROW
        if self.error:
            y = canvas.paragraph(self.error, panel.x + 8, y, WIDTH - 16, SALMON)
        canvas.button(Rect(panel.x + 8, y + 3, panel.width - 16, BUTTON_HEIGHT), verb, self._submit, lit=lit)


class RegisterPanel:
    """Turns a guest into an account, without leaving the game."""

    def __init__(self, register: Callable[[str, str], object]) -> None:
        self.form: AccountForm | None = None
        self._register = register

    def open(self, name: str) -> None:
        self.form = AccountForm(self._submit, name)
        self.form.show(NAME, PASSWORD, AGAIN)
        set_typing(True)

    def close(self) -> None:
        self.form = None
        set_typing(False)

    def handle(self, event: Event) -> None:
        if self.form and not self.form.handle(event) and event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.close()

    def _submit(self) -> None:
        assert self.form
        self.form.error = self.form.problem_with_new_account()
        try:
            if not self.form.error:
                self._register(self.form[NAME], self.form[PASSWORD])
        except GridholdError as error:
            self.form.error = str(error)

    def draw(self, canvas: Canvas) -> None:
        if not self.form:
            return
        area = Rect(0, 0, WIDTH, self.form.height(canvas) + 54)
        area.center = canvas.area.center
        canvas.panel(area, Text("Register"), self.close)
        advice = Text("A guest is deleted after a while. An account keeps everything that you have earned.")
        self.form.draw(
            canvas, area, canvas.paragraph(advice, area.x + 8, area.y + 21, WIDTH - 16) + 4, Text("Create account")
        )
