"""Attacks, from the wind-up to the death: the same rules for every actor."""

from collections.abc import Iterable
from itertools import takewhile

from gridhold_server.model.rules import BYSTANDERS, PLAYERS
from gridhold_server.model.specs import Dose
from gridhold_server.model.world import WARNING_LOOK, Skill
from gridhold_server.sim.rules import effects, stats
from gridhold_server.sim.state.actors import Actor, Cast
from gridhold_server.sim.state.bodies import Blow, Body, Fighter, Projectile, SkillFacts
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared import events as op
from gridhold_shared.clock import TICK_MS, TICKS_PER_SECOND, to_ticks
from gridhold_shared.directions import DX, DY, Direction, direction_of
from gridhold_shared.events import State
from gridhold_shared.grid import WALL, Cell
from gridhold_shared.sight import can_see, ray


def in_reach(zone: ZoneState, attacker: Actor, skill: Skill, victim: Body, *, diagonals: bool) -> bool:
    """Whether the skill, used from here, would meet a victim who stands still."""
    shape, across, down = skill.shape, abs(victim.x - attacker.x), abs(victim.y - attacker.y)
    if shape == "self":
        return True
    if shape in ("melee", "line") and across and down and not (across == down and diagonals and skill.diagonals):
        return False
    if shape == "melee":
        near = across <= skill.range and down <= skill.range
    else:
        near = attacker.distance_to(victim.x, victim.y) <= (skill.range or skill.spec.radius)
    return near and _sees(zone, attacker, victim)


def _sees(zone: ZoneState, attacker: Actor, victim: Body) -> bool:
    if abs(victim.spot - attacker.spot) in (1, zone.grid.stride):  # side by side, as for most blows
        return zone.grid.cells[victim.spot] != WALL
    return can_see(zone.grid, attacker.cell, victim.cell)


def direction_towards(attacker: Actor, aim: Cell | None, *, diagonals: bool) -> int:
    if aim is None or aim == attacker.cell:
        return attacker.facing if diagonals else attacker.facing & 6
    return direction_of(aim[0] - attacker.x, aim[1] - attacker.y, diagonals=diagonals)


def begin(zone: ZoneState, attacker: Actor, skill: Skill, direction: int, aim: Cell | None) -> None:
    """Starts the wind-up. The aim is fixed now, which is what lets an attack be dodged."""
    zone.objects.face(attacker, direction)
    attacker.origin.events += (op.ATTACK, attacker.id, skill.index)
    spec, lands_at, warning = skill.spec, zone.tick + skill.windup_ticks, 0
    if aim is None or (aim == attacker.cell and skill.shape != "area"):
        aim = attacker.x + DX[direction] * 16, attacker.y + DY[direction] * 16
    if skill.shape == "area":
        aim = _farthest_towards(zone, attacker, aim, spec.range)
        harmless = spec.is_friendly or PLAYERS not in zone.enemies[attacker.side]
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
    spec, shape = cast.skill.spec, cast.skill.shape
    if shape == "self":
        hit(zone, _blow(zone, attacker, cast.skill), attacker)
    elif shape == "melee":
        if victim := first_ahead(zone, attacker, cast.skill, cast.direction):
            hit(zone, _blow(zone, attacker, cast.skill), victim)
    elif shape == "area":
        blow = _blow(zone, attacker, cast.skill)
        for victim in zone.objects.actors_within(*cast.aim, spec.radius):
            if meets(zone, blow, victim) and can_see(zone.grid, cast.aim, victim.cell):
                hit(zone, blow, victim)
    else:
        ahead = attacker.x + DX[cast.direction], attacker.y + DY[cast.direction]
        aim = ahead if shape == "line" or cast.aim == attacker.cell else cast.aim
        _fire(zone, attacker, cast.skill, _blow(zone, attacker, cast.skill), aim)


def first_ahead(zone: ZoneState, attacker: Actor, skill: Skill, direction: int) -> Actor | None:
    """Whom a melee skill would meet in that direction."""
    spot, offset = attacker.spot, zone.grid.offsets[direction]
    for _ in range(int(skill.range)):
        spot += offset
        victim = zone.objects.occupants.get(spot)
        if type(victim) is Actor and _meets(zone, attacker.principal.id, attacker.side, skill.is_friendly, victim):
            return victim if _sees(zone, attacker, victim) else None
        if zone.grid.cells[spot] == WALL:
            break
    return None


