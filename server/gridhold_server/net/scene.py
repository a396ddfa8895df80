from gridhold_server.model.world import World
from gridhold_server.model.zone_id import ZoneId
from gridhold_shared.messages import SceneHead


def scene_of(world: World, zone: ZoneId, language: str = "") -> SceneHead:
    """For nobody yet: `you` is 0."""
    plan, edition = world.zones[zone.map], world.edition(language)
    return SceneHead(
        zone=zone.map,
        copy_number=zone.copy,
        title=edition.language(plan.title),
        you=0,
        safe=plan.safe,
        pvp=plan.pvp,
        catalogue=edition.catalogue,
        chart=edition.charts[zone.map],
    )
