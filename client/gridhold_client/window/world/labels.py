"""What floats over heads: health bars, names, signs of alarm, and speech."""

import math
from functools import lru_cache
from typing import Final

import pygame
from pygame import Surface

from gridhold_client.window.ui import font
from gridhold_client.window.ui.font import LINE
from gridhold_client.window.ui.palette import DIM, GOLD, GREEN, ICE, INK, PAPER, RED, SALMON, WELL, WHITE, Colour, mix
from gridhold_client.window.world.camera import Point
from gridhold_client.window.world.figures import Blit, Figure
from gridhold_shared.events import State

NAMED_WITHIN_CELLS: Final = 3.5  # of the centre of attention; farther monsters and items are named under the pointer
ALERT_MS: Final = 700
BAR_WIDTH: Final = 22
BUBBLE_WIDTH: Final = 120
BUBBLE_LINES: Final = 4
NAME_COLOURS: Final = {"player": ICE, "npc": GOLD, "monster": SALMON}
SIGN_OF_STATE: Final[dict[int, tuple[str, Colour]]] = {State.FLEE: ("!!", ICE), State.RETURN: ("…", PAPER)}


def draw_labels(
    surface: Surface, figures: list[Figure], scale: int, now_ms: float, you: int, centre: Point, hovered: int | None
) -> None:
    labels: list[Blit] = []
    bubbles: list[Blit] = []
    for actor, animation, x, _, body in figures:
        thing = actor.thing
        category = thing.kind.category
        if category == "projectile" or (thing.state == State.DEAD and category != "player"):
            continue
        stack = []
        hurt = thing.hp < thing.max_hp
        if category == "player" or (category == "monster" and (hurt or thing.state > State.PATROL)):
            filled = math.ceil(BAR_WIDTH * min(max(thing.hp / max(thing.max_hp, 1), 0), 1))
            stack.append(_health_bar(filled, GREEN if category == "player" else RED, scale))
        near = category == "monster" and not stack and math.dist(actor.position, centre) < NAMED_WITHIN_CELLS
        if category in ("player", "npc") or thing.id == hovered or near:
            colour = PAPER if thing.id == you else NAME_COLOURS.get(category, PAPER)
            stack.append(_name(thing.name, thing.details.get("amount"), colour, scale))
        if category == "monster":
            if (done := animation.wind_up(now_ms)) is not None:
                stack.append(font.render("!", RED if done > 0.6 else GOLD, 2 * scale, True))
            elif now_ms - animation.alerted_ms < ALERT_MS:
                stack.append(font.render("!", WHITE, scale, True))
            elif sign := SIGN_OF_STATE.get(thing.state):
                stack.append(font.render(*sign, scale, True))
        y = body.top - scale
        for picture in stack:
            y -= picture.height
            labels.append((picture, (x - picture.width // 2, y)))
        if now_ms < animation.speech_ends_ms:
            bubble = _bubble(animation.speech, scale)
            bubbles.append((bubble, (x - bubble.width // 2, y - bubble.height)))
    surface.fblits(labels + bubbles)


@lru_cache(maxsize=1024)
def _name(name: str, amount: int | None, colour: Colour, scale: int) -> Surface:
    return font.render(font.shorten(f"{amount} {name}" if amount else name, 140, scale), colour, scale, True)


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
    lines = list(font.wrap(" ".join(text.split()), BUBBLE_WIDTH, scale))
    if len(lines) > BUBBLE_LINES:
        lines[BUBBLE_LINES - 1 :] = [font.shorten(" ".join(lines[BUBBLE_LINES - 1 :]), BUBBLE_WIDTH, scale)]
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
