"""The ten hotkeys: skills with their costs and cooldowns, and items with their counts. They can be rearranged."""

import math
from collections.abc import Callable
from functools import partial
from typing import Final

import pygame
from pygame import Rect, Surface

from gridhold_client.mirror import Mirror
from gridhold_client.window.hotbar import ITEM, Hotbar
from gridhold_client.window.panels.hints import draw_prompt, is_narrow, menu_width
from gridhold_client.window.panels.items import item_kind, item_tooltip
from gridhold_client.window.skills import Skills
from gridhold_client.window.ui.canvas import Canvas, Cargo, Hotspot, Line
from gridhold_client.window.ui.palette import BLUE, DIM, EDGE, GOLD, GREEN, ICE, INK, PAPER, RED, SALMON, WELL
from gridhold_client.window.world.zone_art import ZoneArt
from gridhold_shared.language import Text, joined
from gridhold_shared.messages import Belongings, SkillInfo
from gridhold_shared.requests import HOTKEYS

OTHER_KEYS: Final = {0: Text("Key 1 or J"), 1: Text("Key 2, K or right click")}
SHAPES: Final = {
    "melee": Text("Melee"),
    "line": Text("Straight shot"),
    "shot": Text("Aimed shot"),
    "area": Text("Area"),
    "self": Text("On yourself"),
}


class SkillBar:
    def __init__(self, mirror: Mirror, hotbar: Hotbar, skills: Skills, use: Callable[[int], None]) -> None:
        self.arranging = False  # by keys
        self._picked: int | None = None
        self._mirror, self._hotbar, self._skills, self._use = mirror, hotbar, skills, use

    def toggle_arranging(self) -> None:
        self.arranging, self._picked = not self.arranging, None

    def key(self, scancode: int) -> bool:
        """Whether the key went to arranging. One swap ends it, so that a fight finds the digits working."""
        if not self.arranging:
            return False
        hotbar, picked, place = self._hotbar, self._picked, scancode - pygame.KSCAN_1
        if scancode in (pygame.KSCAN_ESCAPE, pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER):
            self.toggle_arranging()
        elif picked is None:
            self._picked = place if 0 <= place < HOTKEYS else None
            return self._picked is not None
        elif 0 <= place < HOTKEYS:
            if entry := hotbar.entries[picked]:
                hotbar.put(place, entry)
            elif entry := hotbar.entries[place]:
                hotbar.put(picked, entry)
            self.toggle_arranging()
        elif scancode == pygame.KSCAN_TAB:
            hotbar.put_next_item(picked)
        elif scancode in (pygame.KSCAN_DELETE, pygame.KSCAN_BACKSPACE):
            hotbar.remove(hotbar.entries[picked])
            self.toggle_arranging()
        else:
            return False
        return True

    def draw(self, canvas: Canvas, art: ZoneArt) -> Rect:
        side, owned = 21 if is_narrow(canvas) else 24, self._mirror.belongings or Belongings()
        area = Rect(0, 0, HOTKEYS * side + 7, side + 7)
        area.midbottom = canvas.area.centerx, canvas.area.bottom - 4
        area.right = canvas.area.right - menu_width(canvas) if is_narrow(canvas) else area.right
        canvas.panel(area)
        for place, entry in enumerate(self._hotbar.entries):
            box = Rect(area.x + 4 + place * side, area.y + 4, side - 1, side - 1)
            lit = place == self._picked or (canvas.hovering(box) and (entry or canvas.dragged))
            canvas.box(box, WELL, GOLD if lit else DIM if self.arranging else EDGE if entry else INK)
            spot = Hotspot(box, f"hotkey {place + 1}", on_drop=partial(self._hotbar.put, place))
            canvas.hotspots.append(spot)
            if entry and (shown := self._draw_entry(canvas, art, owned, box, place, entry)):
                picture, lines = shown
                spot.on_click = partial(self._use, place)
                spot.cargo = Cargo(entry, picture, partial(self._hotbar.remove, entry))
                keys = OTHER_KEYS.get(place) or Text("Key {n}", n=(place + 1) % 10)
                canvas.tooltip(box, *lines, (joined([keys, Text("drag\xa0to\xa0move")], " · "), DIM))
            canvas.text(str((place + 1) % 10), box.x + 1, box.y + 1, PAPER if entry else EDGE, outline=bool(entry))
        return area

    def draw_prompt(self, canvas: Canvas) -> None:
        if self._picked is None:
            draw_prompt(canvas, "R", Text("Arranging: press the number of a place"))
        else:
            draw_prompt(canvas, "R", Text("A number swaps · Tab: an item · Del clears"))

    def _draw_entry(
        self, canvas: Canvas, art: ZoneArt, owned: Belongings, box: Rect, place: int, entry: str
    ) -> tuple[Surface, list[Line]] | None:
        """Returns its icon and, while it is pointed at, what to say of it."""
        if entry.startswith(ITEM):
            kind, items = item_kind(entry.removeprefix(ITEM), art.scene), self._hotbar.items(place)
            count, worn = sum(item.count for item in items), any(item.equipped for item in items)
            picture = art.sprites.icon(kind.sprite, canvas.scale)
            canvas.picture(picture, box.center)
            if not count:
                canvas.fill(box.inflate(-2, -2), INK, 0.6)
            elif self._mirror.me and self._mirror.me.is_kept_from("use"):
                _draw_ban(canvas, box)
            corner = "E" if worn else str(count) if count < 1000 else "1k+"
            colour = GREEN if worn else PAPER if count else SALMON
            canvas.text(corner, box.right, box.bottom - 9, colour, "right", outline=True)
            return picture, item_tooltip(kind, art.scene, owned, count=count, worn=worn) if canvas.hovering(box) else []
        skill = self._skills.in_slot(self._hotbar.skill_slot(place))
        if not skill:
            return None
        picture = art.sprites.icon(skill.icon or "skill", canvas.scale)
        canvas.picture(picture, box.center)
        _draw_readiness(canvas, box, skill, self._skills.cooling(skill), self._mirror.mana)
        if self._skills.is_forbidden(skill):
            _draw_ban(canvas, box)
        return picture, _describe(skill) if canvas.hovering(box) else []