def meets(zone: ZoneState, blow: Blow, victim: Actor) -> bool:
    """A friendly one meets its own side, and any other the side's enemies, but never its maker or their own."""
    return _meets(zone, blow.principal, blow.side, blow.is_friendly, victim)


def _meets(zone: ZoneState, principal: int, side: str, is_friendly: bool, victim: Actor) -> bool:
    if is_friendly:
        is_rival = zone.plan.pvp and _is_outside_the_party(zone.objects.actor(principal), victim)
        return victim.alive and victim.side == side and not (victim.placement or is_rival)
    if victim.side == side and zone.plan.pvp and are_in_one_party(zone.objects.actor(principal), victim):
        return False
    return victim.side in zone.enemies[side] and victim.alive and victim.principal.id != principal


def are_enemies(zone: ZoneState, one: Actor, other: Actor) -> bool:
    if one.side == other.side and are_in_one_party(one, other):
        return False
    return other.side in zone.enemies[one.side] and other.principal is not one.principal


def are_in_one_party(one: Actor | None, other: Actor) -> bool:
    """Themselves, or the players whose pets they are."""
    ours, theirs = one.principal.player if one else None, other.principal.player
    return bool(ours and theirs and ours is not theirs and ours.party and ours.party == theirs.party)


def _is_outside_the_party(one: Actor | None, other: Actor) -> bool:
    """Never, for one who has no party, and so no way to say who their friends are."""
    ours, theirs = one.principal.player if one else None, other.principal.player
    return bool(ours and theirs and ours.party and ours.party != theirs.party)


def hit(zone: ZoneState, blow: Blow, victim: Actor) -> None:
    attacker = zone.objects.actor(blow.attacker) or zone.objects.actor(blow.principal)
    if blow.is_friendly:
        _mend(zone, victim, blow.heal, attacker)
        afflict(zone, victim, () if victim.return_by else blow.doses, blow.attacker)
    elif not is_immune(zone, victim):
        damage = _damage_of(zone, blow, victim)
        if damage:
            _stagger(zone, victim)
        if blow.doses and (damage or not blow.damage):  # a miss carries nothing
            afflict(zone, victim, blow.doses, blow.attacker)
        if damage and attacker and blow.own_doses:
            afflict(zone, attacker, blow.own_doses, attacker.id)
        strike(zone, victim, damage, attacker)


def afflict(zone: ZoneState, actor: Actor, doses: Iterable[Dose], source: int) -> bool:
    """Whether any took."""
    took = [dose for dose in doses if effects.apply(zone, actor, dose, source)]
    if took and actor.cast and effects.forbids(actor, actor.cast.skill):
        _break_cast(zone, actor)
    return bool(took)


def strike(zone: ZoneState, victim: Actor, damage: int, attacker: Actor | None) -> None:
    """Damage that shields can take."""
    absorbed = effects.absorb(zone, victim, damage) if victim.effects else 0
    if absorbed and absorbed == damage:
        zone.objects.announce(victim, op.OUTCOME, "absorbed")
    wound(zone, victim, damage - absorbed, attacker, absorbed)


def is_immune(zone: ZoneState, victim: Actor) -> bool:
    return victim.return_by > 0 or (zone.plan.safe and victim.principal.player is not None)


def wound(zone: ZoneState, victim: Actor, damage: int, attacker: Actor | None, absorbed: int = 0) -> None:
    damage = min(damage, victim.hp)
    zone.objects.set_hp(victim, victim.hp - damage)
    zone.hooks.hurt(zone, victim, attacker, damage + absorbed)
    if not victim.hp:
        zone.hooks.died(zone, victim, attacker)


def pulse_effects(zone: ZoneState, actor: Actor) -> None:
    for name, spec, effect in effects.pulses(zone, actor):
        source = zone.objects.actor(effect.source)
        _mend(zone, actor, spec.heal * effect.stacks, source)
        if spec.damage and not (is_immune(zone, actor) or (zone.plan.pvp and are_in_one_party(source, actor))):
            strike(
                zone, actor, _pulse_damage(zone, name, spec.damage * effect.stacks, spec.tags, actor, source), source
            )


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


