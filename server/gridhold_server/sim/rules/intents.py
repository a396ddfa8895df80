"""What players ask for. The zone times every step and attack, so sending faster gains nothing."""

from gridhold_server.model.world import Skill
from gridhold_server.sim.rules import combat, fixtures, ground, inventory, movement, stats
from gridhold_server.sim.state.bodies import Fixture, GroundItem, Player
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared import events as op
from gridhold_shared.clock import TICK_MS, to_ticks
from gridhold_shared.events import Travel
from gridhold_shared.movement import BANK_MS, jump_ms, jump_to, step_ms, step_to
from gridhold_shared.requests import AnyIntent, Attack, Choose, Drop, Interact, Jump, Step, Turn, Use
from gridhold_shared.sight import can_see

MAX_QUEUED = 32
EARLY_ATTACK_TICKS = 5  # jitter brings honest attacks early: they wait this long, and earlier ones are refused
NEXT_STEP_GRACE_MS = 150  # how late a walker's next step may be before they count as standing
_TURNS = (0, 2, 6, 4, 1, 7, 3, 5)


def enqueue(zone: ZoneState, character: int, intent: AnyIntent) -> None:
    player = zone.players.get(character)
    if player is None:
        return
    if len(player.intents) < MAX_QUEUED:
        player.intents.append(intent)
        zone.acting.add(character)
    else:
        zone.out.tell(player.character, op.REFUSED, intent.seq)


def run(zone: ZoneState) -> None:
    for character in sorted(zone.acting):
        player = zone.players[character]
        queue, began_at = player.intents, player.spot
        # One move a tick, so that nobody passes through a projectile or beyond a portal.
        while queue and player.spot == began_at:
            applied = _attempt(zone, player, queue[0]) if player.hp or type(queue[0]) is Choose else False
            if applied is None:
                break
            zone.out.tell(player.character, op.APPLIED if applied else op.REFUSED, queue.popleft().seq)
        if not queue:
            zone.acting.remove(character)


def _attempt(zone: ZoneState, player: Player, intent: AnyIntent) -> bool | None:
    """Applied, refused, or None for not yet."""
    if type(intent) is Step or type(intent) is Jump:
        return _move(zone, player, intent)
    if type(intent) is Attack:
        return _attack(zone, player, intent)
    match intent:
        case Turn():
            zone.objects.face(player, intent.direction)
            return True
        case Choose(choice=None):
            return zone.scripts.answer(player, intent.dialogue, None)
        case _ if inventory.transfers_paused(zone, player):
            return False
        case Choose():
            return zone.scripts.answer(player, intent.dialogue, intent.choice)
        case Interact():
            return _interact(zone, player, intent.id)
        case Use():
            return inventory.use(zone, player, intent.uid)
        case Drop():
            return ground.drop(zone, player, intent.uid)
    return False


def _move(zone: ZoneState, player: Player, intent: Step | Jump) -> bool | None:
    now_ms, objects, direction = zone.tick * TICK_MS, zone.objects, intent.direction
    if player.ready_ms > now_ms:
        return None
    stepping, left = type(intent) is Step, player.cell
    landing = (step_to if stepping else jump_to)(zone.grid, player.spot, direction)
    occupant = objects.occupants.get(landing or 0)
    friend = occupant if isinstance(occupant, Player) and not zone.plan.pvp else None
    if friend and _is_walking_on(friend, direction, now_ms):
        return None
    aside = friend and movement.place_to_yield(zone, friend, player.spot)
    if landing is None or (occupant and not aside):
        objects.face(player, direction)
        return False
    if friend:
        objects.vacate(friend)
    if stepping:
        objects.step(player, direction, landing)
    else:
        player.facing = direction
        objects.place(player, landing, Travel.JUMP)
    if friend and aside:
        friend.stood_at = friend.stood_at or friend.cell
        objects.shove(friend, aside)
        movement.moved(zone, friend, player.cell)
    took_ms = step_ms(player.pace_ms, direction) if stepping else jump_ms(player.pace_ms)
    player.ready_ms = max(player.ready_ms, now_ms - BANK_MS) + took_ms
    zone.counters.player_steps += 1
    player.stood_at = None
    movement.moved(zone, player, left)
    return True


def _is_walking_on(ahead: Player, direction: int, now_ms: int) -> bool:
    """Two who walk in file would otherwise swap each other back for ever."""
    same_way = (ahead.facing - direction + 1) % 8 <= 2
    return same_way and now_ms < ahead.ready_ms + BANK_MS + NEXT_STEP_GRACE_MS


def _attack(zone: ZoneState, player: Player, intent: Attack) -> bool | None:
    bar = inventory.skill_bar(zone, player)
    if intent.slot >= len(bar):
        return False
    bar_name = bar[intent.slot]
    busy_until = max(player.staggered_until, player.cast.lands_at + 1 if player.cast else 0)
    early = max(player.cooldowns.get(bar_name, 0), busy_until) - zone.tick
    if early > 0:
        return None if early <= EARLY_ATTACK_TICKS else False
    skill = _next_hit(zone, player, bar_name)
    if skill.spec.cost > player.mana:
        zone.out.notify(player.character, "Not enough mana.", "error")
        return False
    if skill.spec.cost:
        stats.set_mana(zone, player, player.mana - skill.spec.cost)
    ready_at = player.cooldowns[bar_name] = zone.tick + skill.cooldown_ticks
    player.combo = (
        (bar_name, skill.spec.next, ready_at + to_ticks(skill.spec.combo_window)) if skill.spec.next else None
    )
    aim = None if intent.x is None or intent.y is None else (intent.x, intent.y)
    direction = combat.direction_towards(player, aim, diagonals=skill.spec.diagonals)
    if skill.spec.shape == "melee":
        direction = _towards_an_enemy(zone, player, skill, direction)
    combat.begin(zone, player, skill, direction, aim)
    return True


def _next_hit(zone: ZoneState, player: Player, bar_name: str) -> Skill:
    skills = zone.world.skills
    if player.combo and player.combo[0] == bar_name and zone.tick <= player.combo[2]:
        return skills.get(player.combo[1], skills[bar_name])
    return skills[bar_name]


def _towards_an_enemy(zone: ZoneState, player: Player, skill: Skill, direction: int) -> int:
    occupants, offsets = zone.objects.occupants, zone.grid.offsets
    for turn in _TURNS if skill.spec.diagonals else _TURNS[:4]:
        way = (direction + turn) & 7
        if (not turn or player.spot + offsets[way] in occupants) and combat.first_ahead(zone, player, skill, way):
            return way
    return direction


def _interact(zone: ZoneState, player: Player, body_id: int) -> bool:
    body = zone.objects.by_id.get(body_id)
    if body is None or player.distance_to(body.x, body.y) >= 2:
        return False
    if isinstance(body, Fixture) and fixtures.within_touch(zone, player, body):
        fixtures.use(zone, player, body)
        return True
    return (
        isinstance(body, GroundItem)
        and can_see(zone.grid, player.cell, body.cell)
        and ground.pick_up(zone, player, body)
    )
