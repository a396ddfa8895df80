"""All that is saved of one character, in any format so far."""

import json
from dataclasses import dataclass

from sqlalchemy import Connection, select, text

from gridhold_server.model.ledger import ITS_SLOT, Condition, Contents, Holder, Item, Whereabouts, bag_of
from gridhold_server.store import rows, schema
from gridhold_server.store.database import Database
from gridhold_server.store.ledger import contents_of
from gridhold_server.store.tables import accounts, characters, items, purses, variables
from gridhold_shared.text import name_key


@dataclass(frozen=True, slots=True)
class Portrait:
    id: int
    name: str
    xp: int
    whereabouts: Whereabouts | None
    holders: dict[Holder, Contents]  # always with the bag


def portrait_of(database: Database, name: str) -> Portrait | None:
    """One moment of them, so it may be read while servers run."""
    columns = *accounts.c["id", "name"], *characters.c["xp", "zone", "x", "y", "hp", "mana"]
    key = name_key(name)
    with database.snapshot() as connection:
        query = select(*columns).select_from(accounts.join(characters)).where(accounts.c.name_key == key)
        row = connection.execute(query).first() if key.isprintable() else None  # or the driver might not send it
        if row is None:
            return None
        if connection.scalar(select(schema.version)) == "0001":
            holders, condition = {bag_of(row.id): _bag_in_first_format(connection, row.id)}, None
        else:
            holders = {holder: contents_of(connection, holder) for holder in _holders_of(connection, row.id)}
            condition = connection.scalar(select(characters.c.condition).where(characters.c.id == row.id))
    wearing_off = rows.to_condition(condition) if condition else Condition()
    where = None if row.zone is None else Whereabouts(row.zone, row.x, row.y, row.hp, row.mana, wearing_off)
    return Portrait(row.id, row.name, row.xp, where, holders)


def _holders_of(connection: Connection, character: int) -> list[Holder]:
    theirs = (select(*it.c[rows.HOLDER]).where(it.c.character_id == character) for it in (items, purses, variables))
    return sorted({bag_of(character), *(rows.to_holder(*row) for it in theirs for row in connection.execute(it))})


def _bag_in_first_format(connection: Connection, character: int) -> Contents:
    key = {"key": character}
    gold, saved = connection.execute(text("SELECT gold, variables FROM characters WHERE id = :key"), key).one()
    held = connection.execute(text("SELECT uid, kind, equipped FROM items WHERE holder = :key ORDER BY uid"), key)
    bag = tuple(Item(uid, kind, ITS_SLOT if equipped else "") for uid, kind, equipped in held)
    return Contents(bag, gold, json.loads(saved))
