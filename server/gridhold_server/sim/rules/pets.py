"""Pets. Which ones a player has is saved with their belongings, and actors are made to match."""

from collections import Counter
from functools import partial

from gridhold_server.model.ledger import PET_PREFIX
from gridhold_server.sim.rules import combat, movement, spawning, stats, threat
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.language import Text


def saved(zone: ZoneState, player: PlayerState) -> Counter[str]:
    """By kind. Those of a kind that the world no longer has stay saved, but do not count."""
    counts = {
        name.removeprefix(PET_PREFIX): it for name, it in player.bag.prefixed.items() if name.startswith(PET_PREFIX)
    }
    return Counter({kind: int(counts[kind]) for kind in sorted(counts) if kind in zone.world.monsters})


def adopt(change: Transaction, player: PlayerState, kind: str) -> bool:
    """False if they have as many as they may."""
    has_room = saved(change.zone, player).total() < player.spec.max_pets
    if has_room:
        _count(change, player, kind, 1)
    return has_room


def release(change: Transaction, player: PlayerState, kind: str) -> None:
    _count(change, player, kind, -1)


def dismiss(zone: ZoneState, player: PlayerState, pet_id: int) -> bool:
    pet = zone.objects.actor(pet_id)
    if pet is None or pet.id not in player.actor.summons:
        return False
    threat.dismiss(zone, pet)
    with Transaction(zone) as change:
        release(change, player, pet.kind.name)
    return True


def died(zone: ZoneState, pet: Actor, player: PlayerState) -> None:
    with Transaction(zone) as change:
        release(change, player, pet.kind.name)
        change.notify(player, Text("Your {pet} has died.", pet=Text(zone.world.looks[pet.look].title)), "error")


def muster(zone: ZoneState, player: PlayerState) -> None:
    """Brings those that are missing, and sends off the rest. The dead have none about, and nobody too many."""
    owner = player.actor
    missing = Counter([*saved(zone, player).elements()][: player.spec.max_pets if owner.alive else 0])
    for pet in zone.objects.summons_of(owner):
        pet.home = owner.cell
        missing[pet.kind.name] -= 1
        if missing[pet.kind.name] < 0:
            keep_wound(player, pet.kind.name, pet.hp, pet.max_hp)
            threat.dismiss(zone, pet)
    wounds = [*player.pet_wounds]
    for kind in [*missing.elements()]:
        for pet in spawning.summon(zone, owner, zone.world.monsters[kind], 1, rewards=False):
            if wound := next((it for it in wounds if it[0] == kind), None):
                wounds.remove(wound)
                pet.hp = min(wound[1], pet.max_hp)
            missing[kind] -= 1
    player.pet_wounds = _of_those_away(zone, player, wounds)
    if +missing:  # there is no free cell just now
        zone.timers.set_once(zone.tick + TICKS_PER_SECOND, Timer.REFIT, owner.id)
    stats.start_recovering(zone, player)


def keep_wound(player: PlayerState, kind: str, hp: int, max_hp: int) -> None:
    """Of a pet that goes away for a while, which must not heal it."""
    if 0 < hp < max_hp:
        player.pet_wounds += ((kind, hp),)


def join_fight(zone: ZoneState, owner: Actor, enemy: Actor) -> None:
    for pet in zone.objects.summons_of(owner):
        is_lost = pet.distance_to(owner.x, owner.y) > movement.LOST_CELLS  # there was no room for it at their side
        if not (pet.target or pet.return_by or is_lost) and enemy.alive and combat.are_enemies(zone, pet, enemy):
            threat.enlist(zone, pet, enemy, f"for {owner.name}")


def _of_those_away(zone: ZoneState, player: PlayerState, wounds: list[tuple[str, int]]) -> tuple[tuple[str, int], ...]:
    counted, kept = Counter(pet.kind.name for pet in zone.objects.summons_of(player.actor)), []
    for kind, hp in wounds:
        counted[kind] += 1
        if counted[kind] <= int(player.bag.variables.get(PET_PREFIX + kind, 0)):
            kept.append((kind, hp))
    return tuple(kept)


def _count(change: Transaction, player: PlayerState, kind: str, more: int) -> None:
    count = int(player.bag.variables.get(PET_PREFIX + kind, 0)) + more
    change.set_variable(player.bag, PET_PREFIX + kind, count if count > 0 else None)
    change.then(partial(muster, change.zone, player))
