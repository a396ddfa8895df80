"""The frame around a panel's parts: where it lies, how they share its height, and which of them has the keys."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Any, Final

import pygame
from pygame import Event, Rect

from gridhold_client.client import Client
from gridhold_client.window.panels.status import STATUS_AREA
from gridhold_client.window.served.buttons import ButtonsView
from gridhold_client.window.served.fields import NUMBER_KEYS, FieldView, NumberFieldView, TextFieldView
from gridhold_client.window.served.figures import BarView, TableView
from gridhold_client.window.served.grid import GridView
from gridhold_client.window.served.pair import PairView
from gridhold_client.window.served.part import ACROSS, CONFIRM_KEYS, DOWN, PAGE, PartView, Setting, draw_price
from gridhold_client.window.served.presses import Presses, continues
from gridhold_client.window.served.stack import Stack
from gridhold_client.window.served.text import TextView
from gridhold_client.window.ui.canvas import Canvas
from gridhold_client.window.ui.palette import DIM, GOLD
from gridhold_client.window.ui.tabbing import tab_way
from gridhold_client.window.ui.text_field import set_typing
from gridhold_client.window.world.zone_art import ZoneArt
from gridhold_shared.language import Text
from gridhold_shared.messages import Belongings
from gridhold_shared.panels import Bar, Buttons, Choice, Panel, Tiles

VIEWS: Final[dict[str, type[PartView[Any]]]] = {
    "text": TextView,
    "grid": GridView,
    "buttons": ButtonsView,
    "pair": PairView,
    "table": TableView,
    "progress": BarView,
    "text_field": TextFieldView,
    "number_field": NumberFieldView,
}
TOP: Final = 74  # leaves room for two notices
HEADER: Final = 21
MARGIN: Final = 7
ASIDE_WIDTH: Final = 200  # of an optional panel, which leaves the middle of the smallest window clear
HERO_ROOM: Final = (24, 48)
PANEL_KEYS: Final = (*CONFIRM_KEYS, *ACROSS, *DOWN, *PAGE)
LEAVING_KEYS: Final = (pygame.KSCAN_TAB, pygame.KSCAN_ESCAPE)
ENTER_KEYS: Final = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER)


class PanelWindow:
    def __init__(self, client: Client, take_keys: Callable[[], object]) -> None:
        """`take_keys` is called when the player clicks into a field."""
        self._take_keys = take_keys
        self.panel: Panel | None = None
        self.begin_chat: Callable[[str], object] = lambda _: None
        self.frames_bottom = 0  # of the party's frames, which an optional panel leaves in sight
        self._presses = Presses(client)
        self._views: dict[tuple[str, int], PartView[Any]] = {}  # by kind of part, and which of that kind it is
        self._focus: PartView[Any] | None = None
        self._came_from: PartView[Any] | None = None  # when a digit took the focus to a number field
        self._stack = Stack()
        self._typing = False
        self._resting_pointer: tuple[int, int] | None = None  # where it was at the last key
        self._keyed = False
        self._engaged = False  # an optional panel has been given the keys
        self._on_the_right = False

    @property
    def is_in_the_way(self) -> bool:
        """Whether it lies in the middle and takes the keys. Play goes on around an optional one."""
        return self.panel is not None and not self.panel.optional

    @property
    def covers_the_right(self) -> bool:
        return self.is_in_the_way or (self.panel is not None and self._on_the_right)

    def close(self) -> None:
        self._presses.press(None)

    def show(self, panel: Panel | None) -> None:
        before, self.panel = self.panel, panel
        if not (before and panel and continues(before, panel)):
            self._views, self._stack, self._keyed = {}, Stack(), True
            self._engaged = self._engaged and bool(before and panel and panel.optional)  # one screen led to the next
            self._on_the_right = False
        elif before.number != panel.number:
            for field in self._fields():
                if field.part.name in self._presses.values:
                    field.was_sent(self._presses.values[field.part.name])
        known, self._views = self._views, {}
        for name, part in _paired(panel) if panel else ():
            if name in VIEWS:
                key = name, sum(kind == name for kind, _ in self._views)
                if key not in known:
                    known[key] = VIEWS[name](self._press)
                self._views[key] = known[key]
                known[key].update(part)
        if self._focus not in (focusable := self._focusable()):
            self._focus = next(iter(focusable), None)
        self._presses.show(panel)

    def keep_typing(self, *, may: bool) -> None:
        """Has the input method on while a text field has the focus, unless another part of the window has the keys."""
        wanted = may and isinstance(self._focus, TextFieldView) and (self.is_in_the_way or self._engaged)
        if may and wanted != self._typing:
            set_typing(wanted)
        self._typing = wanted

    def type(self, event: Event) -> bool:
        """Whether a text field has the keys, and so has taken the event."""
        if not (isinstance(self._focus, TextFieldView) and (self.is_in_the_way or self._engaged)):
            return False
        if not self._focus.type(event) and event.scancode in (*ENTER_KEYS, *DOWN, *PAGE, *LEAVING_KEYS):
            self.key(event.scancode)
        return True

    def key(self, scancode: int) -> bool:
        """Whether the key was the panel's."""
        if not self.panel:
            return False
        is_typed = isinstance(self._focus, FieldView) and scancode in (*NUMBER_KEYS, pygame.KSCAN_BACKSPACE)
        if self.panel.optional and not (self._engaged and (is_typed or scancode in (*PANEL_KEYS, pygame.KSCAN_TAB))):
            self._engaged = scancode == pygame.KSCAN_TAB  # and any key of play takes them back
            return self._engaged
        if scancode == pygame.KSCAN_ESCAPE:
            self.close()
        elif scancode in NUMBER_KEYS and not self._is_numbered:
            self._type_digit(scancode)
        elif scancode in ENTER_KEYS and isinstance(self._focus, FieldView):
            self._finish(self._focus)
        elif any(view.shortcut(scancode) for view in self._views.values()) or self._stack.turn(scancode):
            return True
        elif self._focus and self._focus.key(scancode):
            self._keyed = True
        elif len(self._focusable()) < 2 and any(view.spare_key(scancode) for view in self._views.values()):
            return True
        elif self._focus and scancode in DOWN:
            self._move_focus(DOWN[scancode]).enter(DOWN[scancode])
        elif self._focus and scancode == pygame.KSCAN_TAB:
            self._move_focus(tab_way()).tab_in(tab_way())
        else:
            return scancode in PANEL_KEYS
        return True

    @property
    def _is_numbered(self) -> bool:
        """Whether the digits give answers."""
        return not self._fields() and ("buttons", 1) not in self._views

    def _type_digit(self, scancode: int) -> None:
        """From outside the fields, it goes into the first one for a number."""
        numbers = [field for field in self._fields() if isinstance(field, NumberFieldView)]
        if numbers and self._focus not in numbers:
            came_from = self._focus
            self._give_focus(numbers[0]).enter(1)
            self._came_from = came_from
        if isinstance(self._focus, NumberFieldView):
            self._focus.key(scancode)

    def _finish(self, field: FieldView[Any]) -> None:
        """Enter goes on; and in the last field of a form that has only buttons, it presses the first."""
        assert self.panel
        parts = [part for part in self.panel.parts if isinstance(part, Tiles | Buttons)]
        open_to = [(part, choice) for part in parts for choice in part.choices if not choice.disabled]
        if field is self._fields()[-1] and open_to and all(isinstance(part, Buttons) for part, _ in open_to):
            self._press(field, open_to[0][1])
        elif field.check() and self._came_from in self._focusable():
            self._give_focus(self._came_from)
        elif field.check():
            self._move_focus(1).tab_in(1)

    def _move_focus(self, way: int) -> PartView[Any]:
        assert self._focus
        views = self._focusable()
        return self._give_focus(views[(views.index(self._focus) + way) % len(views)])

    def _give_focus(self, view: PartView[Any]) -> PartView[Any]:
        self._focus, self._came_from, self._keyed, self._stack.to_reveal = view, None, True, view
        return view

    def _press(self, view: PartView[Any], choice: Choice | None) -> None:
        if view not in self._views.values():  # a click meets the last frame, which may have shown another panel
            return
        self._focus, self._came_from = view, None
        if not choice:
            self._take_keys()
            self._engaged = True
            view.enter(1)
        elif choice.disabled:
            return
        elif wrong := [field for field in self._fields() if not field.check()]:
            self._give_focus(wrong[0])
        else:
            self._presses.press(choice, {field.part.name: field.entered for field in self._fields()})
            if choice.chat:
                self.begin_chat(choice.chat)

    def _fields(self) -> list[FieldView[Any]]:
        return [view for view in self._views.values() if isinstance(view, FieldView)]

    def _focusable(self) -> list[PartView[Any]]:
        return [view for view in self._views.values() if view.focusable]

    def draw(self, canvas: Canvas, art: ZoneArt, owned: Belongings, right: int, hero: tuple[int, int]) -> Rect | None:
        """In the middle, or if optional to one side of the hero; but no farther right than `right`. Returns where."""
        if not self.panel:
            return None
        if self._keyed:
            self._resting_pointer, self._keyed = canvas.pointer_px, False
        views = list(self._views.values())
        aside = self.panel.optional
        width = ASIDE_WIDTH if aside else max((view.width for view in views), default=PartView.width)
        pointing = canvas.pointer_px != self._resting_pointer
        labels = [it.label for it in self.panel.fields] + [it.text for it in self.panel.parts if isinstance(it, Bar)]
        label_width = min(max((canvas.width(label) + 8 for label in labels if label), default=0), width * 2 // 5)
        shared = len(self._focusable()) > 1 or any(isinstance(view, TableView | BarView) for view in views)
        numbered = self._is_numbered and not aside
        setting = Setting(canvas, art.sprites, width, art.scene, owned, pointing, shared, numbered, label_width)
        bottom = canvas.area.bottom - (40 if canvas.area.width >= 600 else 52)  # in a narrow window, chat goes under it
        is_tall = aside or len(views) > 3 or any(isinstance(view, TableView) for view in views)  # more than a shop
        top, bottom = (STATUS_AREA.bottom + 3, canvas.area.bottom - 35) if is_tall else (TOP, bottom)
        height = self._stack.measure(setting, views, bottom - top - HEADER - MARGIN)

        area = Rect(0, 0, width + 2 * MARGIN + 1, HEADER + height + MARGIN)
        area.midbottom = canvas.area.centerx, bottom
        if aside:
            area.topleft = self._aside(area.size, Rect(0, top, right, bottom - top), hero)
        area.topleft = max(min(area.x, right - area.width), 0), max(area.y, 0)
        canvas.panel(area, " ", self.close)
        title_end = area.right - 22
        if any(view.priced for view in views):
            title_end = draw_price(canvas, owned.gold, title_end, area.y + 5) - 6
        if aside:
            hint = Text("Arrows, Enter") if self._engaged else Text("Click, or Tab")
            canvas.text(hint, title_end, area.y + 5, DIM, "right")
            title_end -= canvas.width(hint) + 4
        canvas.text(self.panel.title, area.x + MARGIN, area.y + 5, GOLD, limit=title_end - area.x - MARGIN)
        focus = self._focus if self._engaged or not aside else None
        if isinstance(focus, TextFieldView) and not self._typing:
            focus = None
        for view, place in self._stack.places(canvas, Rect(area.x + MARGIN, area.y + HEADER, width, height)):
            view.draw(setting, place, view is focus)
        return area

    def _aside(self, size: tuple[int, int], room: Rect, hero: tuple[int, int]) -> tuple[int, int]:
        """Near the edge of a map the hero leaves the middle. It changes sides only when they walk under it."""
        under_frames = max(room.top, self.frames_bottom + 2)
        fits = not self.frames_bottom or under_frames + size[1] <= room.bottom
        places = (4, under_frames if fits else room.top), (room.right - size[0] - 4, room.top)
        covered = [Rect(place, size).inflate(HERO_ROOM).collidepoint(hero) for place in places]
        covered[0] |= not fits
        if covered[self._on_the_right] and not all(covered):
            self._on_the_right = not self._on_the_right
        return places[self._on_the_right]


def _paired(panel: Panel) -> Iterator[tuple[str, object]]:
    """Each part with the name of its view. Two or three grids in a row that have titles are one."""
    parts = list(panel.parts)
    while parts:
        titled = [*takewhile(lambda part: isinstance(part, Tiles) and part.title, parts[:3])]
        if len(titled) > 1:
            yield "pair", tuple(parts.pop(0) for _ in titled)
        else:
            yield parts[0].part, parts.pop(0)
