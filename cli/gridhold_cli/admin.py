"""gridhold admin"""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridhold_cli import guilds, variables
from gridhold_cli.character import show
from gridhold_cli.options import AsJson
from gridhold_cli.saved_game import Db, World, find_account, open_saved_game, read_saved_game
from gridhold_shared.errors import GridholdError
from gridhold_shared.text import MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH, printable

if TYPE_CHECKING:
    from gridhold_server.store import Account
    from gridhold_server.store.roster import Roster

app = typer.Typer(
    help="Manage accounts, guilds and variables. Changes take effect on running servers.", no_args_is_help=True
)

Name = Annotated[str, typer.Argument(help="The account's name, in any letter case.")]


@app.command("list")
def list_accounts(
    world: World = None,
    db: Db = None,
    as_json: AsJson = False,
) -> None:
    """List the accounts, guests and local characters."""
    from gridhold_server.store.roster import Roster

    with read_saved_game(world, db) as database:
        listings = Roster(database).list()
    if as_json:
        rows = (asdict(listing) for listing in listings)
        typer.echo(json.dumps({"accounts": [row.pop("account") | row for row in rows]}))
        return

    from rich.cells import cell_len  # a Hangul syllable takes two columns on screen

    typer.echo(f"{'name':16} {'kind':10} {'gold':>9} {'xp':>10}  {'seen (UTC)':16}  notes")
    for each in listings:
        name = each.account.name + " " * (16 - cell_len(each.account.name))
        seen = datetime.fromtimestamp(each.seen_at, UTC)
        notes = [flag for flag in ("admin", "muted", "banned") if getattr(each.account, flag)]
        notes += [f"in {printable(each.zone)}"] if each.zone else []
        typer.echo(f"{name} {each.kind:10} {each.gold:9} {each.xp:10}  {seen:%Y-%m-%d %H:%M}  {', '.join(notes)}")


app.command()(show)
app.command("variables")(variables.list_variables)
app.command("set", context_settings={"ignore_unknown_options": True})(variables.set_variable)  # such as -5
app.command("unset")(variables.unset_variable)
app.command("guilds")(guilds.list_guilds)
app.command("rename-guild")(guilds.rename_guild)
app.command("disband-guild")(guilds.disband_guild)


@app.command()
def delete(
    name: Name,
    world: World = None,
    db: Db = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete an account for good, with its items and gold."""
    with _account(name, world, db) as (roster, account):
        if not yes:
            typer.confirm(f"Delete {account.name} for good, with all their items and gold?", abort=True)
        roster.delete(account.id)
    typer.echo(f"Deleted {account.name}.")


@app.command()
def grant(name: Name, world: World = None, db: Db = None) -> None:
    """Make a registered account an admin."""
    with _account(name, world, db) as (roster, account):
        roster.set_admin(account.id, True)
    typer.echo(f"{account.name} is an admin.")


@app.command()
def revoke(name: Name, world: World = None, db: Db = None) -> None:
    """Take the admin role away."""
    with _account(name, world, db) as (roster, account):
        roster.set_admin(account.id, False)
    typer.echo(f"{account.name} is not an admin.")


@app.command()
def password(name: Name, world: World = None, db: Db = None) -> None:
    """Set a new password, from a hidden prompt or standard input, and end the account's sessions."""
    from gridhold_server.store import hash_password

    with _account(name, world, db) as (roster, account):
        roster.set_password(account.id, hash_password(_read_password()))
    typer.echo(f"{account.name} has a new password.")


@app.command()
def ban(name: Name, world: World = None, db: Db = None) -> None:
    """Disconnect an account and keep it out."""
    with _account(name, world, db) as (roster, account):
        roster.ban(account.id)
    typer.echo(f"{account.name} is banned.")


@app.command()
def unban(name: Name, world: World = None, db: Db = None) -> None:
    """Let a banned account back in."""
    with _account(name, world, db) as (roster, account):
        roster.unban(account.id)
    typer.echo(f"{account.name} is not banned.")


@contextmanager
def _account(name: str, world: Path | None, db: str | None) -> Iterator[tuple["Roster", "Account"]]:
    with open_saved_game(world, db) as store:
        yield store.accounts, find_account(store, name)


def _read_password() -> str:
    """Never from an argument, which other users and the shell's history would see."""
    if sys.stdin.isatty():
        text: str = typer.prompt("New password", hide_input=True, confirmation_prompt=True)
    else:
        try:
            text = sys.stdin.buffer.readline(8 * MAX_PASSWORD_LENGTH).decode("utf-8-sig").rstrip("\r\n")
        except UnicodeDecodeError:
            raise GridholdError("The password on standard input is not UTF-8. Type it at the prompt instead.") from None
    if not MIN_PASSWORD_LENGTH <= len(text) <= MAX_PASSWORD_LENGTH:
        raise GridholdError(f"A password has {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH} characters.")
    return text
