"""The bag: one slot for each stack and each worn item, and one for all equal spares that do not stack."""

from collections.abc import Callable
from functools import partial
from typing import Final

from pygame import Rect

from gridhold_client.window.hotbar import ITEM
from gridhold_client.window.panels.hints import menu_top
from gridhold_client.window.panels.items import item_details, item_kind, item_tooltip
from gridhold_client.window.panels.status import draw_coin
from gridhold_client.window.ui.canvas import BUTTON_HEIGHT, Canvas, Cargo, Hotspot
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import DIM, EDGE, GOLD, GREEN, INK, PAPER, SALMON, WELL
from gridhold_client.window.ui.scroller import Scroller
from gridhold_client.window.world.sprites import Sprites
from gridhold_shared.language import Text
from gridhold_shared.messages import BagItem, Belongings, Scene

COLUMNS: Final = 6
ROWS: Final = 4
SLOT: Final = 24

DETAIL_LINES: Final = 5

Key = tuple[
    bool, str, int
]  # whether it is loose, as against equipped; its kind; and the uid of a true stack or a worn item


class Shelf:
    """Which stack lies in which slot. None of them moves, so a second click meets the same item or an empty slot."""

    def __init__(self) -> None:
        self._slots: list[Key] = []
        self._filled: set[Key] = set()

    def arrange(self, bag: list[BagItem], scene: Scene) -> list[list[BagItem]]:
        """By slot. What is equipped comes first on a new shelf."""
        stacks: dict[Key, list[BagItem]] = {}
        stacking = {kind.name for kind in scene.kinds if kind.stack > 1}
        for item in bag:
            is_apart = item.equipped or item.count > 1 or item.kind in stacking
            stacks.setdefault((not item.equipped, item.kind, item.uid * is_apart), []).append(item)
        for key in sorted(stacks.keys() - self._filled):
            gaps = [slot for slot in self._slots if slot[1] == key[1] and slot not in stacks]
            # It was put on or taken off where it lies, or else another of its kind was worn there.
            places = [gap for gap in gaps if gap[0] != key[0] and gap in self._filled]
            places += [gap for gap in gaps if not (gap[0] or key[0] or key in self._slots)]
            if places:
                self._slots = [{places[0]: key, key: places[0]}.get(slot, slot) for slot in self._slots]
            elif key not in self._slots:
                self._slots.append(key)
        self._filled = set(stacks)
        return [stacks.get(key, []) for key in self._slots]


def bag_area(canvas: Canvas) -> Rect:
    area = Rect(0, 0, COLUMNS * SLOT + 14, ROWS * SLOT + 114)
    area.bottomright = canvas.area.right - 4, menu_top(canvas)
    return area


