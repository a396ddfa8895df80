"""The skills, with their keys, costs and cooldowns."""

import math
from collections.abc import Callable
from functools import partial
from typing import Final

from pygame import Rect

from gridhold_client.window.skills import Skills
from gridhold_client.window.ui.canvas import Canvas, Hotspot
from gridhold_client.window.ui.palette import BLUE, DIM, EDGE, GOLD, ICE, INK, PAPER, SALMON, WELL
from gridhold_client.window.world.sprites import Sprites
from gridhold_shared.messages import SkillInfo

SLOT: Final = 25
MIN_SLOTS: Final = 5
OTHER_KEYS: Final = {0: " or J", 1: ", K or right click"}
SHAPES: Final = {"melee": "Melee", "line": "Straight shot", "shot": "Aimed shot", "area": "Area"}


def draw_skill_bar(canvas: Canvas, skills: Skills, mana: int, sprites: Sprites, use: Callable[[int], None]) -> Rect:
    bar = skills.bar
    bar += [None] * (MIN_SLOTS - len(bar))
    area = Rect(0, 0, len(bar) * SLOT + 7, SLOT + 7)
    area.midbottom = canvas.area.centerx, canvas.area.bottom - 4
    canvas.panel(area)
    for slot, skill in enumerate(bar):
        box = Rect(area.x + 4 + slot * SLOT, area.y + 4, SLOT - 1, SLOT - 1)
        canvas.box(box, WELL, INK if not skill else GOLD if canvas.hovering(box) else EDGE)
        if skill:
            canvas.hotspots.append(Hotspot(box, skill.title, partial(use, slot)))
            _draw_skill(canvas, box, skill, skills.cooling(skill), mana, sprites)
            numbers = f"{skill.cooldown_ms / 1000:g} s" + (f" · {skill.cost} mana" if skill.cost else "")
            canvas.tooltip(
                box,
                (skill.title, GOLD),
                (SHAPES.get(skill.shape, "Skill") + (f" · range {skill.range:g}" if skill.range else ""), PAPER),
                (numbers, ICE),
                (f"Key {slot + 1}{OTHER_KEYS.get(slot, '')}", DIM),
            )
        canvas.text(str(slot + 1), box.x + 1, box.y + 1, PAPER if skill else EDGE, outline=bool(skill))
    return area


def _draw_skill(
    canvas: Canvas, box: Rect, skill: SkillInfo, cooling: tuple[float, float], mana: int, sprites: Sprites
) -> None:
    canvas.picture(sprites.icon(skill.icon or "skill", canvas.scale), box.center)
    inside, (seconds, share) = box.inflate(-2, -2), cooling
    if skill.cost > mana:
        canvas.fill(inside, BLUE, 0.35)
    covered = math.ceil(inside.height * share)
    canvas.fill(Rect(inside.x, inside.bottom - covered, inside.width, covered), INK, 0.7)
    if seconds > 1:
        canvas.text(str(math.ceil(seconds)), box.centerx, box.centery - 4, GOLD, "centre", outline=True)
    elif skill.cost:
        colour = SALMON if skill.cost > mana else ICE
        canvas.text(str(skill.cost), box.right - 1, box.bottom - 10, colour, "right", outline=True)
