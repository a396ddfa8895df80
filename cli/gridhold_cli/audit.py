"""gridhold audit"""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING

import typer

from gridhold_cli.options import AsJson
from gridhold_cli.saved_game import Db, World, read_saved_game
from gridhold_shared.text import printable

if TYPE_CHECKING:
    from gridhold_server.store.audit import Audit


def audit(
    world: World = None,
    db: Db = None,
    as_json: AsJson = False,
) -> None:
    """Check that nothing is damaged, lost or doubled. Works while serving, and exits 1 on a fault."""
    from gridhold_server.store.audit import audit as audit_database
    from gridhold_server.store.errors import StoreDamaged

    try:
        with read_saved_game(world, db) as database:
            report = audit_database(database)
    except StoreDamaged as error:
        if as_json:
            typer.echo(json.dumps({"faults": [str(error)]}))
        raise
    if as_json:
        typer.echo(json.dumps({"faults": report.faults, **asdict(report)}))
        raise typer.Exit(1 if report.faults else 0)

    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    figures = (Column(name, justify="right", overflow="fold") for name in ("held", "dropped", "created", "destroyed"))
    table = Table("kind", *figures, box=None)
    for kind, balance in [("gold", report.gold), *report.items.items()]:
        table.add_row(Text(printable(kind)), *(f"{amount:,}" for amount in asdict(balance).values()))
    Console().print(table)
    if report.trades:
        typer.echo(f"Trades: {report.trades:,}. `gridhold admin show NAME` lists a character's latest.")
    give_verdict(report)


def give_verdict(report: "Audit") -> None:
    """Exits 1 on a fault."""
    for fault in report.faults:
        typer.echo(f"Audit fault: {printable(fault)}", err=True)
    if report.faults:
        raise typer.Exit(1)
    item_count = sum(balance.held + balance.dropped for balance in report.items.values())
    gold = report.gold.held + report.gold.dropped
    typer.echo(f"Audit passed. Characters: {report.characters:,}. Items: {item_count:,}. Gold: {gold:,}.")
