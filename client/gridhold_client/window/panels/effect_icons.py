"""The effects on one creature, with the time left and the stacks of each."""

import math
from typing import Final, NamedTuple

from pygame import Rect

from gridhold_client.mirror import Thing
from gridhold_client.window.ui.canvas import Canvas, Line
from gridhold_client.window.ui.palette import DIM, GOLD, GREEN, INK, PAPER, SALMON, WELL, mix
from gridhold_client.window.world.marks import effect_colour
from gridhold_client.window.world.zone_art import ZoneArt
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.language import Text, listed
from gridhold_shared.messages import EffectInfo, Scene

SIDE: Final = 20
HEIGHT: Final = SIDE + 10  # with the time under it


class Dose(NamedTuple):
    info: EffectInfo
    seconds: float | None  # a recording of format 1 does not say
    stacks: int

    @property
    def title(self) -> str:
        return f"{self.info.title} ×{self.stacks}" if self.stacks > 1 else self.info.title

    @property
    def time_left(self) -> str:
        if self.seconds is None:
            return ""
        if self.seconds <= 99:
            return Text("{n}s", n=max(math.ceil(self.seconds), 1))
        if self.seconds <= 99 * 60:
            return Text("{n}m", n=math.ceil(self.seconds / 60))
        return Text("{n}h", n=math.ceil(self.seconds / 3600))

    @property
    def tooltip(self) -> list[Line]:
        left = self.time_left and Text("{time} left", time=self.time_left)
        sort = Text("Harmful") if self.info.harmful else Text("Helpful")
        return [(self.title, GOLD), (self.info.description, PAPER), (listed([sort, left]), DIM)]


def doses_on(thing: Thing, scene: Scene, tick: float) -> list[Dose]:
    names = thing.details.get("effects", [])
    timed = {
        name: ((dose[0] - tick) / TICKS_PER_SECOND, dose[1])
        for name, dose in zip(names, thing.details.get("doses", []), strict=False)
    }
    return [Dose(scene.effects[name], *timed.get(name, (None, 1))) for name in names if name in scene.effects]


def draw_effect_icons(canvas: Canvas, art: ZoneArt, thing: Thing, tick: float, room: Rect) -> None:
    """In rows, from the top left of `room`."""
    columns = max(room.width // (SIDE + 2), 1)
    for index, dose in enumerate(doses_on(thing, art.scene, tick)):
        row, column = divmod(index, columns)
        box, info = Rect(room.x + column * (SIDE + 2), room.y + row * (HEIGHT + 1), SIDE, SIDE), dose.info
        rim = SALMON if info.harmful else GREEN
        canvas.box(box.inflate(2, 2), INK)
        canvas.box(box, WELL if info.icon else mix(WELL, effect_colour(info), 0.45), rim)
        if info.icon:
            canvas.picture(art.sprites.icon(info.icon, canvas.scale), box.center)
        else:
            y = box.y + 1 if dose.stacks > 1 else box.centery - 4  # over the count
            canvas.text(info.title[:2], box.centerx, y, PAPER, "centre", outline=True)
        if dose.stacks > 1:
            canvas.text(str(dose.stacks), box.right, box.bottom - 9, GOLD, "right", outline=True)
        canvas.text(
            dose.time_left, box.centerx, box.bottom + 1, SALMON if info.harmful else PAPER, "centre", outline=True
        )
        canvas.tooltip(box, *dose.tooltip)