class BagPanel:
    def __init__(self, use: Callable[[int], object], drop: Callable[[int, int], object]) -> None:
        self.open = False
        self._use, self._drop = use, drop
        self._selected: BagItem | None = None
        self._scroller, self._details_scroller = Scroller(), Scroller()
        self._shelf = Shelf()

    def toggle(self) -> None:
        self.open, self._shelf = not self.open, Shelf()

    def draw(self, canvas: Canvas, owned: Belongings, scene: Scene, sprites: Sprites) -> None:
        area = bag_area(canvas)
        canvas.panel(area, title := Text("Bag"), self.toggle)
        full = len(owned.bag) >= owned.bag_size
        canvas.text(
            f"{len(owned.bag)} / {owned.bag_size}",
            area.x + 14 + canvas.width(title),
            area.y + 5,
            SALMON if full else DIM,
        )
        canvas.text(f"{owned.gold:,}", area.right - 22, area.y + 5, GOLD, "right")
        draw_coin(canvas, area.right - 32 - canvas.width(f"{owned.gold:,}"), area.y + 6)

        stacks = self._shelf.arrange(owned.bag, scene)
        chosen = self._chosen(list(filter(None, stacks)))
        grid = Rect(area.x + 7, area.y + 21, COLUMNS * SLOT, ROWS * SLOT)
        for line, row in enumerate(self._scroller.rows(canvas, grid, max(-(-len(stacks) // COLUMNS), ROWS), ROWS)):
            for column in range(COLUMNS):
                slot = Rect(grid.x + column * SLOT, grid.y + line * SLOT, SLOT - 1, SLOT - 1)
                canvas.box(slot, WELL, INK)
                for stack in filter(None, stacks[row * COLUMNS + column :][:1]):
                    self._draw_stack(canvas, slot, stack, owned, scene, sprites, stack is chosen)
        details = Rect(grid.x, grid.bottom + 3, grid.width - 1, area.bottom - grid.bottom - 10)
        if chosen:
            self._draw_details(canvas, details, chosen[0], owned, scene)
        else:
            advice = Text("Click an item to look at it, right-click to use it, or drag it to the bar.")
            canvas.paragraph(advice if owned.bag else Text("Nothing yet."), details.x, details.y, details.width, DIM)

    def _chosen(self, stacks: list[list[BagItem]]) -> list[BagItem] | None:
        """The selection follows its item when that is equipped, and stays on the stack when that is used up."""
        if not (selected := self._selected):
            return None
        same_item = [stack for stack in stacks if any(item.uid == selected.uid for item in stack)]
        same_kind = [stack for stack in stacks if stack[0].kind == selected.kind and not stack[0].equipped]
        return next(iter(same_item + same_kind), None)

    def _select(self, item: BagItem) -> None:
        self._selected, self._details_scroller.first = item, 0

    def _draw_stack(
        self,
        canvas: Canvas,
        slot: Rect,
        stack: list[BagItem],
        owned: Belongings,
        scene: Scene,
        sprites: Sprites,
        chosen: bool,
    ) -> None:
        item, count = stack[0], sum(item.count for item in stack)
        kind = item_kind(item.kind, scene)
        picture = sprites.icon(kind.sprite, canvas.scale)
        select, use = partial(self._select, item), partial(self._use, item.uid)
        canvas.hotspots.append(Hotspot(slot, kind.title, select, use, Cargo(ITEM + item.kind, picture)))
        canvas.box(slot, WELL, GOLD if chosen else GREEN if item.equipped else EDGE)
        canvas.picture(picture, slot.center)
        corner = "E" if item.equipped else str(count) if count > 1 else ""
        canvas.text(corner, slot.right - 1, slot.bottom - 10, GREEN if item.equipped else PAPER, "right", outline=True)
        if canvas.hovering(slot) and not chosen:
            canvas.tooltip(slot, *item_tooltip(kind, scene, owned, count=count, worn=item.equipped))

    def _draw_details(self, canvas: Canvas, area: Rect, item: BagItem, owned: Belongings, scene: Scene) -> None:
        kind = item_kind(item.kind, scene)
        canvas.text(kind.title, area.x, area.y, GOLD, limit=area.width)
        details = item_details(kind, scene, owned, worn=item.equipped)
        lines = [(part, colour) for text, colour in details for part in canvas.wrap(text, area.width - 3)]
        body = Rect(area.x, area.y + LINE, area.width, DETAIL_LINES * LINE)
        for row, index in enumerate(self._details_scroller.rows(canvas, body, len(lines), DETAIL_LINES)):
            canvas.text(lines[index][0], body.x, body.y + row * LINE, lines[index][1])
        verb = Text("Unequip") if item.equipped else Text("Equip") if kind.slot else Text("Use")
        buttons = {verb: partial(self._use, item.uid)}
        for label, count in (
            {Text("Drop 1"): 1, Text("Drop all"): item.count} if item.count > 1 else {Text("Drop"): 1}
        ).items():
            buttons[label] = partial(self._drop, item.uid, count)
        # Each keeps its place as a stack runs down to one, so a click too many does the same again, or nothing.
        for place, (label, action) in enumerate(buttons.items()):
            button = Rect(area.x + 48 * place, area.bottom - BUTTON_HEIGHT, 47, BUTTON_HEIGHT)
            canvas.button(button, label, action, lit=not place)
