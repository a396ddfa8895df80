"""The character sheet: class, stats, what is worn, effects and pets."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Final

import pygame
from pygame import Rect

from gridhold_client.client import Client
from gridhold_client.mirror import Thing
from gridhold_client.window.panels.effect_icons import Dose, doses_on
from gridhold_client.window.panels.hints import menu_top
from gridhold_client.window.panels.items import item_kind, item_tooltip, slot_title, stat_words
from gridhold_client.window.panels.status import STATUS_AREA
from gridhold_client.window.ui.canvas import Action, Canvas, Hotspot
from gridhold_client.window.ui.palette import BRASS, DIM, EDGE, GOLD, GREEN, PAPER, RAISED, SALMON, WELL, mix
from gridhold_client.window.ui.scroller import Scroller
from gridhold_client.window.ui.tabbing import tab_way
from gridhold_client.window.world.marks import effect_mark
from gridhold_client.window.world.zone_art import ZoneArt
from gridhold_shared.language import Text, joined
from gridhold_shared.messages import BagItem, Belongings

WIDTH: Final = 220
ROW: Final = 13
COLUMN: Final = (WIDTH - 11) // 2 - 6
PAGES: Final = {pygame.KSCAN_PAGEUP: -6, pygame.KSCAN_PAGEDOWN: 6}

Cell = Callable[[Canvas, Rect], None]
Button = tuple[str, int]  # what it is for, and the id of its pet
CHOOSE: Final = "class", 0
LOOK: Final = "look", 0


class Sheet:
    def __init__(self, client: Client) -> None:
        self.open = False
        self._client = client
        self._scroller = Scroller()
        self._leaving: int | None = None  # the pet about which the player is being asked
        self._buttons: dict[Button, Action] = {}  # as last drawn, in the order of Tab
        self._focus: Button | None = None
        self._reveal = False  # the next frame scrolls to the focus

    def toggle(self) -> None:
        self.open, self._leaving, self._focus, self._buttons = not self.open, None, None, {}

    def key(self, scancode: int) -> bool:
        """Whether the key was the sheet's. Tab selects a button for Enter, and any key of play lets go of it."""
        focus, self._focus, buttons = self._focus, None, [*self._buttons]
        if self.open and scancode in PAGES:
            self._scroller.scroll(PAGES[scancode])
        elif scancode == pygame.KSCAN_TAB and buttons:
            at = buttons.index(focus) + tab_way() if focus in buttons else min(tab_way(), 0)
            self._focus, self._reveal = buttons[at % len(buttons)], True
        elif scancode in (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER) and focus in buttons:
            self._focus = focus
            self._buttons[focus]()
        else:
            return False
        return True

    def draw(self, canvas: Canvas, art: ZoneArt, owned: Belongings, me: Thing, tick: float) -> Rect:
        pets = [it for it in self._client.mirror.things.values() if it.details.get("owner") == me.id and it.hp]
        self._buttons = {CHOOSE: partial(self._open, "class")} if owned.may_choose_class else {}
        for pet in pets:
            self._buttons["ask", pet.id] = partial(self._ask, None if pet.id == self._leaving else pet.id)
            if pet.id == self._leaving:
                self._buttons["dismiss", pet.id] = partial(self._dismiss, pet.id)
        if owned.may_choose_look:
            self._buttons[LOOK] = partial(self._open, "look")
        rows, top = self._rows(canvas, art, owned, doses_on(me, art.scene, tick), pets), STATUS_AREA.bottom + 3
        visible = min(len(rows), max((min(menu_top(canvas), canvas.area.bottom - 36) - top - 26) // ROW, 1))
        area = Rect(4, top, WIDTH, visible * ROW + 26)
        canvas.panel(area, joined([Text("Level {n}", n=owned.level), owned.class_title]), self.toggle)
        if owned.may_choose_class:
            self._draw_button(
                canvas, Rect(area.right - 104, area.y + 3, 84, 14), Text("Choose a class"), CHOOSE, lit=True
            )
        if self._buttons:
            hint = "Enter" if self._focus in self._buttons else "Tab"
            canvas.text(hint, area.right - (108 if owned.may_choose_class else 22), area.y + 5, DIM, "right")
        for row, pet in enumerate(pets, len(rows) - len(pets) - owned.may_choose_look):
            if self._reveal and self._focus and self._focus[1] == pet.id:
                self._scroller.reveal(row, visible)
        if self._reveal and self._focus == LOOK:
            self._scroller.reveal(len(rows) - 1, visible)
        self._reveal = False
        body = Rect(area.x + 7, area.y + 20, WIDTH - 15, visible * ROW)
        for line, index in enumerate(self._scroller.rows(canvas, body, len(rows), visible)):
            width = (body.width + 4) // len(rows[index])
            for column, cell in enumerate(rows[index]):
                cell(canvas, Rect(body.x + column * width, body.y + line * ROW, width - 6, ROW))
        return area

    def _rows(
        self, canvas: Canvas, art: ZoneArt, owned: Belongings, doses: list[Dose], pets: list[Thing]
    ) -> list[list[Cell]]:
        scene, worn = art.scene, [item for item in owned.bag if item.equipped]
        hidden = {name for name, info in scene.stats.items() if info.hidden}
        stats = [
            stat_words(scene, name, value)
            for name, value in owned.stats.items()
            if name not in hidden and (name != "mana" or value)
        ]
        slots: list[Cell] = []
        for slot in owned.slots:
            if item := next((item for item in worn if item.slot == slot), None):
                worn.remove(item)
            slots.append(partial(self._draw_slot, art, owned, slot, item))
        sections: dict[str, list[list[Cell]]] = {
            Text("Worn"): _in_pairs(slots),
            Text("Effects"): _in_pairs([partial(_draw_effect, art, dose) for dose in doses]),
            Text("Pets"): [[partial(self._draw_pet, pet)] for pet in pets],
        }
        rows: list[list[Cell]] = []
        for is_long, run in groupby(stats, lambda words: sum(map(canvas.width, words)) + 3 > COLUMN):
            cells: list[Cell] = [partial(_draw_stat, *words) for words in run]
            rows += [[cell] for cell in cells] if is_long else _in_pairs(cells)
        for heading, section in sections.items():
            if section:
                rows += [[partial(_draw_heading, heading)], *section]
        return [*rows, [self._draw_look_button]] if owned.may_choose_look else rows

    def _draw_look_button(self, canvas: Canvas, area: Rect) -> None:
        self._draw_button(canvas, area, Text("Change your look"), LOOK)

    def _draw_slot(
        self, art: ZoneArt, owned: Belongings, slot: str, item: BagItem | None, canvas: Canvas, area: Rect
    ) -> None:
        box = Rect(area.x, area.y, ROW - 1, ROW - 1)
        canvas.box(box, WELL, EDGE if item else WELL)
        if not item:
            title = slot_title(art.scene, slot).replace("_", " ").capitalize()
            canvas.text(title, box.right + 3, area.y + 2, mix(EDGE, DIM, 0.5), limit=area.width - ROW - 2)
            return
        kind = item_kind(item.kind, art.scene)
        canvas.picture(art.sprites.portrait(kind.sprite, ROW - 2, canvas.scale), box.center)
        canvas.text(kind.title, box.right + 3, area.y + 2, PAPER, limit=area.width - ROW - 2)
        canvas.hotspots.append(Hotspot(area, kind.title, on_right_click=partial(self._client.use, item.uid)))
        canvas.tooltip(
            area, *item_tooltip(kind, art.scene, owned, worn=True), (Text("Right-click to take it off."), DIM)
        )

    def _draw_pet(self, pet: Thing, canvas: Canvas, area: Rect) -> None:
        button = Rect(area.right - 46, area.y, 46, ROW)
        if pet.id == self._leaving:
            # Keep lies where Dismiss did, so a double click, or Enter twice, loses nothing.
            canvas.text(Text("Gone for good?"), area.x, area.y + 2, SALMON)
            self._draw_button(
                canvas, Rect(button.x - 62, area.y, 60, ROW), Text("Send away"), ("dismiss", pet.id), lit=True
            )
            self._draw_button(canvas, button, Text("Keep"), ("ask", pet.id))
            return
        canvas.text(pet.name, area.x, area.y + 2, limit=74)
        health = Rect(area.x + 78, area.y + 1, button.x - area.x - 82, 11)
        canvas.bar(health, pet.hp / max(pet.max_hp, 1), GREEN, f"{pet.hp} / {pet.max_hp}")
        self._draw_button(canvas, button, Text("Dismiss"), ("ask", pet.id))

    def _draw_button(self, canvas: Canvas, area: Rect, label: str, button: Button, *, lit: bool = False) -> None:
        if button == self._focus:
            canvas.box(area.inflate(2, 2), GOLD, GOLD)
        canvas.button(area, label, self._buttons[button], lit=lit)

    def _ask(self, pet_id: int | None) -> None:
        self._leaving = pet_id

    def _dismiss(self, pet_id: int) -> None:
        self._leaving = None
        self._client.dismiss(pet_id)

    def _open(self, screen: str) -> None:
        self.toggle()
        self._client.open(screen)


def _in_pairs(cells: Sequence[Cell]) -> list[list[Cell]]:
    padded = [*cells, lambda canvas, area: None]
    return [padded[at : at + 2] for at in range(0, len(cells), 2)]


def _draw_heading(text: str, canvas: Canvas, area: Rect) -> None:
    canvas.text(text, area.x, area.y + 2, BRASS)
    start = area.x + canvas.width(text) + 4
    canvas.fill(Rect(start, area.y + 6, area.right - start, 1), RAISED)


def _draw_stat(title: str, value: str, canvas: Canvas, area: Rect) -> None:
    room = area.width - canvas.width(value) - 3
    canvas.text(title, area.x, area.y + 2, DIM, limit=room)
    canvas.text(value, area.right, area.y + 2, PAPER, "right")
    if canvas.width(title) > room:
        canvas.tooltip(area, (f"{title} {value}", GOLD))


def _draw_effect(art: ZoneArt, dose: Dose, canvas: Canvas, area: Rect) -> None:
    icon, scale = dose.info.icon, canvas.scale
    picture = art.sprites.portrait(icon, ROW - 2, scale) if icon else effect_mark(dose.info, scale)
    canvas.picture(picture, (area.x + 6, area.centery))
    canvas.text(dose.title, area.x + ROW + 2, area.y + 2, SALMON if dose.info.harmful else PAPER, limit=area.width - 35)
    canvas.text(dose.time_left, area.right, area.y + 2, DIM, "right")
    canvas.tooltip(area, *dose.tooltip)
