"""`gridhold bench`: what a world costs an ordinary server, with bots on real sockets."""

import json
import signal
import sys
from typing import Annotated, Any

import typer


def bench(
    workload: Annotated[str, typer.Argument(metavar="field|plaza|live|WORLD", help="A workload, world or map.")],
    players: Annotated[
        int | None, typer.Option(min=1, max=10_000, help="By default 500 on plaza, 750 on field and live, else 100.")
    ] = None,
    monsters: Annotated[int | None, typer.Option(min=0, help="On field and live (5,000), and plaza (100).")] = None,
    seconds: Annotated[float, typer.Option(min=1, max=86_400, help="How long to measure.")] = 20,
    warm_up: Annotated[float, typer.Option(min=0, max=600, help="Seconds from the last join to measuring.")] = 5,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as one JSON line.")] = False,
) -> None:
    """Measure a server of its own under bots, on a throwaway database. Exits 1 if a bot is dropped."""
    from gridhold_cli.bench.measuring import run_workload

    before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the server is stopped too
    try:
        figures, warnings = run_workload(workload, players, monsters, seconds, warm_up)
    finally:
        signal.signal(signal.SIGTERM, before)
    print(json.dumps(figures) if as_json else _report(figures))
    for warning in warnings:
        print(warning, file=sys.stderr)
    if figures["dropped"]:
        raise typer.Exit(1)


def _report(figures: dict[str, Any]) -> str:
    rows = {
        "load": "{players:,} players, {monsters:,} monsters ({awake_monsters:,} awake)",
        "ticks": "{ticks_per_s:.1f} a second, 99% of them within {tick_p99_ms:.1f} ms",
        "CPU": "{cpu_cores:.0%} of a core, {cpu_ms_per_tick:.1f} ms a tick "
        "(simulating {simulate_ms:.1f}, encoding {encode_ms:.1f}, sending {send_ms:.1f})",
        "memory": "{rss_mb} MB",
        "input to answer": "p50 {input_p50_ms} ms, p99 {input_p99_ms} ms",
        "received": "{bytes_per_client_s:,} bytes a second per bot",
        "each second": "{player_steps_s:,} player steps, {monster_steps_s:,} monster steps, "
        "{monster_attacks_s:,} monster attacks, {kills_s:,} kills",
        "bots' own CPU": "{bots_cpu_cores:.0%} of a core",
    }
    if figures["held_ticks"]:
        rows["sent less often"] = "in {held_ticks:,} ticks, as it would have fallen behind"
    if "saved_xp" in figures:
        rows["bots"] = (
            "{bots_in_parties:,} in parties, {bots_with_pets:,} with pets; "
            "{bots_shown_effects:,} saw an effect, {bots_shown_criticals:,} a critical hit"
        )
        rows["saved in all"] = (
            "{saved_xp:,} experience, {saved_gold:,} gold, {saved_items:,} items, {saved_script_runs:,} runs of "
            "the script, at {commits_s:g} commits a second"
        )
    return "\n".join(f"{label:17}{text.format_map(figures)}" for label, text in rows.items())
