import io
import json
import random
import re
import shutil
import textwrap

import pygame
import pytest
from typer.testing import CliRunner

from gridhold_cli.main import app
from gridhold_server.content.art import Art
from gridhold_server.content.art.png import Png
from gridhold_server.content.folder import Folder
from gridhold_server.content.loader import load_world
from gridhold_server.content.problems import ContentError, Problems
from gridhold_server.testing import Playtest
from gridhold_shared.directions import Direction
from gridhold_shared.messages import Catalogue
from gridhold_shared.scenes import unpack_part
from tests.content.sheets import CLEAR, TEAL, blank, figures, png
from tests.worlds import write_world

FACINGS = Direction.S, Direction.W, Direction.E, Direction.N


def save(folder, files):
    (folder / "art").mkdir(exist_ok=True)
    for name, content in files.items():
        data = json.dumps(content) if isinstance(content, dict) else content
        (folder / "art" / name).write_bytes(data if isinstance(data, bytes) else textwrap.dedent(data).encode())
    return folder


class Read:
    def __init__(self, folder, files, cell_pixels=None):
        problems = Problems()
        self.art = Art([Folder(save(folder, files))], cell_pixels, problems)
        self.art.review([], [])
        self.errors, self.warnings = ("\n".join(map(str, found)) for found in (problems.errors, problems.warnings))

    def sheet(self, name="hero", use="creature"):
        assert not self.errors
        return self.art.sprite(name).sheet([use])


