"""Turns a figure into a creature sheet: sixteen poses in each of four facings."""

import math
from dataclasses import replace

import pygame
from pygame import Surface

from art import weapons
from art.figure import HIT, LIVING_POSES, Figure, Pose
from art.paint import (
    ball,
    blank,
    box,
    dot,
    drawings,
    line,
    mirrored,
    outlined,
    paste,
    recoloured,
    shaded,
    sheet,
    stacked,
)

DOWN, RIGHT, UP = range(3)
HEADINGS = ((0, 1), (1, 0), (0, -1))
LEG_PX = {"walk": 3, "trot": 3, "hop": 0, "hover": 3}

# For each action and facing: the weapon hand's offset from where it hangs, and the weapon's angle.
GRIPS = {
    "swing": {
        "rest": ((-1, 0, -115), (3, 1, -35), (1, 0, -65)),
        "raise": ((-2, -4, -100), (-4, -4, -120), (2, -2, -20)),
        "poised": ((-1, -7, -70), (-5, -6, -150), (2, 0, 35)),
        "strike": ((4, -1, 90), (3, 0, 0), (-3, -8, -90)),
        "follow": ((7, 1, 35), (3, 1, 45), (-9, -6, -145)),
    },
    "thrust": {
        "rest": ((-2, 0, -90), (6, 0, -90), (1, 0, -90)),
        "raise": ((-1, -4, 90), (-3, 0, 0), (1, 0, -90)),
        "poised": ((-1, -7, 90), (-6, -1, 0), (1, 2, -90)),
        "strike": ((2, -3, 90), (0, 0, 0), (-1, -4, -90)),
        "follow": ((1, -3, 90), (-1, 0, 0), (0, -3, -90)),
    },
    "shoot": {
        "rest": ((-1, 0, 180), (6, 0, 0), (1, 0, 0)),
        "raise": ((5, 1, 90), (6, -1, 0), (-3, -9, -90)),
        "poised": ((5, 2, 90), (8, -2, 0), (-4, -12, -90)),
        "strike": ((5, 1, 90), (5, -2, 0), (-4, -10, -90)),
        "follow": ((4, 1, 90), (5, -1, -20), (-3, -9, -90)),
    },
}


def creature_sheet(figure: Figure) -> Surface:
    rows = []
    for facing, body in enumerate(drawings(figure.views)):
        living = [_frame(figure, body, facing, _in_gait(figure, column)) for column in range(len(LIVING_POSES))]
        rows.append(living + _death(figure, _creature(figure, body, facing, HIT), facing))
    return sheet([rows[DOWN], [mirrored(frame) for frame in rows[RIGHT]], rows[RIGHT], rows[UP]])


