"""The panel of a trade as a program reads it. A player's client shows it like any other, and needs none of this."""

from collections import Counter
from typing import Final, NamedTuple

from gridhold_shared.panels import Panel, Tiles

NAME: Final = "trade"
AMOUNT: Final = "amount"  # the field
# An action is one of these, then a space and a kind of item; or alone, for gold.
OFFER: Final = "offer"
TAKE_BACK: Final = "take_back"
ACCEPT: Final = "accept"  # then a space and the version of the offers
RECONSIDER: Final = "reconsider"


class Side(NamedTuple):
    items: Counter[str]
    gold: int
    accepted: bool


class TradeView(NamedTuple):
    """One moment of a trade. To accept it is to accept these offers, and no later ones."""

    number: int  # of its panel
    partner: str
    mine: Side
    theirs: Side
    spare: Counter[str]  # what else could be offered
    acceptance: str  # the action, or empty if there is none for now
    stuck: bool  # both accepted these offers, but a bag or purse had no room


def trade_in(panel: Panel | None) -> TradeView | None:
    if panel is None or panel.name != NAME:
        return None
    mine, theirs, bag = (part for part in panel.parts if isinstance(part, Tiles))
    button = next((it for it in panel.choices if it.action.startswith(ACCEPT) and not it.disabled), None)
    acceptance, stuck = (button.action, button.dimmed) if button else ("", False)
    return TradeView(panel.number, theirs.title, _side(mine), _side(theirs), _side(bag).items, acceptance, stuck)


def _side(tiles: Tiles) -> Side:
    items = Counter({it.item: it.count for it in tiles.choices if it.item and not it.dimmed})
    return Side(items, tiles.gold or 0, tiles.ticked)
