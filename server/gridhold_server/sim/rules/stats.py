"""The numbers that follow from a level, equipment and effects, and health and mana within them."""

from bisect import bisect_right

from gridhold_server.model.ledger import Located, Whereabouts
from gridhold_server.sim.state.bodies import Player
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared import events as op
from gridhold_shared.clock import TICKS_PER_SECOND, to_ticks
from gridhold_shared.events import Details

FIGHT_TICKS = to_ticks(5)  # a fight lasts this long after the last blow given or taken


def refresh(zone: ZoneState, player: Player) -> None:
    """Works out again all that follows from experience, equipment and effects."""
    spec, items = player.spec, zone.world.items
    worn = [items[item.kind].spec for item in player.bag.values() if item.equipped and item.kind in items]
    gained = bisect_right(spec.levels, player.xp)
    player.level = gained + 1
    player.max_hp = spec.hp + gained * spec.hp_per_level
    player.max_mana = spec.mana + gained * spec.mana_per_level
    player.attack = spec.attack + gained * spec.attack_per_level + sum(item.attack for item in worn)
    player.defence = spec.defence + sum(item.defence for item in worn)
    details: Details = {"name": player.name}
    if gained:
        details |= {"level": player.level, "max_hp": player.max_hp}
    if player.effects:
        details["effects"] = sorted(player.effects)
    zone.objects.set_details(player, details)
    zone.objects.set_pace(player, player.pace_at(spec.speed))
    zone.objects.set_hp(player, min(player.hp, player.max_hp))


def heal(zone: ZoneState, player: Player, amount: int) -> None:
    if player.hp:
        zone.objects.set_hp(player, min(player.max_hp, player.hp + amount))


def set_mana(zone: ZoneState, player: Player, mana: int) -> None:
    player.mana = min(mana, player.max_mana)
    zone.out.tell(player.character, op.MANA, player.mana, player.max_mana)
    start_recovering(zone, player)


def start_recovering(zone: ZoneState, player: Player) -> None:
    spec = player.spec
    lacking = (spec.hp_regen and player.hp < player.max_hp) or (spec.mana_regen and player.mana < player.max_mana)
    if lacking and not player.recovering:
        player.recovering = True
        zone.timers.set(zone.tick + TICKS_PER_SECOND, Timer.REGENERATE, player.id)


def regenerate(zone: ZoneState, player: Player) -> None:
    if zone.tick - player.fought_at >= FIGHT_TICKS:
        heal(zone, player, player.spec.hp_regen)
    if player.mana < player.max_mana:
        set_mana(zone, player, player.mana + player.spec.mana_regen)
    player.recovering = False
    start_recovering(zone, player)


def locate(zone: ZoneState, player: Player) -> None:
    if (where := whereabouts_of(zone, player)) != player.saved:
        player.saved = where
        zone.out.changes.append(Located(player.character, where))


def whereabouts_of(zone: ZoneState, player: Player) -> Whereabouts:
    return Whereabouts(zone.plan.name, player.x, player.y, player.hp, player.mana)
