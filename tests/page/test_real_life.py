"""The page's connection, cache and sound in a real browser. Its rules are tested on mock timers in unit/."""

import msgpack
import pytest

from tests.page import playing
from tests.page.browsers import LAN_NAME
from tests.processes import free_port

pytestmark = pytest.mark.asyncio(loop_scope="session")

SMALL = {"width": 480, "height": 360}  # few pixels to draw
NO_STORAGE = """
for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("refused", "SecurityError"); } });
}"""


async def ask(page, expression):
    return await page.evaluate(f"{playing.GAME}.then(({{ client, view, sound }}) => {expression})")


async def until(page, expression):
    await playing.until(page, lambda: ask(page, expression))


async def join(page):
    await page.get_by_role("button", name="Play as guest").click()
    await until(page, "view.ready")


async def test_over_plain_http_art_is_kept_and_a_second_tab_takes_over_for_good(serve, visit):
    server = await serve(port=free_port(), advertise=LAN_NAME)
    first = await visit(server.link, viewport=SMALL)
    assert await first.evaluate("crypto.subtle") is None
    await join(first)
    await until(first, "sound.music && sound.music === client.mirror.scene.music")
    name, sizes = await ask(first, "[client.mirror.me.name, client.mirror.scene.assets]")
    await ask(first, "Promise.all(Object.entries(client.mirror.scene.assets).map((it) => client.assets.get(...it)))")
    second, sent = await first.context.new_page(), []
    second.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(msgpack.unpackb(data))))
    await second.goto(server.link)
    await until(second, "view.ready")
    assert await ask(second, "client.mirror.me.name") == name and sent[0]["mode"] == "resume"
    assert not [request for request in sent if request.get("hash") in sizes]
    await until(first, "client.code === 'replaced' && !sound.music")
    await ask(first, "client.retryNow()")
    assert [await ask(page, "client.status") for page in (first, second)] == ["closed", "playing"]


async def test_with_storage_refused_it_plays_and_walks_through_a_portal(serve, visit):
    page = await visit("about:blank", viewport=SMALL)
    await page.add_init_script(NO_STORAGE)
    await page.goto((await serve()).link)
    await join(page)
    gate = max(await ask(page, "client.mirror.scene.portals"), key=lambda it: it["y"])  # the nearest
    await ask(page, f"client.controls.pilot.walkTo([{gate['x']}, {gate['y']}])")
    await until(page, f"client.mirror.scene.zone === '{gate['zone']}' && view.ready && !client.loading")
    assert await ask(page, "[client.status, client.artError]") == ["playing", ""]
