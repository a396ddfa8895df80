"""Every picture of the starter world's art folder, by name."""

from pygame import Surface

from art.animate import creature_sheet
from art.beasts import BEASTS
from art.foes import FOES
from art.ground import terrain_sheet
from art.people import PEOPLE
from art.things import things

CREATURES = PEOPLE | FOES | BEASTS


def sprites() -> dict[str, Surface]:
    creatures = {name: creature_sheet(figure) for name, figure in CREATURES.items()}
    return creatures | things() | {"terrain": terrain_sheet()}
