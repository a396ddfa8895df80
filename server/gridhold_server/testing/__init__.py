"""Tests for a world, on virtual time: `Scenario` runs one zone, and `Playtest` a whole game."""

from gridhold_server.testing.actors import WatchedMonster
from gridhold_server.testing.history import Event
from gridhold_server.testing.playtest import Playtest
from gridhold_server.testing.scenario import Scenario
from gridhold_server.testing.scripted_player import ScriptedPlayer
from gridhold_server.testing.zone_view import ZoneView

__all__ = ["Event", "Playtest", "Scenario", "ScriptedPlayer", "WatchedMonster", "ZoneView"]
