"""The chart of CPU against players on `field`, for both systems.

python -m bench.chart measure FILE.json [--players 250 500 ...] [--seconds 10]
python -m bench.chart draw FILE.json FILE.svg
"""

import argparse
import json
import math
from pathlib import Path

from bench.runs import ON_TIME_TICKS_PER_SECOND, Figures, colyseus, gridhold

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 720, 400, 60, 620, 50, 345
COLOURS = {"Gridhold": "#1b7f5c", "Colyseus": "#b4532a"}
TICK_MS = 50

Series = dict[str, list[Figures]]


def measure(players: list[int], seconds: float) -> Series:
    """A system is left out of the larger loads once it has fallen behind."""
    series: Series = {name: [] for name in COLOURS}
    for count in players:
        for runs, run in zip(series.values(), (gridhold, colyseus), strict=True):
            if not runs or _on_time(runs[-1]):
                runs.append(run("field", players=count, seconds=seconds))
    return series


def draw(series: Series) -> str:
    everything = [run for runs in series.values() for run in runs]
    most_players: int = 250 * math.ceil(max(run["players"] for run in everything) / 250)
    most_ms: int = 10 * math.ceil(max(TICK_MS + 1, *(run["cpu_ms_per_tick"] for run in everything)) / 10)

    def x(players: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * players / most_players, 1)

    def y(ms: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * ms / most_ms, 1)

    parts = [
        _text(LEFT, 28, "Milliseconds of CPU per tick on field, with 5,000 monsters", 'font-weight="bold"'),
        _text(LEFT, HEIGHT - 12, "Players. A hollow point is a load at which the game ran slow."),
        _text(RIGHT + 8, y(TICK_MS) + 4, "one core"),
    ]
    for ms in range(0, most_ms + 1, 10):
        parts.append(f'<path d="M{LEFT} {y(ms)}H{RIGHT}" stroke="{"#555" if ms in (0, TICK_MS) else "#ddd"}"/>')
        parts.append(_text(LEFT - 8, y(ms) + 4, str(ms), 'text-anchor="end"'))
    parts += [_text(x(it), BOTTOM + 20, f"{it:,}", 'text-anchor="middle"') for it in range(0, most_players + 1, 250)]
    for number, (name, runs) in enumerate(series.items()):
        points, colour = [(x(run["players"]), y(run["cpu_ms_per_tick"])) for run in runs], COLOURS[name]
        line = " ".join(f"{across},{down}" for across, down in points)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        for (across, down), run in zip(points, runs, strict=True):
            fill = colour if _on_time(run) else "#fff"
            parts.append(f'<circle cx="{across}" cy="{down}" r="4" fill="{fill}" stroke="{colour}" stroke-width="2"/>')
        parts.append(_text(RIGHT + 8, BOTTOM - 10 - 20 * number, name, f'fill="{colour}" font-weight="bold"'))
    frame = f'viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" font-family="sans-serif" font-size="13" fill="#222"'
    background = f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>', background, *parts, "</svg>\n"])


def _on_time(run: Figures) -> bool:
    return bool(run["ticks_per_s"] >= ON_TIME_TICKS_PER_SECOND)


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y:g}" {attributes}>{text}</text>'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    measuring, drawing = commands.add_parser("measure"), commands.add_parser("draw")
    measuring.add_argument("json", type=Path)
    measuring.add_argument("--players", type=int, nargs="+", default=[100, 250, 500, 750, 1000, 1500, 2000])
    measuring.add_argument("--seconds", type=float, default=10)
    drawing.add_argument("json", type=Path)
    drawing.add_argument("svg", type=Path)
    options = parser.parse_args()
    if options.command == "measure":
        options.json.write_text(json.dumps(measure(options.players, options.seconds), indent=1) + "\n")
    else:
        options.svg.write_text(draw(json.loads(options.json.read_text())))


if __name__ == "__main__":
    main()
