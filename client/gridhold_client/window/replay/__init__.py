"""The window on a recording. docs/making/replay.md describes it."""

from gridhold_client.window.replay.app import run_replay

__all__ = ["run_replay"]
