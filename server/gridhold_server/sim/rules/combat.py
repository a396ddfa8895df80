"""Attacks, from the wind-up to the death: the same rules for every actor."""

from itertools import takewhile

from gridhold_server.model.rules import PLAYERS
from gridhold_server.model.world import WARNING_LOOK, Skill
from gridhold_server.sim.rules import effects
from gridhold_server.sim.state.actors import Actor, Cast
from gridhold_server.sim.state.bodies import Blow, Body, Projectile
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared import events as op
from gridhold_shared.clock import TICK_MS, TICKS_PER_SECOND, to_ticks
from gridhold_shared.directions import DX, DY, direction_of
from gridhold_shared.events import State
from gridhold_shared.grid import WALL, Cell
from gridhold_shared.sight import can_see, ray


def in_reach(zone: ZoneState, attacker: Actor, skill: Skill, victim: Body, *, diagonals: bool) -> bool:
    """Whether the skill, used from here, would meet a victim who stands still."""
    spec, across, down = skill.spec, abs(victim.x - attacker.x), abs(victim.y - attacker.y)
    if spec.shape in ("melee", "line") and across and down and not (across == down and diagonals and spec.diagonals):
        return False
    if spec.shape == "melee":
        near = max(across, down) <= spec.range
    else:
        near = attacker.distance_to(victim.x, victim.y) <= (spec.range or spec.radius)
    return near and can_see(zone.grid, attacker.cell, victim.cell)


def direction_towards(attacker: Actor, aim: Cell | None, *, diagonals: bool) -> int:
    if aim is None or aim == attacker.cell:
        return attacker.facing if diagonals else attacker.facing & 6
    return direction_of(aim[0] - attacker.x, aim[1] - attacker.y, diagonals=diagonals)


def begin(zone: ZoneState, attacker: Actor, skill: Skill, direction: int, aim: Cell | None) -> None:
    """Starts the wind-up. The aim is fixed now, which is what lets an attack be dodged."""
    zone.objects.face(attacker, direction)
    attacker.origin.events += (op.ATTACK, attacker.id, skill.index)
    spec, lands_at, warning = skill.spec, zone.tick + skill.windup_ticks, 0
    if aim is None or (aim == attacker.cell and spec.shape != "area"):
        aim = attacker.x + DX[direction] * 16, attacker.y + DY[direction] * 16
    if spec.shape == "area":
        aim = _farthest_towards(zone, attacker, aim, spec.range)
        harmless = bool(spec.heal) or PLAYERS not in zone.enemies[attacker.side]
        marker = Body(WARNING_LOOK, {"radius": spec.radius, "ticks": [zone.tick, lands_at], "harmless": harmless})
        zone.objects.add(marker, zone.grid.spot(*aim), solid=False)
        zone.timers.set(lands_at + 1, Timer.REMOVE, marker.id)
        warning = marker.id
    attacker.cast = Cast(skill, direction, aim, lands_at, warning)
    if skill.windup_ticks:
        zone.timers.set(lands_at, Timer.STRIKE, attacker.id)
    else:
        land_cast(zone, attacker)


def land_cast(zone: ZoneState, attacker: Actor) -> None:
    cast = attacker.cast
    if cast is None or cast.lands_at > zone.tick:
        return  # the timer of a cast that was interrupted
    attacker.cast = None
    spec = cast.skill.spec
    if spec.shape == "melee":
        if victim := first_ahead(zone, attacker, cast.skill, cast.direction):
            hit(zone, _blow(attacker, cast.skill), victim)
    elif spec.shape == "area":
        blow = _blow(attacker, cast.skill)
        for victim in zone.objects.actors_within(*cast.aim, spec.radius):
            if meets(zone, blow, victim) and can_see(zone.grid, cast.aim, victim.cell):
                hit(zone, blow, victim)
    else:
        ahead = attacker.x + DX[cast.direction], attacker.y + DY[cast.direction]
        aim = ahead if spec.shape == "line" or cast.aim == attacker.cell else cast.aim
        _fire(zone, attacker, cast.skill, _blow(attacker, cast.skill), aim)


def first_ahead(zone: ZoneState, attacker: Actor, skill: Skill, direction: int) -> Actor | None:
    """Whom a melee skill would meet in that direction."""
    spot, offset = attacker.spot, zone.grid.offsets[direction]
    for _ in range(int(skill.spec.range)):
        spot += offset
        victim = zone.objects.actor_on(spot)
        if victim and meets(zone, _blow(attacker, skill), victim):
            return victim if can_see(zone.grid, attacker.cell, victim.cell) else None
        if zone.grid.cells[spot] == WALL:
            break
    return None


def meets(zone: ZoneState, blow: Blow, victim: Actor) -> bool:
    """Healing meets its own side, and harm the side's enemies, but never its maker or their own."""
    if blow.heal:
        return victim.alive and victim.side == blow.side
    return victim.alive and victim.side in zone.enemies[blow.side] and victim.principal.id != blow.principal


