"""Who may wear what, and where."""

from collections import Counter
from dataclasses import replace

from gridhold_server.model.ledger import ITS_SLOT, Item
from gridhold_server.model.specs import ItemSpec
from gridhold_server.sim.rules import inventory, stats
from gridhold_server.sim.rules.transaction import Refused, Transaction
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.language import Text, listed


def lack(zone: ZoneState, player: PlayerState, spec: ItemSpec) -> str:
    """Why their class or level does not allow an item, if so."""
    requires, classes = spec.requires, zone.world.classes
    if spec.slot and spec.slot not in player.spec.slots:
        return Text("You have nowhere to wear that.")
    if requires.classes and player.hero_class.name not in requires.classes:
        return Text("That is only for: {classes}.", classes=listed(Text(classes[it].title) for it in requires.classes))
    return Text("That needs level {level}.", level=requires.level) if player.level < requires.level else ""


def require(zone: ZoneState, player: PlayerState, spec: ItemSpec) -> None:
    """Stats count only now: or an item would fall off whenever an effect weakened its wearer."""
    if lacking := lack(zone, player, spec):
        raise Refused(lacking)
    for name, least in spec.requires.stats.items():
        if player.actor.stats[name] < least:
            raise Refused(Text("That needs {stat}.", stat=zone.world.rules.stats[name].shown(least)))


def put_on(change: Transaction, player: PlayerState, item: Item, slot: str) -> None:
    """If the slot is full, in place of the first item in it."""
    zone, bag = change.zone, player.bag
    worn = [other for other in bag.items.values() if other.slot == slot and other.kind in zone.world.items]
    change.move_item(replace(inventory.split(zone, item, 1), slot=slot), bag, bag, out_of=item.uid, overfill=True)
    if len(worn) >= player.spec.slots.count(slot):
        take_off(change, player, worn[0])
    if item.count > 1 and len(bag.items) > player.spec.bag_size:
        raise Refused(Text("Your bag is full."))
    stats.refresh(zone, player.actor)


def take_off(change: Transaction, player: PlayerState, item: Item) -> None:
    change.move_item(replace(item, slot=""), player.bag, player.bag)
    inventory.restack(change, player.bag)
    stats.refresh(change.zone, player.actor)


def refit(change: Transaction, player: PlayerState) -> None:
    """Puts back in the bag what a changed world or class no longer allows. An unknown item stays as it is."""
    zone, bag, free = change.zone, player.bag, Counter(player.spec.slots)
    for item in [*bag.items.values()]:
        if item.slot and (kind := zone.world.items.get(item.kind)):
            slot = kind.spec.slot or ""
            if item.slot not in (slot, ITS_SLOT) or free[slot] < 1 or lack(zone, player, kind.spec):
                take_off(change, player, item)
                change.notify(player, Text("{item} went back into your bag.", item=Text(kind.title)))
                continue
            free[slot] -= 1
            if item.slot != slot:
                change.move_item(replace(item, slot=slot), bag, bag)
    inventory.restack(change, bag)
