"""The pygame window: the only part of Gridhold that draws. docs/playing/playing.md describes it."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # read as pygame is imported

from gridhold_client.window.display import require_display
from gridhold_client.window.main import run_window

__all__ = ["require_display", "run_window"]
