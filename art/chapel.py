"""The Drowned Chapel: its flood and furniture, those who haunt it, and what they guard."""

from pygame import Surface

from art import ground, props, weapons
from art.figure import Figure
from art.paint import (
    CELL,
    ball,
    blank,
    box,
    chance,
    dot,
    drawings,
    icon,
    line,
    outlined,
    placed,
    recoloured,
    shaded,
    stacked,
)
from art.tileset import Tileset

FRAMES = range(4)
RAMPS = ("QRr", "EGl", "NBb")  # the knight's, the ranger's and the mystic's

ACOLYTE = """
.....rR..... ..Rr........ .....rR.....
....rrRQ.... ..QRrrR..... ....rrRQ....
...rrRRRQ... ...QRrrrR... ...rrRRRQ...
..rrRRRRRQ.. ..QQRRrrrR.. ..rrRRRRRQ..
..rRkkkkRQ.. ..QQRRRkkR.. ..rrRRRRRQ..
.rRkckkckRQ. ..QRRRkkck.. .rrRRRRRRQQ.
.rRkwkkwkRQ. ..QRRRkkwk.. .rRRRRRRRQQ.
..RRkkkkRQ.. ..QQRRRkkR.. ..RRRRRRQQ..
..rRRyyRRQ.. ...QQRRRy... ..rQRRRQQQ..
..rRRyoRRQ.. ...QRrrRy... ..rRQQQQRQ..
..rRRRRRRQ.. ...QRrrRR... ..rRRRRRRQ..
..09999998.. ...899990... ..09999998..
.rrRRR9RRQQ. ..QQRrrR9R.. .rrRRRRRRQQ.
.rRRRR9RRRQ. .QQQRrRR9R.. .rRRRRRRRRQ.
.r.RR.RR.RQ. .Q.QR.RR.R.. .r.RR.RR.RQ.
"""
ABBOT = """
..........Yy.......... ..........yY.......... ..........Yy..........
.........Ywyo......... .........oywY......... .........Ywyo.........
........wwyy54........ ........45wwyw........ ........wwyy54........
.......wwwyy554....... .......455wwyww....... .......wwwyy554.......
.......wyyccyo4....... .......455wwycy....... .......wwwyy554.......
.......wwwyy554....... .......455wwyww....... .......wwwyy554.......
.......yyyyyooo....... .......oooyyyyy....... .......yyyyyooo.......
......D45555443D...... ......DD3445555....... ......DEEEEEEDDD......
......D4kk55kk3D...... ......DD3445kk5....... ......DEGEEGEEDD......
......E4cw55wc3D...... ......DE3445wc55...... ......EEGEEGEDDD......
......E45544543E...... ......DE3344554....... ......EEEDEGEDED......
...bbBEG4kkkk3GEBNN... ......NEBBG44kk....... ...bbBBEBBDEBBEBBNN...
..bcbBBGEGEEGEGBBBNN.. .....NNBbbBGEGE....... ..bcbbBBBByyBBBBBBNN..
.bcbbByyEGEGEEyoBBBNN. .....NBbcbByEGE....... .bcbbBBBByYyoBBBBBBNN.
.bbbBByyNEGENEyoBBNNN. ....NNBbbbByyEG....... .bbbBBByyyyyyooBBBNNN.
..bBBByyNNENNNyoBBNN.. ....NNBBbBByyNE....... ..bBBBBBBByoBBBBBBNN..
..bBBByyNNyyNNyoBBNN.. ....NNBBBBByyNy....... ..bbBBBBBByoBBBBBNNN..
..bBBByyNyYyoNyoBBNN.. ...NNNBbBBByyyYy...... ..bbBBbBBByoBBBNBNNN..
.bbBBByyNyyyoNyoBBNNN. ...NNBBbBBByyyyo...... .bbbBBbBBByoBBBNBBNNN.
.bbBBByyNNooNNyoBBNNN. ...NNBBbBBByyNo....... .bbBBBbBBBBBBBBNBBNNN.
.bBBbByyNNNNNNyoBNBNN. ..NNNBbBBBByyNN....... .bbBBbBBBBBBBBBBNBNNN.
.bBBbByyNNNNNNyoBNBNN. ..NNBBbBBBByyNN....... .bBBBbBBBEBBBBBBNBBNN.
.EBEbByyNENNNNyoBNEND. ..DNEBbBEBByyNE....... .EBEBbBEBGBBEBBENBEND.
.E.G.Eyo.G.EN.oo.ED.D. ..D.E.G.E.Eyo.E....... .E.G.E.G.E.EG.E.D.D.D.
"""
DROWNED = """
...Gl.Gl.... ...Gl.l..... ...Gl.Gl....
..Gl5lG54G.. ..GlGl5l5... ..GllGlGGE..
..l555554G.. ..EGl55555.. ..lGlGlGGE..
..5kc5kc44.. ..EG455kc5.. ..GlGGlGEE..
..55555544.. ..G4455555.. ..G5Gl4GE4..
...4kkk33... ...3334kk... ...44E333...
..89333387.. ...78333.... ..89888877..
..99843887.. ..789984.... ..99898887..
..98944877.. ..789894.... ..98988877..
..66777666.. ...667776... ..66777666..
..89.88.87.. ...78.98.... ..89.88.87..
"""
TABLET = """
...455443...
..45544443..
.4544yy4432.
.454yYyo432.
.454yyyo432.
.45yyyooo32.
.4544oo4432.
.4533343332.
.4544444432.
.4533433332.
.E54444443E.
EG3333332GE.
"""
BELL = """
.......76.......
......y77o......
.....yYyyoo.....
....yYwyyoo8....
....yYyyyoo8....
....yYyyyoo8....
....yYyyyoo8....
...yYYyyyooo8...
...88888888777..
..yYYyyyyyooo8..
.yYyyyyyyyoooo8.
.88877kk77777777
.......oo.......
"""
BLADE = """
.........YwY
........YwYy
.......YwYy.
......YwYy..
.....YwYy...
.bb.YwYy....
..bBYYy.....
...BcB......
...7BBN.....
..77..NN....
yo7.........
oo..........
"""


