"""Monsters with no hands."""

from art.figure import Figure

WATCHER = """
..0..........9.. ....0........... ..0..........9..
..09.pppppP.99.. ....09ppppP..... ..09.pppppP.99..
...ppmmpppPPP... ...Pp99mmppPP... ...ppmmp0pPPP...
..ppmUUUUUUPPU.. ..PpppmmppUUUU.. ..ppmmpp9pPPPU..
.ppUUwwwwwwUUPU. .PPppppppUwww5.. .pppmppppPPPPPU.
.pUwwwrrrrww5UU. 0PPpppppUwwwrrr. .ppppppp0PPPPPU.
.pUwwryyyyrw5UU. 9PPPpppUwwwryyk. .Ppppppp9PPPPUU.
.PUwwrywkyrw5UU. .PPPPppUwwwryykk .PPppppPPPPPPUU.
.PUwwrykkyr55UU. 0UPPPPPUwwwroykk .PPPPPPP0PPPUUU.
.PU5wrokkor54UU. 9UPPPPPU5wwrook. .PPPPPPP9PPPUUU.
..PU55RRRR54UU.. ..UUPPPPU555RRR. ..PPPPPPPPUUUU..
..PPUU4444UUUU.. ..UUUPPPPU4444.. ..UPPPPPUUUUUU..
...UPPPPPUUUU... ...UUUUPPPUUU... ...UUUUUUUUUU...
...P.pP..PU.U... ...P.PU.PU.U.... ...P.pP..PU.U...
...p..p..P..P... ..p..p..P..P.... ...p..p..P..P...
......p..P...... ....p..P........ ......p..P......
"""
CRITTER = """
..w0..w0.. ....w0.w0... ..w0..w0..
..wm..m0.. ....wm.wm... ..w0..w0..
..wm..m0.. .....wmwm... ..w0..09..
..wm..m0.. ......www0.. ..00..09..
..wwwww0.. .....wwwww0. ..wwww00..
.wwwwwww0. .....wwwkww. .wwwww009.
.wkwwwwk0. ..0ww0wwkwwm .wwww0009.
.mwwmmw0m. w0wwww00ww0. .0ww00099.
..0wwww9.. ww0www0099.. .000ww099.
.00www009. .900000w9... .90www599.
.ww9009w0. ..9ww099w0.. .99955998.
"""
STALKER = """
......54.... ...................... ............
.....443.... ...................... ..3......2..
.4...332..3. ...............4..3... ..43....32..
.44..221.33. 5.............44.33... ..43333322..
.4m433333m2. 54............4m4332.. ..33443322..
.3444333322. 443......22334444433.. .3334433222.
334443333222 .433.23344443343kYr33. 233333332221
34kY3333Yk21 ..3323334433233333444k .2222222111.
.43k3443k31. ...223333333223455555. .2334443221.
345445544421 ...2223332222345kwkw.. .2334432221.
.3455kk5431. ...12222222234554444.. .2333442221.
..24wkkw41.. ...12211112234554..... .2232453211.
...345543... ....11....12345....... ..212w5311..
"""
WISP = """
.....c.... ..c....... ....c.....
....cb.... ..bc...... ....bc....
...ccb..b. b..ccb.... .b..ccb...
.b.cwcb... ..bccwcb.. ...cwcb.b.
..ccwwcb.. .bccwwwcb. ..ccwwcb..
.ccwwwwcb. .bcwwwwwc. .ccwwwccb.
.cwNwwNwb. bbcwwwNwN. .cwwwwwcb.
.cwNwwNwb. .bcwwwNwN. .ccwwwccb.
.bcwwwwcB. .Bbcwwwwc. .bccccccB.
..bccccB.. ..Bbcccb.. ..bbccbB..
...BbbB... .BBBbb.... ...BbbB...
....B..... .......... .....B....
"""
SLIME = """
.....pppP..... ....pppP...... .....pppP.....
...ppmmppPP... ...pmmpppPP... ...ppmmppPP...
..pmwmppppPP.. ..pmwmpppppP.. ..pmwmppppPP..
.ppmmppppppPP. .ppmmppppppPP. .ppmmppppppPP.
.pppwkppwkpPP. .Pppppppwkpwk. .ppppppppppPP.
ppppkkppkkpPPU PPppppppkkpkkP ppppppppppPPPU
PpppppUUppPPPU PPPpppppppUUpP PpppppppPPPPPU
PPPppppppPPPUU UPPPPppppppPPP PPPpppPPPPPPUU
.UPPPPPPPPUUU. .UUUPPPPPPPPU. .UPPPPPPPUUUU.
"""
SHEEPDOG = """
.....ww..... .................. ............
.....o8..... .w..........88.... ..88....77..
.88..88..77. ww.........8oo8... .8oo8oo8887.
8oo8owwo8887 wo........87oooo.. .78oooo8877.
87ooowwoo877 .o8.......87ookow. ..8ooo8887..
7.okowwok8.6 .8o.oooooo77oowwwk ..BbbbbBBN..
..okwwwwk8.. ..8ooyyooobBowwww. ..8ooyoo87..
..owwkkww8.. ..8oooooo8bBwwm... ..8ooww887..
...wwmmw5... ..88oo8888wby.m... ..88oww877..
..BbbyybBN.. ..7885555ww5...... ..788o8877..
..8owwww87.. ...77....55....... ...78..77...
"""
# Her head, over a coat of mail with a red hem.
MAILED_SHEEPDOG = (
    "\n".join(SHEEPDOG.splitlines()[:6])
    + """
7.okowwok8.6 .8o.5w5w5477oowwwk ..RrrrrRRQ..
..okwwwwk8.. ..8545454rRowwww.. ..45w5w543..
..owwkkww8.. ..4454543RrRwwm... ..454ww343..
.45wwmmw543. ..3343433Rry.m.... ..445ww433..
..RrryyrRQ.. ..RrrrRRRww5...... ..RrrRRRQQ..
..45454343.. ...77....55....... ...78..77...
"""
)
POND_SLIME = SLIME.translate(str.maketrans("UPpm", "NBbc"))

BEASTS = {
    "watcher": Figure(WATCHER, gait="hover", attack="lunge", gaze=True),
    "critter": Figure(CRITTER, gait="hop", attack="lunge"),
    "stalker": Figure(STALKER, gait="trot", legs="24", attack="lunge"),
    "wisp": Figure(WISP, gait="hover", attack="lunge"),
    "sheepdog_pup": Figure(SHEEPDOG, gait="trot", legs="8w", attack="lunge"),
    "sheepdog_in_mail": Figure(MAILED_SHEEPDOG, gait="trot", legs="8w", attack="lunge"),
    "millpond_slime": Figure(POND_SLIME, gait="hop", attack="lunge"),
    "monster": Figure(SLIME, gait="hop", attack="lunge"),
}
