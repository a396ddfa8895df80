"""`gridhold bots`: a load test through the real protocol."""

import json
import signal
import sys
import time
from typing import TYPE_CHECKING, Annotated, Final

import typer

from gridhold_cli.options import AsJson, Invite, Jitter, Lag

if TYPE_CHECKING:
    from gridhold_client.bots import Swarm

LOG_EVERY_S: Final = 5  # when standard error is a file, and so a line cannot be rewritten
SHOWN_PROBLEMS: Final = 5


def bots(
    url: Annotated[str, typer.Argument(help="The server's join URL.")],
    count: Annotated[int, typer.Option(min=1, max=10_000, help="How many bots.")] = 10,
    seconds: Annotated[float, typer.Option(min=0, help="How long to play once all are in; 0 is until stopped.")] = 30,
    accounts: Annotated[bool, typer.Option("--accounts", help="Register accounts instead of being guests.")] = False,
    invite: Invite = "",
    prefix: Annotated[str, typer.Option(help="Name the bots PREFIX-1, PREFIX-2... Random by default.")] = "",
    password: Annotated[
        str, typer.Option(envvar="GRIDHOLD_BOT_PASSWORD", help="With --accounts and --prefix, to use them again.")
    ] = "",
    lag: Lag = 0,
    jitter: Jitter = 0,
    as_json: AsJson = False,
) -> None:
    """Load a server with bots that fight, loot, trade and form parties. Exits 1 if any fail to join or are dropped."""
    from gridhold_client.address import Address
    from gridhold_client.bots.swarm import Plan, Swarm, random_prefix

    plan = Plan(Address.parse(url), count, seconds, accounts, invite, lag, jitter, prefix or random_prefix(), password)
    swarm = Swarm(plan)
    _run(swarm)
    tally = swarm.tally
    print(json.dumps(tally.summary()) if as_json else _report(swarm))
    for reason, times in tally.problems.most_common(SHOWN_PROBLEMS):
        print(f"{times} x {reason}", file=sys.stderr)
    if swarm.bottleneck:
        print(swarm.bottleneck, file=sys.stderr)
    if tally.failed or tally.disconnects:
        raise typer.Exit(1)


def _run(swarm: "Swarm") -> None:
    from gridhold_server.net.event_loop import run_loop

    before = {number: signal.signal(number, lambda *_: swarm.stop()) for number in (signal.SIGINT, signal.SIGTERM)}
    progress = _Progress(swarm)
    try:
        run_loop(swarm.run(progress.show), sockets=swarm.plan.count)
    finally:
        progress.erase()
        for number, handler in before.items():
            signal.signal(number, handler)


class _Progress:
    """One line on standard error: rewritten in a terminal, repeated now and then in a log."""

    def __init__(self, swarm: "Swarm") -> None:
        self._swarm = swarm
        self._began = self._log_at = time.perf_counter()
        self._width = 0

    def show(self) -> None:
        swarm, tally, now = self._swarm, self._swarm.tally, time.perf_counter()
        line = (
            f"{now - self._began:.0f} s: {swarm.playing}/{swarm.plan.count} playing, "
            f"{tally.failed + tally.disconnects} lost, {tally.steps:,} steps, {tally.kills:,} kills, "
            f"input p99 {_ms(tally.input_delay.percentile_ms(99))}"
        )
        if sys.stderr.isatty():
            print(f"\r{line:{self._width or 1}}", end="", file=sys.stderr, flush=True)
            self._width = len(line)
        elif now >= self._log_at:
            self._log_at = now + LOG_EVERY_S
            print(line + (" (the bots are the bottleneck)" if swarm.bottleneck else ""), file=sys.stderr)

    def erase(self) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)


def _report(swarm: "Swarm") -> str:
    tally, summary = swarm.tally, swarm.tally.summary()
    rows = {
        "bots": f"{tally.joined} joined, {tally.failed} failed, {tally.disconnects} disconnects",
        "play": f"{tally.steps:,} steps, {tally.kills:,} kills, {tally.pickups:,} pickups, {tally.trades:,} trades, "
        f"{tally.parties:,} parties, {tally.hits_taken:,} hits taken, {tally.deaths:,} deaths",
        "input to answer": f"p50 {_ms(summary['input_p50_ms'])}, p99 {_ms(summary['input_p99_ms'])}",
        "received": f"{summary['bytes_per_client_s']:,} bytes a second per bot",
        "bots' own CPU": f"{swarm.cpu_cores:.0%} of a core",
    }
    return "\n".join(f"{label:17}{text}" for label, text in rows.items())


def _ms(value: float | None) -> str:
    return "-" if value is None else f"{value:.0f} ms"