def _robed(ramp: str) -> Figure:
    views = ACOLYTE.translate(str.maketrans("QRr", ramp))
    return Figure(views, gait="hover", arms=f"{ramp[1]}4", weapon=weapons.CANE, attack="thrust")


HAUNTS = {
    "chapel_ringer": _robed(RAMPS[0]),
    "chapel_runner": _robed(RAMPS[1]),
    "chapel_boiler": _robed(RAMPS[2]),
    "chapel_sexton": _robed("234"),
    "chapel_drowned": Figure(DROWNED, legs="74", arms="84", attack="thrust"),
    "chapel_abbot": Figure(ABBOT, gait="hover", arms="B5", weapon=weapons.CROOK, shoulder_px=9, limb_px=3, frame_px=48),
}


def relics() -> dict[str, Surface]:
    bell = drawings(BELL)[0]
    cracked = icon(bell.subsurface(1, 0, 14, 13))
    line(cracked, "k", (8, 4), (6, 8))
    line(cracked, "k", (6, 8), (9, 12))
    return {
        "chapel_tablet": outlined(placed(drawings(TABLET)[0], lift=1)),
        "bellbronze_blade": icon(drawings(BLADE)[0]),
        "chapel_unhallowed_icon": cracked,
    }


def tileset() -> tuple[Tileset, dict[str, list[list[int]]]]:
    """With its tile ids by name."""
    tiles = Tileset("chapel", columns=16)
    tiles.brushes["flood", "mixed"] = {
        mask: [
            tiles.add(*(_flood(mask, frame, variant) for frame in FRAMES), flag="low")[0][0]
            for variant in range(4 if mask == ground.WHOLE else 1)
        ]
        for mask in ground.BLOBS
    }
    return tiles, {
        "floor": tiles.add_each([_floor(variant) for variant in range(8)]),
        "puddles": tiles.add_each([_puddle(seed) for seed in range(3)]),
        "windows": tiles.add_each([_window(ramp) for ramp in (*RAMPS, "oyY")]),
        "pew": tiles.add(_pew(), flag="low"),
        "candles": tiles.add(*map(_candles, FRAMES), flag="low"),
        "font": tiles.add(*map(_font, FRAMES), flag="low"),
        "bell": tiles.add(_belfry(), flag="collides", plan="... ###"),
        "seal": tiles.add(props.rune_circle(5 * CELL, "DBc", 0)),
    }


