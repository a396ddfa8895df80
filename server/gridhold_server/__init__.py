"""Gridhold's public API: what brains, scripts and tools import."""

from gridhold_server.model.declarations import (
    brain,
    chest,
    command,
    damage,
    door,
    every,
    npc,
    on_death,
    on_join,
    on_kill,
    on_level,
    on_monster_death,
    on_use,
    region,
)
from gridhold_server.model.specs import Cells, Chance, Seconds, Speed
from gridhold_server.sim.api.hero import Here, Hero
from gridhold_server.sim.api.hit import Hit
from gridhold_server.sim.api.monster import Monster
from gridhold_server.sim.api.parts import (
    Answer,
    Button,
    Buttons,
    Items,
    NumberField,
    Panel,
    Progress,
    Table,
    TextField,
    Tile,
)
from gridhold_server.sim.api.views import Player
from gridhold_shared.directions import Direction
from gridhold_shared.events import State
from gridhold_shared.language import Text, listed, verbatim
from gridhold_shared.pathfinding import find_path

from gridhold_server.content.maps import load_map  # isort: skip

__all__ = [  # noqa: RUF022
    "Cells", "Chance", "Direction", "Hero", "Hit", "Monster", "Player", "Seconds", "Speed", "State", "brain", "chest",
    "command", "damage", "door", "find_path", "load_map", "npc", "on_death", "on_join", "on_kill", "on_level", "on_use",
    "region", "Here", "every", "on_monster_death",
    "Answer", "Button", "Buttons", "Items", "NumberField", "Panel", "Progress", "Table", "TextField", "Tile",
    "Text", "listed", "verbatim",
]  # fmt: skip
