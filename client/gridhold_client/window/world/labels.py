"""What floats over heads: health bars, names, signs of alarm, and speech."""

import math
from functools import lru_cache
from typing import Final

import pygame
from pygame import Surface

from gridhold_client.window.ui import font
from gridhold_client.window.ui.blitting import quick_to_blit
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import DIM, GOLD, GREEN, ICE, INK, PAPER, RED, SALMON, WELL, WHITE, Colour, mix
from gridhold_client.window.world.animation import CALM, Animation
from gridhold_client.window.world.camera import Point
from gridhold_client.window.world.figures import Blit, Figure
from gridhold_shared.events import State

NAMED_WITHIN_CELLS: Final = 3.5  # of the centre of attention; farther monsters and items are named under the pointer
ALERT_MS: Final = 700
BAR_WIDTH: Final = 22
BUBBLE_WIDTHS: Final = (120, 220)  # the second for a speech that would take more than half of the lines
BUBBLE_LINES: Final = 9
NAME_COLOURS: Final = {"player": ICE, "npc": GOLD, "monster": SALMON}
SIGN_OF_STATE: Final[dict[int, tuple[str, Colour]]] = {State.FLEE: ("!!", ICE), State.RETURN: ("…", PAPER)}


def draw_labels(
    surface: Surface, figures: list[Figure], scale: int, now_ms: float, you: int, centre: Point, hovered: int | None
) -> None:
    """A name goes over its owner, or else under it, where it hides nothing. Failing that, it may cover a player.

    One that would still hide something is left out, unless it is an NPC's or under the pointer.
    """
    bars: list[Blit] = []
    words: list[Blit] = []
    bubbles: list[Blit] = []
    solid = [each for each in figures if each.actor.thing.kind.category != "projectile" and not _is_corpse(each)]
    players = [each.body for each in solid if each.actor.thing.kind.category == "player"]
    taken = [each.body for each in solid if each.actor.thing.kind.category != "player"]
    npcs = [each.body for each in solid if each.actor.thing.kind.category == "npc"]
    screen = surface.get_rect()
    for actor, animation, x, _, body in sorted(figures, key=lambda each: _rank(each, you, hovered)):
        thing = actor.thing
        category, y, below = thing.kind.category, body.top - scale, body.bottom
        monster = category == "monster"
        if category == "projectile" or (monster and not thing.hp):
            continue
        max_hp = thing.max_hp or 1
        barred = category == "player" or (monster and (thing.hp < max_hp or thing.state not in CALM))
        if barred:
            bar = _health_bar(-(-BAR_WIDTH * thing.hp // max_hp), RED if monster else GREEN, scale)
            place = bar.get_rect(midbottom=(x, y))
            if place.collidelist(npcs) < 0:
                y = place.top
            else:  # under its owner, rather than across the feet of an NPC
                place.top = below + scale
                below = place.bottom
            bars.append((bar, place.topleft))
        near = not barred and (monster or category == "item") and math.dist(actor.position, centre) < NAMED_WITHIN_CELLS
        if category in ("player", "npc") or thing.id == hovered or near:
            colour = PAPER if thing.id == you else NAME_COLOURS.get(category, PAPER)
            name = _name(thing.name, thing.details.get("amount"), colour, scale)
            over, under = name.get_rect(midbottom=(x, y)), name.get_rect(midtop=(x, below))
            free = [place for place in (over, under) if place.collidelist(taken) < 0]
            if not free and (thing.id == hovered or category == "npc"):
                free = [over]
            if free:
                place = next((place for place in free if place.collidelist(players) < 0), free[0])
                taken.append(place)
                words.append((name, place.topleft))
                y = min(y, place.top)
        if monster and (sign := _sign(animation, scale, now_ms)):
            y -= sign.height
            words.append((sign, (x - sign.width // 2, y)))
        if now_ms < animation.speech_ends_ms:
            bubble = _bubble(animation.speech, scale)
            place = bubble.get_rect(midbottom=(x, y))
            bubbles.append((bubble, (place.clamp(screen) if body.colliderect(screen) else place).topleft))
    surface.fblits(bars + words + bubbles)


def _is_corpse(figure: Figure) -> bool:
    return figure.actor.thing.kind.category == "monster" and not figure.actor.thing.hp


def _rank(figure: Figure, you: int, hovered: int | None) -> int:
    """Whose name is placed first."""
    thing = figure.actor.thing
    return 0 if thing.id == hovered else 1 if thing.kind.category == "npc" else 2 if thing.id == you else 3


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


@lru_cache(maxsize=256)
def _health_bar(filled: int, colour: Colour, scale: int) -> Surface:
    picture = Surface((BAR_WIDTH + 2, 4))
    picture.fill(INK)
    picture.fill(mix(WELL, DIM, 0.25), (1, 1, BAR_WIDTH, 2))
    picture.fill(colour, (1, 1, filled, 2))
    picture.fill(mix(colour, WHITE, 0.35), (1, 1, filled, 1))
    return pygame.transform.scale_by(picture, scale)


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
