"""A frame for each other member of the party: their health, effects and zone."""

from collections.abc import Callable
from functools import partial
from typing import Final

from pygame import Rect

from gridhold_client.mirror import Mirror
from gridhold_client.window.ui.canvas import Canvas, Hotspot, Line
from gridhold_client.window.ui.palette import DIM, EDGE, GOLD, GREEN, INK, PAPER, RED, SALMON, SKY, WELL, mix
from gridhold_client.window.world import marks
from gridhold_shared.language import Text, verbatim
from gridhold_shared.messages import PartyMember, Scene

WIDTH: Final = 104
HEIGHT: Final = 25
SMALL: Final = (67, 12)  # in a party for which there is no room otherwise
MAX_MARKS: Final = 4


def draw_party(
    canvas: Canvas,
    mirror: Mirror,
    room: Rect,
    chosen: str,
    click: Callable[[str], object],
    menu: Callable[[str], object],
) -> int:
    """Returns where the frames end, or 0 with none."""
    scene, own = mirror.scene, mirror.welcome.name if mirror.welcome else ""
    others = [_latest(mirror, member) for member in mirror.party if member.name != own]
    is_small = len(others) * (HEIGHT + 1) > room.height
    width, height = SMALL if is_small else (WIDTH, HEIGHT)
    bottom = 0
    for index, member in enumerate(others):
        row, column = divmod(index, 2 if is_small else 1)
        area = Rect(room.x + column * (width + 2), room.y + row * (height + 1), width, height)
        bottom = area.bottom
        assert scene
        canvas.hotspots.append(Hotspot(area, member.name, partial(click, member.name), partial(menu, member.name)))
        canvas.box(area, WELL, SKY if member.name == chosen else EDGE if canvas.hovering(area) else INK)
        if is_small:
            _draw_health(canvas, area.inflate(-2, -2), member, scene)
            x = _draw_crown(canvas, area, member)
            canvas.text(verbatim(member.name), x, area.y + 2, _ink(member), outline=True, limit=area.right - 3 - x)
        else:
            _draw_frame(canvas, area, member, scene)
        if member.name != chosen:  # a healer's pointer rests here, and a tooltip would hide their own health
            canvas.tooltip(area, *_tooltip(member, scene))
    return bottom


def _latest(mirror: Mirror, member: PartyMember) -> PartyMember:
    """Of one who is in view, the mirror knows sooner."""
    thing = mirror.things.get(member.id) if mirror.scene and member.zone == mirror.scene.zone_id else None
    if thing is None:
        return member
    return member.model_copy(
        update={"hp": thing.hp, "max_hp": thing.max_hp, "effects": thing.details.get("effects", [])}
    )


def _draw_frame(canvas: Canvas, area: Rect, member: PartyMember, scene: Scene) -> None:
    x, right, middle = _draw_crown(canvas, area, member), area.right - 3, area.y + 6
    for name in [name for name in member.effects if name in scene.effects][:MAX_MARKS]:
        canvas.picture(marks.effect_mark(scene.effects[name], canvas.scale), (right - 3, middle))
        right -= 7
    canvas.text(verbatim(member.name), x, area.y + 2, _ink(member), limit=right - x)
    bar = Rect(area.x + 2, area.y + 12, area.width - 4, 11)
    _draw_health(canvas, bar, member, scene)
    is_here = member.zone == scene.zone_id
    label = f"{member.hp} / {member.max_hp}" if is_here else member.zone_title if member.online else Text("offline")
    canvas.text(label, bar.centerx, bar.centery - 4, _ink(member), "centre", outline=True, limit=bar.width - 4)


def _draw_crown(canvas: Canvas, area: Rect, member: PartyMember) -> int:
    """If they lead. Returns where their name begins."""
    if member.leader:
        canvas.picture(marks.mark(marks.CROWN, GOLD, canvas.scale), (area.x + 6, area.y + 6))
    return area.x + (11 if member.leader else 3)


def _draw_health(canvas: Canvas, area: Rect, member: PartyMember, scene: Scene) -> None:
    share = member.hp / max(member.max_hp, 1)
    colour = RED if share <= 0.3 else mix(GREEN, INK, 0.25)
    canvas.bar(area, share, colour if member.zone == scene.zone_id else mix(colour, WELL, 0.5))


def _ink(member: PartyMember) -> tuple[int, int, int]:
    return DIM if not member.online else PAPER if member.hp else SALMON


def _tooltip(member: PartyMember, scene: Scene) -> list[Line]:
    lines: list[Line] = [(verbatim(member.name), GOLD)]
    if member.online:
        health = Text("Level {level}, health {hp} / {most}", level=member.level, hp=member.hp, most=member.max_hp)
        effects = (scene.effects[name] for name in member.effects if name in scene.effects)
        lines += [(health, PAPER), (member.zone_title, PAPER)]
        lines += [(effect.title, SALMON if effect.harmful else GREEN) for effect in effects]
    return [*lines, (Text("Click to aim friendly skills. Right click for more."), DIM)]
