"""Two players swap items and gold. Nothing moves until both have accepted the same offers, and then all of it does."""

import json
from collections import Counter
from functools import partial

from gridhold_server.model.ledger import MAX_GOLD, TRADES, TRADES_KEPT, Contents, trades_of
from gridhold_server.sim.rules import inventory, stats
from gridhold_server.sim.rules.transaction import Refused, Transaction
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.holdings import Holdings
from gridhold_server.sim.state.trades import Offer, Trade
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import to_ticks
from gridhold_shared.language import Text
from gridhold_shared.messages import Notice
from gridhold_shared.sight import can_see
from gridhold_shared.trading import NAME

REACH = 6  # cells
MAX_KINDS = 10  # so that a whole offer is in view
WARY_TICKS = to_ticks(2)  # a click that was meant for the offer before must not accept a smaller one


class _NoRoom(Exception):
    """With the character, and "bag" or "purse"."""


def obstacle(zone: ZoneState, character: int, partner: int) -> str:
    """Why the first cannot begin a trade with the second, if so."""
    one, other = zone.players.get(character), zone.players.get(partner)
    if not zone.world.features.trade:
        return Text("There is no trading in this world.")
    if character == partner:
        return Text("You cannot trade with yourself.")
    if not (one and other and _are_near(zone, one, other)):
        return Text("To trade, stand near each other with nothing in between.")
    if not (one.actor.hp and other.actor.hp):
        return Text("The fallen cannot trade.")
    if character in zone.trades:
        return Text("You are trading already.")
    return Text("{name} is trading with someone else.", name=other.actor.name) if partner in zone.trades else ""


def begin(zone: ZoneState, character: int, partner: int) -> bool:
    if obstacle(zone, character, partner):
        for one, other in {character: partner, partner: character}.items():
            zone.out.notify(one, obstacle(zone, one, other), "error")
        return False
    zone.trades[character] = zone.trades[partner] = Trade((Offer(character), Offer(partner)))
    return True


def tradeable(zone: ZoneState, player: PlayerState) -> Counter[str]:
    kinds, spares = zone.world.items, inventory.spares(player.bag)
    return Counter({kind: count for kind, count in spares.items() if kind in kinds and kinds[kind].spec.tradeable})


def why_kept(zone: ZoneState, player: PlayerState, kind: str) -> str:
    """Why none of a kind in their bag can be offered, if so."""
    if kind not in zone.world.items or not zone.world.items[kind].spec.tradeable:
        return Text("This cannot be traded.")
    return "" if inventory.spares(player.bag)[kind] else Text("You are wearing this. Take it off to offer it.")


def offer_items(zone: ZoneState, player: PlayerState, kind: str, count: int) -> None:
    """In place of what they offered of that kind."""
    mine, _ = zone.trades[player.character].seen_by(player.character)
    if reason := why_kept(zone, player, kind):
        raise Refused(reason)
    if count > (spare := tradeable(zone, player)[kind]):
        raise Refused(Text("You have only {count} of that to offer.", count=f"{spare:,}"))
    if kind not in mine.items and len(mine.items) >= MAX_KINDS:
        raise Refused(Text("One trade takes at most {count} kinds of item.", count=MAX_KINDS))
    _amend(zone, mine, mine.items | {kind: count}, mine.gold)


def offer_gold(zone: ZoneState, player: PlayerState, amount: int) -> None:
    """In place of the gold that they offered."""
    mine, _ = zone.trades[player.character].seen_by(player.character)
    if amount > player.bag.gold:
        raise Refused(Text("You have only {amount} gold.", amount=f"{player.bag.gold:,}"))
    _amend(zone, mine, mine.items, amount)


def accept(zone: ZoneState, player: PlayerState) -> None:
    trade = zone.trades[player.character]
    mine, theirs = trade.seen_by(player.character)
    mine.accepted = True
    _redraw(zone, trade)
    if theirs.accepted:
        try:
            _swap(zone, trade)
        except _NoRoom as lack:
            character, place = lack.args
            _clear_acceptances(zone, trade)
            trade.seen_by(character)[0].lacks_room = place
        else:
            _end(zone, trade)


def reconsider(zone: ZoneState, player: PlayerState) -> None:
    """Also when they have a new connection, or the world has changed what the items are worth."""
    if trade := zone.trades.get(player.character):
        _clear_acceptances(zone, trade)


def call_off(zone: ZoneState, player: PlayerState) -> None:
    if trade := zone.trades.get(player.character):
        _, theirs = trade.seen_by(player.character)
        _end(zone, trade)
        zone.out.notify(theirs.character, Text("{name} has called off the trade.", name=player.actor.name))


def review_all(zone: ZoneState) -> None:
    for character, trade in list(zone.trades.items()):
        if character == trade.offers[0].character:
            review(zone, trade)


