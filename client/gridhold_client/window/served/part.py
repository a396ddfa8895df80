"""What every part of a panel can do, and what it is given to do it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Final, Generic, NamedTuple, TypeVar

import pygame
from pygame import Rect

from gridhold_client.window.panels.items import comparison, is_allowed, item_kind
from gridhold_client.window.panels.status import draw_coin
from gridhold_client.window.ui.canvas import Canvas
from gridhold_client.window.ui.palette import GOLD, SALMON
from gridhold_client.window.ui.reading import translated
from gridhold_client.window.world.sprites import Sprites
from gridhold_shared.language import Text
from gridhold_shared.messages import Belongings, Scene
from gridhold_shared.panels import Choice

P = TypeVar("P")
Presser = Callable[["PartView[Any]", Choice | None], None]  # with None, it only asks for the focus

CONFIRM_KEYS: Final = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER, pygame.KSCAN_E)
ACROSS: Final = {pygame.KSCAN_LEFT: -1, pygame.KSCAN_RIGHT: 1}
DOWN: Final = {pygame.KSCAN_UP: -1, pygame.KSCAN_DOWN: 1}
PAGE: Final = {pygame.KSCAN_PAGEUP: -1, pygame.KSCAN_PAGEDOWN: 1}


class Setting(NamedTuple):
    """What a part is measured and drawn in."""

    canvas: Canvas
    sprites: Sprites
    width: int
    scene: Scene
    owned: Belongings
    pointing: bool  # the mouse has moved since the last key
    shared: bool  # more than one part can have the focus
    numbered: bool  # the digits give answers
    label_width: int  # of fields and bars, so that they line up

    @property
    def gold(self) -> int:
        return self.owned.gold

    def details_of(self, choice: Choice) -> str:
        """For one that stands for an item, also what the player lacks for it, and how it compares with what is worn."""
        if not choice.item:
            return choice.details
        kind = item_kind(choice.item, self.scene)
        needs = (
            translated(Text("Needs {needs}", needs=kind.requires))
            if not is_allowed(kind, self.owned) and kind.requires not in choice.details
            else ""
        )
        if choice.dimmed and choice.price is None:  # no price says why, so its own words must be in view
            return "\n".join(filter(None, (choice.details, needs)))
        against = " ".join(
            translated(text).replace(" ", "\N{NO-BREAK SPACE}") for text, _ in comparison(kind, self.scene, self.owned)
        )
        is_own = choice.details != kind.description  # such as a recipe, which must not be scrolled out of sight
        lines = (choice.details, needs, against) if is_own else (needs, against, choice.details)
        return "\n".join(filter(None, lines))


class PartView(ABC, Generic[P]):
    """It lives for as long as its panel keeps its name, and is given each new version of its part."""

    width = 265  # that it would like
    focusable = False
    priced = False

    def __init__(self, press: Presser) -> None:
        self._press = press

    @abstractmethod
    def update(self, part: P) -> None: ...

    @abstractmethod
    def heights(self, setting: Setting) -> list[int]:
        """Those that it can be drawn at, from the least to the best."""

    @abstractmethod
    def draw(self, setting: Setting, area: Rect, focused: bool) -> None: ...

    def key(self, scancode: int) -> bool:
        """Whether it used a key that was pressed while it had the focus."""
        return False

    def shortcut(self, scancode: int) -> bool:
        """Whether it used a key, wherever the focus is."""
        return False

    def spare_key(self, scancode: int) -> bool:
        """Whether it used a key that the focus had no use for."""
        return False

    def enter(self, way: int) -> None:
        """The focus comes to it from above (1) or below (-1)."""

    def tab_in(self, way: int) -> None:
        """The same by Tab, which keeps a selection."""


def price_width(canvas: Canvas, price: int) -> int:
    return canvas.width(f"{price:,}") + 9


def draw_price(canvas: Canvas, price: int, right: int, y: int, *, short: bool = False) -> int:
    """`short` if the player cannot pay it. Returns its left edge."""
    left = right - price_width(canvas, price)
    draw_coin(canvas, left, y + 1)
    canvas.text(f"{price:,}", left + 8, y, SALMON if short else GOLD)
    return left


def is_short(choice: Choice, gold: int) -> bool:
    """A price may be what the player would be paid, so only a dimmed one is beyond their means."""
    return choice.dimmed and (choice.price or 0) > gold
