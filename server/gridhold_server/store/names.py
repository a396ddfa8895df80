"""Who may have which name. Callers hold the account counter's lock, so two cannot both find a name free."""

from itertools import count
from typing import Any

from sqlalchemy import Connection, Row, bindparam, or_, select

from gridhold_server.store.errors import Denied
from gridhold_server.store.look_alikes import look_key, passes_for
from gridhold_server.store.tables import accounts
from gridhold_shared.text import MAX_NAME_LENGTH, clean_name, name_key, printable

_BY_KEY = select(accounts).where(accounts.c.name_key == bindparam("key"))
_BY_KEY_OR_LOOK = (
    select(accounts)
    .where(or_(accounts.c.name_key == bindparam("key"), accounts.c.look_key == bindparam("look")))
    .order_by(accounts.c.id)
)


def allowed(name: str) -> str:
    try:
        return clean_name(name)
    except ValueError as error:
        raise Denied("denied", str(error)) from None


def shown(typed: str) -> str:
    """What was typed as a name, fit to be repeated."""
    return printable(typed)[: 2 * MAX_NAME_LENGTH]


def columns(name: str) -> dict[str, str]:
    return {"name": name, "name_key": name_key(name), "look_key": look_key(name)}


def holder(connection: Connection, name: str, *, lock: bool = False) -> Row[Any] | None:
    key = name_key(name)
    if not key.isprintable():  # nobody has such a name, and the driver might not be able to send it
        return None
    return connection.execute(_BY_KEY.with_for_update() if lock else _BY_KEY, {"key": key}).first()


def rivals(connection: Connection, name: str, *, lock: bool = False) -> list[Row[Any]]:
    """The accounts that have this allowed name, or one that it could pass for."""
    key, query = name_key(name), _BY_KEY_OR_LOOK.with_for_update() if lock else _BY_KEY_OR_LOOK
    rows = connection.execute(query, {"key": key, "look": look_key(name)})
    return [row for row in rows if row.name_key == key or passes_for(name, row.name)]


def free_variant(connection: Connection, name: str, account_id: int) -> str:
    """The name with a number on the end. Starting at the account's id, the first try nearly always fits."""
    variants = (f"{name[: MAX_NAME_LENGTH - len(str(number))]}{number}" for number in count(account_id))
    return next(variant for variant in variants if not rivals(connection, variant))
