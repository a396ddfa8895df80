"""Rewriting every saved name that the world has changed, in one transaction, while no zone runs anywhere.

The world's row says which renames the saved names have followed, so each is made once.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Final

from sqlalchemy import ColumnElement, Connection, Table, and_, case, exists, func, select

from gridhold_server.model.ledger import BAR, CLASS, GOAL_PREFIX, PET_PREFIX, SKILL_PREFIX
from gridhold_server.model.renames import Renames, Sort
from gridhold_server.store import bulk
from gridhold_server.store.database import Database, lock_world
from gridhold_server.store.leases import Leases
from gridhold_server.store.tables import characters, items, leases, purses, totals, variables, world

PREFIXES: Final[dict[Sort, str]] = {"variable": "", "goal": GOAL_PREFIX, "skill": SKILL_PREFIX, "monster": PET_PREFIX}
_CHARACTERS_AT_A_TIME: Final = 5_000

# From a row under the former name and one under the present, the values of the one row that replaces them.
Merge = Callable[[Any, Any], dict[str, ColumnElement[Any]]]


def has_followed(database: Database, renames: Renames) -> bool:
    with database.read() as connection:
        return followed(connection) == renames


def follow(database: Database, own_leases: Leases, renames: Renames) -> bool:
    """For a process that runs no zone. False while another may still be running zones under the former names."""
    with database.write() as connection:
        alone = own_leases.stop_the_game(connection)
        if (before := followed(connection)) == renames:
            return True
        if alone:
            lock_world(connection)
            _rewrite(connection, still_to_follow(renames, before))
            connection.execute(world.update().values(renames=json.dumps(renames)))
        return alone


def followed(connection: Connection) -> Renames:
    renames: Renames = json.loads(connection.execute(select(world.c.renames)).scalar_one())
    return renames


def still_to_follow(renames: Renames, before: Renames) -> Renames:
    return {
        sort: {former: name for former, name in names.items() if before.get(sort, {}).get(former) != name}
        for sort, names in renames.items()
    }


def _rewrite(connection: Connection, renames: Renames) -> None:
    """In the usual order of locks. With the totals last, they include an account that is deleted meanwhile."""
    zones, kinds = renames.get("zone", {}), renames.get("item", {})
    for former, name in zones.items():
        _move(connection, leases, "zone", former, name, None)  # one that stays is given up
    _rewrite_conditions(connection, renames)
    for column, names in (characters.c.zone, zones), (items.c.zone, zones), (items.c.kind, kinds):
        if names:
            named = column.table.update().where(column.in_(names))
            connection.execute(named.values({column: case(dict(names), value=column)}))
    for former, name in zones.items():
        _move(connection, purses, "zone", former, name, _adding("gold"))
        _move(connection, variables, "zone", former, name, None, variables.c.character_id == 0)
    _rewrite_variables(connection, renames)
    _rewrite_hotkeys(connection, renames)
    for key, names in ("zone", zones), ("kind", kinds):
        for former, name in names.items():
            _move(connection, totals, key, former, name, _adding("created", "destroyed"))


def _rewrite_variables(connection: Connection, renames: Renames) -> None:
    merges: dict[Sort, Merge] = {"monster": _adding("number"), "skill": _keeping_the_learned}
    for sort, prefix in PREFIXES.items():
        for former, name in renames.get(sort, {}).items():
            _move(connection, variables, "name", prefix + former, prefix + name, merges.get(sort))
    for former, name in renames.get("class", {}).items():
        chosen = variables.update().where(variables.c.name == CLASS, variables.c.other == json.dumps(former))
        connection.execute(chosen.values(other=json.dumps(name)))


def _move(
    connection: Connection, table: Table, key: str, former: str, name: str, merge: Merge | None, *only: Any
) -> None:
    """Changes a part of the primary key. Without `merge`, a row whose new key is taken stays as it is."""
    twin = table.alias("twin")
    alike = and_(True, *(twin.c[it.name] == it for it in table.primary_key if it.name != key))
    is_former, is_taken = and_(table.c[key] == former, *only), exists().where(alike, twin.c[key] == name)
    if merge:
        both = table.update().where(table.c[key] == name, twin.c[key] == former, alike)
        if connection.execute(both.values(merge(twin.c, table.c))).rowcount:
            connection.execute(table.delete().where(is_former, is_taken))
    connection.execute(table.update().where(is_former, ~is_taken).values({key: name}))


def _adding(*columns: str) -> Merge:
    return lambda old, new: {column: old[column] + new[column] for column in columns}


def _keeping_the_learned(old: Any, new: Any) -> dict[str, ColumnElement[Any]]:
    """The number is a skill's place among theirs, and below zero for one that was forgotten."""
    return {"number": case((new.number < 0, old.number), else_=new.number)}