def _describe(skill: SkillInfo) -> list[Line]:
    aimed = skill.shape != "self"
    sort = [SHAPES.get(skill.shape, Text("Skill")), Text("for friends") if skill.friendly and aimed else ""]
    reach = Text("range {n:g}", n=skill.range) if skill.range and aimed else ""
    cost = Text("{n} mana", n=skill.cost) if skill.cost else ""
    return [
        (skill.title, GOLD),
        (skill.description, PAPER),
        (joined([*sort, reach], " · "), PAPER),
        (joined([Text("Cooldown {n:g} s", n=skill.cooldown_ms / 1000), cost], " · "), ICE),
    ]


def _draw_readiness(canvas: Canvas, box: Rect, skill: SkillInfo, cooling: tuple[float, float], mana: int) -> None:
    inside, (seconds, share) = box.inflate(-2, -2), cooling
    if skill.cost > mana:
        canvas.fill(inside, BLUE, 0.35)
    if covered := math.ceil(inside.height * share):
        canvas.fill(Rect(inside.x, inside.bottom - covered, inside.width, covered), INK, 0.7)
    if seconds > 1:
        canvas.text(str(math.ceil(seconds)), box.centerx, box.centery - 4, GOLD, "centre", outline=True)
    elif skill.cost:
        colour = SALMON if skill.cost > mana else ICE
        canvas.text(str(skill.cost), box.right, box.bottom - 9, colour, "right", outline=True)


def _draw_ban(canvas: Canvas, box: Rect) -> None:
    canvas.fill(box.inflate(-2, -2), INK, 0.55)
    inside = canvas.to_screen(box.inflate(-6, -6))
    pygame.draw.line(canvas.surface, RED, inside.bottomleft, inside.topright, 2 * canvas.scale)
