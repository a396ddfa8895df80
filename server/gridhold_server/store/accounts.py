"""The ways in: as a guest, by registering, by password, by token or ticket, and as the local player."""

from typing import Any

from sqlalchemy import Connection, Row, bindparam, or_, select

from gridhold_server.store import known_addresses, memberships, names, tokens
from gridhold_server.store.bulletins import post_account_change
from gridhold_server.store.database import advance_counter, read_counter
from gridhold_server.store.errors import Denied
from gridhold_server.store.roster import Account, Roster, account_of, lock_account, update_account
from gridhold_server.store.tables import AccountKind, accounts, characters
from gridhold_shared.language import Text
from gridhold_shared.text import name_key

_BY_SECRET = (
    select(accounts, characters.c.located_at)
    .join(characters)
    .where(or_(*(accounts.c[column] == bindparam("digest") for column in tokens.REVOKED)))
    .with_for_update(of=accounts)
)
_INSERT_ACCOUNT = accounts.insert().returning(accounts)


class Accounts(Roster):
    """Each way in returns the account and a token to resume it with, or raises Denied.

    `address` is where the player is. A registered account remembers it.
    """

    def create_guest(self, name: str) -> tuple[Account, str]:
        """An empty or taken name gets a free variant."""
        wish = names.allowed(name) if name.strip() else ""
        with self._database.write() as connection:
            account_id = advance_counter(connection, "account")
            if not wish or names.rivals(connection, wish):
                wish = names.free_variant(connection, wish or "Guest", account_id)
            return self._create(connection, account_id, wish, "guest", None)

    def register(self, name: str, password_hash: str, address: str = "") -> tuple[Account, str]:
        name = names.allowed(name)
        with self._database.write() as connection:
            account_id = advance_counter(connection, "account")
            self._vacate(connection, name)
            return self._create(connection, account_id, name, "registered", password_hash, address)

    def upgrade(self, account_id: int, name: str, password_hash: str, address: str = "") -> tuple[Account, str]:
        """Registers a guest, who keeps their character."""
        name = names.allowed(name)
        with self._database.write() as connection:
            read_counter(connection, "account", lock=True)
            row = _unless_banned(lock_account(connection, account_id))
            if row.kind != "guest":
                raise Denied("denied", Text("Only a guest can register. This character is saved already."))
            if name != row.name:  # a name from before look-alikes were refused stays
                self._vacate(connection, name, for_id=account_id)
            columns = names.columns(name) | _seen_from(row, address)
            return self._admit(connection, row, kind="registered", password_hash=password_hash, **columns)

    def password_hash(self, name: str) -> str | None:
        with self._database.read() as connection:
            row = names.holder(connection, name)
        return row.password_hash if row else None

    def has_logged_in_from(self, name: str, address: str) -> bool:
        with self._database.read() as connection:
            row = names.holder(connection, name)
        return row is not None and known_addresses.includes(row.known_addresses, address)

    def login(self, name: str, verified_hash: str, address: str = "") -> tuple[Account, str]:
        """For a caller who has checked the password against `verified_hash`. Older tokens stop working."""
        with self._database.write() as connection:
            row = names.holder(connection, name, lock=True)
            if row is None or row.password_hash is None or row.password_hash != verified_hash:
                raise Denied("denied", Text("Wrong name or password."))
            return self._admit(connection, row, **_seen_from(row, address))

    def resume(self, token: str, address: str = "") -> tuple[Account, str]:
        """A token comes back as it is. A ticket is used up, and a new token comes back."""
        with self._database.write() as connection:
            row = connection.execute(_BY_SECRET, {"digest": tokens.digest(token)}).first()
            if row is None:
                raise tokens.expired()
            now = self._database.now()
            token, columns = tokens.redeem(_unless_banned(row), token, now, self._database.clock(connection))
            place = _seen_from(row, address) if row.kind == "registered" else {}
            return update_account(connection, row.id, seen_at=now, **columns, **place), token

    def issue_ticket(self, account_id: int, token: str) -> str:
        """Good for one `resume`, within a minute, on any process. Only for a token that has not been revoked."""
        ticket = tokens.new_secret()
        with self._database.write() as connection:
            if lock_account(connection, account_id).token_hash != tokens.digest(token):
                raise tokens.expired()
            expires_at = self._database.clock(connection) + tokens.TICKET_SECONDS
            update_account(connection, account_id, ticket_hash=tokens.digest(ticket), ticket_expires_at=expires_at)
        return ticket

    def local(self, name: str) -> tuple[Account, str]:
        """The saved character of `gridhold play`, made on first use. It has no password and never expires."""
        name = names.allowed(name)
        with self._database.write() as connection:
            read_counter(connection, "account", lock=True)
            row = names.holder(connection, name, lock=True)
            if row and row.kind == "local":
                return self._admit(connection, row)
            self._vacate(connection, name)
            return self._create(connection, advance_counter(connection, "account"), name, "local", None)

    def _vacate(self, connection: Connection, name: str, for_id: int | None = None) -> None:
        """Frees a name that only guests have or resemble, by renaming them."""
        rivals = [row for row in names.rivals(connection, name, lock=True) if row.id != for_id]
        if owner := next((row for row in rivals if row.kind != "guest"), None):
            if owner.name_key == name_key(name):
                raise Denied("denied", Text("The name {name} is taken. Please choose another.", name=name))
            raise Denied(
                "denied",
                Text("The name {name} looks too much like one that is taken. Please choose another.", name=name),
            )
        for row in rivals:
            update_account(connection, row.id, **names.columns(names.free_variant(connection, row.name, row.id)))
        if renamed := [row.id for row in rivals] + ([for_id] if for_id else []):
            memberships.follow_accounts(self._database, connection, renamed)
        for row in rivals:
            post_account_change(self._database, connection, row.id, "renamed")

    def _create(
        self,
        connection: Connection,
        account_id: int,
        name: str,
        kind: AccountKind,
        password_hash: str | None,
        address: str = "",
    ) -> tuple[Account, str]:
        token = tokens.new_secret()
        columns = {"id": account_id, "kind": kind, "seen_at": self._database.now(), **names.columns(name)}
        columns["known_addresses"] = known_addresses.adding("", address)
        secrets = {"password_hash": password_hash, "token_hash": tokens.digest(token)}
        row = connection.execute(_INSERT_ACCOUNT, columns | secrets).one()
        connection.execute(characters.insert(), {"id": account_id})
        return account_of(row), token

    def _admit(self, connection: Connection, row: Row[Any], **columns: object) -> tuple[Account, str]:
        token = tokens.new_secret()
        columns |= {**tokens.REVOKED, "token_hash": tokens.digest(token), "seen_at": self._database.now()}
        return update_account(connection, _unless_banned(row).id, **columns), token


def _seen_from(row: Row[Any], address: str) -> dict[str, str]:
    return {"known_addresses": known_addresses.adding(row.known_addresses, address)}


def _unless_banned(row: Row[Any]) -> Row[Any]:
    if row.banned:
        raise Denied("banned", Text("This account is banned."))
    return row
