"""What monsters are thinking, for admins and failed tests. It only reads the zone."""

import linecache
from collections.abc import Iterable
from pathlib import Path

from gridhold_server.sim.api.senses import sight_line
from gridhold_server.sim.rules import threat
from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.bodies import Chunk
from gridhold_server.sim.zone import Zone
from gridhold_shared.messages import Gizmo, Gizmos, Inspection
from gridhold_shared.text import printable

MAX_GIZMOS = 150


def gizmos(zone: Zone, chunks: Iterable[Chunk], x: int, y: int, selected: int | None) -> Gizmos:
    """For the monsters in those chunks that are nearest to a cell."""
    actors = [body for chunk in chunks for body in chunk.bodies.values() if isinstance(body, Actor) and body.hp]
    actors = [actor for actor in actors if actor.kind.brain]
    actors.sort(key=lambda actor: actor.distance_to(x, y))
    chosen = zone.objects.actor(selected or 0)
    return Gizmos(
        monsters=[gizmo(zone, actor) for actor in actors[:MAX_GIZMOS]],
        selected=inspect(zone, chosen) if chosen else None,
    )


def gizmo(zone: Zone, actor: Actor) -> Gizmo:
    run = zone.brains.runs.get(actor.id)
    skill = next(iter(actor.kind.skills.values()), None)
    circles = {"attack": skill.spec.range or skill.spec.radius} if skill else {}
    if run:
        circles |= {} if run.detects_within is None else {"detect": run.detects_within}
        circles |= {printable(label): radius for label, radius in run.circles.items()}
    path = run.path if run and run.path and actor.spot in run.path else [actor.spot]
    return Gizmo(
        id=actor.id,
        state=actor.state.name.lower(),
        home=actor.home,
        leash=actor.leash,
        target=actor.target.id if actor.target else None,
        path=[zone.grid.cell(spot) for spot in path[path.index(actor.spot) + 1 :]],
        destination=zone.grid.cell(run.destination) if run and run.destination else None,
        circles=circles,
        ray=list(sight_line(zone, actor, run.ray_cells)) if run and actor.staggered_until <= zone.tick else [],
        cone=run.cone if run else None,
        side=actor.side,
    )


def inspect(zone: Zone, actor: Actor) -> Inspection:
    run = zone.brains.runs.get(actor.id)
    file, line = (run and run.waiting_at()) or ("", 0)
    return Inspection(
        id=actor.id,
        kind=actor.name if actor.player else actor.kind.name,
        brain=actor.kind.brain.name if actor.kind.brain else "",
        waiting_at=f"{Path(file).name}:{line}" if file else "",
        waiting_on=linecache.getline(file, line).strip() if file else _why_no_brain_runs(zone, actor),
        threat=[(enemy.name, actor.threat[enemy.id]) for enemy in threat.attackers(zone, actor)],
        memory={printable(key): printable(repr(value))[:80] for key, value in (actor.memory or {}).items()},
        decisions=[(tick, printable(text)) for tick, text in actor.decisions or ()],
        side=actor.side,
        stats=dict(actor.stats),
        effects=[(name, it.ends_at - zone.tick, it.stacks) for name, it in sorted(actor.effects.items())],
    )


def _why_no_brain_runs(zone: Zone, actor: Actor) -> str:
    run = zone.brains.runs.get(actor.id)
    if not actor.kind.brain:
        return ""
    if run is None:
        return "asleep" if actor.hp else "dead"
    if actor.return_by:
        return "returning home"
    return "switched off until a reload" if run.culprit in zone.disabled else "about to start again"
