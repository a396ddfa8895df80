"""Which key does what."""

from collections.abc import Mapping, Sequence
from typing import Final

from pygame import Rect

from gridhold_client.window.ui.canvas import BUTTON_HEIGHT, Action, Canvas
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import DIM, GOLD, INK, PAPER
from gridhold_client.window.world.gizmos import LEGEND
from gridhold_shared.messages import SkillInfo

SKILL_KEYS: Final = {0: "J", 1: "K, right click"}  # the others go by their number
MEANING_WIDTH: Final = 96


def keys_of(bar: Sequence[SkillInfo | None], *, admin: bool) -> list[tuple[str, str]]:
    return [
        ("WASD, arrows", "Walk"),
        ("Click", "Go, fight, use"),
        *((SKILL_KEYS.get(slot, str(slot + 1)), skill.title) for slot, skill in enumerate(bar) if skill),
        ("Space", "Jump a gap"),
        ("E", "Talk, pick up"),
        ("Enter", "Chat"),
        ("I", "Bag"),
        ("M", "Mute"),
        ("H", "Hide this"),
        *([("F3", "Gizmos")] if admin else []),
    ]


def draw_key_list(canvas: Canvas, keys: Sequence[tuple[str, str]], clear_of: Rect | None = None) -> Rect:
    widest = min(max(canvas.width(meaning) for _, meaning in keys), MEANING_WIDTH)
    area = Rect(0, 0, max(widest + 76, 138), len(keys) * LINE + 6)
    area.bottomright = canvas.area.right - 4, canvas.area.bottom - 22
    if clear_of and area.colliderect(clear_of):
        area.right = clear_of.left - 2
    canvas.fill(area, INK, 0.75)
    for row, (key, meaning) in enumerate(keys):
        canvas.text(key, area.x + 66, area.y + 3 + row * LINE, GOLD, "right")
        canvas.text(meaning, area.x + 71, area.y + 3 + row * LINE, limit=MEANING_WIDTH)
    return area


def draw_menu(canvas: Canvas, buttons: Mapping[str, Action]) -> None:
    """From the bottom right corner, leftwards."""
    right = canvas.area.right - 4
    for label, action in buttons.items():
        width = canvas.width(label) + 11
        canvas.button(Rect(right - width, canvas.area.bottom - 4 - BUTTON_HEIGHT, width, BUTTON_HEIGHT), label, action)
        right -= width + 1


def draw_prompt(canvas: Canvas, key: str, text: str) -> None:
    area = Rect(0, 0, min(canvas.width(text), 200) + 23, 15)
    area.midbottom = canvas.area.centerx, canvas.area.bottom - 40
    canvas.fill(area, INK, 0.75)
    canvas.box(Rect(area.x + 2, area.y + 2, 11, 11), PAPER, DIM)
    canvas.text(key, area.x + 5, area.y + 3, INK)
    canvas.text(text, area.x + 17, area.y + 3, limit=200)


def draw_gizmo_legend(canvas: Canvas, selected: bool) -> None:
    words = [*LEGEND] if selected else [*LEGEND, ("· click a monster", PAPER)]
    area = Rect(0, 0, sum(canvas.width(word) + 7 for word, _ in words) + 3, 13)
    area.midbottom = canvas.area.centerx, canvas.area.bottom - 39
    canvas.fill(area, INK, 0.75)
    x = area.x + 4
    for word, colour in words:
        canvas.text(word, x, area.y + 2, colour)
        x += canvas.width(word) + 7
