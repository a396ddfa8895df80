"""The real page, from the link that each way of hosting prints."""

import pytest

from gridhold_client.page_files import page_files
from gridhold_server.host.process.server import serving
from gridhold_server.host.sessions.local_keys import new_pass
from gridhold_server.host.settings import Settings
from gridhold_server.net import tls
from tests.deploy.caddy import caddy
from tests.page.browsers import LAN_NAME
from tests.page.playing import GAME, join, playing, say
from tests.postgres import postgres  # noqa: F401
from tests.processes import free_port
from tests.worlds import ROOM, write_world

pytestmark = pytest.mark.asyncio(loop_scope="session")

TWO_ROOMS = {"world.toml": 'id = "test"\nstart = "room"', "maps/other.txt": ROOM}


async def test_a_guest_on_the_lan_is_sent_on_to_another_process(serve, visit, postgres, tmp_path):  # noqa: F811
    """Each has a certificate of its own making, as it would with --host 0.0.0.0."""
    world, db = write_world(tmp_path / "world", TWO_ROOMS), postgres.new_database()
    door, owner = [
        await serve(
            world, db=db, zones=(zone,), advertise=name, invite="a b", cert=tls.kept_certificate(tmp_path / zone)
        )
        for zone, name in (("other", LAN_NAME), ("room", f"other.{LAN_NAME}"))
    ]
    page = await visit(door.link, phone=True)
    await join(page, "ann")
    assert (door.game.presences.playing, owner.game.presences.playing) == (0, 1)


async def test_behind_a_proxy_with_https_no_option_is_needed(serve, visit, tmp_path):
    server, domain = await serve(write_world(tmp_path / "world")), f"{LAN_NAME}:{free_port()}"
    async with caddy(tmp_path, domain, server.url.removeprefix("ws://")):
        page = await join(await visit(f"https://{domain}/", ignore_https_errors=True), "ann")
        assert await page.evaluate(f"{GAME}.then(it => it.client.upgrade('ann', 'a long password'))") == ""
        await page.close()


async def test_the_link_of_play_makes_an_admin_who_outlasts_a_reload(serve, visit, tmp_path):
    server = await serve(write_world(tmp_path), local_key="the key")
    page = await playing(await visit(f"{server.link}#key={new_pass('the key')}&name=ann"))
    assert page.url == server.link
    refusal = await page.evaluate(f"""async () => {{
        const {{ client }} = await {GAME};
        client.leave();
        client.resume(); // as the first screen does, by when the link's pass is used up
        while (client.status === "connecting") await new Promise((done) => setTimeout(done, 20));
        return client.reason;
    }}""")
    assert not refusal
    await page.reload()
    await say(await playing(page), "/announce Still here")
    await page.get_by_text("Still here").first.wait_for()


async def test_after_an_upgrade_the_page_loads_the_new_code_and_plays_on(serve, visit, tmp_path):
    world, files = write_world(tmp_path / "world"), page_files()
    usual = {"port": free_port(), "db": f"sqlite:///{tmp_path / 'game.db'}"}
    async with serving(Settings(world, page=files, **usual)) as server:
        page = await join(await visit(server.link, allow="ERR_CONNECTION|WebSocket"), "ann")
    newer = files | {"main.js": files["main.js"] + b"globalThis.isNewer = true;"}
    async with page.expect_navigation():
        await serve(world, page=newer, **usual)
    await playing(page)
    assert await page.evaluate("isNewer") and "ann" in await page.title()
