"""Using an item in the bag: wearing it, taking it off, or using it up."""

from dataclasses import replace

from gridhold_server.model.ledger import Item
from gridhold_server.model.specs import ItemSpec
from gridhold_server.sim.rules import combat, equipment, inventory, stats
from gridhold_server.sim.rules.transaction import Refused, Transaction
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.language import Text


def use(zone: ZoneState, player: PlayerState, uid: int) -> bool:
    item = player.bag.items.get(uid)
    kind = zone.world.items.get(item.kind) if item else None
    if item is None or kind is None:
        return False
    if "use" in player.actor.blocks:
        raise Refused(Text("You cannot use items just now."))
    spec = kind.spec
    is_used_up = not spec.slot and bool(spec.heal or spec.mana or spec.effects)
    with Transaction(zone) as change:
        if item.slot:
            equipment.take_off(change, player, item)
        else:
            equipment.require(zone, player, spec)
            if spec.slot:
                equipment.put_on(change, player, item, spec.slot)
            elif is_used_up:
                _use_up(change, player, item, spec)
    zone.scripts.trigger(player, "use", item.kind, item.kind, holding="" if is_used_up else item.kind)
    return True


def _use_up(change: Transaction, player: PlayerState, item: Item, spec: ItemSpec) -> None:
    zone, actor = change.zone, player.actor
    if not (spec.effects or (spec.heal and actor.hp < actor.max_hp) or (spec.mana and player.mana < player.max_mana)):
        raise Refused(Text("You have no need of that now."))
    inventory.part_with(change, player, item, replace(item, count=1), None)
    combat.afflict(zone, actor, spec.doses, actor.id)
    stats.heal(zone, actor, spec.heal)
    stats.set_mana(zone, player, player.mana + spec.mana)
