from collections import Counter
from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Event, ZoneChecker
from gridhold_cli.simulation.errands import PRICE, WARE
from gridhold_server.model.ledger import GoldMoved, ItemMoved
from gridhold_server.sim.state.outcome import Outcome


class Shops(ZoneChecker):
    """In each tick a player pays the price of each ware that they buy, and gets half for each that they sell."""

    name = "shops"

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        wares, payments = Counter[int](), Counter[int]()  # by character: bought less sold
        for change in outcome.changes:
            match change:
                case ItemMoved(item, None, buyer) if buyer and item.kind == WARE:
                    wares[buyer.character] += item.count
                case ItemMoved(item, seller, None) if seller and item.kind == WARE:
                    wares[seller.character] -= item.count
                case GoldMoved(amount, buyer, None) if buyer and amount == PRICE:
                    payments[buyer.character] += 1
                case GoldMoved(amount, None, seller) if seller and amount == PRICE // 2:
                    payments[seller.character] -= 1
        if outcome.changes and wares != payments:
            raise self.violation(f"characters gained {dict(wares)} wares, and paid for {dict(payments)}")
