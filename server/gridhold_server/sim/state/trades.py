"""A trade under way. It holds nothing: an offer only names what its maker still has in their bag."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Offer:
    character: int
    items: dict[str, int] = field(default_factory=dict)  # by kind
    gold: int = 0
    accepted: bool = False
    wary_until: int = 0  # the tick before which they cannot accept, as the other offer has shrunk; else 0
    lacks_room: str = ""  # "bag" or "purse", if that undid the last acceptances
    aside: bool = False  # they have been in a fight, so the panel leaves them the screen and the keys


@dataclass(slots=True)
class Trade:
    offers: tuple[Offer, Offer]
    version: int = 0  # it rises whenever the acceptances are cleared

    def seen_by(self, character: int) -> tuple[Offer, Offer]:
        """Their own offer, and the other."""
        first, second = self.offers
        return (first, second) if first.character == character else (second, first)
