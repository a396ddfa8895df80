from collections.abc import Mapping
from typing import NamedTuple

from gridhold_shared.messages import AssetRef
from gridhold_shared.translation import Language


class Edition(NamedTuple):
    """A world in one language."""

    language: Language
    name: str  # what the language calls itself
    catalogue: AssetRef  # among the world's assets, as the charts are
    charts: Mapping[str, AssetRef]  # by zone
