"""Which key does what."""

from collections.abc import Mapping, Sequence
from typing import Final

from pygame import Rect

from gridhold_client.window.ui.canvas import BUTTON_HEIGHT, Action, Canvas
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import DIM, GOLD, INK, PAPER
from gridhold_client.window.world.gizmos import LEGEND
from gridhold_shared.language import Text

SKILL_KEYS: Final = {0: "J", 1: Text("K, right click")}  # the others go by their number
MEANING_WIDTH: Final = 96
MIN_PROMPT_WIDTH: Final = 50


def is_narrow(canvas: Canvas) -> bool:
    return canvas.area.width < 640


def menu_width(canvas: Canvas) -> int:
    """With its margins. In a narrow window it takes two rows."""
    return 104 if is_narrow(canvas) else 196


def menu_top(canvas: Canvas) -> int:
    return canvas.area.bottom - (38 if is_narrow(canvas) else 22)


def keys_of(titles: Sequence[str], *, admin: bool) -> list[tuple[str, str]]:
    """`titles` are of the skill on each hotkey."""
    return [
        (Text("WASD, arrows"), Text("Walk")),
        (Text("Click"), Text("Go, fight, use")),
        *((SKILL_KEYS.get(place, str((place + 1) % 10)), title) for place, title in enumerate(titles) if title),
        ("Space", Text("Jump a gap")),
        ("E", Text("Talk, pick up")),
        ("Enter", Text("Chat")),
        ("I, C", Text("Bag, hero")),
        ("P, G", Text("Party, guild")),
        ("R", Text("Arrange bar")),
        ("O, M", Text("Settings, mute")),
        ("H", Text("Hide this")),
        *([("F3", Text("Gizmos"))] if admin else []),
    ]


def draw_key_list(canvas: Canvas, keys: Sequence[tuple[str, str]], clear_of: Rect | None = None) -> Rect:
    if clear_of and len(keys) * LINE + 6 > menu_top(canvas) - clear_of.bottom:
        keys = [row for row in keys if not row[0].isdigit()]  # the bar shows those too
    widest = min(max(canvas.width(meaning) for _, meaning in keys), MEANING_WIDTH)
    area = Rect(0, 0, max(widest + 76, 138), len(keys) * LINE + 6)
    area.bottomright = canvas.area.right - 4, menu_top(canvas)
    if clear_of and area.colliderect(clear_of):
        area.right = clear_of.left - 2
    canvas.fill(area, INK, 0.75)
    for row, (key, meaning) in enumerate(keys):
        canvas.text(key, area.x + 66, area.y + 3 + row * LINE, GOLD, "right")
        canvas.text(meaning, area.x + 71, area.y + 3 + row * LINE, limit=MEANING_WIDTH)
    return area


def draw_menu(canvas: Canvas, buttons: Mapping[str, Action]) -> None:
    """From the bottom right corner, leftwards."""
    right, top = canvas.area.right - 4, canvas.area.bottom - 4 - BUTTON_HEIGHT
    for label, action in buttons.items():
        width = canvas.width(label) + 9
        if right - width < canvas.area.right - menu_width(canvas):
            right, top = canvas.area.right - 4, top - BUTTON_HEIGHT - 1
        canvas.button(Rect(right - width, top, width, BUTTON_HEIGHT), label, action)
        right -= width + 1


def draw_prompt(canvas: Canvas, key: str, text: str, clear_of: Sequence[Rect] = ()) -> None:
    """Over the bar, as near the middle as those panels allow."""
    room = Rect(0, canvas.area.bottom - 55, canvas.area.width, 15)
    for panel in clear_of:
        if panel.colliderect(room):
            is_left = panel.centerx < canvas.area.centerx
            left, right = (panel.right + 2, room.right) if is_left else (room.left, panel.left - 2)
            room.left, room.width = left, max(right - left, 0)
    if room.width < MIN_PROMPT_WIDTH:
        return
    area = Rect(0, room.y, min(min(canvas.width(text), 220) + 23, room.width), room.height)
    area.centerx = canvas.area.centerx
    area.clamp_ip(room)
    canvas.fill(area, INK, 0.75)
    canvas.box(Rect(area.x + 2, area.y + 2, 11, 11), PAPER, DIM)
    canvas.text(key, area.x + 5, area.y + 3, INK)
    canvas.text(text, area.x + 17, area.y + 3, limit=area.width - 23)


def draw_gizmo_legend(canvas: Canvas, selected: bool) -> None:
    words = [*LEGEND] if selected else [*LEGEND, (Text("· click a monster"), PAPER)]
    area = Rect(0, 0, sum(canvas.width(word) + 7 for word, _ in words) + 3, 13)
    area.midbottom = canvas.area.centerx, canvas.area.bottom - 39
    canvas.fill(area, INK, 0.75)
    x = area.x + 4
    for word, colour in words:
        canvas.text(word, x, area.y + 2, colour)
        x += canvas.width(word) + 7
