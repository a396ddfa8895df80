"""What each name looks like, and where each account has logged in from."""

import sqlalchemy as sa
from alembic import op

from gridhold_server.store.look_alikes import look_key

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _extend_accounts()


def _extend_accounts() -> None:
    for column in ("look_key", "known_addresses"):
        op.add_column("accounts", sa.Column(column, sa.Text, nullable=False, server_default=""))
    connection = op.get_bind()
    names = connection.execute(sa.text("SELECT id, name FROM accounts"))
    if keys := [{"id": row.id, "key": look_key(row.name)} for row in names]:
        connection.execute(sa.text("UPDATE accounts SET look_key = :key WHERE id = :id"), keys)
    op.create_index("ix_accounts_look_key", "accounts", ["look_key"])
