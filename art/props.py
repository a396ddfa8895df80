"""Furniture, clutter, fire and light."""

import math

from pygame import Surface

from art.ground import brick
from art.paint import (
    CELL,
    ball,
    blank,
    box,
    dot,
    drawings,
    line,
    outlined,
    paste,
    placed,
    shade,
    shaded,
    stacked,
    with_shadow,
)

GLOW_PX = 112

GOODS = """
..88999988.. 999999999998 ...9999998.. ....4554.... ....0w09....
.8900000097. 900000000098 ..900000098. ..45544443.. ..0wrrrrw9..
.8999999987. 999999999988 ..909889098. .4544444432. .0wrwwwwrw9.
.3488888732. 777777777776 ..890000987. .4444224432. .0rwwrrwwr9.
893444433276 897777777987 ..889999877. .4422222232. .0rwryyrwr9.
899898887776 879877779877 ..787887876. .4444224332. .0rwwrrwwr9.
899898887776 877987798777 ..787887776. .4444224332. .9wrwwwwrw8.
349898887722 877798987777 ..787887876. .4444443332. ..9wrrrrw8..
834444333226 877779877777 .87878877766 .G444433322. ...799986...
.8989888776. 877987798777 887.7877.666 3hG3333222G1 ...7....6...
.7888877766. 899888888887 ............ 2GE222211EE1 ..87....76..
..77777666.. 777777777776 ............ ............ ..7......6..
"""
CLUTTER = """
............ ............ ............ ............ ............ ............
..5ww5...... ............ ...rrR...... ...cw....... ........43.. ............
.5wwww4..... .5.......... ..rwrrR..... ..ccbb...... .43.....32.. .....yY.....
.5k5k54..... 55w......... .rrrrwRR.... .cbbbBB..... 4432........ ....yYyyo...
.55k544..... ..5w....4... ...00....... ...54...cw.. 3221........ ...yYyoyyo..
..5454...... ...5w4.45... ...09..rrR.. ...54..cbbB. ............ ..yyoyYyoo8.
.......w..5. ....44.5.... ......rwrRR. ...43...54.. ......43.... .yYyyoyyo8o.
.......5ww5. ......54.... ........0... ........43.. .....3321... .8oo8ooo88..
.......4..4. .....45..... ........9... ............ ............ ..........y.
"""
TALL = """
.....22..... ............ .....54.....
....2331.... ............ ....5443....
...233211... 455555555543 ....4223....
..23322111.. 455555555443 ....4432....
...yYwYyo... 344444444332 ..55433443..
...yYwYyo... 233333332221 .5544544332.
...oyYyyo... .1222222111. .54.4543.32.
...222111... ..45434321.. .44.4543.32.
.....21..... ..45434321.. ..44w55432..
.....21..... ..45434321.. ....3w32....
....3221.... ..45434321.. ...445433...
.....21..... ..45434221.. ...445432...
.....21..... ..44324321.. ...435232...
.....21..... ..45434321.. ...435232...
.....21..... ..45434321.. ..443.4332..
.....21..... ..45434321.. .5555555443.
.....21..... ..45433321.. .4444444432.
.....21..... ..45434321.. ..33332221..
.....21..... ..45434321.. ..34443321..
....3221.... .3444443321. ..33332221..
...332211... 455554444332 455554444332
...222111... 333333222211 333333222211
"""
FLAMES = """
...r.... ....r... .....r.. ..r.....
...ro... ...rr... ....rr.. ....r...
..roor.. ..roor.r .r.ror.. ...ror..
..royor. .royor.. ..royor. ..royor.
.royYor. .royyor. .royYor. .royyor.
.oyYYyo. .oyYYyo. .oyYYyo. .oyYYyo.
.oyYwyo. .oywYyo. .oyYwyo. .oywYyo.
..oyyo.. ..oyyo.. ..oyyo.. ..oyyo..
"""


def goods() -> list[Surface]:
    """A barrel, a crate, a stump, a gravestone and an archery target."""
    return [with_shadow(outlined(placed(drawing, lift=2))) for drawing in drawings(GOODS)]


def clutter() -> list[Surface]:
    """A skull, bones, two kinds of mushroom, rubble and coins."""
    return [outlined(placed(drawing), "K:150") for drawing in drawings(CLUTTER)]


def tall_props() -> list[Surface]:
    """A lamp, a pillar and a statue, each two cells high."""
    return [with_shadow(outlined(placed(drawing, CELL, 2 * CELL, lift=2))) for drawing in drawings(TALL)]


def broken_pillar() -> Surface:
    image = placed(drawings(TALL)[1].subsurface(0, 11, 12, 11), lift=2)
    ball(image, "45", (8, 4), 4, 2)
    return with_shadow(outlined(image))


def bench() -> Surface:
    image = blank(32, CELL)
    for x in (5, 25):
        box(image, "6", x, 3, 2, 11)
    for y, ink in ((2, "9"), (3, "8"), (4, "8"), (7, "0"), (8, "9"), (9, "9"), (10, "7")):
        box(image, ink, 3, y, 26, 1)
    return with_shadow(outlined(image))


