"""Variables, where more than one zone or an operator is concerned: rankings, claims, and reading and setting them."""

from typing import Any, Final

from sqlalchemy import Connection, func, select

from gridhold_server.model.ledger import CLAIMS, Holder, Variable, bag_of
from gridhold_server.store import bulk, rows
from gridhold_server.store.bulletins import post
from gridhold_server.store.database import Database, lock_world
from gridhold_server.store.errors import Denied
from gridhold_server.store.tables import accounts, characters, variables
from gridhold_shared.language import Text

MAX_CLAIMS: Final = 10_000


class Lasting:
    def __init__(self, database: Database) -> None:
        self._database = database

    def top(self, name: str, count: int) -> list[tuple[str, int]]:
        """Of equals the older character comes first. The banned are left out."""
        number = variables.c.number
        ranked = (
            select(accounts.c.name, number)
            .join_from(variables, accounts, accounts.c.id == variables.c.character_id)
            .where(variables.c.name == name, variables.c.holder_kind == bag_of(0).kind, number.is_not(None))
            .where(~accounts.c.banned)
            .order_by(number.desc(), variables.c.character_id)
        )
        with self._database.read() as connection:
            return [(row.name, row.number) for row in connection.execute(ranked.limit(count))]

    def claim(self, name: str, character: int) -> bool:
        """Asking again gives the same answer, so it is safe to repeat after an unknown outcome."""
        with self._database.write() as connection:
            lock_world(connection)
            winner = connection.scalar(select(variables.c.number).where(*_of(CLAIMS), variables.c.name == name))
            if winner is None:
                if connection.execute(select(func.count()).where(*_of(CLAIMS))).scalar_one() >= MAX_CLAIMS:
                    raise Denied("denied", f"a game has at most {MAX_CLAIMS:,} claims")
                _put(connection, CLAIMS, name, character)
        return winner in (None, character)

    def set(self, holder: Holder, name: str, value: Variable | None) -> None:
        """For an operator. Running servers hear of it, and a zone that holds the variable sets it too."""
        with self._database.write() as connection:
            lock_world(connection)  # for any holder, as a rename rewrites them all
            if holder.character:
                query = select(characters.c.id).where(characters.c.id == holder.character).with_for_update()
                if connection.scalar(query) is None:
                    raise Denied("expired", Text("This character no longer exists."))
            _put(connection, holder, name, value)
            post(self._database, connection, "variable", {"holder": holder, "name": name, "value": value})


def _of(holder: Holder) -> list[Any]:
    return [variables.c[column] == value for column, value in zip(rows.HOLDER, rows.from_holder(holder), strict=True)]


def _put(connection: Connection, holder: Holder, name: str, value: Variable | None) -> None:
    key = (*rows.from_holder(holder), name)
    if value is None:
        bulk.delete(connection, variables, [key])
    else:
        bulk.put(connection, variables, [(*key, *rows.from_variable(value))])
