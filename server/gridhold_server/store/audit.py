"""Checking that nothing was lost or doubled: what exists equals what was created less what was destroyed."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from gridhold_server.model.ledger import TRADES
from gridhold_server.store import schema
from gridhold_server.store.database import Database
from gridhold_server.store.holdings import holdings
from gridhold_server.store.tables import GOLD, characters, totals, variables


@dataclass(frozen=True, slots=True)
class Balance:
    held: int  # by any character's holder
    dropped: int  # with every other holder
    created: int
    destroyed: int

    @property
    def surplus(self) -> int:
        """Above zero, something exists twice. Below zero, something was lost."""
        return self.held + self.dropped - (self.created - self.destroyed)


@dataclass(frozen=True, slots=True)
class Audit:
    characters: int
    gold: Balance
    items: dict[str, Balance]  # by kind
    trades: int = 0  # which create and destroy nothing

    @property
    def faults(self) -> list[str]:
        """A sentence for each balance that is off."""
        return [
            f"{kind}: {abs(balance.surplus)} {'too many' if balance.surplus > 0 else 'missing'}"
            for kind, balance in [("gold", self.gold), *self.items.items()]
            if balance.surplus
        ]


def audit(database: Database) -> Audit:
    """Reads one moment of the game, so it is exact while servers run."""
    with database.snapshot() as connection:
        database.be_patient(connection)
        return count_everything(connection)


def count_everything(connection: Connection) -> Audit:
    held, dropped, created, destroyed = (Counter[str]() for _ in range(4))
    items, purses = holdings(connection)
    # What belongs to a character whose row is lost is in neither, and so shows as missing.
    for counts, owners in (held, select(characters.c.id)), (dropped, [0]):
        kinds = (
            select(items.c.kind, func.sum(items.c["count"]))
            .where(items.c.character_id.in_(owners))
            .group_by(items.c.kind)
        )
        counts.update({kind: int(count) for kind, count in connection.execute(kinds)})
        gold = select(func.sum(purses.c.gold)).where(purses.c.character_id.in_(owners))
        counts[GOLD] = int(connection.scalar(gold) or 0)
    for row in connection.execute(select(totals)):
        created[row.kind] += row.created
        destroyed[row.kind] += row.destroyed
    population = connection.execute(select(func.count()).select_from(characters)).scalar_one()
    balances = {
        kind: Balance(held[kind], dropped[kind], created[kind], destroyed[kind])
        for kind in sorted(held.keys() | dropped.keys() | created.keys())
    }
    return Audit(population, balances.pop(GOLD), balances, _count_trades(connection))


def _count_trades(connection: Connection) -> int:
    if connection.scalar(select(schema.version)) == "0001":
        return 0
    counts = select(func.sum(variables.c.number)).where(variables.c.name == TRADES)
    return (int(connection.scalar(counts) or 0) + 1) // 2