def _floor(variant: int) -> Surface:
    """Flagstones that have lain under water."""
    return recoloured(ground.flagstones(variant), "1K2D", "DK" + "12"[variant % 2] + "E")


def _flood(mask: int, frame: int, variant: int) -> Surface:
    def ink_at(x: int, y: int) -> str:
        here, below_kerb = ground.depth(mask, x, y, 0), ground.depth(mask, x, max(-1, y - 4), 0)
        if here < 2:
            return "2" if here > 1 or (x + y) % 8 == 3 else "3"
        if below_kerb < 2:
            return "1" if x % 8 != 5 else "K"
        if min(here, below_kerb) < 2.6 + ground.ripple(x + frame * 4, y):
            return "b"
        drift = (x + int(chance(y, variant) * 16) + (0, 1, 2, 1)[frame]) % CELL
        if chance(variant, y, 2) < 0.3 and drift < 3 + (frame + y) % 3:
            return "b" if y % 3 == 0 else "B"
        return "N"

    return shaded(CELL, CELL, ink_at)


def _puddle(seed: int) -> Surface:
    image = blank()
    for index in range(3):
        ball(image, "N", (5 + chance(seed, index) * 6, 6 + chance(index, seed, 1) * 5), 4.5 - index, 2.5 - index / 2)
    line(image, "B", (5 + seed, 8), (7 + seed, 8))
    return image


def _window(ramp: str) -> Surface:
    def ink_at(x: int, y: int) -> str | None:
        inside = min(min(5, 1 + y * 0.9) - abs(x - 7.5), 14.5 - y)
        if inside < 1:
            return "4" if inside > 0 else None
        return "k" if y in (6, 10) else (ramp + "w")[(x // 2 + y // 4) % 3 + (y < 6 and x in (7, 8))]

    return shaded(CELL, CELL, ink_at)


def _pew() -> Surface:
    """From behind."""
    image = blank(3 * CELL, CELL)
    box(image, "7", 2, 2, 44, 4)
    box(image, "8", 2, 6, 44, 1)
    box(image, "6", 2, 7, 44, 5)
    for x in (1, 23, 44):
        box(image, "7", x, 4, 3, 10)
        box(image, "9", x, 4, 2, 1)
    for x in (7, 8, 14, 30, 31, 32, 39):
        line(image, "EG"[x % 2], (x, 6), (x, 7 + x % 5))
    return outlined(image)


def _candles(frame: int) -> Surface:
    image = blank()
    for x, top in ((3, 8), (7, 5), (11, 9)):
        box(image, "5", x, top, 2, 14 - top)
        box(image, "w", x, top, 1, 12 - top)
    image = outlined(image)
    for x, top in ((3, 8), (7, 5), (11, 9)):
        box(image, "y", x, top - 2, 2, 2)
        dot(image, "Y", x + (frame + x // 4) % 2, top - 3)
    return image


def _font(frame: int) -> Surface:
    image = blank()
    box(image, "3", 4, 13, 8, 2)
    box(image, "4", 6, 9, 4, 4)
    ball(image, "2345", (8, 6.5), 7, 4.5)
    ball(image, "Glll", (8, 5.5), 5, 2.5)
    dot(image, "w", 5 + frame * 2, 5 - frame % 2)
    return outlined(image)


def _belfry() -> Surface:
    frame = blank(3 * CELL, 2 * CELL)
    for x in (5, 39):
        box(frame, "7", x, 3, 4, 26)
        box(frame, "8", x, 3, 1, 26)
        box(frame, "3", x - 2, 27, 8, 3)
    box(frame, "7", 2, 2, 44, 4)
    box(frame, "9", 2, 2, 44, 1)
    large = shaded(24, 20, lambda x, y: BELL.split()[y * 2 // 3][x * 2 // 3].strip("."))
    return stacked(outlined(frame), outlined(placed(large, 3 * CELL, 2 * CELL, lift=6)))
