"""Other looks for the heroes, and the clothes that are drawn over any of them."""

from dataclasses import replace

from pygame import Surface
from pygame.transform import scale_by

from art.animate import DOWN, HEADINGS, LEG_PX, RIGHT, UP
from art.figure import LIVING_POSES, Figure, Pose
from art.heroes import HEROES
from art.paint import blank, drawings, icon, mirrored, outlined, paste, sheet
from art.people import PEOPLE

FRAME_PX = 32
HAT = """
....0Y009.... ....900Y0.... ....0Y009....
...0Y00099... ...99000Y0... ...0Y00099...
...rrrrrRR... ...RRrrrrr... ...rrRrRRR...
0Y00000009998 8999000000YY0 0Y000R0R09998
.99999998888. .88889999999. .99999998888.
"""
CLOAK = """
.pppPyyPPPU. ..UPPppy.... .pppPPPPPPU.
ppP......PUU .UPPp....... ppppPPPPPPUU
pP........UU .UPP........ pPpPPPPPUPUU
P..........U UUPP........ pPpPPPPPUPUU
P..........U UPPP........ pPpPPPPPUPUU
y..........o yyoo........ yyyyyyyyoooo
"""
BUCKLER = """
............54.. ..........54. ..87............
...........5984. .........5984 .8776...........
..........59yy73 .........49y3 .7766...........
..........48yo73 .........48o3 .766............
...........3772. .........3772 ..66............
............32.. ..........32. ................
"""
MANTLE = """
.w5wwyyww54. ..45www5y... ..5ww5w554..
ppP......PUU .UPPp....... .ppp5w54PPU.
pP........UU .UPP........ pppPPPPPPPUU
pP........UU UUPP........ pPpPPyoPUPUU
P..........U UPPP........ pPpPPPPPUPUU
y..........o yyoo........ yy.yyyyyo.oo
"""
MANTLE_ICON = """
....w554....
..www11w54..
..w5wyyw44..
..pppyoPPU..
..ppPpUPPU..
.pppPpUPPUU.
.ppPPpUPPUU.
.ppPpp5UPUU.
pppPpw54PPUU
ppPPpw54PPUU
yyPPyw54oPoo
..yyy...oo..
"""
MANTLE_DYES = {
    f"{name}_mantle": str.maketrans("UPpyo", inks)
    for name, inks in {"crimson": "QRryo", "forest": "DEG09", "midnight": "NBbYy", "gilded": "oyYrR"}.items()
}
CLOAKS = {"plum_cloak": CLOAK} | {name: MANTLE.translate(dye) for name, dye in MANTLE_DYES.items()}
CLOTHES = {
    "round_buckler": (BUCKLER, 5),
    "straw_hat": (HAT, 15),
    **{name: (views, 5) for name, views in CLOAKS.items()},
}  # each with its top's height above the hip


def _dyed(figure: Figure, old: str, new: str) -> Figure:
    inks = str.maketrans(old, new)
    return replace(
        figure, views=figure.views.translate(inks), arms=figure.arms.translate(inks), legs=figure.legs.translate(inks)
    )


_KNIGHT, _RANGER, _MYSTIC = (HEROES[f"class_{name}"] for name in ("knight", "ranger", "mystic"))
LOOKS = {
    "player_in_green": _dyed(PEOPLE["player"], "yo8sSNBbc", "21K98EGhl"),
    "player_in_red": _dyed(PEOPLE["player"], "yo8NBbcrR", "Yy9QRro09"),
    "knight_in_blue": _dyed(_KNIGHT, "QRrsS", "NBb98"),
    "knight_in_black": _dyed(_KNIGHT, "2345QRr", "K123UPp"),
    "ranger_in_brown": _dyed(_RANGER, "EGglL9y8sS", "6789012K98"),
    "ranger_in_grey": _dyed(_RANGER, "EGglL9y8", "12345roR"),
    "mystic_in_red": _dyed(_MYSTIC, "NBbcsS", "QRro98"),
    "mystic_in_violet": _dyed(_MYSTIC, "NBbc", "UPpm"),
}


def clothes() -> dict[str, Surface]:
    worn = {f"{name}_worn": _worn_sheet(*each) for name, each in CLOTHES.items()}
    buckler = drawings(BUCKLER)[DOWN]
    worn["round_buckler"] = icon(scale_by(buckler.subsurface(buckler.get_bounding_rect()), 2))
    worn |= {name: icon(drawings(MANTLE_ICON.translate(dye))[0]) for name, dye in MANTLE_DYES.items()}
    return worn | {"straw_hat": icon(drawings(HAT)[DOWN]), "plum_cloak": icon(_hanging(drawings(CLOAK)[UP]))}


def _worn_sheet(views: str, height: int) -> Surface:
    """It follows the body through each pose, and drops to the ground beside the fallen."""
    rows = []
    for facing, view in enumerate(drawings(views)):
        is_outlined = (
            views not in CLOAKS.values() or facing == UP
        )  # a line inside the cloak would hide the narrow chest
        living = [_frame(view, facing, pose, height, is_outlined) for pose in LIVING_POSES]
        dropped = blank(FRAME_PX, FRAME_PX)
        back = drawings(views)[UP]
        paste(dropped, back.subsurface(back.get_bounding_rect()), 18, FRAME_PX - 3 - view.height)
        rows.append([*living, _frame(view, facing, Pose(crouch=4), height, is_outlined), *[outlined(dropped)] * 3])
    return sheet([rows[DOWN], [mirrored(frame) for frame in rows[RIGHT]], rows[RIGHT], rows[UP]])


def _frame(view: Surface, facing: int, pose: Pose, height: int, is_outlined: bool) -> Surface:
    across, down = HEADINGS[facing]
    hip = FRAME_PX - 7 + int(down * pose.ahead / 2) - pose.lift - LEG_PX["walk"] + pose.crouch
    image = blank(FRAME_PX, FRAME_PX)
    paste(image, view, FRAME_PX // 2 + across * pose.ahead - view.width // 2, hip - height)
    return outlined(image) if is_outlined else image


def _hanging(back: Surface) -> Surface:
    rows = [back.subsurface(0, y, back.width, 1) for y in (0, 1, 2, 2, 3, 3, 4, 4, 4, 5)]
    image = blank(back.width, len(rows) + 2)
    paste(image, drawings("..pPPU..\n.pP..PU.")[0], 2, 0)
    paste(image, sheet([[row] for row in rows]), 0, 2)
    return image
