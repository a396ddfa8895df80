"""A character's bank: the same one at every banker, for items and gold."""

from collections.abc import Mapping

from gridhold_server.model.ledger import MAX_GOLD
from gridhold_server.model.world import World
from gridhold_server.sim.rules import inventory
from gridhold_server.sim.rules.transaction import Refused, Transaction, place_of
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.holdings import Holdings
from gridhold_server.sim.state.screens import item_tile
from gridhold_shared.language import Text, joined
from gridhold_shared.panels import Buttons, Choice, NumberField, Part, Tiles, Words

AMOUNT = "amount"  # the field. Left empty, it means as much as fits


class Bank:
    """An action is "deposit" or "withdraw", with a kind of item or else for gold; or "leave"."""

    name, title = "bank", Text("Bank")

    def __init__(self, world: World, player: PlayerState, greeting: str) -> None:
        self._world, self._player, self._remark = world, player, greeting
        self._amount: int | None = None
        self.is_open = True

    def parts(self) -> list[Part]:
        bag, bank = self._player.bag, self._player.bank
        amount = NumberField(
            name=AMOUNT, label=Text("Amount"), value=self._amount, least=1, most=MAX_GOLD, if_empty=Text("All")
        )
        buttons = [
            Choice(action="deposit", text=Text("Deposit gold"), dimmed=not bag.gold),
            Choice(action="withdraw", text=Text("Withdraw gold"), dimmed=not bank.gold),
            Choice(action="leave", text=Text("Goodbye")),
        ]
        grids = self._grid(Text("Bag"), "deposit", bag), self._grid(Text("Bank"), "withdraw", bank)
        return [Words(text=self._remark), *grids, amount, Buttons(choices=buttons)]

    def press(self, change: Transaction, action: str, values: Mapping[str, str | int | None]) -> None:
        verb, _, kind = action.partition(" ")
        if verb == "leave":
            self.is_open = False
            return
        self._amount = amount if isinstance(amount := values[AMOUNT], int) else None
        bag, bank = self._player.bag, self._player.bank
        ends = (bag, bank) if verb == "deposit" else (bank, bag)
        try:
            with change.nested() as deal:
                self._remark = self._move_items(deal, kind, *ends) if kind else self._move_gold(deal, *ends)
        except Refused as refusal:
            self._remark = str(refusal)

    def _move_items(self, deal: Transaction, kind: str, source: Holdings, destination: Holdings) -> str:
        spare = inventory.spares(source)[kind]
        if not spare:
            raise Refused(Text("Take that off first.") if source.count(kind) else Text("That is no longer there."))
        if (wanted := self._amount or spare) > spare:
            raise Refused(Text("Your {place} has only {n:,} of that to move.", place=place_of(source), n=spare))
        moved, place = inventory.transfer(deal, kind, wanted, source, destination), place_of(destination)
        full = Text("Your {place} is full.", place=place)
        if not moved:
            raise Refused(full)
        if self._amount and moved < wanted:
            raise Refused(Text("Your {place} has room for only {n:,} of that.", place=place, n=moved))
        things = Text("{item} x{n:,}", item=self._title(kind), n=moved) if moved > 1 else self._title(kind)
        return joined([self._done(things, destination), full if moved < wanted else ""])

    def _move_gold(self, deal: Transaction, source: Holdings, destination: Holdings) -> str:
        room = MAX_GOLD - destination.gold
        if not source.gold or (self._amount or 0) > source.gold:
            place = place_of(source)
            has_some = Text("Your {place} has only {n:,} gold.", place=place, n=source.gold)
            raise Refused(has_some if source.gold else Text("Your {place} has no gold.", place=place))
        if not room or (self._amount or 0) > room:
            place = place_of(destination)
            has_some = Text("Your {place} has room for only {n:,} more gold.", place=place, n=room)
            raise Refused(has_some if room else Text("Your {place} has room for no more gold.", place=place))
        deal.move_gold(amount := self._amount or min(source.gold, room), source, destination)
        self._amount = None  # a sum of gold is seldom the next count of items
        return self._done(Text("{n:,} gold", n=amount), destination)

    def _done(self, things: str, destination: Holdings) -> str:
        if destination is self._player.bank:
            return Text("Deposited {things}.", things=things)
        return Text("Withdrew {things}.", things=things)

    def _grid(self, title: str, verb: str, holdings: Holdings) -> Tiles:
        spares, tiles = inventory.spares(holdings), []
        for kind in sorted(holdings.counts(), key=lambda kind: (self._title(kind), kind)):
            worn = (
                {}
                if spares[kind]
                else {"details": Text("You are wearing this. Take it off to deposit it."), "dimmed": True}
            )
            tiles.append(item_tile(self._world, kind, action=f"{verb} {kind}", count=spares[kind], **worn))
        return Tiles(
            title=joined([title, f"{len(holdings.items)}/{holdings.capacity}"]), gold=holdings.gold, choices=tiles
        )

    def _title(self, kind: str) -> str:
        return Text(self._world.items[kind].title) if kind in self._world.items else kind
