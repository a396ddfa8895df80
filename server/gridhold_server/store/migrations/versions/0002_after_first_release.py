"""What each name looks like, where each account has logged in from, holders, characters' conditions, and groups."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

from gridhold_server.store import bulk
from gridhold_server.store.look_alikes import look_key

revision = "0002"
down_revision = "0001"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_ROWS_AT_A_TIME = 2_000


def upgrade() -> None:
    _extend_accounts()
    _give_items_to_holders()
    _move_gold_to_purses()
    _split_variables()
    _add_groups()
    op.add_column("world", sa.Column("renames", sa.Text, nullable=False, server_default="{}"))
    op.add_column("characters", sa.Column("condition", sa.Text))
    op.add_column("characters", sa.Column("condition_at", sa.Double))


def _extend_accounts() -> None:
    for column in ("look_key", "known_addresses"):
        op.add_column("accounts", sa.Column(column, sa.Text, nullable=False, server_default=""))
    accounts = sa.Table("accounts", sa.MetaData(), sa.Column("id", Id), sa.Column("look_key", sa.Text))
    for page in _pages("accounts", "name"):
        bulk.update(op.get_bind(), accounts, ("id", "look_key"), [(key, look_key(name)) for key, name in page])
    op.create_index("ix_accounts_look_key", "accounts", ["look_key"])


def _give_items_to_holders() -> None:
    # A copy, because a renamed table would keep the names of its indexes.
    op.execute("CREATE TABLE old_items AS SELECT * FROM items")
    op.drop_table("items")
    op.create_table(
        "items",
        sa.Column("uid", Id, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text, nullable=False),
        *_holder(primary_key=False),
        sa.Column("slot", sa.Text, nullable=False),
        *(sa.Column(name, sa.Integer) for name in ("x", "y")),
        sa.Column("dropped_by", Id, nullable=False),
        sa.Column("count", sa.Integer, nullable=False),
    )
    op.execute("""
        INSERT INTO items SELECT
            uid, kind, coalesce(holder, 0), coalesce(zone, ''), CASE WHEN holder IS NULL THEN 'ground' ELSE 'bag' END,
            CASE WHEN equipped THEN '?' ELSE '' END, x, y, 0, 1
        FROM old_items
    """)  # '?' is ITS_SLOT
    op.drop_table("old_items")
    op.create_index("ix_items_holder", "items", ["character_id", "zone", "holder_kind"])


def _move_gold_to_purses() -> None:
    gold = sa.Column("gold", sa.BigInteger, nullable=False)
    op.create_table("purses", *_holder(primary_key=True), gold, sqlite_with_rowid=False)
    op.execute("INSERT INTO purses SELECT id, '', 'bag', gold FROM characters WHERE gold <> 0")
    op.drop_column("characters", "gold")


def _split_variables() -> None:
    variables = op.create_table(
        "variables",
        *_holder(primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("number", sa.BigInteger),
        sa.Column("other", sa.Text),
        sa.CheckConstraint("(number IS NULL) <> (other IS NULL)", name="one_value"),
        sqlite_with_rowid=False,
    )
    # Parsed here, because a PostgreSQL database in SQL_ASCII cannot read the escapes in the old JSON.
    for page in _pages("characters", "variables"):
        rows = [
            (key, "", "bag", name, *((value, None) if type(value) is int else (None, json.dumps(value))))
            for key, text in page
            for name, value in json.loads(text).items()
        ]
        bulk.insert(op.get_bind(), variables, rows)
    op.create_index("ix_variables_ranking", "variables", ["name", "holder_kind", sa.desc("number"), "character_id"])
    op.drop_column("characters", "variables")


def _add_groups() -> None:
    op.execute("INSERT INTO counters VALUES ('group', 0)")
    op.create_table(
        "groups",
        sa.Column("id", Id, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text, unique=True),
        sa.Column("look_key", sa.Text, index=True),
        sa.Column("notice", sa.Text, nullable=False),
        sa.Column("notice_by", Id),
    )
    op.create_table(
        "members",
        sa.Column("account_id", Id, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("group_id", Id, sa.ForeignKey("groups.id"), nullable=False, index=True),
        sa.Column("rank", sa.Integer, nullable=False),
        sa.Column("joined", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ignores",
        sa.Column("account_id", Id, primary_key=True),
        sa.Column("ignored_id", Id, primary_key=True, index=True),
        sqlite_with_rowid=False,
    )
    op.create_table("online", *(sa.Column(name, Id, primary_key=True) for name in ("process", "account_id")))


def _holder(*, primary_key: bool) -> list[sa.Column[Any]]:
    types: dict[str, Any] = {"character_id": Id, "zone": sa.Text(), "holder_kind": sa.Text()}
    return [sa.Column(name, type_, nullable=False, primary_key=primary_key) for name, type_ in types.items()]


def _pages(table: str, column: str) -> Iterator[Sequence[Any]]:
    query, last = sa.text(f"SELECT id, {column} FROM {table} WHERE id > :last ORDER BY id LIMIT {_ROWS_AT_A_TIME}"), 0
    while page := op.get_bind().execute(query, {"last": last}).all():
        yield page
        last = page[-1].id
