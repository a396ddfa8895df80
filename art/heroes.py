"""The classes that a player can choose."""

from art import weapons
from art.figure import Figure

KNIGHT = """
......ro...... ...Rrro....... ......ro......
.....Rrr...... ..RRrrr....... .....Rrr......
....45yy43.... .RR.345wy4.... ....45rR43....
...45wyo443... .R.3445wwy4... ...45wrR443...
...455yo443... ...344555y4... ...455RQ443...
..34yyyyoo32.. ...334yyyyyo.. ..3455544332..
...4kssssk3... ...3343ssks... ...44444332...
...4kssssk3... ...2333Ssks... ...34443322...
...3SssssS2... ....223SsssS.. ....222222....
.5w45ww54yyyyo ..RR45w43..yo. .5w4rrrrRR443.
.4434w554yrwRo .RrR344554.yR. .44RrrrrRRQ32.
...345543ywwwo .RrR234443.yR. ...RrryyRRQ...
...777yy7yrwRo RrRQ67777y.yR. ..RrrryoRRQQ..
...34RrR3.yRo. RRQQ234Rr..o.. ..RrRrRRQRQQ..
"""
RANGER = """
........wr.. .rw......... ..rw........
....lg.wr... ..rwGlg..... ...rwlg.....
...lLlgr.... ..EGrlLlg... ...lLlgG....
..lLlggGG... .EGGglLllg.. ..lLlggGGE..
.GlgggggGGE. EEGGGgggglll .GlgggggGGE.
.G9y9yy998E. .E899y9yy9.. .GGggggGGEE.
.9yskssksS8. .8999Ssskss. .99y9998wrw.
.9sskssksS8. .998Sssskss. .9y99988r0r.
.9.SssssS.8. w.98.SsssS.. ..99y98887..
..GlgggGGE.. r0EGGlggG... ..Gl99887E..
..G8gggg7E.. 87EGg8ggG... ..Glg887GE..
..Ggg8g7GE.. 87EGgg8gG... ..Gg887GGE..
..777yy776.. 76.67777y... ..78876776..
..GgG..GGE.. ..EEGgGG.... ..GgGGGGEE..
"""
MYSTIC = """
.....cb..... ..Bbc....... .....cb.....
....cbbB.... ..NBbccb.... ....cbbB....
...cbbbBB... ..NBbbcbbb.. ...cbbbBB...
..cbwwwwBN.. .NBBbbbww5.. ..cbbbbBBN..
.cbw5yy55BN. .NBBbbw55yw. .cbbbbbBBBN.
.bw5ssss54N. .NBBBw5sss.. .bbbbbbBBNN.
.b5kssssk4N. .NNBB5Ssks.. .BbbbbBBBNN.
.B5kssssk4N. ..NBB5Ssks.. .BBbbBBBNNN.
.B5SssssS4N. ..NNB54SssS. ..NBBBBNNN..
..wBbyybB4.. ..NBwwbby... ..w5NBBN54..
..w5bcbB54.. .NNB5wwbc... ..ww5NN554..
..w5byyB54.. .NBB55wby... ..yyyyyooo..
.ww5bcbB544. .NB555wbc... .www5555444.
.yyoBbbNoo8. NNooyyyBbb.. .yyyyyoooo8.
"""

HEROES = {
    "class_knight": Figure(KNIGHT, legs="24", arms="45", weapon=weapons.SWORD),
    "class_ranger": Figure(RANGER, legs="E7", arms="Gs", weapon=weapons.BOW, attack="shoot"),
    "class_mystic": Figure(MYSTIC, legs="N4", arms="5s", weapon=weapons.STAR_STAFF, attack="thrust"),
}
