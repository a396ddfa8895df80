"""Stats, which are worked out again whenever a source of them changes, and health and mana within them."""

from collections.abc import Iterator

from gridhold_server.model.rules import Modifier
from gridhold_server.model.specs import EffectSpec
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared import events as op
from gridhold_shared.clock import TICKS_PER_SECOND, to_ticks
from gridhold_shared.events import Details

FIGHT_TICKS = to_ticks(5)  # a fight lasts this long after the last blow given or taken


def refresh(zone: ZoneState, actor: Actor) -> None:
    """Works out all that follows from its kind, level, equipment and effects, and shows it."""
    rules, player, details = zone.world.rules, actor.player, Details()
    in_force = effects_on(zone, actor)
    modifiers = [Modifier(spec.stats, spec.times) for spec in in_force.values()]
    if player:
        player.level = player.spec.level_at(player.xp)
        modifiers += _progress_of(zone, player)
        details["name"] = actor.name
        if (shown_level := player.level - player.unshown_levels) > 1:
            details["level"] = shown_level
    before, actor.stats = actor.stats, rules.derive(actor.kind.stats, modifiers) if modifiers else actor.kind.stats
    if actor.stats["hp"] != actor.kind.stats["hp"]:
        details["max_hp"] = actor.max_hp
    if in_force:
        details["effects"] = sorted(in_force)
    zone.objects.set_details(actor, details or None)
    zone.objects.set_hp(actor, min(actor.hp, actor.max_hp))
    if player:  # a brain chooses its pace step by step
        zone.objects.set_pace(actor, round(1000 / actor.stats["speed"]))
        if actor.stats["mana"] != before["mana"]:
            set_mana(zone, player, player.mana)
        elif actor.stats["hp"] > before["hp"]:
            start_recovering(zone, player)


def effects_on(zone: ZoneState, actor: Actor) -> dict[str, EffectSpec]:
    """The numbers of each. One that the world no longer has does nothing."""
    known = zone.world.rules.effects
    return {name: known[name].changed(it.changes) for name, it in actor.effects.items() if name in known}


def heal(zone: ZoneState, actor: Actor, amount: int) -> None:
    if actor.hp:
        zone.objects.set_hp(actor, min(actor.max_hp, actor.hp + amount))


def set_mana(zone: ZoneState, player: PlayerState, mana: int) -> None:
    player.mana = min(mana, player.max_mana)
    zone.out.tell(player.character, op.MANA, player.mana, player.max_mana)
    start_recovering(zone, player)


def start_recovering(zone: ZoneState, player: PlayerState) -> None:
    spec, actor = player.spec, player.actor
    lacking = (spec.hp_regen and actor.hp < actor.max_hp) or (spec.mana_regen and player.mana < player.max_mana)
    if lacking and not player.recovering:
        player.recovering = True
        zone.timers.set(zone.tick + TICKS_PER_SECOND, Timer.REGENERATE, actor.id)


def regenerate(zone: ZoneState, player: PlayerState) -> None:
    if not is_fighting(zone, player):
        heal(zone, player.actor, player.spec.hp_regen)
    if player.mana < player.max_mana:
        set_mana(zone, player, player.mana + player.spec.mana_regen)
    player.recovering = False
    start_recovering(zone, player)


def is_fighting(zone: ZoneState, player: PlayerState) -> bool:
    return zone.tick - player.fought_at < FIGHT_TICKS


def _progress_of(zone: ZoneState, player: PlayerState) -> Iterator[Modifier]:
    if player.level > 1:
        yield Modifier(player.spec.growth, repeats=player.level - 1)
    for item in player.bag.items.values():
        if item.slot and (kind := zone.world.items.get(item.kind)):
            yield Modifier(kind.spec.bonuses)
