"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    _create_accounts()
    _create_belongings()
    _create_coordination()


def _create_accounts() -> None:
    op.create_table("world", sa.Column("id", sa.Text, primary_key=True))
    op.create_table(
        "counters",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "accounts",
        sa.Column("id", Id, primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.Text, nullable=False, unique=name == "name_key") for name in ("name", "name_key", "kind")),
        sa.Column("password_hash", sa.Text),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in ("admin", "muted", "banned")),
        sa.Column("seen_at", sa.Double, nullable=False),
        *(sa.Column(name, sa.Text, unique=True) for name in ("token_hash", "previous_token_hash", "ticket_hash")),
        sa.Column("ticket_expires_at", sa.Double),
    )


def _create_belongings() -> None:
    op.create_table(
        "characters",
        sa.Column("id", Id, sa.ForeignKey("accounts.id"), primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("gold", "xp")),
        sa.Column("variables", sa.Text, nullable=False),
        sa.Column("zone", sa.Text),
        *(sa.Column(name, sa.Integer) for name in ("x", "y")),
        *(sa.Column(name, sa.BigInteger) for name in ("hp", "mana")),
        sa.Column("located_at", sa.Double, nullable=False),
    )
    op.create_table(
        "items",
        sa.Column("uid", Id, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("holder", Id, sa.ForeignKey("characters.id"), index=True),
        sa.Column("equipped", sa.Boolean, nullable=False),
        sa.Column("zone", sa.Text, index=True),
        *(sa.Column(name, sa.Integer) for name in ("x", "y")),
        sa.CheckConstraint("(holder IS NULL) <> (zone IS NULL)", name="one_place"),
    )
    op.create_table(
        "totals",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("zone", "kind")),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("created", "destroyed")),
    )


def _create_coordination() -> None:
    op.create_table(
        "processes",
        sa.Column("id", Id, primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("address", "content_hash", "session_name")),
        sa.Column("is_full", sa.Boolean, nullable=False),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("renewed_at", "steady_since")),
        sa.Column("last_commit", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "leases",
        sa.Column("zone", sa.Text, primary_key=True),
        sa.Column("process", Id, nullable=False),
        sa.Column("epoch", sa.BigInteger, nullable=False),
        sa.Column("population", sa.Integer, nullable=False),
    )
    op.create_table(
        "bulletins",
        sa.Column("id", Id, primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("kind", "fields")),
        sa.Column("posted_at", sa.Double, nullable=False),
    )
