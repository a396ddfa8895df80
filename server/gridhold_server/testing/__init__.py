"""Tests for brains and scripts, on virtual time: no sockets, no database and no sleeping."""

from gridhold_server.testing.actors import ScriptedPlayer, WatchedMonster
from gridhold_server.testing.history import Event
from gridhold_server.testing.scenario import Scenario

__all__ = ["Event", "Scenario", "ScriptedPlayer", "WatchedMonster"]
