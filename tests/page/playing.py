"""What a player does in a page, and a small world with one of everything."""

from functools import partial

from tests.worlds import write_world

# A script may import a module that is running, and so reach what main.js exports.
GAME = "import(document.querySelector('script[type=module]').src)"
LOCATE = f"""async name => {{
    const {{ client, view }} = await {GAME};
    const {{ me, things }} = client.mirror;
    const away = it => Math.hypot(it.x - me.x, it.y - me.y);
    const named = [...things.values()].filter(it => !it.dead && [it.name, it.kind.name].includes(name));
    for (const thing of named.sort((a, b) => away(a) - away(b))) {{
        const head = view.locate(thing);
        for (let down = 90; head && down > 0; down -= 6) {{
            const [x, y] = [head.x, head.y + down];
            const isClear = document.elementFromPoint(x, y)?.id === "world";
            if (isClear && [y, y + 12].every(y => view.thingAt(x, y)?.id === thing.id)) return [x, y];
        }}
    }}
}}"""

# With no graphics card, drawing is most of what a test costs. test_canvas.py is what looks at the picture.
FEW_FRAMES = """() => {
    requestAnimationFrame = draw => setTimeout(() => draw(performance.now()), 120);
    document.getElementById("world").style.opacity = 0;
}"""

FILES = {
    "world.toml": """
        id = "inn"
        title = "The <i>Inn</i>"
        [zones.room.marks]
        h = { class = "npc", name = "host", sprite = "elder" }
    """,
    "maps/room.txt": """
        ############
        #..........#
        #..@h......#
        #..........#
        #..........#
        ############
    """,
    "scripts/inn.py": """
        from gridhold_server import Buttons, Hero, Items, NumberField, Panel, Progress, Table, TextField, npc, on_join

        @on_join
        async def equip(player: Hero):
            if player.once("equipped"):
                player.give_gold(500)
                player.give("potion", 3)
                player.give("sword")
                player.give("dagger")

        @npc
        async def host(player: Hero):
            wish = await player.ask("<b>Welcome</b><img src=x>", "Shop", "Bank", "Form")
            if wish == "Shop":
                await player.shop("potion", "elixir", "dagger", "sword", "leather_armour", "chain_mail")
            elif wish == "Bank":
                await player.bank()
            said = "Nothing yet"
            while wish == "Form":
                table = Table([[f"<u>row {n}</u>", n] for n in range(30)], columns=["Name", "Score"])
                fields = TextField("Motto"), NumberField("Age", least=1, most=9)
                parts = said, *fields, Progress(1, 2, "Done"), table, Items("potion", pressable=False)
                answer = await player.show(Panel(*parts, Buttons("Sign")))
                said = f"Signed {answer['Motto']} at {answer['Age']}"
    """,
}


def inn(folder):
    return write_world(folder, FILES)


def expect(locator):
    from playwright.async_api import expect  # only where a browser test was not skipped

    return expect(locator)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def window(page, title):
    return page.get_by_role("dialog", name=title)


async def join(page, name):
    await page.get_by_label("Name").fill(name)
    await button(page, "Play as guest").click()
    return await playing(page)


async def playing(page):
    await page.evaluate(FEW_FRAMES)
    await page.locator(".hud").wait_for()
    await page.locator(".entry").wait_for(state="hidden")
    return page


async def say(page, text):
    await button(page, "Chat").click()
    await page.get_by_label("Message").fill(text)
    await page.keyboard.press("Enter")


async def cell(page):
    """Where the server has confirmed the player to be."""
    return tuple(await page.evaluate(f"{GAME}.then(({{client}}) => [client.mirror.me.x, client.mirror.me.y])"))


async def until(page, ask):
    for _ in range(600):
        if answer := await ask():
            return answer
        await page.wait_for_timeout(50)
    raise AssertionError("It never came about.")


async def pixel_of(page, name, *, wait=True):
    locate = partial(page.evaluate, LOCATE, name)
    return await (until(page, locate) if wait else locate())


async def moved(page, start):
    async def elsewhere():
        return (now := await cell(page)) != start and now

    return await until(page, elsewhere)
