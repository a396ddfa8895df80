"""The schema. A change here needs a migration in migrations/versions, and its id in schema.REVISIONS.

Times are seconds since 1970. So that transactions cannot deadlock, each locks rows in this order: the account and
epoch counters, processes, leases, accounts, characters, items, totals, the bulletin counter.
"""

from typing import Final, Literal

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
)

Counter = Literal["account", "epoch", "bulletin"]
AccountKind = Literal["guest", "registered", "local"]
GOLD: Final = ""  # the kind under which `totals` counts gold
NO_ZONE: Final = ""  # the zone under which `totals` counts what deleted accounts held

# SQLite's INTEGER has 64 bits, and only under that name is a primary key the row's own id, with no second index.
Id = BigInteger().with_variant(Integer, "sqlite")

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

world = Table("world", metadata, Column("id", Text, primary_key=True))

# Rows rather than sequences, so that they are copied with everything else and leave no gaps.
counters = Table(
    "counters",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", BigInteger, nullable=False),
)

accounts = Table(
    "accounts",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("password_hash", Text),
    Column("admin", Boolean, nullable=False, default=False),
    Column("muted", Boolean, nullable=False, default=False),
    Column("banned", Boolean, nullable=False, default=False),
    Column("seen_at", Double, nullable=False),
    Column("token_hash", Text, unique=True),
    Column("previous_token_hash", Text, unique=True),
    Column("ticket_hash", Text, unique=True),
    Column("ticket_expires_at", Double),
    Column("look_key", Text, nullable=False, server_default="", index=True),  # not unique: old names stay
    Column("known_addresses", Text, nullable=False, server_default=""),
)

characters = Table(
    "characters",
    metadata,
    Column("id", Id, ForeignKey("accounts.id"), primary_key=True, autoincrement=False),
    Column("gold", BigInteger, nullable=False, default=0),
    Column("xp", BigInteger, nullable=False, default=0),
    Column("variables", Text, nullable=False, default="{}"),  # a JSON object
    Column("zone", Text),
    Column("x", Integer),
    Column("y", Integer),
    Column("hp", BigInteger),
    Column("mana", BigInteger),
    Column("located_at", Double, nullable=False, default=0.0),
)

items = Table(
    "items",
    metadata,
    Column("uid", Id, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("holder", Id, ForeignKey("characters.id"), index=True),
    Column("equipped", Boolean, nullable=False),
    Column("zone", Text, index=True),
    Column("x", Integer),
    Column("y", Integer),
    CheckConstraint("(holder IS NULL) <> (zone IS NULL)", name="one_place"),
)

# Counted by zone, because a zone has one writer: processes never queue for each other's rows.
totals = Table(
    "totals",
    metadata,
    Column("zone", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("created", BigInteger, nullable=False),
    Column("destroyed", BigInteger, nullable=False),
)

processes = Table(
    "processes",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("address", Text, nullable=False),
    Column("content_hash", Text, nullable=False),
    Column("session_name", Text, nullable=False),
    Column("is_full", Boolean, nullable=False),
    Column("renewed_at", Double, nullable=False),
    Column("steady_since", Double, nullable=False),  # it has reached the database without a break since then
    Column("last_commit", BigInteger, nullable=False),
)

leases = Table(
    "leases",
    metadata,
    Column("zone", Text, primary_key=True),
    Column("process", Id, nullable=False),
    Column("epoch", BigInteger, nullable=False),
    Column("population", Integer, nullable=False),
)

bulletins = Table(
    "bulletins",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("fields", Text, nullable=False),  # a JSON object
    Column("posted_at", Double, nullable=False),
)

# What a backup holds, parents first. The other tables describe running processes.
LASTING: Final = (world, counters, accounts, characters, items, totals)
