"""Projectiles, items, skill icons, and the props that the game draws itself."""

from pygame import Surface

from art import weapons
from art.paint import ball, blank, box, dot, drawings, icon, line, outlined, placed, recoloured, sheet, stacked

LOOT = """
............ ....9988.... .yYyo....... .8........7. .....55..... ............
.....yYyo... ....8877.... yo..yo...... 8998....8877 ...5wwww5... y....Yy....o
....yYyyyo.. ....5w54.... y....o...... .8999888887. ..wwwrrww5.. Yy..yYyo..yo
....yYoyyo.. ....5..4.... yo..oo...... ..89009887.. .wwwryyrww5. yYy.yYyo.yyo
....yyoyyo.. ...5w..44... .yyoyy...... ..89099887.. wwwrywkyrw54 yYyyyyyyyyyo
.yYyooyyo8.. ..5rrrrrR4.. ....oyy..... ..89099887.. wwwrykkyrw54 yYyyyrryyyoo
yYyyyo888yo. .5rwrrrrRR4. .....oyy.... ..89999887.. .5wwrooRw54. ybcyyrRyybBo
.oooo8yYyyyo .5rwrrrrRR4. ......oyy... .8899988877. ..55wRR554.. yyyyyyyyyooo
yYyyyo8oooo8 .5rrrrrRRQ4. .....y.oyy.. 888.8887.777 ...445544... oooooooo8888
.oooo8yYyyyo .4RRRRRRQQ3. ......yo.oy. .7...87...6. .....44..... ............
......8oooo8 ..44444333.. .......o..o. .....77..... ............ ............
"""
GEAR = """
.998....887. ...9..8..... .....yY..... ....lLLg.... .....cw.....
99098..88877 ....9987.... .....yY..... ....lwLg.... ..c..cw..c..
899999888877 ....RrRQ.... ....yYwy.... ....lwLg.... ...c.cw.c...
.7909978887. ...999887... yyyyYwwYyyyo lLLLLwwLLLLg ....cwwc....
..90998887.. ..99099887.. .oyYwwwwYyo. lwwwwwwwwwLg wwwwwwwwcccb
..99997887.. .9909998887. ..oyYwwYyo.. lLLLLwwLLLLg bbbccwwcbbbB
..89988877.. .9909998887. ...yYYYYy... GGGGlwLgGGGG ....ccbb....
..666yy666.. .9999988877. ..yYyooyYo.. ....lwLg.... ...c.cb.b...
..89988877.. .8998888777. ..yyo..oyo.. ....lLLg.... ..c..cb..b..
..88.87.77.. ..88877777.. ..o......o.. ....GGGG.... .....bB.....
"""
BOWS = """
..099998.... yYrRRRRRy... cYyyyyYyo...
..5....988.. .5.QQQQRyR.. .c.8ooooyY..
...5.....76. ..5....QR44. ..c....8bcy.
....5....78. ...5....34R. ...c....Bbyo
.....5....98 ....5....QRy ....c....oYo
......5...98 .....5....yQ .....c...oyo
.......5...8 ......5...RQ ......c..oyo
........5..8 .......5..RQ .......c.oyo
.........5.8 ........5.RQ ........c.yo
..........57 .........5rQ .........cyo
............ ..........yo ..........Yo
............ ...........o ...........c
"""
STAVES = """
.......l.rr. ......5.cwc. ......yYYy..
......lGrorR .....5.cwwcb .....y...oy.
.......9RrR. .....5.cwcbB .....y...Yy.
......98.lG. .....45.bbB. .....o..Yyyo
.....98...G. .....P445..4 ....98..Yyyo
....98...... ....pU..443. ....87.Yyyyo
...rR....... ...pU....... ...98..ooooo
..98........ ..54........ ..yo.....c..
.98......... .pU......... .98.........
98.......... pU.......... 98..........
7........... 4........... o...........
"""
CHESTS = """
.............. .y8888888887o.
.............. .y7666666667o.
..9y999999y8.. .y7666666667o.
.90Y000009y87. .yyyyyyyyyyoo.
.99y999998o87. .6kkkYkkkkkk6.
.88y888888o77. .6kyYyyoyYok6.
.yyyyyYYyyooo. .yyyyyYYyyooo.
.666o6yko6866. .777y7yko7o66.
.888y8yyo8o77. .888y8yyo8o77.
.888y88888o77. .888y88888o77.
.777o77777866. .777o77777866.
"""
SIGN = """
.....98.....
900000000998
909999999987
997779779987
999999999987
997797777987
888888888877
.....76.....
.....87.....
.....87.....
....G87h....
"""
LEVERS = """
.or........... ...........Ll.
orrR.......... ..........LllG
rrRQ.......... ..........llGE
.RQ5.......... ..........5GE.
...54......... .........54...
....54........ ........54....
.....54....... .......54.....
....45543..... .....45543....
...45kkk432... ...454kkk32...
..4544yo3322.. ..4544yo3322..
.455444433322. .455444433322.
.322222222211. .322222222211.
"""
BOARD = """
..rrrrrrrrrrrrrrrrrrrr..
.rorrorrorrorrorrorrorR.
RRRRRRRRRRRRRRRRRRRRRRQQ
.9666666666666666666668.
.977777777y7y7y77777778.
.97wwrww77yYyyo77wwbw78.
.97w333w77yyyoo77w33w78.
.97wwwww777777777wwww78.
.97w33ww7000r0007w3ww78.
.97wwww57088888075ww578.
.97w3355700000007777778.
.9777777708880807777778.
.9777777700000997777778.
.9999999999999999999988.
..87................87..
..87................87..
.G87h..............G87h.
"""


