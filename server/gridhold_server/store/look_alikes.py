"""Which names could pass for each other on screen.

Accents tell names apart, and so do scripts: only characters of the same shape are confused. Accounts store their
`look_key`, so a change to these tables needs a migration that works it out again.
"""

import re
import unicodedata
from typing import Final

# Each pair is a character, and the ASCII one whose shape it has.
_LIKE_ASCII: Final = (
    "АA ВB ЕE ЅS ІI ЈJ КK МM НH ОO РP СC ТT УY ХX ҮY ҺH ӀI ԚQ ԜW ԌG ѴV З3 б6 аa вb еe ѕs іi јj",  # Cyrillic
    "кk мm нh оo рp сc тt уy хx үy һh ӏl ԁd ԛq ԝw ѵv гr пn ьb ѡw",
    "ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΥY ΧX ϜF ͿJ ϺM αa γy ηn ιi κk νv οo ρp τt υu χx ϳj ωw",  # Greek
    "ԼL ՍU ՏS ՕO գq զq հh ոn սu ցg օo",  # Armenian
    "ᎪA ᏴB ᏟC ᎠD ᎬE ᏀG ᎻH Ꭵi ᎫJ ᏦK ᏞL ᎷM ᏢP ᎡR ᏒR ᏚS ᏕS ᎢT ᏙV ᎳW ᏔW ᎩY ᏃZ",  # Cherokee
    "ꓮA ꓐB ꓚC ꓓD ꓰE ꓝF ꓖG ꓧH ꓲI ꓙJ ꓗK ꓡL ꓟM ꓠN ꓳO ꓑP ꓣR ꓢS ꓔT ꓴU ꓦV ꓪW ꓫX ꓬY ꓜZ",  # Lisu
    "ⲀA ⲂB ⲎH ⲒI ⲔK ⲘM ⲚN ⲞO ⲢP ⲤC ⲦT ⲨY ⲬX ⲟo ⲣp ⲥc",  # Coptic
    "ᗅA ᗷB ᑕC ᗞD ᖴF ᕼH ᒍJ ᒪL ᗰM ᑭP ᖇR ᑌU ᐯV ᑲb ᑯd",  # Canadian
    "ıi ɩi ƖI ǀl ȷj ɑa ɡg ĸk ʋu ᴀa ʙb ᴄc ᴅd ᴇe ɢg ʜh ɪi ᴊj ᴋk ʟl ᴍm ɴn ᴏo ᴘp ʀr ꜱs ᴛt ᴜu ᴠv ᴡw",  # Latin
    "ʏy ᴢz",
    "0O 〇O \u110bo \u0966o \u09e6o \u0e50o \u0ed0o \u101do \u1040o \u0665o \u06f5o \u05e1o \u2d54O",  # rings
    "\u1175l 丨l \u0627l \u0661l \u06f1l \u05d5l \u05dfl \u16c1l \u2d4fl",  # upright strokes
)
# Each pair is a character, and one of another alphabet that has its shape.
_LIKE_EACH_OTHER: Final = (
    "ΓГ ΠП ΦФ φф πп Ðđ Ɖđ ӘƏ әə ǝə ӔÆ ӕæ ɛε",
    "カ力 エ工 ロ口 囗口 \u1106口 ニ二 タ夕 ト卜 ハ八 ヘへ ー一 \u1173一",
    "\u06cc\u064a \u0649\u064a \u06a9\u0643 \u06c1\u0647 \u06be\u0647 \u06d5\u0647",  # Arabic's yeh, kaf and heh
    "\u06f0\u0660 \u06f2\u0662 \u06f3\u0663 \u06f7\u0667 \u06f8\u0668 \u06f9\u0669",  # and its two sets of digits
)
_SHAPES: Final = {pair[0]: pair[1] for row in _LIKE_ASCII + _LIKE_EACH_OTHER for pair in row.split()}
# Two characters that are drawn as one. The last are Thai's sara ae, and Devanagari's aa and ai.
_RUNS: Final = {"rn": "m", "vv": "w", "\u0e40\u0e40": "\u0e41", "\u0905\u093e": "\u0906", "\u090f\u0947": "\u0910"}
_RUN: Final = re.compile("|".join(_RUNS))
_STROKES: Final = frozenset("Il1")


def look_key(name: str) -> str:
    """Equal for all names that pass for each other, and for a few more, such as Mail and Mall."""
    return re.sub("[i1]", "l", "".join(_shapes(name)).casefold()).replace("m", "rn").replace("w", "vv")


def passes_for(name: str, other: str) -> bool:
    """Letter case is ignored, as it is in names, except that only a capital I is like an l."""
    ours, theirs = _shapes(name), _shapes(other)
    return _alike(ours, theirs) or _alike(_joined(ours), _joined(theirs))


def _alike(ours: str, theirs: str) -> bool:
    return len(ours) == len(theirs) and all(
        one.casefold() == two.casefold() or {one, two} <= _STROKES for one, two in zip(ours, theirs, strict=True)
    )


def _joined(shapes: str) -> str:
    return _RUN.sub(lambda run: _RUNS[run[0]], shapes)


def _shapes(name: str) -> str:
    """With accents apart from their letters, which may then be recognised. Hangul syllables stay whole."""
    name = unicodedata.normalize("NFKC", name).replace("\u0640", "")  # a tatweel only stretches an Arabic word
    parts = "".join(char if "가" <= char <= "힣" else unicodedata.normalize("NFD", char) for char in name)
    shapes = "".join(_SHAPES.get(char, char) for char in parts)
    shapes = re.sub("(?<=[ij])\u0307", "", shapes)  # the dot that is there anyway
    return _RUN.sub(lambda run: run[0] if run[0].isascii() else _RUNS[run[0]], shapes)
