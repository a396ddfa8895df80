import base64
import gzip
import json
import struct
import unicodedata
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridhold_server.content.problems import ContentError
from gridhold_server.content.tiled import files
from gridhold_server.content.tiled import terrain as terrain_module
from gridhold_server.content.tiled.cells import zstd
from gridhold_shared.scenery import decode_scenery
from tests.content.tiled_kit import layer, objects, paint_noise, read, terrain, tileset, warnings, write_map

ROW = layer([[1, 0, 2]], "collision")
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def packed_layer(raw, compression):
    text = base64.b64encode(PACKERS[compression](raw)).decode()
    return f'<layer name="collision"><data encoding="base64" compression="{compression}">\n {text}\n</data></layer>'


def refusal(path):
    with pytest.raises(ContentError) as caught:
        read(path)
    return str(caught.value)


@pytest.mark.parametrize("compression", PACKERS)
def test_every_compression_gives_the_same_cells(tmp_path, compression):
    assert terrain(write_map(tmp_path, packed_layer(struct.pack("<3I", 1, 0, 2), compression))) == ["#.#"]


def test_tiles_may_be_xml_elements(tmp_path):
    body = '<layer name="collision"><data><tile gid="1"/><tile/><tile gid="2"/></data></layer>'
    assert terrain(write_map(tmp_path, body)) == ["#.#"]


def test_json_from_before_tiled_1_2_loads(tmp_path):
    tiles = {"firstgid": 1, "tiles": {"0": {"terrain": []}}, "tileproperties": {"1": {"collides": True}}}
    layers = [{"type": "tilelayer", "data": [1, 2], "properties": {"a": "b"}}]
    fields = {"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [tiles], "layers": layers}
    (tmp_path / "OLD.JSON").write_text(json.dumps(fields), encoding="utf-8-sig")
    assert terrain(tmp_path / "OLD.JSON") == [".#"]


def test_a_bom_crlf_and_the_doctype_of_old_tiled_change_nothing(tmp_path):
    path = write_map(tmp_path, ROW)
    clean = read(path).scenery
    path.write_text('<!DOCTYPE map SYSTEM "map.dtd">\n' + path.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert read(path).scenery == clean


def test_a_path_in_another_letter_case_loads_with_a_warning(tmp_path):
    paint_noise(tmp_path / "art" / "Grass.png", 32, 32)
    path = write_map(tmp_path, ROW, tilesets=tileset(image="Art\\grass.PNG"))
    assert (tmp_path / "art" / "Grass.png").read_bytes() in read(path).assets.values()
    assert "differs in letter case from the file 'art/Grass.png'" in warnings(path)[0]


def test_a_korean_file_name_is_found_in_either_unicode_form(tmp_path):
    paint_noise(tmp_path / unicodedata.normalize("NFD", "풀.png"), 32, 32)
    assert warnings(write_map(tmp_path, ROW, tilesets=tileset(image="풀.png"))) == []


def test_only_a_world_warns_of_a_path_that_leaves_its_folder(tmp_path):
    paint_noise(tmp_path / "far.png", 32, 32)
    path = write_map(tmp_path / "world" / "maps", ROW, tilesets=tileset(image="../../far.png"))
    assert warnings(path) == []
    assert warnings(path, tmp_path / "world")[0].startswith("maps/map.tmx: tileset 'tiles': '../../far.png' is outside")


@pytest.mark.parametrize("image", ["gone.png", ".", "tiles.png/x"])
def test_a_map_without_its_image_still_has_walls(tmp_path, image):
    path = write_map(tmp_path, ROW, tilesets=tileset(image=image))
    assert (terrain(path), read(path).scenery) == (["#.#"], None)
    assert f"The image '{image}' is missing" in warnings(path)[0]


def test_a_file_that_is_no_image_is_never_published(tmp_path):
    (tmp_path / "game.png").write_bytes(b"SQLite format 3\0 and the accounts")
    path = write_map(tmp_path, ROW + '<imagelayer><image source="game.png"/></imagelayer>')
    assert not any(b"SQLite" in asset for asset in read(path).assets.values())
    assert warnings(path)[0].startswith("game.png: This is not a PNG")


def test_only_images_that_are_drawn_are_published(tmp_path):
    paint_noise(tmp_path / "secret.png", 16, 16)
    hidden = layer([[20, 0, 0]], extra='visible="0"')
    layout = read(write_map(tmp_path, ROW + hidden, tilesets=tileset() + tileset(image="secret.png", first=20)))
    (image,) = decode_scenery(layout.assets[layout.scenery]).images
    assert layout.assets.keys() == {layout.scenery, image.hash}
    assert layout.assets[image.hash] == (tmp_path / "tiles.png").read_bytes()


def test_a_tile_that_no_tileset_has_gets_a_warning(tmp_path):
    assert "no tileset has" in warnings(write_map(tmp_path, layer([[1, 17, 0]])))[0]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('<tileset firstgid="99" source="gone.tsx"/>', "map.tmx: tileset: 'gone.tsx' is missing"),
        ('<tileset firstgid="99" source="map.tmx"/>', "This is not a Tiled tileset"),
        (objects('<object id="3" template="gone.tx"/>'), "map.tmx: object 3: 'gone.tx' is missing"),
        (objects('<object id="3" x="nan"/>'), "map.tmx: layer 'things', object 3, x: "),
        (objects('<object gid="1" width="30000" height="30000"/>'), "layer 'things': A picture on it is too large"),
        ("\n<layer>", "map.tmx: line 2: This is not valid XML"),
        (ROW.replace("1,0,2", "1,0"), "layer 'collision': Its size of 3x1 needs 3 tiles, but it has only 2"),
        (ROW.replace("1,0,2", "1,-1,x"), "layer 'collision': Its tile data is damaged"),
        (packed_layer(bytes(12), "zlib").replace('"zlib"', '"lzma"'), "The compression 'lzma' is unknown"),
        (packed_layer(bytes(2**22), "zlib"), "but it has more"),
        (packed_layer(bytes(2**22), "zstd"), "but it has more"),
        ('<layer width="99999" height="99999"/>', "the limit is 33,554,432"),
        (ROW * 257, "the limit is 256"),
        ("<group>" * 5000 + "</group>" * 5000, "nested too deeply"),
    ],
    ids=range(14),
)
def test_a_map_that_cannot_load_names_the_place_and_the_cause(tmp_path, body, expected):
    assert expected in refusal(write_map(tmp_path, body))


