"""The game on a desktop: the first quest, panels, chat, a party, and a trade with the window."""

import asyncio
import time
from functools import partial

import pytest
from pygame import Surface

from gridhold_client import Address, Client
from gridhold_client.window import require_display
from gridhold_client.window.app import App
from gridhold_shared.requests import Hello
from tests.page.playing import button, cell, expect, inn, join, moved, pixel_of, playing, say, until, window
from tests.window.seat import Seat

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def world(tmp_path):
    return inn(tmp_path / "world")


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
async def test_the_starters_first_quest(serve, visit, phone):
    """An admin's commands stand in for the walk to the ruins."""
    server = await serve(local_key="key")
    page = await playing(await visit(f"{server.link}#key=key&name=mina", phone=phone, device_scale_factor=1))
    point = page.touchscreen.tap if phone else page.mouse.click
    quests = page.get_by_role("region", name="Quests")

    async def press(name):
        target = page.locator(".windows").get_by_role("button", name=name)
        await (target.tap() if phone else target.click())

    async def command(text):
        await say(page, text)
        if phone:
            await button(page.locator(".chat"), "Close").tap()

    for _ in range(1 + phone):
        await press("Knight")
    await expect(page.locator(".served")).to_be_hidden()
    await point(*await pixel_of(page, "elder"))
    await press("Continue")
    await press("I will")
    await expect(quests).to_contain_text("(0/6)")

    await command("/teleport field")
    await expect(page.locator(".minimap")).to_have_text("The Wilds")
    for outcome in ("(3/6)", "Return to the elder"):
        await command("/spawn archer 3")

        async def fight(outcome=outcome):
            if pixel := await pixel_of(page, "archer", wait=False):
                await point(*pixel)
            await page.wait_for_timeout(250)
            return outcome in await quests.inner_text()

        await until(page, fight)

    await command("/teleport town")
    await expect(page.locator(".minimap")).to_have_text("Town")
    await point(*await pixel_of(page, "elder"))
    await expect(window(page, "Elder")).to_contain_text("equip it from your bag")
    await expect(quests).to_contain_text("Hunt stalkers")


async def test_panels_by_keys_alone_keep_what_is_typed_and_the_focus(serve, visit, world):
    page = await join(await visit((await serve(world)).link), "mina")
    panel, keys = window(page, "Host"), page.keyboard
    await keys.press("KeyE")
    await expect(panel).to_contain_text("<b>Welcome</b><img src=x>")
    await keys.press("Digit1")
    await expect(panel.locator(".tile").first).to_be_focused()
    await keys.press("ArrowRight")
    await expect(panel.locator(".details")).to_contain_text("Mana elixir")
    for _ in range(3):  # sooner than the answers come
        await keys.press("Enter")
    await expect(panel.get_by_role("button", name="Mana elixir, ×3")).to_be_focused()
    await keys.press("Escape")
    await expect(panel).to_be_hidden()

    await keys.press("KeyE")
    await expect(button(panel, "Shop")).to_be_focused()
    await keys.press("Digit3")
    await expect(panel.get_by_label("Motto")).to_be_focused()
    await panel.locator(".table").evaluate("it => it.scrollTop = 60")
    await keys.type("was <i>")
    await keys.press("Tab")
    await keys.type("12\n")
    await expect(panel.get_by_label("Age")).to_have_attribute("aria-invalid", "true")
    await panel.get_by_label("Age").fill("7")
    await keys.press("Enter")
    await expect(panel).to_contain_text("Signed was <i> at 7")
    await expect(panel.get_by_label("Age")).to_be_focused()
    await expect(panel.get_by_label("Motto")).to_have_value("was <i>")
    assert await panel.locator(".table").evaluate("it => it.scrollTop") == 60
    assert await cell(page) == (3, 2) and not await panel.locator("u, img").count()


async def test_the_bag_compares_equips_drops_and_fills_the_bar(serve, visit, world):
    page = await join(await visit((await serve(world)).link), "mina")
    bag, bar = window(page, "Bag"), page.locator(".bar .slot")
    await page.keyboard.press("KeyI")
    await button(bag, "Sword").click()
    await button(bag, "Equip").click()
    await expect(button(bag, "Unequip")).to_be_visible()
    await button(bag, "Dagger").click()
    await expect(bag.locator(".details")).to_contain_text("Instead of Sword:▼ Attack")
    await button(bag, "Drop").click()
    await expect(button(page, "Pick up: Dagger")).to_be_visible()

    await bag.get_by_role("button", name="potion").drag_to(bar.nth(4))
    await expect(bar.nth(4)).to_have_accessible_name("Health potion ×3")
    for key in ("KeyR", "Digit5", "Digit9"):
        await page.keyboard.press(key)
    await expect(bar.nth(8)).to_have_accessible_name("Health potion ×3")
    await bar.nth(8).drag_to(page.locator("#world"))
    await expect(bar.nth(8)).to_have_accessible_name("Empty place 9")

    await page.set_viewport_size({"width": 1024, "height": 600})  # a small laptop
    await expect(page.locator("#screen")).to_have_css("height", "600px")
    await expect(button(bag, "Drop all")).to_be_in_viewport(ratio=1)
    last, dock = await bar.last.bounding_box(), await page.locator(".dock").bounding_box()
    assert last["x"] + last["width"] <= dock["x"]


