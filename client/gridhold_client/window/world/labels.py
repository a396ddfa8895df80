"""What floats over heads: health bars, badges, names, signs of effects and alarm, and speech."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import Final

import pygame
from pygame import Rect, Surface

from gridhold_client.mirror import Thing
from gridhold_client.window.ui import font
from gridhold_client.window.ui.blitting import quick_to_blit
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import DIM, GOLD, GREEN, ICE, INK, ORANGE, PAPER, RED, WELL, WHITE, Colour, mix
from gridhold_client.window.ui.reading import translated
from gridhold_client.window.world import marks
from gridhold_client.window.world.animation import CALM, Animation
from gridhold_client.window.world.camera import Point
from gridhold_client.window.world.figures import Blit, Figure
from gridhold_shared.events import State
from gridhold_shared.messages import Scene

NAMED_WITHIN_CELLS: Final = 3.5  # of the centre of attention; farther monsters and items are named under the pointer
ALERT_MS: Final = 700
BAR_WIDTH: Final = 13  # in the art's pixels: less than a cell, so that neighbours' bars never join into a wall
MAX_EFFECT_MARKS: Final = 3
BUBBLE_WIDTHS: Final = (120, 220)  # the second for a speech that would take more than half of the lines
BUBBLE_LINES: Final = 9
SIGN_OF_STATE: Final[dict[int, tuple[str, Colour]]] = {State.FLEE: ("!!", ICE), State.RETURN: ("…", PAPER)}


def draw_labels(
    surface: Surface,
    figures: list[Figure],
    scale: int,
    zoom: int,
    now_ms: float,
    scene: Scene,
    centre: Point,
    hovered: int | None,
    signs: Iterable[Rect] = (),
) -> list[Blit]:
    """A name goes over its owner, or else under it, where it hides nothing. Failing that, it may cover a player.

    One that would still hide something is left out, unless it is an NPC's or under the pointer. A guild's tag is
    added only where it too hides nothing, or under the pointer. `signs` are words that have been drawn already.
    Returns the speech, which is for the caller to draw over everything else.
    """
    bars: list[Blit] = []
    words: list[Blit] = []
    bubbles: list[Blit] = []
    players: list[Rect] = []
    taken = list(signs)
    npcs: list[Rect] = []
    ranks: tuple[list[tuple[Figure, Thing, str]], ...] = [], [], [], []  # by whose name is placed first
    screen, you, bar_px = surface.get_rect(), scene.you, BAR_WIDTH * zoom
    for figure in figures:
        thing = figure.actor.thing
        category: str = thing.kind.category
        if category == "projectile" or (category == "monster" and not thing.hp):
            continue
        (players if category == "player" else taken).append(figure.body)
        if category == "npc":
            npcs.append(figure.body)
        rank = 0 if thing.id == hovered else 1 if category == "npc" else 2 if thing.id == you else 3
        ranks[rank].append((figure, thing, category))
    for figure, thing, category in chain(*ranks):
        animation, x, body = figure.animation, figure.x, figure.body
        y, below, monster = body.top - scale, body.bottom, category == "monster"
        max_hp, style, details = thing.max_hp or 1, animation.style, thing.details
        barred = category == "player" or (monster and thing.hp < max_hp)
        if barred:
            bar = _health_bar(-(-bar_px * thing.hp // max_hp), bar_px, style.bar, scale)
            place = bar.get_rect(midbottom=(x, y))
            if not npcs or place.inflate(0, 2 * scale).collidelist(npcs) < 0:
                y = place.top
            else:  # under its owner, rather than across the feet of an NPC
                place.top = below + scale
                below = place.bottom
            bars.append((bar, place.topleft))
        badge = marks.mark(style.badge, style.name, scale) if style.badge else None
        if badge and barred and badge.get_rect(midbottom=(x, y)).collidelist(players) >= 0:
            bars.append((badge, badge.get_rect(midright=place.midleft).topleft))  # not on the face of who stands behind
            badge = None
        if badge or "effects" in details:
            y = _add_marks(bars, thing, badge, scene, (x, y), scale)
        if "blocks" in details:
            _add_hindrance(bars, thing, body, zoom, now_ms)
        if category == "item" and "uid" in details and details.get("amount", 1) > 1:
            bars.append((font.render(str(details["amount"]), PAPER, scale, True), (x + zoom, below - 6 * scale)))
        at_ease = category == "item" or (monster and not barred and thing.state in CALM)
        near = at_ease and math.dist(figure.actor.position, centre) < NAMED_WITHIN_CELLS
        if thing.id == you and (word := marks.hindrance(thing)):
            warning = font.render(translated(word), GOLD, scale, True)
            y -= warning.height
            bubbles.append((warning, (x - warning.width // 2, y)))
        elif category in ("player", "npc") or thing.id == hovered or near:
            name = _name(thing.name, details.get("amount"), PAPER if thing.id == you else style.name, scale)
            spot = None
            if "guild" in details:
                tagged = _tagged(name, details["guild"], scale)
                spot = _place_name(tagged, x, y, below, taken, players, insist=thing.id == hovered)
                if spot and (thing.id == hovered or spot.collidelist(players) < 0):
                    name = tagged
                else:
                    spot = None
            insist = thing.id == hovered or category == "npc"
            if spot := spot or _place_name(name, x, y, below, taken, players, insist=insist):
                taken.append(spot)
                words.append((name, spot.topleft))
                y = min(y, spot.top)
        if monster and style.hostile and (sign := _sign(animation, scale, now_ms)):
            y -= sign.height
            words.append((sign, (x - sign.width // 2, y)))
        if now_ms < animation.speech_ends_ms:
            bubble = _bubble(animation.speech, scale)
            place = bubble.get_rect(midbottom=(x, y))
            bubbles.append((bubble, (place.clamp(screen) if body.colliderect(screen) else place).topleft))
    surface.fblits(bars + words)
    return bubbles


def _place_name(
    name: Surface, x: int, top: int, bottom: int, taken: list[Rect], players: list[Rect], *, insist: bool
) -> Rect | None:
    over, under = name.get_rect(midbottom=(x, top)), name.get_rect(midtop=(x, bottom))
    free = [place for place in (over, under) if place.collidelist(taken) < 0]
    if not free:
        return over if insist else None
    return next((place for place in free if place.collidelist(players) < 0), free[0])


def _add_marks(
    blits: list[Blit], thing: Thing, badge: Surface | None, scene: Scene, at: tuple[int, int], scale: int
) -> int:
    """A row of its badge and its effects, standing on `at`. Returns the row's top."""
    row = [badge] if badge else []
    effects = thing.details.get("effects", [])[:MAX_EFFECT_MARKS] if thing.id != scene.you else []
    row += [marks.effect_mark(scene.effects[name], scale) for name in effects if name in scene.effects]
    x, y = at[0] - sum(picture.width for picture in row) // 2, at[1]
    for picture in row:
        blits.append((picture, (x, y - picture.height)))
        x += picture.width
    return y - max((picture.height for picture in row), default=0)