def _in_gait(figure: Figure, column: int) -> Pose:
    pose = LIVING_POSES[column]
    if figure.gait == "hop" and 2 <= column <= 5:
        return Pose(crouch=2 * (column == 2), lift=(0, 2, 3, 1)[column - 2])
    return replace(pose, ahead=pose.ahead * 3 // 2) if figure.attack == "lunge" else pose


def _frame(figure: Figure, body: Surface, facing: int, pose: Pose) -> Surface:
    creature = _creature(figure, body, facing, pose)
    # Every wind-up glows amber and then red, whatever the weapon, so that players learn one signal.
    if pose.action in ("raise", "poised"):
        creature = outlined(creature, "y" if pose.action == "raise" else "r")
    if pose.action in ("strike", "follow"):
        return stacked(creature, _trail(figure, facing, fading=pose.action == "follow"))
    return stacked(_gaze(facing), creature) if figure.gaze and pose.action != "hit" else creature


def _creature(figure: Figure, body: Surface, facing: int, pose: Pose) -> Surface:
    size = figure.frame_px
    x = size // 2 + HEADINGS[facing][0] * pose.ahead
    ground = size - 7 + int(HEADINGS[facing][1] * pose.ahead / 2) - pose.lift
    hip = ground - LEG_PX[figure.gait] * figure.limb_px // 2 + pose.crouch
    image = blank(size, size)
    if figure.gait == "hop":
        hip = ground
        body = pygame.transform.scale(body, (body.width + pose.crouch // 2 * 2, body.height - pose.crouch))
    elif figure.gait == "hover":
        body = _swayed(body, pose.stride or pose.crouch % 2)
    else:
        _legs(image, figure, facing, pose.stride, x, ground)
    paste(image, body, x - body.width // 2, hip - body.height)
    if not figure.arms:
        return outlined(image)
    arm = _arms(image, figure, facing, pose, x, hip)
    return stacked(outlined(arm), outlined(image)) if facing == UP else stacked(outlined(image), outlined(arm))


def _swayed(body: Surface, sway: int) -> Surface:
    image = blank(*body.get_size())
    for y in range(body.height):
        shift = sway if y >= body.height - 3 else -sway if y < 2 else 0
        paste(image, body.subsurface(0, y, body.width, 1), shift, y)
    return image


def _legs(image: Surface, figure: Figure, facing: int, stride: int, x: int, ground: int) -> None:
    width = figure.limb_px
    length = width * 2
    for side in (-1, 1):
        if facing != RIGHT:
            lefts, raised = [x + width // 2 if side > 0 else x - width // 2 - width], int(stride == side)
        elif figure.gait == "trot":
            lefts, raised = [x - 5 + side * (1 + stride), x + 2 + side * (1 - stride)], int(stride == side)
        else:
            lefts, raised = [x - width // 2 + side * width * (1 + abs(stride)) // 2], int(stride == side)
        for left in lefts:
            box(image, figure.legs[0], left, ground - length, width, length - raised)
            toe = facing == RIGHT and figure.gait == "walk"
            box(image, figure.legs[1], left, ground - raised - width // 2, width + toe, width // 2)


def _arms(image: Surface, figure: Figure, facing: int, pose: Pose, x: int, hip: int) -> Surface:
    """Draws the free arm on the body, and returns the weapon arm as a layer of its own."""
    width = figure.limb_px
    sleeve, skin = tuple(figure.arms)
    shoulder_y = hip - 2 * width - 1
    spread = figure.shoulder_px
    held_x, free_x = (x - spread - width // 2, x + spread - width // 2)[:: -1 if facing == UP else 1]
    if facing == RIGHT:
        held_x = x - 1
    else:
        box(image, sleeve, free_x, shoulder_y, width, width + 1)
        box(image, skin, free_x, shoulder_y + width + (pose.stride >= 0), width, width)
    across, down, degrees = GRIPS[figure.attack]["rest" if pose.action == "hit" else pose.action][facing]
    hand = held_x + across + (pose.stride if facing == RIGHT else 0), shoulder_y + width + 1 + down
    arm = blank(*image.get_size())
    for offset in range(width * width):
        right, below = divmod(offset, width)
        line(image, sleeve, (held_x + right, shoulder_y + below), (hand[0] + right, hand[1] + below))
    nocked = weapons.ARROW if figure.weapon is weapons.BOW and pose.action in ("raise", "poised") else ()
    weapons.draw_weapon(arm, figure.weapon + nocked, (hand[0] + (width - 1) // 2, hand[1]), degrees)
    box(arm, skin, *hand, width, width)
    return arm


def _trail(figure: Figure, facing: int, fading: bool) -> Surface:
    """The crescent of a swing or a bite, or the flash of a shot or a thrust."""
    size = figure.frame_px
    ahead_x, ahead_y = HEADINGS[facing]
    reach = size / 2 - (4.5 if facing == DOWN else 0.5)

    def ink_at(x: int, y: int) -> str | None:
        across, down = x + 0.5 - size / 2, y + 0.5 - (size - 13 if facing != UP else size / 2 + 1)
        ahead, aside = across * ahead_x + down * ahead_y, across * ahead_y + down * ahead_x
        if figure.attack in ("shoot", "thrust"):
            spark = math.sqrt(abs(ahead - reach + 2)) + math.sqrt(abs(aside))
            return None if fading or spark > 2.4 else "w" if spark < 1.8 else "y"
        outer = min(reach, size / 2 - 1) if facing != DOWN else 13
        radius = math.sqrt(ahead * ahead + aside * aside)
        thickness = (ahead / outer - 0.5) * (3 if fading else 7)
        if not outer - thickness < radius <= outer:
            return None
        return "5:150" if fading else "w" if radius > outer - 1.8 else "c:170"

    return shaded(size, size, ink_at)


def _gaze(facing: int) -> Surface:
    ahead_x, ahead_y = HEADINGS[facing]

    def ink_at(x: int, y: int) -> str | None:
        across, down = x - 15.5, y - 13.5
        ahead, aside = across * ahead_x + down * ahead_y, abs(across * ahead_y + down * ahead_x)
        return f"y:{190 - int(ahead) // 3 * 26}" if aside < ahead * 0.45 else None

    return shaded(32, 32, ink_at)


def _death(figure: Figure, stricken: Surface, facing: int) -> list[Surface]:
    """It buckles, falls, raises dust and lies still, with the colour drained from it."""
    size = figure.frame_px
    body = stricken.subsurface(stricken.get_bounding_rect())
    if figure.gait == "walk":
        fallen = pygame.transform.rotate(body, -90 if facing == UP else 90)
    else:
        fallen = pygame.transform.flip(body, False, True)
    fallen = pygame.transform.scale(fallen, (fallen.width, fallen.height * 3 // 4))
    buckled = pygame.transform.scale(body, (body.width, body.height - 3))
    drained = recoloured(fallen, "w5430987sSYyorRLlghGcbBmpP", "43218776328871132211321211")
    frames = []
    for part, lift in ((buckled, 0), (fallen, 2), (fallen, -2), (drained, -2)):
        frames.append(blank(size, size))
        paste(frames[-1], part, (size - part.width) // 2, size - 6 - lift - part.height)
    for side in (-1, 1):
        ball(frames[2], "45w", (size / 2 + side * size / 3, size - 7), 3, 2.5)
        dot(frames[2], "5", size / 2 + side * size / 2.4, size - 12)
    return frames
