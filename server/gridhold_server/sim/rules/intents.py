"""What players ask for. The zone times every step and attack, so sending faster gains nothing."""

from gridhold_server.model.inputs import Served, ZoneIntent
from gridhold_server.model.rules import PLAYERS
from gridhold_server.model.world import Skill
from gridhold_server.sim.rules import (
    belongings,
    combat,
    effects,
    fixtures,
    ground,
    inventory,
    movement,
    pets,
    screens,
    stats,
    using,
)
from gridhold_server.sim.rules.transaction import Refused
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.bodies import GroundItem
from gridhold_server.sim.state.screens import CLOSE
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared import events as op
from gridhold_shared.clock import TICK_MS, to_ticks
from gridhold_shared.events import Travel
from gridhold_shared.language import Text
from gridhold_shared.movement import BANK_MS, jump_ms, jump_to, step_ms, step_to
from gridhold_shared.requests import (
    Arrange,
    Attack,
    Dismiss,
    Drop,
    Interact,
    Jump,
    Open,
    Press,
    Step,
    Turn,
    Use,
)
from gridhold_shared.sight import can_see

MAX_QUEUED = 32
EARLY_ATTACK_TICKS = 5  # jitter brings honest attacks early: they wait this long, and earlier ones are refused
NEXT_STEP_GRACE_MS = 150  # how late a walker's next step may be before they count as standing
_FOR_THE_DEAD_TOO = (Press, Open, Served, Arrange)
_TURNS = (0, 2, 6, 4, 1, 7, 3, 5)


def enqueue(zone: ZoneState, character: int, intent: ZoneIntent) -> None:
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
        queue, actor, began_at = player.intents, player.actor, player.actor.spot
        # One move a tick, so that nobody passes through a projectile or beyond a portal.
        while queue and actor.spot == began_at:
            try:
                applied = _attempt(zone, player, queue[0]) if actor.hp or type(queue[0]) in _FOR_THE_DEAD_TOO else False
            except Refused as refusal:
                zone.out.notify(character, str(refusal), "error")
                applied = False
            if applied is None:
                break
            zone.out.tell(player.character, op.APPLIED if applied else op.REFUSED, queue.pop(0).seq)
        if not queue:
            zone.acting.remove(character)


def _attempt(zone: ZoneState, player: PlayerState, intent: ZoneIntent) -> bool | None:
    """Applied, refused, or None for not yet."""
    if type(intent) is Step or type(intent) is Jump:
        return _move(zone, player, intent)
    if type(intent) is Attack:
        return _attack(zone, player, intent)
    match intent:
        case Turn():
            zone.objects.face(player.actor, intent.direction)
            return True
        case Served():
            return intent.applied
        case Open():
            return screens.open_screen(zone, player, intent.screen)
        case Press(action=None):
            return _press(zone, player, intent)
        case Press(action="") if screens.press(zone, player, intent.panel, CLOSE, {}):  # even while saving is paused
            return True
        case _ if inventory.transfers_paused(zone, player):
            return False
        case Press():
            return _press(zone, player, intent)
        case Arrange():
            return belongings.arrange(zone, player, intent.hotkeys)
        case Dismiss():
            return pets.dismiss(zone, player, intent.id)
        case Interact():
            return _interact(zone, player, intent.id)
        case Use():
            return using.use(zone, player, intent.uid)
        case Drop():
            return ground.drop(zone, player, intent.uid, intent.count)
    return False


def _press(zone: ZoneState, player: PlayerState, intent: Press) -> bool:
    answered = zone.scripts.answer(player, intent.panel, intent.action, intent.values or {})
    return answered or screens.press(zone, player, intent.panel, intent.action, intent.values or {})