def review(zone: ZoneState, trade: Trade) -> None:
    """Brings it into line with all else that has happened: at the end of each tick, and before each press."""
    one, other = (zone.players.get(offer.character) for offer in trade.offers)
    if not (one and other and zone.world.features.trade):
        _break_off(zone, trade, Text("The trade is off."))
    elif not (one.actor.hp and other.actor.hp):
        _break_off(zone, trade, Text("The trade is off: the fallen cannot trade."))
    elif not _are_near(zone, one, other):
        _break_off(zone, trade, Text("The trade is off: you are no longer near each other."))
    else:
        for player, offer in zip((one, other), trade.offers, strict=True):
            _review_offer(zone, player, offer)


def _review_offer(zone: ZoneState, player: PlayerState, offer: Offer) -> None:
    held = tradeable(zone, player) if offer.items else Counter()
    items = {kind: min(count, held[kind]) for kind, count in offer.items.items()}
    _amend(zone, offer, items, min(offer.gold, player.bag.gold))
    if 0 < offer.wary_until <= zone.tick:
        offer.wary_until, zone.changed_owners[player.character] = 0, player
    if not offer.aside and stats.is_fighting(zone, player):
        offer.aside, zone.changed_owners[player.character] = True, player


def _amend(zone: ZoneState, offer: Offer, items: dict[str, int], gold: int) -> None:
    items = {kind: count for kind, count in items.items() if count}
    if (items, gold) == (offer.items, offer.gold):
        return
    trade = zone.trades[offer.character]
    _, theirs = trade.seen_by(offer.character)
    if gold < offer.gold or Counter(offer.items) - Counter(items):
        theirs.wary_until = zone.tick + WARY_TICKS
    else:
        zone.out.waiting.add(theirs.character)  # what is now on offer may not yet be saved as its maker's
    offer.items, offer.gold = items, gold
    _clear_acceptances(zone, trade)


def _clear_acceptances(zone: ZoneState, trade: Trade) -> None:
    trade.version += 1
    for offer in trade.offers:
        offer.accepted, offer.lacks_room = False, ""
    _redraw(zone, trade)


def _swap(zone: ZoneState, trade: Trade) -> None:
    """Only the differences move, and room is counted at the end, so that two full bags or purses can trade."""
    players = [zone.players[offer.character] for offer in trade.offers]
    allowed = [max(len(player.bag.items), player.spec.bag_size) for player in players]
    with Transaction(zone) as change:
        for giver, taker in players, players[::-1]:
            given, taken = trade.seen_by(giver.character)
            for kind, count in (Counter(given.items) - Counter(taken.items)).items():
                inventory.transfer(change, kind, count, giver.bag, taker.bag, overfill=True)
            if taker.bag.gold + (gold := max(0, given.gold - taken.gold)) > MAX_GOLD:
                raise _NoRoom(taker.character, "purse")
            change.move_gold(gold, giver.bag, taker.bag)
            _write_down(change, giver, taker.actor.name, given, taken)
            done = Notice(tone="reward", topic=NAME, text=Text("You have traded with {name}.", name=taker.actor.name))
            change.then(partial(zone.out.messages.append, (giver.character, done)))
        for player, places in zip(players, allowed, strict=True):
            if len(player.bag.items) > places:
                raise _NoRoom(player.character, "bag")


def _write_down(change: Transaction, player: PlayerState, partner: str, given: Offer, taken: Offer) -> None:
    """Over their oldest. Only operators read these, so no zone loads them."""
    zone, number = change.zone, int(player.bag.variables.get(TRADES, 0)) + 1
    sides = {side: {"items": it.items, "gold": it.gold} for side, it in (("gave", given), ("got", taken))}
    record = json.dumps({"number": number, "at": zone.unix_time, "zone": zone.id.map, "with": partner, **sides})
    change.set_variable(player.bag, TRADES, number)
    change.set_variable(Holdings(trades_of(player.character), Contents()), f"{TRADES}{number % TRADES_KEPT}", record)


def _are_near(zone: ZoneState, one: PlayerState, other: PlayerState) -> bool:
    here, there = sorted((one.actor.cell, other.actor.cell))  # so that it is the same for both
    return one.actor.distance_to(*other.actor.cell) <= REACH and can_see(zone.grid, here, there)


def _break_off(zone: ZoneState, trade: Trade, why: str) -> None:
    _end(zone, trade)
    for offer in trade.offers:
        if offer.character in zone.players:
            zone.out.notify(offer.character, why)


def _end(zone: ZoneState, trade: Trade) -> None:
    for offer in trade.offers:
        del zone.trades[offer.character]
    _redraw(zone, trade)


def _redraw(zone: ZoneState, trade: Trade) -> None:
    for offer in trade.offers:
        if player := zone.players.get(offer.character):
            zone.changed_owners[offer.character] = player
