"""Real servers under bots and faults. Run `python -m bench.faults --help`."""

from pathlib import Path

WORLD = Path(__file__).parent / "world"
ZONES = ("west", "east")
COPIED = "cellar"  # of which each party has a copy
