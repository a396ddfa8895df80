"""Writing recordings, and re-running them. The file's format is in gridhold_shared.recording."""

from gridhold_server.recording.recorder import Recorder

__all__ = ["Recorder"]
