"""The player and the townsfolk."""

from art import weapons
from art.figure import Figure

PLAYER = """
....o..o.... ...o..o..... ....o..o....
..ooyooyo8.. ..ooyooyoo.. ..ooyooyo8..
.ooyyyooo88. .ooyyyyoooo. .ooyyyooo88.
8ooyooooo888 8oooyooooooo 8ooyooooo888
.8oo8soo8s8. .88oooo8so8. .8ooooooo88.
.88ssss8ss8. 8888o8ssss.. .88oo8oo888.
.SsksssskSS. .888Sssskss. .S88o88888S.
..sksssskS.. ..78Ssssks.. ..78888877..
..SsssssSS.. ...7SssssS.. ...777777...
..RrrrrrRR.. .rRRrrrrR... ..RrrrrrRR..
..bbbbRrBB.. rR.BbbbbB... ..bbrRbbBB..
..bcbbbRBB.. ...BbbcbB... ..bbrRbbBB..
..777yy776.. ...67777y... ..777R7776..
..BbbbbBBN.. ...NBbbbB... ..BbbbbBBN..
"""
ELDER = """
....ssss.... ....ssss.... ....ssss....
...swsssS... ...sswsss... ...swsssS...
..ssssssSS.. ..Ssssssss.. ..ssssssSS..
.5swwsswwS4. .455ssswww.. .5ssssssSS4.
.5sskssksS4. .455Ssskss.. .55w5555544.
.45ssSSss44. ..44SsssssS. .4555555444.
..5wwwwww4.. ...455wwww.. ..44554444..
..Gwww5ww4.. ..EGG5www5.. ..GGGGGGEE..
..GG5www4E.. ..EGhG5ww... ..GhhGGGEE..
..GhG5w4EE.. ..EGhGG5w... ..GhGGGGEE..
..GhGG5GEE.. ..EGGGGG5... ..GhGGGGEE..
..GhGyyGEE.. ..EGGGGy.... ..GGGGGEEE..
.EGGGyoGEED. .DEGGGGyE... .EGGGGGEEED.
"""
TRADER = """
.....ry..... ......ry.... ............
...0wwr09... ...00wwr0... ...0ww009...
..0ww000w99. ..0ww000w0.. ..0ww000099.
.900wyy0099. .9900ww00y9. .900www0099.
.9999oo9988. .88999999o.. .9999999988.
..ssssssSS.. 8966ssssss.. ..RrrrrrRR..
..sksssskS.. rR66Ssskss.. .8999999887.
..s66SS66S.. 9987Ssss66S. .8979999787.
..S6ssss6S.. 9887.SSs6... .88y8888y77.
..RR0ww0RQ.. 8y87RRR0w... .8878888777.
.RrR0ww0RRQ. 8887RrR0ww.. .8888888777.
.RRyyyyyyRQ. .776Ryyyyy.. ..77777766..
..QR0009RQ.. ...QQRR00... ..QRRRRRQQ..
"""
MAGE = """
........pP.... ...Pp......... ....pP........
......ppP..... ....Ppp....... .....ppP......
.....ppPP..... .....PppP..... .....ppPP.....
....ppyPPU.... ....UPpypP.... ....ppPPPU....
....pPPPPU.... ....UPPppP.... ....pPPPPU....
...oyyyyyoo... ...ooyyyyyo... ...oyyyyyoo...
ppppppPPPPPPUU UUPPPPPppppppP ppppppPPPPPPUU
.UU5ssssss4UU. .UU455sssssU.. .UUUUUUUUUUUU.
..5sksssskS4.. ..4555sssks... ..55w5555544..
..5sksssskS4.. ..455Ssssks... ..5w55555444..
..55SssssS44.. ..445PSsss.... ..4555545444..
..5PpPyyPPU4.. ..44PPppPy.... ...P454444U...
...PpPPPPPU... ...UUPppPP.... ...PpP44PPU...
...PpPyyPPU... ...UUPPPPy.... ...PpPPPPPU...
..PppPPPPPUU.. ..UUUPPpPPP... ..PppPPPPPUU..
"""
GUARD = """
.....bc..... ...bcc...... .....bc.....
.....Bb..... ..BBbb...... .....Bb.....
...45w543... ...345w54... ...45Bb43...
..45w55443.. ..3445ww54.. ..45wB5443..
..45555443.. ..34455554.. ..45555443..
.3444444332. .23334444444 .3444444332.
..3kssssk2.. ..233sssks.. ..34444332..
..3kssssk2.. ..233Sssks.. ..33333322..
..3SssssS2.. ...22SsssS.. ...222222...
.54BbbbbB43. ...3544bB... .54BbbbbB43.
..BbbyybBN.. ...NBbbby... ..BbbbbbBN..
..BbbyobBN.. ...NBbbby... ..BbbbbbBN..
..77777766.. ...677777... ..77777766..
..3BbbbBN2.. ...NBbbbB... ..3BbbbBN2..
"""
BAKER = """
...ww5ww5... ..ww5ww5.... ...ww5ww5...
..wwwwwww5.. .5wwwwwww... ..wwwwwww5..
..5wwwww54.. .45wwwww5... ..5wwwww54..
...555544... ...455555... ...555544...
..87788776.. ..67788778.. ..78887776..
.87ssssss76. .67787ssss.. .7888777766.
.7sskssksS6. .6777Ssskss. .7787777666.
.7smksskmS6. .667Sssmkss. ..67788766..
.8.SssssS.7. .87..SsssS.. ....7876....
..mpwwwwpP.. ...Ppmpww... ..mp5pp5PP..
..mpwwww5P.. ...Ppppwww.. ..mpp55pPP..
..pwwyow5P.. ...P555wwyo. ..55wwww44..
.mpwwww55PU. ..UPpppww98. .mpp5pp5PPU.
.ppP5555PUU. .UUPPpp55... .ppPPPPPPUU.
"""
SHEPHERD = """
....0Y09.... ....90Y0.... ....0Y09....
...0Y0099... ...990Y00... ...0Y0099...
...GggGGE... ...EGGggG... ...GggGGE...
00Y000009998 899990000Y00 00Y000009998
.9877777788. .887777779.. .9999998888.
..sskssksS.. ..667Ssskss. ..77777666..
..sskssksS.. ..66Sssskss. ..67776666..
..7SssssS6.. ...67SsssS.. ...SSSSSS...
.w5w7777w54. ..45w5777... .w5ww5w5544.
.5ww5ggG554. ..5w5w5gG... .5ww5ww5454.
..w55gGG44.. ..45w55gG... ..w5w55544..
..777yy776.. ...67777y... ..77777766..
..GggGGGEE.. ...EGGggG... ..GggGGGEE..
"""
SMITH = """
....ssss.... ....ssss.... ....ssss....
...swsssS... ...sswsss... ...swsssS...
..rrrrrrRR.. .RRrrrrrrr.. ..rrrrrrRR..
.Ss77ss77SS. R.7Sssss77.. .SsssRrsSSS.
.SsksssskSS. ..7SSssskss. .S77sRsR76S.
..7ssSSss6.. ..77Ssssss.. ..77777666..
..78777776.. ...6778777.. ...SSSSSS...
.ss678776SS. ..SSs67876.. .sss7ss7SSS.
.s29967882S. ..2sss9968.. .s33377322S.
..29999882.. ..2333999... ..33733722..
..39788782.. ..2777998... ..77788766..
..39999882.. ..2333999... ..33373222..
..29998872.. ..2233988... ..33322221..
"""
BANKER = """
...23322K... ...K23322... ...23322K...
...23222K... ...K22322... ...23222K...
...yyyyoo... ...ooyyyy... ...yyyyoo...
.2332222KKK. .KK22223322. .2332222KKK.
..5ssssyy4.. ..455sssyy.. ..5w555544..
..sskssycy.. ..45Sssycys. ..55555444..
..sw5SSwyS.. ...4Sssw5w.. ...SSSSSS...
..BBwrRwNN.. ...NBBBwr... ..BBBBBBNN..
.BbBwwwwBNN. ..NBbBBwww.. .BbbBBBBBNN.
.BbByyyoBNN. ..NBbBByyyo. .BbBBBBBBNN.
.BBBywyoBNN. ..NBBBBywyo. .BBBByyBNNN.
..BBoooo8N.. .NNNBBBooo.. ..BBBNNBNN..
..BN2222NN.. .NN.N2222... ..BBN22NNN..
"""
# The guard's armour in the colours of the watch.
WATCHMAN = GUARD.translate(str.maketrans("NBbc", "EGgl"))

PEOPLE = {
    "player": Figure(PLAYER, legs="17", arms="bs", weapon=weapons.SWORD),
    "elder": Figure(ELDER, legs="E7", arms="Gs", weapon=weapons.CANE, attack="thrust"),
    "trader": Figure(TRADER, legs="6o", arms="Rs"),
    "mage": Figure(MAGE, legs="U7", arms="Ps", weapon=weapons.STAFF, attack="thrust"),
    "guard": Figure(GUARD, legs="24", arms="4s", weapon=weapons.SPEAR, attack="thrust"),
    "town_watchman": Figure(WATCHMAN, legs="24", arms="4s", weapon=weapons.HALBERD, attack="thrust"),
    "town_baker": Figure(BAKER, legs="U7", arms="ps"),
    "town_smith": Figure(SMITH, legs="16", arms="ss", weapon=weapons.CLUB, shoulder_px=6),
    "town_banker": Figure(BANKER, legs="2K", arms="Bw", weapon=weapons.CANE, attack="thrust"),
    "town_shepherd": Figure(SHEPHERD, legs="67", arms="5s", weapon=weapons.CROOK, attack="thrust"),
}
