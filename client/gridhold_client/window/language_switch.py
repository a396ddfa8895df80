"""Which language the player reads, and the button that changes it."""

import pygame
from pygame import Rect

from gridhold_client.client import Client
from gridhold_client.language import own_languages
from gridhold_client.window.preferences import Preferences
from gridhold_client.window.ui.canvas import Canvas
from gridhold_client.window.ui.reading import read_in
from gridhold_shared.translation import ENGLISH, nearest, tidy_tag


def usual_language() -> str:
    """The one that was last chosen in the window, or else the system's."""
    tags = ("-".join(filter(None, (it["language"], it["country"]))) for it in pygame.system.get_pref_locales())
    return tidy_tag(Preferences.load().language) or next(filter(None, map(tidy_tag, tags)), "")


class LanguageSwitch:
    def __init__(self, wanted: str = "") -> None:
        self.wanted = wanted
        self.client: Client | None = None
        self._own = own_languages()
        read_in(wanted)

    def choose(self, tag: str) -> None:
        self.wanted = tag
        read_in(tag)
        Preferences().choose(language=tag)
        if self.client:
            self.client.set_language(tag)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        """Each click takes the next language."""
        welcome = self.client and self.client.mirror.welcome
        offered = (welcome and welcome.languages) or self._own
        tags = [*offered]
        present = [*nearest(self.wanted, tags), *nearest(welcome.language if welcome else ENGLISH, tags), *tags][0]
        following = tags[(tags.index(present) + 1) % len(tags)]
        canvas.button(area, offered[present], lambda: self.choose(following))