def _break_cast(zone: ZoneState, caster: Actor) -> None:
    """A brain gets the cooldown back, by which it knows, and tries again."""
    if caster.cast and caster.kind.brain:
        caster.cooldowns.pop(caster.cast.skill.name, None)
    interrupt_cast(zone, caster)


def _stagger(zone: ZoneState, victim: Actor) -> None:
    ticks, cast = to_ticks(victim.kind.spec.stagger), victim.cast
    if not ticks or zone.tick < victim.steady_until or (cast and not cast.skill.spec.interruptible):
        return
    victim.staggered_until = zone.tick + ticks
    victim.steady_until = victim.staggered_until + max(1, to_ticks(victim.kind.spec.stagger_immunity))
    _break_cast(zone, victim)
    if victim.kind.brain:  # a player can still walk
        victim.ready_ms = min(victim.ready_ms, victim.staggered_until * TICK_MS)  # it cuts a slow step short
        victim.resume_state = victim.state
        zone.objects.set_state(victim, State.HIT)
        zone.timers.set(victim.staggered_until, Timer.END_STAGGER, victim.id)
        if cast:
            # It tries again at once, and steadily, so that a stream of hits cannot keep it from ever striking.
            victim.steady_until = max(victim.steady_until, victim.staggered_until + cast.skill.windup_ticks + 1)
            zone.brains.wake_early(victim)


def _damage_of(zone: ZoneState, blow: Blow, victim: Actor) -> int:
    if not blow.damage:
        return 0
    damage, outcome = max(1, blow.damage - int(victim.stats["defence"])), ""
    if blow.skill:
        damage, outcome = zone.hooks.formula(blow, victim, damage)
    if outcome or not damage:
        zone.objects.announce(victim, op.OUTCOME, outcome or "miss")
    return damage


def _pulse_damage(zone: ZoneState, name: str, damage: int, tags: list[str], bearer: Actor, source: Actor | None) -> int:
    if tags and zone.world.formula:
        maker = source.as_fighter() if source else _nobody(zone, bearer)
        blow = Blow(0, 0, maker.side, damage, maker=maker, skill=SkillFacts(name, damage, (*tags,), "effect", 0))
        damage, outcome = zone.hooks.formula(blow, bearer, damage)
        if outcome:
            zone.objects.announce(bearer, op.OUTCOME, outcome)
    return damage


def _nobody(zone: ZoneState, beside: Actor) -> Fighter:
    """In place of an effect's source that has gone."""
    usual = zone.world.rules.derive(zone.world.rules.base_stats({}))
    return Fighter("", "", None, BYSTANDERS, 1, 1, 1, beside.cell, Direction(beside.facing), usual, (), {})


def _mend(zone: ZoneState, patient: Actor, amount: int, healer: Actor | None) -> None:
    if healed := min(amount, patient.max_hp - patient.hp):
        zone.objects.set_hp(patient, patient.hp + healed)
        if healer and healer.alive:
            zone.hooks.healed(zone, healer, patient, healed)


def _blow(zone: ZoneState, attacker: Actor, skill: Skill) -> Blow:
    spec, doses, maker, facts = skill.spec, skill.doses, None, None
    own_doses: list[Dose] = []
    if attacker.player and attacker.player.bag.items and spec.damage:
        for dose in (dose for worn in stats.worn_by(zone, attacker.player) for dose in worn.doses):
            if zone.world.rules.effects[dose.effect].is_harmful:
                doses += (dose,)
            else:
                own_doses.append(dose)
    if zone.world.formula and spec.damage:
        maker, facts = attacker.as_fighter(), SkillFacts(skill.name, spec.damage, (*spec.tags,), spec.shape, spec.cost)
    damage = max(1, spec.damage + int(attacker.stats["attack"])) if spec.damage else 0
    return Blow(
        attacker.id, attacker.principal.id, attacker.side, damage, skill.is_friendly, spec.heal, doses, (*own_doses,),
        maker, facts,
    )  # fmt: skip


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