def places(sheet, animation, facing=Direction.S):
    """In frames."""
    return [(it.x // sheet.frame[0], it.y // sheet.frame[1]) for it in sheet.clip(animation, facing)]


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize("mode", ["RGBA", "RGB", "RGB16", "P8", "P4"])
def test_a_background_is_cleared_from_a_png_of_any_encoding(mode, interlaced):
    chance = random.Random(1)
    colours = [TEAL, *((*chance.randbytes(3), 255) for _ in range(9))]
    pixels = [[TEAL] * 19] + [chance.choices(colours, k=19) for _ in range(20)]
    cleared = Png(png(pixels, mode, filters=range(5), interlaced=interlaced)).without(None)
    picture = pygame.image.load(io.BytesIO(cleared.data))
    for y, row in enumerate(pixels):
        drawn = [tuple(picture.get_at((x, y))) for x in range(19)]
        assert [it if it[3] else TEAL for it in drawn] == row and TEAL not in drawn


@pytest.mark.parametrize(
    ("file", "grid", "frame", "lines", "first", "rows", "cell_pixels"),
    [
        ("Actor1.png", (12, 8), (24, 32), 'layout = "rpgmaker2000"\nindex = 6', 6, [6, 7, 5, 4], 16),
        ("Actor1.png", (12, 8), (48, 48), 'layout = "rpgmaker"\nindex = 1', 3, [0, 1, 2, 3], 48),
        ("Actor1.png", (12, 8), (32, 32), 'layout = "RPG Maker VX Ace"', 0, [0, 1, 2, 3], 32),
        ("Tall.png", (12, 8), (24, 48), 'layout = "rpgmaker"', 0, [0, 1, 2, 3], 16),
        ("Wide.png", (3, 4), (96, 48), 'layout = "rpgmaker"', 0, [0, 1, 2, 3], 48),
        ("!$Big.png", (3, 4), (120, 120), 'layout = "rpgmaker"', 0, [0, 1, 2, 3], 48),
    ],
)
def test_rpg_maker_sheets(tmp_path, file, grid, frame, lines, first, rows, cell_pixels):
    picture = png(figures(*grid, frame, back=TEAL), "P8")
    read = Read(tmp_path, {file: picture, "hero.toml": f'image = "{file.lower()}"\n{lines}'})
    sheet = read.sheet()
    assert (sheet.frame, sheet.cell_pixels, read.warnings) == (frame, cell_pixels, "")
    for facing, row in zip(FACINGS, rows, strict=True):
        assert places(sheet, "walk", facing) == [(first + step, row) for step in (0, 1, 2, 1)]
    assert pygame.image.load(io.BytesIO(read.art.sprite("hero").picture)).get_at((0, 0)).a == 0


def test_an_rpg_maker_chest_opens_down_its_column(tmp_path):
    files = {"!Chest.png": png(figures(12, 8, (32, 32)), "P4"), "hero.toml": 'image = "!Chest"\nlayout = "rpgmaker"'}
    sheet = Read(tmp_path, files).sheet(use="fixture")
    assert (places(sheet, "closed"), places(sheet, "open")) == ([(1, 0)], [(1, 3)])


def test_a_sheet_that_only_walks_still_shows_each_state_differently(tmp_path):
    sheet = Read(tmp_path, {"hero.png": png(figures(4, 4, (32, 48))), "hero.toml": 'layout = "rpgmakerxp"'}).sheet()
    for facing in FACINGS:
        shown = [sheet.clip(name, facing) for name in ("idle", "wind_up", "strike", "hit", "death")]
        frames = [frame._replace(ms=1) for clip in shown for frame in clip]
        assert len(set(frames)) == len(frames) and abs(frames[-1].degrees) == 90
        assert all(frame.glow for frame in shown[1]) and not sheet.clip("wind_up", facing, of_player=True)[0].glow


@pytest.mark.parametrize("size", [(832, 1344), (832, 3456), (1536, 2112)])
def test_lpc_sheets_old_and_new(tmp_path, size):
    sheet = Read(tmp_path, {"hero.png": blank(*size), "hero.toml": 'layout = "lpc"'}).sheet()
    assert (sheet.frame, sheet.cell_pixels, sheet.shoots) == ((64, 64), 32, True)
    assert places(sheet, "walk") == [(column, 10) for column in range(1, 9)]
    assert places(sheet, "strike", Direction.N) == [(3, 12), (4, 12), (5, 12)]
    assert places(sheet, "shoot", Direction.E)[0] == (9, 19) and places(sheet, "death", Direction.W)[-1] == (5, 20)


def export(tags, *, as_map=False, count=12):
    cels = [
        {
            "frame": {"x": 16 * at + 2, "y": 2, "w": 12, "h": 18}, "duration": 50 + at,
            "spriteSourceSize": {"x": 1, "y": 2, "w": 12, "h": 18}, "sourceSize": {"w": 16, "h": 24},
        }
        for at in range(count)
    ]  # fmt: skip
    frames = dict(sorted((f"hero {at}.aseprite", cel) for at, cel in enumerate(cels))) if as_map else cels
    listed = [dict(zip(("name", "from", "to", "direction"), tag, strict=False)) for tag in tags]
    meta = {"image": "C:\\Art\\Sheet.png", "size": {"w": 16 * count, "h": 24}, "frameTags": listed}
    return {"sheet.png": png(figures(count, 1, (16, 24), feet=4)), "hero.json": {"frames": frames, "meta": meta}}


@pytest.mark.parametrize("as_map", [False, True])
def test_an_aseprite_export_keeps_its_trimming_times_and_directions(tmp_path, as_map):
    tags = [("Idle", 0, 0), ("Run", 1, 4, "pingpong"), ("Attack", 5, 8), ("Die", 9, 11, "reverse"), ("Dance", 0, 1)]
    read = Read(tmp_path, export(tags, as_map=as_map))
    sheet = read.sheet()
    times = {name: [it.ms - 50 for it in sheet.clip(name)] for name in ("walk", "wind_up", "strike", "death")}
    assert times == {"walk": [1, 2, 3, 4, 3, 2], "wind_up": [5, 6], "strike": [7, 8], "death": [11, 10, 9]}
    (right,), (left,) = sheet.clip("idle", Direction.E), sheet.clip("idle", Direction.W)
    assert (sheet.frame, right.left, right.mirrored, left.left, left.mirrored) == ((16, 24), -7, False, -5, True)
    assert right.top + right.height == 6 and not read.warnings  # the clear rows under its feet do not lift it


@pytest.mark.parametrize(
    "tag", ["WalkUp", "walk_up", "WALK-UP", "walkup", "Up Walk", "hero_run_n", "Walking (North)", "move back", "up"]
)
def test_a_tag_is_understood_however_it_is_spelt(tmp_path, tag):
    sheet = Read(tmp_path, export([("walk_down", 0, 1), (tag, 2, 3), ("walk_up_left", 4, 5)])).sheet()
    assert [frame.ms for frame in sheet.clip("walk", Direction.N)] == [52, 53]


def test_a_misspelt_tag_is_pointed_out_and_can_be_named(tmp_path):
    files = export([("idle", 0, 0), ("Atack", 1, 2)])
    assert 'strike = "Atack"' in Read(tmp_path, files).warnings
    read = Read(tmp_path, files | {"hero.toml": '[animations]\nstrike = "atack"'})
    assert ([frame.ms for frame in read.sheet().clip("strike")], read.warnings) == ([52], "")


def test_a_sheet_described_by_hand(tmp_path):
    lines = """
        frame = [16, 24]
        directions = ["up", "down", "right"]
        [animations]
        walk = { row = 0, frames = [1, 2], ms = [80, 160] }
        idle = { row = 0, frames = 1 }
        hit_down = { column = 3, frames = [2] }
        death = [12, 13]
    """
    sheet = Read(tmp_path, {"hero.png": png(figures(4, 4, (16, 24))), "hero.toml": lines}, cell_pixels=32).sheet()
    assert [places(sheet, "walk", facing)[0] for facing in FACINGS] == [(1, 1), (1, 2), (1, 2), (1, 0)]
    assert [(it.ms, it.mirrored) for it in sheet.clip("walk", Direction.W)] == [(80, True), (160, True)]
    assert (places(sheet, "hit"), places(sheet, "death"), sheet.cell_pixels) == ([(3, 2)], [(0, 3), (1, 3)], 32)


def test_an_atlas_gives_many_sprites_from_one_picture(tmp_path):
    lines = "frame = 16\nmargin = 1\nspacing = 2\n[sprites]\nRuby = 4\nkey = [2, 0]\nodd = [3, 4, 5, 6]"
    read = Read(tmp_path, {"icons.png": blank(54, 36), "icons.toml": lines})
    cuts = [read.sheet(name, "thing").clip("icon")[0][:4] for name in ("ruby", "key", "odd")]
    assert cuts == [(19, 19, 16, 16), (37, 1, 16, 16), (3, 4, 5, 6)]


@pytest.mark.parametrize(
    ("size", "lines", "words"),
    [
        ((300, 256), 'layout = "rpgmaker2000"', ["300x256", "288x256"]),
        ((577, 384), 'layout = "rpgmaker"', ["577x384", "576x384"]),
        ((130, 192), 'layout = "rpgmakerxp"', ["130x192", "128x192"]),
        ((832, 1300), 'layout = "lpc"', ["832x1300", "832x1344"]),
        ((70, 64), "frame = [32, 32]\n[animations]\nwalk = [0]", ["70x64", "64x64"]),
        ((64, 64), "frame = 32\nindex = 4", ["index", "64x64", "64x96"]),
        ((64, 64), "[sprites]\na = [60, 0, 8, 8]", ["sprites.a", "64x64", "68x64"]),
        ((288, 256), 'layout = "rpgmaker2000"\nindex = 8', ["index", "0 to 7"]),
        ((64, 64), 'layout = "lcp"', ["layout", "lpc"]),
        ((128, 192), 'layout = "rpgmakerxp"\nframe = 32', ["frame: This key means nothing"]),
        ((64, 64), "frame = 32\n[animations]\nwlak = [0]", ["Did you mean 'walk'"]),
        ((64, 64), "[animations]\nwalk = [0]", ["frame = [32, 32]"]),
        ((64, 64), 'image = "heor.png"', ["no PNG picture 'heor.png'", "hero.png"]),
        ((64, 64), 'image = "../../hero/secret.png"', ["no PNG picture"]),
    ],
)
def test_a_mistake_is_named(tmp_path, size, lines, words):
    errors = Read(tmp_path, {"hero.png": blank(*size), "hero.toml": lines}).errors
    assert errors.startswith("art/hero.toml") and [word for word in words if word not in errors] == []


def test_a_damaged_picture_or_an_export_of_another_is_reported(tmp_path):
    files = {"cut.png": blank(128, 192)[:60], "cut.toml": 'layout = "rpgmakerxp"'}
    read = Read(tmp_path, files | export([]) | {"sheet.png": blank(64, 24)})
    assert "art/cut.png: It is damaged" in read.errors and re.search("hero.json.*64x24.*192x24", read.warnings)


@pytest.mark.parametrize(
    ("grid", "frame", "back", "layout"),
    [
        ((12, 8), (24, 32), TEAL, "rpgmaker2000"), ((12, 8), (32, 32), CLEAR, "rpgmaker"),
        ((3, 4), (48, 64), CLEAR, "rpgmaker"), ((4, 4), (32, 48), CLEAR, "rpgmakerxp"),
        ((13, 21), (64, 64), CLEAR, "lpc"), ((1, 1), (144, 192), CLEAR, None), ((16, 4), (32, 32), CLEAR, None),
        ((16, 20), (32, 32), CLEAR, None),
    ],
)  # fmt: skip
def test_the_lines_that_are_offered_for_an_undescribed_sheet_work(tmp_path, grid, frame, back, layout):
    warning, *lines = Read(
        tmp_path, {"$Hero.png" if grid == (3, 4) else "Hero.png": png(figures(*grid, frame, back=back), "P8")}
    ).warnings.split("\n")
    assert bool(warning) == bool(layout)
    if layout:
        read = Read(tmp_path, {"hero.toml": "\n".join(lines)})
        assert f'"{layout}"' in lines[1] and (read.sheet().frame, read.warnings) == (frame, "")


def test_a_worlds_scale_is_of_its_own_art_and_a_hat_stands_as_its_wearer(tmp_path):
    by_hand = "frame = 32\n[animations]\nidle = [0]"
    files = {
        "world.toml": 'id = "a"\ncell_pixels = 32\n[player]\nsprite = "hero"',
        "items/hat.toml": 'slot = "armour"\nworn = "hat_on"',
    }
    art = {"hero.png": png(figures(1, 1, (32, 32), feet=3)), "hat_on.png": png(figures(1, 1, (32, 32), feet=20))}
    world = load_world(save(write_world(tmp_path, files), art | {"hero.toml": by_hand, "hat_on.toml": by_hand}))
    catalogue = unpack_part(Catalogue, world.assets[world.catalogue.hash])
    sheets = catalogue.sheets
    assert (catalogue.cell_pixels, sheets["hero"].cell_pixels, sheets["brawler"].cell_pixels) == (32, 32, 16)
    assert sheets["hat_on"].animations == sheets["hero"].animations and sheets.keys() == catalogue.sprites.keys()
    assert "art/hero.toml" in world.files  # so that a change to it is a reload, and a recording can be run again


def test_check_lists_and_draws_the_sheets_that_artists_publish(tmp_path, shared_dir):
    lines = {"gingerbread_man": "rpgmaker", "base_female": "rpgmakerxp", "body": "lpc", "actor1": "rpgmaker2000"}
    save(write_world(tmp_path), {f"{name}.toml": f'layout = "{layout}"' for name, layout in lines.items()})
    for path in (*shared_dir.glob("data/sprites/*/*.png"), *shared_dir.glob("data/sprites/*/*.json")):
        shutil.copyfile(path, tmp_path / "art" / path.name)
    options = ["--json", "--sprite", "Actor1", "--png", str(tmp_path / "out.png")]
    report = json.loads(CliRunner().invoke(app, ["check", str(tmp_path), *options]).stdout)
    frames = [report["sprites"][name]["frame"] for name in (*lines, "man", "player")]
    assert frames == [[48, 64], [32, 48], [64, 64], [24, 32], [16, 24], [32, 32]] and not report["errors"]
    assert pygame.image.load(tmp_path / "out.png").width > 1000


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ('layout = "rpgmakerxp"', 'is 288x256 and looks like layout = "rpgmaker2000"'),
        ('layout = "rpgmaker"', "add characters = 8"),
        ('layout = "rpgmaker"\ncharacters = 8', ""),
        ('layout = "rpgmaker2000"\nindex = 4', "index: Nothing is drawn at that place"),
        ("frame = [24, 32]\n[sprites]\nruby = 0\nrope = [0, 7]", "sprites.rope: Nothing is drawn"),
    ],
)
def test_a_description_that_fits_the_size_but_not_the_drawing_is_doubted(tmp_path, lines, words):
    four_characters = figures(12, 4, (24, 32)) + [[CLEAR] * 288] * 128
    read = Read(tmp_path, {"hero.png": png(four_characters, "P4"), "hero.toml": lines})
    assert words in read.warnings and (len(read.warnings.splitlines()), read.errors) == (bool(words), "")


