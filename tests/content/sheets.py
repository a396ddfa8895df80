"""Pictures of any layout and PNG encoding, made without an image library."""

import struct
import zlib

TEAL, CLEAR = (0, 128, 128, 255), (0, 0, 0, 0)
PASSES = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2))


def figures(columns, rows, frame, *, back=CLEAR, feet=0):
    """Rows of pixels, with a box for a figure in each frame."""
    width, height = frame
    empty = [back] * (columns * width)
    solid = ([back] * (width // 6) + [(200, 40, 40, 255)] * (width - width // 6 * 2) + [back] * (width // 6)) * columns
    return ([empty] * 2 + [solid] * (height - 2 - feet) + [empty] * feet) * rows


def blank(width, height):
    return _png(width, height, 8, 6, 0, {b"IDAT": zlib.compress(bytes((4 * width + 1) * height))})


def png(pixels, mode="RGBA", *, filters=(0,), interlaced=False):
    """`mode` is RGBA, RGB, RGB16, P8 or P4."""
    palette = [] if mode[0] != "P" else list(dict.fromkeys(pixel for row in pixels for pixel in row))
    step, kind, depth = {"RGBA": (4, 6, 8), "RGB": (3, 2, 8), "RGB16": (6, 2, 16), "P8": (1, 3, 8), "P4": (1, 3, 4)}[
        mode
    ]

    def packed(row):
        if palette:
            at = [palette.index(pixel) for pixel in row]
            return bytes(at if depth == 8 else [a << 4 | b for a, b in zip(at[::2], [*at[1::2], 0], strict=False)])
        return bytes(part for pixel in row for part in pixel[: 4 if kind == 6 else 3] for _ in range(depth // 8))

    data, known = bytearray(), {}
    for left, top, across, down in PASSES if interlaced else ((0, 0, 1, 1),):
        above = None
        for y, row in enumerate(pixels[top::down]):
            line = known[id(row), left, across] = known.get((id(row), left, across)) or packed(row[left::across])
            method = filters[y % len(filters)]
            data += bytes([method]) + (_filtered(method, line, above or bytes(len(line)), step) if method else line)
            above = line
    chunks = {b"PLTE": b"".join(bytes(colour[:3]) for colour in palette)} if palette else {}
    if CLEAR in palette:
        chunks[b"tRNS"] = bytes(colour[3] for colour in palette)
    return _png(len(pixels[0]), len(pixels), depth, kind, interlaced, chunks | {b"IDAT": zlib.compress(data)})


def _filtered(method, line, above, step):
    def guess(left, up, corner):
        nearest = min((left, up, corner), key=lambda each: abs(left + up - corner - each))
        return (left, up, (left + up) // 2, nearest)[method - 1]

    around = zip(line, bytes(step) + line, above, bytes(step) + above, strict=False)
    return bytes((value - guess(*rest)) % 256 for value, *rest in around)


def _png(width, height, depth, kind, interlaced, chunks):
    chunks = {b"IHDR": struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, interlaced), **chunks, b"IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
        for name, body in chunks.items()
    )
