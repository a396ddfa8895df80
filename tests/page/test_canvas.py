"""The page's pictures against the window's, pixel by pixel."""

import pygame
import pytest

from gridhold_client.page_files import FOLDER
from gridhold_client.window.scenery import render_map
from gridhold_client.window.world.sprites import Sprites
from gridhold_shared.sheets import Frame, Sheet
from tests.content.tiled_kit import FLIPS, layer, objects, paint_noise, read, tileset, write_map

pytestmark = pytest.mark.asyncio(loop_scope="session")

PRELUDE = """
    const { readScenery, Painter, Sprite, decodeImage } = await import(document.querySelector("script[src]").src);
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const screen = Object.assign(canvas.getContext("2d", { alpha: false }), { imageSmoothingEnabled: false });
    screen.fillRect(0, 0, width, height);
    const read = async (hash) => Uint8Array.fromHex(assets[hash]);
"""
MAP = """
    const painter = new Painter(await readScenery(await read(what.hash), read));
    const camera = { cellPx: what.cellPx, left: what.left, top: what.top, width, height };
    const view = { x: what.left, y: what.top, width, height };
    painter.draw(screen, camera, "below", what.ms, view);
    for (const piece of painter.standing(camera)) painter.drawPiece(screen, camera, piece, what.ms);
    painter.draw(screen, camera, "above", what.ms, view);
"""
FRAMES = """
    const sheet = { cell_pixels: 32, animations: { icon: [what] } };
    const sprite = new Sprite(sheet, await decodeImage(await read("sheet")));
    sprite.clip("icon").frames.forEach((frame, at) => sprite.draw(screen, frame, 50 + 100 * at, 50, 64));
"""


@pytest.fixture
def drawn(serve, visit):
    pages, files = [], {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in FOLDER.rglob("*.js")}
    files["index.html"] = b'<!doctype html><html><head><script type="module" src="parts.js"></script></head><body>'
    parts = ("scenery", "painter", "sprites", "pictures")
    files["parts.js"] = "".join(f'export * from "./world/{name}.js";' for name in parts).encode()

    async def drawn(script, size, assets, what):
        pages[:] = pages or [await visit((await serve(page=files)).link)]
        ending = "return new Uint8Array(screen.getImageData(0, 0, width, height).data).toHex();"
        program = f"async ([width, height, assets, what]) => {{ {PRELUDE} {script} {ending} }}"
        return bytes.fromhex(await pages[0].evaluate(program, [*size, {k: v.hex() for k, v in assets.items()}, what]))

    return drawn


def share_unlike(pixels, surface):
    """Blending rounds differently."""
    theirs = pygame.image.tobytes(surface, "RGB")
    ours = (byte for at, byte in enumerate(pixels) if at % 4 != 3)
    return sum(abs(a - b) > 3 for a, b in zip(ours, theirs, strict=True)) / len(theirs)


async def test_maps_and_sprites_are_the_windows(drawn, tmp_path):
    paint_noise(tmp_path / "big.png", 40, 56, holes=True)
    frames = '<animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation>'
    ground = [[(2 + (x + y) % 9) | FLIPS[x % 8] if x != 15 else 1 for x in range(20)] for y in range(20)]
    trees = [[20 | FLIPS[y % 8] if (x + y) % 7 == 0 else 0 for x in range(20)] for y in range(20)]
    body = (
        layer(ground)
        + layer(trees, "Tinted", 'offsetx="5" offsety="-19" tintcolor="#80ff40" opacity="0.5"')
        + layer([row[::-1] for row in trees], "Fringe")
        + objects('<object id="1" gid="20" x="220" y="290" width="40" height="56" rotation="90"/>')
        + layer([row[3:] + row[:3] for row in trees], "Over")
    )
    tilesets = tileset(f'<tile id="0">{frames}</tile>') + tileset(image="big.png", size=(40, 56), first=20)
    layout = read(write_map(tmp_path, body, (20, 20), tilesets=tilesets), sorted_layers=("Fringe",))
    whole = render_map(layout.grid, layout.scenery, None, layout.assets.__getitem__)
    expected = pygame.transform.scale_by(whole, 2).subsurface(333, 401, 260, 220)  # where four blocks meet
    view = {"hash": layout.scenery, "cellPx": 32, "left": 333, "top": 401}
    for ms, is_first_frame in ((99, True), (100, False), (150, True)):
        unlike = share_unlike(await drawn(MAP, expected.size, layout.assets, view | {"ms": ms}), expected)
        assert (unlike == 0) == is_first_frame, unlike

    roomy = pygame.Surface((40, 56), pygame.SRCALPHA)
    roomy.blit(pygame.image.load(tmp_path / "big.png"), (0, 0), (0, 0, 17, 25))  # so that a frame has a border to trim
    pygame.image.save(roomy, tmp_path / "sheet.png")
    sheet = {"sheet": (tmp_path / "sheet.png").read_bytes()}
    plain = Frame(4, 8, 20, 24, -7, -15)
    turned = plain._replace(mirrored=True, degrees=90)
    poses = [plain, plain._replace(mirrored=True), turned, plain._replace(glow=0x402000)]
    described = {"it": Sheet(cell_pixels=32, frame=(20, 24), animations={})}
    sprites, expected = Sprites({"it": "0" * 64}, described, lambda _: sheet["sheet"]), pygame.Surface((400, 100))
    for at, frame in enumerate(poses):
        picture, dx, dy = sprites.frame("it", frame, 64)
        expected.blit(picture, (50 + 100 * at + dx, 50 + dy))
    assert share_unlike(await drawn(FRAMES, expected.size, sheet, [list(it) for it in poses]), expected) == 0
