"""gridhold admin variables, set and unset"""

import json
import re
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridhold_cli.options import AsJson
from gridhold_cli.saved_game import Db, World, find_account, open_saved_game, read_saved_game
from gridhold_shared.errors import GridholdError, did_you_mean
from gridhold_shared.text import printable

if TYPE_CHECKING:
    from gridhold_server.model.ledger import Holder, Variable
    from gridhold_server.store import Store

Name = Annotated[str, typer.Argument(help="The variable's name, as scripts write it.")]
Player = Annotated[str | None, typer.Option(metavar="NAME", help="That character's, and not the world's.")]
Zone = Annotated[str | None, typer.Option(metavar="NAME", help="That zone's, and not the world's.")]
Claims = Annotated[bool, typer.Option("--claims", help="The claims, each with its winner.")]


def list_variables(
    world: World = None,
    db: Db = None,
    player: Player = None,
    zone: Zone = None,
    claims: Claims = False,
    as_json: AsJson = False,
) -> None:
    """List the world's variables, or those of a character or a zone."""
    from gridhold_server.store import schema

    with read_saved_game(world, db) as database:  # as merely looking must not upgrade it
        if schema.revision_of(database, None) != schema.REVISIONS[-1]:
            raise GridholdError("This game is in an earlier format. Serve it once, or use `gridhold admin show NAME`.")
    with open_saved_game(world, db) as store:
        found = _authors(store, _holder(store, player, zone, claims=claims))
        if claims:
            winners = {each.account.id: each.account.name for each in store.accounts.list()}
            found = {name: winners.get(int(winner), "(deleted)") for name, winner in found.items()}
    lines = [printable(f"{name} = {_written(value)}") for name, value in found.items()]
    typer.echo(json.dumps(found) if as_json else "\n".join(lines) or "There are none.")


def set_variable(
    name: Name,
    value: Annotated[str, typer.Argument(help="A whole number, true, false or any other text.")],
    world: World = None,
    db: Db = None,
    player: Player = None,
    zone: Zone = None,
    as_text: Annotated[bool, typer.Option("--text", help="Keep the value as text, even 12 or true.")] = False,
) -> None:
    """Set a variable of the world, a character or a zone."""
    from gridhold_server.sim.api.coroutines import Mistake
    from gridhold_server.sim.api.variables import MAX_VARIABLES, variable_name, variable_value

    try:
        name, given = variable_name(name), variable_value(value if as_text else _read(value))
    except Mistake as mistake:
        raise GridholdError(f"Nothing was set: {mistake}.") from None
    with open_saved_game(world, db) as store:
        holder = _holder(store, player, zone)
        if holder.zone:
            _require_zone(world, holder.zone)
        held = store.ledger.contents(holder).variables
        if name not in held and len(held) >= MAX_VARIABLES:
            raise GridholdError(f"There are {MAX_VARIABLES:,} variables there, which is the most. Unset one first.")
        store.lasting.set(holder, name, given)
    before = f"was {_written(held[name])}" if name in held else "is new"
    typer.echo(printable(f"{name} = {_written(given)} (it {before})"))


def unset_variable(
    name: Name, world: World = None, db: Db = None, player: Player = None, zone: Zone = None, claims: Claims = False
) -> None:
    """Delete a variable, or free a claim to be won again."""
    with open_saved_game(world, db) as store:
        holder = _holder(store, player, zone, claims=claims)
        if name not in (held := _authors(store, holder)):
            raise GridholdError(printable(f"There is no '{name}' there.{did_you_mean(name, held)}"))
        store.lasting.set(holder, name, None)
    typer.echo(printable(f"{name} is unset" + ("." if claims else f" (it was {_written(held[name])})")))


def _holder(store: "Store", player: str | None, zone: str | None, *, claims: bool = False) -> "Holder":
    from gridhold_server.model.ledger import CLAIMS, WORLD, bag_of, variables_of
    from gridhold_server.model.specs import canonical

    if (player is not None) + (zone is not None) + claims > 1 or (zone is not None and not zone.strip()):
        raise GridholdError("Give one of --player NAME, --zone NAME and --claims, or none for the world's own.")
    if player is not None:
        return bag_of(find_account(store, player).id)
    return variables_of(canonical(zone)) if zone else CLAIMS if claims else WORLD


def _authors(store: "Store", holder: "Holder") -> "dict[str, Variable]":
    """The engine's own have a colon."""
    return {name: value for name, value in sorted(store.ledger.contents(holder).variables.items()) if ":" not in name}


def _require_zone(world: Path | None, zone: str) -> None:
    from gridhold_server.content.loader import load_world

    with redirect_stdout(sys.stderr):  # the world's own Python may print
        loaded = load_world(world)
    if zone not in loaded.zones:
        hint = did_you_mean(zone, loaded.zones) or (" Name your world's folder." if world is None else "")
        raise GridholdError(printable(f"The world '{loaded.id}' has no zone '{zone}'.{hint}"))


def _read(text: str) -> "Variable":
    return int(text) if re.fullmatch(r"-?[0-9]{1,30}", text) else {"true": True, "false": False}.get(text.lower(), text)


def _written(value: "Variable") -> str:
    return json.dumps(value, ensure_ascii=False)
