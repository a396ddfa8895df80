"""The bag: one slot for each stack of equal items."""

from collections.abc import Callable
from functools import partial
from typing import Final

from pygame import Rect

from gridhold_client.window.panels.status import draw_coin
from gridhold_client.window.ui import font
from gridhold_client.window.ui.canvas import BUTTON_HEIGHT, Canvas, Hotspot
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import DIM, EDGE, GOLD, GREEN, INK, PAPER, SALMON, WELL
from gridhold_client.window.ui.scroller import Scroller
from gridhold_client.window.world.sprites import Sprites
from gridhold_shared.messages import BagItem, Belongings, KindInfo, Scene

COLUMNS: Final = 6
ROWS: Final = 4
SLOT: Final = 24


class Shelf:
    """Which stack lies in which slot. None of them moves, so a second click meets the same item or an empty slot."""

    def __init__(self) -> None:
        self._slots: list[tuple[bool, str]] = []  # whether it is loose, as against equipped, and its kind
        self._filled: set[tuple[bool, str]] = set()

    def arrange(self, bag: list[BagItem]) -> list[list[BagItem]]:
        """By slot. What is equipped is a stack of its own, and comes first on a new shelf."""
        stacks: dict[tuple[bool, str], list[BagItem]] = {}
        for item in bag:
            stacks.setdefault((not item.equipped, item.kind), []).append(item)
        for key in sorted(stacks.keys() - self._filled):
            before = not key[0], key[1]
            if before in self._filled and before not in stacks:  # it was put on or taken off where it lies
                self._slots = [{before: key, key: before}.get(slot, slot) for slot in self._slots]
            elif key not in self._slots:
                self._slots.append(key)
        self._filled = set(stacks)
        return [stacks.get(key, []) for key in self._slots]


def kind_of(item: BagItem, scene: Scene) -> KindInfo:
    for kind in scene.kinds:
        if kind.category == "item" and kind.name == item.kind:
            return kind
    unknown = "This world no longer has such an item."
    return KindInfo(name=item.kind, title=item.kind, category="item", sprite="item", description=unknown)


def bag_area(canvas: Canvas) -> Rect:
    area = Rect(0, 0, COLUMNS * SLOT + 14, ROWS * SLOT + 116)
    area.bottomright = canvas.area.right - 4, canvas.area.bottom - 22
    return area


class BagPanel:
    def __init__(self, use: Callable[[int], object], drop: Callable[[int], object]) -> None:
        self.open = False
        self._use, self._drop = use, drop
        self._selected: BagItem | None = None
        self._scroller = Scroller()
        self._shelf = Shelf()

    def toggle(self) -> None:
        self.open, self._shelf = not self.open, Shelf()

    def draw(self, canvas: Canvas, owned: Belongings, scene: Scene, sprites: Sprites) -> None:
        area = bag_area(canvas)
        canvas.panel(area, "Bag", self.toggle)
        full = len(owned.bag) >= owned.bag_size
        canvas.text(f"{len(owned.bag)} / {owned.bag_size}", area.x + 30, area.y + 5, SALMON if full else DIM)
        canvas.text(f"{owned.gold:,}", area.right - 22, area.y + 5, GOLD, "right")
        draw_coin(canvas, area.right - 32 - canvas.width(f"{owned.gold:,}"), area.y + 6)
        canvas.text(f"Attack {owned.attack}", area.x + 7, area.y + 21)
        canvas.text(f"Defence {owned.defence}", area.right - 7, area.y + 21, align="right")

        stacks = self._shelf.arrange(owned.bag)
        chosen = self._chosen(list(filter(None, stacks)))
        grid = Rect(area.x + 7, area.y + 34, COLUMNS * SLOT, ROWS * SLOT)
        for line, row in enumerate(self._scroller.rows(canvas, grid, max(-(-len(stacks) // COLUMNS), ROWS), ROWS)):
            for column in range(COLUMNS):
                slot = Rect(grid.x + column * SLOT, grid.y + line * SLOT, SLOT - 1, SLOT - 1)
                canvas.box(slot, WELL, INK)
                for stack in filter(None, stacks[row * COLUMNS + column :][:1]):
                    self._draw_stack(canvas, slot, stack, kind_of(stack[0], scene), sprites, stack is chosen)
        details = Rect(grid.x, grid.bottom + 3, grid.width - 1, area.bottom - grid.bottom - 10)
        if chosen:
            self._draw_details(canvas, details, chosen[0], kind_of(chosen[0], scene))
        else:
            advice = "Click an item to look at it, or right-click to use it." if owned.bag else "Nothing yet."
            canvas.paragraph(advice, details.x, details.y, details.width, DIM)

    def _chosen(self, stacks: list[list[BagItem]]) -> list[BagItem] | None:
        """The selection follows its item when that is equipped, and stays on the stack when that is used up."""
        if not (selected := self._selected):
            return None
        same_item = [stack for stack in stacks if any(item.uid == selected.uid for item in stack)]
        same_kind = [stack for stack in stacks if stack[0].kind == selected.kind and not stack[0].equipped]
        return next(iter(same_item + same_kind), None)

    def _select(self, item: BagItem) -> None:
        self._selected = item

    def _draw_stack(
        self, canvas: Canvas, slot: Rect, stack: list[BagItem], kind: KindInfo, sprites: Sprites, chosen: bool
    ) -> None:
        item = stack[0]
        canvas.hotspots.append(Hotspot(slot, kind.title, partial(self._select, item), partial(self._use, item.uid)))
        canvas.box(slot, WELL, GOLD if chosen else GREEN if item.equipped else EDGE)
        canvas.picture(sprites.icon(kind.sprite, canvas.scale), slot.center)
        corner = "E" if item.equipped else str(len(stack)) if len(stack) > 1 else ""
        canvas.text(corner, slot.right - 1, slot.bottom - 10, GREEN if item.equipped else PAPER, "right", outline=True)
        canvas.tooltip(slot, (kind.title, GOLD), (kind.description, PAPER))

    def _draw_details(self, canvas: Canvas, area: Rect, item: BagItem, kind: KindInfo) -> None:
        canvas.text(kind.title, area.x, area.y, GOLD, limit=area.width)
        for row, line in enumerate(font.wrap_within(kind.description, area.width, 4, canvas.scale), 1):
            canvas.text(line, area.x, area.y + row * LINE, DIM)
        button = Rect(area.x, area.bottom - BUTTON_HEIGHT, area.width // 2 - 1, BUTTON_HEIGHT)
        verb = "Unequip" if item.equipped else "Equip" if kind.slot else "Use"
        canvas.button(button, verb, partial(self._use, item.uid), lit=True)
        canvas.button(button.move(button.width + 3, 0), "Drop", partial(self._drop, item.uid))
