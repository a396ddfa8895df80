from gridhold_server.model.world import World
from gridhold_server.model.zone_id import ZoneId
from gridhold_shared.messages import SceneHead


def scene_of(world: World, zone: ZoneId) -> SceneHead:
    """For nobody yet: `you` is 0."""
    plan = world.zones[zone.map]
    return SceneHead(
        zone=zone.map,
        copy_number=zone.copy,
        title=plan.title,
        you=0,
        safe=plan.safe,
        pvp=plan.pvp,
        catalogue=world.catalogue,
        chart=world.charts[zone.map],
    )
