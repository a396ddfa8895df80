"""Runs the replay window, on one file at a time."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Final

import pygame
from pygame import Event, Surface, Window

from gridhold_client.window.audio import Audio
from gridhold_client.window.display import frames, open_window
from gridhold_client.window.language_switch import usual_language
from gridhold_client.window.panels.banners import draw_message_box
from gridhold_client.window.replay.cards import FileList
from gridhold_client.window.replay.insight import Rerunner
from gridhold_client.window.replay.screen import Screen
from gridhold_client.window.ui.canvas import Action, Canvas
from gridhold_client.window.ui.reading import read_in
from gridhold_shared.errors import GridholdError
from gridhold_shared.language import Text
from gridhold_shared.recording_reader import Recording
from gridhold_shared.text import printable

KEYS_SHOWN_S: Final = 12
KEY_REPEAT_MS: Final = 350, 50
REPEATING_KEYS: Final = (pygame.KSCAN_COMMA, pygame.KSCAN_PERIOD, pygame.KSCAN_LEFT, pygame.KSCAN_RIGHT)

SoundsOf = Callable[[Recording], Mapping[str, bytes]]  # by name


class ReplayApp:
    def __init__(
        self,
        paths: Sequence[Path],
        rerunner: Rerunner,
        clock: Callable[[], float] = time.perf_counter,
        *,
        sounds: SoundsOf = lambda _: {},
    ) -> None:
        """Opens the last file that can be read."""
        self.running = True
        self.canvas = Canvas(Surface((0, 0)))
        self._paths, self._rerunner, self._clock, self._sounds_of = paths, rerunner, clock, sounds
        self._audio, self._files = Audio(), FileList(paths, self._open)
        self._error, self._index = "", -1
        if not any(self._open(index) for index in reversed(range(len(paths)))):
            raise GridholdError(self._error)
        if len(paths) > 1:
            self._toggle_files()
        self._drawn_at = clock()
        self._keys_left_s: float = KEYS_SHOWN_S

    @property
    def title(self) -> str:
        return printable(f"{self._paths[self._index].name} - Gridhold replay")

    def handle(self, event: Event) -> None:
        canvas = self.canvas
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            canvas.pointer_px = event.pos
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.running = False
        elif event.type == pygame.MOUSEWHEEL:
            canvas.wheel(-event.y)
        elif event.type == pygame.KEYDOWN and (action := self._keys().get(event.scancode)):
            action()
        elif not (event.type == pygame.MOUSEBUTTONDOWN and canvas.click(event.button)):
            self.screen.handle(event, canvas)

    def draw(self, surface: Surface) -> None:
        """Also moves everything on to the present."""
        canvas, now = self.canvas, self._clock()
        passed_s, self._drawn_at = 0 if self._files.open or self._error else now - self._drawn_at, now
        self._keys_left_s -= passed_s
        self.screen.update(passed_s)
        canvas.begin(surface, now * 1000)
        menu: dict[str, tuple[Action, bool]] = {
            Text("Keys"): (self._toggle_keys, False),
            Text("Unmute") if self._audio.preferences.muted else Text("Mute"): (self._audio.toggle_mute, False),
        }
        if len(self._paths) > 1:
            menu[Text("File {n} of {total}", n=self._index + 1, total=len(self._paths))] = (
                self._toggle_files,
                self._files.open,
            )
        self.screen.draw(canvas, menu, keys_shown=self._keys_left_s > 0 and not self._files.open)
        if self._files.open:
            self._files.draw(canvas, self._index, self._toggle_files)
        if self._error:
            draw_message_box(canvas, Text("It cannot be opened"), self._error, {Text("Close"): self._close_a_panel})
        canvas.finish()
        transport = self.screen.transport
        self._audio.update("" if transport.paused else transport.view.music, now)

    def close(self) -> None:
        self._audio.close()

    def _keys(self) -> dict[int, Action]:
        closers = (pygame.KSCAN_ESCAPE, pygame.KSCAN_RETURN, pygame.KSCAN_SPACE)
        return {
            **dict.fromkeys((pygame.KSCAN_H, pygame.KSCAN_F1), self._toggle_keys),
            **dict.fromkeys(closers if self._files.open or self._error else (), self._close_a_panel),
            pygame.KSCAN_M: self._audio.toggle_mute,
            pygame.KSCAN_L: self._toggle_files,
            pygame.KSCAN_PAGEUP: partial(self._open, max(self._index - 1, 0)),
            pygame.KSCAN_PAGEDOWN: partial(self._open, min(self._index + 1, len(self._paths) - 1)),
        }

    def _open(self, index: int) -> bool:
        try:
            if index != self._index:
                recording = Recording(self._paths[index])
                self.screen, self._index = Screen(recording, self._audio, self._rerunner), index
                self._audio.library = self._sounds_of(recording).get
        except GridholdError as error:
            self._error = str(error)
            return False
        self._files.open, self._error = False, ""
        return True

    def _toggle_files(self) -> None:
        self._files.toggle(self._index)

    def _toggle_keys(self) -> None:
        self._keys_left_s = 0 if self._keys_left_s > 0 else float("inf")

    def _close_a_panel(self) -> None:
        self._files.open &= bool(self._error)
        self._error = ""


def run_replay(paths: Sequence[Path], rerunner: Rerunner, sounds: SoundsOf) -> None:
    if len(paths) == 1:
        Recording(paths[0])  # what is wrong with the file matters more than a missing display
    window = open_window()
    read_in(usual_language())
    try:
        with closing(ReplayApp(paths, rerunner, sounds=sounds)) as app:
            asyncio.run(_run(window, app))
    finally:
        window.destroy()
        pygame.display.quit()


async def _run(window: Window, app: ReplayApp) -> None:
    pygame.key.stop_text_input()  # or an input method would take the keys
    pygame.key.set_repeat(*KEY_REPEAT_MS)
    held: set[int] = set()
    fullscreen = False
    async for _ in frames():
        for event in pygame.event.get():
            if event.type == pygame.KEYUP:
                held.discard(event.scancode)
            elif event.type == pygame.KEYDOWN and event.scancode not in REPEATING_KEYS:
                if event.scancode in held:
                    continue
                held.add(event.scancode)
                if event.scancode == pygame.KSCAN_F11:
                    fullscreen = not fullscreen
                    window.set_fullscreen(desktop=True) if fullscreen else window.set_windowed()
            app.handle(event)
        if not app.running:
            return
        if window.title != app.title:
            window.title = app.title
        app.draw(window.get_surface())
        window.flip()
