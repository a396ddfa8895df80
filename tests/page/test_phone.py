"""A touch screen 360 pixels wide, upright and sideways."""

import pytest

from tests.page.playing import button, cell, expect, inn, join, moved, pixel_of, window

pytestmark = pytest.mark.asyncio(loop_scope="session")

FAULTS = """() => {
    const faults = [];
    const name = it => it.getAttribute("aria-label") || it.textContent.trim();
    for (const it of document.querySelectorAll("#screen *")) {
        if (!it.checkVisibility()) continue;
        const box = it.getBoundingClientRect(), what = `${it.tagName}.${it.className} ${name(it)}`;
        if (box.left < -0.5 || box.right > innerWidth + 0.5) faults.push(`off the side: ${what}`);
        if (it.matches(".window") && (box.top < 0 || box.bottom > innerHeight)) faults.push(`too tall: ${what}`);
        if (it.matches(".body, button") && it.scrollWidth > it.clientWidth + 1) faults.push(`cut off: ${what}`);
        if (!it.matches("button:enabled, input, select")) continue;
        if (Math.min(box.width, box.height) < 43.9) faults.push(`${box.width} x ${box.height}: ${what}`);
        if (!name(it)) faults.push(`nameless: ${what}`);
        if (!it.matches("button") && parseFloat(getComputedStyle(it).fontSize) < 16) faults.push(`zooms: ${what}`);
    }
    return faults;
}"""


async def test_every_screen_fits_and_has_named_targets_of_44_pixels(serve, visit, tmp_path):
    page = await visit((await serve(inn(tmp_path))).link, phone=True, device_scale_factor=1)

    async def check(shown):
        await expect(page.locator(shown).first).to_be_visible()
        for width, height in ((640, 360), (360, 640)):
            await page.set_viewport_size({"width": width, "height": height})
            await expect(page.locator("#screen")).to_have_css("height", f"{height}px")
            assert await page.evaluate(FAULTS) == []

    async def close():
        await button(page, "Close").tap()
        await expect(page.get_by_role("dialog")).to_have_count(0)

    await button(page, "Register").tap()
    await check("form")
    await button(page, "Guest").tap()
    await join(page, "W" * 16)
    await check(".stick")
    for name, shown in (("Chat", ".typing"), ("Bag", ".bag"), ("Hero", ".sheet"), ("Menu", ".menu")):
        await button(page, name).tap()
        await check(shown)
        await close()
    for name, shown in (("Shop", ".tile"), ("Bank", ".half"), ("Form", "table")):
        await button(page, "Talk: Host").tap()
        await check(".answers")
        await button(page, name).tap()
        await check(shown)
        await close()


async def test_taps_buy_two_thumbs_walk_and_strike_and_chat_clears_the_keyboard(serve, visit, tmp_path):
    page = await join(await visit((await serve(inn(tmp_path))).link, phone=True, device_scale_factor=1), "mina")
    await page.touchscreen.tap(*await pixel_of(page, "Host"))
    await button(page, "Shop").tap()
    elixir = page.get_by_role("button", name="Mana elixir")
    await elixir.tap()
    await expect(window(page, "Host").locator(".details")).to_contain_text("Mana elixir")
    await elixir.tap()
    await button(page, "Close").tap()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await button(page, "Bag").tap()
    await expect(elixir).to_have_accessible_name("Mana elixir")  # and not two of them
    await button(page, "Close").tap()

    screen = await page.context.new_cdp_session(page)
    stick, skill = await page.locator(".stick").bounding_box(), await page.locator(".bar .slot").first.bounding_box()
    left = {"id": 1, "x": stick["x"] + stick["width"] / 2, "y": stick["y"] + stick["height"] - 4}
    right = {"id": 2, "x": skill["x"] + 20, "y": skill["y"] + 20}
    start = await cell(page)
    for fingers in ([left], [left, right]):
        await screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    x, y = await moved(page, start)
    assert x == start[0] and y > start[1]
    await expect(page.locator(".shade").first).not_to_have_css("transform", "matrix(1, 0, 0, 0, 0, 0)")
    await screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert await page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]

    # Chromium shows no keyboard here, so the visual viewport is shrunk as one would shrink it.
    await button(page, "Chat").tap()
    await page.evaluate("""() => {
        Object.defineProperties(visualViewport, {height: {value: 300}, offsetTop: {value: 40}});
        visualViewport.dispatchEvent(new Event("resize"));
    }""")
    line = await page.get_by_label("Message").bounding_box()
    assert 40 < line["y"] < line["y"] + line["height"] <= 340
    await page.get_by_label("Channel").select_option("world")
    await page.keyboard.type("hello")
    await button(page, "Send").tap()
    await expect(page.get_by_role("log")).to_contain_text("[World] mina: hello")
