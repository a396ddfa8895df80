"""Options that several commands have."""

from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one line of JSON.")]
Invite = Annotated[str, typer.Option(envvar="GRIDHOLD_INVITE", help="The server's invite code.")]
Lag = Annotated[int, typer.Option(min=0, max=5000, help="Milliseconds added to each round trip.")]
Jitter = Annotated[int, typer.Option(min=0, max=5000, help="Up to this many more, at random.")]
