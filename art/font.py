"""Makes the page's font from the window's glyphs: `python -m art.font`, with the `art` extra installed."""

import re
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

CLIENT = Path(__file__).resolve().parent.parent / "client" / "gridhold_client"
PIXEL = 128  # in font units. An em is 8 pixels, so sizes that are multiples of 8 are sharp
BASELINE = 7  # rows above it; two more are below


def read_glyphs() -> dict[str, list[str]]:
    glyphs = {" ": [".."], "\xa0": [".."]}
    for block in (CLIENT / "window" / "ui" / "glyphs.txt").read_text(encoding="utf-8").split("\n\n"):
        chars, *rows = (line.split() for line in block.splitlines())
        glyphs |= {char: art for char, *art in zip(chars, *rows, strict=True)}
    return glyphs


def outline(art: list[str]) -> object:
    pen = TTGlyphPen(None)
    for row, marks in enumerate(art):
        top = (BASELINE - row) * PIXEL
        for run in re.finditer("#+", marks):
            left, right = run.start() * PIXEL, run.end() * PIXEL
            pen.moveTo((left, top))
            for corner in ((right, top), (right, top - PIXEL), (left, top - PIXEL)):
                pen.lineTo(corner)
            pen.closePath()
    return pen.glyph()


def main() -> None:
    glyphs = read_glyphs()
    names = {ord(char): f"uni{ord(char):04X}" for char in glyphs}
    arts = {".notdef": ["...."], **dict(zip(names.values(), glyphs.values(), strict=True))}
    font = FontBuilder(8 * PIXEL, isTTF=True)
    font.updateHead(created=0, modified=0)
    font.setupGlyphOrder(list(arts))
    font.setupCharacterMap(names)
    font.setupGlyf({name: outline(art) for name, art in arts.items()})
    font.setupHorizontalMetrics(
        {name: ((len(art[0]) + 1) * PIXEL, font.font["glyf"][name].xMin) for name, art in arts.items()}
    )
    up, down = 8 * PIXEL, 2 * PIXEL
    font.setupHorizontalHeader(ascent=up, descent=-down)
    font.setupNameTable({"familyName": "Gridhold Pixels", "styleName": "Regular"})
    font.setupOS2(sTypoAscender=up, sTypoDescender=-down, usWinAscent=up, usWinDescent=down, fsType=0)
    font.setupPost(keepGlyphNames=False)
    font.font.flavor = "woff"
    font.save(CLIENT / "page" / "pixels.woff")


if __name__ == "__main__":
    main()
