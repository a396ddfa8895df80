"""Items and gold on the ground."""

from dataclasses import replace

from gridhold_server.model.ledger import Item
from gridhold_server.model.world import GOLD_LOOK, UNKNOWN_ITEM_LOOK
from gridhold_server.sim.rules import inventory
from gridhold_server.sim.rules.transaction import Refused, Transaction
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.bodies import GroundItem
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import to_ticks
from gridhold_shared.events import Details
from gridhold_shared.grid import Cell
from gridhold_shared.language import Text

RESERVED_TICKS = to_ticks(20)
LOOT_TICKS = to_ticks(120)  # what a player dropped stays for ever
# Dropped items in one chunk. Past the first number each character still has the second, and the third bounds a frame.
SHARED_DROPS, OWN_DROPS, MAX_DROPS = 200, 30, 2000


def look_of(zone: ZoneState, item: Item | None) -> int:
    if item is None:
        return GOLD_LOOK
    return zone.world.items[item.kind].look if item.kind in zone.world.items else UNKNOWN_ITEM_LOOK


def drop_loot(zone: ZoneState, victim: Actor, helpers: list[PlayerState]) -> None:
    reward = victim.kind.reward
    piles: list[tuple[Item | None, Details]] = []
    if any(reward.gold) and (amount := zone.random.randint(min(reward.gold), max(reward.gold))):
        piles.append((None, {"amount": amount}))
    for loot in reward.loot:
        if zone.random.random() < loot.chance:
            size = inventory.stack_size(zone, loot.item)
            stacks = (inventory.new_item(zone, loot.item, min(left, size)) for left in range(loot.count, 0, -size))
            piles += [(stack, _details_of(stack)) for stack in stacks]
    for item, details in piles:
        lying = GroundItem(look_of(zone, item), item, details)
        zone.objects.add(lying, victim.spot, solid=False)
        zone.timers.set(zone.tick + LOOT_TICKS, Timer.REMOVE, lying.id)
        if helpers:
            lying.reserved_for, zone.reserved[lying.id] = tuple(player.character for player in helpers), lying
            details["reserved"] = [player.actor.id for player in helpers]
            zone.timers.set(zone.tick + RESERVED_TICKS, Timer.END_RESERVATION, lying.id)


def show_reservations(zone: ZoneState, player: PlayerState) -> None:
    """A character who comes back has a new actor, and clients know only actors."""
    for lying in zone.reserved.values():
        if player.character in lying.reserved_for:
            here = [zone.players[it].actor.id for it in lying.reserved_for if it in zone.players]
            zone.objects.set_details(lying, lying.details | {"reserved": here})


def end_reservation(zone: ZoneState, lying: GroundItem) -> None:
    lying.reserved_for, details = (), lying.details.copy()
    del details["reserved"], zone.reserved[lying.id]
    zone.objects.set_details(lying, details)


def show(zone: ZoneState, item: Item) -> None:
    """An item that the zone's ground holds. If its cell is gone, it lies at the start."""
    assert item.cell
    zone.objects.add(
        GroundItem(look_of(zone, item), item, _details_of(item)), reachable_spot(zone, item.cell), solid=False
    )


def reachable_spot(zone: ZoneState, cell: Cell) -> int:
    return zone.grid.spot(*(zone.plan.start_cell("start") if zone.plan.layout.grid.is_blocked(*cell) else cell))


def drop(zone: ZoneState, player: PlayerState, uid: int, count: int) -> bool:
    item, actor = player.bag.items.get(uid), player.actor
    if item is None:
        return False
    lying = (body.item for body in actor.chunk.bodies.values() if isinstance(body, GroundItem))
    droppers = [it.dropped_by for it in lying if it and it.cell]
    if len(droppers) >= (SHARED_DROPS if droppers.count(player.character) >= OWN_DROPS else MAX_DROPS):
        raise Refused(Text("Too much is lying about here. Drop it somewhere else."))
    dropped = replace(inventory.split(zone, item, count), slot="", cell=actor.cell, dropped_by=player.character)
    with Transaction(zone) as change:
        inventory.part_with(change, player, item, dropped, zone.ground)
    show(zone, dropped)
    return True


def pick_up(zone: ZoneState, player: PlayerState, lying: GroundItem) -> None:
    if lying.reserved_for and player.character not in lying.reserved_for:
        raise Refused(Text("That is reserved for those who fought."))
    with Transaction(zone) as change:
        if item := lying.item:
            kind = zone.world.items.get(item.kind)
            if kind and not kind.spec.tradeable and item.dropped_by not in (0, player.character):
                raise Refused(Text("That cannot change hands."))
            inventory.stow(change, item, zone.ground if item.cell else None, player.bag)
        else:
            change.move_gold(lying.details["amount"], None, player.bag)
        change.notify(player, _picked_up(Text(zone.world.looks[lying.look].title), lying), "reward")
    zone.reserved.pop(lying.id, None)
    zone.objects.remove(lying)


def _picked_up(title: Text, lying: GroundItem) -> Text:
    if lying.item is None:
        return Text("Picked up {n} gold.", n=lying.details["amount"])
    if lying.item.count > 1:
        return Text("Picked up {item} x{n}.", item=title, n=lying.item.count)
    return Text("Picked up {item}.", item=title)


def _details_of(item: Item) -> Details:
    return {"uid": item.uid, "amount": item.count} if item.count > 1 else {"uid": item.uid}
