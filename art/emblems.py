"""The icons of the classes' skills, of effects, and of the wares that give them."""

from pygame import Surface

from art.paint import blank, dot, drawings, icon, line, outlined, sheet

KNIGHTLY = """
........y... yyyyyyyyyyoo ...5wwww5... ..Y......... cccccccccbbb
yyyyyyo.Y..y yrrrrwwRRRRo .5ww5..4ww.. .YwY....y... cwwcbbbbbBBb
yrrwRRo.YyY. yrrrrwwRRRRo 5w5......5w. ..Y....yYy.. cwcbbbbbbBBb
yrrwRRoYwwY. ywwwwwww555o w5......w.5c .....yyYwYyy ccbbbwwbbBBb
ywww55oYwwYy ywwwwwww555o w......w4... ..oo...yYy.. cbbbwwwcbBBb
yrrwRRoYwwY. yrrrrw5RRRRo 5.....w4.... .o......y.o. cbbbwwccbBBb
yrrwRRo.YyY. yrrrrw5RRRQo c..y.w4....c o..........o cbbbbccbBBBb
.yr5Ro..Y..y .yrrrw5RRQo. ....y4.....5 o...Y......o .cbbbbbBBNb.
.yr5Ro..y... .yrrRw5RQQo. ...7.y....5w .ooYwY...oo. .cbbbBBBNNb.
..yoo....... ..yRR55QQo.. ..7......5w5 ....Yoooo... ..bBBBNNNb..
............ ...oo54oo... ....c5wwww5. ............ ...bbNNbb...
............ .....oo..... ......555... ............ .....bb.....
"""
WILD = """
.......5www. ..l......l.. .r....r..... .....r...... .....l......
........ww5. .lg..99..gl. rRr..rRr..r. .....r...... .....l......
.......0w54. .g..9..8..G. .0....0..rRr ....rrR..... ....lLg.....
.....w0.4.4. .Gg9....8gG. .0....0...0. ....rrR..... ....lLg.....
.....04..... ..9gl..lg8.. .0....0...0. ...rorRR.... ...lLlgG....
....0...r... ..9.GggG.7.. .0...5w4..0. ..rowrRRQ... ..lLllggG...
.r.0....r... ..8lg..Gg7.. 5w4...w...0. ..rorrRRQ... ..lkklkkG...
rr0....rrR.. .lg8....7gG. .w.......5w4 ..rrrRRRQ... ..lkklkkG...
.Rrr...rRR.. .g..8877..G. ..........w. ..RrRRRQQ... ..gllkggG...
..R.....R... .Gg..87..GE. ..99...99... ...RRQQQ.... ...gGgGG....
............ ..GG.87.GE.. 9988999889.9 ............ ............
............ .....76..... ............ ............ ............
"""
ARCANE = """
.....c...... ...cwwwwc... ...5www5.... o........... .....ll.....
.....w....c. .cw......wc. .5wwwwww55.. .o..y....... ....lLLg....
..b..w...... cw...w....wb 5wwwwww5w554 ..yo.y...... ..lllwLggg..
....cwc..... w..c.w.c...b 455555555444 .o.yy.Y..... .lLLwwwLLgG.
...cwwwc.... w...cwc....b .4444444433. ..o.yYYY.... .lLLwwwLLgG.
cwwwwwwwwwc. w.wwwwwcc..b ..l...l...l. ....yYwwYYYy ..gggwLGGG..
...cwwwc.... c...cwb....B .lL..lL..lL. ..yYYwwwwYy. ....gLlG..L.
....cwc..... c..c.c.b...B .gg..gg..gg. ...yYwwwYy.. .L...GG..LwL
.....w..b... bc...c....BB ....l...l... ....YwwwYo.. LwL.......L.
.c...w...... .bb......BB. ...lL..lL... ...yYYyYYy.. .L..........
.....c...... ...bbbBBB... ...gg..gg... ...yyo.oyyo. ............
............ ............ ............ ...o.....oo. ............
"""
LIGHT = """
.....YY.....
.y...ww...y.
..y..ww..y..
....YwwY....
...lLwwLl...
.YwwwwwwwwY.
.YwwwwwwwwY.
...lLwwLl...
....YwwY....
..y..ww..y..
.y...ww...y.
.....YY.....
"""
WARES = """
.....rr..... ..........w.
....rwRl.... .........wYw
..YYYRRyyy.. ......5554w.
.YwYYYYyyyo. ....55w5443.
.yYyyYyyyoo. ..55w554432.
.0y0yy9yo98. .5555443322.
.0o00y99o98. .44443322...
.8888o88777. .333322.....
.0000099988. .3222.......
..99998888.. ............
"""


def _spark(frame: int) -> Surface:
    image = blank()
    reach = (3, 4, 3, 2)[frame]
    line(image, "b", (4, 8), (10, 8))
    for ink, arm in (("c", reach), ("w", reach - 1)):
        line(image, ink, (10 - arm, 8), (10 + arm, 8))
        line(image, ink, (10, 8 - arm), (10, 8 + arm))
    line(image, "w", (9, 7), (11, 9))
    line(image, "w", (9, 9), (11, 7))
    image = outlined(image, "B")
    dot(image, "w", 4 - frame, 5 + frame % 2 * 6)
    return image


def emblems() -> dict[str, Surface]:
    names = [
        *("shield_bash", "shield_wall", "sweeping_blow", "dazed", "shielded"),
        *("barbed_arrow", "snare_shot", "arrow_storm", "bleeding", "poison"),
        *("star_spark", "rime_ring", "soothing_rain", "falling_star", "soothed", "guiding_light"),
    ]
    pictures = drawings(KNIGHTLY) + drawings(WILD) + drawings(ARCANE) + drawings(LIGHT)
    icons = {f"{name}_icon": icon(picture) for name, picture in zip(names, pictures, strict=True)}
    cake, stone = map(icon, drawings(WARES))
    return icons | {
        "honey_cake": cake,
        "keen_stone": stone,
        "star_spark_bolt": sheet([[_spark(frame) for frame in range(4)]]),
    }