def hit(zone: ZoneState, blow: Blow, victim: Actor) -> None:
    attacker = zone.objects.actor(blow.attacker)
    if blow.heal:
        healed = min(blow.heal, victim.max_hp - victim.hp)
        zone.objects.set_hp(victim, victim.hp + healed)
        if healed and attacker and attacker.alive:
            zone.hooks.healed(zone, attacker, victim, healed)
    elif not is_immune(zone, victim):
        if blow.damage:
            _stagger(zone, victim)
        for dose in blow.doses:
            effects.apply(zone, victim, dose, blow.attacker)
        wound(zone, victim, max(1, blow.damage - int(victim.stats["defence"])) if blow.damage else 0, attacker)


def is_immune(zone: ZoneState, victim: Actor) -> bool:
    return victim.return_by > 0 or (zone.plan.safe and victim.principal.player is not None)


def wound(zone: ZoneState, victim: Actor, damage: int, attacker: Actor | None) -> None:
    damage = min(damage, victim.hp)
    zone.objects.set_hp(victim, victim.hp - damage)
    zone.hooks.hurt(zone, victim, attacker, damage)
    if not victim.hp:
        zone.hooks.died(zone, victim)


def pulse_effects(zone: ZoneState, actor: Actor) -> None:
    for spec, source in effects.pulses(zone, actor):
        if spec.damage and not is_immune(zone, actor):
            wound(zone, actor, spec.damage, zone.objects.actor(source))


def interrupt_cast(zone: ZoneState, caster: Actor) -> None:
    if cast := caster.cast:
        caster.cast = None
        zone.objects.announce(caster, op.INTERRUPT)
        if warning := zone.objects.by_id.get(cast.warning):
            zone.objects.remove(warning)


def show_state(zone: ZoneState, actor: Actor, state: State) -> None:
    """At once, or else when its stagger ends."""
    if actor.state is State.HIT:
        actor.resume_state = state
    else:
        zone.objects.set_state(actor, state)


def end_stagger(zone: ZoneState, actor: Actor) -> None:
    if actor.state is State.HIT and actor.staggered_until <= zone.tick:
        zone.objects.set_state(actor, actor.resume_state)


def _stagger(zone: ZoneState, victim: Actor) -> None:
    ticks, cast = to_ticks(victim.kind.spec.stagger), victim.cast
    if not ticks or zone.tick < victim.steady_until or (cast and not cast.skill.spec.interruptible):
        return
    victim.staggered_until = zone.tick + ticks
    victim.steady_until = victim.staggered_until + max(1, to_ticks(victim.kind.spec.stagger_immunity))
    interrupt_cast(zone, victim)
    if victim.kind.brain:  # a player can still walk
        victim.ready_ms = min(victim.ready_ms, victim.staggered_until * TICK_MS)  # it cuts a slow step short
        victim.resume_state = victim.state
        zone.objects.set_state(victim, State.HIT)
        zone.timers.set(victim.staggered_until, Timer.END_STAGGER, victim.id)
        if cast:
            # It tries again at once, and steadily, so that a stream of hits cannot keep it from ever striking.
            victim.cooldowns.pop(cast.skill.name, None)
            victim.steady_until = max(victim.steady_until, victim.staggered_until + cast.skill.windup_ticks + 1)
            zone.brains.wake_early(victim)


def _blow(attacker: Actor, skill: Skill) -> Blow:
    spec = skill.spec
    damage = spec.damage + int(attacker.stats["attack"]) if spec.damage else 0
    return Blow(attacker.id, attacker.principal.id, attacker.side, damage, spec.heal, spec.doses)


def _farthest_towards(zone: ZoneState, attacker: Actor, aim: Cell, reach: float) -> Cell:
    centre = attacker.cell
    for cell in ray(zone.grid, attacker.cell, aim):
        if centre == aim or attacker.distance_to(*cell) > reach:
            break
        centre = cell
    return centre


def _fire(zone: ZoneState, shooter: Actor, skill: Skill, blow: Blow, aim: Cell) -> None:
    spec = skill.spec
    cells = takewhile(lambda cell: shooter.distance_to(*cell) <= spec.range, ray(zone.grid, shooter.cell, aim))
    course = [(shooter.distance_to(*cell), zone.grid.spot(*cell)) for cell in cells]
    shot = Projectile(skill.projectile_look, blow, course[::-1], spec.speed / TICKS_PER_SECOND)
    across, down = aim[0] - shooter.x, aim[1] - shooter.y
    scale = spec.speed / shooter.distance_to(*aim)
    shot.facing = direction_of(across, down)
    shot.details = {"flight": [zone.tick, shooter.x, shooter.y, round(across * scale, 2), round(down * scale, 2)]}
    zone.objects.add(shot, shooter.spot, solid=False)
    zone.projectiles[shot.id] = shot
