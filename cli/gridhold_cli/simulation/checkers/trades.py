from collections import Counter
from collections.abc import Sequence

from gridhold_cli.simulation.checkers.answers import AnswerChecker
from gridhold_cli.simulation.checkers.base import Event
from gridhold_server.model.ledger import TRADES, GoldMoved, ItemMoved, VariableSet, bag_of
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared.panels import Panel
from gridhold_shared.requests import Press
from gridhold_shared.trading import Side, TradeView, trade_in

GOLD = ""


class Trades(AnswerChecker):
    """What passes between two players is, in one tick, exactly what each was shown when they accepted."""

    name = "trades"

    def __init__(self, zone: Zone) -> None:
        super().__init__(zone)
        self._shown: dict[int, TradeView] = {}
        self._accepted: dict[int, TradeView] = {}

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        for player, intent, applied in self.answers(outcome):
            view = self._shown.get(player.character)
            pressed = isinstance(intent, Press) and (intent.panel, intent.action)
            if applied and view and view.acceptance and pressed == (view.number, view.acceptance):
                self._accepted[player.character] = view
        for character, gains in _gains(outcome).items():
            view = self._accepted.pop(character, None)
            agreed = view and _difference(view.theirs, view.mine)
            if agreed != {kind: count for kind, count in gains.items() if count}:
                raise self.violation(f"character {character} accepted {agreed}, and got {dict(gains)}")
        for character, message in outcome.messages:
            if isinstance(message, Panel) and (view := trade_in(message)):
                self._shown[character] = view
                if not view.mine.accepted:
                    self._accepted.pop(character, None)


def _gains(outcome: Outcome) -> dict[int, Counter[str]]:
    """Of each character who has traded, or between whom and another anything has moved."""
    gains: dict[int, Counter[str]] = {}
    for change in outcome.changes:
        if isinstance(change, VariableSet) and change.name == TRADES:
            gains.setdefault(change.holder.character, Counter())
        elif isinstance(change, ItemMoved | GoldMoved) and change.source and change.destination:
            giver, taker = change.source.character, change.destination.character
            if giver != taker and (change.source, change.destination) == (bag_of(giver), bag_of(taker)):
                kind, count = (
                    (change.item.kind, change.item.count) if isinstance(change, ItemMoved) else (GOLD, change.amount)
                )
                gains.setdefault(giver, Counter())[kind] -= count
                gains.setdefault(taker, Counter())[kind] += count
    return gains


def _difference(got: Side, gave: Side) -> dict[str, int]:
    counts = {kind: got.items[kind] - gave.items[kind] for kind in got.items | gave.items}
    return {kind: count for kind, count in (counts | {GOLD: got.gold - gave.gold}).items() if count}
