"""What monsters are thinking, for admins and failed tests. It only reads the zone."""

import linecache
from collections.abc import Iterable
from pathlib import Path

from gridhold_server.sim.api.senses import sight_line
from gridhold_server.sim.rules import threat
from gridhold_server.sim.state.bodies import Chunk, Mob
from gridhold_server.sim.zone import Zone
from gridhold_shared.messages import Gizmo, Gizmos, Inspection
from gridhold_shared.text import printable

MAX_GIZMOS = 150


def gizmos(zone: Zone, chunks: Iterable[Chunk], x: int, y: int, selected: int | None) -> Gizmos:
    """For the monsters in those chunks that are nearest to a cell."""
    mobs = [body for chunk in chunks for body in chunk.bodies.values() if isinstance(body, Mob) and body.hp]
    mobs.sort(key=lambda mob: mob.distance_to(x, y))
    chosen = zone.objects.by_id.get(selected or 0)
    return Gizmos(
        monsters=[gizmo(zone, mob) for mob in mobs[:MAX_GIZMOS]],
        selected=inspect(zone, chosen) if isinstance(chosen, Mob) else None,
    )


def gizmo(zone: Zone, mob: Mob) -> Gizmo:
    run = zone.brains.runs.get(mob.id)
    skill = next(iter(mob.kind.skills.values()), None)
    reach = {"attack": skill.spec.range or skill.spec.radius} if skill else {}
    path = run.path if run and run.path and mob.spot in run.path else [mob.spot]
    return Gizmo(
        id=mob.id,
        state=mob.state.name.lower(),
        home=mob.home,
        leash=mob.kind.spec.leash,
        target=mob.target.id if mob.target else None,
        path=[zone.grid.cell(spot) for spot in path[path.index(mob.spot) + 1 :]],
        destination=zone.grid.cell(run.destination) if run and run.destination else None,
        circles=reach | {printable(label): radius for label, radius in run.circles.items()} if run else reach,
        ray=list(sight_line(zone, mob, run.ray_cells)) if run and mob.staggered_until <= zone.tick else [],
        cone=run.cone if run else None,
    )


def inspect(zone: Zone, mob: Mob) -> Inspection:
    run = zone.brains.runs.get(mob.id)
    file, line = (run and run.waiting_at()) or ("", 0)
    return Inspection(
        id=mob.id,
        kind=mob.kind.name,
        brain=mob.kind.brain.name,
        waiting_at=f"{Path(file).name}:{line}" if file else "",
        waiting_on=linecache.getline(file, line).strip() if file else _why_no_brain_runs(zone, mob),
        threat=[(player.name, mob.threat[player.id]) for player in threat.attackers(zone, mob)],
        memory={printable(key): printable(repr(value))[:80] for key, value in (mob.memory or {}).items()},
        decisions=[(tick, printable(text)) for tick, text in mob.decisions or ()],
    )


def _why_no_brain_runs(zone: Zone, mob: Mob) -> str:
    run = zone.brains.runs.get(mob.id)
    if run is None:
        return "asleep" if mob.hp else "dead"
    if mob.return_by:
        return "returning home"
    return "switched off until a reload" if run.culprit in zone.disabled else "about to start again"
