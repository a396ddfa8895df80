"""What the bots trade and bank, arranged so that one look at a bag tells whether half of a deal is missing.

Every trade is of rubies for gold, at one price. Banks take only pearls, and gold in sums of their own size. Mice drop
far less than that, so the digits of a purse keep the three apart. world/scripts/market.py hands it all out.
"""

from collections import Counter
from typing import NamedTuple

from gridhold_shared.messages import Belongings

RUBY_PRICE, BANKED_SUM = 1_000_000, 100_000


class Wealth(NamedTuple):
    """Of a bag; or a change to it."""

    rubies: int = 0
    prices: int = 0
    pearls: int = 0
    sums: int = 0

    @classmethod
    def of(cls, belongings: Belongings) -> "Wealth":
        counts = Counter[str]()
        for item in belongings.bag:
            counts[item.kind] += item.count
        prices, rest = divmod(belongings.gold, RUBY_PRICE)
        return cls(counts["ruby"], prices, counts["pearl"], rest // BANKED_SUM)

    def less(self, other: "Wealth") -> "Wealth":
        return Wealth(*(mine - theirs for mine, theirs in zip(self, other, strict=True)))


ENDOWMENT = Wealth(rubies=6, prices=6, pearls=7, sums=9)
