"""One player's panel of a trade: both offers, their bag, and who has accepted."""

from collections import Counter

from gridhold_server.model.ledger import MAX_GOLD
from gridhold_server.model.world import GOLD_LOOK
from gridhold_server.sim.rules import trade
from gridhold_server.sim.rules.transaction import Refused
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.screens import CLOSE, Entered, item_tile
from gridhold_server.sim.state.trades import Offer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.language import Text, verbatim
from gridhold_shared.panels import Buttons, Choice, NumberField, Part, Tiles, Words
from gridhold_shared.trading import ACCEPT, AMOUNT, NAME, OFFER, RECONSIDER, TAKE_BACK


class TradeScreen:
    name = NAME

    def __init__(self, zone: ZoneState, player: PlayerState) -> None:
        self._zone, self._player = zone, player

    @property
    def is_open(self) -> bool:
        return self._player.character in self._zone.trades and self._offers[1].character in self._zone.players

    @property
    def title(self) -> str:
        return Text("Trade with {name}", name=self._partner)

    @property
    def optional(self) -> bool:
        return self._offers[0].aside

    def parts(self) -> list[Part]:
        mine, theirs = self._offers
        return [
            Words(text=self._status()),
            self._grid(Text("You"), mine, TAKE_BACK),
            self._grid(verbatim(self._partner), theirs, "theirs"),
            self._bag(),
            NumberField(name=AMOUNT, label=Text("Amount"), least=1, most=MAX_GOLD, if_empty="1"),
            Buttons(choices=[*self._buttons(), Choice(action=CLOSE, text=Text("Cancel"))]),
        ]

    def press(self, action: str, values: Entered) -> None:
        zone, player, (verb, _, kind) = self._zone, self._player, action.partition(" ")
        amount = entered if isinstance(entered := values[AMOUNT], int) else 0
        if verb == ACCEPT:
            trade.accept(zone, player)
        elif verb == RECONSIDER:
            trade.reconsider(zone, player)
        elif kind:
            count = self._offers[0].items.get(kind, 0) + (amount or 1) if verb == OFFER else 0
            trade.offer_items(zone, player, kind, count)
        elif verb == OFFER and not amount:
            raise Refused(Text("First type the amount of gold."))
        else:
            trade.offer_gold(zone, player, amount if verb == OFFER else 0)

    def close(self) -> None:
        trade.call_off(self._zone, self._player)

    @property
    def _offers(self) -> tuple[Offer, Offer]:
        return self._zone.trades[self._player.character].seen_by(self._player.character)

    @property
    def _partner(self) -> str:
        return self._zone.players[self._offers[1].character].actor.name

    def _status(self) -> str:
        (mine, theirs), name = self._offers, self._partner
        if mine.wary_until:
            return Text("{name} now offers less. Look again.", name=name)
        if mine.accepted:
            return Text("You have accepted. Waiting for {name}.", name=name)
        if theirs.accepted:
            return Text("{name} has accepted. Accept to trade.", name=name)
        if mine.lacks_room:
            full = mine.lacks_room == "bag"
            return Text("Your bag has no room for this.") if full else Text("You can carry no more gold.")
        if theirs.lacks_room == "bag":
            return Text("{name} has no room for this.", name=name)
        if theirs.lacks_room:
            return Text("{name} can carry no more gold.", name=name)
        return Text("Pick from your bag what you offer, then accept.")

    def _buttons(self) -> list[Choice]:
        mine, version = self._offers[0], self._zone.trades[self._player.character].version
        gold = Choice(action=OFFER, text=Text("Offer gold"), dimmed=not self._player.bag.gold)
        if mine.accepted:
            return [gold, Choice(action=RECONSIDER, text=Text("Not yet"))]
        stuck = any(offer.lacks_room for offer in self._offers)
        barred = bool(mine.wary_until) or not any(offer.items or offer.gold for offer in self._offers)
        return [
            gold,
            Choice(action=f"{ACCEPT} {version}", text=Text("Accept"), dimmed=barred or stuck, disabled=barred),
        ]

    def _grid(self, title: str, offer: Offer, verb: str) -> Tiles:
        world, fixed = self._zone.world, verb != TAKE_BACK
        tiles = [
            item_tile(world, kind, action=f"{verb} {kind}", count=count, disabled=fixed)
            for kind, count in offer.items.items()
        ]
        if offer.gold:
            coins = world.looks[GOLD_LOOK].sprite
            tiles.append(Choice(action=verb, text=Text("Gold"), icon=coins, count=offer.gold, disabled=fixed))
        return Tiles(title=title, gold=offer.gold, choices=tiles, ticked=offer.accepted)

    def _bag(self) -> Tiles:
        zone, player, tiles = self._zone, self._player, []
        left = trade.tradeable(zone, player) - Counter(self._offers[0].items)
        for kind in sorted(player.bag.counts()):
            reason = "" if left[kind] else trade.why_kept(zone, player, kind) or Text("You are offering this.")
            kept = {"details": reason, "dimmed": True} if reason else {}
            tiles.append(item_tile(zone.world, kind, action=f"{OFFER} {kind}", count=left[kind], **kept))
        title = Text("Bag {used}/{size}", used=len(player.bag.items), size=player.spec.bag_size)
        return Tiles(title=title, gold=player.bag.gold - self._offers[0].gold, choices=tiles)
