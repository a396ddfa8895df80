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
.....23..... ...................... ............
.3...32...2. ..............3..2.... .3........2.
.34..21..32. ..............34.32... .34......22.
.3m333322m2. .............334332... .3333332222.
.3344333222. 43.......22333443332.. .3344333222.
233433332221 343..22333443333yr332. 233433322221
23yr3333ry21 .33223344433323333344k 223333222211
.2333443221. ..2233333332223555554. .2234432211.
223445543211 ...222333222244kwkw... .2334432221.
.2345kk5321. ...122222222345444.... .2333332221.
..24wkkw41.. ...122111122345....... .2232442211.
..23455431.. ....11....1234........ ..21345211..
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

BEASTS = {
    "watcher": Figure(WATCHER, gait="hover", attack="lunge", gaze=True),
    "critter": Figure(CRITTER, gait="hop", attack="lunge"),
    "stalker": Figure(STALKER, gait="trot", legs="24", attack="lunge"),
    "wisp": Figure(WISP, gait="hover", attack="lunge"),
    "monster": Figure(SLIME, gait="hop", attack="lunge"),
}
