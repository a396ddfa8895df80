"""Attacks, from the wind-up to the death: the same rules for players and monsters."""

from itertools import takewhile

from gridhold_server.model.world import WARNING_LOOK, Skill
from gridhold_server.sim.rules import effects, stats
from gridhold_server.sim.state.bodies import Blow, Body, Cast, Creature, Mob, Player, Projectile
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared import events as op
from gridhold_shared.clock import TICK_MS, TICKS_PER_SECOND, to_ticks
from gridhold_shared.directions import DX, DY, direction_of
from gridhold_shared.events import State
from gridhold_shared.grid import WALL, Cell
from gridhold_shared.sight import can_see, ray


def in_reach(zone: ZoneState, attacker: Creature, skill: Skill, victim: Body, *, diagonals: bool) -> bool:
    """Whether the skill, used from here, would meet a victim who stands still."""
    spec, across, down = skill.spec, abs(victim.x - attacker.x), abs(victim.y - attacker.y)
    if spec.shape in ("melee", "line") and across and down and not (across == down and diagonals and spec.diagonals):
        return False
    if spec.shape == "melee":
        near = max(across, down) <= spec.range
    else:
        near = attacker.distance_to(victim.x, victim.y) <= (spec.range or spec.radius)
    return near and can_see(zone.grid, attacker.cell, victim.cell)


def direction_towards(attacker: Creature, aim: Cell | None, *, diagonals: bool) -> int:
    if aim is None or aim == attacker.cell:
        return attacker.facing if diagonals else attacker.facing & 6
    return direction_of(aim[0] - attacker.x, aim[1] - attacker.y, diagonals=diagonals)


def begin(zone: ZoneState, attacker: Creature, skill: Skill, direction: int, aim: Cell | None) -> None:
    """Starts the wind-up. The aim is fixed now, which is what lets an attack be dodged."""
    zone.objects.face(attacker, direction)
    attacker.origin.events += (op.ATTACK, attacker.id, skill.index)
    spec, lands_at, warning = skill.spec, zone.tick + skill.windup_ticks, 0
    if aim is None or (aim == attacker.cell and spec.shape != "area"):
        aim = attacker.x + DX[direction] * 16, attacker.y + DY[direction] * 16
    if spec.shape == "area":
        aim = _farthest_towards(zone, attacker, aim, spec.range)
        harmless = bool(spec.heal) or (type(attacker) is Player and not zone.plan.pvp)
        marker = Body(WARNING_LOOK, {"radius": spec.radius, "ticks": [zone.tick, lands_at], "harmless": harmless})
        zone.objects.add(marker, zone.grid.spot(*aim), solid=False)
        zone.timers.set(lands_at + 1, Timer.REMOVE, marker.id)
        warning = marker.id
    attacker.cast = Cast(skill, direction, aim, lands_at, warning)
    if skill.windup_ticks:
        zone.timers.set(lands_at, Timer.STRIKE, attacker.id)
    else:
        land_cast(zone, attacker)


def land_cast(zone: ZoneState, attacker: Creature) -> None:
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
        for body in zone.objects.within(*cast.aim, spec.radius):
            if isinstance(body, Creature) and meets(zone, blow, body) and can_see(zone.grid, cast.aim, body.cell):
                hit(zone, blow, body)
    else:
        ahead = attacker.x + DX[cast.direction], attacker.y + DY[cast.direction]
        aim = ahead if spec.shape == "line" or cast.aim == attacker.cell else cast.aim
        _fire(zone, attacker, cast.skill, _blow(attacker, cast.skill), aim)


def first_ahead(zone: ZoneState, attacker: Creature, skill: Skill, direction: int) -> Creature | None:
    """Whom a melee skill would meet in that direction."""
    spot, offset = attacker.spot, zone.grid.offsets[direction]
    for _ in range(int(skill.spec.range)):
        spot += offset
        body = zone.objects.occupants.get(spot)
        if isinstance(body, Creature) and _meets(zone, attacker.id, type(attacker) is Player, skill.spec.heal, body):
            return body if can_see(zone.grid, attacker.cell, body.cell) else None
        if zone.grid.cells[spot] == WALL:
            break
    return None


def meets(zone: ZoneState, blow: Blow, victim: Creature) -> bool:
    return _meets(zone, blow.attacker, blow.by_player, blow.heal, victim)


def _meets(zone: ZoneState, attacker_id: int, by_player: bool, heal: int, victim: Creature) -> bool:
    """Healing meets only its own side, and harm only the other."""
    if not victim.hp:
        return False
    same_side = by_player == (type(victim) is Player)
    if heal:
        return same_side
    return not same_side or (zone.plan.pvp and by_player and victim.id != attacker_id)


