"""The player's own settings."""

from functools import partial
from typing import Final

from pygame import Rect

from gridhold_client.window.audio import Audio
from gridhold_client.window.language_switch import LanguageSwitch
from gridhold_client.window.ui.canvas import BUTTON_HEIGHT, Canvas
from gridhold_client.window.ui.palette import DIM, GOLD
from gridhold_shared.language import Text

WIDTH: Final = 190
ROW: Final = BUTTON_HEIGHT + 4
NOTCH: Final = 10


class SettingsPanel:
    def __init__(self, audio: Audio, language: LanguageSwitch) -> None:
        self.open = False
        self._audio, self._language = audio, language

    def toggle(self) -> None:
        self.open = not self.open

    def draw(self, canvas: Canvas) -> None:
        if not self.open:
            return
        chosen = self._audio.preferences
        area = Rect(0, 0, WIDTH, 4 * ROW + 27)
        area.center = canvas.area.center
        canvas.panel(area, Text("Settings"), self.toggle)
        row = Rect(area.x + 8, area.y + 22, WIDTH - 16, BUTTON_HEIGHT)
        for name, label, percent in (("music", Text("Music"), chosen.music), ("sounds", Text("Sounds"), chosen.sounds)):
            canvas.text(label, row.x, row.y + 3, limit=46)
            canvas.button(Rect(row.x + 48, row.y, 16, row.height), "-", partial(self._turn, name, percent - NOTCH))
            bar = Rect(row.x + 67, row.y + 2, row.width - 86, row.height - 4)
            canvas.bar(bar, percent / 100, DIM if chosen.muted else GOLD, f"{percent}%")
            canvas.button(Rect(row.right - 16, row.y, 16, row.height), "+", partial(self._turn, name, percent + NOTCH))
            row = row.move(0, ROW)
        canvas.button(row, Text("Unmute") if chosen.muted else Text("Mute"), self._audio.toggle_mute, lit=chosen.muted)
        row = row.move(0, ROW)
        canvas.text(Text("Language"), row.x, row.y + 3, limit=46)
        self._language.draw(canvas, Rect(row.x + 48, row.y, row.width - 48, row.height))

    def _turn(self, name: str, percent: int) -> None:
        self._audio.preferences.choose(**{name: min(max(percent, 0), 100), "muted": False})