def tomb() -> Surface:
    image = blank(CELL, 32)
    for ink, x, y, width, height in (
        ("1", 2, 24, 12, 6),
        ("2", 1, 3, 14, 23),
        ("4", 1, 3, 13, 21),
        ("3", 2, 4, 12, 19),
    ):
        box(image, ink, x, y, width, height)
    for ink, shift in (("2", 1), ("5", 0)):
        box(image, ink, 7 + shift, 6 + shift, 2, 14)
        box(image, ink, 4 + shift, 9 + shift, 8, 2)
    return with_shadow(outlined(image))


def _burning(holder: Surface, top: int) -> list[Surface]:
    frames = []
    for flame in drawings(FLAMES):
        frames.append(outlined(holder))
        paste(frames[-1], flame, 4, top)
    return frames


def torch() -> list[Surface]:
    holder = blank()
    box(holder, "8", 7, 8, 2, 6)
    box(holder, "4", 6, 8, 4, 2)
    return _burning(holder, 0)


def brazier() -> list[Surface]:
    holder = blank()
    box(holder, "2", 7, 10, 2, 4)
    box(holder, "3", 5, 13, 6, 2)
    ball(holder, "1234", (8, 8), 6, 3.5)
    ball(holder, "QRr", (8, 7), 4.5, 1.6)
    return _burning(holder, 0)


def campfire() -> list[Surface]:
    holder = blank()
    ball(holder, "6", (8, 10), 6, 3)
    for x, y in ((3, 9), (13, 9), (4, 12), (12, 12), (8, 13)):
        ball(holder, "234", (x, y), 2, 1.8)
    line(holder, "8", (4, 10), (11, 9))
    return _burning(holder, 2)


def wall_face(variant: int) -> Surface:
    """The front of a dungeon wall. The last variants are mossy and barred."""
    image = shaded(CELL, CELL, lambda x, y: brick(("1233", "K223", "K122")[(y + 4) // 8], x, y, variant))
    box(image, "k", 0, 15, CELL, 1)
    if variant == 4:
        for x, length in ((3, 4), (4, 9), (5, 6), (6, 2), (10, 3), (11, 7), (12, 2)):
            box(image, "EG"[x % 2], x, 0, 1, length)
    if variant == 5:
        box(image, "k", 3, 3, 10, 9)
        for x in (4, 7, 10):
            box(image, "3", x + 1, 3, 1, 9)
    return image


def stairs() -> Surface:
    return shaded(CELL, CELL, lambda x, y: "4321"[y % 4])


def cobweb() -> Surface:
    image = blank()
    for end in ((14, 1), (10, 7), (5, 11), (0, 14)):
        line(image, "4:110", (0, 0), end)
    for reach in (6, 11):
        line(image, "4:110", (reach, 0), (reach * 0.6, reach * 0.5))
        line(image, "4:110", (reach * 0.6, reach * 0.5), (0, reach))
    return image


def rune_circle(size: int, ramp: str, frame: int) -> Surface:
    def ink_at(x: int, y: int) -> str | None:
        across, down = x + 0.5 - size / 2, y + 0.5 - size / 2
        inside = size / 2 - 1 - math.sqrt(across * across + down * down)
        turn = round(math.atan2(down, across) / math.tau, 6)
        if inside < 0:
            return None
        if inside < 1.2 or 6 < inside < 7:
            return ramp[1]
        if 2.5 < inside < 5 and turn * size // 1 % 3:
            return ramp[1 + (int(turn * 16 + 16 - frame) % 4 == 0)]
        star = 0 < size / 2 - 8 - (math.sqrt(abs(across)) + math.sqrt(abs(down))) ** 2 * 0.8 < 3.5
        return ramp[1] if star else f"{ramp[0]}:110"

    return shaded(size, size, ink_at)


def portal(frame: int) -> Surface:
    image = rune_circle(48, "Bcw", frame)
    swirl = shaded(48, 48, lambda x, y: _swirl(x - 23.5, y - 23.5, frame))
    image = stacked(image, swirl)
    for index in range(6):
        dot(image, "w", 9 + index * 6, 30 - (index * 7 + frame * 4) % 16)
    return image


def _swirl(across: float, down: float, frame: int) -> str | None:
    radius = math.sqrt(across * across + down * down)
    wave = round(math.atan2(down, across) / math.pi + radius / 9 + frame / 4, 6) % 1
    return None if radius > 15 else shade("NBbcw", 0.9 - radius / 17 + wave * 0.45)


def glow(ink: str, strength: int) -> Surface:
    """A pool of light, in bands with dithered edges."""

    def ink_at(x: int, y: int) -> str | None:
        radius = math.sqrt((x + 0.5 - GLOW_PX / 2) ** 2 + (y + 0.5 - GLOW_PX / 2) ** 2) + (x + y) % 2 * 2
        band = int((1 - radius / (GLOW_PX / 2)) * 7 + 0.8)
        return f"{ink}:{strength * band * (band + 2) // 63}" if band > 0 else None

    return shaded(GLOW_PX, GLOW_PX, ink_at)


def gloom(downwards: bool) -> Surface:
    """Closes a road where it leaves the map."""
    return shaded(CELL, CELL, lambda x, y: f"D:{40 + (y if downwards else 15 - y) // 2 * 26}")


def wall_shadows() -> list[Surface]:
    """For floor below a wall, to its right, and both."""

    def shadow(north: bool, west: bool) -> Surface:
        return shaded(CELL, CELL, lambda x, y: "k:70" if (north and y < 5) or (west and x < 4) else None)

    return [shadow(True, False), shadow(False, True), shadow(True, True)]
