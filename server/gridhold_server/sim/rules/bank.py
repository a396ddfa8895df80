"""A character's bank: the same one at every banker, for items and gold."""

from collections.abc import Mapping

from gridhold_server.model.ledger import MAX_GOLD
from gridhold_server.model.world import World
from gridhold_server.sim.rules import inventory
from gridhold_server.sim.rules.transaction import Refused, Transaction
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.holdings import Holdings
from gridhold_server.sim.state.screens import item_tile
from gridhold_shared.panels import Buttons, Choice, NumberField, Part, Tiles, Words

AMOUNT = "amount"  # the field. Left empty, it means as much as fits


class Bank:
    """An action is "deposit" or "withdraw", with a kind of item or else for gold; or "leave"."""

    name, title = "bank", "Bank"

    def __init__(self, world: World, player: PlayerState, greeting: str) -> None:
        self._world, self._player, self._remark = world, player, greeting
        self._amount: int | None = None
        self.is_open = True

    def parts(self) -> list[Part]:
        bag, bank = self._player.bag, self._player.bank
        amount = NumberField(name=AMOUNT, label="Amount", value=self._amount, least=1, most=MAX_GOLD, if_empty="All")
        buttons = [
            Choice(action="deposit", text="Deposit gold", dimmed=not bag.gold),
            Choice(action="withdraw", text="Withdraw gold", dimmed=not bank.gold),
            Choice(action="leave", text="Goodbye"),
        ]
        grids = self._grid("Bag", "deposit", bag), self._grid("Bank", "withdraw", bank)
        return [Words(text=self._remark), *grids, amount, Buttons(choices=buttons)]

    def press(self, change: Transaction, action: str, values: Mapping[str, str | int | None]) -> None:
        verb, _, kind = action.partition(" ")
        if verb == "leave":
            self.is_open = False
            return
        self._amount = amount if isinstance(amount := values[AMOUNT], int) else None
        bag, bank = self._player.bag, self._player.bank
        ends, done = ((bag, bank), "Deposited") if verb == "deposit" else ((bank, bag), "Withdrew")
        try:
            with change.nested() as deal:
                self._remark = f"{done} {self._move_items(deal, kind, *ends) if kind else self._move_gold(deal, *ends)}"
        except Refused as refusal:
            self._remark = str(refusal)

    def _move_items(self, deal: Transaction, kind: str, source: Holdings, destination: Holdings) -> str:
        spare = inventory.spares(source)[kind]
        if not spare:
            raise Refused("Take that off first." if source.count(kind) else "That is no longer there.")
        if (wanted := self._amount or spare) > spare:
            raise Refused(f"Your {source.holder.kind} has only {spare:,} of that to move.")
        moved = inventory.transfer(deal, kind, wanted, source, destination)
        full = f"Your {destination.holder.kind} is full."
        if not moved:
            raise Refused(full)
        if self._amount and moved < wanted:
            raise Refused(f"Your {destination.holder.kind} has room for only {moved:,} of that.")
        return f"{self._title(kind)}{f' x{moved:,}' * (moved > 1)}.{f' {full}' * (moved < wanted)}"

    def _move_gold(self, deal: Transaction, source: Holdings, destination: Holdings) -> str:
        room = MAX_GOLD - destination.gold
        if not source.gold or (self._amount or 0) > source.gold:
            has = f"only {source.gold:,}" if source.gold else "no"
            raise Refused(f"Your {source.holder.kind} has {has} gold.")
        if not room or (self._amount or 0) > room:
            raise Refused(
                f"Your {destination.holder.kind} has room for {f'only {room:,}' if room else 'no'} more gold."
            )
        deal.move_gold(amount := self._amount or min(source.gold, room), source, destination)
        self._amount = None  # a sum of gold is seldom the next count of items
        return f"{amount:,} gold."

    def _grid(self, title: str, verb: str, holdings: Holdings) -> Tiles:
        spares, tiles = inventory.spares(holdings), []
        for kind in sorted(holdings.counts(), key=lambda kind: (self._title(kind), kind)):
            worn = (
                {} if spares[kind] else {"details": "You are wearing this. Take it off to deposit it.", "dimmed": True}
            )
            tiles.append(item_tile(self._world, kind, action=f"{verb} {kind}", count=spares[kind], **worn))
        return Tiles(title=f"{title} {len(holdings.items)}/{holdings.capacity}", gold=holdings.gold, choices=tiles)

    def _title(self, kind: str) -> str:
        return self._world.items[kind].title if kind in self._world.items else kind
