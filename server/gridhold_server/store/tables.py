"""The schema. A change here needs a migration in migrations/versions, and its id in schema.REVISIONS.

Times are seconds since 1970. So that transactions cannot deadlock, each locks rows in this order: the account and
epoch counters, processes, leases, the world, accounts, characters, what holders own, totals, the group counter,
the bulletin counter.
"""

from typing import Any, Final, Literal

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

Counter = Literal["account", "epoch", "bulletin", "group"]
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

world = Table(
    "world",
    metadata,
    Column("id", Text, primary_key=True),
    Column("renames", Text, nullable=False, server_default="{}"),  # those that the saved names have followed, as JSON
)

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
    Column("xp", BigInteger, nullable=False, default=0),
    Column("zone", Text),
    Column("x", Integer),
    Column("y", Integer),
    Column("hp", BigInteger),
    Column("mana", BigInteger),
    Column("located_at", Double, nullable=False, default=0.0),
    Column("condition", Text),  # a JSON object, or null when nothing has to wear off
    Column("condition_at", Double),  # by the database's clock, since another machine may load it
)


def _holder(*, primary_key: bool) -> list[Column[Any]]:
    """A holder has no row of its own. Its character is 0 and its zone is empty where it has none."""
    types: dict[str, Any] = {"character_id": Id, "zone": Text(), "holder_kind": Text()}
    return [Column(name, type_, nullable=False, primary_key=primary_key) for name, type_ in types.items()]


items = Table(
    "items",
    metadata,
    Column("uid", Id, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    *_holder(primary_key=False),
    Column("slot", Text, nullable=False),
    Column("x", Integer),
    Column("y", Integer),
    Column("dropped_by", Id, nullable=False),
    Column("count", Integer, nullable=False),
    Index("ix_items_holder", "character_id", "zone", "holder_kind"),
)

purses = Table(
    "purses",
    metadata,
    *_holder(primary_key=True),
    Column("gold", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

variables = Table(
    "variables",
    metadata,
    *_holder(primary_key=True),
    Column("name", Text, primary_key=True),
    Column("number", BigInteger),
    Column("other", Text),  # true, false or a text, as JSON
    CheckConstraint("(number IS NULL) <> (other IS NULL)", name="one_value"),
    sqlite_with_rowid=False,
)
# In a ranking's own order, so that it sorts nothing however many characters are tied.
Index("ix_variables_ranking", *variables.c["name", "holder_kind"], variables.c.number.desc(), variables.c.character_id)

# Counted by zone, because a zone has one writer: processes never queue for each other's rows.
totals = Table(
    "totals",
    metadata,
    Column("zone", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("created", BigInteger, nullable=False),
    Column("destroyed", BigInteger, nullable=False),
)

# Parties and guilds. The group counter's lock covers these three tables, and gives ids, versions and seniority.
# They have no foreign key to accounts, as its check would take a lock out of order.
groups = Table(
    "groups",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("version", BigInteger, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, unique=True),
    Column("look_key", Text, index=True),
    Column("notice", Text, nullable=False),
    Column("notice_by", Id),  # an account, which may since have been deleted
)

members = Table(
    "members",
    metadata,
    Column("account_id", Id, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("group_id", Id, ForeignKey("groups.id"), nullable=False, index=True),
    Column("rank", Integer, nullable=False),
    Column("joined", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

ignores = Table(
    "ignores",
    metadata,
    Column("account_id", Id, primary_key=True),
    Column("ignored_id", Id, primary_key=True, index=True),
    sqlite_with_rowid=False,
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

online = Table(
    "online",
    metadata,
    Column("process", Id, primary_key=True),
    Column("account_id", Id, primary_key=True),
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
LASTING: Final = (world, counters, accounts, characters, items, purses, variables, totals, groups, members, ignores)
