"""The behaviours that every world can use. Each is written only with the public API, like any user's brain."""

from gridhold_server.brains.companion import companion
from gridhold_server.brains.hunter import hunter
from gridhold_server.brains.patroller import patroller
from gridhold_server.brains.skirmisher import skirmisher
from gridhold_server.brains.wanderer import wanderer
from gridhold_server.brains.watcher import watcher

__all__ = ["companion", "hunter", "patroller", "skirmisher", "wanderer", "watcher"]