def _blade(length: int, broad: bool, ramp: str) -> Surface:
    image = blank()
    start = (12 - length) // 2
    hilt_x, hilt_y = 4 + start, 11 - start
    tip_x, tip_y = hilt_x + length - 2, hilt_y - length + 2
    line(image, "7", (hilt_x - 2, hilt_y + 2), (hilt_x, hilt_y))
    line(image, ramp[0], (hilt_x + 1, hilt_y), (tip_x, tip_y + 1))
    line(image, ramp[2], (hilt_x, hilt_y), (tip_x, tip_y))
    if broad:
        line(image, ramp[1], (hilt_x, hilt_y - 1), (tip_x - 1, tip_y))
    line(image, "y", (hilt_x - 1 - broad, hilt_y - 1 - broad), (hilt_x + 1 + broad, hilt_y + 1 + broad))
    return outlined(image)


def _held(weapon: weapons.Weapon, x: int, y: int, degrees: int) -> Surface:
    image = blank()
    weapons.draw_weapon(image, weapon, (x, y), degrees)
    return outlined(image)


def _comet(ramp: str, radius: float, frame: int) -> Surface:
    image = blank()
    for step in (3, 2, 1):
        wobble = (0, 1, 0, -1)[(frame + step) % 4] * step / 3
        size = radius * (1 - step / 5)
        ball(image, ramp[: 5 - step][-2:], (11 - step * radius * 0.7, 8 + wobble), size * 1.2, size)
    ball(image, ramp[1:4], (11, 8), radius, radius)
    ball(image, ramp[3:], (11.5, 8), radius / 2, radius / 2)
    return outlined(image, ramp[0])


def _shard(frame: int) -> Surface:
    image = blank()
    for ink, y, start, end in (("c", 6, 7, 10), ("w", 7, 4, 14), ("c", 8, 3, 13), ("b", 9, 6, 10)):
        line(image, ink, (start, y), (end, y))
    image = outlined(image, "N")
    dot(image, "w", 3 - frame, 4)
    dot(image, "c", (5 - frame) % 4, 11)
    return image


def _door(is_open: bool) -> Surface:
    image = blank()
    if not is_open:
        for x in range(2, 14):
            box(image, "876"[(x - 2) % 3], x, 0, 1, 16)
        for y in (4, 12):
            box(image, "3", 2, y, 12, 1)
            box(image, "1", 2, y + 1, 12, 1)
        ball(image, "oyY", (8, 9), 3, 3)
        box(image, "k", 7, 8, 2, 3)
    for x in (0, 14):
        box(image, "3", x, 0, 2, 16)
        box(image, "k", 2 if x == 0 else 13, 0, 1, 16)
        for y in range(3, 16, 4):
            box(image, "1", x, y, 2, 1)
    box(image, "4", 0, 0, 16, 2)
    box(image, "k", 2, 2, 12, 1)
    return image


def _gate(is_open: bool) -> Surface:
    """A portcullis, whose points still show when it is raised."""
    bars, length = blank(), 5 if is_open else 15
    for y in range(4, length - 2, 6):
        box(bars, "3", 2, y, 12, 1)
    for x in range(3, 13, 3):
        box(bars, "4", x, 0, 1, length)
        dot(bars, "w", x, length - 1)
    return stacked(outlined(bars), _door(True))


def things() -> dict[str, Surface]:
    names = ["gold", "potion", "key", "pelt", "eye", "crown", "leather_armour", "item", "skill", "mend", "frost_icon"]
    icons = dict(zip(names, map(icon, drawings(LOOT) + drawings(GEAR)), strict=True))
    bows, staves = ["hazel_bow", "yew_warbow", "bellbronze_bow"], ["rowan_staff", "moonstone_staff", "bellbronze_staff"]
    icons |= zip(bows + staves, map(icon, drawings(BOWS) + drawings(STAVES)), strict=True)
    sword = _blade(10, True, "45w")
    slashes = blank()
    for offset in (0, 4):
        line(slashes, "y", (1 + offset, 7 - offset // 2), (6 + offset, 1))
        line(slashes, "o", (8 + offset // 2, 14), (14, 7 + offset))
    return icons | {
        "pelt": recoloured(icons["pelt"], "67890", "12345"),
        "elixir": recoloured(icons["potion"], "QRr", "NBb"),
        "chain_mail": recoloured(icons["leather_armour"], "7890", "234w"),
        "dagger": _blade(7, False, "45w"),
        "sword": sword,
        "greatsword": _blade(12, True, "bcw"),
        "combo": stacked(slashes, sword),
        "bow": _held(weapons.BOW + weapons.ARROW, 7, 8, -45),
        "fireball_icon": _comet("QroyY", 4, 1),
        "arrow": _held((*weapons.ARROW, ("5", 4, -1, 4, 1), ("r", -5, -1, -4, -1), ("r", -5, 1, -4, 1)), 7, 8, 0),
        "bullet": sheet([[_comet("UPpmw", 2.6, frame) for frame in range(4)]]),
        "fireball": sheet([[_comet("QroyY", 4, frame) for frame in range(4)]]),
        "frost": sheet([[_shard(frame) for frame in range(4)]]),
        "chest": sheet([[outlined(placed(chest, lift=2)) for chest in drawings(CHESTS)]]),
        "door": sheet([[_door(False), _door(True)]]),
        "iron_gate": sheet([[_gate(False), _gate(True)]]),
        "iron_lever": sheet([[outlined(placed(lever, lift=2)) for lever in drawings(LEVERS)]]),
        "notice_board": outlined(placed(drawings(BOARD)[0], 32, 32, lift=2)),
        "sign": outlined(placed(drawings(SIGN)[0], lift=2)),
    }
