from typing import NamedTuple


class ZoneId(NamedTuple):
    """A map, and which running copy of it. Leases and saved positions name only the map."""

    map: str
    copy: int = 0  # 0 is the one that everyone shares

    def __str__(self) -> str:
        return f"{self.map}#{self.copy}" if self.copy else self.map