def _rewrite_hotkeys(connection: Connection, renames: Renames) -> None:
    sorts: tuple[Sort, ...] = ("item", "skill")
    entries = {f"{sort}:{old}": f"{sort}:{new}" for sort in sorts for old, new in renames.get(sort, {}).items()}
    for first, last in id_ranges(connection, _CHARACTERS_AT_A_TIME) if entries else ():
        whose = variables.c.character_id.between(first, last)
        # Through an expression, so that SQLite goes by the range and not through every bar for each range.
        page = connection.execute(select(variables).where(whose, variables.c.name + "" == BAR).with_for_update())
        changed = []
        for *key, number, other in page:
            bar = "\n".join(entries.get(entry, entry) for entry in json.loads(other).split("\n"))
            if (rewritten := json.dumps(bar)) != other:
                changed.append((*key, number, rewritten))
        bulk.put(connection, variables, changed)


def _rewrite_conditions(connection: Connection, renames: Renames) -> None:
    sorts: tuple[Sort, ...] = ("skill", "effect", "item", "monster", "zone")
    quoted = [json.dumps(former) for sort in sorts for former in renames.get(sort, {})]
    for first, last in id_ranges(connection, _CHARACTERS_AT_A_TIME) if quoted else ():
        troubled = select(*characters.c["id", "condition"]).where(characters.c.condition.is_not(None))
        changed = [
            (key, json.dumps(_renamed_condition(json.loads(text), renames)))
            for key, text in connection.execute(troubled.where(characters.c.id.between(first, last)))
            if any(name in text for name in quoted)
        ]
        bulk.update(connection, characters, ("id", "condition"), changed)


def _renamed_condition(condition: dict[str, Any], renames: Renames) -> dict[str, Any]:
    """Of two cooldowns or effects that become one, the longer stays."""

    def now(sort: Sort, name: str) -> str:
        names: Mapping[str, str] = renames.get(sort, {})
        return names.get(name, name)

    cooldowns: dict[str, int] = {}
    for skill, left in condition["cooldowns"].items():
        cooldowns[now("skill", skill)] = max(left, cooldowns.get(now("skill", skill), 0))
    effects: dict[str, dict[str, Any]] = {}
    for effect in condition["effects"]:
        name = now("effect", effect["name"])
        if name not in effects or effect["ends_in"] > effects[name]["ends_in"]:
            effects[name] = effect | {"name": name}
    way_back = condition.get("way_back")
    return condition | {
        "way_back": way_back and (now("zone", way_back[0]), *way_back[1:]),
        "cooldowns": cooldowns,
        "effects": [*effects.values()],
        "fares": [(gold, [(now("item", kind), count) for kind, count in paid]) for gold, paid in condition["fares"]],
        "pets": [(now("monster", kind), hp) for kind, hp in condition["pets"]],
    }


def id_ranges(connection: Connection, size: int) -> Iterator[tuple[int, int]]:
    """Of characters. The first has 0 too, which stands for none."""
    highest = connection.scalar(select(func.max(characters.c.id))) or 0
    return ((first, first + size - 1) for first in range(0, highest + 1, size))
