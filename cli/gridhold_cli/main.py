import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from gridhold_cli import (
    admin,
    audit,
    backup,
    bench,
    bots,
    check,
    health,
    move,
    new,
    play,
    replay,
    serve,
    simulate,
    translate,
)
from gridhold_shared.errors import GridholdError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(play.play)
app.command()(serve.serve)
app.command()(new.new)
app.command()(check.check)
app.command()(translate.translate)
app.command()(bots.bots)
app.command()(bench.bench)
app.command()(replay.replay)
app.command()(simulate.simulate)
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(audit.audit)
app.command()(move.move)
app.command()(health.health)
app.add_typer(admin.app, name="admin")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"gridhold {version('gridhold')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """An authoritative server for 2D grid online RPGs, with browser and pygame clients."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)  # a Korean name on a Latin console
    try:
        app(prog_name="gridhold")
    except GridholdError as error:
        sys.exit(str(error))
