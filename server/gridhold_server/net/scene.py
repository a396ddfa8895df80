import zlib

from gridhold_server.model.world import World, ZonePlan
from gridhold_shared.messages import PortalInfo, Scene


def scene_of(world: World, plan: ZonePlan) -> Scene:
    """For nobody yet: `you` is 0."""
    layout = plan.layout
    portals = [
        PortalInfo(
            x=portal.area.x,
            y=portal.area.y,
            width=portal.area.width,
            height=portal.area.height,
            zone=portal.zone,
            title=world.zones[portal.zone].title,
        )
        for portal in plan.portals
    ]
    return Scene(
        zone=plan.name,
        title=plan.title,
        you=0,
        width=layout.grid.width,
        height=layout.grid.height,
        terrain=zlib.compress(layout.grid.to_bytes()),
        safe=plan.safe,
        pvp=plan.pvp,
        portals=portals,
        kinds=list(world.looks),
        skills=list(world.skill_infos),
        sprites=dict(world.sprites),
        scenery=layout.scenery,
        assets={name: len(world.assets[name]) for name in (*world.sprites.values(), *layout.assets)},
    )
