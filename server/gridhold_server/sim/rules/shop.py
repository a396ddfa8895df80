"""A shop: it sells its wares at their prices, and buys any priced item for half."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from gridhold_server.model.world import ItemKind, World
from gridhold_server.sim.rules import inventory
from gridhold_server.sim.rules.transaction import Refused, Transaction
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.screens import item_tile
from gridhold_shared.language import Text
from gridhold_shared.panels import Buttons, Choice, Part, Tiles, Words


class Shop:
    title = ""

    def __init__(self, world: World, player: PlayerState, wares: Sequence[ItemKind], greeting: str) -> None:
        self._world, self._player, self._wares, self._greeting = world, player, wares, greeting
        self._remark, self._selling = greeting, False
        self.is_open = True

    @property
    def name(self) -> str:
        return "shop: sell" if self._selling else "shop: buy"

    def parts(self) -> list[Part]:
        bag = self._player.bag
        if self._selling:
            tiles = [self._tile("sell", kind, kind.spec.price // 2, count) for kind, count in self._spares()]
            text = self._remark or (
                Text("What are you selling?") if tiles else Text("You have nothing that I would buy.")
            )
            buttons = [Choice(action="back", text=Text("Back"))]
        else:
            tiles = [self._tile("buy", kind, kind.spec.price, bag.count(kind.name)) for kind in self._wares]
            text, buttons = (
                self._remark,
                [Choice(action="selling", text=Text("Sell")), Choice(action="leave", text=Text("Goodbye"))],
            )
        return [Words(text=text), Tiles(choices=tiles), Buttons(choices=buttons)]

    def press(self, change: Transaction, action: str) -> None:
        verb, _, name = action.partition(" ")
        if name:
            try:
                with change.nested() as deal:
                    (self._buy if verb == "buy" else self._sell)(deal, self._world.items[name])
            except Refused as refusal:
                self._remark = str(refusal)
        else:
            self.is_open, self._selling = verb != "leave", verb == "selling"
            self._remark = "" if self._selling else self._greeting

    def _buy(self, deal: Transaction, kind: ItemKind) -> None:
        inventory.give(deal, self._player, kind.name)
        deal.move_gold(kind.spec.price, self._player.bag, None)
        deal.notify(self._player, Text("Received {item}.", item=Text(kind.title)), "reward")
        self._remark = Text("Anything else?")

    def _sell(self, deal: Transaction, kind: ItemKind) -> None:
        if all(spare is not kind for spare, _ in self._spares()):
            raise Refused(Text("That is no longer there."))
        inventory.take(deal, self._player, kind.name)
        deal.move_gold(kind.spec.price // 2, None, self._player.bag)
        deal.notify(self._player, Text("Received {n} gold.", n=kind.spec.price // 2), "reward")
        self._remark = ""

    def _spares(self) -> list[tuple[ItemKind, int]]:
        """By title, so that none moves under the pointer until its last is sold."""
        counts = Counter[str]()
        for item in self._player.bag.items.values():
            if not item.slot:
                counts[item.kind] += item.count
        known = (self._world.items[name] for name in counts if name in self._world.items)
        kinds = sorted((kind for kind in known if kind.spec.price // 2), key=attrgetter("title", "name"))
        return [(kind, counts[kind.name]) for kind in kinds]

    def _tile(self, verb: str, kind: ItemKind, price: int, count: int) -> Choice:
        bag = self._player.bag
        return item_tile(
            self._world,
            kind.name,
            action=f"{verb} {kind.name}",
            price=price,
            count=count,
            dimmed=verb == "buy" and (price > bag.gold or (bag.is_full and not count % kind.spec.stack)),
        )
