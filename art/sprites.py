"""Every picture of the starter world's art folder, by name."""

from pygame import Surface

from art.animate import creature_sheet
from art.beasts import BEASTS
from art.chapel import HAUNTS, relics
from art.emblems import emblems
from art.foes import FOES
from art.ground import terrain_sheet
from art.heroes import HEROES
from art.outfits import LOOKS, clothes
from art.people import PEOPLE
from art.things import things

CREATURES = PEOPLE | HEROES | FOES | BEASTS | HAUNTS | LOOKS


def sprites() -> dict[str, Surface]:
    creatures = {name: creature_sheet(figure) for name, figure in CREATURES.items()}
    return creatures | clothes() | things() | emblems() | relics() | {"terrain": terrain_sheet()}
