"""Gridhold's client. Everything outside `window` is headless, and is described in docs/hosting/bots.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridhold_client.address import Address
    from gridhold_client.client import Client, Status
    from gridhold_client.connection import Disconnected
    from gridhold_client.mirror import Mirror, Thing
    from gridhold_client.navigation import Route
    from gridhold_client.sides import Stance, stance
    from gridhold_client.walking import travel_to, walk_to

__all__ = [
    "Address",
    "Client",
    "Disconnected",
    "Mirror",
    "Route",
    "Stance",
    "Status",
    "Thing",
    "stance",
    "travel_to",
    "walk_to",
]

_HOMES = {
    "Address": "address",
    "Client": "client",
    "Disconnected": "connection",
    "Mirror": "mirror",
    "Route": "navigation",
    "Stance": "sides",
    "Status": "client",
    "Thing": "mirror",
    "stance": "sides",
    "travel_to": "walking",
    "walk_to": "walking",
}

if not TYPE_CHECKING:  # or a misspelt name would pass the check

    def __getattr__(name: str) -> object:
        """Imports a name when it is first used, as a server wants the page from this package, and no client."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
