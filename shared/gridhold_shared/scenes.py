"""A scene travels as a small head and two assets, the catalogue and the chart. Each is zlib of one msgpack map."""

import zlib
from collections.abc import Callable
from typing import Final, TypeVar

import msgpack

from gridhold_shared.codec import encode
from gridhold_shared.messages import Catalogue, Chart, Scene, SceneHead
from gridhold_shared.translation import Language

MAX_UNPACKED_BYTES: Final = 16 * 2**20

Part = TypeVar("Part", Catalogue, Chart)


def pack_part(part: Catalogue | Chart, language: Language | None = None) -> bytes:
    """Raises ValueError if no client would take it."""
    if len(packed := encode(part, language=language)) > MAX_UNPACKED_BYTES:
        raise ValueError(f"is over {MAX_UNPACKED_BYTES >> 20} MiB, the most that a client takes")
    return zlib.compress(packed)


def unpack_part(sort: type[Part], data: bytes) -> Part:
    """Raises ValueError or TypeError."""
    inflater = zlib.decompressobj()
    try:
        packed = inflater.decompress(data, MAX_UNPACKED_BYTES)
    except zlib.error as error:
        raise ValueError(f"the {sort.__name__.lower()} is damaged") from error
    if not inflater.eof:
        raise ValueError(f"the {sort.__name__.lower()} is cut short or too large")
    return sort.model_validate(msgpack.unpackb(packed))


def assemble(head: SceneHead, catalogue: Catalogue, chart: Chart) -> Scene:
    """It shares their lists, so many clients cost little more than one."""
    fields = {**dict(head), **dict(catalogue), **dict(chart), "assets": catalogue.assets | chart.assets}
    return Scene.model_construct(**{key: fields[key] for key in Scene.model_fields})


def read_scene(head: SceneHead, read_asset: Callable[[str], bytes]) -> Scene:
    """For a reader that has the assets at hand."""
    catalogue = unpack_part(Catalogue, read_asset(head.catalogue.hash))
    return assemble(head, catalogue, unpack_part(Chart, read_asset(head.chart.hash)))
