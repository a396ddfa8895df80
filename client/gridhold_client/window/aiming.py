"""Where a skill goes, given what the player points at and whom they are fighting."""

import math

from gridhold_client.mirror import Mirror, Thing
from gridhold_client.sides import Stance, stance
from gridhold_shared.grid import Cell
from gridhold_shared.messages import SkillInfo
from gridhold_shared.sight import can_see


def aim(mirror: Mirror, skill: SkillInfo, own: Cell, pointed: Cell | None, foe: Thing | None) -> Cell | None:
    """None is the way that the player faces."""
    if skill.shape == "self":
        return None
    if pointed and skill.shape != "melee":
        return pointed
    if skill.friendly:
        return _neediest(mirror, skill, own)
    return foe.cell if foe else None


def reaches(mirror: Mirror, skill: SkillInfo, own: Cell, cell: Cell) -> bool:
    reach = skill.range + (0.5 if skill.shape == "melee" else 0)
    return math.dist(own, cell) <= reach and can_see(mirror.grid, own, cell)


def _neediest(mirror: Mirror, skill: SkillInfo, own: Cell) -> Cell | None:
    """The most hurt friend in reach, or else the nearest. Only an area can meet its own user."""
    me = mirror.me
    choices = [(me.hp / max(me.max_hp, 1), 0.0, own)] if me and skill.shape == "area" else []
    party = mirror.party_here()
    for thing in mirror.things.values():
        is_friend = mirror.scene and stance(mirror.scene, thing, party) is Stance.FRIEND
        if thing is not me and thing.hp and is_friend and reaches(mirror, skill, own, thing.cell):
            choices.append((thing.hp / max(thing.max_hp, 1), math.dist(own, thing.cell), thing.cell))
    return min(choices)[2] if choices else None
