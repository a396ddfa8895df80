"""Gaining and losing items and experience. Items of a kind that stacks share places in the bag."""

from collections import Counter
from dataclasses import replace
from functools import partial

from gridhold_server.model.inputs import ShowLevel
from gridhold_server.model.ledger import MAX_GOLD, Fare, Item
from gridhold_server.sim.rules import stats, whereabouts
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.holdings import Holdings
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.language import Text

MAX_ITEMS = 400  # places. A reward may overfill the bag, so that it is never lost, but not without end


def transfers_paused(zone: ZoneState, player: PlayerState) -> bool:
    if zone.store_paused:
        zone.out.notify(player.character, Text("Saving is paused, so that has to wait a moment."), "error")
    return zone.store_paused


def new_item(zone: ZoneState, kind: str, count: int = 1) -> Item:
    zone.last_uid += 1
    return Item(zone.last_uid, kind, count=count)


def stack_size(zone: ZoneState, kind: str) -> int:
    return zone.world.items[kind].spec.stack if kind in zone.world.items else 1


def stow(
    change: Transaction, item: Item, source: Holdings | None, holdings: Holdings, *, overfill: bool = False
) -> None:
    """Tops up the stacks that are there, and gives the rest a place of its own."""
    if (left := item.count - _top_up(change, item, source, holdings)) > 0:
        change.move_item(Item(item.uid, item.kind, count=left), source, holdings, overfill=overfill)


def give(change: Transaction, player: PlayerState, kind: str, count: int = 1, *, overfill: bool = False) -> None:
    size = stack_size(change.zone, kind)
    for left in range(count, 0, -size):
        stow(change, new_item(change.zone, kind, min(left, size)), None, player.bag, overfill=overfill)


def take(change: Transaction, player: PlayerState, kind: str, count: int = 1) -> bool:
    """Destroys that many, from the smallest stacks first and those that are worn last; or with too few none."""
    if player.bag.count(kind) < count:
        return False
    held = (item for item in player.bag.items.values() if item.kind == kind)
    for item in sorted(held, key=lambda item: (bool(item.slot), item.count)):
        if count > 0:
            part_with(change, player, item, replace(item, count=min(count, item.count)), None)
            count -= item.count
    return True


def part_with(change: Transaction, player: PlayerState, stack: Item, part: Item, destination: Holdings | None) -> None:
    change.move_item(replace(part, slot=""), player.bag, destination, out_of=stack.uid)
    if stack.slot:
        stats.refresh(change.zone, player.actor)


def split(zone: ZoneState, stack: Item, count: int) -> Item:
    """What so many of it will be, once they are moved."""
    return stack if count >= stack.count else new_item(zone, stack.kind, count)


def transfer(
    change: Transaction, kind: str, count: int, source: Holdings, destination: Holdings, *, overfill: bool = False
) -> int:
    """Moves up to that many that are not worn, the smallest stacks first, and says how many there was room for."""
    size, left = stack_size(change.zone, kind), count
    for uid in sorted(_stacks(source, kind), key=lambda uid: source.items[uid].count):
        for there in [destination.items[it] for it in _stacks(destination, kind)]:
            if uid in source.items and (part := min(size - there.count, source.items[uid].count, left)) > 0:
                change.move_item(replace(there, count=part), source, destination, out_of=uid)
                left -= part
        if left and uid in source.items and (overfill or not destination.is_full):
            rest = split(change.zone, source.items[uid], left)
            change.move_item(rest, source, destination, out_of=uid, overfill=overfill)
            left -= rest.count
        if not left or uid in source.items:
            break
    return count - left


def spares(holdings: Holdings) -> Counter[str]:
    """How many of each kind are not worn."""
    counts = Counter[str]()
    for item in holdings.items.values():
        counts[item.kind] += 0 if item.slot else item.count
    return counts


def restack(change: Transaction, holdings: Holdings) -> None:
    """Joins what can share a place, such as items that were saved before their kind had a `stack`."""
    with_room = [it for it in holdings.items.values() if not it.slot and it.count < stack_size(change.zone, it.kind)]
    first_of = {item.kind: item for item in reversed(with_room)}
    for item in reversed(with_room):
        if item is not first_of[item.kind]:
            _top_up(change, holdings.items[item.uid], holdings, holdings)


def refund(zone: ZoneState, player: PlayerState, fare: Fare) -> None:
    if fare not in player.fares:
        return
    at = player.fares.index(fare)
    player.fares = player.fares[:at] + player.fares[at + 1 :]
    with Transaction(zone) as change:
        change.move_gold(min(fare.gold, MAX_GOLD - player.bag.gold), None, player.bag)
        for kind, count in fare.items:
            give(change, player, kind, count, overfill=True)
        change.notify(player, Text("Your fare was given back."), "reward")
    whereabouts.locate(zone, player)


def gain_xp(change: Transaction, player: PlayerState, amount: int) -> None:
    zone, before = change.zone, player.level
    change.add_xp(player, amount)
    if (gained := player.spec.level_at(player.xp) - before) > 0:
        change.assign(player, "unshown_levels", player.unshown_levels + gained)
        stats.refresh(zone, player.actor)
        stats.heal(zone, player.actor, player.actor.max_hp)
        stats.set_mana(zone, player, player.max_mana)
        change.notify(player, Text("You reached level {level}!", level=player.level), "reward")
        change.then(partial(zone.out.after_commit.append, ShowLevel(player.character, player.level)))
        for level in range(before + 1, player.level + 1):
            change.then(partial(zone.scripts.trigger, player, "level", str(level), level))


def show_level(zone: ZoneState, player: PlayerState, committed: int) -> None:
    player.unshown_levels = min(player.unshown_levels, max(0, player.level - committed))
    stats.refresh(zone, player.actor)


def _top_up(change: Transaction, item: Item, source: Holdings | None, holdings: Holdings) -> int:
    """Moves as many as fit into the stacks before it, and says how many."""
    size, moved = stack_size(change.zone, item.kind), 0
    for stack in [*holdings.items.values()] if size > 1 else ():
        if stack.uid == item.uid:
            break
        if stack.kind == item.kind and not stack.slot and (count := min(size - stack.count, item.count - moved)) > 0:
            change.move_item(replace(stack, count=count), source, holdings, out_of=item.uid)
            moved += count
    return moved


def _stacks(holdings: Holdings, kind: str) -> list[int]:
    return [item.uid for item in holdings.items.values() if item.kind == kind and not item.slot]
