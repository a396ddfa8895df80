"""Items and gold on the ground."""

from gridhold_server.model.ledger import Dropped, Item
from gridhold_server.model.world import GOLD_LOOK, UNKNOWN_ITEM_LOOK
from gridhold_server.sim.rules import inventory
from gridhold_server.sim.state.bodies import GroundItem, Mob, Player
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import to_ticks
from gridhold_shared.events import Details

RESERVED_TICKS = to_ticks(20)
LOOT_TICKS = to_ticks(120)  # what a player dropped stays for ever
MAX_DROPPED_PER_CHUNK = 200  # which bounds a snapshot


def look_of(zone: ZoneState, kind: str) -> int:
    if not kind:
        return GOLD_LOOK
    return zone.world.items[kind].look if kind in zone.world.items else UNKNOWN_ITEM_LOOK


def drop_loot(zone: ZoneState, mob: Mob, helpers: list[Player]) -> None:
    spec = mob.kind.spec
    piles: list[tuple[str, Details]] = []
    if any(spec.gold) and (amount := zone.random.randint(min(spec.gold), max(spec.gold))):
        piles.append(("", {"amount": amount}))
    for loot in spec.loot:
        if zone.random.random() < loot.chance:
            piles += [(loot.item, {"uid": inventory.new_uid(zone)}) for _ in range(loot.count)]
    for kind, details in piles:
        item = GroundItem(look_of(zone, kind), kind, details, stored=None)
        zone.objects.add(item, mob.spot, solid=False)
        zone.timers.set(zone.tick + LOOT_TICKS, Timer.REMOVE, item.id)
        if helpers:
            item.reserved_for = tuple(player.character for player in helpers)
            details["reserved"] = [player.id for player in helpers]
            zone.timers.set(zone.tick + RESERVED_TICKS, Timer.END_RESERVATION, item.id)


def show_reservations(zone: ZoneState, player: Player) -> None:
    """A character who comes back has a new body, and clients know only bodies."""
    for timers in zone.timers.due.values():
        for timer, subject in timers:
            item = zone.objects.by_id.get(int(subject)) if timer is Timer.END_RESERVATION else None
            if isinstance(item, GroundItem) and player.character in item.reserved_for:
                here = [zone.players[it].id for it in item.reserved_for if it in zone.players]
                zone.objects.set_details(item, item.details | {"reserved": here})


def end_reservation(zone: ZoneState, item: GroundItem) -> None:
    item.reserved_for = ()
    details = item.details.copy()
    del details["reserved"]
    zone.objects.set_details(item, details)


def lay_stored(zone: ZoneState, item: Item, x: int, y: int) -> None:
    """Shows an item that the database has on this zone's ground. If its cell is gone, it lies at the start."""
    lying = GroundItem(look_of(zone, item.kind), item.kind, {"uid": item.uid}, stored=(x, y))
    zone.objects.add(lying, reachable_spot(zone, x, y), solid=False)


def reachable_spot(zone: ZoneState, x: int, y: int) -> int:
    if zone.plan.layout.grid.is_blocked(x, y):
        x, y = next(cell for cell in zone.plan.starts["start"].cells() if not zone.plan.layout.grid.is_blocked(*cell))
    return zone.grid.spot(x, y)


def drop(zone: ZoneState, player: Player, uid: int) -> bool:
    item = player.bag.get(uid)
    if item is None:
        return False
    if sum(type(body) is GroundItem for body in player.chunk.bodies.values()) >= MAX_DROPPED_PER_CHUNK:
        zone.out.notify(player.character, "Too much is lying about here. Drop it somewhere else.", "error")
        return False
    inventory.part_with(zone, player, item, Dropped(zone.plan.name, player.x, player.y))
    lay_stored(zone, item, player.x, player.y)
    return True


def pick_up(zone: ZoneState, player: Player, item: GroundItem) -> bool:
    refusal = ""
    if item.reserved_for and player.character not in item.reserved_for:
        refusal = "That is reserved for those who fought."
    elif not item.kind:
        refusal = "" if inventory.change_gold(zone, player, item.details["amount"]) else "You can carry no more gold."
    elif inventory.has_room(player):
        source = Dropped(zone.plan.name, *item.stored) if item.stored else None
        inventory.receive(zone, player, Item(item.details["uid"], item.kind), source)
    else:
        refusal = "Your bag is full."
    if refusal:
        zone.out.notify(player.character, refusal, "error")
        return False
    what = zone.world.looks[item.look].title if item.kind else f"{item.details['amount']} gold"
    zone.out.notify(player.character, f"Picked up {what}.", "reward")
    zone.objects.remove(item)
    return True
