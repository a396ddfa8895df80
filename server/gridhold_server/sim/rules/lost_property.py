"""What was dropped in a copy of a zone goes back to whoever dropped it, once that copy has closed."""

from contextlib import suppress

from gridhold_server.model.ledger import Contents, Item, lost_of
from gridhold_server.sim.rules import ground, inventory
from gridhold_server.sim.rules.transaction import Refused, Transaction
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.bodies import GroundItem
from gridhold_server.sim.state.holdings import Holdings
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.language import Text


def sweep(zone: ZoneState) -> None:
    with Transaction(zone) as change:
        for lying in list(zone.objects.by_id.values()):
            if isinstance(lying, GroundItem) and (item := lying.item) and item.dropped_by:
                lost = Holdings(lost_of(item.dropped_by), Contents())
                change.move_item(Item(item.uid, item.kind, count=item.count), zone.ground, lost)
                zone.objects.remove(lying)
                zone.out.swept.append(item.dropped_by)


def hand_back(zone: ZoneState, player: PlayerState, items: tuple[Item, ...]) -> None:
    lost = Holdings(lost_of(player.character), Contents(items))
    for item in items:
        with suppress(Refused), Transaction(zone) as change:
            inventory.stow(change, item, lost, player.bag)
            title = Text(zone.world.looks[ground.look_of(zone, item)].title)
            news = Text.plural(
                "{item}, which you left behind, is back in your bag.",
                "{item} x{n}, which you left behind, are back in your bag.",
                n=item.count,
                item=title,
            )
            change.notify(player, news, "reward")
    if lost.items:
        zone.out.notify(player.character, Text("Make room in your bag for what you left behind."))
