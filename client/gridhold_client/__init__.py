"""Gridhold's client. Everything outside `window` is headless, and is described in docs/hosting/bots.md."""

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
