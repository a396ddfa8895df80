from collections import Counter
from collections.abc import Sequence

from gridhold_cli.simulation.checkers.answers import AnswerChecker
from gridhold_cli.simulation.checkers.base import Event
from gridhold_server.model.ledger import TRADES, GoldMoved, Holder, ItemMoved, VariableSet, bag_of
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared.panels import Panel
from gridhold_shared.requests import Press
from gridhold_shared.trading import ACCEPT, Side, TradeView, trade_in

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
            # Also in the tick in which the wait after a lowered offer ends, before they are shown the button.
            accepts = isinstance(intent, Press) and (intent.action or "").startswith(ACCEPT) and intent.panel
            if applied and view and accepts == view.number:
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
    """Of each character who has traded, or between whom and another anything has moved.

    What is made or destroyed in the middle of a swap counts too. A swap ends by recording itself for both sides.
    """
    gains: dict[int, Counter[str]] = {}
    is_swapping, records = False, 0
    for change in outcome.changes:
        if isinstance(change, VariableSet) and change.name == TRADES:
            gains.setdefault(change.holder.character, Counter())
            records += 1
            is_swapping = records % 2 == 1
        elif isinstance(change, ItemMoved | GoldMoved):
            giver, taker = (_owner_of_bag(it) for it in (change.source, change.destination))
            is_swapping |= bool(giver and taker and giver != taker)
            kind, count = (
                (change.item.kind, change.item.count) if isinstance(change, ItemMoved) else (GOLD, change.amount)
            )
            for character, gain in ((giver, -count), (taker, count)) if is_swapping else ():
                if character:
                    gains.setdefault(character, Counter())[kind] += gain
    return gains


def _owner_of_bag(holder: Holder | None) -> int:
    return holder.character if holder and holder == bag_of(holder.character) else 0


def _difference(got: Side, gave: Side) -> dict[str, int]:
    counts = {kind: got.items[kind] - gave.items[kind] for kind in got.items | gave.items}
    return {kind: count for kind, count in (counts | {GOLD: got.gold - gave.gold}).items() if count}
