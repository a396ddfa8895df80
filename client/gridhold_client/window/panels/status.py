"""Health, mana, experience and gold; the quest goals; and a boss's health."""

import math
from collections.abc import Iterable
from typing import Final

from pygame import Rect

from gridhold_client.mirror import Mirror, Thing
from gridhold_client.window.ui.canvas import Canvas
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import BLUE, BRASS, DIM, GOLD, INK, PAPER, RED, SALMON, VIOLET, WELL
from gridhold_shared.events import State
from gridhold_shared.language import Text

STATUS_AREA: Final = Rect(4, 4, 136, 58)
SLOW_PING_MS: Final = 250
BOSS_BAR_CELLS: Final = 10  # a boss that is not yet fighting has a bar only this near


def draw_status(canvas: Canvas, mirror: Mirror, me: Thing) -> None:
    area, owned = STATUS_AREA, mirror.belongings
    canvas.panel(area)
    x, width = area.x + 6, area.width - 12
    canvas.text(me.name, x, area.y + 5, limit=width - 30)
    health = Rect(x, area.y + 16, width, 11 if mirror.max_mana else 22)
    canvas.bar(health, me.hp / max(me.max_hp, 1), RED, f"{me.hp} / {me.max_hp}")
    if mirror.max_mana:
        canvas.bar(health.move(0, 11), mirror.mana / mirror.max_mana, BLUE, f"{mirror.mana} / {mirror.max_mana}")
    if not owned:
        return
    canvas.text(Text("Lv {level}", level=owned.level), x + width, area.y + 5, GOLD, "right")
    gold = f"{owned.gold:,}"
    canvas.text(gold, x + width, area.y + 42, GOLD, "right")
    coin_x = x + width - canvas.width(gold) - 10
    draw_coin(canvas, coin_x, area.y + 43)
    experience = Rect(x, area.y + 43, coin_x - x - 6, 7)
    goal = owned.next_level_xp
    canvas.bar(experience, (owned.xp - owned.level_xp) / max(goal - owned.level_xp, 1) if goal else 1, VIOLET)
    to_go = (
        Text("{n:,} more to level {level}", n=goal - owned.xp, level=owned.level + 1)
        if goal
        else Text("The highest level")
    )
    canvas.tooltip(experience, (Text("{n:,} experience", n=owned.xp), VIOLET), (to_go, DIM))


def draw_coin(canvas: Canvas, x: int, y: int) -> None:
    canvas.box(Rect(x, y, 7, 7), GOLD, BRASS)
    canvas.fill(Rect(x + 3, y + 2, 1, 3), BRASS)


def draw_speed(canvas: Canvas, minimap: Rect, ping_ms: float, fps: float) -> None:
    area = Rect(minimap.x, minimap.bottom + 1, minimap.width, LINE + 1)
    canvas.fill(area, INK, 0.7)
    canvas.text(f"{ping_ms:.0f} ms", area.x + 3, area.y + 1, SALMON if ping_ms > SLOW_PING_MS else DIM)
    canvas.text(f"{fps:.0f} fps", area.right - 3, area.y + 1, DIM, "right")


def draw_goals(canvas: Canvas, goals: list[str], top: int, bottom: int) -> None:
    """Down the right edge."""
    lines = [(row == 0, line) for goal in goals for row, line in enumerate(canvas.wrap(goal, 112))]
    lines = lines[: max((bottom - top - 8) // LINE - 1, 0)]
    if not lines:
        return
    width = max(78, *(canvas.width(line) + 16 for _, line in lines))
    area = Rect(canvas.area.right - 4 - width, top, width, (len(lines) + 1) * LINE + 6)
    canvas.fill(area, INK, 0.7)
    canvas.fill(Rect(area.topleft, (1, area.height)), BRASS)
    canvas.text(Text("Quests"), area.x + 4, area.y + 3, GOLD)
    for row, (first, line) in enumerate(lines, 1):
        y = area.y + 3 + row * LINE
        canvas.text("•" if first else "", area.x + 4, y, GOLD)
        canvas.text(line, area.x + 11, y)


def draw_boss_bar(canvas: Canvas, things: Iterable[Thing], me: Thing) -> Rect:
    """Returns the room that it leaves along the top, between the status and the minimap."""
    room = Rect(STATUS_AREA.right + 4, 5, canvas.area.width - STATUS_AREA.right - 110, 0)
    bosses = [thing for thing in things if thing.kind.boss and thing.state != State.DEAD]
    boss = min(bosses, key=lambda thing: math.dist(thing.cell, me.cell), default=None)
    if not boss or (boss.hp == boss.max_hp and math.dist(boss.cell, me.cell) > BOSS_BAR_CELLS):
        return room
    area = Rect(0, 17, min(240, canvas.area.width - 2 * STATUS_AREA.right - 16), 11)
    area.centerx = canvas.area.centerx
    canvas.text(boss.name, area.centerx, 4, PAPER, "centre", outline=True, limit=area.width)
    canvas.box(area.inflate(4, 4), BRASS)
    canvas.fill(area, WELL)
    canvas.bar(area, boss.hp / max(boss.max_hp, 1), RED, f"{boss.hp:,} / {boss.max_hp:,}")
    return room.move(0, area.bottom)
