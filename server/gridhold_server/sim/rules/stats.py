"""Stats, which are worked out again whenever a source of them changes, and health and mana within them."""

import math
from collections.abc import Iterator

from gridhold_server.model.ledger import CLASS
from gridhold_server.model.rules import Modifier
from gridhold_server.model.specs import EffectSpec, ItemSpec
from gridhold_server.sim.rules import outfits
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared import events as op
from gridhold_shared.clock import TICK_MS, TICKS_PER_SECOND, to_ticks
from gridhold_shared.events import Details, State
from gridhold_shared.movement import longest_rest_ms

FIGHT_TICKS = to_ticks(5)  # a fight lasts this long after the last blow given or taken
PET_RECOVERY = 0.05  # of its health each second, out of a fight


def refresh(zone: ZoneState, actor: Actor) -> None:
    """Works out all that follows from its kind or class, level, equipment and effects, and shows it."""
    player, in_force, before = actor.player, effects_on(zone, actor), actor.stats
    modifiers = [
        Modifier(spec.stats, spec.times, actor.effects[name].stacks)
        for name, spec in in_force.items()
        if spec.stats or spec.times
    ]
    if player:
        _take_up_class(zone, player)
        modifiers += _progress_of(zone, player)
    kind = actor.kind
    actor.stats = zone.world.rules.derive(kind.base, modifiers, kind.stats) if modifiers else kind.stats
    actor.blocks = tuple(sorted({action for spec in in_force.values() for action in spec.blocks}))
    zone.objects.set_details(actor, _details_of(zone, actor, sorted(in_force)) or None)
    zone.objects.set_hp(actor, min(actor.hp, actor.max_hp))
    if actor.stats["speed"] > before["speed"]:
        _hurry_step(zone, actor)
    if player:  # a brain chooses its pace step by step
        zone.objects.set_pace(actor, round(1000 / actor.stats["speed"]))
        if actor.stats != before:
            zone.changed_owners[player.character] = player
        if actor.stats["mana"] != before["mana"]:
            set_mana(zone, player, player.mana)
        elif actor.stats["hp"] > before["hp"]:
            start_recovering(zone, player)


def effects_on(zone: ZoneState, actor: Actor) -> dict[str, EffectSpec]:
    """The numbers of each. One that the world no longer has does nothing."""
    known = zone.world.rules.effects
    return {name: known[name].changed(it.changes) for name, it in actor.effects.items() if name in known}


def worn_by(zone: ZoneState, player: PlayerState) -> list[ItemSpec]:
    kinds = zone.world.items
    return [kinds[item.kind].spec for item in player.bag.items.values() if item.slot and item.kind in kinds]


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
    if not player.recovering and (lacking or any(pet.hp < pet.max_hp for pet in zone.objects.summons_of(actor))):
        player.recovering = True
        zone.timers.set(zone.tick + TICKS_PER_SECOND, Timer.REGENERATE, actor.id)


def regenerate(zone: ZoneState, player: PlayerState) -> None:
    if not is_fighting(zone, player):
        heal(zone, player.actor, player.spec.hp_regen)
        for pet in zone.objects.summons_of(player.actor):
            heal(zone, pet, math.ceil(pet.max_hp * PET_RECOVERY))
    if player.mana < player.max_mana:
        set_mana(zone, player, player.mana + player.spec.mana_regen)
    player.recovering = False
    start_recovering(zone, player)


def is_fighting(zone: ZoneState, player: PlayerState) -> bool:
    return zone.tick - player.fought_at < FIGHT_TICKS


def _hurry_step(zone: ZoneState, actor: Actor) -> None:
    latest_ms = zone.tick * TICK_MS + longest_rest_ms(round(1000 / actor.stats["speed"]))
    if actor.ready_ms > latest_ms and actor.state is not State.ATTACK:  # or it is the recovery from a blow
        actor.ready_ms = latest_ms
        zone.brains.wake_early(actor)


def _take_up_class(zone: ZoneState, player: PlayerState) -> None:
    """One that the world no longer has stays saved, and meanwhile they play as `[player]` says."""
    chosen = player.hero_class = zone.world.classes.get(str(player.bag.variables.get(CLASS)), zone.classless)
    player.actor.kind, player.bag.capacity = chosen.kind, chosen.spec.bag_size
    player.level = chosen.spec.level_at(player.xp)
    zone.objects.set_look(player.actor, chosen.kind.look)


def _progress_of(zone: ZoneState, player: PlayerState) -> Iterator[Modifier]:
    if player.level > 1:
        yield Modifier(player.spec.growth, repeats=player.level - 1)
    for spec in worn_by(zone, player):
        yield Modifier(spec.bonuses)


def _details_of(zone: ZoneState, actor: Actor, effects: list[str]) -> Details:
    """How it differs from its kind, for clients."""
    details = Details()
    if player := actor.player:
        details["name"] = actor.name
        if player.guild:
            details["guild"] = player.guild
        if (shown_level := player.level - player.unshown_levels) > 1:
            details["level"] = shown_level
        if (look := outfits.look_in(player, player.shown_outfit)) != player.spec.sprite:
            details["look"] = look
        if player.shown_outfit.items and (worn := outfits.layers_of(zone, player, player.shown_outfit)):
            details["worn"] = worn
    if actor.stats["hp"] != actor.kind.stats["hp"]:
        details["max_hp"] = actor.max_hp
    if effects:
        details["effects"] = effects
        details["doses"] = [[actor.effects[name].ends_at, actor.effects[name].stacks] for name in effects]
    if actor.blocks:
        details["blocks"] = [*actor.blocks]
    if actor.side != actor.kind.side:
        details["side"] = actor.side
    if actor.is_pet and actor.owner:
        details["owner"] = actor.owner.id
    return details