def hit(zone: ZoneState, blow: Blow, victim: Creature) -> None:
    attacker = zone.objects.by_id.get(blow.attacker)
    if blow.heal:
        healed = min(blow.heal, victim.max_hp - victim.hp)
        zone.objects.set_hp(victim, victim.hp + healed)
        if healed and isinstance(attacker, Player) and attacker.alive:
            zone.hooks.healed(zone, attacker, victim, healed)
    elif not is_immune(zone, victim):
        if blow.damage:
            _stagger(zone, victim)
        for name, strength, ticks in blow.effects:
            effects.apply(zone, victim, name, strength, ticks, blow.attacker)
        wound(zone, victim, max(1, blow.damage - victim.defence) if blow.damage else 0, attacker)


def is_immune(zone: ZoneState, victim: Creature) -> bool:
    return victim.return_by > 0 if isinstance(victim, Mob) else zone.plan.safe


def wound(zone: ZoneState, victim: Creature, damage: int, attacker: Body | None) -> None:
    damage = min(damage, victim.hp)
    zone.objects.set_hp(victim, victim.hp - damage)
    if isinstance(attacker, Player):
        attacker.fought_at = zone.tick
    if isinstance(victim, Player):
        victim.fought_at = zone.tick
        stats.start_recovering(zone, victim)
    elif isinstance(victim, Mob) and isinstance(attacker, Player) and attacker.alive:
        zone.hooks.hurt(zone, victim, attacker, damage)
    if not victim.hp:
        zone.hooks.died(zone, victim)


def interrupt_cast(zone: ZoneState, caster: Creature) -> None:
    if cast := caster.cast:
        caster.cast = None
        zone.objects.announce(caster, op.INTERRUPT)
        if warning := zone.objects.by_id.get(cast.warning):
            zone.objects.remove(warning)


def show_state(zone: ZoneState, mob: Mob, state: State) -> None:
    """At once, or else when its stagger ends."""
    if mob.state is State.HIT:
        mob.resume_state = state
    else:
        zone.objects.set_state(mob, state)


def end_stagger(zone: ZoneState, mob: Mob) -> None:
    if mob.state is State.HIT and mob.staggered_until <= zone.tick:
        zone.objects.set_state(mob, mob.resume_state)


def _stagger(zone: ZoneState, victim: Creature) -> None:
    ticks, cast = to_ticks(victim.spec.stagger), victim.cast
    if not ticks or zone.tick < victim.steady_until or (cast and not cast.skill.spec.interruptible):
        return
    victim.staggered_until = zone.tick + ticks
    victim.steady_until = victim.staggered_until + max(1, to_ticks(victim.spec.stagger_immunity))
    interrupt_cast(zone, victim)
    if isinstance(victim, Mob):
        victim.ready_ms = min(victim.ready_ms, victim.staggered_until * TICK_MS)  # it cuts a slow step short
        victim.resume_state = victim.state
        zone.objects.set_state(victim, State.HIT)
        zone.timers.set(victim.staggered_until, Timer.END_STAGGER, victim.id)
        if cast:
            # It tries again at once, and steadily, so that a stream of hits cannot keep it from ever striking.
            victim.cooldowns.pop(cast.skill.name, None)
            victim.steady_until = max(victim.steady_until, victim.staggered_until + cast.skill.windup_ticks + 1)
            zone.brains.wake_early(victim)


def _blow(attacker: Creature, skill: Skill) -> Blow:
    spec = skill.spec
    lasting: tuple[tuple[str, float, int], ...] = ()
    if spec.slow:
        lasting += (("slow", spec.slow.factor, to_ticks(spec.slow.seconds)),)
    if spec.poison:
        lasting += (("poison", spec.poison.damage, to_ticks(spec.poison.seconds)),)
    damage = spec.damage + attacker.attack if spec.damage else 0
    return Blow(attacker.id, type(attacker) is Player, damage, spec.heal, lasting)


def _farthest_towards(zone: ZoneState, attacker: Creature, aim: Cell, reach: float) -> Cell:
    centre = attacker.cell
    for cell in ray(zone.grid, attacker.cell, aim):
        if centre == aim or attacker.distance_to(*cell) > reach:
            break
        centre = cell
    return centre


def pulse_effects(zone: ZoneState, victim: Creature) -> None:
    for name, effect in list(victim.effects.items()):
        if effect.pulses_at <= zone.tick:
            victim.effects[name] = effect._replace(pulses_at=zone.tick + TICKS_PER_SECOND)
            effects.schedule(zone, victim, name)
            if name == "poison" and not is_immune(zone, victim):
                wound(zone, victim, int(effect.strength), zone.objects.by_id.get(effect.source))
                if not victim.hp:
                    return
        if effect.ends_at <= zone.tick:
            del victim.effects[name]
            effects.show(zone, victim)


def _fire(zone: ZoneState, shooter: Creature, skill: Skill, blow: Blow, aim: Cell) -> None:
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
