"""What a zone with a copy for each party or player needs of the rest of its world."""

import ast

from gridhold_server.content.manifest import MANIFEST, Manifest
from gridhold_server.content.problems import Problems
from gridhold_server.content.words import Words
from gridhold_server.model.world import World


def check_instances(world: World, manifest: Manifest, problems: Problems) -> None:
    for name, spec in manifest.zones.items():
        key = f"zones.{name}.instance"
        if not spec.instance:
            if "closes_after" in spec.model_fields_set:
                message = 'This does nothing without instance = "party" or "player".'
                problems.warn(MANIFEST, f"zones.{name}.closes_after", message)
        elif name == world.start_zone:
            why = "The start zone cannot have copies, as it is where players arrive when there is no copy for them."
            cure = "Begin in a shared zone, and lead on from it with a portal, or with travel() in an @on_join script."
            problems.error(MANIFEST, key, f"{why} {cure}")
        elif not (_leads_out(world, name) or _scripts_travel(world)):
            why = "No portal leads from here to a shared zone, and players who log out come back to their copy."
            problems.warn(MANIFEST, key, f"{why} Give it a way out.")


def _leads_out(world: World, name: str) -> bool:
    reached = [name]
    for zone in reached:
        reached += {portal.zone for portal in world.zones[zone].portals} - set(reached)
    return not all(world.zones[zone].instance for zone in reached)


def _scripts_travel(world: World) -> bool:
    return any(isinstance(node, ast.Attribute) and node.attr == "travel" for node in Words(world.files).nodes())