def test_an_oversized_map_is_refused_before_its_layers_are_read(tmp_path):
    assert "2049x1 cells, and a side must be 1 to 2048" in refusal(write_map(tmp_path, "<layer/>", (2049, 1)))
    assert "the limit is 33,554,432" in refusal(write_map(tmp_path, "<layer/>" * 9, (2048, 2048)))


def test_chunks_that_lie_far_apart_are_refused(tmp_path):
    chunks = "".join(f'<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>' for at in (0, 10**8))
    path = write_map(tmp_path, f'<layer><data encoding="csv">{chunks}</data></layer>', extra='infinite="1"')
    assert "erase stray tiles" in refusal(path)


def test_xml_entities_are_refused(tmp_path):
    path = write_map(tmp_path, "&a;")
    path.write_text('<!DOCTYPE map [<!ENTITY a "aaaa">]>' + path.read_text())
    assert "declares XML entities" in refusal(path)


def test_a_file_past_the_size_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 100)
    assert "It is too large" in refusal(write_map(tmp_path, ROW))


def test_shapes_past_their_limit_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(terrain_module, "MAX_SHAPE_STEPS", 100)
    assert "collision shapes" in refusal(
        write_map(tmp_path, objects('<object width="9" height="9"/>' * 30, "collision"))
    )


def test_a_template_cannot_multiply_its_points_without_bound(tmp_path):
    (tmp_path / "big.tx").write_text(f'<template><object><polygon points="{"1,1 " * 2000}"/></object></template>')
    assert "over 1,000,000 points" in refusal(write_map(tmp_path, objects('<object template="big.tx"/>' * 501)))


@pytest.fixture(scope="module")
def rich_map(tmp_path_factory):
    shape = '<objectgroup><object width="9" height="9"/></objectgroup>'
    tiles = tileset(f'<tile id="0">{shape}<animation><frame tileid="1" duration="5"/></animation></tile>')
    things = '<object gid="1" x="1" y="2" width="3" height="4" rotation="5"/><object type="route" x="1" rotation="2"/>'
    body = layer([[1, 0, 2]], extra='offsetx="1" offsety="1" opacity="1" tintcolor="#ffffff"') + objects(things)
    path = write_map(tmp_path_factory.mktemp("rich"), body, tilesets=tiles)
    return path, path.read_text().split('"')


@given(st.dictionaries(st.integers(0, 40), st.sampled_from(["", "0", "-1", "1e9", "1e-300", "9" * 30, "inf", "x"])))
def test_any_odd_attributes_give_a_map_or_a_content_error(rich_map, changes):
    path, parts = rich_map
    for index, value in changes.items():
        path.write_text('"'.join(value if at == 2 * index + 1 else part for at, part in enumerate(parts)))
        try:
            assert read(path).grid.width == 3
        except ContentError as error:
            assert str(error).startswith("map.tmx: ")
