"""Joining, leaving and coming back."""

import pytest

from tests.page.browsers import LAN_NAME
from tests.page.playing import button, cell, expect, inn, join, moved, playing, window
from tests.processes import free_port

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_guest_registers_logs_out_and_logs_in(serve, visit, tmp_path):
    page = await visit((await serve(inn(tmp_path))).link)
    await expect(page.get_by_role("heading", level=1)).to_have_text("The <i>Inn</i>")
    await join(page, "mina")
    await page.reload()
    await expect((await playing(page)).locator(".vitals")).to_contain_text("mina")

    await page.keyboard.press("F2")
    form = window(page, "Register")
    for again, outcome in (("a typing slip", "The two passwords differ."), ("long enough", "log in as mina.")):
        await form.get_by_label("Password").fill("long enough")
        await form.get_by_label("Again").fill(again)
        await page.keyboard.press("Enter")
        await expect(page.locator(".hud")).to_contain_text(outcome)

    await button(page, "Menu").click()
    await button(page, "Log out").click()
    await page.reload()
    await button(page, "Log in").click()
    await page.get_by_label("Name").fill("mina")
    await page.get_by_label("Password").fill("not the one")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("password")
    await page.get_by_label("Password").fill("long enough")
    await button(page, "Enter the world").click()
    await expect((await playing(page)).locator(".vitals")).to_contain_text("500")


async def test_plain_http_offers_only_guests_and_says_each_refusal(serve, visit, tmp_path):
    port = free_port()
    await serve(inn(tmp_path), port=port, advertise=LAN_NAME, invite="sesame")
    page = await visit(f"http://{LAN_NAME}:{port}/")
    await expect(page.get_by_text("only guests")).to_be_visible()
    await expect(button(page, "Log in")).to_have_count(0)
    for name, invite, refusal in (("mina", "barley", "invite"), ("<b>mina</b>", "sesame", "only letters")):
        await page.get_by_label("Name").fill(name)
        await page.get_by_label("Invite").fill(invite)
        await button(page, "Play as guest").click()
        await expect(page.get_by_role("alert")).to_contain_text(refusal)
    await page.goto("about:blank")
    await page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('', 'SecurityError') }")
    await page.goto(f"http://{LAN_NAME}:{port}/#invite=sesame")
    await join(page, "mina")
    await expect(button(page, "Register")).to_have_count(0)
    await expect(page.get_by_role("log")).to_contain_text("yours ends with this tab")


async def test_it_comes_back_by_itself_after_the_server_restarts(serve, visit, tmp_path):
    settings = {"port": free_port(), "db": f"sqlite:///{tmp_path / 'game.db'}"}
    world = inn(tmp_path / "world")
    first = await serve(world, **settings)
    page = await join(await visit(first.link, allow="WebSocket|ERR_CONNECTION"), "mina")
    await page.keyboard.press("KeyI")
    await button(page, "Sword").click(button="right")
    await expect(page.locator(".slot.worn")).to_have_count(1)

    await serve.stop()
    await expect(page.get_by_role("heading", name="Reconnecting")).to_be_visible()
    await serve(world, **settings)
    await expect(page.get_by_role("heading", name="Reconnecting")).to_be_hidden()
    start = await cell(page)
    await page.keyboard.press("KeyS")
    assert await moved(page, start) == (start[0], start[1] + 1)
    await expect(page.locator(".slot.worn")).to_have_count(1)


async def test_language_and_volume_are_changed_in_play_and_remembered(serve, visit, tmp_path):
    page = await join(await visit((await serve(inn(tmp_path))).link), "mina")
    await button(page, "Menu").click()
    await page.get_by_label("Music").fill("0.25")
    await window(page, "Menu").get_by_label("Language").select_option("ko")
    await expect(button(page, "가방")).to_be_visible()
    await page.reload()
    await button(await playing(page), "메뉴").click()
    await expect(page.locator("html")).to_have_attribute("lang", "ko")
    await expect(page.get_by_role("slider").last).to_have_value("0.25")
