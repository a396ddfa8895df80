"""The browser client's size, and the time from opening the link to walking in the starter. Exits 1 past a target.

python -m bench.page            needs Chromium, and the extra called page
python -m bench.page --trace    also lists when each request went and came
"""

import argparse
import asyncio
import json
import shutil
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.async_api import BrowserContext, async_playwright

from bench.slow_line import slow_line
from gridhold_cli.bench.server_process import server_process
from gridhold_server.content.manifest import STARTER
from tests.page.browsers import CHROMIUM_FLAGS, DESKTOP

TARGETS = {"code_kb": 150, "first_visit_s": 3, "second_visit_s": 1.5}
REST_SECONDS = 2  # between the visits, as a player would stay a while

# A player who loses no time: it presses the button as soon as there is one, and a key as soon as it sees the map.
PLAYER = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const { client, view } = await import(document.querySelector("script[type=module]").src);
    const marks = { first_screen: performance.now() };
    for (const name of ["welcome", "scene"]) client.on(name, () => (marks[name] ??= performance.now()));
    if (client.status === "closed") {
        [...document.querySelectorAll("button")].find(it => it.textContent === "Play as guest").click();
    }
    while (!view.ready || client.loading) await frame();
    marks.drawn = performance.now();
    const { x, y } = client.mirror.me;
    const { grid, things } = client.mirror;
    const isFree = (x, y) => !grid.terrain(x, y) && ![...things.values()].some(it => it.x === x && it.y === y);
    const [code] = [["KeyD", 1, 0], ["KeyA", -1, 0], ["KeyS", 0, 1], ["KeyW", 0, -1]].find(
        ([, dx, dy]) => isFree(x + dx, y + dy),
    );
    document.body.dispatchEvent(new KeyboardEvent("keydown", { code, bubbles: true }));
    while (client.mirror.me.x === x && client.mirror.me.y === y) await new Promise(done => setTimeout(done, 4));
    document.body.dispatchEvent(new KeyboardEvent("keyup", { code, bubbles: true }));
    marks.step_confirmed = performance.now();
    const fetched = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
    return { marks, fetched: fetched.map(it => it.toJSON()) };
}"""


async def visit(profile: BrowserContext, link: str, trace: bool) -> dict[str, Any]:
    page = await profile.new_page()
    await page.goto(link, wait_until="domcontentloaded")
    seen = await asyncio.wait_for(page.evaluate(PLAYER), 60)
    await asyncio.sleep(REST_SECONDS)
    await page.close()
    transferred = [it for it in seen["fetched"] if it["transferSize"]]
    for it in transferred if trace else []:
        print(f"{it['requestStart']:6.0f} {it['responseEnd']:6.0f} {it['transferSize']:6} {it['name']}")
    return {
        "requests": len(transferred),
        "code_kb": sum(it["transferSize"] for it in transferred if "/cover/" not in it["name"]) / 1000,
        **{f"{name}_s": round(ms / 1000, 2) for name, ms in seen["marks"].items()},
    }


async def measure(port: int, options: argparse.Namespace) -> dict[str, float]:
    firsts, seconds = [], []
    async with async_playwright() as driver:
        browser = await driver.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        for _ in range(options.runs):
            profile = await browser.new_context(**DESKTOP, locale="en-US")
            line_port = 0
            for visits in (firsts, seconds):  # each on a new line, so that no connection is left from the last
                async with slow_line(port, options.megabits, options.round_trip_ms / 1000, line_port) as line_port:
                    visits.append(await visit(profile, f"http://127.0.0.1:{line_port}/", options.trace))
                print(json.dumps(visits[-1]), flush=True)
            await profile.close()
        await browser.close()
    return {
        "code_kb": firsts[0]["code_kb"],
        "first_visit_s": median(it["step_confirmed_s"] for it in firsts),
        "second_visit_s": median(it["step_confirmed_s"] for it in seconds),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--megabits", type=float, default=10)
    parser.add_argument("--round-trip-ms", type=float, default=100)
    parser.add_argument("--trace", action="store_true")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch, server_process(STARTER, "sqlite://", Path(scratch)) as server:
        figures = asyncio.run(measure(server.port, options))
    print(json.dumps(figures))
    sys.exit(any(figures[name] > target for name, target in TARGETS.items()))


if __name__ == "__main__":
    main()