def _move(zone: ZoneState, player: PlayerState, intent: Step | Jump) -> bool | None:
    actor, now_ms, objects, direction = player.actor, zone.tick * TICK_MS, zone.objects, intent.direction
    if "move" in actor.blocks:
        return False
    if actor.ready_ms > now_ms:
        return None
    stepping, left = type(intent) is Step, actor.cell
    landing = (step_to if stepping else jump_to)(zone.grid, actor.spot, direction)
    occupant, friend, aside = objects.occupants.get(landing or 0), None, None
    if isinstance(occupant, Actor) and (_makes_way(zone, occupant) or combat.are_in_one_party(actor, occupant)):
        if occupant.player and _is_walking_on(occupant, direction, now_ms):
            return None
        friend, aside = occupant, movement.place_to_yield(zone, occupant, actor.spot)
    if landing is None or (occupant and not aside):
        objects.face(actor, direction)
        return False
    if friend:
        objects.vacate(friend)
    if stepping:
        objects.step(actor, direction, landing)
    else:
        actor.facing = direction
        objects.place(actor, landing, Travel.JUMP)
    if friend and aside:
        movement.shove(zone, friend, aside)
    took_ms = step_ms(actor.pace_ms, direction) if stepping else jump_ms(actor.pace_ms)
    actor.ready_ms, player.stood_at = max(actor.ready_ms, now_ms - BANK_MS) + took_ms, None
    zone.counters.player_steps += 1
    movement.moved(zone, actor, left)
    return True


def _makes_way(zone: ZoneState, actor: Actor) -> bool:
    """For a player: any pet does, and whoever else can walk and cannot be fought."""
    return actor.is_pet or (bool(actor.player or actor.kind.brain) and actor.side not in zone.enemies[PLAYERS])


def _is_walking_on(ahead: Actor, direction: int, now_ms: int) -> bool:
    """Two who walk in file would otherwise swap each other back for ever."""
    same_way = (ahead.facing - direction + 1) % 8 <= 2
    return same_way and now_ms < ahead.ready_ms + BANK_MS + NEXT_STEP_GRACE_MS


def _attack(zone: ZoneState, player: PlayerState, intent: Attack) -> bool | None:
    actor, bar = player.actor, belongings.skills_of(zone, player)
    if intent.slot >= len(bar):
        return False
    bar_name = bar[intent.slot]
    busy_until = max(actor.staggered_until, actor.cast.lands_at + 1 if actor.cast else 0)
    early = max(actor.cooldowns.get(bar_name, 0), busy_until) - zone.tick
    if early > 0:
        return None if early <= EARLY_ATTACK_TICKS else False
    skill = _next_hit(zone, player, bar_name)
    if actor.blocks and effects.forbids(actor, skill):
        return False
    if cost := skill.spec.cost:
        if cost > player.mana:
            raise Refused(Text("Not enough mana."))
        stats.set_mana(zone, player, player.mana - cost)
    ready_at = actor.cooldowns[bar_name] = zone.tick + skill.cooldown_ticks
    player.combo = (
        (bar_name, skill.spec.next, ready_at + to_ticks(skill.spec.combo_window)) if skill.spec.next else None
    )
    aim = None if intent.x is None or intent.y is None else (intent.x, intent.y)
    direction = combat.direction_towards(actor, None if skill.shape == "self" else aim, diagonals=skill.diagonals)
    if skill.shape == "melee":
        direction = _towards_an_enemy(zone, actor, skill, direction)
    combat.begin(zone, actor, skill, direction, aim)
    return True


def _next_hit(zone: ZoneState, player: PlayerState, bar_name: str) -> Skill:
    skills = zone.world.skills
    if player.combo and player.combo[0] == bar_name and zone.tick <= player.combo[2]:
        return skills.get(player.combo[1], skills[bar_name])
    return skills[bar_name]


def _towards_an_enemy(zone: ZoneState, actor: Actor, skill: Skill, direction: int) -> int:
    occupants, offsets = zone.objects.occupants, zone.grid.offsets
    for turn in _TURNS if skill.diagonals else _TURNS[:4]:
        way = (direction + turn) & 7
        if (not turn or actor.spot + offsets[way] in occupants) and combat.first_ahead(zone, actor, skill, way):
            return way
    return direction


def _interact(zone: ZoneState, player: PlayerState, body_id: int) -> bool:
    actor, body = player.actor, zone.objects.by_id.get(body_id)
    if body is None:
        return False
    if body.placement and fixtures.within_touch(zone, actor, body):
        fixtures.use(zone, player, body, body.placement)
    elif (
        isinstance(body, GroundItem)
        and actor.distance_to(body.x, body.y) < 2
        and can_see(zone.grid, actor.cell, body.cell)
    ):
        ground.pick_up(zone, player, body)
    else:
        return False
    return True