def _add_hindrance(blits: list[Blit], thing: Thing, body: Rect, zoom: int, now_ms: float) -> None:
    """Stars circle the head of the stunned, and the rooted stand in fetters."""
    if thing.is_kept_from("move") and thing.is_kept_from("attack"):
        star = marks.mark(marks.STAR, GOLD, zoom)
        for turn in (now_ms / 200 + third * math.tau / 3 for third in range(3)):
            centre = body.centerx + 6 * zoom * math.cos(turn), body.top + zoom * (2 + 1.5 * math.sin(turn))
            blits.append((star, star.get_rect(center=centre).topleft))
    elif thing.is_kept_from("move"):
        fetters = marks.mark(marks.FETTERS, ORANGE, zoom)
        blits.append((fetters, fetters.get_rect(midbottom=(body.centerx, body.bottom + zoom)).topleft))


def _sign(animation: Animation, scale: int, now_ms: float) -> Surface | None:
    if (done := animation.wind_up(now_ms)) is not None:
        return font.render("!", RED if done > 0.6 else GOLD, 2 * scale, True)
    if now_ms - animation.alerted_ms < ALERT_MS:
        return font.render("!", WHITE, scale, True)
    sign = SIGN_OF_STATE.get(animation.state)
    return font.render(*sign, scale, True) if sign else None


@lru_cache(maxsize=1024)
def _name(name: str, amount: int | None, colour: Colour, scale: int) -> Surface:
    text = font.shorten(f"{amount} {name}" if amount else name, 140, scale)
    return quick_to_blit(font.render(text, colour, scale, True).copy())


@lru_cache(maxsize=1024)
def _tagged(name: Surface, guild: str, scale: int) -> Surface:
    tag = font.render(font.shorten(f"<{guild}>", 140, scale), GREEN, scale, True)
    picture = Surface((max(name.width, tag.width), tag.height + name.height - 2 * scale), pygame.SRCALPHA)
    picture.blit(tag, tag.get_rect(midtop=picture.get_rect().midtop))
    picture.blit(name, name.get_rect(midbottom=picture.get_rect().midbottom))
    return quick_to_blit(picture)


@lru_cache(maxsize=512)
def _health_bar(filled_px: int, width_px: int, colour: Colour, scale: int) -> Surface:
    rim, height = (scale + 1) // 2, scale + 1
    picture = Surface((width_px + 2 * rim, height + 2 * rim))
    picture.fill(INK)
    picture.fill(mix(WELL, DIM, 0.25), (rim, rim, width_px, height))
    picture.fill(colour, (rim, rim, filled_px, height))
    picture.fill(mix(colour, WHITE, 0.35), (rim, rim, filled_px, rim))
    return picture


@lru_cache(maxsize=128)
def _bubble(text: str, scale: int) -> Surface:
    is_long = len(font.wrap(text, BUBBLE_WIDTHS[0], scale)) > BUBBLE_LINES // 2
    lines = font.wrap_within(text, BUBBLE_WIDTHS[is_long], BUBBLE_LINES, scale)
    width, height = max(font.width(line, scale) for line in lines) + 11, len(lines) * LINE + 5
    shape, middle = Surface((width, height + 3), pygame.SRCALPHA), width // 2
    pygame.draw.rect(shape, INK, (0, 0, width, height), border_radius=4)
    pygame.draw.polygon(shape, INK, [(middle - 3, height - 1), (middle + 3, height - 1), (middle, height + 2)])
    pygame.draw.rect(shape, PAPER, (1, 1, width - 2, height - 2), border_radius=3)
    pygame.draw.polygon(shape, PAPER, [(middle - 2, height - 1), (middle + 2, height - 1), (middle, height + 1)])
    picture = pygame.transform.scale_by(shape, scale)
    for row, line in enumerate(lines):
        words = font.render(line, INK, scale)
        picture.blit(words, ((picture.width - words.width) // 2, (3 + row * LINE) * scale))
    return picture
