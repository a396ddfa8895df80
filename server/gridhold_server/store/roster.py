"""Looking accounts up, and what operators do to them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Final

from sqlalchemy import Connection, Row, and_, func, select

from gridhold_server.model.ledger import TRADES, bag_of, trades_of
from gridhold_server.store import bulk, memberships, names, rows, tokens
from gridhold_server.store.bulletins import AccountChange, post_account_change
from gridhold_server.store.database import Database
from gridhold_server.store.errors import Denied
from gridhold_server.store.holdings import holdings
from gridhold_server.store.tables import GOLD, NO_ZONE, AccountKind, accounts, characters, items, purses, variables
from gridhold_server.store.totals import Tally
from gridhold_shared.language import Text

MAX_EXPIRED_PER_CALL: Final = 5_000  # keeps the call short, since commits wait behind it


@dataclass(frozen=True, slots=True)
class Account:
    id: int  # also its character's; never used again
    name: str
    guest: bool = False
    admin: bool = False
    muted: bool = False
    banned: bool = False


@dataclass(frozen=True, slots=True)
class Listing:
    account: Account
    kind: AccountKind
    gold: int  # in the bag
    xp: int
    zone: str | None
    seen_at: float


def account_of(row: Row[*tuple[Any, ...]]) -> Account:
    return Account(row.id, row.name, row.kind == "guest", row.admin, row.muted, row.banned)


def lock_account(connection: Connection, account_id: int) -> Row[Any]:
    # FOR NO KEY UPDATE, which does not block the foreign key check of a commit that holds the character's row.
    query = select(accounts).where(accounts.c.id == account_id).with_for_update(key_share=True)
    row = connection.execute(query).first()
    if row is None:
        raise Denied("expired", Text("This account no longer exists."))
    return row


def update_account(connection: Connection, account_id: int, **columns: object) -> Account:
    update = accounts.update().where(accounts.c.id == account_id).returning(accounts)
    return account_of(connection.execute(update, columns).one())


class Roster:
    """Each change posts an "account" bulletin, through which it reaches running servers."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, account_id: int) -> Account | None:
        with self._database.read() as connection:
            row = connection.execute(select(accounts).where(accounts.c.id == account_id)).first()
        return account_of(row) if row else None

    def find(self, name: str) -> Account | None:
        with self._database.read() as connection:
            row = names.holder(connection, name)
        return account_of(row) if row else None

    def list(self) -> Sequence[Listing]:
        with self._database.snapshot() as connection:
            self._database.be_patient(connection)
            gold = holdings(connection).purses
            bag = and_(gold.c.character_id == accounts.c.id, gold.c.zone == "", gold.c.holder_kind == bag_of(0).kind)
            account = accounts.c["id", "name", "kind", "admin", "muted", "banned", "seen_at"]  # which every format has
            query = select(*account, *characters.c["xp", "zone", "located_at"], gold.c.gold)
            query = query.select_from(accounts.join(characters).outerjoin(gold, bag)).order_by(accounts.c.id)
            return [
                Listing(account_of(row), row.kind, row.gold or 0, row.xp, row.zone, max(row.seen_at, row.located_at))
                for row in connection.execute(query)
            ]

    def set_muted(self, account_id: int, muted: bool) -> Account:
        return self._change(account_id, "muted", muted=muted)

    def set_admin(self, account_id: int, admin: bool) -> Account:
        return self._change(account_id, "role", registered_only=admin, admin=admin)

    def set_password(self, account_id: int, password_hash: str) -> Account:
        """Also ends every session, since the old password may have been stolen."""
        return self._change(account_id, "password", registered_only=True, password_hash=password_hash, **tokens.REVOKED)

    def ban(self, account_id: int) -> Account:
        return self._change(account_id, "banned", banned=True)

    def unban(self, account_id: int) -> Account:
        return self._change(account_id, None, banned=False)

    def delete(self, account_id: int) -> None:
        with self._database.write() as connection:
            lock_account(connection, account_id)
            _destroy(self._database, connection, [account_id])
            post_account_change(self._database, connection, account_id, "deleted")

    def expire_guests(self, online: Collection[int]) -> int:
        """Notes who is online, deletes guests unseen for seven days, and returns how many."""
        now = self._database.now()
        oldest_kept = now - tokens.GUEST_SECONDS
        unseen = (
            select(accounts.c.id)
            .join(characters)
            .where(accounts.c.kind == "guest", accounts.c.seen_at < oldest_kept, characters.c.located_at < oldest_kept)
            .limit(MAX_EXPIRED_PER_CALL)
            .with_for_update(skip_locked=True)
        )
        with self._database.write() as connection:
            connection.execute(accounts.update().where(accounts.c.id.in_(list(online))), {"seen_at": now})
            if expired := connection.scalars(unseen).all():
                _destroy(self._database, connection, expired)
        return len(expired)

    def _change(
        self, account_id: int, change: AccountChange | None, *, registered_only: bool = False, **columns: object
    ) -> Account:
        with self._database.write() as connection:
            row = lock_account(connection, account_id)
            if registered_only and row.kind != "registered":
                raise Denied("denied", f"{row.name} is a {row.kind} character. This needs a registered account.")
            account = update_account(connection, account_id, **columns)
            if "banned" in columns:
                leaving: list[memberships.Kind] = ["party"] if account.banned else []
                memberships.follow_accounts(self._database, connection, [account_id], leaving=leaving)
            if change:
                post_account_change(self._database, connection, account_id, change)
        return account


def _destroy(database: Database, connection: Connection, account_ids: Sequence[int]) -> None:
    """Deletes accounts, and records all that their holders had as destroyed."""
    theirs = characters.c.id.in_(account_ids)
    connection.execute(select(characters.c.id).where(theirs).order_by(characters.c.id).with_for_update()).all()
    tally = Tally()
    spent = purses.delete().where(purses.c.character_id.in_(account_ids)).returning(purses.c.gold)
    tally.add(NO_ZONE, GOLD, -sum(connection.scalars(spent)))
    gone = items.delete().where(items.c.character_id.in_(account_ids)).returning(*items.c["kind", "count"])
    for kind, count in connection.execute(gone):
        tally.add(NO_ZONE, kind, -count)
    _keep_count_of_trades(connection, account_ids)
    connection.execute(variables.delete().where(variables.c.character_id.in_(account_ids)))
    connection.execute(characters.delete().where(theirs))
    connection.execute(accounts.delete().where(accounts.c.id.in_(account_ids)))
    tally.save(connection)
    memberships.forget_accounts(database, connection, account_ids)


def _keep_count_of_trades(connection: Connection, account_ids: Sequence[int]) -> None:
    """As nobody's, for the audit."""
    theirs = variables.c.character_id.in_(account_ids), variables.c.name + "" == TRADES  # not by the index of names
    if count := connection.scalar(select(func.sum(variables.c.number)).where(*theirs)):
        key = ", ".join(variables.primary_key.columns.keys())
        adding = f"ON CONFLICT ({key}) DO UPDATE SET number = variables.number + excluded.number"
        bulk.insert(connection, variables, [(*rows.from_holder(trades_of(0)), TRADES, int(count), None)], adding)
