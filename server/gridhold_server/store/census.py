"""Counting the names that a game has saved, in any format so far."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, Final

from sqlalchemy import Connection, text

from gridhold_server.model.ledger import BAR, CLASS
from gridhold_server.model.renames import Renames, Sort
from gridhold_server.store import schema
from gridhold_server.store.database import Database
from gridhold_server.store.renaming import PREFIXES, followed, id_ranges

_CHARACTERS_AT_A_TIME: Final = 1_000
_SORT_OF: Final = {prefix: sort for sort, prefix in PREFIXES.items()}
_UNITS: Final = {"variable": "value", "goal": "character", "skill": "character", "monster": "pet"}
_THEIRS: Final = "character_id BETWEEN :first AND :last"
_IN_RANGE: Final = "id BETWEEN :first AND :last"


class Census:
    """It goes in short steps, so that a server's commits need not wait for all of it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # How many of what, such as 3 of "item" and 1 of "hotkey", bear each name.
        self.counts: defaultdict[tuple[Sort, str], Counter[str]] = defaultdict(Counter)
        self.followed: Renames = {}
        self._ranges: list[tuple[int, int]] | None = None
        self._is_first_format = False

    def step(self) -> bool:
        """False once everything is counted."""
        with self._database.snapshot() as connection:
            if self._ranges is None:
                self._is_first_format = connection.scalar(schema.version.select()) == "0001"
                self.followed = {} if self._is_first_format else followed(connection)
                self._ranges = [*id_ranges(connection, _CHARACTERS_AT_A_TIME)]
            self._count(connection, *self._ranges.pop())
        return bool(self._ranges)

    def _count(self, connection: Connection, first: int, last: int) -> None:
        def rows(query: str) -> Iterable[Any]:
            return connection.execute(text(query), {"first": first, "last": last, "class": CLASS, "bar": BAR})

        self._add("zone", "character", rows(f"SELECT zone, count(*) FROM characters WHERE {_IN_RANGE} GROUP BY zone"))
        if self._is_first_format:
            theirs = "(holder BETWEEN :first AND :last OR (holder IS NULL AND :first = 0))"
            self._add("item", "item", rows(f"SELECT kind, count(*) FROM items WHERE {theirs} GROUP BY kind"))
            self._add("zone", "item", rows(f"SELECT zone, count(*) FROM items WHERE {theirs} GROUP BY zone"))
            for (saved,) in rows(f"SELECT variables FROM characters WHERE {_IN_RANGE}"):
                self._add_variables((name, 1, 1) for name in json.loads(saved))
            return
        self._add("item", "item", rows(f"SELECT kind, sum(count) FROM items WHERE {_THEIRS} GROUP BY kind"))
        if not first:
            for table, unit, amount in (
                ("items", "item", "count"),
                ("purses", "gold", "gold"),
                ("variables", "value", 1),
            ):
                query = f"SELECT zone, sum({amount}) FROM {table} WHERE character_id = 0 GROUP BY zone"
                self._add("zone", unit, rows(query))
        # `name || ''` keeps SQLite from going through the whole index of names for each range.
        self._add_variables(
            rows(
                "SELECT name || '', count(*), sum(CASE WHEN number BETWEEN 1 AND 1000000 THEN number ELSE 0 END) "
                f"FROM variables WHERE {_THEIRS} GROUP BY 1"
            )
        )
        texts = f"SELECT other, count(*) FROM variables WHERE {_THEIRS} AND name || '' = {{}} GROUP BY other"
        self._add("class", "character", ((json.loads(name), count) for name, count in rows(texts.format(":class"))))
        for bar, count in rows(texts.format(":bar")):
            for sort, _, name in (entry.partition(":") for entry in json.loads(bar).split("\n")):
                self._add(sort, "hotkey", [(name, count)])
        for (saved,) in rows(f"SELECT condition FROM characters WHERE {_IN_RANGE} AND condition IS NOT NULL"):
            condition = json.loads(saved)
            self._add("effect", "character", ((effect["name"], 1) for effect in condition["effects"]))
            self._add("item", "item", (paid for _, fare in condition["fares"] for paid in fare))

    def _add_variables(self, rows: Iterable[tuple[str, int, int]]) -> None:
        for name, count, total in rows:
            prefix = name[: name.find(":") + 1]
            if sort := _SORT_OF.get(prefix):
                self._add(sort, _UNITS[sort], [(name.removeprefix(prefix), total if sort == "monster" else count)])

    def _add(self, sort: Sort, unit: str, counts: Iterable[tuple[str | None, int]]) -> None:
        for name, count in counts:
            if name and count:
                self.counts[sort, name][unit] += int(count)
