"""The starter maps' tilesets. Maps refer to tiles by position, so add new pictures after all the others."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import Surface

from art import buildings, chapel, ground, plants, props
from art.paint import CELL
from art.tileset import Tileset

WALL, LOW = "collides", "low"
FRAMES = range(4)
PETALS = ("5w", "oy", "pm", "Rr", "bc")
STRAIGHT = (0b00010001, 0b01000100)  # the blob masks of a long wall, which would look stamped without variants
Stamps = dict[str, list[list[int]]]


@dataclass(frozen=True)
class Scenery:
    tilesets: tuple[Tileset, ...]
    stamps: Stamps  # tile ids by name, for scripts that lay out a map


def scenery() -> Scenery:
    tiles = Tileset("tiles", columns=24)
    stamps: Stamps = {
        "grass": tiles.add_each([ground.grass(variant) for variant in range(16)]),
        "flagstones": tiles.add_each([ground.flagstones(variant) for variant in range(8)]),
    }
    _terrains(tiles)
    for group in (_wilds, _town, _dungeon):
        stamps |= group(tiles)
    # Oversized tiles may overlap, which lets one layer hold a forest or many lights.
    trees = Tileset("trees", 4, plants.TREE_SIZE, offset_px=(-CELL, 0))
    trees.add_each(plants.crowns())
    margin = (props.GLOW_PX - CELL) // 2
    lights = Tileset("lights", 3, (props.GLOW_PX, props.GLOW_PX), offset_px=(-margin, margin))
    lights.add_each([props.glow("o", 110), props.glow("b", 110), props.glow("p", 90)])
    flooded, furniture = chapel.tileset()
    stamps |= {f"chapel_{name}": ids for name, ids in furniture.items()}
    return Scenery((tiles, trees, lights, flooded), stamps)


def _terrains(tiles: Tileset) -> None:
    patches = {
        "dirt": ground.dirt,
        "cobbles": ground.cobbles,
        "clover": ground.clover,
        "undergrowth": ground.undergrowth,
    }
    for name, ink_at in patches.items():
        brush = tiles.brushes[name, "corner"] = {}
        for corners in range(1, 16):
            mask = sum((corners >> bit & 1) << 2 * bit + 1 for bit in range(4))
            variants = range(10 if corners == 15 else 3)
            brush[mask] = tiles.add_each([ground.patch(corners, ink_at, variant) for variant in variants])[0]
    blobs: tuple[tuple[str, Callable[[int], Surface], str], ...] = (
        ("thicket", plants.thicket, WALL),
        ("rock", ground.rock, WALL),
        ("pit", ground.pit, LOW),
        ("carpet", ground.carpet, ""),
    )
    for name, draw, flag in blobs:
        tiles.brushes[name, "mixed"] = {mask: tiles.add(draw(mask), flag=flag)[0] for mask in ground.BLOBS}
    tiles.brushes["wall", "mixed"] = {
        mask: tiles.add_each([ground.wall(mask, variant) for variant in range(4 if mask in STRAIGHT else 1)], WALL)[0]
        for mask in ground.BLOBS
    }
    tiles.brushes["water", "mixed"] = {
        mask: [
            tiles.add(*(ground.water(mask, frame, variant) for frame in FRAMES), flag=LOW)[0][0]
            for variant in range(8 if mask == ground.WHOLE else 1)
        ]
        for mask in ground.BLOBS
    }
    tiles.brushes["fence", "edge"] = {
        sum((sides >> bit & 1) << 2 * bit for bit in range(4)): tiles.add(buildings.fence(sides), flag=WALL)[0]
        for sides in range(16)
    }


def _wilds(tiles: Tileset) -> Stamps:
    bushes = [plants.bush("DEGhlL", seed, berry) for seed, berry in enumerate(("", "", "r", "m"))]
    return {
        "trunk": tiles.add(plants.trunk(), flag=WALL),
        "bushes": tiles.add_each(bushes, WALL),
        "gloom": tiles.add_each([props.gloom(downwards=False), props.gloom(downwards=True)], WALL),
        "rocks": tiles.add_each([plants.boulder(CELL, seed) for seed in range(2)], WALL),
        "boulder": tiles.add(plants.boulder(2 * CELL, 1), flag=WALL),
        "tall_grass": tiles.add_each([plants.blades("Ghl", seed) for seed in range(3)]),
        "ferns": tiles.add_each([plants.blades("DEh", seed) for seed in range(2)]),
        "reeds": tiles.add(plants.blades("EGl", 4, tip="7")),
        "flowers": tiles.add_each([plants.flowers(PETALS[seed // 3], seed) for seed in range(3 * len(PETALS))]),
        "lilies": tiles.add_each([plants.lily(False), plants.lily(True)]),
        "cliff": tiles.add(plants.cliff(), flag=WALL),
        "waterfall": tiles.add(*map(plants.waterfall, FRAMES), flag=WALL),
        "bridge": tiles.add(buildings.bridge()),
        "campfire": tiles.add(*props.campfire(), flag=WALL),
        "red_tent": tiles.add(buildings.tent("QRro"), flag=WALL, plan="... ### ###"),
        "hide_tent": tiles.add(buildings.tent("7890"), flag=WALL, plan="... ### ###"),
    }


def _town(tiles: Tileset) -> Stamps:
    houses = {
        "red_house": (5, "QRro", "y"),
        "blue_house": (5, "NBbc", "r"),
        "purple_house": (5, "UPpm", "c"),
        "cottage": (5, "7890", "m"),
        "hall": (7, "QRro", "w"),
        "inn": (7, "NBbc", "m"),
    }
    stamps = {
        name: tiles.add(buildings.house(cells, *inks), flag=WALL, plan=" ".join(mark * cells for mark in ".####"))
        for name, (cells, *inks) in houses.items()
    }
    for name, picture in zip(("lamp", "pillar", "statue"), props.tall_props(), strict=True):
        stamps[name] = tiles.add(picture, flag=WALL, plan=". #")
    towers = "....... ##...## ##...## ##...##"
    return stamps | {
        "gate": tiles.add(buildings.gateway("", "Bb"), flag=WALL, plan=towers),
        "crypt_gate": tiles.add(buildings.gateway("kkkK1", "UP"), flag=WALL, plan="####### ####### ##...## ##...##"),
        "fruit_stall": tiles.add(buildings.stall("Rr", "RrmoyYGlL"), flag=WALL, plan="... ### ###"),
        "potion_stall": tiles.add(buildings.stall("Bb", "BbcPpmRrw"), flag=WALL, plan="... ### ###"),
        "fountain": tiles.add(*map(buildings.fountain, FRAMES), flag=WALL),
        "well": tiles.add(buildings.well(), flag=WALL),
        "bench": tiles.add(props.bench(), flag=WALL),
        "goods": tiles.add_each(props.goods(), WALL),
        "crops": tiles.add_each([plants.crop(ramp) for ramp in ("EGlL", "Rroy", "wheat")]),
    }


def _dungeon(tiles: Tileset) -> Stamps:
    return {
        "faces": tiles.add_each([props.wall_face(variant) for variant in range(6)], WALL),
        "torch": tiles.add(*props.torch()),
        "brazier": tiles.add(*props.brazier(), flag=WALL),
        "flags": tiles.add_each([buildings.flag(ramp) for ramp in ("QR", "UP", "Bb")]),
        "clutter": tiles.add_each(props.clutter()),
        "broken_pillar": tiles.add(props.broken_pillar(), flag=WALL),
        "tomb": tiles.add(props.tomb(), flag=WALL),
        "stairs": tiles.add(props.stairs()),
        "cobweb": tiles.add(props.cobweb()),
        "shadows": tiles.add_each(props.wall_shadows()),
        "seal": tiles.add(props.rune_circle(5 * CELL, "UPp", 0)),
        "portal": tiles.add(*map(props.portal, FRAMES)),
    }