async def test_hangul_is_composed_before_it_is_sent_and_markup_stays_text(serve, visit, world):
    page = await join(await visit((await serve(world)).link), "하늘")
    method, line, log = await page.context.new_cdp_session(page), page.get_by_label("Message"), page.get_by_role("log")

    async def key(code, key, number=229):
        for kind in ("rawKeyDown", "keyUp"):
            event = {"type": kind, "code": code, "key": key, "windowsVirtualKeyCode": number}
            await method.send("Input.dispatchKeyEvent", event)

    await page.keyboard.press("Enter")
    for stages in ("ㅇ아안", "ㄴ녀녕"):
        for text in stages:
            await key("KeyS", "Process")
            await method.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})
        await key("Escape", "Escape")
        await key("Enter", "Enter")  # these are the input method's
        await method.send("Input.insertText", {"text": stages[-1]})
    await expect(line).to_have_value("안녕")
    await page.keyboard.press("Enter")
    await expect(log.get_by_text("하늘:")).to_have_text(["하늘: 안녕"])
    assert await cell(page) == (3, 2)
    await key("KeyS", "ㄴ")
    assert await moved(page, (3, 2)) == (3, 3)

    await say(page, "/world <img src=x onerror=alert(1)> &amp; {name}")
    await expect(log).to_contain_text("[World] 하늘: <img src=x onerror=alert(1)> &amp; {name}")
    assert not await log.locator("img").count()


class RealSeat(Seat):
    """The window, on the real clock, in a real game."""

    def __init__(self, url):
        self.now, self.surface = 0, Surface((1280, 720))
        self.app = App(partial(Client, url), Address.parse(url), clock=time.perf_counter)

    async def sees(self, label):
        async with asyncio.timeout(30):
            while self.frame() or not any(spot.label == label for spot in self.app.canvas.hotspots):
                await asyncio.sleep(0.1)

    async def presses(self, label):
        await self.sees(label)
        self.click(label)


async def test_a_party_and_a_trade_with_a_player_in_the_window(serve, visit, world, tmp_path, monkeypatch):
    for name, value in {"GRIDHOLD_CACHE": tmp_path, "GRIDHOLD_DATA": tmp_path, "SDL_VIDEODRIVER": "dummy"}.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    require_display()
    server = await serve(world)
    page, seat = await join(await visit(server.link), "mina"), RealSeat(server.url)
    await page.keyboard.press("KeyS")
    await moved(page, (3, 2))
    seat.app.join(Hello(name="bob"))
    try:
        await seat.sees("Bag")
        bob = seat.game.client
        bob.command("party invite mina")
        await button(page, "Menu").click()
        await expect(page.locator(".invitation")).to_be_visible()
        await window(page, "Menu").get_by_label("Language").select_option("ko")  # which the invitation outlasts
        await window(page, "메뉴").get_by_label("언어").select_option("en")
        await window(page, "Menu").get_by_label("Language").press("Escape")
        await expect(button(page.locator(".invitation"), "Accept")).to_be_visible()
        await page.keyboard.press("KeyY")
        await page.get_by_role("group", name="Party", exact=True).get_by_role("button", name="bob").click()
        await expect(page.locator(".member")).to_have_attribute("aria-pressed", "true")

        await page.mouse.click(*await pixel_of(page, "bob"))
        await button(window(page, "bob"), "Trade").click()
        await expect(page.get_by_role("log")).to_contain_text("invited bob")
        bob.command("trade mina")
        trade = window(page, "Trade with bob")
        await trade.get_by_role("group", name="Bag").get_by_role("button", name="Sword").click()
        await expect(trade.get_by_role("group", name="You").get_by_role("button", name="Sword")).to_be_visible()
        await seat.presses("Dagger")
        await expect(trade.get_by_role("group", name="bob").get_by_role("button", name="Dagger")).to_be_visible()
        await button(trade, "Accept").click()
        await expect(trade.get_by_role("group", name="You: accepted")).to_be_visible()
        await seat.presses("Accept")
        await expect(page.get_by_role("log")).to_contain_text("You have traded with bob.")
        await page.keyboard.press("KeyI")
        await expect(button(window(page, "Bag"), "Dagger ×2")).to_be_visible()
        await seat.until(lambda: [item.kind for item in bob.mirror.belongings.bag].count("sword") == 2)
    finally:
        await seat.app.close()