def test_a_reload_takes_a_changed_picture_or_description_and_keeps_the_old_for_a_broken_one(tmp_path):
    def shown():
        world = game.server.game.world
        catalogue = unpack_part(Catalogue, world.assets[world.catalogue.hash])
        return world.assets[catalogue.sprites["hero"]], places(catalogue.sheets["hero"], "idle")

    small, large = (png(figures(12, 8, (side, side)), "P4") for side in (16, 32))
    write_world(tmp_path, {"world.toml": 'id = "a"\n[player]\nsprite = "hero"'})
    game = Playtest(save(tmp_path, {"hero.png": small, "hero.toml": 'layout = "rpgmaker"'}))
    game.join("ann")
    assert shown() == (small, [(1, 0)])
    save(tmp_path, {"hero.png": large})
    game.reload()
    assert shown() == (large, [(1, 0)])
    save(tmp_path, {"hero.toml": 'layout = "rpgmaker"\nindex = 5'})
    game.reload()
    assert shown() == (large, [(4, 4)])
    save(tmp_path, {"hero.png": large[:-20]})
    with pytest.raises(ContentError, match="damaged"):
        game.reload()
    assert shown() == (large, [(4, 4)])


def test_an_order_for_nothing_worn_is_reported(tmp_path):
    with pytest.raises(ContentError, match="worn_order"):
        load_world(write_world(tmp_path, {"items/hat.toml": 'slot = "armour"\nworn_order = 2'}))
