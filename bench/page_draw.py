"""Times the page's script with the crowd of bench/draw.py, in Chromium.

    python -m bench.page_draw [--creatures 300] [--png FILE]

The page joins a real server, and is then handed the made-up frames through its own socket, twenty a second.
`p50_ms` and `p95_ms` are from the clock around each animation frame's callbacks, with the messages since the last one.
`cpu_ms` is the mean by Chromium's own count of that thread's time in script, which other programs disturb less.
The panels are included. Turning the canvas's commands into pixels is not.
"""

import argparse
import asyncio
import json
import random
import shutil
import statistics
import sys

import msgpack
from playwright.async_api import async_playwright

from bench.draw import battle, crowd
from gridhold_client import Mirror
from gridhold_client.page_files import page_files
from gridhold_server.content.loader import load_world
from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.net.scene import scene_of
from gridhold_shared.codec import encode
from gridhold_shared.scenes import read_scene
from tests.page.browsers import CHROMIUM_FLAGS, DESKTOP
from tests.page.playing import GAME

BUDGET_MS = 6
WARM_UP_TICKS, TICKS = 60, 200
ENCORE_TICKS = 80  # for the picture

STOPWATCH = """
const bench = (window.bench = { frames: new Map(), pending: 0 });
const timed = (work) => { const began = performance.now(); work(); return performance.now() - began; };
const request = requestAnimationFrame;
window.requestAnimationFrame = (callback) => request((now) => {
    bench.frames.set(now, (bench.frames.get(now) ?? 0) + bench.pending + timed(() => callback(now)));
    bench.pending = 0;
});
window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        const isFrame = ([tag]) => tag >> 4 === 9 || tag === 0xdc;
        this.addEventListener("message", (event) => {
            const isServers = bench.playing && event.isTrusted && isFrame(new Uint8Array(event.data));
            if (isServers) event.stopImmediatePropagation();
        });
        bench.play = async (messages) => {
            const began = (bench.playing = performance.now());
            for (const [at, hex] of messages.entries()) {
                const event = new MessageEvent("message", { data: Uint8Array.fromHex(hex).buffer });
                await new Promise((wake) => setTimeout(wake, began + 50 * at - performance.now()));
                bench.pending += timed(() => this.dispatchEvent(event));
            }
        };
    }
};
"""
VISIBLE = f"""async () => {{
    const {{ client, view }} = await {GAME};
    const places = [...client.mirror.things.values()].map((thing) => view.locate(thing));
    return places.filter((it) => it && it.x >= 0 && it.x < innerWidth && it.y > -50 && it.y < innerHeight).length;
}}"""


def messages(creatures: int, size: tuple[int, int]) -> list[str]:
    world, chance, mirror = load_world(), random.Random(1), Mirror()
    head = scene_of(world, ZoneId("field"))
    scene = read_scene(head, world.assets.__getitem__)
    mirror.apply(scene)
    frames = [crowd(scene, creatures, size, chance)]
    for tick in range(1, WARM_UP_TICKS + TICKS + ENCORE_TICKS):
        mirror.apply(frames[-1])
        frames.append(battle(mirror, tick, chance))
    return [data.hex() for data in (encode(head), *map(msgpack.packb, frames))]


async def measure(creatures: int, png: str | None) -> dict[str, float]:
    async with (
        serving(Settings(None, port=0, db="sqlite://", page=page_files())) as server,
        async_playwright() as driver,
    ):
        browser = await driver.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        page = await browser.new_page(**DESKTOP, locale="en-US")
        page.on("pageerror", lambda error: print(error.stack, file=sys.stderr))
        await page.add_init_script(STOPWATCH)
        await page.goto(server.link)
        await page.get_by_role("button", name="Play as guest").click()
        await page.evaluate(f"{GAME}.then(({{ view }}) => view.ready || new Promise((go) => view.on('frame', go)))")
        # The window's camera places the crowd, and at this size it shows the cells that the page does.
        recorded = messages(creatures, (1280, 720))
        await page.evaluate("messages => bench.play(messages)", recorded[:WARM_UP_TICKS])
        session = await page.context.new_cdp_session(page)
        await session.send("Performance.enable", {"timeDomain": "threadTicks"})
        play = (
            "messages => { bench.frames.clear(); return bench.play(messages).then(() => [...bench.frames.values()]); }"
        )
        times_ms = await page.evaluate(play, recorded[WARM_UP_TICKS:-ENCORE_TICKS])
        metrics = {it["name"]: it["value"] for it in (await session.send("Performance.getMetrics"))["metrics"]}
        visible = await page.evaluate(VISIBLE)
        if png:
            await page.evaluate("messages => void bench.play(messages)", recorded[-ENCORE_TICKS:])
            await page.wait_for_timeout(1000)
            await page.screenshot(path=png)
        await browser.close()
    percentiles = statistics.quantiles(times_ms, n=100)
    return {
        "visible": visible,
        "frames": len(times_ms),
        "cpu_ms": round(metrics["ScriptDuration"] * 1000 / len(times_ms), 2),
        **{f"p{rank}_ms": round(percentiles[rank - 1], 2) for rank in (50, 95)},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--creatures", type=int, default=300)
    parser.add_argument("--png", help="save a frame here")
    options = parser.parse_args()
    result = asyncio.run(measure(options.creatures, options.png))
    print(json.dumps(result))
    if result["cpu_ms"] >= BUDGET_MS:
        sys.exit(f"The mean frame is over its budget of {BUDGET_MS} ms.")


if __name__ == "__main__":
    main()
