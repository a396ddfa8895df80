"""What a real browser makes of the server's headers, with a small page in place of the game."""

import pytest

from tests.page.browsers import FOREIGN_NAME, LAN_NAME
from tests.processes import free_port
from tests.worlds import write_world

pytestmark = pytest.mark.asyncio(loop_scope="session")

PAGE = {
    "index.html": b'<!doctype html><html><head><script type="module" src="main.js"></script></head><body>',
    "main.js": b'import { word } from "./deep/word.js";\ndocument.body.textContent = word;',
    "deep/word.js": b'export const word = "first";',
}
CONNECT = """url => new Promise(tell => {
    const socket = new WebSocket(url);
    socket.onopen = () => tell(true);
    socket.onerror = () => tell(false);
})"""
FETCHED = "performance.getEntriesByType('resource').filter(it => it.transferSize && it.name.endsWith('.js')).length"


@pytest.fixture
def world(tmp_path):
    return write_world(tmp_path, {"world.toml": 'id = "test"\ntitle = "</title></script><b>성"'})


async def test_a_second_visit_fetches_no_module_and_the_title_stays_text(serve, visit, world):
    server = await serve(world, page=PAGE)
    page = await visit(server.link)
    assert (await page.inner_text("body"), await page.evaluate(FETCHED)) == ("first", 2)
    assert await page.title() == await page.evaluate("JSON.parse(facts.text).title") == "</title></script><b>성"
    await page.reload()
    assert (await page.inner_text("body"), await page.evaluate(FETCHED)) == ("first", 0)


async def test_the_policy_allows_the_games_socket_and_nothing_foreign(serve, visit, world):
    server, other = await serve(world, page=PAGE), await serve(world, page=PAGE)
    page = await visit(server.link, allow="Content Security Policy|TrustedHTML")
    assert await page.evaluate(CONNECT, server.url) and not await page.evaluate(CONNECT, other.url)
    assert not other.listener.drops
    with pytest.raises(Exception, match="TrustedHTML"):
        await page.evaluate("document.body.innerHTML = '<b>'")


async def test_an_advertised_name_works_and_another_is_told_the_option(serve, visit, world):
    port = free_port()
    server = await serve(world, page=PAGE, port=port, advertise=LAN_NAME)
    assert await (await visit(server.link)).evaluate(CONNECT, server.url)
    page = await visit(f"http://{FOREIGN_NAME}:{port}/", allow="403")
    assert f"--advertise http://{FOREIGN_NAME}:{port}" in await page.inner_text("body")
    for host in (FOREIGN_NAME, LAN_NAME):
        assert not await page.evaluate(CONNECT, f"ws://{host}:{port}/")
    assert server.listener.drops["origin"] == 2
